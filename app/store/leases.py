"""Gives a company's job to one worker at a time. The fence rises at each handover, which shuts the last holder out."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection, Update, extract, func

from app.store.database import Database
from app.store.tables import leases

POSTING = "posting"
# Longer than one call to QuickBooks with all its retries.
_SECONDS = 300
_DATABASE_CLOCK = extract("epoch", func.now())


class LeaseLost(Exception):
    """Another worker has the job now."""


@dataclass(frozen=True)
class Lease:
    database: Database
    company_id: str
    job: str
    fence: int

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that renews the lease, or raises LeaseLost."""
        with self.database.writing() as db:
            if not db.execute(self._if_held().values(held_until=_DATABASE_CLOCK + _SECONDS)).rowcount:
                raise LeaseLost
            yield db

    def release(self) -> None:
        with self.database.writing() as db:
            db.execute(self._if_held().values(held_until=0))

    def _if_held(self) -> Update:
        return _update(self.company_id, self.job).where(leases.c.fence == self.fence)


def create(db: Connection, company_id: str, job: str) -> None:
    db.execute(leases.insert(), {"company_id": company_id, "job": job, "fence": 0, "held_until": 0})


def acquire(database: Database, company_id: str, job: str) -> Lease | None:
    claim = (
        _update(company_id, job)
        .where(leases.c.held_until < _DATABASE_CLOCK)
        .values(fence=leases.c.fence + 1, held_until=_DATABASE_CLOCK + _SECONDS)
        .returning(leases.c.fence)
    )
    with database.writing() as db:
        fence = db.scalar(claim)
    return None if fence is None else Lease(database, company_id, job, fence)


def revoke(db: Connection, company_id: str, job: str) -> None:
    """Frees the job without waiting for the lease to run out. A holder that is still alive is shut out."""
    db.execute(_update(company_id, job).values(fence=leases.c.fence + 1, held_until=0))


def _update(company_id: str, job: str) -> Update:
    return leases.update().where(leases.c.company_id == company_id, leases.c.job == job)
