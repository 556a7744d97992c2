"""What the books already hold of Stripe, by the marks of the cards that booked it.

A mark counts only while its record stands, so what is undone, or deleted in QuickBooks, can be booked again.
A memo with a mark's words counts as one: earlier versions wrote them there, and a person may.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from zoneinfo import ZoneInfo

from payload_builders.books import Books
from payload_builders.editing.stored import is_voided
from payload_builders.form import Form
from payload_builders.marks import Marked, marked_as, standing
from payload_builders.postings.accounts import Accounts
from payload_builders.postings.ledger import Ledger, detail_of, ref_id
from payload_builders.records import TRANSACTIONS, Transaction
from payload_builders.stripe.accounts import zone_named
from payload_builders.stripe.objects import ZERO, Movement, Payout

MARK = "stripe"
TRANSFER, RETURNED, FEE = "", " returned", " fee"
MARKABLE = ("Transfer", "JournalEntry", "Deposit", "Purchase")
_LONGEST_REFERENCE = 21
_ACTIVITY = re.compile(
    r"Stripe (?:payout (?P<payout>po_\w+) )?activity (?P<month>\d{4}-\d\d) days (?P<days>\d+(?:, \d+)*) "
    r"\((?P<zone>[\w/+-]+)\)"
)
_PAYOUT = re.compile(r"Stripe payout (?P<payout>po_\w++)(?! activity)(?P<part> returned| fee|)")
_SCHEDULE = re.compile(r"Stripe invoice (in_\w+) revenue schedule")
_ACCOUNT_FIELDS = ("DepositToAccountRef", "FromAccountRef", "ToAccountRef", "AccountRef")


def payout_mark(payout_id: str, part: str = TRANSFER) -> str:
    return f"Stripe payout {payout_id}{part}"


def activity_mark(payout_id: str | None, days: Collection[date], zone: ZoneInfo) -> str:
    """The entry covers the payout's rows on these days of one month, or with no payout every row on them."""
    numbers = ", ".join(str(day.day) for day in sorted(days))
    return f"{payout_mark(payout_id) if payout_id else 'Stripe'} activity {min(days):%Y-%m} days {numbers} ({zone})"


def schedule_mark(invoice_id: str) -> str:
    return f"Stripe invoice {invoice_id} revenue schedule"


def reference(row_id: str) -> str:
    """A payment's memo can print on a statement, so a charge is marked by as much of its row's ID as fits here."""
    return row_id[-_LONGEST_REFERENCE:]


@dataclass(frozen=True)
class Cover:
    entry: Transaction
    payout_id: str | None
    days: frozenset[date]
    zone: ZoneInfo


class Booked:
    def __init__(self, books: Books, marks: Marked) -> None:
        self.books = books
        self.has_unfinished_card = False
        self.covers: list[Cover] = []
        self.parts: dict[tuple[str, str], list[Transaction]] = defaultdict(list)
        self.schedules: dict[str, Transaction] = {}
        self.marked: set[tuple[str, str]] = set()
        self._days: dict[str | None, dict[ZoneInfo, set[date]]] = defaultdict(lambda: defaultdict(set))
        self._accounts = Accounts(Ledger(books))
        for key, stored in standing(books, marks):
            if stored:
                self._read(stored, key)
            else:
                self.has_unfinished_card = True
        by_mark = set(self.marked)
        for entity in MARKABLE:
            for record in books.all(entity):
                one = Transaction(entity, record) if "Stripe " in record.get("PrivateNote", "") else None
                if one and one.key not in by_mark and not is_voided(one):
                    self._read(one, record["PrivateNote"])

    @staticmethod
    def of(form: Form) -> "Booked":
        return Booked(form.books, marked_as(form, MARK))

    def part(self, payout_id: str, part: str = TRANSFER) -> Transaction | None:
        return next(iter(self.parts.get((payout_id, part), ())), None)

    def is_covered(self, row: Movement, payout_id: str | None) -> bool:
        """Whether a journal entry has the row. Name the payout that lists it, if that is known."""
        scopes = (self._days.get(scope, {}) for scope in {None, payout_id})
        return any(row.day(zone) in days for scope in scopes for zone, days in scope.items())

    def not_covered(self, rows: Sequence[Movement], members: Callable[[str], Iterable[Movement]]) -> list[Movement]:
        """A row doesn't say which payout lists it, so this reads each booked payout that touches the rows' days."""
        left = [row for row in rows if not row.is_payout and not self.is_covered(row, None)]
        days = {zone: {row.day(zone) for row in left} for zone in {cover.zone for cover in self.covers}}
        payouts = {cover.payout_id for cover in self.covers if cover.payout_id and cover.days & days[cover.zone]}
        covered = {row.id for one in sorted(payouts) for row in members(one) if self.is_covered(row, one)}
        return [row for row in left if row.id not in covered]

    def in_failed_payouts(self, rows: Sequence[Movement], members: Callable[[str], Iterable[Movement]]) -> set[str]:
        """The IDs of rows booked with a payout that failed, in case Stripe lists them again under a later one."""
        failed = {
            cover.payout_id
            for cover in self.covers
            if cover.payout_id
            and (not self.part(cover.payout_id) or self.part(cover.payout_id, RETURNED))
            and any(row.day(cover.zone) in cover.days for row in rows)
        }
        return {row.id for one in sorted(failed) for row in members(one) if self.is_covered(row, one)}

    def payment(self, row_id: str) -> Transaction | None:
        found = self.books.numbered(reference(row_id))
        return next((one for one in found if one.entity == "Payment" and not is_voided(one)), None)

    @staticmethod
    def is_charge(one: Transaction) -> bool:
        """Whether it is a payment that carries some row's reference."""
        return one.entity == "Payment" and len(one.number) == _LONGEST_REFERENCE and one.number.isalnum()

    def is_done(self, payout: Payout, members: Callable[[str], Iterable[Movement]]) -> bool:
        """A payout's transfer is written last. One that failed may never get a transfer, but still has sales."""
        if not payout.has_failed:
            return self.part(payout.id) is not None
        if self.part(payout.id):
            return self.part(payout.id, RETURNED) is not None
        rows = members(payout.id) if payout.is_automatic and payout.is_itemized else ()
        is_fee_booked = not payout.fee or self.part(payout.id, FEE) is not None
        return is_fee_booked and all(self.has(row, payout.id) for row in rows if not row.is_payout)

    def has(self, row: Movement, payout_id: str | None) -> bool:
        is_all_payment = not row.fee and (not row.amount or self.payment(row.id) is not None)
        return is_all_payment or self.is_covered(row, payout_id)

    @cached_property
    def journals(self) -> dict[str, list[Transaction]]:
        """By date."""
        found: dict[str, list[Transaction]] = {}
        for record in self.books.all("JournalEntry"):
            found.setdefault(record["TxnDate"][:10], []).append(Transaction("JournalEntry", record))
        return found

    def legs(self, one: Transaction) -> dict[str | None, Decimal]:
        """What the transaction posts to each account, a debit being positive."""
        net: dict[str | None, Decimal] = defaultdict(Decimal)
        for account_id, amount in self._accounts.legs(one.entity, one.record, True):
            net[account_id] += amount
        return {account_id: amount for account_id, amount in net.items() if amount}

    def entries_on(self, account_id: str) -> Iterator[tuple[Transaction, Decimal]]:
        for entity in TRANSACTIONS.keys() - {"Estimate"}:
            for record in self.books.all(entity):
                places = (record, record.get("CheckPayment") or {}, *map(detail_of, record.get("Line") or ()))
                names = (*_ACCOUNT_FIELDS, "BankAccountRef", "ItemAccountRef")
                if any(name in place and ref_id(place, name) == account_id for place in places for name in names):
                    one = Transaction(entity, record)
                    if amount := self.legs(one).get(account_id, ZERO):
                        yield one, amount

    def _read(self, one: Transaction, mark: str) -> None:
        for match in _ACTIVITY.finditer(mark):
            try:
                days = frozenset(date.fromisoformat(f"{match['month']}-{day:0>2}") for day in match["days"].split(", "))
            except ValueError:
                continue
            if zone := zone_named(match["zone"]):
                self.covers.append(Cover(one, match["payout"], days, zone))
                self._days[match["payout"]][zone] |= days
                self.marked.add(one.key)
        for match in _PAYOUT.finditer(mark):
            self.parts[match["payout"], match["part"]].append(one)
            self.marked.add(one.key)
        for invoice_id in _SCHEDULE.findall(mark):
            self.schedules.setdefault(invoice_id, one)
            self.marked.add(one.key)
