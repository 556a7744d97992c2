"""The cards that wait for a person, across companies."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, Connection, func, or_, select

from app.store.cards import Card, Status, selected
from app.store.tables import cards

Shelf = Literal["waiting", "attention", "rejected"]
SHELVES: dict[Shelf, tuple[Status, ...]] = {
    "waiting": (Status.STAGED,),
    "attention": (Status.POSTING, Status.FAILED, Status.PARTIAL, Status.UNKNOWN, Status.MISMATCH),
    "rejected": (Status.REJECTED,),
}
_LISTED = [status for statuses in SHELVES.values() for status in statuses]


@dataclass(frozen=True)
class Filter:
    """`text` is looked for in the title, the words and the asker's name."""

    company_ids: Collection[str]
    asked_by: str | None = None
    text: str = ""


def page(db: Connection, wanted: Filter, shelf: Shelf, after: str | None, limit: int) -> list[Card]:
    """Waiting cards come oldest first, and the others newest first."""
    query = select(cards).where(cards.c.status.in_(SHELVES[shelf]), *_conditions(wanted))
    oldest_first = shelf == "waiting"
    if after:
        query = query.where(cards.c.id > after if oldest_first else cards.c.id < after)
    return selected(db, query.order_by(cards.c.id if oldest_first else cards.c.id.desc()).limit(limit))


def counts(db: Connection, wanted: Filter) -> dict[Shelf, int]:
    query = select(cards.c.status, func.count()).where(cards.c.status.in_(_LISTED), *_conditions(wanted))
    found: dict[str, int] = {row[0]: row[1] for row in db.execute(query.group_by(cards.c.status))}
    return {shelf: sum(found.get(status, 0) for status in statuses) for shelf, statuses in SHELVES.items()}


def stamp_of_queue(db: Connection, wanted: Filter) -> str:
    return _stamp(db, cards.c.status.in_(_LISTED), *_conditions(wanted))


def stamp_of_thread(db: Connection, wanted: Filter, thread_id: str) -> str:
    return _stamp(db, cards.c.thread_id == thread_id, *_conditions(wanted))


def _stamp(db: Connection, *conditions: ColumnElement[bool]) -> str:
    """Changes when one of these cards is added or changes its status."""
    query = select(cards.c.status, func.count(), func.min(cards.c.id), func.max(cards.c.id)).where(*conditions)
    tallies = sorted(map(tuple, db.execute(query.group_by(cards.c.status))))
    return hashlib.sha256(repr(tallies).encode()).hexdigest()[:16]


def _conditions(wanted: Filter) -> list[ColumnElement[bool]]:
    searched = (cards.c.title, cards.c.words, cards.c.asker_name)
    return [
        cards.c.company_id.in_(list(wanted.company_ids)),
        *([cards.c.asked_by == wanted.asked_by] if wanted.asked_by else []),
        *(or_(*(one.icontains(word, autoescape=True) for one in searched)) for word in wanted.text.split()),
    ]
