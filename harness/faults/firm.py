"""A firm that is set up as people would do it: first admin, OAuth, people, roles and tokens, all over HTTP."""

import copy
import secrets
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import httpx2
from starlette.types import ASGIApp

from app import exact_json
from app.hosting import listening, serving
from connectors.sandbox import builtin_company
from harness.faults.replicas import SERVE, Replica, RunFailed
from harness.faults.scratch import scratch_schema
from payload_builders.plan import Record


def client(url: str, token: str | None = None) -> httpx2.Client:
    """With no token it is a browser, and keeps its session cookie."""
    headers = {"Authorization": f"Bearer {token}"} if token else {"X-Ledgerhand": "1", "Origin": url}
    # It is plain HTTP on loopback, and loading certificates is slow.
    return httpx2.Client(base_url=url, headers=headers, timeout=90, trust_env=False, verify=False)


def answer_of(response: httpx2.Response) -> Any:
    if response.status_code != 200:
        raise RunFailed(f"{response.request.method} {response.url.path} gave {response.status_code}: {response.text}")
    return exact_json.loads(response.text)


def authorized(url: str, realm: str) -> Record:
    """What the browser brings back from the consent page, having chosen this company."""
    with client(url) as browser:
        back = browser.get(f"{url}&realm={realm}").headers["location"]
    given = dict(parse_qsl(urlsplit(back).query))
    return {"state": given["state"], "code": given["code"], "realm": given["realmId"]}


def practice_companies(count: int, today: date) -> list[Record]:
    companies = [copy.deepcopy(one) for one in [builtin_company(today)] * count]
    for number, company in enumerate(companies):
        company["CompanyInfo"] |= {"Id": str(7000 + number), "CompanyName": f"Client {number + 1:03} Holdings"}
    return companies


@dataclass(frozen=True)
class Firm:
    """`admin` is the first admin's browser, and `companies` gives our ID for each realm."""

    replicas: Sequence[Replica]
    practice_url: str
    admin: httpx2.Client
    companies: dict[str, str]

    def connect(self, realm: str) -> None:
        known = self.companies.get(realm)
        begun = answer_of(self.admin.post(f"/api/companies/{known}/reconnect" if known else "/api/connections"))
        finished = self.admin.post("/api/connections/finish", json=authorized(begun["url"], realm))
        self.companies[realm] = answer_of(finished)["company"]

    def hire(self, name: str, realms: Sequence[str]) -> str:
        """A new reviewer's API token."""
        email = f"{secrets.token_hex(4)}@firm.example"
        link = answer_of(self.admin.post("/api/people", json={"email": email, "name": name}))["link"]
        for realm in realms:
            seat = {"email": email, "role": "reviewer"}
            answer_of(self.admin.put(f"/api/companies/{self.companies[realm]}/members", json=seat))
        with client(self.replicas[0].url) as browser:
            _join(browser, link)
            return str(answer_of(browser.post("/api/me/tokens", json={"name": "run", "role": "reviewer"}))["token"])


@contextmanager
def running_firm(
    practice: ASGIApp,
    realms: Sequence[str],
    server_url: str | None,
    replicas: int,
    command: Sequence[str] = SERVE,
    settings: Mapping[str, str] | None = None,
) -> Iterator[Firm]:
    """On PostgreSQL, in a schema that is dropped afterwards. With no `server_url`, on SQLite."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        practice_url = stack.enter_context(serving(practice, stack.enter_context(listening(0))))
        settings = {
            **(settings or {}),
            "QUICKBOOKS": practice_url,
            "CLIENT_ID": "run",
            "CLIENT_SECRET": secrets.token_hex(),
        }
        settings |= {"DATA": str(folder / "data"), "SECRET_KEY": secrets.token_hex()}
        if server_url:
            settings["DATABASE_URL"] = stack.enter_context(scratch_schema(server_url))
        started = []
        for number in range(replicas):
            started.append(Replica(settings, folder / f"replica-{number}.log", command))
            stack.callback(started[-1].close)
        # Each says that it serves, and then gives a set-up link of its own.
        links = [(replica.next_line(), replica.next_line())[1] for replica in started]
        firm = Firm(started, practice_url, stack.enter_context(client(started[0].url)), {})
        _join(firm.admin, links[-1], email="admin@firm.example", name="Admin")
        for realm in realms:
            firm.connect(realm)
        yield firm


def _join(browser: httpx2.Client, link: str, **who: str) -> None:
    given = {"secret": link.rpartition("#")[2], "password": secrets.token_urlsafe(), **who}
    answer_of(browser.post("/api/join", json=given))
