"""The log of what happened in each company. The database refuses to change or remove an entry."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select

from app.store.cards import Card
from app.store.columns import now
from app.store.tables import activity, cards, companies

_NEW_ENTRY = activity.insert()
_LATEST = select(func.max(activity.c.id)).where(activity.c.company_id == companies.c.id).scalar_subquery()
_VERSION = (
    select(func.sum(_LATEST)).select_from(companies).where(companies.c.id.in_(bindparam("companies", expanding=True)))
)
# The steps on a card's way, as against how it ended.
STEPS = ("staged", "confirmed", "resumed", "sent", "received", "searched")


@dataclass(frozen=True)
class Actor:
    """`via` is panel, assistant, or the API token that was used. The service itself has no `id`."""

    id: str | None
    name: str
    email: str = ""
    via: str = ""


SERVICE = Actor(None, "Ledgerhand")
AUTO_APPROVE = Actor(None, "Auto-approve")


@dataclass(frozen=True)
class Filter:
    card_id: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    with_steps: bool = True


def record(db: Connection, about: Card | str, event: str, actor: Actor, summary: str = "", **detail: Any) -> None:
    """`about` is a card, or a company's ID."""
    company_id, card_id = (about, None) if isinstance(about, str) else (about.company_id, about.id)
    who = {"person_id": actor.id, "person": actor.name, "email": actor.email, "via": actor.via}
    what = {"event": event, "summary": summary, "detail": detail}
    db.execute(_NEW_ENTRY, {"company_id": company_id, "card_id": card_id, "at": now(), **who, **what})


def version(db: Connection, company_ids: Collection[str]) -> str:
    """Changes whenever any of these companies gets an entry.

    Each company has one writer at a time, so its own entries commit in order. Those of different companies may not,
    which is why the highest ID of all would not do.
    """
    return str(db.scalar(_VERSION, {"companies": list(company_ids)}) or 0)


def page(db: Connection, company_id: str, wanted: Filter, before: int | None, limit: int) -> Collection[Row[Any]]:
    """Newest first. An entry about a card comes with who asked for it, in which words, and its present status."""
    of_card = (
        cards.c[name] for name in ("title", "status", "words", "read_by", "asker_name", "confirmed_by", "amount")
    )
    query = select(activity, *of_card).outerjoin(cards, cards.c.id == activity.c.card_id)
    query = query.where(activity.c.company_id == company_id)
    if wanted.card_id:
        query = query.where(activity.c.card_id == wanted.card_id)
    if wanted.since:
        query = query.where(activity.c.at >= wanted.since)
    if wanted.until:
        query = query.where(activity.c.at < wanted.until)
    if not wanted.with_steps:
        query = query.where(activity.c.event.not_in(STEPS))
    if before:
        query = query.where(activity.c.id < before)
    return db.execute(query.order_by(activity.c.id.desc()).limit(limit)).all()
