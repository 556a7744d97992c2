"""Spreads a Stripe invoice's revenue over its lines' service periods, by the day."""

from collections import defaultdict
from datetime import UTC, date, time, timedelta
from decimal import ROUND_DOWN, Decimal
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta

from payload_builders.catalog import traits_of
from payload_builders.editing.stored import is_voided
from payload_builders.families.journals.schedules import MOST_ENTRIES
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.outcomes import Refuse
from payload_builders.plan import Link, Plan, Record
from payload_builders.records import Transaction, dig
from payload_builders.stripe import facts
from payload_builders.stripe.accounts import zone_of
from payload_builders.stripe.booked import Booked, schedule_mark
from payload_builders.stripe.booking import Booking, signed
from payload_builders.stripe.objects import ZERO, instant, invoice_numbers, major
from payload_builders.wording import spell_day

_DAY_SECONDS = 86_400


def recognize(form: Form, typed: str) -> Plan:
    invoice = facts.invoice(form, typed)
    if invoice is None:
        raise Refuse(f"Stripe has no invoice {typed}. `stripe invoices` lists their numbers.")
    label, booked, zone = f"Stripe invoice {invoice.get('number') or invoice['id']}", Booked.of(form), zone_of(form)
    own = _in_books(form, invoice)
    _check(form, booked, invoice, label, own)
    months = _by_month(invoice, zone)
    total = sum(months.values(), ZERO)
    if len(months) > MOST_ENTRIES:
        raise Refuse(f"{label} runs for {len(months)} months, and a schedule has at most {MOST_ENTRIES} entries.")
    if total <= 0:
        raise Refuse(f"{label} has no charge with a service period, so there is nothing to spread.")

    credited = _credited(booked, own, label, total) if own else None
    is_deferred = credited is not None and "liability" in credited.traits
    booking = Booking(form, booked, {"sales"} if is_deferred else {"deferred"} if credited else {"sales", "deferred"})
    revenue = credited if credited and not is_deferred else booking.chart["sales"]
    deferred = credited if credited and is_deferred else booking.chart["deferred"]

    def release(day: date, amount: Decimal, what: str) -> None:
        sides = [signed(deferred, amount, f"{label}: {what}"), signed(revenue, -amount, f"{label}: {what}")]
        booking.journal(day, sorted(sides, key=lambda one: one.side, reverse=True), schedule_mark(invoice["id"]))

    if own and is_deferred:
        form.note(f"QuickBooks' {own.label} has already put this in {deferred.name}.")
    else:
        paid_at = dig(invoice, "status_transitions", "paid_at") or invoice["created"]
        release(own.day if own else instant(paid_at).astimezone(zone).date(), -total, "deferred")
        how = f"QuickBooks' {own.label} credits" if own else "Booking its charge, with its payout, credits"
        form.note(f"{how} {revenue.name}, so the first entry moves {form.spell(total)} to {deferred.name}.")
    for month in sorted(months):
        release(month, months[month], f"{month:%B %Y}")
    form.note("Each line is spread by its days in each month, without tax or discounts. Its last month takes the rest.")
    if at_once := sum((_earned(invoice, line) for line in invoice["lines"]), ZERO) - total:
        form.note(f"{form.spell(at_once)} has no service period, and is left as it is.")
    span = f"{spell_day(min(months))} to {spell_day(max(months))}"
    title = f"Revenue schedule for {label}, {form.spell(total)}, {span}"
    return booking.plan(title, [Link(label, invoice["url"])])


def _check(form: Form, booked: Booked, invoice: Record, label: str, own: Transaction | None) -> None:
    if entry := booked.schedules.get(invoice["id"]):
        raise Refuse(f"{label} already has a schedule, which includes the {entry.label} of {spell_day(entry.day)}.")
    if invoice["currency"].upper() != form.books.home_currency:
        raise Refuse(
            f"{label} is in {invoice['currency'].upper()}, and entries here are in {form.books.home_currency}."
        )
    if invoice["status"] != "paid" and not (own and invoice["status"] == "open"):
        raise Refuse(f"{label} is {invoice['status']}, so none of it is in the books to spread. Try once it is paid.")
    if credit := sum(invoice.get(f"{when}_payment_credit_notes_amount") or 0 for when in ("pre", "post")):
        question = f"{label} has {form.spell(major(credit, invoice['currency']))} of credit notes. Spread all of it?"
        form.agree(question, "Yes, ignore the credit notes")
    if not own and invoice.get("amount_paid", invoice["total"]) != invoice["total"]:
        paid, total = (form.spell(major(invoice[key], invoice["currency"])) for key in ("amount_paid", "total"))
        form.agree(f"{label} is for {total}, and its charges come to {paid}. Spread all of it?", "Yes")


def _in_books(form: Form, invoice: Record) -> Transaction | None:
    found = (one for number in invoice_numbers(invoice) for one in form.books.numbered(number))
    return next((one for one in found if one.entity == "Invoice" and not is_voided(one)), None)


def _credited(booked: Booked, own: Transaction, label: str, total: Decimal) -> Named:
    """The one income or liability account in which QuickBooks' invoice has put the amount."""
    accounts = [
        Named("Account", account)
        for account_id, debit in booked.legs(own).items()
        if -debit >= total
        and (account := booked.books.get("Account", account_id))
        and traits_of("Account", account) in ({"income"}, {"liability"})
    ]
    if len(accounts) != 1:
        raise Refuse(
            f"{label} is also QuickBooks' {own.label}, which doesn't put that amount in one account. "
            "Use `recognize` with the accounts and the amount."
        )
    return accounts[0]


def _earned(invoice: Record, line: Record) -> Decimal:
    discounts = sum(one["amount"] for one in line.get("discount_amounts") or ())
    included = sum(one["amount"] for one in line.get("taxes") or () if one["tax_behavior"] == "inclusive")
    return major(line["amount"] - discounts - included, invoice["currency"])


def _by_month(invoice: Record, zone: ZoneInfo) -> dict[date, Decimal]:
    """Keyed by each month's last day. Counting days by length keeps a renewal day out of two periods."""
    months: dict[date, Decimal] = defaultdict(Decimal)
    smallest = max(major(1, invoice["currency"]), Decimal("0.01"))
    for line in invoice["lines"]:
        amount, start = _earned(invoice, line), instant(line["period"]["start"])
        length = round((line["period"]["end"] - line["period"]["start"]) / _DAY_SECONDS)
        # A midnight in UTC is how Stripe writes a calendar day.
        day = start.astimezone(UTC if start.time() == time() else zone).date()
        stop, left = day + timedelta(days=length), amount
        while day < stop:
            month_end = day + relativedelta(day=31)
            after = min(stop, month_end + timedelta(days=1))
            share = left if after == stop else (amount * (after - day).days / length).quantize(smallest, ROUND_DOWN)
            months[month_end] += share
            day, left = after, left - share
    return {month: amount for month, amount in months.items() if amount}
