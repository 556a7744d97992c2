"""A chat whose Stripe is the real SDK talking to the stand-in on loopback, and whose cards post to practice books."""

from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import partial
from types import SimpleNamespace
from uuid import uuid4

from fastapi import FastAPI

from app.conversation.turn import Question, Staged
from app.hosting import listening, serving
from app.sources.providers.stripe import PROVIDER
from connectors.cells import read_tabs
from connectors.sandbox import kinds
from connectors.sandbox.company import Company
from connectors.sandbox.company_file import fill
from connectors.sandbox.stripe import StripeAccount, StripeApi, key_for
from connectors.sandbox.writes import save
from payload_builders.records import TRANSACTIONS
from payload_builders.uploads import Upload
from tests.chat import HARBOR_TODAY, Chat, books_of, company

CLEARING, BANK = "Stripe Clearing", "Operating Checking"
MAPPING = {"clearing": "3", "bank": "1", "sales": "27", "tax": "21", "refunds": "33", "disputes": "37", "fees": "39"}
MAPPING |= {"reserve": "7", "loan": "22", "deferred": "17"}


def at(month, day, hour=15):
    return datetime(2026, month, day, hour, tzinfo=UTC)


def on(month, day):
    return date(2026, month, day)


@dataclass
class Server:
    """Each request meets the next of `faults`, where None lets it through."""

    url: str = ""
    api: StripeApi | None = None
    faults: list = field(default_factory=list)
    requests: list = field(default_factory=list)

    def due(self, request, _kinds):
        self.requests.append((request.method, request.url.path))
        return self.faults.pop(0) if self.faults else None


@contextmanager
def stripe_server():
    server, app = Server(), FastAPI()
    server.api = StripeApi([], None, server.due)
    server.api.add_to(app)
    with listening(0) as listener, serving(app, listener) as server.url:
        yield server


class Office(Chat):
    """Add history to `stripe`, and then talk. The clearing account starts empty."""

    def __init__(self, server, data=None, today=HARBOR_TODAY, currency="usd", **settings):
        data = data or company("harbor")
        for entry in data.get("JournalEntry", ()):
            for detail in (line["JournalEntryLineDetail"] for line in entry["Line"]):
                detail["AccountRef"] = {"value": "2"} if detail["AccountRef"]["value"] == "3" else detail["AccountRef"]
        self.server, self.stripe, self._data, self._practice = server, StripeAccount(currency), data, None
        self._realm, self._files, self.marks, self.signed = uuid4().hex, {}, {}, []
        self.settings = MAPPING | {"key": key_for(self._realm)} | settings
        super().__init__(data, today)
        server.faults.clear()
        server.requests.clear()

    def say(self, text):
        self.server.api.load(self._realm, self.stripe.data)
        reach = SimpleNamespace(
            settings=lambda _name: self.settings,
            books=self.context.books,
            surroundings=SimpleNamespace(practice_url=self.server.url),
        )
        sources = {kind: partial(fetch, reach) for kind, fetch in PROVIDER.facts.items()}
        sources["file"] = lambda **named: self._files[named["id"]]
        sources["tabs"] = lambda **named: read_tabs(self._files[named["id"]].content)
        sources |= {"marked": lambda of: self.marks, "sign_offs": lambda: self.signed}
        self.context = replace(self.context, sources=sources)
        return super().say(text)

    def attach(self, text):
        file = Upload(uuid4().hex, "payouts.csv", text.encode(), "http://127.0.0.1/payouts.csv")
        self._files[file.id] = file
        self.context = replace(self.context, files=(file.id,))

    def card(self, text):
        """The one card among the replies."""
        replies = self.say(text)
        cards = [one for one in replies if isinstance(one, Staged)]
        assert len(cards) == 1, replies
        assert not any(isinstance(one, Question) for one in replies), replies
        return cards[0].plan

    def post(self, text):
        return self.confirm(self.card(text))

    def on(self, today):
        self.context = replace(self.context, today=today)

    def confirm(self, plan):
        ids = []
        for write in plan.writes:
            ids.append(self.enter(write.entity, _filled(write.payload, ids))["Id"])
        for mark in plan.marks:
            self.marks.setdefault(mark.key, []).append((plan.writes[mark.write].entity, ids[mark.write]))
        self.drafts.clear()
        return plan

    def enter(self, entity, payload):
        """Saves a record by QuickBooks' rules, as if someone had entered it there."""
        if self._practice is None:
            self._practice = Company(lambda: self.context.today)
            fill(self._practice, self._data)
        with self._practice.atomic():
            record = save(self._practice, entity, payload)
        held = {entity: [deepcopy(kinds.presented(entity, record))]}
        if entity == "Payment":
            held["Invoice"] = [deepcopy(one) for one in self._practice.rows("Invoice").values()]
        self.context = replace(self.context, books=self.context.books.with_changes(held))
        return record

    def forget(self, entity):
        """Deletes the newest record of a kind."""
        newest = max((one["Id"] for one in self.context.books.all(entity)), key=int)
        with self._practice.atomic():
            self._practice.put(entity, newest, None)
        self.context = replace(self.context, books=self.context.books.with_changes({}, {entity: [newest]}))

    def moved(self, name, through=date.max):
        """What has been posted to the account here, a debit being positive. It shares no code with the builders."""
        opening, total = books_of(self._data), Decimal(0)
        (account,) = (one["Id"] for one in self.context.books.all("Account") if one["Name"] == name)
        for entity in TRANSACTIONS:
            for record in self.context.books.all(entity):
                if not opening.get(entity, record["Id"]) and record["TxnDate"] <= through.isoformat():
                    total += sum(amount for ref, amount in _legs(entity, record) if ref["value"] == account)
        return total


def lines(write):
    """A journal entry as (account, amount), a debit being positive."""
    return [(ref["name"], str(amount)) for ref, amount in _legs("JournalEntry", write.payload)]


def entities(plan):
    return [write.entity for write in plan.writes]


def _legs(entity, record):
    if entity == "Transfer":
        return [(record["FromAccountRef"], -record["Amount"]), (record["ToAccountRef"], record["Amount"])]
    if entity == "JournalEntry":
        details = [(line["JournalEntryLineDetail"], line["Amount"]) for line in record["Line"]]
        return [(one["AccountRef"], amount if one["PostingType"] == "Debit" else -amount) for one, amount in details]
    credits_ = [
        (one["DepositLineDetail"]["AccountRef"], -one["Amount"]) for one in record["Line"] if entity == "Deposit"
    ]
    return [(record["DepositToAccountRef"], record["TotalAmt"]), *credits_]


def _filled(node, ids):
    if isinstance(node, dict):
        return ids[node["$from"]] if "$from" in node else {key: _filled(one, ids) for key, one in node.items()}
    return [_filled(one, ids) for one in node] if isinstance(node, list) else node
