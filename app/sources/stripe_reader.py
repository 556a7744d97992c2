"""Fetches what Stripe's builders ask for, and turns Stripe's objects into theirs."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from decimal import Decimal
from itertools import islice
from zoneinfo import ZoneInfo

from connectors.stripe import Stripe
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.stripe.categories import TAXED
from payload_builders.stripe.objects import (
    Activity,
    Listing,
    Movement,
    Payout,
    expanded,
    major,
    movement_of,
    payout_of,
    with_checkout,
    with_invoice,
)

MOST_ROWS = 200_000
MOST_LISTED = 2_000
_OF_A_SALE = ["data.source", "data.source.customer", "data.source.charge"]
_OF_A_PAYOUT = ("balance_transaction", "failure_balance_transaction")
_OF_A_LISTING: dict[str, Record] = {
    "charges": {"expand": ["data.customer"]},
    "refunds": {"expand": ["data.charge.customer"]},
    "disputes": {"expand": ["data.charge.customer"]},
    "invoices": {},
    "subscriptions": {"expand": ["data.customer"], "status": "all"},
}
_SHORTEST_SEARCH = 3
# A Checkout session expires after a day, so none is much older than its charge.
_SESSION_SECONDS = 2 * 86_400


class StripeReader:
    """Days come as ISO text, and an empty one leaves that end open. `pages` is where Stripe's dashboard is."""

    def __init__(self, stripe: Stripe, pages: str) -> None:
        self._stripe, self._pages = stripe, pages

    def payout(self, payout: str) -> Payout | None:
        found = self._stripe.find("payouts", payout, expand=list(_OF_A_PAYOUT))
        return self._payout(found) if found else None

    def payouts(self, first: str, last: str) -> list[Payout]:
        expand = [f"data.{name}" for name in _OF_A_PAYOUT]
        found = self._stripe.each("payouts", arrival_date=_between(first, last, UTC), expand=expand)
        return sorted(map(self._payout, found), key=lambda one: (one.arrival, one.created), reverse=True)[::-1]

    def members(self, payout: str) -> list[Movement]:
        """The listing holds the payout's own row too. Other payouts' rows are real members."""
        rows = self._sales(self._stripe.each("balance_transactions", payout=payout, expand=_OF_A_SALE))
        return [row for row in rows if (row.category, row.source) != ("payout", payout)]

    def activity(self, first: str, last: str, zone: str) -> Activity:
        as_of, found = datetime.now(UTC), self._created(first, last, zone)
        return Activity(tuple(reversed([movement_of(row) for row in _limited(found)])), as_of)

    def sales(self, first: str, last: str, zone: str) -> Activity:
        as_of, found = datetime.now(UTC), self._created(first, last, zone, expand=_OF_A_SALE)
        return Activity(tuple(self._sales(found)), as_of, f"{self._pages}/balance")

    def balance(self) -> dict[str, dict[str, Decimal]]:
        found = self._stripe.get("balance")
        held: dict[str, dict[str, Decimal]] = {}
        for state in ("available", "pending"):
            for one in found[state]:
                held.setdefault(one["currency"].upper(), {})[state] = major(one["amount"], one["currency"])
        return held

    def listing(self, topic: str, first: str, last: str, zone: str, customer: str) -> Listing:
        params = _OF_A_LISTING[topic] | {"created": _between(first, last, ZoneInfo(zone)), "customer": customer or None}
        found = list(islice(self._stripe.each(topic, **params), MOST_LISTED + 1))
        return Listing(tuple(found[:MOST_LISTED]), len(found) <= MOST_LISTED)

    def customers(self, word: str, other_word: str, email: str) -> list[Record]:
        words = [one for one in dict.fromkeys((word, other_word)) if len(one) >= _SHORTEST_SEARCH]
        clauses = [(field, "~", one) for one in words for field in ("name", "email")]
        return self._stripe.search("customers", [*clauses, *([("email", ":", email)] if email else [])])

    def invoice(self, invoice: str) -> Record | None:
        if invoice.startswith("in_"):
            found = self._stripe.find("invoices", invoice)
        else:
            found = next(iter(self._stripe.search("invoices", [("number", ":", invoice)])), None)
        if found is None:
            return None
        lines = list(self._stripe.each(f"invoices/{found['id']}/lines"))
        return found | {"lines": lines, "url": f"{self._pages}/invoices/{found['id']}"}

    def _payout(self, payout: Record) -> Payout:
        return payout_of(payout, f"{self._pages}/payouts/{payout['id']}")

    def _created(self, first: str, last: str, zone: str, **params: object) -> Iterable[Record]:
        """Issuing and prefunding keep balances of their own."""
        found = self._stripe.each("balance_transactions", created=_between(first, last, ZoneInfo(zone)), **params)
        return (row for row in found if row.get("balance_type") in (None, "payments"))

    def _sales(self, found: Iterable[Record]) -> list[Movement]:
        """Oldest first. A charge has no tax or invoice of its own: those are reached through its payment intent."""
        rows: list[Movement] = []
        positions: dict[str, list[int]] = {}
        times: list[int] = []
        for row in _limited(found):
            source = expanded(row.get("source"))
            if row["reporting_category"] in TAXED and source.get("payment_intent"):
                positions.setdefault(source["payment_intent"], []).append(len(rows))
                times += [row["created"], (expanded(source.get("charge")) or source)["created"]]
            rows.append(movement_of(row))
        if positions:
            for intent, payment in self._stripe.invoice_payments(list(positions), max(times)):
                for at in positions.pop(intent):
                    rows[at] = with_invoice(rows[at], payment["invoice"])
            for intent, session in self._stripe.checkout_sessions(positions, min(times) - _SESSION_SECONDS, max(times)):
                for at in positions[intent]:
                    rows[at] = with_checkout(rows[at], session)
        return rows[::-1]


def _limited(rows: Iterable[Record]) -> Iterable[Record]:
    for count, row in enumerate(rows, 1):
        if count > MOST_ROWS:
            raise Refuse(f"That is more than {MOST_ROWS:,} of Stripe's rows. Take a shorter or a later period.")
        yield row


def _between(first: str, last: str, zone: tzinfo) -> dict[str, int]:
    def midnight(day: str, later: int = 0) -> int:
        return int(datetime.combine(date.fromisoformat(day) + timedelta(days=later), time(), zone).timestamp())

    return ({"gte": midnight(first)} if first else {}) | ({"lt": midnight(last, 1)} if last else {})
