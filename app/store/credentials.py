"""API tokens, sign-in links and browser sessions. Only their hashes are kept."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import timedelta
from typing import Literal

from sqlalchemy import Connection, bindparam, select

from app.store.columns import new_id, now
from app.store.tables import credentials

Kind = Literal["token", "link", "session"]
LIFETIMES: dict[Kind, timedelta] = {
    "token": timedelta(days=90),
    "link": timedelta(days=1),
    "session": timedelta(days=30),
}

_BY_HASH = select(credentials).where(credentials.c.secret_hash == bindparam("secret_hash"))


def issue(db: Connection, kind: Kind) -> str:
    secret = secrets.token_urlsafe(32)
    times = {"created_at": now(), "expires_at": now() + LIFETIMES[kind]}
    db.execute(credentials.insert(), {"id": new_id(), "kind": kind, "secret_hash": _hashed(secret), **times})
    return secret


def identify(db: Connection, secret: str, kinds: Collection[Kind]) -> str | None:
    """The credential's ID, if it is live and one of these kinds."""
    found = db.execute(_BY_HASH, {"secret_hash": _hashed(secret)}).first()
    return found.id if found and found.kind in kinds and found.expires_at > now() else None


def _hashed(secret: str) -> str:
    # The secrets are long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
