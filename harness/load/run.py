"""Each bookkeeper is a thread that types, confirms and looks at the queue, pausing between requests."""

import asyncio
import itertools
import random
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date, datetime

import httpx2
from starlette.types import ASGIApp, Receive, Scope, Send

from connectors import sandbox
from connectors.sandbox.planned_faults import fail
from harness.faults.entries import QUESTIONS, entry
from harness.faults.firm import Firm, client, practice_companies, running_firm
from payload_builders.plan import Record

_HANG_SECONDS = 20
# More than the service has shared threads, so that a company which could use them up would.
_STUCK_PEOPLE = 48
_COMPANIES_EACH = 3


@dataclass(frozen=True)
class Sample:
    kind: str
    seconds: float
    during_trouble: bool
    error: str | None


@dataclass
class Result:
    samples: list[Sample] = field(default_factory=list)
    peak_megabytes: float = 0
    troubled_calls: int = 0


class _Trouble:
    """While it is on, one company's QuickBooks hangs and then fails, and another's refuses with 429."""

    def __init__(self, practice: ASGIApp, hanging: str, limited: str) -> None:
        self._practice, self._faults = practice, {hanging: "503", limited: "429"}
        self.is_on, self.calls = False, 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        realm = scope.get("path", "").removeprefix("/v3/company/").partition("/")[0]
        if not (self.is_on and realm in self._faults):
            return await self._practice(scope, receive, send)
        self.calls += 1
        for _ in range(_HANG_SECONDS * 10 if self._faults[realm] == "503" else 0):
            await asyncio.sleep(0.1 if self.is_on else 0)
        return await fail(self._faults[realm])(scope, receive, send)


def run_load(*, people: int, companies: int, seconds: float, pause: float, seed: int, server_url: str | None) -> Result:
    """The two troubled companies are extra, and their own requests aren't sampled. Trouble lasts the middle third."""
    today, result = datetime.now().astimezone().date(), Result()
    books = practice_companies(companies + 2, today)
    *calm, hanging, limited = realms = [company["CompanyInfo"]["Id"] for company in books]
    trouble = _Trouble(sandbox.create_app(books, today=lambda: today), hanging, limited)
    with running_firm(trouble, realms, server_url, 2 if server_url else 1) as firm:
        seats = [[calm[(number + step) % companies] for step in range(_COMPANIES_EACH)] for number in range(people)]
        tokens = [firm.hire(f"Bookkeeper {number + 1}", theirs) for number, theirs in enumerate(seats)]
        stuck_token = firm.hire("Unlucky", [hanging, limited])
        _warm(firm)
        floor = _Floor(firm, trouble, pause, result, today)
        with ThreadPoolExecutor(people + _STUCK_PEOPLE) as threads:
            try:
                jobs = [
                    threads.submit(floor.keep_books, number, token, theirs, random.Random(f"{seed} {number}"))
                    for number, (token, theirs) in enumerate(zip(tokens, seats, strict=True))
                ]
                floor.watch(seconds / 3)
                trouble.is_on = True
                stuck_in = [hanging if number % 6 else limited for number in range(_STUCK_PEOPLE)]
                jobs += [threads.submit(floor.get_stuck, at, stuck_token, realm) for at, realm in enumerate(stuck_in)]
                floor.watch(seconds / 3)
                trouble.is_on = False
                floor.watch(seconds / 3)
            finally:
                trouble.is_on = False
                floor.closing.set()
            for job in jobs:
                job.result()
    result.troubled_calls = trouble.calls
    return result


def _warm(firm: Firm) -> None:
    """Waits for the first reading of each company's books, which follows connecting it."""
    for replica in firm.replicas:
        for company_id in firm.companies.values():
            address = f"{replica.url}/api/companies/{company_id}/messages"
            firm.admin.post(address, json={"text": QUESTIONS[0]}, headers={"Origin": replica.url}).raise_for_status()


class _Floor:
    def __init__(self, firm: Firm, trouble: _Trouble, pause: float, result: Result, today: date) -> None:
        self._firm, self._trouble, self._pause, self._result = firm, trouble, pause, result
        self._numbers: Iterator[int] = itertools.count()
        self._today = today
        self.closing = threading.Event()

    def watch(self, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            used = max(one.process.memory_info().rss for one in self._firm.replicas)
            self._result.peak_megabytes = max(self._result.peak_megabytes, used / 1e6)
            time.sleep(0.1)

    def keep_books(self, number: int, token: str, realms: Sequence[str], dice: random.Random) -> None:
        with self._client(number, token) as http:

            def call(kind: str, path: str, body: Record | None = None) -> Record | None:
                if self.closing.wait(dice.uniform(0, 2 * self._pause)):
                    return None
                return self._sampled(kind, http, path, body)

            while not self.closing.is_set():
                base = f"/api/companies/{self._firm.companies[dice.choice(realms)]}"
                if turn := call(
                    "stage", f"{base}/messages", {"text": entry(next(self._numbers), dice, self._today).text}
                ):
                    card = turn["replies"][0]
                    call("confirm", f"{base}/cards/{card['id']}/confirm", {"digest": card["digest"]})
                    if dice.random() < 1 / 3:
                        call("question", f"{base}/messages", {"text": dice.choice(QUESTIONS), "thread": turn["thread"]})
                    if dice.random() < 1 / 3:
                        call(
                            "read", dice.choice(["/api/review", f"{base}/activity", f"{base}/threads/{turn['thread']}"])
                        )

    def get_stuck(self, number: int, token: str, realm: str) -> None:
        """A report always goes to QuickBooks."""
        with self._client(number, token) as http:
            while self._trouble.is_on and not self.closing.wait(random.random()):
                with suppress(httpx2.TimeoutException):
                    http.post(f"/api/companies/{self._firm.companies[realm]}/messages", json={"text": "balance sheet"})

    def _client(self, number: int, token: str) -> httpx2.Client:
        return client(self._firm.replicas[number % len(self._firm.replicas)].url, token)

    def _sampled(self, kind: str, http: httpx2.Client, path: str, body: Record | None) -> Record | None:
        during_trouble, started = self._trouble.is_on, time.perf_counter()
        try:
            answer: Record = http.request("POST" if body else "GET", path, json=body).raise_for_status().json()
            error = _error_in(kind, answer)
        except httpx2.HTTPError as failure:
            answer, error = {}, f"{type(failure).__name__}: {failure}"
        self._result.samples.append(Sample(kind, time.perf_counter() - started, during_trouble, error))
        return None if error else answer


def _error_in(kind: str, answer: Record) -> str | None:
    if kind == "confirm":
        return None if answer["status"] == "posted" else f"{answer['status']}: {answer['outcome']}"
    if wanted := {"stage": "card", "question": "answer"}.get(kind):
        reply = answer["replies"][0]
        return None if reply["kind"] == wanted else f"{reply['kind']}: {reply['text']}"
    return None
