"""One card's worth of Stripe in the making."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from payload_builders.families.journal_entries import CREDIT, DEBIT, Posting
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.plan import Link, Plan, Record, Write
from payload_builders.stripe.accounts import Chart, zone_of
from payload_builders.stripe.booked import Booked
from payload_builders.wording import spell_day

# Transfers go last, so that a card that stops halfway leaves its payouts unbooked, to be taken up again.
_ORDER = ("Payment", "JournalEntry")
_MOST_LINKS = 31


def signed(account: Named, debit: Decimal, description: str, labels: Record | None = None) -> Posting:
    return Posting(DEBIT if debit > 0 else CREDIT, account, abs(debit), labels or {}, description)


class Booking:
    def __init__(self, form: Form, booked: Booked, roles: Collection[str]) -> None:
        self.form, self.books, self.booked = form, form.books, booked
        self.zone = zone_of(form)
        self.chart = Chart(form, roles)
        self.writes: list[Write] = []
        # Records that this card has matched to something, and what it has paid of each invoice.
        self.claimed: set[tuple[str, str]] = set()
        self.paid: dict[str, Decimal] = {}

    def open_day(self, day: date) -> date:
        """A payout can reach back into a month that has been closed since."""
        closed = self.books.closed_through
        if closed is None or day > closed:
            return day
        first = closed + timedelta(days=1)
        question = (
            f"Some of this belongs on or before {spell_day(closed)}, and the books are closed through then. "
            f"Date that part {spell_day(first)}?"
        )
        self.form.agree(question, f"Yes, date it {spell_day(first)}")
        self.form.warn(f"What belongs in the closed period is dated {spell_day(first)}.")
        return first

    def journal(self, day: date, postings: Sequence[Posting], memo: str) -> None:
        if lines := [one.payload() for one in postings if one.amount]:
            payload = {"TxnDate": self.open_day(day).isoformat(), "Line": lines, "PrivateNote": memo}
            self.writes.append(Write("JournalEntry", "create", payload))

    def plan(self, title: str, links: Iterable[Link]) -> Plan:
        def rank(write: Write) -> int:
            is_transfer = write.entity not in _ORDER or (write.entity, write.operation) == ("JournalEntry", "update")
            return len(_ORDER) if is_transfer else _ORDER.index(write.entity)

        for write in sorted(self.writes, key=rank):
            self.form.add(write)
        shown = tuple(link for link in links if link.url)[:_MOST_LINKS]
        return replace(self.form.plan(title), from_document=True, links=shown, rules=self.chart.rules)
