"""Finds the entries that were made twice, and those that were keyed wrongly."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from datetime import timedelta
from decimal import Decimal
from typing import NamedTuple

from payload_builders.statements.matching import EARLIER_DAYS, LATER_DAYS, Pairs, grouped
from payload_builders.statements.payees import check_number, mentions
from payload_builders.statements.register import Entry
from payload_builders.statements.statement import Line

_TWIN_DAYS = (0, -1, 1, -2, 2, -3, 3, -4, 4)
# Of two that record one movement, these say more than an expense or a deposit does.
_BETTER_KEPT = ("Transfer", "BillPayment", "Payment")
_MOST_TRIED = 20


class Double(NamedTuple):
    """The bank shows one movement, and the books two."""

    extra: Entry
    kept: Entry
    is_transfer: bool


class Slip(NamedTuple):
    """`fault` finishes "The amount has …"."""

    entry: Entry
    line: Line
    fault: str


def doubles(pairs: Pairs, unmatched: Sequence[Entry], own_accounts: Collection[str]) -> list[Double]:
    """Re-pairs the line if its entry is the one to drop, so that both accounts of a transfer drop the same one."""
    if not unmatched:
        return []
    single = (line for line, group in pairs.items() if len(group) == 1)
    by_day = grouped(single, lambda line: (line.amount, pairs[line][0].day))
    found = []
    for entry in unmatched:
        near = (
            line
            for days in _TWIN_DAYS
            for line in by_day.get((entry.amount, entry.day + timedelta(days)), ())[:_MOST_TRIED]
        )
        if line := next((line for line in near if _are_alike(entry, pairs[line][0], own_accounts)), None):
            kept, extra = sorted((entry, pairs[line][0]), key=_worth)
            pairs[line] = (kept,)
            found.append(Double(extra, kept, extra.other in own_accounts and kept.other in own_accounts))
    return found


def _are_alike(one: Entry, other: Entry, own_accounts: Collection[str]) -> bool:
    if one.key == other.key or (
        one.entity == other.entity and one.number and other.number and one.number != other.number
    ):
        return False
    if one.other in own_accounts and other.other in own_accounts:
        return one.other == other.other
    return one.name == other.name if one.name and other.name else one.other == other.other != ""


def _worth(entry: Entry) -> tuple[bool, int, str]:
    return entry.entity not in _BETTER_KEPT, len(entry.id), entry.id


def slips(lines: Sequence[Line], entries: Sequence[Entry]) -> list[Slip]:
    """Unmatched lines and entries that are one transaction, but for a slip in its amount."""
    waiting = grouped(
        ((key, entry) for entry in entries for key in _keys(entry.amount, entry.number * entry.is_check)),
        lambda one: one[0],
    )
    found: dict[Entry, Slip] = {}
    for line in lines if entries else ():
        for key in _keys(line.amount, check_number(line)):
            for _, entry in waiting.get(key, ())[:_MOST_TRIED]:
                if entry not in found and (fault := _fault(line, entry)):
                    found[entry] = Slip(entry, line, fault)
                    break
            else:
                continue
            break
    return list(found.values())


def _digits(amount: Decimal) -> str:
    return str(int(abs(amount) * 100))


def _keys(amount: Decimal, check: str) -> Iterator[Hashable]:
    if check:
        yield "check", check.lstrip("0")
    yield "".join(sorted(_digits(amount).replace("0", "")))


def _fault(line: Line, entry: Entry) -> str | None:
    is_same_check = entry.is_check and check_number(line) == entry.number.lstrip("0") != ""
    if not is_same_check and not -LATER_DAYS <= (line.day - entry.day).days <= EARLIER_DAYS:
        return None
    ours, theirs = _digits(entry.amount), _digits(line.amount)
    is_named = is_same_check or mentions(line.text, f"{entry.name} {entry.memo}")
    if (line.amount > 0) != (entry.amount > 0):
        return "the wrong sign" if ours == theirs and (is_named or entry.entity == "Transfer") else None
    moved = [at for at, (one, other) in enumerate(zip(ours, theirs, strict=False)) if one != other]
    if sorted(ours) == sorted(theirs) and len(moved) == 2 and (is_named or moved[1] - moved[0] == 1):
        return "transposed digits"
    if ours.rstrip("0") == theirs.rstrip("0") and is_named:
        return "a slipped decimal point"
    return "been keyed wrongly" if is_same_check else None
