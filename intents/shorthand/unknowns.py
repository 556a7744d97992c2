"""Steps over words that nothing knows: as a name that isn't in the catalog, a new record's name, or left unread."""

from collections.abc import Iterator

from intents.declaration import Slot
from intents.names import PARTIES, Tier
from intents.request import Kind, Value
from intents.scan.marks import Mark, Phrase
from intents.shorthand import costs
from intents.shorthand.steps import Role, Step, Steps, is_hard
from intents.tokens import is_burmese
from intents.vocabulary import english

_LONGEST_NAME = 6
_LONGEST_NEW_NAME = 12
_INSIDE_NAMES = frozenset({"and", "of", "by", "the", "de", "la"})
_INSIDE_NEW_NAMES = _INSIDE_NAMES | {"on", "in", "at", "a"}
_NEVER_IN_NAMES = english.NEGATIONS | english.SUPPOSITIONS - {"will"} | {"from", "should"}


def unknown_names(steps: Steps) -> Iterator[Step]:
    slots = [slot for slot in steps.slots if Kind.NAME in slot.kinds]
    known = {at for mark in steps.marks if _is_known_name(steps, mark) for at in range(mark.first, mark.stop)}
    meaningful = {at for at, word in enumerate(steps.scan.words) if word in steps.scan.reserved} - known
    titled = _titled(steps)
    meaningful -= titled | {at for at, word in enumerate(steps.scan.words) if word in _INSIDE_NAMES}
    commands = {at for at in meaningful if steps.scan.words[at] in english.REVISION_FILLER}
    catalogs = {(mark.first, mark.stop): set(mark.tiers) for mark in steps.marks if mark.tiers}
    for first, stop in _runs(steps, is_new=False):
        words = [at for at in range(first, stop) if steps.scan.tokens[at].is_word]
        known_words = sum(at in known for at in words)
        # Beside a known name, "already paid" is more to read, not more of the name.
        if (known_words and not meaningful.isdisjoint(words)) or (len(words) == 1 and words[0] in commands):
            continue
        if any(
            first <= one.first and one.stop <= stop and one.whole_in and len(one.words) > 1 for one in steps.marks
        ) and not titled.issuperset(words):
            continue
        mark = steps.scan.mark(Kind.NAME, first, stop)
        is_ordinary = meaningful.issuperset(words) and mark.value.quote.islower()
        for slot in slots:
            # Where no party is needed, the "accrue" of "what did we accrue" is not an unknown one.
            if is_ordinary and slot.is_party and (steps.intent.reads or "employee" in slot.catalogs[2:]):
                continue
            if catalogs.get((first, stop), set()).isdisjoint(slot.catalogs):
                yield from _as_unknown(steps, slot, mark, known_words)


def _as_unknown(steps: Steps, slot: Slot, mark: Mark, known_words: int) -> Iterator[Step]:
    is_party = not set(slot.catalogs).isdisjoint(PARTIES)
    for step in steps.bindings(slot, mark, costs.UNKNOWN_PARTY if is_party else costs.UNKNOWN_NAME, 0):
        is_named = step.cue not in ("", *steps.filler)
        each = costs.KNOWN_WORD_IN_UNKNOWN_PARTY if is_party or is_named else costs.KNOWN_WORD_IN_UNKNOWN_NAME
        # With no cue and no need for it, a stray word is not a name.
        if step.cue or slot.required or slot.anchor or (is_party and not slot.line):
            yield step._replace(fault=step.fault + known_words * each)


def new_names(steps: Steps) -> Iterator[Step]:
    slots = [slot for slot in steps.slots if Kind.NEW_NAME in slot.kinds]
    quoted = [one for one in steps.marks if one.kind is Kind.TEXT]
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
            value = Value(Kind.NEW_NAME, mark.value.quote, mark.value.span)
            yield from steps.bindings(slot, Mark(mark.first, mark.stop, value), 0, 0)


def unread(steps: Steps) -> Iterator[Step]:
    """The search adds the cost of starting a run."""
    # "Two for you" and "this one" are as often talk as figures.
    hard = [mark for mark in steps.marks if is_hard(mark) and mark.value.quote.lower() not in ("one", "two", "three")]
    inside = {at for mark in hard for at in range(mark.first, mark.stop)}
    names = [mark for mark in steps.marks if not mark.is_weak and not mark.whole_in.isdisjoint(steps.intent.catalogs)]
    named = {at for mark in names for at in range(mark.first, mark.stop)}
    # A customer's name is no stray word on a vendor's bill: the intent is the wrong one.
    strangers = [mark for mark in steps.marks if not mark.is_weak and _is_only_another_party(steps, mark)]
    inside |= {mark.first for mark in strangers}
    yield from (Step(mark.first, mark.stop, Role.UNREAD, fault=costs.UNREAD) for mark in hard)
    for at in range(steps.stretch.first, steps.stretch.stop):
        fault = costs.UNREAD_NAME_WORD if at in named else costs.UNREAD_NEXT_WORD
        yield Step(at, at + 1, Role.UNREAD, fault=2 * costs.UNREAD if at in inside else fault)


def _is_only_another_party(steps: Steps, mark: Mark) -> bool:
    is_party = any(mark.tiers.get(kind, Tier.TYPO) <= Tier.WORDS for kind in PARTIES)
    takes_party = any(slot.is_party for slot in steps.intent.slots)
    is_after_verb = any(one.stop == mark.first and one.text in steps.intent.verbs for one in steps.phrases)
    return (
        is_party
        and takes_party
        and is_after_verb
        and not any(set(slot.catalogs) & mark.tiers.keys() for slot in steps.intent.slots if slot.is_party)
    )


def _is_known_name(steps: Steps, mark: Mark) -> bool:
    return not mark.is_weak and any(mark.tiers.get(kind, Tier.TYPO) < Tier.TYPO for kind in steps.intent.catalogs)


def _runs(steps: Steps, *, is_new: bool) -> Iterator[tuple[int, int]]:
    """Runs of whole words that could be a name."""
    scan, stretch = steps.scan, steps.stretch
    titled = _titled(steps)
    taken = _taken(steps, titled if is_new else set(), is_new=is_new)
    blank = {at for first, stop in steps.skips for at in range(first, stop)} - titled
    joiners = _INSIDE_NEW_NAMES if is_new else _INSIDE_NAMES
    for first in range(stretch.first, stretch.stop):
        if first in blank or _is_mid_word(steps, first) or not scan.tokens[first].is_word:
            continue
        for at in range(first, min(stretch.stop, first + (_LONGEST_NEW_NAME if is_new else _LONGEST_NAME))):
            token = scan.tokens[at]
            is_joiner = scan.words[at] in joiners or is_burmese(token.text) or {at - 1, at + 1} <= titled
            if token.is_word:
                fits = at not in blank or is_joiner
            else:
                fits = scan.is_inside_word(at) or (is_new and _is_name_mark(steps, at))
            if at in taken or not fits:
                break
            if token.is_word and at not in blank and not _is_mid_word(steps, at + 1):
                yield first, at + 1


def _titled(steps: Steps) -> set[int]:
    """Capitalized words beside another, which are part of a name whatever else they could mean."""
    scan = steps.scan
    capitals = {at for at, token in enumerate(scan.tokens) if at and scan.text[token.start : token.end].istitle()}
    capitals -= {at for at in capitals if scan.break_at(at - 1) > 1 and scan.words[at - 1] in ".!?"}
    return {at for at in capitals if not capitals.isdisjoint((at - 2, at - 1, at + 1, at + 2))}


def _taken(steps: Steps, titled: set[int], *, is_new: bool) -> set[int]:
    figures = [
        mark
        for mark in steps.marks
        if is_hard(mark) and not (is_new and mark.kind is Kind.AMOUNT and mark.value.is_whole_number)
    ]
    figures += [
        one
        for one in steps.marks
        if one.kind is Kind.NUMBER and steps.scan.company.has_document(one.value.quote) and not is_new
    ]
    meant = _NEVER_IN_NAMES.union(english.EXCLUSIONS, () if is_new else steps.intent.phrases - steps.filler)
    parts: list[Mark | Phrase] = [*figures, *(one for one in steps.phrases if one.text in meant)]
    taken = {at for part in parts for at in range(part.first, part.stop)} - titled
    taken |= {at for one in steps.phrases if one.text in steps.intent.verbs for at in range(one.first, one.stop)}
    taken |= {
        at
        for at in range(len(steps.scan.words))
        if steps.scan.word(at - 1) == "and" and steps.scan.words[at] in english.DOCUMENTS
    } - titled
    taken |= {one.first for one in steps.phrases if one.text in english.COMMANDS and one.first == steps.stretch.first}
    return taken | steps.scan.cancelled | steps.stretch.ignored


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
