"""The pure tie-out, on made-up registers."""

import random
from datetime import date, timedelta
from decimal import Decimal

import pytest

from payload_builders.statements.causes import causes
from payload_builders.statements.register import Entry, Register
from payload_builders.statements.statement import Line, Statement
from payload_builders.statements.tie_out import tie_out
from tests.chat import books_of, company

BOOKS = books_of(company("harbor"))
OWN = {"bank", "savings"}


def day(number):
    """Counted from 1 March."""
    return date(2026, 2, 28) + timedelta(number)


def statement(*rows, first=1, last=31, opening=0, off=0):
    lines = tuple(Line(at, day(when), Decimal(amount), text) for at, (when, amount, text) in enumerate(rows, 1))
    closing = Decimal(opening) + sum(line.amount for line in lines) + Decimal(off)
    return Statement(str(first), "bank", day(first), day(last), Decimal(opening), closing, lines)


def tied(statements, *entries, vouched=()):
    made = [
        Entry(day(when), Decimal(amount), kind, str(at), **(more[0] if more else {}))
        for at, (when, amount, kind, *more) in enumerate(entries, 1)
    ]
    return tie_out(statements, Register(Decimal(0), sorted(made, key=lambda one: one.day)), OWN, vouched)


def said(tie):
    return " ".join(row.cells[1] for row in causes(tie, BOOKS))


def test_checks_and_late_entries_are_outstanding_until_a_statement_shows_them():
    march = statement((3, "-10", "CAFE"))
    april = statement((33, "70", "DEPOSIT"), (50, "-200", "CHECK 101"), first=32, last=61, opening=-10)
    entries = (2, "-10", "Expense"), (5, "-200", "Check", {"number": "101"}), (30, "70", "Deposit")
    first, second = tied([march, april], *entries)
    assert (first.ties, [one.amount for one in first.outstanding]) == (True, [-200, 70])
    assert (second.ties, second.outstanding) == (True, [])


def test_an_old_entry_is_outstanding_only_on_a_persons_word():
    (tie,) = tied([statement()], (2, "-10", "Expense"))
    assert (tie.ties, tie.differences) == (False, (0, 0, 10))
    assert "Not on the statement" in said(tie)
    assert tied([statement()], (2, "-10", "Expense"), vouched={"Purchase 1"})[0].ties


def test_checks_of_one_amount_go_by_their_numbers():
    checks = [(when, "-50", "Check", {"number": number}) for when, number in ((2, "101"), (9, "102"))]
    (tie,) = tied([statement((10, "-50", "Check #101"))], *checks)
    assert [one.number for one in tie.outstanding] == ["102"]


def test_a_days_receipts_may_reach_the_bank_as_one():
    assert tied([statement((4, "30", "DEPOSIT"))], (3, "10", "Payment"), (3, "20", "Payment"))[0].ties


def test_a_daily_amount_that_clears_two_days_late_ties():
    lines = [(when + 2, "-4", "PARKING") for when in range(1, 30)]
    assert tied([statement(*lines)], *((when, "-4", "Expense") for when in range(1, 32)))[0].ties


def test_mistakes_that_cancel_out_dont_tie():
    (tie,) = tied([statement((3, "-10", "CAFE"), (9, "10", "REFUND"))])
    assert (tie.differences, tie.ties) == ((0, 0, 0), False)


@pytest.mark.parametrize(
    ("statements", "entries", "cause"),
    [
        ([statement((31, "-15", "SERVICE FEE"))], [], "A missing fee"),
        ([statement((3, "-9", "CAFE"))], [(2, "-9", "Expense", {"name": "Cafe"})] * 2, "A duplicate"),
        (
            [statement((30, "-90", "TO SAVINGS"))],
            [(30, "-90", "Deposit", {"other": "savings"}), (29, "-90", "Transfer", {"other": "savings"})],
            "both sides: Deposit is in the books also as Transfer",
        ),
        ([statement((3, "-54.10", "CAFE"))], [(2, "-45.10", "Expense")], "transposed digits"),
        ([statement((3, "-54.10", "CAFE"))], [(2, "-541", "Expense", {"name": "Cafe"})], "slipped decimal"),
        ([statement((3, "-5", "CAFE"), off="10")], [(3, "-5", "Expense")], "sign of line 1"),
        ([statement(), statement(first=62, last=92, opening=5)], [], "No statement covers Apr 1, 2026 to Apr 30"),
        ([statement()], [(-20, "-80", "Check", {"number": "99"})], "just Check 99"),
    ],
)
def test_each_kind_of_mistake_is_named(statements, entries, cause):
    tie = tied(statements, *entries)[-1]
    assert not tie.ties
    assert cause in said(tie)


def test_an_entry_that_cleared_before_the_first_statement_doesnt_hide_a_like_row():
    (tie,) = tied([statement((2, "-10", "CAFE"), opening=-10)], (-1, "-10", "Expense"))
    assert (len(tie.unbooked), tie.opening_gap) == (1, 0)


@pytest.mark.parametrize("seed", range(25))
def test_whatever_is_dropped_or_doubled_the_findings_add_up_to_the_difference(seed):
    dice = random.Random(seed)
    real = [(dice.randint(1, 24), str(dice.choice([-5, -20, dice.randint(-999, 999) or 1]))) for _ in range(60)]
    lines = sorted((when + dice.randint(0, 3), amount, "SHOP") for when, amount in real)
    entries = [(when, amount, "Expense", {"name": "Shop"}) for when, amount in real]
    assert tied([statement(*lines)], *entries)[0].ties
    (tie,) = tied([statement(*lines)], *entries[3:], *entries[-2:])
    extra = [*tie.strays, *(one.extra for one in tie.doubles), *(one.entry for one in tie.slips)]
    missing = [*tie.unbooked, *(one.line for one in tie.slips)]
    assert not tie.ties
    assert tie.differences[2] == sum(one.amount for one in missing) - sum(one.amount for one in extra)
