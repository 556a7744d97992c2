"""One turn of a conversation: words in; cards, questions and answers out. It posts nothing."""

from app.conversation.cards import rebuild, stage_undo
from app.conversation.engine import respond

__all__ = ["rebuild", "respond", "stage_undo"]
