"""Puts a proposal through the fences."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from intents.fences.covered import is_covered, set_aside, spans_of, suspect_chatter
from intents.fences.cued import cued, with_rivals
from intents.fences.grounded import grounded, tokens_of
from intents.fences.meant import fits_verb, may_be_meant
from intents.menu import MENU
from intents.proposal import Proposal, Proposed
from intents.request import Kind, Request
from intents.scan.marks import Scan
from intents.shorthand import costs
from intents.shorthand.clauses import Part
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


def judge(proposal: Proposal, scan: Scan, read: Callable[[Stretch], Sequence[Part]]) -> Verdict:
    """`read` is code's own reader. The verdict is empty unless every request passes every fence.

    Raises `UngroundedError` for a quote that isn't in the message.
    """
    proposed = [one for one in proposal.intents if one.intent in MENU]
    if not proposed:
        return Verdict()
    whole = Stretch(scan, 0, len(scan.tokens))
    taken: set[int] = set()
    bound = [grounded(Steps(whole, MENU[one.intent]), one, taken) for one in proposed]
    pointed = taken | tokens_of(scan, (quote for one in proposed for _, quote in one.quotes))
    soft = set_aside(proposal, scan, [one.intent for one in proposed])
    chatter = soft - {at for steps in bound for step in steps if _is_name(step) for at in range(step.first, step.stop)}
    parts = [_showing(part, chatter) for part in read(replace(whole, ignored=frozenset(chatter)))] or [Part(whole, [])]
    if len(parts) == 1 < len(proposed) and len({one.intent for one in proposed}) == 1:
        # One request for several parties, or with several lines, is often given as one for each.
        proposed, bound = proposed[:1], [list({step.first: step for steps in bound for step in steps}.values())]
    # A clause with no verb and no known name is as likely a rider on the request before it as a request of its own.
    if len(parts) != len(proposed) or any(part.borrows_verb and part.fault >= costs.CLEAN for part in parts):
        return Verdict()
    judged, own, opinions = [], [], []
    for part, one, steps in zip(parts, proposed, bound, strict=True):
        # Bindings that can't all hold, such as two for one slot, are left to code.
        found = _own_reading(part.stretch, one, steps, soft) or _own_reading(part.stretch, one, [], soft)
        if found is None:
            return Verdict()
        request, doubts = found
        if fits_verb(request, part.readings):
            readings = with_rivals(request, part.readings)
        elif may_be_meant(_unasked(request, scan, soft), part.readings):
            readings, doubts = [Reading(request)], [f"it is {MENU[request.intent].label}", *doubts]
        else:
            return Verdict()
        if not is_covered(scan, request if doubts else readings[0].request, pointed):
            return Verdict()
        judged.append(replace(part, readings=readings))
        own.append(request)
        opinions += doubts
    return Verdict(judged, [_unasked(one, scan, soft) for one in own] if opinions else own, opinions)


def with_chatter(scan: Scan, request: Request, chatter: set[int]) -> Request:
    """Shows the chatter as not used, or has it asked about where it leans on a value."""
    suspects = suspect_chatter(scan, request, chatter)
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
    return with_chatter(stretch.scan, best.request, chatter), opinions


def _unasked(request: Request, scan: Scan, soft: set[int]) -> Request:
    """The question about an opinion shows what was left out, so its chatter needs no question of its own."""
    blank = soft.union(*(range(one.first, one.stop) for one in scan.phrases if one.text in english.FILLER))
    chatter = [span for span in request.unread if blank.issuperset(range(*scan.tokens_in(span.start, span.end)))]
    unread_spans = tuple(span for span in request.unread if span not in chatter)
    return replace(request, unread=unread_spans, unused=tuple(sorted((*request.unused, *chatter))))
