"""Runs the service and the practice company in this process, and talks to both over HTTP."""

import tempfile
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path

import httpx2
import simplejson

from app.demo import run_demo
from connectors.quickbooks import UNTHROTTLED, QuickBooks, StaticToken
from connectors.sandbox import builtin_company, load_company_file

TODAY = date(2026, 5, 20)


def exact(response):
    """The body of a successful response, with fractions as Decimals."""
    assert response.status_code == 200, response.text
    return simplejson.loads(response.text, use_decimal=True)


class Client:
    """Calls a service from its ready JSON. `http` starts at the company's URL; `quickbooks` goes round the service."""

    def __init__(self, ready):
        self.url, self.token, self.sandbox_url = ready["url"], ready["token"], ready["sandbox_url"]
        self.company, self.realm = ready["companies"][0]["id"], ready["companies"][0]["realm"]
        headers = {"Authorization": f"Bearer {self.token}"}
        # Everything is plain HTTP on loopback, and loading certificates would be most of a test's time.
        self.http = httpx2.Client(
            base_url=f"{self.url}/api/companies/{self.company}", headers=headers, timeout=60, verify=False
        )
        self.quickbooks = QuickBooks(self.sandbox_url, self.realm, StaticToken("sandbox"), limits=UNTHROTTLED)

    def close(self):
        self.http.close()
        self.quickbooks.close()

    def say(self, text, thread=None, files=()):
        """The whole response: `thread`, `usage` and `replies`."""
        return exact(self.http.post("messages", json={"text": text, "thread": thread, "files": files}))

    def upload(self, name, content):
        """The file's ID."""
        return exact(self.http.post("uploads", params={"name": name}, content=content))["id"]

    def confirm(self, card):
        return exact(self.http.post(f"cards/{card['id']}/confirm", json={"digest": card["digest"]}))

    def card(self, card):
        return exact(self.http.get(f"cards/{card['id']}"))

    def undo(self, card):
        return exact(self.http.post(f"cards/{card['id']}/undo"))

    def resume(self, card):
        return exact(self.http.post(f"cards/{card['id']}/resume"))

    def discard(self, card):
        return exact(self.http.post(f"cards/{card['id']}/discard"))

    def records(self, entity):
        """What the practice company holds."""
        return self.quickbooks.query_all(entity)

    def calls(self):
        return exact(self._control("GET", "calls"))

    def fault(self, fault, **options):
        self._control("POST", "faults", json={"fault": fault, **options}).raise_for_status()

    def clear_faults(self):
        self._control("DELETE", "faults").raise_for_status()

    def _control(self, method, path, **options):
        headers = {"Authorization": "Bearer sandbox"}
        return self.http.request(method, f"{self.sandbox_url}/_sandbox/{path}", headers=headers, **options)


@contextmanager
def running(company=None, today=TODAY, model=None, *, engine=None, data=None, database_url=None):
    """`company` is a dict, a file's path, or None for the built-in one. Give the same `data` folder to restart."""
    today = date.fromisoformat(today) if isinstance(today, str) else today
    if not isinstance(company, dict):
        company = load_company_file(Path(company)) if company else builtin_company(today)
    with (
        tempfile.TemporaryDirectory() as scratch,
        run_demo(
            [company], data or Path(scratch), today=lambda: today, model=model, engine=engine, database_url=database_url
        ) as demo,
        closing(Client(demo.ready)) as client,
    ):
        client.service = demo.service
        yield client
