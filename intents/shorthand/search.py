"""A beam search for the cheapest chains of steps that cross a stretch from end to end."""

from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from intents.declaration import Slot
from intents.request import FIGURES, Kind
from intents.shorthand import costs
from intents.shorthand.steps import Role, Step, Steps

_JOINERS = frozenset({"and", ",", "+", "/", "\n"})
_LINES = "a line's figure"
_RANK = itemgetter(0, 1)


class Path(NamedTuple):
    """A chain of steps other than skips, from the last one back. `filled` holds the slots that take one value."""

    fault: int
    preference: int
    step: Step | None
    previous: "Path | None"
    filled: frozenset[str]

    def steps(self) -> list[Step]:
        found, path = [], self
        while path.step is not None and path.previous is not None:
            found.append(path.step)
            path = path.previous
        return found[::-1]


def search(options: Steps, steps: Iterable[Step]) -> list[Path]:
    first, stop = options.stretch.first, options.stretch.stop
    starting: dict[int, list[Step]] = {}
    for step in _leading_to(stop, steps):
        starting.setdefault(step.first, []).append(step)
    # Keyed by identity, so that the same chain reached over different filler is kept once.
    reached: dict[int, dict[int, Path]] = {first: {0: Path(0, 0, None, None, frozenset())}}
    # Once a position has a full beam, the rank that a chain must beat to arrive there.
    bars: dict[int, tuple[int, int]] = {}
    for at in range(first, stop):
        paths = _best(reached.pop(at, {}).values())
        options.scan.spend(len(paths) * len(starting.get(at, ())))
        for step in starting.get(at, ()) if paths else ():
            arrivals = reached.setdefault(step.stop, {})
            bar = bars.get(step.stop)
            for path in paths:
                if bar and (path.fault + step.fault, path.preference + step.preference) >= bar:
                    break
                if step.role is Role.SKIP:
                    arrivals[id(path)] = path
                elif longer := _extended(options, path, step):
                    arrivals[id(longer)] = longer
            if len(arrivals) > costs.BEAM * 3 // 2:
                kept = sorted(arrivals.values(), key=_RANK)[: costs.BEAM]
                reached[step.stop], bars[step.stop] = {id(path): path for path in kept}, _RANK(kept[-1])
    return _best(reached.get(stop, {}).values())


def _leading_to(stop: int, steps: Iterable[Step]) -> list[Step]:
    """The steps from which the end can be reached."""
    found, live = list(steps), {stop}
    for step in sorted(found, key=itemgetter(0), reverse=True):
        if step.stop in live:
            live.add(step.first)
    return [step for step in found if step.stop in live]


def _best(paths: Iterable[Path]) -> list[Path]:
    ranked = sorted(paths, key=_RANK)[: costs.BEAM]
    return [path for path in ranked if path.fault <= ranked[0].fault + 3 * costs.UNREAD]


def _extended(options: Steps, path: Path, step: Step) -> Path | None:
    fault, filled, last = path.fault + step.fault, path.filled, path.step
    if step.role is Role.UNREAD and (last is None or last.role is not Role.UNREAD):
        fault += costs.UNREAD
    if slot := step.slot:
        if slot.name in filled and not _is_listed(options, last, step, slot):
            return None
        if _is_out_of_place(options, path, step, slot):
            return None
        if last and last.mark and step.mark and last.mark.stop == step.mark.first:
            fault += costs.CUT_NAME * ((last.mark.first, step.mark.stop) in options.long_names)
        if slot.line and slot.kind in FIGURES:
            filled |= {_LINES}
        if not slot.line and (not slot.repeats or slot.kind is Kind.NUMBER):
            filled |= {slot.name}
        elif (
            last is not None and last.slot is slot and slot.anchor and last.stop == step.first and options.intent.edits
        ):
            # An edit's lines need no figures, so nothing else keeps "web dev" from being two of them.
            fault += costs.SECOND_AMOUNT
        elif last is not None and last.slot is slot and slot.line and slot.kind in FIGURES:
            # Grouping would find this out, but only after the beam had dropped the better reading.
            is_apart = any(options.scan.break_at(at) > 1 for at in range(last.stop, step.first))
            fault += 0 if is_apart else costs.SECOND_AMOUNT
    return Path(fault, path.preference + step.preference, step, path, filled)


def _is_listed(options: Steps, last: Step | None, step: Step, slot: Slot) -> bool:
    """Whether a slot that is filled may take this value too. Parties and records to change stand in one plain list."""
    if not slot.fans_out and not slot.is_listed:
        return slot.repeats
    if last is None or last.slot is not slot or step.mark is None or not (slot.repeats or slot.fans_out):
        return False
    between = {options.scan.words[at] for at in range(last.stop, step.mark.first)}
    return not between.isdisjoint(_JOINERS) if slot.fans_out else between <= _JOINERS


def _is_out_of_place(options: Steps, path: Path, step: Step, slot: Slot) -> bool:
    """With no cue, a total comes before the lines' figures, and plain digits are a number only after the verb."""
    if step.cue or step.mark is None:
        return False
    if slot.sums_lines:
        return _LINES in path.filled
    is_after_verb = path.step is not None and (
        path.step.role is Role.VERB or bool(path.step.slot and path.step.slot.kind is Kind.FLAG)
    )
    return slot.follows_verb and step.mark.is_weak and not is_after_verb and not options.stretch.is_revision
