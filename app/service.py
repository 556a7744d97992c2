"""The running service. All that it knows is in the database, so any number of them can share one on PostgreSQL."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from cryptography.fernet import MultiFernet

from app import conversation
from app.company import Company, Engine
from app.firm import accounts
from app.firm.grants import StoredGrant
from app.firm.sealing import seal_from
from app.mirror import Mirror
from app.posting import Posters
from app.sources.provider import Surroundings
from app.store import companies, people
from app.store.companies import Listed, State
from app.store.database import EVERY_COMPANY, Database
from app.store.leases import Leases
from app.watching import traces
from connectors.models import Model
from connectors.quickbooks import PRODUCTION, SANDBOX, Limits, OAuth, QuickBooks, QuickBooksError, RefreshingToken
from payload_builders.plan import Record

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Intuit:
    """How companies are connected, and the key that their tokens are kept under."""

    oauth: OAuth
    seal: MultiFernet
    limits: Limits | None = None

    @property
    def has_keys(self) -> bool:
        return bool(self.oauth.client_id and self.oauth.client_secret)


class Service:
    """Entering it starts the posting, which takes up whatever a crash left unfinished.

    `clients` are by realm, for a program that embeds the service and makes its own connections.
    `companies` holds those that this process has used so far.
    """

    def __init__(
        self,
        database: Database,
        clients: Mapping[str, QuickBooks] | None = None,
        *,
        intuit: Intuit | None = None,
        today: Callable[[], date] = date.today,
        model: Model | None = None,
        engine: Engine | None = None,
        grace_seconds: float = 2,
        folder: Path | None = None,
    ) -> None:
        self.database = database
        self.intuit = intuit or Intuit(OAuth(SANDBOX, "", ""), seal_from([secrets.token_hex()]))
        endpoints = self.intuit.oauth.endpoints
        practice_url = None if endpoints in (SANDBOX, PRODUCTION) else endpoints.api
        self._surroundings = Surroundings(self.intuit.seal, practice_url, folder)
        self.companies: dict[str, Company] = {}
        self.leases = Leases(database)
        self.posters = Posters(database, self.company)
        self._clients, self._today, self._model, self._grace_seconds = clients or {}, today, model, grace_seconds
        self._engine = engine or Engine(conversation.respond, conversation.rebuild, conversation.stage_undo)
        self._opening = threading.Lock()
        self._is_closed = False

    def __enter__(self) -> "Service":
        for realm in self._clients:
            with self.database.within(EVERY_COMPANY).writing() as db:
                company_id = companies.register(db, realm, f"Company {realm}")
                companies.set_state(db, company_id, State.CONNECTED)
            self.company(company_id).mirror.refresh()
        if self.database.is_sqlite:
            self.leases.free_all()
        self.posters.start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def close(self) -> None:
        self._is_closed = True
        self.posters.stop(self._grace_seconds)
        self.leases.close()
        for company in list(self.companies.values()):
            company.quickbooks.close()

    def invitation(self, url: str) -> Record:
        """What a program on this machine needs to call the service, as an admin of the companies in use."""
        with self.database.writing() as db:
            admin = accounts.local_admin(db)
            for company_id in self.companies:
                people.set_role(db, company_id, admin.id, "admin")
            token = accounts.local_token(db, admin)
        known = {one.id: {"id": one.id, "realm": one.realm, "name": one.name} for one in self.listed()}
        return {"url": url, "token": token, "companies": [known[company_id] for company_id in self.companies]}

    def company(self, company_id: str) -> Company:
        """For the service's own work. A person's request goes through `Caller.member_of`."""
        if company_id not in self.companies:
            with self._opening:
                if company_id not in self.companies:
                    self.companies[company_id] = self._open(company_id)
        return self.companies[company_id]

    def listed(self) -> list[Listed]:
        with self.database.within(EVERY_COMPANY).reading() as db:
            return companies.listing(db)

    def grant_of(self, company_id: str) -> StoredGrant:
        return StoredGrant(self.database.within(company_id), company_id, self.intuit.seal, self.leases)

    def warm_later(self, company_ids: Iterable[str]) -> None:
        """Loads each one's books in the background, so that its first message needn't wait for them."""
        threading.Thread(target=self._warm, args=[company_ids], name="warming", daemon=True).start()

    def _warm(self, company_ids: Iterable[str]) -> None:
        for company_id in company_ids:
            try:
                if not self._is_closed:
                    self.company(company_id).mirror.load()
            except QuickBooksError as error:
                log.warning("The books could not be read yet. %s", error, extra={"company": company_id})
            except Exception:
                if not self._is_closed:
                    log.exception("The books could not be loaded.", extra={"company": company_id})

    def _open(self, company_id: str) -> Company:
        database = self.database.within(company_id)
        with database.reading() as db:
            listed = companies.get(db, company_id)
        quickbooks = self._clients.get(listed.realm) or QuickBooks(
            self.intuit.oauth.endpoints.api,
            listed.realm,
            RefreshingToken(self.intuit.oauth, self.grant_of(company_id)),
            limits=self.intuit.limits,
            observer=partial(traces.observe, company_id),
        )
        mirror = Mirror(database, company_id, quickbooks)
        return Company(
            company_id,
            listed.name,
            database,
            self.leases,
            quickbooks,
            mirror,
            self._engine,
            self._model,
            self._today,
            self._surroundings,
        )
