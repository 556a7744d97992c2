"""Sorts what a tie-out found into the cards that would put it right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Literal

from payload_builders.families.money.deposits import undeposited
from payload_builders.families.money.usual_accounts import currency_of
from payload_builders.form import Form
from payload_builders.plan import Record
from payload_builders.records import Transaction
from payload_builders.statements.matching import grouped
from payload_builders.statements.mistakes import Double, Slip
from payload_builders.statements.payees import Parties, is_transfer, payee_of, telling_words
from payload_builders.statements.register import is_card, kept_in
from payload_builders.statements.statement import Line, total
from payload_builders.statements.tie_out import TieOut

_TRANSFER_DAYS = (0, 1, -1, 2, -2, 3, -3, 4, -4)
_DELETABLE = ("Transfer", "Purchase", "Deposit", "JournalEntry")
_MOST_TRIED = 20


@dataclass(frozen=True)
class Job:
    """`key` finds it again among the statement's jobs. What it `settles` is open in the books for the same amount."""

    kind: Literal["double", "slip", "transfer", "settle", "payee"]
    key: str
    lines: Sequence[Line] = ()
    party: Record | None = None
    double: Double | None = None
    slip: Slip | None = None
    other_side: tuple[TieOut, Line] | None = None
    settles: Sequence[Sequence[Transaction]] = ()


def jobs_of(form: Form, tie: TieOut, ties: Sequence[TieOut]) -> list[Job]:
    """Mistakes first. Nothing is changed or deleted on the word of a statement whose own figures don't hold."""
    jobs = list(_corrections(form, tie, ties)) if not any(tie.differences[:2]) else []
    if not tie.unbooked:
        return jobs
    parties = {entity: Parties(form.books, entity) for entity in ("Vendor", "Customer")}
    other_sides, open_items = (
        _other_sides(form, tie, ties),
        _OpenItems(form, kept_in(form.books, tie.statement.account)),
    )
    on_card = is_card(form.books, tie.statement.account)
    rest: list[tuple[Line, Record | None]] = []
    for line in tie.unbooked:
        party = parties["Vendor" if line.amount < 0 or on_card else "Customer"].named_in(line.text)
        if line in other_sides:
            jobs.append(Job("transfer", f"line {line.place}", (line,), party, other_side=other_sides[line]))
        elif not (on_card and line.amount > 0) and (settles := open_items.settled_by(line, party)):
            jobs.append(Job("settle", f"line {line.place}", (line,), party, settles=settles))
        else:
            rest.append((line, party))
    by_payee = grouped(
        rest, lambda one: f"{'in' if one[0].amount > 0 else 'out'} {one[1]['Id'] if one[1] else payee_of(one[0])}"
    )
    groups = [Job("payee", str(key), [line for line, _ in group], group[0][1]) for key, group in by_payee.items()]
    return jobs + sorted(groups, key=lambda job: -len(job.lines))


def is_from_stripe(job: Job) -> bool:
    return any(line.amount > 0 and "stripe" in telling_words(line.text) for line in job.lines[:1])


def _corrections(form: Form, tie: TieOut, ties: Sequence[TieOut]) -> Iterator[Job]:
    if not (tie.doubles or tie.slips):
        return
    # An entry that another account's statement bears out is not to be changed on this one's word.
    proven = {
        entry.key
        for other in ties
        if other.statement.account != tie.statement.account
        for group in other.pairs.values()
        for entry in group
    }
    for double in tie.doubles:
        if (
            double.extra.entity in _DELETABLE
            and double.extra.key not in proven
            and form.books.get(double.extra.entity, double.extra.id)
        ):
            yield Job("double", double.extra.key, double=double)
    for slip in tie.slips:
        record = form.books.get(slip.entry.entity, slip.entry.id)
        if (
            record
            and slip.entry.key not in proven
            and _has_one_amount(slip.entry.entity, record)
            and slip.line.amount * slip.entry.amount > 0
        ):
            yield Job("slip", slip.entry.key, (slip.line,), slip=slip)


def _has_one_amount(entity: str, record: Record) -> bool:
    lines = record.get("Line") or []
    is_plain = len(lines) == 1 and not lines[0].get("LinkedTxn") and "ItemBasedExpenseLineDetail" not in lines[0]
    return entity == "Transfer" or (
        entity in ("Purchase", "Deposit") and is_plain and lines[0]["Amount"] == record.get("TotalAmt")
    )


def _other_sides(form: Form, tie: TieOut, ties: Sequence[TieOut]) -> dict[Line, tuple[TieOut, Line]]:
    """Unbooked lines of the company's other accounts that mirror this one's."""
    own, books = tie.statement.account, form.books
    alike = (one for one in ties if kept_in(books, one.statement.account) == kept_in(books, own))
    theirs = ((other, line) for other in alike if other.statement.account != own for line in other.unbooked)
    waiting = grouped(theirs, lambda one: (-one[1].amount, one[1].day))
    found = {}
    for line in tie.unbooked if waiting else ():
        for days in _TRANSFER_DAYS:
            near = waiting.get((line.amount, line.day + timedelta(days)), [])
            # Two strangers' amounts can agree by chance, unless the money moved on the same day.
            if side := next(
                (one for one in near[:_MOST_TRIED] if not days or is_transfer(line) or is_transfer(one[1])), None
            ):
                near.remove(side)
                found[line] = side
                break
    return found


class _OpenItems:
    """Booking a line as a new cost or new income would count it twice, if a bill, invoice or payment awaits it."""

    def __init__(self, form: Form, currency: str) -> None:
        unpaid = (*form.books.unpaid("Bill"), *form.books.unpaid("Invoice"))
        self._open = [one for one in unpaid if currency_of(form, one.record) == currency]
        self._by_amount = grouped(self._open, lambda one: _moves(one))
        self._by_party = grouped(self._open, lambda one: one.party)
        self._received = [one for one in undeposited(form) if currency_of(form, one.record) == currency]
        self._received_by_amount = grouped(self._received, lambda one: one.total)

    def settled_by(self, line: Line, party: Record | None) -> list[Sequence[Transaction]]:
        """Each way in which the line could be what the books are waiting for, likeliest first."""
        by_then = line.day + timedelta(max(_TRANSFER_DAYS))
        ways: list[Sequence[Transaction]] = [
            [one] for one in self._received_by_amount.get(line.amount, ())[:_MOST_TRIED]
        ]
        received = [one for one in self._received if one.day <= line.day] if line.amount > 0 else []
        for batch in (received, *grouped(received, lambda one: one.day).values()):
            if len(batch) > 1 and total(one.total for one in batch) == line.amount and batch not in ways:
                ways.append(batch)
        named = ("Vendor" if line.amount < 0 else "Customer", party["Id"]) if party else None
        theirs = [one for one in self._by_party.get(named, ()) if one.day <= by_then] if named else []
        if len(theirs) > 1 and total(map(_moves, theirs)) == line.amount:
            ways.append(theirs)
        alike = theirs if named and line.amount < 0 else self._by_amount.get(line.amount, [])[:_MOST_TRIED]
        ways += [[one] for one in sorted(alike, key=lambda one: one.party != named) if _moves(one) == line.amount]
        # A customer who owes and pays some other amount is still paying what is owed.
        if not ways and line.amount > 0:
            ways += [[one] for one in theirs if one.balance > line.amount]
        return [way for way in ways if all(one.day <= by_then for one in way)]


def _moves(unpaid: Transaction) -> Decimal:
    return -unpaid.balance if unpaid.entity == "Bill" else unpaid.balance
