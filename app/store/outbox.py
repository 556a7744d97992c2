"""One row for each write of a confirmed card: what was sent, under which request ID, and what came of it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from sqlalchemy import Connection, bindparam, func, select

from app.store.cards import Card
from app.store.tables import outbox
from payload_builders.plan import Landed, Record, Write

_CHANGE = outbox.update().where(outbox.c.card_id == bindparam("card"), outbox.c.position == bindparam("at"))
_KEYS = ("card_id", "position", "company_id")


class Progress(StrEnum):
    PENDING = "pending"
    # Stored before the write is sent, so that a crash leaves it saying the truth.
    UNKNOWN = "unknown"
    POSTED = "posted"
    FAILED = "failed"


@dataclass
class Entry:
    """Once sent, `payload` and `target` hold what was sent. `books_time` is QuickBooks' clock from before that."""

    card_id: str
    position: int
    company_id: str
    entity: str
    operation: str
    status: str
    payload: Record
    target: str | Record | None
    request_id: str | None = None
    sent_at: datetime | None = None
    books_time: datetime | None = None
    record_id: str | None = None
    before: Record | None = None
    after: Record | None = None
    error: str | None = None

    @property
    def key(self) -> tuple[str, str | None]:
        return self.entity, self.record_id


def fill(db: Connection, card: Card) -> None:
    keys = {"card_id": card.id, "company_id": card.company_id, "status": Progress.PENDING, "target": None}
    db.execute(outbox.insert(), [{**keys, "position": at, **write} for at, write in enumerate(card.writes)])


def of_card(db: Connection, card_id: str) -> list[Entry]:
    rows = db.execute(select(outbox).where(outbox.c.card_id == card_id).order_by(outbox.c.position))
    return [Entry(**row._asdict()) for row in rows]


def count_posted(db: Connection, card_id: str) -> int:
    query = select(func.count()).where(outbox.c.card_id == card_id, outbox.c.status == Progress.POSTED)
    return db.execute(query).scalar_one()


def save(db: Connection, entries: Iterable[Entry]) -> None:
    rows = [
        {"card": entry.card_id, "at": entry.position} | {k: v for k, v in vars(entry).items() if k not in _KEYS}
        for entry in entries
    ]
    if rows:
        db.execute(_CHANGE, rows)


def landed(db: Connection, card: Card) -> list[Landed]:
    """Each write as it was sent, with the IDs of earlier writes filled in."""
    return [
        Landed(Write(**{**write, "payload": entry.payload, "target": entry.target}), entry.before, entry.after)
        for write, entry in zip(card.writes, of_card(db, card.id), strict=True)
        if entry.status == Progress.POSTED
    ]


def created_by_us(db: Connection, company_id: str, entity: str, record_ids: Collection[str]) -> set[str]:
    ours = select(outbox.c.record_id).where(outbox.c.company_id == company_id, outbox.c.entity == entity)
    return set(db.scalars(ours.where(outbox.c.operation == "create", outbox.c.record_id.in_(record_ids))))
