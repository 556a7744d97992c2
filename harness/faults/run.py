"""Stages and confirms cards through the chaos, as stubborn people would, then audits the ledger."""

import csv
import io
import random
import threading
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

import httpx2

from connectors import sandbox
from connectors.quickbooks import UNTHROTTLED, QuickBooks, StaticToken
from harness.faults.chaos import Chaos
from harness.faults.entries import Entry, entry
from harness.faults.firm import Firm, answer_of, client, practice_companies, running_firm
from harness.faults.replicas import SERVE, RunFailed
from payload_builders.plan import Record
from payload_builders.records import TRANSACTIONS

_PEOPLE_AT_ONCE = 12
_PATIENCE_SECONDS = 180
_PAUSE_SECONDS = 0.2
_SIMULTANEOUS_SHARE = 0.3

Key = tuple[str, str, Decimal]


@dataclass(frozen=True)
class Result:
    """`problems` is empty if each write is in the ledger exactly once, and nothing else is."""

    cards: int
    writes: int
    kills: int
    met: dict[str, int]
    problems: list[str]
    seconds: float


def run_faults(
    *, cards: int, kills: int, seed: int, companies: int, server_url: str | None, command: Sequence[str] = SERVE
) -> Result:
    """On two replicas if there is a PostgreSQL server, and otherwise on one over SQLite."""
    today, dice, started = datetime.now().astimezone().date(), random.Random(seed), time.monotonic()
    books = practice_companies(companies, today)
    realms = [company["CompanyInfo"]["Id"] for company in books]
    work = [
        (dice.choice(realms), entry(number, dice, today), dice.random() < _SIMULTANEOUS_SHARE)
        for number in range(cards)
    ]
    chaos = Chaos(sandbox.create_app(books, today=lambda: today), seed)
    with running_firm(chaos, realms, server_url, 2 if server_url else 1, command) as firm:
        before = _ledger(firm)
        # The harshest rotation that has been reported: the old refresh token dies at once.
        firm.admin.post(f"{firm.practice_url}/_sandbox/faults", json={"fault": "kill_refresh_token", "times": 10**9})
        with closing(_Office(firm, chaos, firm.hire("Reviewer", realms))) as office:
            office.work_through(work, kills)
        wanted = Counter(
            {(realm, entity, one.amount): n for realm, one, _ in work for entity, n in one.records.items()}
        )
        problems = [*_discrepancies(wanted, before, _ledger(firm)), *_log_problems(firm, cards)]
    done = sum(count for name, count in chaos.counts.items() if name.startswith("kill"))
    met = dict(sorted((chaos.counts + office.counts).items()))
    return Result(cards, wanted.total(), done, met, problems, time.monotonic() - started)


class _Office:
    def __init__(self, firm: Firm, chaos: Chaos, token: str) -> None:
        self._firm, self._chaos = firm, chaos
        self._clients = [client(replica.url, token) for replica in firm.replicas]
        self._reconnecting, self._counting, self._stopped = threading.Lock(), threading.Lock(), threading.Event()
        self.counts: Counter[str] = Counter()

    def close(self) -> None:
        for one in self._clients:
            one.close()

    def work_through(self, work: Sequence[tuple[str, Entry, bool]], kills: int) -> None:
        """The cards go in as many rounds as there are kills, each of which falls while its round is being posted."""
        self._chaos.replicas, self._chaos.is_failing = self._firm.replicas, True
        rounds = max(kills, 1)
        with ThreadPoolExecutor(_PEOPLE_AT_ONCE) as people:
            try:
                jobs = []
                for at in range(rounds):
                    share = work[at * len(work) // rounds : (at + 1) * len(work) // rounds]
                    jobs += [people.submit(self._see_through, *one) for one in share]
                    if kills:
                        self._chaos.kill_one()
                    for job in jobs[: -len(share) or None]:
                        job.result()
                for job in jobs:
                    job.result()
            finally:
                self._stopped.set()
                self._chaos.is_failing = False

    def _see_through(self, realm: str, typed: Entry, is_simultaneous: bool) -> None:
        base = f"/api/companies/{self._firm.companies[realm]}"
        card = self._until(realm, lambda: self._staged(base, typed))

        def advance() -> Record | None:
            nonlocal card
            card = self._call("GET", f"{base}/cards/{card['id']}")
            path, status = f"{base}/cards/{card['id']}", card["status"]
            if status in ("stale", "failed", "partial", "unknown"):
                self._count(f"card found {status}")
            if status == "staged":
                self._confirm(path, card["digest"], is_simultaneous)
            elif status == "stale" and card["fresh"]:
                card = card["fresh"]
            elif status in ("failed", "partial", "unknown"):
                self._reconnect(realm)
                self._call("POST", f"{path}/resume")
            elif status not in ("posting", "posted"):
                raise RunFailed(f"“{typed.text}” ended {status}: {card['outcome']}")
            return card if status == "posted" else None

        self._until(realm, advance)

    def _staged(self, base: str, typed: Entry) -> Record | None:
        reply: Record = self._call("POST", f"{base}/messages", {"text": typed.text})["replies"][0]
        if reply["kind"] == "error":
            raise _NotNow
        if reply["kind"] != "card":
            raise RunFailed(f"“{typed.text}” gave no card: {reply['text']}")
        return reply

    def _confirm(self, path: str, digest: str, is_simultaneous: bool) -> None:
        if not is_simultaneous:
            self._call("POST", f"{path}/confirm", {"digest": digest})
            return
        self._count("simultaneous confirms")
        with ThreadPoolExecutor(4) as hands:
            list(hands.map(lambda at: self._call("POST", f"{path}/confirm", {"digest": digest}, at), range(4)))

    def _until(self, realm: str, step: Callable[[], Record | None]) -> Record:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline and not self._stopped.is_set():
            with suppress(httpx2.TransportError):
                try:
                    if done := step():
                        return done
                except _NotNow:
                    self._reconnect(realm)
            time.sleep(_PAUSE_SECONDS)
        raise RunFailed(f"A card of company {realm} was not posted within {_PATIENCE_SECONDS} seconds.")

    def _reconnect(self, realm: str) -> None:
        """A kill between Intuit's rotating a token and our storing it loses the sign-in, as it would for real."""
        with self._reconnecting, suppress(RunFailed):
            listed = self._call("GET", "/api/companies")["companies"]
            if any(one["realm"] == realm and one["connection"] == "reconnect" for one in listed):
                self._firm.connect(realm)
                self._count("reconnection")

    def _call(self, method: str, path: str, body: Record | None = None, replica: int | None = None) -> Any:
        http = random.choice(self._clients) if replica is None else self._clients[replica % len(self._clients)]
        response = http.request(method, path, json=body)
        if response.status_code == 409:
            raise _NotNow
        return answer_of(response)

    def _count(self, what: str) -> None:
        with self._counting:
            self.counts[what] += 1


class _NotNow(Exception):
    """The service said no for the moment: the books can't be read, or the company needs reconnecting."""


def _ledger(firm: Firm) -> Counter[Key]:
    found: Counter[Key] = Counter()
    for realm in firm.companies:
        with closing(QuickBooks(firm.practice_url, realm, StaticToken(sandbox.TOKEN), limits=UNTHROTTLED)) as books:
            for entity in TRANSACTIONS:
                firsts = (next(iter(record.get("Line") or ()), record) for record in books.query_all(entity))
                found.update((realm, entity, Decimal(first.get("Amount", 0))) for first in firsts)
    return found


def _discrepancies(wanted: Counter[Key], before: Counter[Key], after: Counter[Key]) -> list[str]:
    added = {key: after[key] - before[key] for key in sorted({*wanted, *before, *after})}
    return [
        f"Company {key[0]} gained {count} {key[1]} of {key[2]}, and should have gained {wanted[key]}."
        for key, count in added.items()
        if count != wanted[key]
    ]


def _log_problems(firm: Firm, cards: int) -> list[str]:
    events: Counter[tuple[str, str]] = Counter()
    for company_id in firm.companies.values():
        exported = firm.admin.get(f"/api/companies/{company_id}/activity.csv").raise_for_status().text
        events.update((row["event"], row["card"]) for row in csv.DictReader(io.StringIO(exported)))
    posted = [card for event, card in events if event == "posted"]
    problems = [f"The log has {len(posted)} posted cards, not {cards}."] if len(posted) != cards else []
    return problems + [
        f"The log has card {card} {event} {events[event, card]} times."
        for card in posted
        for event in ("staged", "confirmed", "posted")
        if events[event, card] != 1
    ]
