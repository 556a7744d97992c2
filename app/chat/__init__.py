"""Takes a message through the conversation, and keeps it with its replies."""

from app.chat.admission import NO_SUCH_THREAD
from app.chat.editing import handle_edit
from app.chat.handling import handle_message, handle_undo
from app.chat.history import thread_json

__all__ = ["NO_SUCH_THREAD", "handle_edit", "handle_message", "handle_undo", "thread_json"]
