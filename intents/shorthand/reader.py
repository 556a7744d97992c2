"""Reads one stretch of a message as one request, under each intent whose verb it has."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, pairwise

from intents.declaration import Intent, Slot
from intents.request import FIGURES, VERB, Kind, Request, Span, Value
from intents.scan.lexicon import Lexicon
from intents.scan.marks import Mark, Scan
from intents.shorthand import costs
from intents.shorthand.lines import group
from intents.shorthand.search import Path, search
from intents.shorthand.steps import Role, Step, Steps, Stretch
from intents.shorthand.unknowns import new_names, unknown_names, unread

_MOST_READINGS_OF_AN_INTENT = 20
_MORE_UNUSABLE_WORDS = 3
_EFFORT_OF_A_VALUE = 8


@dataclass(frozen=True)
class Reading:
    request: Request
    fault: int = 0
    preference: int = 0

    @property
    def is_whole(self) -> bool:
        """Whether it uses every word."""
        return not self.request.unread


def intents_in(stretch: Stretch, lexicon: Lexicon) -> list[Intent]:
    verbs = (phrase.text for phrase in stretch.scan.phrases if stretch.holds(phrase))
    named = [intent for verb in verbs for intent in lexicon.by_verb.get(verb, ())]
    implied = [intent for intent in lexicon.intents.values() if intent.implied_by and _could_imply(stretch, intent)]
    return list(dict.fromkeys((*named, *implied)))


def _could_imply(stretch: Stretch, intent: Intent) -> bool:
    slots = [intent.slot[name] for name in intent.implied_by]
    kinds = {mark.kind for mark in stretch.scan.marks if not mark.is_weak and stretch.holds(mark)}
    said = {phrase.text for phrase in stretch.scan.phrases if stretch.holds(phrase)}
    return any(slot.kind in kinds or (slot.kind is Kind.FLAG and not said.isdisjoint(slot.cues)) for slot in slots)


def read(stretch: Stretch, intents: Iterable[Intent], *, is_strict: bool = False) -> list[Reading]:
    """The readings worth building, best first. Unless `is_strict`, they may leave words unread."""
    options = [Steps(stretch, intent) for intent in intents]
    known = [(steps, [*steps.strict(), *new_names(steps)]) for steps in options]
    readings: list[Reading] = []
    for steps, found in known:
        readings += read_steps(steps, found, min((reading.fault for reading in readings), default=None))
    clean = {reading.request.intent for reading in readings if reading.fault < costs.CLEAN}
    if not is_strict and all(_is_fallible(steps.intent) for steps in options if steps.intent.name in clean):
        hopeful = [(steps, found) for steps, found in known if not (clean and _is_fallible(steps.intent))]
        unusable = [_unusable_words(stretch, found) for _, found in hopeful]
        for (steps, found), count in zip(hopeful, unusable, strict=True):
            if count <= min(unusable) + _MORE_UNUSABLE_WORDS:
                readings += read_steps(steps, chain(found, unknown_names(steps), unread(steps)))
    return _worth_building(sorted(readings, key=lambda reading: (reading.fault, reading.preference)))


def _unusable_words(stretch: Stretch, steps: Sequence[Step]) -> int:
    return stretch.stop - stretch.first - len({at for step in steps for at in range(step.first, step.stop)})


def _worth_building(ranked: Sequence[Reading]) -> list[Reading]:
    kept: dict[object, Reading] = {}
    counts: Counter[str] = Counter()
    for reading in ranked:
        identity = _identity(reading.request)
        is_near = reading.fault <= ranked[0].fault + costs.MARGIN
        if is_near and identity not in kept and counts[reading.request.intent] < _MOST_READINGS_OF_AN_INTENT:
            kept[identity] = reading
            counts[reading.request.intent] += 1
    # If the books rule all of those out, the best of another intent makes a better question than a refusal.
    return [*kept.values(), *[one for one in ranked if not one.is_whole and one.request.intent not in counts][:1]]


def _is_fallible(intent: Intent) -> bool:
    """The books often rule out an edit or a question, so a clean one doesn't end the search for other readings."""
    return intent.edits or intent.reads


def rounds(readings: Sequence[Reading]) -> Iterator[list[Reading]]:
    """Groups of readings that tie, best first. A preference decides only between readings of one intent."""
    remaining = list(readings)
    while remaining:
        level = [reading for reading in remaining if reading.fault == remaining[0].fault]
        best: dict[str, int] = {}
        tied = [one for one in level if best.setdefault(one.request.intent, one.preference) == one.preference]
        yield tied
        remaining = [reading for reading in remaining if not any(reading is one for one in tied)]


def assemble(stretch: Stretch, intent: Intent, steps: Sequence[Step]) -> list[Reading]:
    """The requests that these steps make, one for each best way to group their lines."""
    scan = stretch.scan
    scan.spend(_EFFORT_OF_A_VALUE * len(steps))
    in_lines = [step for step in steps if step.slot and step.slot.line]
    filled = {name for step in steps if step.slot for name in (step.slot.name, *step.slot.excludes)}
    missing = sum(slot.required and slot.name not in filled and (slot.anchor or not slot.line) for slot in intent.slots)
    readings = []
    for grouping in group(scan, in_lines, _expected(intent, in_lines)):
        lines = {id(step): line for step, line in zip(in_lines, grouping.lines, strict=True)}
        values = [
            _value(scan, step, following, lines.get(id(step)))
            for step, following in pairwise([*steps, None])
            if step is not None and step.role is not Role.UNREAD
        ]
        request = Request(intent.name, tuple(values), (scan.text,), _unread_spans(scan, steps))
        readings.append(Reading(request, 0 if stretch.is_revision else grouping.fault + costs.MISSING * missing))
    return readings


def _expected(intent: Intent, in_lines: Sequence[Step]) -> Sequence[Slot]:
    """The slots that each line should fill. An edit names only what changes, and one amount serves two sides."""
    if intent.edits or intent.reads:
        return ()
    anchors = sum(bool(step.slot and step.slot.anchor) for step in in_lines)
    has_figure = any(step.slot and step.slot.kind in FIGURES for step in in_lines)
    shares_amount = intent.side and anchors == 2 and has_figure
    return [slot for slot in intent.slots if not (shares_amount and slot.kind in FIGURES)]


def read_steps(options: Steps, steps: Iterable[Step], least: int | None = None) -> Iterator[Reading]:
    """Stops where no later reading could be kept. `least` is the least fault of another intent's reading."""
    ranks: dict[object, tuple[int, int]] = {}
    for path in search(options, steps):
        if least is not None and path.fault > least + costs.MARGIN:
            return
        if sum(rank <= path[:2] for rank in ranks.values()) >= _MOST_READINGS_OF_AN_INTENT:
            return
        if least is not None and path.fault + _least_line_fault(options, path) > least + costs.MARGIN:
            continue
        for reading in _finished(options, path):
            least = reading.fault if least is None else min(least, reading.fault)
            ranks.setdefault(_identity(reading.request), (reading.fault, reading.preference))
            yield reading


def _least_line_fault(options: Steps, path: Path) -> int:
    """However its lines are grouped, each name beyond the number of figures has none. Grouping is slow to say so."""
    steps = [step for step in path.steps() if step.slot and step.slot.line]
    names = sum(step.slot.anchor for step in steps if step.slot)
    if (
        names < 2
        or options.stretch.is_revision
        or not any(one.line and one.kind in FIGURES for one in _expected(options.intent, steps))
    ):
        return 0
    return costs.LINE_WITHOUT_FIGURE * max(0, names - sum(step.slot.kind in FIGURES for step in steps if step.slot))


def _finished(options: Steps, path: Path) -> list[Reading]:
    steps = path.steps()
    verbs = [at for at, step in enumerate(steps) if step.role is Role.VERB]
    has_verb = bool(verbs) or any(_is_verb_and_flag(options.intent, step) for step in steps)
    lacks_verb = options.stretch.needs_verb and not has_verb
    cued = [step for step in steps if step.mark and step.cue in options.intent.verbs and step.first < step.mark.first]
    if lacks_verb and cued and not options.intent.implied_by and not options.intent.reads:
        # The "check" of "acme check 3051 $310" is the verb as well as the number's cue.
        steps.insert(steps.index(cued[0]), Step(cued[0].first, cued[0].first + 1, Role.VERB, cue=cued[0].cue))
    if (
        lacks_verb and not any(step.role is Role.VERB or _implies(options.intent, step) for step in steps)
    ) or _holds_two_requests(steps, verbs):
        return []
    return [
        Reading(reading.request, reading.fault + path.fault + costs.IMPLIED_VERB * lacks_verb, path.preference)
        for reading in assemble(options.stretch, options.intent, steps)
    ]


def _is_verb_and_flag(intent: Intent, step: Step) -> bool:
    """As "debit" is in a journal entry."""
    return step.slot is not None and step.slot.required and step.slot.kind is Kind.FLAG and step.cue in intent.verbs


def _implies(intent: Intent, step: Step) -> bool:
    if step.slot is None or step.mark is None or not intent.implied_by:
        return False
    return step.cue in intent.verbs or (step.slot.name in intent.implied_by and not step.mark.is_weak)


def _holds_two_requests(steps: Sequence[Step], verbs: Sequence[int]) -> bool:
    """Whether the verb comes again with figures of its own, as in "paid 20 …; paid 30 …"."""
    has_figure = [
        any(step.mark and step.mark.kind in FIGURES for step in steps[a:b]) for a, b in pairwise([*verbs, len(steps)])
    ]
    spelled = [steps[at].cue for at, is_figured in zip(verbs, has_figure, strict=True) if is_figured]
    return len(set(spelled)) < len(spelled)


def _value(scan: Scan, step: Step, following: Step | None, line: int | None) -> Value:
    if step.slot is None or step.mark is None:
        return scan.value(Kind.FLAG, step.first, step.stop, slot=VERB, cue=step.cue)
    value = step.mark.value
    is_before_name = following is not None and following.slot is not None and following.slot.anchor
    leads = is_before_name and value.kind is Kind.AMOUNT and following.mark.first == step.stop  # type: ignore[union-attr]
    cue = value.cue if value.kind is Kind.RATE and value.cue else step.cue or value.cue
    return _placed(step.mark, step.slot.name, cue, line, leads and value.is_whole_number)


@lru_cache(2048)
def _placed(mark: Mark, slot: str, cue: str, line: int | None, leads: bool) -> Value:
    """Rival readings place most marks alike."""
    return replace(mark.value, slot=slot, cue=cue, line=line, leads=leads)


def _unread_spans(scan: Scan, steps: Sequence[Step]) -> tuple[Span, ...]:
    runs: list[tuple[int, int]] = []
    for before, step in pairwise([None, *steps]):
        if step is not None and step.role is Role.UNREAD:
            continues = before is not None and before.role is Role.UNREAD
            runs.append((runs.pop()[0] if continues else step.first, step.stop))
    return tuple(scan.span(*run) for run in runs)


def _identity(request: Request) -> object:
    bound = tuple((value.slot, value.span, value.line, value.kind) for value in request.values if value.slot != VERB)
    flags = tuple(value.cue for value in request.values if value.kind is Kind.FLAG and value.slot != VERB)
    return request.intent, bound, flags, request.unread
