"""Gives a job to one worker at a time, across replicas: posting for a company, renewing its tokens, a thread's turn.

A lease is short and is renewed in the background, so a dead holder's job is free within seconds. Each has a token
that every write checks, which shuts out a holder that was only slow.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, extract, func
from sqlalchemy.dialects import postgresql, sqlite

from app.store.columns import new_id
from app.store.database import EVERY_COMPANY, Database
from app.store.tables import leases

log = logging.getLogger(__name__)

SECONDS = 10
_RENEW_EVERY_SECONDS = 2
_RETRY_SECONDS = 0.02
_DATABASE_CLOCK = extract("epoch", func.now())
_UNTIL = _DATABASE_CLOCK + bindparam("seconds")


def _taking(insert: Callable[..., Any]) -> Executable:
    new = insert(leases).values(held_until=_UNTIL)
    taken: Executable = new.on_conflict_do_update(
        index_elements=["company_id", "job"],
        set_={"token": new.excluded.token, "held_until": new.excluded.held_until},
        where=leases.c.held_until < _DATABASE_CLOCK,
    ).returning(leases.c.token)
    return taken


_TAKE = {"sqlite": _taking(sqlite.insert), "postgresql": _taking(postgresql.insert)}
_RENEW = leases.update().where(leases.c.token == bindparam("held")).values(held_until=_UNTIL)
_GIVE_UP = leases.delete().where(leases.c.token == bindparam("held"))


class LeaseLost(Exception):
    """Another worker has the job now."""


class Busy(Exception):
    """Another worker kept the job for as long as we would wait."""


class Lease:
    def __init__(self, database: Database, company_id: str, job: str) -> None:
        self._database = database
        self.token, self.is_held = new_id(), False
        self._row = {"company_id": company_id, "job": job, "token": self.token}

    @contextmanager
    def beginning(self, patience_seconds: float = 0) -> Iterator[Connection]:
        """The transaction that takes the lease. Raises Busy."""
        deadline = time.monotonic() + patience_seconds
        while True:
            with self._database.writing() as db:
                if db.scalar(_TAKE[db.dialect.name], self._row | {"seconds": SECONDS}):
                    self.is_held = True
                    yield db
                    return
            if time.monotonic() >= deadline:
                raise Busy
            time.sleep(_RETRY_SECONDS)

    def take(self, patience_seconds: float = 0) -> None:
        with self.beginning(patience_seconds):
            pass

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that renews the lease, or raises LeaseLost."""
        with self._database.writing() as db:
            if not db.execute(_RENEW, {"held": self.token, "seconds": SECONDS}).rowcount:
                raise LeaseLost
            yield db

    @contextmanager
    def finishing(self) -> Iterator[Connection]:
        """A transaction that gives the lease up, or raises LeaseLost."""
        with self._database.writing() as db:
            if not db.execute(_GIVE_UP, {"held": self.token}).rowcount:
                raise LeaseLost
            yield db
        self.is_held = False

    def release(self) -> None:
        if self.is_held:
            self.is_held = False
            with self._database.writing() as db:
                db.execute(_GIVE_UP, {"held": self.token})


class Leases:
    """Keeps this process's leases alive until it is closed."""

    def __init__(self, database: Database) -> None:
        self._database = database.within(EVERY_COMPANY)
        self._live: set[Lease] = set()
        self._closed = threading.Event()
        self._keeper = threading.Thread(target=self._keep, name="leases", daemon=True)
        self._keeper.start()

    def close(self) -> None:
        self._closed.set()
        self._keeper.join()

    @contextmanager
    def on(self, database: Database, company_id: str, job: str) -> Iterator[Lease]:
        """A lease that is yet to be taken, and is released at the end."""
        lease = Lease(database, company_id, job)
        self._live.add(lease)
        try:
            yield lease
        finally:
            self._live.discard(lease)
            lease.release()

    def free_all(self) -> None:
        """For a service that knows it is the only one, so that every holder is an earlier run of itself."""
        with self._database.writing() as db:
            db.execute(leases.delete())

    def _keep(self) -> None:
        while not self._closed.wait(_RENEW_EVERY_SECONDS):
            held = [{"held": lease.token, "seconds": SECONDS} for lease in self._live.copy() if lease.is_held]
            try:
                if held:
                    with self._database.writing() as db:
                        db.execute(_RENEW, held)
            except Exception:
                log.exception("Leases could not be renewed.")
