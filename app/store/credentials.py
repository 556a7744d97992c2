"""Sessions, API tokens and one-time links. Only their hashes are kept."""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from app.store.columns import new_id, now
from app.store.people import Role
from app.store.tables import credentials

# `link` signs the demo's person in, and `demo` is the ready file's token, which does too. `assistant` opens only the
# MCP endpoint. `state` is OAuth's.
Kind = Literal["session", "token", "assistant", "setup", "invitation", "state", "link", "demo"]
LIFETIMES: dict[Kind, timedelta] = {
    "session": timedelta(days=14),
    "token": timedelta(days=90),
    "assistant": timedelta(days=90),
    "setup": timedelta(days=1),
    "invitation": timedelta(days=7),
    "state": timedelta(minutes=15),
    "link": timedelta(days=1),
    "demo": timedelta(days=90),
}
TOKENS: tuple[Kind, ...] = ("token", "assistant", "demo")

_BY_HASH = select(credentials).where(credentials.c.secret_hash == bindparam("secret_hash"))


@dataclass(frozen=True)
class Credential:
    """`ceiling` is the highest role that a token acts with. `label` is its name, or what a state is bound to."""

    id: str
    kind: Kind
    person_id: str | None
    label: str
    ceiling: Role | None
    secret_hash: str
    created_at: datetime
    expires_at: datetime


def issue(
    db: Connection,
    kind: Kind,
    person_id: str | None,
    *,
    label: str = "",
    ceiling: Role | None = None,
    lifetime: timedelta | None = None,
) -> str:
    db.execute(credentials.delete().where(credentials.c.expires_at < now()))
    secret = f"lh_{secrets.token_urlsafe(32)}"
    expiry = now() + (lifetime or LIFETIMES[kind])
    new = Credential(new_id(), kind, person_id, label, ceiling, hashed(secret), now(), expiry)
    db.execute(credentials.insert(), vars(new))
    return secret


def identify(db: Connection, secret: str, kinds: Collection[Kind]) -> Credential | None:
    """The credential, if it is live and one of these kinds."""
    found = db.execute(_BY_HASH, {"secret_hash": hashed(secret)}).first()
    return Credential(*found) if found and found.kind in kinds and found.expires_at > now() else None


def of_person(db: Connection, person_id: str, kinds: Collection[Kind]) -> list[Credential]:
    live = select(credentials).where(credentials.c.person_id == person_id, credentials.c.expires_at > now())
    return [Credential(*row) for row in db.execute(live.where(credentials.c.kind.in_(kinds)).order_by("id"))]


def revoke(db: Connection, credential_id: str) -> None:
    db.execute(credentials.delete().where(credentials.c.id == credential_id))


def revoke_all(db: Connection, person_id: str, kinds: Collection[Kind] = LIFETIMES.keys()) -> None:
    db.execute(credentials.delete().where(credentials.c.person_id == person_id, credentials.c.kind.in_(list(kinds))))


def hashed(secret: str) -> str:
    # The secrets are long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
