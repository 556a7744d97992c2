"""Proves an account's statements three ways, in cents."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property

from payload_builders.statements.matching import CHECK_DAYS, IN_TRANSIT_DAYS, LATER_DAYS, Pairs, paired
from payload_builders.statements.mistakes import Double, Slip, doubles, slips
from payload_builders.statements.payees import payee_of
from payload_builders.statements.register import Entry, Register
from payload_builders.statements.statement import Line, Statement, total


@dataclass(frozen=True)
class TieOut:
    """`outstanding` entries are in the books and will reach the bank later. `late` ones are dated after they cleared.

    `strays` are in the books and should have cleared. `unbooked` lines are in no entry, even a mistaken one.
    `opening_gap` is what the bank had, over what the books had cleared, before the account's first statement.
    """

    statement: Statement
    previous: Statement | None
    register: Register
    pairs: Pairs
    ledger: Decimal
    outstanding: Sequence[Entry]
    late: Sequence[Entry]
    strays: Sequence[Entry]
    doubles: Sequence[Double]
    slips: Sequence[Slip]
    unbooked: Sequence[Line]
    opening_gap: Decimal

    @cached_property
    def accounts_by_payee(self) -> dict[str, list[str]]:
        """Where each payee's matched lines went, and then where entries that quote it did, newest first."""
        found: dict[str, list[str]] = {}
        for line, group in self.pairs.items():
            found.setdefault(payee_of(line), []).append(group[0].other)
        for entry in reversed(self.register.entries):
            if entry.memo:
                found.setdefault(payee_of(Line(0, entry.day, entry.amount, entry.memo)), []).append(entry.other)
        return found

    @cached_property
    def moved(self) -> Decimal:
        return total(line.amount for line in self.statement.lines)

    @property
    def cleared(self) -> Decimal:
        """What the bank should show, by the books."""
        return self.ledger - _sum(self.outstanding) + _sum(self.late)

    @property
    def differences(self) -> tuple[Decimal, Decimal, Decimal]:
        """Of the rows, the opening balance and the ledger. Each is the statement's figure less the other."""
        statement = self.statement
        carried = self.previous.closing if self.previous else statement.opening
        return (
            statement.closing - statement.opening - self.moved,
            statement.opening - carried,
            statement.closing - self.cleared,
        )

    @property
    def ties(self) -> bool:
        """Mistakes that happen to cancel out still count."""
        return not (any(self.differences) or self.strays or self.doubles or self.slips or self.unbooked)


def tie_out(
    statements: Sequence[Statement],
    register: Register,
    own_accounts: Collection[str],
    said_outstanding: Collection[str],
) -> list[TieOut]:
    """One account's statements, oldest first. `said_outstanding` has the keys of entries that a person vouched for."""
    start, entries = statements[0].first, register.entries
    before = [entry for entry in entries if entry.day < start]
    vouched = [entry for entry in before if entry.key in said_outstanding]
    gap = statements[0].opening - register.beginning - _sum(before) + _sum(vouched)
    # If the opening balance agrees, all that came before it has cleared, however like a later line it looks.
    waiting = [entry for entry in entries if entry.day >= start or gap or entry.key in said_outstanding]
    cleared_in: dict[Entry, int] = {}
    all_pairs = []
    for at, statement in enumerate(statements):
        reach = statement.last + timedelta(LATER_DAYS)
        pairs = paired(statement.lines, [one for one in waiting if one.day <= reach], start, statement.last)
        all_pairs.append(pairs)
        cleared_in |= {entry: at for group in pairs.values() for entry in group}
        waiting = [entry for entry in waiting if entry not in cleared_in]
    gap += _sum([entry for entry in before if entry in cleared_in and entry.key not in said_outstanding])
    unmatched = [entry for entry in waiting if entry.day >= start or entry.key in said_outstanding]

    results = []
    for at, (statement, pairs) in enumerate(zip(statements, all_pairs, strict=True)):
        last = statement.last
        suspects = [one for one in unmatched if one.day <= last and one.key not in said_outstanding]
        slipped = slips([line for line in statement.lines if line not in pairs], suspects)
        mistaken = {slip.entry for slip in slipped}
        # Two like amounts on different days at the very end are more likely a habit, with one still on its way.
        on_days = {(group[0].amount, group[0].day) for group in pairs.values()}
        suspects = [
            one
            for one in suspects
            if one not in mistaken
            and (not _is_recent(one, last) or (one.amount, one.day) in on_days or one.other in own_accounts)
        ]
        doubled = doubles(pairs, suspects, own_accounts)
        mistaken |= {entry for double in doubled for entry in (double.extra, double.kept)}
        left = [one for one in unmatched if one.day <= last and one not in mistaken]
        on_their_way = {one for one in left if one.key in said_outstanding or _may_be_outstanding(one, last)}
        explained = {slip.line for slip in slipped}
        results.append(
            TieOut(
                statement,
                statements[at - 1] if at else None,
                register,
                pairs,
                register.beginning + _sum([one for one in entries if one.day <= last]),
                [one for one in entries if one in on_their_way or (one.day <= last and cleared_in.get(one, -1) > at)],
                [one for one in entries if one.day > last and cleared_in.get(one, at + 1) <= at],
                [one for one in left if one not in on_their_way],
                doubled,
                slipped,
                [line for line in statement.lines if line.amount and line not in pairs and line not in explained],
                gap,
            )
        )
    return results


def _is_recent(entry: Entry, last: date) -> bool:
    return (last - entry.day).days < IN_TRANSIT_DAYS


def _may_be_outstanding(entry: Entry, last: date) -> bool:
    return _is_recent(entry, last) or (entry.is_check and (last - entry.day).days <= CHECK_DAYS)


def _sum(entries: Sequence[Entry]) -> Decimal:
    return total(entry.amount for entry in entries)
