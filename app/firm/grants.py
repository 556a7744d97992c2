"""One company's OAuth tokens, encrypted in the database, and renewed by one replica at a time."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass

from cryptography.fernet import InvalidToken, MultiFernet
from sqlalchemy import Connection

from app.store import activity, companies, mirrors
from app.store.companies import Listed, State
from app.store.database import Database
from app.store.leases import Busy, Leases
from connectors.quickbooks import Grant, Unauthorized, Unavailable

_PATIENCE_SECONDS = 30
NOT_CONNECTED: dict[str, str] = {
    State.RECONNECT: "Intuit no longer accepts this company's sign-in. Reconnect it to QuickBooks, under Companies.",
    State.DISCONNECTED: "This company is disconnected. Reconnect it to QuickBooks, under Companies.",
}
_WRONG_KEY = (
    "This company's QuickBooks sign-in was encrypted with another key. Restore LEDGERHAND_SECRET_KEY, or reconnect "
    "the company."
)


@dataclass(frozen=True)
class StoredGrant:
    database: Database
    company_id: str
    seal: MultiFernet
    leases: Leases

    def load(self) -> Grant:
        with self.database.reading() as db:
            return self._opened(companies.get(db, self.company_id))

    @contextmanager
    def alone(self) -> Iterator[None]:
        with self.leases.on(self.database, self.company_id, "renewing") as lease:
            try:
                lease.take(_PATIENCE_SECONDS)
            except Busy:
                raise Unavailable("The QuickBooks sign-in is still being renewed. Try again in a minute.") from None
            yield

    def replace(self, old: Grant, new: Grant | None) -> None:
        # Not under the lease: a rotated token must be kept even by a replica that was too slow to hold it.
        with self.database.writing() as db:
            listed = companies.get(db, self.company_id)
            if not listed.sealed_grant or self._opened(listed) != old:
                return
            if new:
                companies.change(db, self.company_id, sealed_grant=self._sealed(new))
            else:
                self.forget(db, State.RECONNECT)
                activity.record(db, self.company_id, "connection", activity.SERVICE, NOT_CONNECTED[State.RECONNECT])

    def keep(self, db: Connection, grant: Grant) -> None:
        companies.set_state(db, self.company_id, State.CONNECTED, self._sealed(grant))

    def forget(self, db: Connection, state: State) -> None:
        companies.set_state(db, self.company_id, state)
        mirrors.expire(db, self.company_id)

    def _sealed(self, grant: Grant) -> str:
        return self.seal.encrypt(json.dumps(asdict(grant)).encode()).decode()

    def _opened(self, listed: Listed) -> Grant:
        if not listed.sealed_grant:
            raise Unauthorized(NOT_CONNECTED[listed.state])
        try:
            return Grant(**json.loads(self.seal.decrypt(listed.sealed_grant)))
        except InvalidToken:
            raise Unauthorized(_WRONG_KEY) from None
