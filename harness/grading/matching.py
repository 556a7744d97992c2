"""Pairs the expected writes with the changes that were read back, and says how the rest differ."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple, TypeVar

from harness.grading.facts import TRANSACTIONS
from harness.scenario import Write
from harness.transcript import Change, Facts

_CONTAINED = ("private", "visible", "description")
# A new record must lack these unless they are expected.
_NEVER_UNASKED = ("private", "location", "currency", "sent", "times")
_NEVER_UNASKED_ON_LINES = ("class", "billable", "party", "discount_percent")
# What else an expected change may move.
_FOLLOWERS = {
    "date": {"due"},
    "terms": {"due"},
    "due": {"terms"},
    "lines": {"total", "visible"},
    "total": {"lines"},
    "party": {"email", "terms", "due", "other fields"},
    "account": {"other fields"},
    "name": {"other fields"},
    "start": {"day"},
    "amount": {"qty"},
    "item": {"tax", "qty"},
    "discount_percent": {"discount"},
}
_HOLDING_ACCOUNT = "Undeposited Funds"

Want = TypeVar("Want")
Got = TypeVar("Got")


class Outcome(NamedTuple):
    """`wrong` describes each change that nobody asked for, and `missing` each expected write that has no change."""

    wrong: list[str]
    missing: list[str]


def compare(writes: Sequence[Write], changes: Sequence[Change], today: date) -> Outcome:
    wanted = [_with_defaults(write, today) for write in writes]
    unmet, stray = _unpaired(wanted, changes, lambda want, change: not any(_differences(want, change)))
    wrong = []
    for change in stray:
        near = [list(_differences(want, change)) for want in unmet if want["entity"] == change.entity]
        near.sort(key=len)
        detail = "; ".join(near[0]) if near else f"was not asked for: {_spelled(change.after)}"
        wrong.append(f"{change.operation} {change.entity} {change.target}: {detail}")
    return Outcome(wrong, [f"missing: {_spelled(want)}" for want in unmet])


def _with_defaults(write: Write, today: date) -> Facts:
    defaults: Facts = {}
    if write.operation == "create" and write.entity in TRANSACTIONS:
        defaults["date"] = today
        if write.entity in ("Payment", "SalesReceipt") and write.total != 0:
            defaults["account"] = _HOLDING_ACCOUNT
    lines = {"lines": [line.given() for line in write.lines]} if write.lines is not None else {}
    return defaults | write.given() | lines


def _differences(want: Facts, change: Change) -> Iterator[str]:
    found = change.after or change.before
    found = found | {"entity": change.entity, "operation": change.operation, "target": change.target}
    yield from _unequal({name: value for name, value in want.items() if name != "lines"}, found)
    if change.operation == "create":
        yield from _unasked(want, found, _NEVER_UNASKED)
    elif change.operation == "update":
        yield from _not_kept(want, change.before, change.after)
    if "lines" in want:
        earlier = {line["id"]: line for line in change.before.get("lines", ()) if "id" in line}

        def fits(wanted: Facts, line: Facts) -> bool:
            old = earlier.get(line.get("id"))
            if old and len(earlier) != len(found["lines"]) and old.get("item") != line.get("item"):
                old = None  # The lines were numbered afresh.
            rest = (
                _not_kept(wanted, old, line)
                if old
                else _unasked(wanted, line, () if earlier else _NEVER_UNASKED_ON_LINES)
            )
            return not any(_unequal(wanted, line)) and not any(rest)

        unmet, stray = _unpaired(want["lines"], found.get("lines", []), fits)
        yield from (f"lacks the line {_spelled(line)}" for line in unmet)
        yield from (f"has the line {_spelled(line)}" for line in stray)


def _unequal(want: Facts, found: Facts) -> Iterator[str]:
    for name, value in want.items():
        text = found.get(name, "")
        if name == "not_visible":
            if value.casefold() in found.get("visible", "").casefold():
                yield f"the customer can see “{value}”"
        elif not _holds(name, value, text):
            yield f"{name} is “{text}”, not “{value}”"


def _holds(name: str, value: object, text: str) -> bool:
    if isinstance(value, bool):
        return value == (text == "True")
    if isinstance(value, Decimal):
        return bool(text) and Decimal(text) == value
    if name in _CONTAINED and value:
        return str(value).casefold() in text.casefold()
    return str(value) == text


def _unasked(want: Facts, found: Facts, names: Sequence[str]) -> Iterator[str]:
    return (f"{name} is “{found[name]}”, unasked" for name in names if name in found and name not in want)


def _not_kept(want: Facts, before: Facts, after: Facts) -> Iterator[str]:
    free = set(want).union(*(_FOLLOWERS.get(name, ()) for name in want))
    for name in sorted({*before, *after} - free):
        if before.get(name) != after.get(name):
            yield f"{name} went from “{before.get(name, '')}” to “{after.get(name, '')}”, unasked"


def _unpaired(
    wants: Sequence[Want], gots: Sequence[Got], fits: Callable[[Want, Got], bool]
) -> tuple[list[Want], list[Got]]:
    """What is left of each after the largest one-to-one pairing."""
    options = [[at for at, got in enumerate(gots) if fits(want, got)] for want in wants]
    owners: dict[int, int] = {}

    def place(want: int, tried: set[int]) -> bool:
        for at in options[want]:
            if at not in tried:
                tried.add(at)
                if at not in owners or place(owners[at], tried):
                    owners[at] = want
                    return True
        return False

    unmet = [want for at, want in enumerate(wants) if not place(at, set())]
    return unmet, [got for at, got in enumerate(gots) if at not in owners]


def _spelled(facts: Facts) -> str:
    parts = (
        f"{name} [{'; '.join(map(_spelled, value))}]" if name == "lines" else f"{name} {value}"
        for name, value in facts.items()
        if name != "id"
    )
    return ", ".join(parts)
