"""Turns one fence off, by patching in what a trusting design would do. The product has no such switch."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from unittest.mock import patch

from intents.fences.cued import cued, with_rivals
from intents.fences.grounded import UngroundedError, grounded, places
from intents.fences.meant import fits_verb
from intents.menu import LEXICON
from intents.proposal import Proposed
from intents.request import Request
from intents.scan.scanner import scan_message
from intents.shorthand.reader import Reading
from intents.shorthand.steps import Role, Step, Steps
from payload_builders import selection
from payload_builders.form import Form
from payload_builders.records import Transaction

_matching = selection.matching


def _read_from_quotes(options: Steps, proposed: Proposed, taken: set[int]) -> list[Step]:
    """Each value is read from the model's own text, so that "5" is five."""
    steps = []
    for slot, quote in proposed.quotes:
        try:
            found = grounded(options, Proposed(proposed.intent, ((slot, quote),)), taken)
        except UngroundedError:
            continue
        alone = scan_message(quote, options.scan.company, LEXICON, options.scan.message)
        for step in found:
            marks = [mark for mark in alone.marks if step.slot and mark.kind in step.slot.kinds]
            if step.mark and marks and any(places(options.scan, quote)):
                value = replace(max(marks, key=lambda mark: mark.stop - mark.first).value, span=step.mark.value.span)
                steps.append(step._replace(mark=replace(step.mark, value=value)))
    return steps


def _keeping_values(
    options: Steps, bound: Sequence[Step], strict: Sequence[Step], soft: set[int]
) -> tuple[list[Step], list[str]]:
    """The cued fence as it is, but for putting the scanner's value back in place of the model's."""
    marks = {step.first: step.mark for step in bound}
    kept, opinions = cued(options, bound, strict, soft)
    return [step._replace(mark=step.mark and marks.get(step.mark.first, step.mark)) for step in kept], opinions


def _latest(form: Form, entities: Sequence[str]) -> list[Transaction]:
    return _matching(form, entities)[-1:]


def _as_the_model_says(options: Steps, bound: Sequence[Step], *_rest: object) -> tuple[list[Step], list[str]]:
    """Cue words are passed over."""
    cues = [Step(one.first, one.stop, Role.SKIP) for one in options.phrases if one.text in options.intent.cued]
    return [*bound, *cues], []


def _own_alone(own: Request, _by_code: Sequence[Reading]) -> list[Reading]:
    return [Reading(own)]


def _whatever_the_verb(own: Request, by_code: Sequence[Reading]) -> Sequence[Reading]:
    return with_rivals(own, by_code) if fits_verb(own, by_code) else [Reading(replace(own, unread=()))]


_FENCES: dict[str, dict[str, object]] = {
    "grounded": {"intents.fences.judging.grounded": _read_from_quotes, "intents.fences.judging.cued": _keeping_values},
    "covered": {
        "intents.fences.judging.is_covered": lambda *_: True,
        "intents.fences.judging.with_chatter": lambda _scan, request, _chatter: replace(request, unread=()),
    },
    "cued": {
        "intents.fences.judging.cued": _as_the_model_says,
        "intents.fences.judging.with_rivals": _own_alone,
    },
    "meant": {
        "intents.fences.judging.fits_verb": lambda *_: True,
        "intents.fences.judging.with_rivals": _whatever_the_verb,
        "app.conversation.requests.hesitation": lambda *_: None,
    },
    "shown": {"payload_builders.selection.matching": _latest, "payload_builders.selection._shown": _latest},
}
FENCES = tuple(_FENCES)


@contextmanager
def without(fence: str | None) -> Iterator[None]:
    with ExitStack() as stack:
        for target, stand_in in _FENCES[fence].items() if fence else ():
            stack.enter_context(patch(target, stand_in))
        yield
