"""Pairs a statement's lines with the ledger's entries. Amounts must agree; numbers, names and dates choose."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date, timedelta
from typing import TypeVar

from payload_builders.statements.payees import check_number, telling_words
from payload_builders.statements.register import Entry
from payload_builders.statements.statement import Line, total

# How long before the bank an entry may be dated, and how long after.
CHECK_DAYS = 180
EARLIER_DAYS = 10
LATER_DAYS = 4
IN_TRANSIT_DAYS = 5
_MISDATED_DAYS = 45
# So that thousands of like amounts on one day take no longer than as many different ones.
_MOST_TRIED = 20

Pairs = dict[Line, tuple[Entry, ...]]
_Item = TypeVar("_Item")


def paired(lines: Sequence[Line], entries: Sequence[Entry], start: date, last: date) -> Pairs:
    """Both are in order of date. Entries from `start` until a few days before `last` are due to have cleared."""
    pairs: Pairs = {}
    used: set[Entry] = set()

    def is_due(entry: Entry) -> bool:
        return start <= entry.day <= last - timedelta(IN_TRANSIT_DAYS) and not entry.is_check

    def may_be_misdated(entry: Entry) -> bool:
        """A line in a closed month is booked on the first of the next."""
        return is_due(entry) or (entry.day >= start and (entry.is_check or entry.day.day == 1))

    def keep(found: Pairs) -> None:
        pairs.update(found)
        used.update(entry for group in found.values() for entry in group)

    def run(
        pair: Callable[[list[Line], list[Entry]], Pairs],
        of_line: Callable[[Line], Hashable],
        of_entry: Callable[[Entry], Hashable],
    ) -> None:
        waiting = grouped((entry for entry in entries if entry not in used), of_entry)
        for key, alike in grouped((line for line in lines if line not in pairs), of_line).items():
            if key is not None and key in waiting:
                keep(pair(alike, waiting[key]))

    def best(alike: list[Line], waiting: list[Entry]) -> Pairs:
        """The nearest in date, unless taking them in order leaves fewer unexplained, as when a daily amount lags."""
        nearest = _nearest(alike, waiting, EARLIER_DAYS, LATER_DAYS)
        if len(alike) == len(waiting) == 1:
            return nearest
        return max(
            nearest, _in_turn(alike, waiting), key=lambda found: sum(1 + is_due(one) for (one,) in found.values())
        )

    run(
        lambda alike, waiting: _nearest(alike, waiting, CHECK_DAYS, _MISDATED_DAYS),
        lambda line: (line.amount, number) if (number := check_number(line)) else None,
        lambda entry: (entry.amount, entry.number.lstrip("0")),
    )
    run(
        best,
        lambda line: _by_name(line.amount, line.text),
        lambda entry: _by_name(entry.amount, entry.name or entry.memo),
    )
    run(best, lambda line: line.amount, lambda entry: entry.amount)
    keep(_as_sums([line for line in lines if line not in pairs], [entry for entry in entries if entry not in used]))
    run(
        lambda alike, waiting: _nearest(alike, waiting, _MISDATED_DAYS, _MISDATED_DAYS),
        lambda line: line.amount,
        lambda entry: entry.amount if may_be_misdated(entry) else None,
    )
    return pairs


def grouped(items: Iterable[_Item], key: Callable[[_Item], Hashable]) -> dict[Hashable, list[_Item]]:
    groups: defaultdict[Hashable, list[_Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)


def _by_name(amount: object, text: str) -> Hashable:
    return (amount, words[0]) if (words := telling_words(text)) else None


def _could_be(line: Line, entry: Entry) -> bool:
    """A check that was written after the bank paid one, or that has another number, is another check."""
    if not entry.is_check:
        return True
    number = check_number(line)
    is_other = number and entry.number.isdecimal() and number != entry.number.lstrip("0")
    return not is_other and (number == entry.number.lstrip("0") != "" or (entry.day - line.day).days <= LATER_DAYS)


def _nearest(lines: Sequence[Line], entries: Sequence[Entry], earlier: int, later: int) -> Pairs:
    by_day = grouped(reversed(entries), lambda entry: entry.day.toordinal())
    days = sorted({entry.day.toordinal() for entry in entries})
    near = []
    for day, on_day in grouped(reversed(lines), lambda line: line.day.toordinal()).items():
        assert isinstance(day, int)
        reach = days[bisect_left(days, day - earlier) : bisect_left(days, day + later + 1)]
        near += [((abs(day - other), other > day, day), on_day, by_day[other]) for other in reach]
    pairs: Pairs = {}
    for _, on_day, waiting in sorted(near, key=lambda one: one[0]):
        passed = []
        while on_day and waiting:
            line = on_day.pop()
            tried = range(len(waiting) - 1, max(-1, len(waiting) - 1 - _MOST_TRIED), -1)
            if (at := next((at for at in tried if _could_be(line, waiting[at])), None)) is None:
                passed.append(line)
            else:
                pairs[line] = (waiting.pop(at),)
        on_day += reversed(passed)
    return pairs


def _in_turn(lines: Sequence[Line], entries: Sequence[Entry]) -> Pairs:
    pairs: Pairs = {}
    at = 0
    for line in lines:
        while at < len(entries) and (line.day - entries[at].day).days > EARLIER_DAYS:
            at += 1
        if at < len(entries) and (entries[at].day - line.day).days <= LATER_DAYS and _could_be(line, entries[at]):
            pairs[line] = (entries[at],)
            at += 1
    return pairs


def _as_sums(lines: Sequence[Line], entries: Sequence[Entry]) -> Pairs:
    """One line for several entries: a transaction's own lines, a day's payments to one payee, or a day's receipts."""
    if not lines:
        return {}
    keys: tuple[Callable[[Entry], Hashable], ...] = (
        lambda entry: entry.key,
        lambda entry: (entry.day, entry.name, entry.amount > 0) if entry.name else entry,
        lambda entry: entry.day if entry.amount > 0 else entry,
    )
    batches = [batch for key in keys for batch in grouped(entries, key).values() if len(batch) > 1]
    by_sum = grouped(batches, lambda batch: (total(entry.amount for entry in batch), batch[0].day))
    pairs: Pairs = {}
    used: set[Entry] = set()
    for line in lines:
        days = (line.day - timedelta(back) for back in range(IN_TRANSIT_DAYS + 1))
        found = (batch for day in days for batch in by_sum.get((line.amount, day), ())[:_MOST_TRIED])
        if batch := next((batch for batch in found if used.isdisjoint(batch)), None):
            pairs[line] = tuple(batch)
            used.update(batch)
    return pairs
