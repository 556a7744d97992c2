"""The service and the practice company together in one process, on loopback."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from app.api import create_api
from app.company import Engine
from app.data_folder import claimed
from app.firm import accounts, connecting
from app.firm.sealing import key_in, seal_from
from app.hosting import listening, serving
from app.service import Intuit, Service
from app.sources.connecting import connect_practice_sources
from app.store import credentials
from app.store.activity import Actor
from app.store.database import Database
from connectors import sandbox
from connectors.models import Model
from connectors.quickbooks import UNTHROTTLED, Endpoints, Grant, OAuth
from payload_builders.plan import Record
from payload_builders.records import TRANSACTIONS

_BUILT_IN_GRANT = Grant(sandbox.TOKEN, sandbox.FIRST_REFRESH_TOKEN, expires_at=2**40)


@dataclass(frozen=True)
class Demo:
    """`ready` is what the ready file holds. `link` signs the demo's admin in."""

    service: Service
    ready: Record
    link: str


@contextmanager
def run_demo(
    companies: Sequence[Record],
    data: Path,
    *,
    today: Callable[[], date],
    model: Model | None = None,
    port: int = 0,
    engine: Engine | None = None,
    database_url: str | None = None,
) -> Iterator[Demo]:
    """Yields once it serves and its mirrors are warm."""
    with ExitStack() as stack:
        listener = stack.enter_context(listening(port))
        stack.enter_context(claimed(data))
        practice = sandbox.create_app(companies, today=today, state_dir=data / "practice")
        # The practice company holds them now, and a large file's would take over a hundred megabytes.
        companies = [{key: part for key, part in one.items() if key not in TRANSACTIONS} for one in companies]
        sandbox_url = stack.enter_context(serving(practice, stack.enter_context(listening(0))))
        database = stack.enter_context(closing(Database.open(data, database_url)))
        intuit = Intuit(OAuth(Endpoints.at(sandbox_url), "demo", "demo"), seal_from([key_in(data)]), UNTHROTTLED)
        service = Service(database, intuit=intuit, today=today, model=model, engine=engine, folder=data)
        with database.writing() as db:
            admin = accounts.local_admin(db)
            link = credentials.issue(db, "link", admin.id)
        for company in companies:
            info = company["CompanyInfo"]
            realm, name, actor = str(info["Id"]), str(info.get("CompanyName")), Actor(admin.id, admin.name, admin.email)
            installed = service.company(connecting.install(service, realm, name, _BUILT_IN_GRANT, actor))
            connect_practice_sources(installed.reach(installed.mirror.refresh()), company, actor)
        url = stack.enter_context(serving(create_api(stack.enter_context(service)), listener))
        ready = service.invitation(url) | {"sandbox_url": sandbox_url, "sandbox_token": sandbox.TOKEN}
        yield Demo(service, ready, f"{url}/signin?token={link}")
