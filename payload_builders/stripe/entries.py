"""Sums Stripe's rows into one journal entry for each month, against the clearing account."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal

from payload_builders.answers.tables import counted, currency_of
from payload_builders.catalog import traits_of
from payload_builders.families.journals.journal_entries import Posting
from payload_builders.lookup import Named
from payload_builders.outcomes import Refuse
from payload_builders.records import Transaction, dig
from payload_builders.stripe.accounts import ROLES
from payload_builders.stripe.booked import activity_mark
from payload_builders.stripe.booking import Booking, signed
from payload_builders.stripe.categories import CATEGORIES
from payload_builders.stripe.invoices import Receipts
from payload_builders.stripe.objects import ZERO, Movement
from payload_builders.wording import listed, spell_day

_MOST_NAMED = 3
_WARNINGS = {
    "refund_failure": "A refund failed and came back to Stripe, so that customer is still owed the money.",
    "financing_paydown": "Stripe doesn't split a loan paydown into principal and fee, so all of it reduces the loan.",
    "topup": "A top-up is booked out of the bank account here. Match it in the bank feed, and don't add it again.",
}


def book_rows(booking: Booking, groups: Mapping[str | None, Sequence[Movement]]) -> None:
    """`groups` holds unbooked rows by the ID of their payout, or under None for all the rows of their days."""
    rows = [row for group in groups.values() for row in group]
    if not rows:
        return
    receipts = Receipts(booking)
    payments = receipts.settle(rows)
    reopened = {row.id: invoice for row in rows if (invoice := _reopened(booking, receipts, row))}
    for payout_id, group in groups.items():
        months: dict[date, list[Movement]] = defaultdict(list)
        for row in group:
            months[row.day(booking.zone).replace(day=1)].append(row)
        for month in sorted(months):
            days = {row.day(booking.zone) for row in months[month]}
            postings = _postings(booking, months[month], payments, reopened)
            booking.journal(max(days), postings, activity_mark(payout_id, days, booking.zone))
    for category in sorted({row.category for row in rows}.intersection(_WARNINGS)):
        booking.form.warn(_WARNINGS[category])
    for row in rows:
        invoice = receipts.given_back_by(row) if row.category == "refund" and not row.tax else None
        if invoice and dig(invoice.record, "TxnTaxDetail", "TotalTax"):
            booking.form.warn(
                f"A refund is for {invoice.label}, which has sales tax. None of that tax is reversed here."
            )
    if payments:
        booking.form.note(f"Not counted as sales: {counted(len(payments), 'charge')} for invoices in QuickBooks.")
    booking.form.note(f"Each entry has the date of its last row, with days counted in {booking.zone} time.")
    _warn_of_other_entries(booking, rows)


def _postings(
    booking: Booking, rows: Iterable[Movement], payments: Collection[str], reopened: Mapping[str, Transaction]
) -> list[Posting]:
    """Debits and credits of one kind stay apart, so that gross figures show."""
    debits: dict[tuple[str, bool, str, str], list[Decimal]] = defaultdict(list)
    receivable = []

    def add(role: str, lead: str, noun: str, debit: Decimal) -> None:
        if debit:
            debits[role, debit > 0, lead, noun].append(debit)

    for row in rows:
        role, noun = CATEGORIES[row.category]
        add("fees", "fees on ", "row", row.fee)
        if row.id in reopened:
            receivable.append(_receivable(booking, row, reopened[row.id]))
        elif row.id not in payments:
            add(role, "", noun, row.tax - row.amount)
            add("tax", "sales tax on ", noun, -row.tax)
    in_order = sorted(debits.items(), key=lambda line: (list(ROLES).index(line[0][0]), line[0]))
    postings = [
        signed(booking.chart[role], sum(amounts, ZERO), f"Stripe: {lead}{counted(len(amounts), noun)}")
        for (role, _, lead, noun), amounts in in_order
    ]
    net = sum((amount for amounts in debits.values() for amount in amounts), ZERO)
    net += sum((one.amount for one in receivable), ZERO)
    return [*postings, *receivable, signed(booking.chart["clearing"], -net, "Stripe: net")]


def _reopened(booking: Booking, receipts: Receipts, row: Movement) -> Transaction | None:
    """A bounced payment of an invoice is owed again. Taking it out of sales would lose the debt."""
    if row.category != "charge_failure" or row.amount >= 0:
        return None
    paid, invoices = receipts.given_back_by(row), receipts.named_by(row)
    if paid or not invoices:
        return paid
    question = (
        f"A Stripe payment of {booking.form.spell(-row.amount)} bounced on {spell_day(row.day(booking.zone))} "
        f"({row.id}). It names {invoices[0].label}. Was it booked as a payment on that?"
    )
    options = {"Yes, the customer owes it again": True, "No, take it out of sales": False}
    return invoices[0] if booking.form.choose(question, options, preselected=0) else None


def _receivable(booking: Booking, row: Movement, invoice: Transaction) -> Posting:
    books = booking.books
    accounts = [books.get("Account", account_id) for account_id in booking.booked.legs(invoice)]
    account = next((one for one in accounts if one and "receivable" in traits_of("Account", one)), None)
    if account is None or currency_of(books, account) != books.home_currency:
        raise Refuse(f"I can't reopen {invoice.label} in {books.home_currency}. Book that bounce in QuickBooks.")
    customer = {"Entity": {"Type": "Customer", "EntityRef": invoice.record["CustomerRef"]}}
    return signed(Named("Account", account), -row.amount, f"Bounced payment of {invoice.label}", customer)


def _warn_of_other_entries(booking: Booking, rows: Sequence[Movement]) -> None:
    """Another app, or a person, may be booking the same sales into the clearing account."""
    days, booked = {row.day(booking.zone) for row in rows}, booking.booked
    known = booked.marked | booking.claimed
    others = sorted(
        f"{one.label} of {spell_day(one.day)}"
        for one, amount in booked.entries_on(booking.chart.id("clearing"))
        if amount > 0 and min(days) <= one.day <= max(days) and one.key not in known and not booked.is_charge(one)
    )
    if others:
        more = [f"{len(others) - _MOST_NAMED} more"] if len(others) > _MOST_NAMED else []
        named = listed([*others[:_MOST_NAMED], *more])
        booking.form.warn(
            f"The clearing account has other receipts on these days, which may be the same sales: {named}."
        )
