"""Recent wrong passwords, counted in the database so that the limits hold across replicas."""

from collections.abc import Mapping
from datetime import timedelta

from sqlalchemy import Connection, func, select

from app.store.columns import new_id, now
from app.store.tables import attempts

WINDOW = timedelta(minutes=15)


def begin(db: Connection, limits: Mapping[str, int]) -> str | None:
    """Counts an attempt under each key, before it is checked. None if a key is at its limit."""
    db.execute(attempts.delete().where(attempts.c.at < now() - WINDOW))
    counts = select(attempts.c.key, func.count()).where(attempts.c.key.in_(limits)).group_by(attempts.c.key)
    if any(count >= limits[key] for key, count in db.execute(counts).all()):
        return None
    attempt_id = new_id()
    db.execute(attempts.insert(), [{"key": key, "attempt_id": attempt_id, "at": now()} for key in limits])
    return attempt_id


def forgive(db: Connection, attempt_id: str) -> None:
    db.execute(attempts.delete().where(attempts.c.attempt_id == attempt_id))
