"""Steps over words that nothing knows: as a name that isn't in the catalog, a new record's name, or left unread."""

from collections.abc import Iterator

from intents.declaration import Slot
from intents.names import PARTIES, Tier
from intents.request import Kind
from intents.scan.marks import Mark
from intents.shorthand import costs
from intents.shorthand.steps import Role, Step, Steps, is_hard
from intents.tokens import is_burmese
from intents.vocabulary import english

_LONGEST_NAME = 6
_LONGEST_NEW_NAME = 12
_INSIDE_NAMES = frozenset({"and", "of", "by", "the", "de", "la"})
_INSIDE_NEW_NAMES = _INSIDE_NAMES | {"on", "in", "at", "a"}
_NEVER_IN_NAMES = english.NEGATIONS | english.SUPPOSITIONS - {"will"}


def unknown_names(steps: Steps) -> Iterator[Step]:
    slots = [slot for slot in steps.intent.slots if Kind.NAME in slot.kinds]
    known = {at for mark in steps.marks if _is_known_name(steps, mark) for at in range(mark.first, mark.stop)}
    for first, stop in _runs(steps, is_new=False):
        words = [at for at in range(first, stop) if steps.scan.tokens[at].is_word]
        known_words = sum(at in known for at in words)
        mark = steps.scan.mark(Kind.NAME, first, stop)
        for slot in slots:
            is_party = not set(slot.catalogs).isdisjoint(PARTIES)
            fault = costs.UNKNOWN_PARTY if is_party else costs.UNKNOWN_NAME
            fault += known_words * (costs.KNOWN_WORD_IN_UNKNOWN_PARTY if is_party else costs.KNOWN_WORD_IN_UNKNOWN_NAME)
            # With no cue and no need for it, a stray word is not a name.
            for step in steps.bindings(slot, mark, fault, 0) if not _fits(steps, slot, first, stop) else ():
                if step.cue or slot.required or slot.anchor or is_party:
                    yield step


def new_names(steps: Steps) -> Iterator[Step]:
    slots = [slot for slot in steps.intent.slots if Kind.NEW_NAME in slot.kinds]
    quoted = [Mark(one.first, one.stop, one.value) for one in steps.marks if one.kind is Kind.TEXT]
    for slot in slots:
        for first, stop in _runs(steps, is_new=True):
            has_figure = any(steps.scan.tokens[at].kind == "digits" for at in range(first, stop))
            has_cue = any(
                first <= one.first < stop and one.text in steps.intent.cued.keys() - steps.filler
                for one in steps.phrases
            )
            fault = costs.WEAK_MARK * has_figure + costs.MISSING * has_cue
            yield from steps.bindings(slot, steps.scan.mark(Kind.NEW_NAME, first, stop), fault, first - stop)
        for mark in quoted:
            name = steps.scan.value(Kind.NEW_NAME, mark.first, mark.stop)
            value = type(name)(Kind.NEW_NAME, mark.value.quote, name.span)
            yield from steps.bindings(slot, Mark(mark.first, mark.stop, value), 0, 0)


def unread(steps: Steps) -> Iterator[Step]:
    """The search adds the cost of starting a run."""
    hard = [mark for mark in steps.marks if is_hard(mark)]
    inside = {at for mark in hard for at in range(mark.first, mark.stop)}
    yield from (Step(mark.first, mark.stop, Role.UNREAD, fault=costs.UNREAD) for mark in hard)
    for at in range(steps.stretch.first, steps.stretch.stop):
        yield Step(at, at + 1, Role.UNREAD, fault=2 * costs.UNREAD if at in inside else costs.UNREAD_NEXT_WORD)


def _is_known_name(steps: Steps, mark: Mark) -> bool:
    return not mark.is_weak and any(mark.tiers.get(kind, Tier.TYPO) < Tier.TYPO for kind in steps.intent.catalogs)


def _fits(steps: Steps, slot: Slot, first: int, stop: int) -> bool:
    return any(
        (mark.first, mark.stop) == (first, stop) and not mark.tiers.keys().isdisjoint(slot.catalogs)
        for mark in steps.marks
    )


def _runs(steps: Steps, *, is_new: bool) -> Iterator[tuple[int, int]]:
    """Runs of whole words that could be a name."""
    scan, stretch = steps.scan, steps.stretch
    taken = {
        at
        for mark in steps.marks
        if is_hard(mark) and not (is_new and mark.kind is Kind.AMOUNT and mark.value.is_whole_number)
        for at in range(mark.first, mark.stop)
    }
    meant = _NEVER_IN_NAMES.union(steps.intent.verbs, () if is_new else steps.intent.phrases - steps.filler)
    taken |= {at for one in steps.phrases if one.text in meant for at in range(one.first, one.stop)}
    taken |= scan.cancelled | stretch.ignored
    blank = {at for first, stop in steps.skips for at in range(first, stop)}
    joiners = _INSIDE_NEW_NAMES if is_new else _INSIDE_NAMES
    for first in range(stretch.first, stretch.stop):
        starts_well = first not in blank or (
            is_new and scan.text[scan.tokens[first].start].isupper() and first > stretch.first
        )
        if not starts_well or _is_mid_word(steps, first) or not scan.tokens[first].is_word:
            continue
        for at in range(first, min(stretch.stop, first + (_LONGEST_NEW_NAME if is_new else _LONGEST_NAME))):
            token = scan.tokens[at]
            if at in taken or not (token.is_word or scan.is_inside_word(at) or (is_new and _is_name_mark(steps, at))):
                break
            if (
                at in blank
                and token.is_word
                and scan.words[at] not in joiners
                and at > first
                and not is_burmese(token.text)
            ):
                break
            if at not in blank and not _is_mid_word(steps, at + 1):
                yield first, at + 1


def _is_name_mark(steps: Steps, at: int) -> bool:
    """The comma of "Acme, Inc." and the point of "St. Mary"."""
    scan = steps.scan
    is_short_form = scan.words[at] == "." and len(scan.word(at - 1)) <= 3
    return is_short_form or (scan.words[at] == "," and scan.word(at + 1) in ("inc", "llc", "ltd", "llp", "pc"))


def _is_mid_word(steps: Steps, at: int) -> bool:
    tokens = steps.scan.tokens
    if not 0 < at < len(tokens) or not tokens[at].is_glued or is_burmese(tokens[at].text):
        return False
    return (tokens[at].is_word and tokens[at - 1].is_word) or (
        steps.scan.words[at] == "-" and steps.scan.is_inside_word(at)
    )
