"""Groups a request's line values into lines. Only code does this, for shorthand and for models alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from intents.declaration import Slot
from intents.request import FIGURES, Kind
from intents.scan.marks import Scan
from intents.shorthand import costs
from intents.shorthand.steps import Step

_MOST_TIES = 3
_SHARED = None


@dataclass(frozen=True)
class Grouping:
    """The line of each step, by its position among the line steps. None is every line."""

    fault: int
    lines: tuple[int | None, ...]


class _Part(NamedTuple):
    """All that a line's fault depends on, of one of its steps."""

    slot: Slot
    is_whole_number: bool


def group(scan: Scan, steps: Sequence[Step], slots: Sequence[Slot]) -> list[Grouping]:
    """The best groupings, which tie, of steps that all fill line slots. None if a line would hold a value twice.

    A line is faulted for lacking what `slots` expect of it.
    """
    found: list[Grouping] = []
    for shared in product(*_sharing(scan, steps)):
        own = [step for step, is_shared in zip(steps, shared, strict=True) if not is_shared]
        for fault, numbers in _partitions(scan, own, slots):
            remaining = iter(numbers)
            found.append(Grouping(fault, tuple(_SHARED if is_shared else next(remaining) for is_shared in shared)))
    least = min((grouping.fault for grouping in found), default=0)
    return [grouping for grouping in found if grouping.fault == least][:_MOST_TIES]


def _slot(step: Step) -> Slot:
    assert step.slot is not None
    return step.slot


def _sharing(scan: Scan, steps: Sequence[Step]) -> list[tuple[bool, ...]]:
    """For each step, whether it may speak for every line: only a lone value before or after them all can."""
    parts = [step for step in steps if not _slot(step).trailing]
    has_several = sum(_slot(step).anchor for step in steps) > 1
    choices: list[tuple[bool, ...]] = []
    for step in steps:
        slot = _slot(step)
        if not has_several or not slot.trailing or sum(other.slot is slot for other in steps) > 1:
            choices.append((False,))
        elif step.first >= parts[-1].stop:
            is_apart = _hardest_break(scan, parts[-1].stop, step.first) >= _line_break(scan, parts)
            choices.append(
                (True,) if is_apart or slot.trailing == "all" else (False,) if slot.trailing == "own" else (False, True)
            )
        elif step.stop <= parts[0].first:
            is_apart = any(at not in scan.cancelled for at in range(step.stop, parts[0].first))
            choices.append((True,) if is_apart else (False,) if slot.trailing == "own" else (False, True))
        else:
            choices.append((False,))
    return choices


def _line_break(scan: Scan, parts: Sequence[Step]) -> int:
    """How hard a separator must be to set a value apart: where lines are rows, a comma doesn't."""
    return max(2, _hardest_break(scan, parts[0].stop, parts[-1].first))


def _hardest_break(scan: Scan, first: int, stop: int) -> int:
    return max(map(scan.break_at, range(first, stop))) if first < stop else 0


def _partitions(scan: Scan, steps: Sequence[Step], slots: Sequence[Slot]) -> list[tuple[int, tuple[int, ...]]]:
    anchors = [at for at, step in enumerate(steps) if _slot(step).anchor]
    ends = [_cuts(scan, steps, left, right) for left, right in pairwise(anchors)] + [[len(steps)]]
    parts = tuple(_Part(_slot(step), bool(step.mark and step.mark.value.is_whole_number)) for step in steps)
    expected = tuple(slots)
    best: dict[int, list[tuple[int, tuple[int, ...]]]] = {0: [(0, ())]}
    for number, cuts in enumerate(ends):
        following: dict[int, list[tuple[int, tuple[int, ...]]]] = {}
        for (start, partial), cut in product(best.items(), cuts):
            fault = _line_fault(parts[start:cut], expected, is_alone=len(anchors) < 2)
            if fault is not None:
                longer = [(so_far + fault, numbers + (number,) * (cut - start)) for so_far, numbers in partial]
                following[cut] = sorted(following.get(cut, []) + longer)[:_MOST_TIES]
        best = following
    return best.get(len(steps), [])


def _cuts(scan: Scan, steps: Sequence[Step], left: int, right: int) -> list[int]:
    """Where one line may end between two anchors: at the hardest separator, or anywhere if there is none."""
    breaks = {at: _hardest_break(scan, steps[at - 1].stop, steps[at].first) for at in range(left + 1, right + 1)}
    hardest = max(breaks.values())
    # A dash or a colon joins the parts of a line as often as it ends one.
    return [at for at, strength in breaks.items() if strength == hardest or hardest < 2]


@lru_cache(1024)
def _line_fault(line: tuple[_Part, ...], slots: tuple[Slot, ...], *, is_alone: bool) -> int | None:
    names = [part.slot.name for part in line]
    fault = 0
    for slot in {part.slot for part in line if names.count(part.slot.name) > 1}:
        if slot.kind is not Kind.AMOUNT or not _starts_with_count(line, slot):
            return None
        fault += costs.SECOND_AMOUNT
    fault += costs.MISSING * sum(
        slot.line and slot.required and not slot.anchor and slot.name not in names for slot in slots
    )
    has_figure = any(part.slot.kind in FIGURES for part in line)
    if line and not has_figure and any(slot.line and slot.kind in FIGURES for slot in slots):
        fault += costs.MISSING if is_alone else costs.LINE_WITHOUT_FIGURE
    return fault


def _starts_with_count(line: Sequence[_Part], slot: Slot) -> bool:
    """Whether this is "3 pumps 45": a count, its name, and then an amount."""
    amounts = [at for at, part in enumerate(line) if part.slot is slot]
    count, name = line[amounts[0]], line[amounts[0] + 1].slot
    return len(amounts) == 2 and count.is_whole_number and name.anchor and "item" in name.catalogs
