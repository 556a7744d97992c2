"""Moves a payout between the clearing account and the bank, unless the books already have that money."""

from collections.abc import Callable
from datetime import date, timedelta
from decimal import Decimal
from functools import partial

from payload_builders.editing.stored import lines_of
from payload_builders.plan import Record, Write
from payload_builders.records import Transaction
from payload_builders.stripe.booked import FEE, MARKABLE, RETURNED, TRANSFER, payout_mark
from payload_builders.stripe.booking import Booking, signed
from payload_builders.stripe.objects import ZERO, Payout
from payload_builders.wording import listed, spell_day

# Stripe's arrival date is an estimate, and a bank may take some days more.
_DAYS_EARLY, _DAYS_LATE = 3, 7


def bank_payout(booking: Booking, payout: Payout) -> bool:
    """False if the user leaves the payout out."""
    booked, form = booking.booked, booking.form
    failed_on = payout.failed_at.astimezone(booking.zone).date() if payout.failed_at else payout.arrival
    if not payout.has_failed:
        if not _move(booking, payout, payout.amount, payout.arrival, TRANSFER):
            return False
        if payout.amount < 0:
            form.note(f"{payout.id} is negative: Stripe took {form.spell(-payout.amount)} from the bank.")
    elif transfer := booked.part(payout.id):
        if not _move(booking, payout, -payout.amount, max(failed_on, transfer.day), RETURNED):
            return False
        form.warn(f"{payout.id} failed after it was booked. Its transfer is reversed, and its sales stand.")
    else:
        form.warn(f"{payout.id} is {payout.status}, so it gets no transfer. The money stays in the clearing account.")
    _book_fee(booking, payout, failed_on)
    return True


def _book_fee(booking: Booking, payout: Payout, failed_on: date) -> None:
    earlier = booking.booked.parts.get((payout.id, FEE), [])
    clearing = booking.chart.id("clearing")
    if fee := payout.fee + sum((booking.booked.legs(one).get(clearing, ZERO) for one in earlier), ZERO):
        sides = (("fees", fee), ("clearing", -fee))
        postings = [signed(booking.chart[role], debit, "Stripe: payout fee") for role, debit in sides]
        day = failed_on if earlier else payout.created.astimezone(booking.zone).date()
        booking.journal(day, postings, payout_mark(payout.id, FEE))


def _move(booking: Booking, payout: Payout, into_bank: Decimal, day: date, part: str) -> bool:
    mark, form = payout_mark(payout.id, part), booking.form
    create = partial(_transfer, booking, into_bank, day, mark)
    twins = _twins(booking, into_bank, day)
    if not twins:
        return create()
    options: dict[str, Callable[[], bool]] = {}
    for one in twins:
        if (changes := _adoption(booking, one, into_bank)) is not None:
            how = ", and move it to the clearing account" if "Line" in changes else ""
            options[f"Use the {one.label} of {spell_day(one.day)} (ID {one.id}){how}"] = partial(
                _adopt, booking, one, changes, mark
            )
    found = listed([_describe(booking, one, into_bank) for one in twins])
    question = (
        f"The books already have {form.spell(abs(into_bank))} {'reaching' if into_bank > 0 else 'leaving'} the bank: "
        f"{found}. Is that Stripe's payout {payout.id}{part} of {spell_day(day)}?"
    )
    others: dict[str, Callable[[], bool]] = {"No, it is other money": create, "Leave this payout out": lambda: False}
    return form.choose(question, options | others)()


def _transfer(booking: Booking, into_bank: Decimal, day: date, mark: str) -> bool:
    source, target = ("clearing", "bank") if into_bank > 0 else ("bank", "clearing")
    payload: Record = {"FromAccountRef": booking.chart[source].ref, "ToAccountRef": booking.chart[target].ref}
    payload |= {"Amount": abs(into_bank), "TxnDate": booking.open_day(day).isoformat()}
    booking.add(Write("Transfer", "create", payload), mark)
    return True


def _twins(booking: Booking, into_bank: Decimal, day: date) -> list[Transaction]:
    """Any bank account counts, since the mapping may be what is wrong. A journal entry's total may be the gross."""
    booked = booking.booked
    days = [day + timedelta(days=later) for later in range(-_DAYS_EARLY, _DAYS_LATE + 1)]
    found = [one for one in booking.books.totalling(abs(into_bank)) if one.entity not in ("Estimate", "JournalEntry")]
    found += [one for near in days for one in booked.journals.get(near.isoformat(), ())]
    return [
        one
        for one in found
        if one.day in days
        and one.key not in booked.marked
        and one.key not in booking.claimed
        and _bank_of(booking, one, into_bank)
    ]


def _bank_of(booking: Booking, one: Transaction, into_bank: Decimal) -> str | None:
    for account_id, debit in booking.booked.legs(one).items():
        is_bank = (booking.books.get("Account", account_id) or {}).get("AccountType") == "Bank"
        if is_bank and debit == into_bank and account_id != booking.chart.id("clearing"):
            return account_id
    return None


def _adoption(booking: Booking, one: Transaction, into_bank: Decimal) -> Record | None:
    """The changes that would make the record the payout's transfer, if there are any such."""
    closed = booking.closed_through
    if one.entity not in MARKABLE or (closed and one.day <= closed):
        return None
    if booking.booked.legs(one).get(booking.chart.id("clearing")) == -into_bank:
        return {}
    lines = lines_of(one.record)
    if one.entity != "Deposit" or len(lines) != 1 or lines[0].get("LinkedTxn") or one.record.get("CashBack"):
        return None
    detail = lines[0]["DepositLineDetail"] | {"AccountRef": booking.chart["clearing"].ref}
    return {"Line": [lines[0] | {"DepositLineDetail": detail}]}


def _adopt(booking: Booking, one: Transaction, changes: Record, mark: str) -> bool:
    booking.take_over(one, changes, mark)
    return True


def _describe(booking: Booking, one: Transaction, into_bank: Decimal) -> str:
    bank = _bank_of(booking, one, into_bank)
    others = [booking.books.name("Account", account) for account in booking.booked.legs(one) if account != bank]
    name = booking.books.name("Account", bank)
    return f"the {one.label} of {spell_day(one.day)} in {name}, booked to {listed(others)}"
