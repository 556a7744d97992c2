"""One card's worth of Stripe in the making."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from payload_builders.closing.sign_offs import sign_offs_of
from payload_builders.editing.stored import unchanged, update
from payload_builders.families.journals.journal_entries import CREDIT, DEBIT, Posting
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.outcomes import Refuse
from payload_builders.plan import Link, Mark, Plan, Record, Write
from payload_builders.records import Transaction
from payload_builders.stripe.accounts import Chart, zone_of
from payload_builders.stripe.booked import MARK, Booked
from payload_builders.wording import spell_day

# Transfers go last, so that a payout counts as booked only once its sales are.
_ORDER = ("Payment", "JournalEntry")
_MOST_LINKS = 31


def signed(account: Named, debit: Decimal, description: str, labels: Record | None = None) -> Posting:
    return Posting(DEBIT if debit > 0 else CREDIT, account, abs(debit), labels or {}, description)


class Booking:
    def __init__(self, form: Form, booked: Booked, roles: Collection[str]) -> None:
        self.form, self.books, self.booked = form, form.books, booked
        if booked.has_unfinished_card:
            raise Refuse("An earlier Stripe card hasn't finished posting. Wait for it, resume it or undo it first.")
        self.zone = zone_of(form)
        self.chart = Chart(form, roles)
        closings = (self.books.closed_through, *(one.last for one in sign_offs_of(form)))
        self.closed_through = max(filter(None, closings), default=None)
        # Each write, with its mark if it has one.
        self.writes: list[tuple[Write, str]] = []
        # Records that this card has matched to something, and what it has paid of each invoice.
        self.claimed: set[tuple[str, str]] = set()
        self.paid: dict[str, Decimal] = {}
        self._first_twin: Transaction | None = None

    def open_day(self, day: date) -> date:
        """A payout can reach back into a month that has been closed or signed off since."""
        closed = self.closed_through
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

    def add(self, write: Write, mark: str = "") -> None:
        self.writes.append((write, mark))

    def take_over(self, one: Transaction, changes: Record, mark: str = "") -> None:
        """A record that needs no change is saved all the same, since a mark stands only once its write is posted."""
        self.claimed.add(one.key)
        write = update(self.books, one.entity, one.record, one.record | changes)
        if write is None:
            self.form.note(
                f"The {one.label} of {spell_day(one.day)} stays as it is, and counts as Stripe's from now on."
            )
        self.add(write or unchanged(one), mark)

    def journal(self, day: date, postings: Sequence[Posting], mark: str) -> None:
        if lines := [one.payload() for one in postings if one.amount]:
            payload = {"TxnDate": self.open_day(day).isoformat(), "Line": lines}
            if twin := self._entered_already(payload):
                self.take_over(twin, {}, mark)
            else:
                self.add(Write("JournalEntry", "create", payload), mark)

    def _entered_already(self, entry: Record) -> Transaction | None:
        """By hand, or by a Ledgerhand whose marks this one doesn't have."""
        booked, legs = self.booked, self.booked.legs(Transaction("JournalEntry", entry))
        same_day = booked.journals.get(entry["TxnDate"], ())
        free = (one for one in same_day if one.key not in booked.marked and one.key not in self.claimed)
        if (twin := next((one for one in free if booked.legs(one) == legs), None)) is None:
            return None
        self._first_twin = first = self._first_twin or twin
        question = (
            f"The {first.label} of {spell_day(first.day)} (ID {first.id}) has just the accounts and amounts that this "
            "would book. Are such entries Stripe's already?"
        )
        return twin if self.form.choose(question, {"Yes, use them": True, "No, book these as well": False}, 0) else None

    def plan(self, title: str, links: Iterable[Link]) -> Plan:
        def rank(marked: tuple[Write, str]) -> int:
            write = marked[0]
            is_transfer = write.entity not in _ORDER or (write.entity, write.operation) == ("JournalEntry", "update")
            return len(_ORDER) if is_transfer else _ORDER.index(write.entity)

        places = {self.form.add(write)["$from"]: mark for write, mark in sorted(self.writes, key=rank)}
        places = {at: mark for at, mark in places.items() if mark}
        marks = tuple(Mark(MARK, mark, at) for at, mark in places.items())
        shown = tuple(link for link in links if link.url)[:_MOST_LINKS]
        plan = self.form.plan(title)
        return replace(plan, from_document=True, links=shown, rules=self.chart.rules, marks=marks, places=places)
