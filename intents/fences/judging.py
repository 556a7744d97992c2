"""Puts a proposal through the fences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from intents.fences.covered import soft_tokens, spans_of, suspect_chatter
from intents.fences.cued import cued, with_rivals
from intents.fences.grounded import grounded, places
from intents.fences.meant import fits_verb, opinion_of_intent
from intents.menu import LEXICON, MENU
from intents.proposal import Proposal, Proposed
from intents.request import Kind, Request
from intents.scan.marks import Scan
from intents.shorthand.clauses import Part, read_message
from intents.shorthand.reader import Reading, read_steps
from intents.shorthand.steps import Role, Step, Steps, Stretch
from intents.shorthand.unknowns import new_names, unread
from intents.vocabulary import english


@dataclass(frozen=True)
class Verdict:
    """`parts` are the readings that may be built, and `own` the model's, to preselect where those tie.

    With `opinions`, nothing but the model says that its one reading is right, so it must be put to the user.
    """

    parts: Sequence[Part] = ()
    own: Sequence[Request] = ()
    opinions: Sequence[str] = ()


def judge(proposal: Proposal, scan: Scan) -> Verdict:
    """Raises `UngroundedError` for a quote that isn't in the message."""
    proposed = [one for one in proposal.intents if one.intent in MENU]
    if not proposed:
        return Verdict()
    whole = Stretch(scan, 0, len(scan.tokens))
    taken: set[int] = set()
    bound = [grounded(Steps(whole, MENU[one.intent]), one, taken) for one in proposed]
    soft = set_aside(proposal, scan, [one.intent for one in proposed])
    chatter = soft - {at for steps in bound for step in steps if _is_name(step) for at in range(step.first, step.stop)}
    by_code = [_showing(part, chatter) for part in read_message(replace(whole, ignored=frozenset(chatter)), LEXICON)]
    parts = by_code or [Part(whole, [])]
    if len(parts) != len(proposed):
        return Verdict(by_code)
    judged, own, opinions = [], [], []
    for part, one, steps in zip(parts, proposed, bound, strict=True):
        found = _own_reading(part.stretch, one, steps, soft)
        if found is None or not fits_verb(found[0], part.readings):
            judged.append(part)
            continue
        own.append(found[0])
        opinions += [*opinion_of_intent(found[0]), *found[1]]
        judged.append(replace(part, readings=with_rivals(found[0], part.readings)))
    if opinions and len(own) < len(parts):
        return Verdict(by_code)
    return Verdict([part for part in judged if part.readings], own, opinions)


def set_aside(
    proposal: Proposal, scan: Scan, intents: Sequence[str], filler: frozenset[str] = english.FILLER
) -> set[int]:
    """The tokens that may go unused: those that could change nothing, unless the model says that they do."""
    unhandled = {at for quote in proposal.unhandled for place in places(scan, quote) for at in range(*place)}
    return soft_tokens(scan, [MENU[name] for name in intents], LEXICON, filler) - unhandled


def with_chatter(scan: Scan, request: Request, chatter: set[int]) -> Request:
    """Shows the chatter as not used, or has it asked about where it leans on a value."""
    suspects = set() if MENU[request.intent].reads else suspect_chatter(scan, request, chatter)
    spans = spans_of(scan, chatter)
    asked = [span for span in spans if not suspects.isdisjoint(range(*scan.tokens_in(span.start, span.end)))]
    unused = [span for span in spans if span not in asked]
    return replace(request, unread=tuple(sorted({*request.unread, *asked})), unused=(*request.unused, *unused))


def _is_name(step: Step) -> bool:
    return step.mark is not None and step.mark.kind in (Kind.NAME, Kind.NEW_NAME)


def _within(stretch: Stretch, tokens: set[int]) -> set[int]:
    return tokens.intersection(range(stretch.first, stretch.stop))


def _showing(part: Part, chatter: set[int]) -> Part:
    own = _within(part.stretch, chatter)
    readings = [replace(one, request=with_chatter(part.stretch.scan, one.request, own)) for one in part.readings]
    return replace(part, readings=readings)


def _own_reading(
    stretch: Stretch, proposed: Proposed, bound: Sequence[Step], soft: set[int]
) -> tuple[Request, list[str]] | None:
    """The model's bindings completed by code, and those of them that are only its opinion."""
    options = Steps(replace(stretch, ignored=frozenset(), needs_verb=False), MENU[proposed.intent])
    strict = [*options.strict(), *new_names(options)]
    inside = [step for step in bound if stretch.first <= step.first and step.stop <= stretch.stop]
    forced, opinions = cued(options, inside, strict, soft)
    claimed = {at for step in forced if step.mark for at in range(step.mark.first, step.mark.stop)}
    chatter = _within(stretch, soft - claimed)
    far_cues = {cue for step in forced if step.slot and not step.cue and opinions for cue in step.slot.cues}
    passed = [Step(at, at + 1, Role.SKIP) for at in chatter]
    passed += [Step(one.first, one.stop, Role.SKIP) for one in options.phrases if one.text in far_cues]
    free = [step for step in (*strict, *passed, *unread(options)) if claimed.isdisjoint(range(step.first, step.stop))]
    best: Reading | None = min(
        read_steps(options, [*forced, *free]), key=lambda one: (one.fault, one.preference), default=None
    )
    if best is None:
        return None
    if opinions or opinion_of_intent(best.request):
        # The question shows how the words were read, so their chatter needs no question of its own.
        return replace(best.request, unused=spans_of(stretch.scan, chatter)), opinions
    return with_chatter(stretch.scan, best.request, chatter), opinions
