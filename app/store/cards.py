"""Cards: frozen writes, and how far they have got."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, Select, bindparam, func, select

from app.conversation.turn import Draft
from app.store.columns import now
from app.store.tables import card_totals, cards
from payload_builders.plan import Record, Write

_MOST_DRAFTS = 100
_MOST_LOOKALIKES = 10


class Status(StrEnum):
    STAGED = "staged"
    POSTING = "posting"
    POSTED = "posted"
    STALE = "stale"
    FAILED = "failed"
    PARTIAL = "partial"
    UNKNOWN = "unknown"
    MISMATCH = "mismatch"
    SUPERSEDED = "superseded"
    DISCARDED = "discarded"
    REJECTED = "rejected"
    UNDONE = "undone"


IN_FLIGHT = (Status.STAGED, Status.POSTING, Status.UNKNOWN)
RESUMABLE = (Status.FAILED, Status.PARTIAL, Status.UNKNOWN)
UNDOABLE = (Status.POSTED, Status.PARTIAL, Status.MISMATCH)


@dataclass(frozen=True)
class Card:
    """`today` and `last_posted` are as they were at staging, so that a rebuild reads the request the same way.

    `amount` is what approval limits are held against, in the home currency. It is None if it can't be known.
    """

    id: str
    company_id: str
    thread_id: str
    status: Status
    title: str
    writes: list[Record]
    digest: str
    versions: list[str | None]
    request: Record
    today: date
    last_posted: Sequence[Sequence[str]]
    view: Record
    warnings: Sequence[str]
    irreversible: str | None
    read_by: str
    asked_by: str
    asker_name: str
    words: str
    from_document: bool
    amount: Decimal | None
    replaces: str | None
    undoes: str | None
    created_at: datetime
    fresh_id: str | None = None
    outcome: str | None = None
    differences: Sequence[str] | None = None
    confirmed_at: datetime | None = None
    confirmed_by: str | None = None
    due_at: datetime | None = None


_NEW_CARD = cards.insert()
_NEW_TOTALS = card_totals.insert()
_DRAFTS = select(cards.c.id, cards.c.request, cards.c.writes)
_DRAFTS_OF_THREAD = (
    _DRAFTS.where(cards.c.thread_id == bindparam("thread_id"), cards.c.status == Status.STAGED)
    .order_by(cards.c.id.desc())
    .limit(_MOST_DRAFTS)
)
_DRAFTS_TOTALLING = (
    _DRAFTS.join(card_totals, card_totals.c.card_id == cards.c.id)
    .where(card_totals.c.company_id == bindparam("company_id"), card_totals.c.total == bindparam("total"))
    .where(cards.c.status.in_([bindparam(status.name, status.value) for status in IN_FLIGHT]))
    .order_by(card_totals.c.card_id.desc())
    .limit(_MOST_LOOKALIKES)
)


def add(db: Connection, card: Card, totals: Iterable[str]) -> None:
    db.execute(_NEW_CARD, vars(card))
    if rows := [{"company_id": card.company_id, "total": total, "card_id": card.id} for total in set(totals)]:
        db.execute(_NEW_TOTALS, rows)


def find(db: Connection, company_id: str, card_id: str) -> Card | None:
    return _first(db, select(cards).where(cards.c.id == card_id, cards.c.company_id == company_id))


def get(db: Connection, card_id: str) -> Card:
    return selected(db, select(cards).where(cards.c.id == card_id))[0]


def status_of(db: Connection, card_id: str) -> Status:
    return Status(db.execute(select(cards.c.status).where(cards.c.id == card_id)).scalar_one())


def status_in(db: Connection, company_id: str, card_id: str) -> str | None:
    query = select(cards.c.status).where(cards.c.id == card_id, cards.c.company_id == company_id)
    return db.execute(query).scalar_one_or_none()


def move(db: Connection, card_id: str, allowed: Collection[Status], status: Status, **values: Any) -> bool:
    """Changes the card only if its status is one of `allowed`, so that of two racing changes one wins."""
    change = cards.update().where(cards.c.id == card_id, cards.c.status.in_(allowed)).values(status=status, **values)
    if not db.execute(change).rowcount:
        return False
    if status not in (*IN_FLIGHT, *RESUMABLE):
        db.execute(card_totals.delete().where(card_totals.c.card_id == card_id))
    return True


def drafts_of(db: Connection, thread_id: str) -> list[Draft]:
    return _drafts(db.execute(_DRAFTS_OF_THREAD, {"thread_id": thread_id}))


def totalling(db: Connection, company_id: str, total: str) -> list[Draft]:
    return _drafts(db.execute(_DRAFTS_TOTALLING, {"company_id": company_id, "total": total}))


def next_due(db: Connection, company_id: str) -> Card | None:
    due = select(cards).where(cards.c.company_id == company_id, cards.c.due_at <= now())
    return _first(db, due.order_by(cards.c.due_at))


def companies_with_work(db: Connection) -> list[str]:
    return list(db.scalars(select(cards.c.company_id).where(cards.c.due_at <= now()).distinct()))


def backlog(db: Connection) -> tuple[int, datetime | None]:
    """How many confirmed cards the posters still have, and when the oldest was confirmed."""
    unsettled = select(func.count(), func.min(cards.c.confirmed_at)).where(cards.c.due_at.is_not(None))
    count, oldest = db.execute(unsettled).one()
    return count, oldest


def hasten(db: Connection, company_id: str) -> None:
    db.execute(cards.update().where(cards.c.company_id == company_id, cards.c.due_at > now()).values(due_at=now()))


def undoing(db: Connection, card_id: str) -> list[Card]:
    return selected(db, select(cards).where(cards.c.undoes == card_id))


def latest_sent(db: Connection, thread_id: str) -> Card | None:
    """The thread's last card that reached the books, or may have. Cards that undo another don't count."""
    statuses = (*UNDOABLE, Status.UNDONE, Status.POSTING, Status.UNKNOWN)
    sent = select(cards).where(cards.c.thread_id == thread_id, cards.c.status.in_(statuses), cards.c.undoes.is_(None))
    return _first(db, sent.order_by(cards.c.confirmed_at.desc()))


def _first(db: Connection, query: Select[Any]) -> Card | None:
    return next(iter(selected(db, query.limit(1))), None)


def selected(db: Connection, query: Select[Any]) -> list[Card]:
    return [Card(**{**row._asdict(), "status": Status(row.status)}) for row in db.execute(query)]


def _drafts(newest_first: Iterable[Any]) -> list[Draft]:
    return [Draft(row.id, row.request, [Write(**write) for write in row.writes]) for row in newest_first][::-1]
