"""A thread's messages. A stored reply holds only a card's ID, so that the card always shows its present status."""

from collections.abc import Iterable

from sqlalchemy import Connection

from app.cards.showing import card_json
from app.chat.replies import reply_json
from app.conversation.turn import Failure
from app.reports.keeping import as_sent
from app.store import cards, threads
from payload_builders.plan import Record

_MOST_MESSAGES = 200
_UNANSWERED = reply_json(Failure("This message has no reply yet. If none comes, nothing was staged: send it again."))


def thread_json(db: Connection, company_id: str, thread_id: str) -> Record:
    messages = [
        {"text": message.text, "replies": as_sent(_shown(db, message.replies), company_id, thread_id, message_id)}
        | ({"files": message.files} if message.files else {})
        for message_id, message in threads.latest_messages(db, thread_id, _MOST_MESSAGES).items()
    ]
    return {"thread": thread_id, "messages": messages}


def _shown(db: Connection, replies: Iterable[Record] | None) -> list[Record]:
    if replies is None:
        return [_UNANSWERED]
    return [card_json(db, cards.get(db, reply["id"])) if reply["kind"] == "card" else reply for reply in replies]
