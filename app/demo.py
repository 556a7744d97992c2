"""The service and the practice company together in one process, on loopback."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from app.api import create_api
from app.company import Engine
from app.data_folder import claimed
from app.hosting import listening, serving
from app.service import Service
from app.store.database import Database
from connectors import sandbox
from connectors.models import Model
from connectors.quickbooks import UNTHROTTLED, QuickBooks, StaticToken
from payload_builders.plan import Record


@dataclass(frozen=True)
class Demo:
    """`ready` is what the ready file holds."""

    service: Service
    ready: Record


@contextmanager
def run_demo(
    companies: Sequence[Record],
    data: Path,
    *,
    today: Callable[[], date],
    model: Model | None = None,
    port: int = 0,
    engine: Engine | None = None,
) -> Iterator[Demo]:
    """Yields once it serves and its mirrors are warm."""
    with ExitStack() as stack:
        listener = stack.enter_context(listening(port))
        stack.enter_context(claimed(data))
        practice = sandbox.create_app(companies, today=today, state_dir=data / "practice")
        sandbox_url = stack.enter_context(serving(practice, stack.enter_context(listening(0))))
        connections = {
            realm: stack.enter_context(
                closing(QuickBooks(sandbox_url, realm, StaticToken(sandbox.TOKEN), limits=UNTHROTTLED))
            )
            for realm in (str(company["CompanyInfo"]["Id"]) for company in companies)
        }
        database = stack.enter_context(closing(Database.in_folder(data)))
        service = stack.enter_context(Service(database, connections, today=today, model=model, engine=engine))
        url = stack.enter_context(serving(create_api(service), listener))
        yield Demo(service, service.invitation(url) | {"sandbox_url": sandbox_url, "sandbox_token": sandbox.TOKEN})
