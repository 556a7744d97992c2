"""Threads and their messages."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, select

from app.store.columns import now
from app.store.tables import messages, threads
from payload_builders.plan import Record

_TITLE_LENGTH = 80

# Statements that every message runs are built once: building one costs more than running it.
_THREAD = select(threads).where(threads.c.id == bindparam("thread_id"), threads.c.company_id == bindparam("company"))
_NEW_THREAD = threads.insert()
_CHANGE_THREAD = threads.update().where(threads.c.id == bindparam("thread_id"))
_NEW_MESSAGE = messages.insert().returning(messages.c.id)
_CHANGE_MESSAGE = messages.update().where(messages.c.id == bindparam("message_id"))
_LATEST_FILES = (
    select(messages.c.files)
    .where(messages.c.thread_id == bindparam("thread_id"), messages.c.files.is_not(None))
    .order_by(messages.c.id.desc())
    .limit(1)
)


@dataclass(frozen=True)
class Thread:
    id: str
    company_id: str
    started_by: str
    title: str
    memory: Record
    last_posted: Sequence[Sequence[str]]
    updated_at: datetime


@dataclass(frozen=True)
class Message:
    """The service's own messages have no `text`. `replies` is None until the message has been handled."""

    text: str | None
    replies: list[Record] | None
    files: list[Record] | None = None


def start(db: Connection, company_id: str, thread_id: str, started_by: str, first_words: str) -> Thread:
    title = " ".join(first_words.split())[:_TITLE_LENGTH] or "Untitled"
    thread = Thread(thread_id, company_id, started_by, title, {}, (), now())
    db.execute(_NEW_THREAD, vars(thread))
    return thread


def find(db: Connection, company_id: str, thread_id: str) -> Thread | None:
    row = db.execute(_THREAD, {"thread_id": thread_id, "company": company_id}).first()
    return Thread(**row._mapping) if row else None


def recent(db: Connection, company_id: str, started_by: str, limit: int) -> list[Record]:
    query = select(threads.c.id, threads.c.title, threads.c.updated_at).where(threads.c.company_id == company_id)
    rows = db.execute(
        query.where(threads.c.started_by == started_by).order_by(threads.c.updated_at.desc()).limit(limit)
    )
    return [{"id": row.id, "title": row.title, "updated": row.updated_at.isoformat(timespec="seconds")} for row in rows]


def change(db: Connection, thread_id: str, **values: Any) -> None:
    db.execute(_CHANGE_THREAD, {"thread_id": thread_id, "updated_at": now(), **values})


def add_message(db: Connection, company_id: str, thread_id: str, message: Message, sent_by: str | None = None) -> int:
    row = {"company_id": company_id, "thread_id": thread_id, "sent_by": sent_by, "created_at": now(), **vars(message)}
    return int(db.execute(_NEW_MESSAGE, row).scalar_one())


def answer(db: Connection, message_id: int, replies: list[Record], usage: Record) -> None:
    db.execute(_CHANGE_MESSAGE, {"message_id": message_id, "replies": list(map(_stored, replies)), "usage": usage})


def latest_messages(db: Connection, thread_id: str, limit: int) -> dict[int, Message]:
    """By ID, oldest first."""
    query = select(messages.c.id, messages.c.text, messages.c.replies, messages.c.files)
    rows = db.execute(query.where(messages.c.thread_id == thread_id).order_by(messages.c.id.desc()).limit(limit))
    return {message_id: Message(*rest) for message_id, *rest in reversed(rows.all())}


def replies_to(db: Connection, company_id: str, thread_id: str, message_id: int) -> list[Record]:
    query = select(messages.c.replies).where(messages.c.company_id == company_id, messages.c.thread_id == thread_id)
    return db.scalar(query.where(messages.c.id == message_id)) or []


def latest_texts(db: Connection, company_id: str, sent_by: str, limit: int) -> list[str]:
    """What a person last sent in their own threads, newest first, each text once."""
    own = select(threads.c.id).where(threads.c.company_id == company_id, threads.c.started_by == sent_by)
    recent_ids = own.order_by(threads.c.updated_at.desc()).limit(limit)
    query = select(messages.c.text).where(messages.c.thread_id.in_(recent_ids), messages.c.sent_by == sent_by)
    return list(dict.fromkeys(filter(None, db.scalars(query.order_by(messages.c.id.desc()).limit(limit)))))


def latest_files(db: Connection, thread_id: str) -> list[str]:
    """The IDs of the files that came with the last message to have any."""
    return [file["id"] for file in db.scalar(_LATEST_FILES, {"thread_id": thread_id}) or ()]


def _stored(reply: Record) -> Record:
    return {"kind": "card", "id": reply["id"]} if reply["kind"] == "card" else reply


def announce(db: Connection, company_id: str, thread_id: str, reply: Record) -> None:
    """Adds a reply that no message asked for."""
    add_message(db, company_id, thread_id, Message(None, [_stored(reply)]))
    change(db, thread_id)
