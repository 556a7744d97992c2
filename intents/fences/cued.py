"""Cued: no binding contradicts a cue, and where a swap would give another valid request, a cue or a person decides."""

from collections.abc import Sequence
from dataclasses import replace

from intents.declaration import Slot
from intents.request import Kind, Request
from intents.scan.marks import Mark
from intents.shorthand.reader import Reading
from intents.shorthand.steps import Step, Steps


def cued(options: Steps, bound: Sequence[Step], strict: Sequence[Step], soft: set[int]) -> tuple[list[Step], list[str]]:
    """The model's bindings that may stand, and those of them that are only its opinion. Code places the rest."""
    kept: list[Step] = []
    opinions = []
    for step in bound:
        slot, mark = step.slot, step.mark
        if slot is None or mark is None:
            continue
        same = [one for one in strict if one.slot is slot and one.mark and _is_at(one.mark, step)]
        if not any(one.cue for one in same) and _contradicts_cue(options, slot, mark, strict):
            continue
        if same:
            kept += same
        elif _has_unknown_cue(options, slot, mark, soft):
            is_unknown_name = mark.kind is Kind.NAME and not mark.tiers
            ways = list(options.bindings(slot, mark, 0, 0))
            kept += ways or [step]
            # The builder asks about an unknown name.
            opinions += [] if is_unknown_name and ways else [f"“{mark.value.quote}” is the {slot.label}"]
    return kept, opinions


def with_rivals(own: Request, by_code: Sequence[Reading]) -> Sequence[Reading]:
    """The model's reading among all that the cues allow, ranked by code. If they rule it out, it isn't there."""
    return [replace(one, request=own) if _bindings(one.request) == _bindings(own) else one for one in by_code]


def _bindings(request: Request) -> object:
    return request.intent, [(value.slot, value.span, value.line) for value in request.values], request.unread


def _is_at(mark: Mark, step: Step) -> bool:
    return (mark.first, mark.stop) == (step.first, step.stop)


def _contradicts_cue(options: Steps, slot: Slot, mark: Mark, strict: Sequence[Step]) -> bool:
    return options.is_claimed_elsewhere(slot, mark) or any(
        other.slot is not slot and other.cue not in ("", *options.filler)
        for other in strict
        if other.mark and other.mark.kind is not Kind.FLAG and other.mark.overlaps(mark.first, mark.stop)
    )


def _has_unknown_cue(options: Steps, slot: Slot, mark: Mark, soft: set[int]) -> bool:
    """Whether the value's clause holds a word that the model may have read as its cue, though code can't."""
    clause = options.scan.clause_around(mark.first, mark.stop)
    has_far_cue = any(
        one.first in clause and one.text in slot.cues and one.text not in options.filler for one in options.phrases
    )
    return has_far_cue or not soft.isdisjoint(clause)
