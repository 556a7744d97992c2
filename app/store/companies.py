"""The companies that have been connected, and the state of each one's connection to QuickBooks."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, bindparam, select

from app.store.columns import new_id, now
from app.store.tables import companies

_BY_ID = select(companies).where(companies.c.id == bindparam("company_id"))


class State(StrEnum):
    CONNECTED = "connected"
    RECONNECT = "reconnect"
    DISCONNECTED = "disconnected"


@dataclass(frozen=True)
class Listed:
    """`policy` is JSON as it was stored, and `sealed_grant` the encrypted OAuth tokens."""

    id: str
    realm: str
    name: str
    currency: str | None
    policy: str
    state: str
    sealed_grant: str | None
    state_since: datetime


def register(db: Connection, realm: str, name: str) -> str:
    """The ID that our URLs use for the company, which lasts across restarts and reconnections."""
    if known := by_realm(db, realm):
        return known.id
    new = Listed(new_id(), realm, name, None, "{}", State.DISCONNECTED, None, now())
    db.execute(companies.insert(), vars(new))
    return new.id


def get(db: Connection, company_id: str) -> Listed:
    return Listed(*db.execute(_BY_ID, {"company_id": company_id}).one())


def by_realm(db: Connection, realm: str) -> Listed | None:
    row = db.execute(select(companies).where(companies.c.realm == realm)).first()
    return Listed(*row) if row else None


def listing(db: Connection, ids: Collection[str] | None = None) -> list[Listed]:
    query = select(companies) if ids is None else select(companies).where(companies.c.id.in_(ids))
    return sorted((Listed(*row) for row in db.execute(query)), key=lambda one: (one.name.casefold(), one.id))


def change(db: Connection, company_id: str, **values: Any) -> None:
    db.execute(companies.update().where(companies.c.id == company_id).values(**values))


def set_state(db: Connection, company_id: str, state: State, sealed_grant: str | None = None) -> None:
    change(db, company_id, state=state, sealed_grant=sealed_grant, state_since=now())
