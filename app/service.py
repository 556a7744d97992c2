"""The running service: its store, its companies and a poster for each."""

import logging
from collections.abc import Callable, Mapping
from datetime import date

from app import conversation
from app.company import Company, Engine
from app.mirror import Mirror
from app.posting import Poster
from app.store import companies, credentials
from app.store.database import Database
from connectors.models import Model
from connectors.quickbooks import QuickBooks, QuickBooksError
from payload_builders.plan import Record

log = logging.getLogger(__name__)


class Service:
    """`connections` are by realm. Entering it warms the mirrors and takes up whatever a crash left unfinished."""

    def __init__(
        self,
        database: Database,
        connections: Mapping[str, QuickBooks],
        *,
        today: Callable[[], date],
        model: Model | None,
        engine: Engine | None = None,
    ) -> None:
        self.database = database
        self.companies: dict[str, Company] = {}
        engine = engine or Engine(conversation.respond, conversation.rebuild, conversation.stage_undo)
        for realm, quickbooks in connections.items():
            with database.writing() as db:
                company_id = companies.register(db, realm)
            mirror = Mirror(database, company_id, quickbooks)
            self.companies[company_id] = Company(
                company_id, realm, database, quickbooks, mirror, engine, model, today, self._names_besides
            )
        self.posters = {company.id: Poster(company) for company in self.companies.values()}

    def __enter__(self) -> "Service":
        for company in self.companies.values():
            try:
                company.mirror.refresh()
            except QuickBooksError as error:
                log.warning(
                    "%s could not be read, and will be tried again at the next message. %s", company.name, error
                )
            self.posters[company.id].start()
        return self

    def __exit__(self, *_error: object) -> None:
        for poster in self.posters.values():
            poster.stop()

    def issue(self, kind: credentials.Kind) -> str:
        with self.database.writing() as db:
            return credentials.issue(db, kind)

    def invitation(self, url: str) -> Record:
        """What a program needs to call the service, with a new token."""
        listed = [{"id": one.id, "realm": one.realm, "name": one.name} for one in self.companies.values()]
        return {"url": url, "token": self.issue("token"), "companies": listed}

    def _names_besides(self, company_id: str) -> list[str]:
        return [company.name for company in self.companies.values() if company.id != company_id]
