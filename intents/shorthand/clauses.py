"""Finds the several requests in one message."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from intents.declaration import Intent
from intents.names import PARTIES, Tier
from intents.request import FIGURES, VERB, Kind, Request
from intents.scan.lexicon import Lexicon
from intents.scan.marks import Mark, Scan
from intents.shorthand import costs
from intents.shorthand.reader import Reading, intents_in, read
from intents.shorthand.steps import Stretch
from intents.tokens import words_of
from intents.vocabulary import english

_MOST_CLAUSES_IN_A_REQUEST = 3
_ANOTHER_REQUEST = 10
_BORROWED_VERB = 5
_OWN = (Kind.NUMBER, Kind.NEW_NAME)


@dataclass(frozen=True)
class Part:
    """One request's stretch of the message, and its readings. With `borrows_verb` it continues the one before."""

    stretch: Stretch
    readings: Sequence[Reading]
    borrows_verb: bool = False

    @property
    def fault(self) -> int:
        return self.readings[0].fault


def read_message(whole: Stretch, lexicon: Lexicon) -> list[Part]:
    """The message as one request if that reads cleanly, else as several if that reads better. Empty with no verb."""
    edges = _request_starts(whole, lexicon)
    intents = intents_in(whole, lexicon)
    readings = read(whole, intents, is_strict=len(edges) > 2)
    if len(edges) <= 2 or (readings and _is_sure(readings[0])):
        return [Part(whole, readings)] if readings else []
    several = _split(whole, edges, lexicon, is_strict=True)
    if not _is_clean(several):
        several = _split(whole, edges, lexicon, is_strict=False)
    # Where most parts read cleanly apart, no reading of them as one could do better.
    is_mostly_clean = sum(part.fault < costs.CLEAN for part in several) > max(2, len(several) / 2)
    if not _is_clean(several) and not is_mostly_clean and (not readings or readings[0].fault >= costs.CLEAN):
        readings = read(whole, intents)
    if readings and (not several or readings[0].fault <= _cost(several)):
        return [Part(whole, readings)]
    return several


def read_apart(whole: Stretch, lexicon: Lexicon) -> list[Part]:
    """The message as several clean requests, for when the books rule it out as one. Empty if it isn't that."""
    edges = _request_starts(whole, lexicon)
    several = _split(whole, edges, lexicon, is_strict=True) if len(edges) > 2 else []
    return several if _is_clean(several) else []


def read_rows(whole: Stretch, intent: Intent, lexicon: Lexicon) -> list[Part]:
    """A message with no verb as several clean requests of one intent. Empty if it isn't that."""
    stretches = [
        replace(whole, first=a, stop=b, needs_verb=False) for a, b in pairwise(_request_starts(whole, lexicon))
    ]
    parts = [Part(one, read(one, [intent], is_strict=True), borrows_verb=at > 0) for at, one in enumerate(stretches)]
    return parts if len(parts) > 1 and all(part.readings and part.fault < costs.MISSING for part in parts) else []


def _is_sure(reading: Reading) -> bool:
    """Whether no split could cost less. Account numbers are weak names on any reading, so they don't count."""
    numbered = sum(value.kind is Kind.NAME and value.quote.isdigit() for value in reading.request.values)
    return reading.fault - costs.WEAK_MARK * numbered < _ANOTHER_REQUEST


def _is_clean(parts: Sequence[Part]) -> bool:
    return bool(parts) and all(part.fault < costs.CLEAN for part in parts)


def _cost(parts: Sequence[Part]) -> int:
    return sum(part.fault + _BORROWED_VERB * part.borrows_verb for part in parts) + _ANOTHER_REQUEST * (len(parts) - 1)


def _split(whole: Stretch, edges: Sequence[int], lexicon: Lexicon, *, is_strict: bool) -> list[Part]:
    best: dict[int, list[Part]] = {0: []}
    for end in range(1, len(edges)):
        ways = []
        for start in range(end - 1, max(-1, end - 1 - _MOST_CLAUSES_IN_A_REQUEST), -1):
            if start not in best or (start, end) == (0, len(edges) - 1):
                continue
            stretch = replace(whole, first=edges[start], stop=edges[end])
            if part := _part(stretch, best[start], lexicon, is_strict=is_strict):
                ways.append([*best[start], part])
                if part.fault == 0 and not part.borrows_verb and all(one.fault == 0 for one in best[start][-1:]):
                    break
        if ways:
            best[end] = min(ways, key=_cost)
    return best.get(len(edges) - 1, [])


def _part(stretch: Stretch, earlier: Sequence[Part], lexicon: Lexicon, *, is_strict: bool) -> Part | None:
    own = read(stretch, intents_in(stretch, lexicon), is_strict=is_strict)
    own = [
        reading
        for reading in own
        if _has_subject(stretch.scan, reading.request, lexicon.intents[reading.request.intent])
    ]
    if earlier:
        # "and let them pay in 60" must not be split off, or the card before it would be staged without that.
        own = [one for one in own if one.fault < costs.CLEAN or _is_a_request(stretch, one.request, lexicon)]
        own = [one for one in own if not _looks_back(stretch, one.request, lexicon)]
    if not earlier or (own and own[0].fault < costs.MISSING):
        return Part(stretch, own) if own else None
    borrowed = _with_borrowed_verb(stretch, earlier[-1], lexicon, is_strict=is_strict)
    if borrowed and (not own or borrowed[0].fault < own[0].fault):
        return Part(stretch, borrowed, borrows_verb=True)
    return Part(stretch, own) if own else None


def _is_a_request(stretch: Stretch, request: Request, lexicon: Lexicon) -> bool:
    """Whether a clause that doesn't read cleanly is still plainly a request of its own."""
    scan, slots = stretch.scan, lexicon.intents[request.intent].slot
    known = {mark.value.span for mark in scan.marks if not mark.is_weak}
    values = sorted(request.values, key=lambda one: one.span)
    subjects = [one for one in values if one.slot != VERB and (slots[one.slot].is_party or one.kind in _OWN)]
    if any(one.span in known or one.kind is Kind.NEW_NAME for one in subjects):
        return True
    unknown = [one for one in values if one.kind is Kind.NAME and one.span not in known]
    if any(scan.reserved.issuperset(words_of(one.quote)) for one in unknown):
        return False
    opening = scan.words[stretch.first : scan.tokens_in(*values[0].span[1:])[0]]
    is_plain = all(word in english.PREAMBLES | {"i", "we"} or not word.isalpha() for word in opening)
    does_verb = any(scan.text[values[0].span.end : verb.span.start].isspace() for verb in request.of(VERB))
    return is_plain and (values[0].slot == VERB or (values[0] in subjects and does_verb))


def _looks_back(stretch: Stretch, request: Request, lexicon: Lexicon) -> bool:
    """Whether the clause changes the request before it: "bill it to acme", "apply deposit 500"."""
    scan, intent = stretch.scan, lexicon.intents[request.intent]
    values = [one for one in request.values if one.slot != VERB]
    known = {mark.value.span for mark in scan.marks if mark.whole_in or not mark.is_weak}
    for name in (one for one in values if one.kind is Kind.NAME and one.span not in known):
        words = words_of(name.quote)
        if not english.ADJUSTING.isdisjoint(words[:1]) or all(word in lexicon.by_verb for word in words):
            return True
    if intent.reads or any(one.kind in (*FIGURES, *_OWN) for one in values):
        return False
    start = min((one.span.start for one in values if intent.slot[one.slot].is_party), default=0)
    before = (token.text for token in scan.tokens[stretch.first : stretch.stop] if token.end <= start)
    return not english.BACK_REFERENCES.isdisjoint(before)


def _has_subject(scan: Scan, request: Request, intent: Intent) -> bool:
    """False for the "paid by check" that follows an invoice, which is more about that than a request of its own."""
    parties = {mark.value.span for mark in scan.marks if is_party(mark)}
    known = {mark.value.span for mark in scan.marks}
    has_unknown_name = any(one.kind in (Kind.NAME, Kind.NEW_NAME) and one.span not in known for one in request.values)
    if intent.reads:
        return not has_unknown_name and not request.unread
    return any(
        value.kind in (*FIGURES, Kind.NUMBER, Kind.NEW_NAME) or value.span in parties for value in request.values
    )


def _with_borrowed_verb(stretch: Stretch, before: Part, lexicon: Lexicon, *, is_strict: bool) -> list[Reading]:
    """Reads "globex 300 design" after "inv acme 500 design". Both must be complete."""
    verbs = [value for value in before.readings[0].request.values if value.slot == VERB]
    intents: list[Intent] = lexicon.by_verb.get(verbs[0].cue, []) if verbs else []
    if before.fault % costs.UNKNOWN_PARTY >= costs.MISSING:
        return []
    readings = read(replace(stretch, needs_verb=False), intents, is_strict=is_strict)
    return [
        replace(reading, request=replace(reading.request, values=(*verbs[:1], *reading.request.values)))
        for reading in readings
        if reading.is_whole and reading.fault % costs.UNKNOWN_PARTY < costs.MISSING
        if _has_subject(stretch.scan, reading.request, lexicon.intents[reading.request.intent])
        if not _looks_back(stretch, reading.request, lexicon)
        # After an invoice's "2 design", "1 hosting" is no bill from a vendor of that name.
        if reading.request.intent == before.readings[0].request.intent or not _opens_with_a_figure(reading.request)
    ]


def _opens_with_a_figure(request: Request) -> bool:
    return min(request.values, key=lambda one: one.span).kind in FIGURES


def _request_starts(whole: Stretch, lexicon: Lexicon) -> list[int]:
    """The stretch's two ends, and between them each clause with a verb or a party, which could open a request."""
    scan = whole.scan
    inside = {at for mark in scan.marks if not _is_partial(mark) for at in range(mark.first + 1, mark.stop)}
    inside |= {
        at for phrase in scan.phrases if phrase.text in lexicon.by_verb for at in range(phrase.first + 1, phrase.stop)
    }
    verbs = {phrase.first for phrase in scan.phrases if phrase.text in lexicon.by_verb and whole.holds(phrase)}
    parties = {mark.first for mark in scan.marks if is_party(mark) and whole.holds(mark)}
    starts = [
        at
        for at in range(whole.first + 1, whole.stop)
        if at not in inside and at - 1 not in inside and not scan.break_at(at) and _opens_clause(scan, at, verbs)
    ]
    numbers = {mark.first for mark in scan.of_kind(Kind.NUMBER) if not mark.is_weak}
    heads = verbs | parties | numbers.intersection([whole.first, *starts])
    edges, unknown = [whole.first], _unknown_words(scan)
    for start, stop in zip(starts, [*starts[1:], whole.stop], strict=False):
        is_row = scan.words[start - 1] == "\n" and not unknown.isdisjoint(range(start, stop))
        if (is_row or not heads.isdisjoint(range(start, stop))) and not heads.isdisjoint(range(edges[-1], start)):
            edges.append(start)
    return [*edges, whole.stop]


def _opens_clause(scan: Scan, at: int, verbs: set[int]) -> bool:
    return scan.break_at(at - 1) > 1 or (at in verbs and scan.break_at(at - 1) == 1)


def _is_partial(mark: Mark) -> bool:
    return mark.kind is Kind.NAME and not mark.whole_in


def is_party(mark: Mark) -> bool:
    best = min(mark.tiers.values(), default=None)
    return not mark.is_weak and any(
        mark.tiers.get(kind) == best or mark.tiers.get(kind) is Tier.WORDS for kind in PARTIES if kind in mark.tiers
    )


def _unknown_words(scan: Scan) -> set[int]:
    words = {at for at, token in enumerate(scan.tokens) if token.is_word and scan.words[at] not in scan.reserved}
    return words - {at for mark in scan.marks for at in range(mark.first, mark.stop)}
