"""What a half-typed request still lacks, and which names could stand at one place in it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from intents.declaration import Intent, Slot
from intents.menu import LEXICON, MENU
from intents.request import FIGURES, VERB, Kind, Request
from intents.scan.lexicon import standard
from intents.scan.marks import Company, Scan
from intents.scan.scanner import scan_message
from intents.shorthand import costs
from intents.shorthand.clauses import read_message
from intents.shorthand.steps import Stretch
from intents.tokens import words_of
from intents.vocabulary import english

# Classes, terms and the like are offered only after their cue.
_UNCUED = ("customer", "vendor", "employee", "item", "account")
_FREE_TEXT = (Kind.TEXT, Kind.TAG, Kind.EMAIL)
_LISTING = ("and", ",", "+")


class Opening(NamedTuple):
    """A slot, and one of its catalogs. The lower the `rank`, the more the sentence needs it."""

    rank: tuple[int, ...]
    slot: Slot
    kind: str


_ANY_NAME = [Opening((), Slot(kind, Kind.NAME, catalogs=(kind,)), kind) for kind in _UNCUED]


@dataclass(frozen=True)
class Setting:
    """What words with no verb go on with: the intent of a waiting draft or question, and the slot that was `asked`."""

    intent: str | None = None
    asked: str | None = None


def missing(request: Request, asked: str | None = None) -> list[str]:
    """The labels of what must still be typed. `asked` is an empty slot that the builder has stopped at."""
    intent, filled = MENU[request.intent], _filled(request)
    kinds = {value.kind for value in request.values}
    # "mark 1029 paid" takes what it needs from the record.
    is_of_a_record = Kind.NUMBER in kinds and not any(slot.anchor for slot in intent.slots)
    is_entry = not (intent.reads or intent.edits or is_of_a_record)
    lacking = [
        slot
        for slot in intent.slots
        if slot.name not in filled and slot.kind is not Kind.FLAG and (slot.required or (slot.anchor and is_entry))
    ]
    lacking += [intent.slot[asked]] if asked in intent.slot and intent.slot[asked].kind is not Kind.FLAG else []
    labels = ["amount" if slot.kind is Kind.AMOUNT and slot.bare else slot.label for slot in lacking]
    if is_entry and kinds.isdisjoint(FIGURES) and any(slot.kind is Kind.AMOUNT and slot.bare for slot in intent.slots):
        labels.append("amount")
    return list(dict.fromkeys(labels))


def open_slots(before: str, after: str, company: Company, setting: Setting) -> list[Opening]:
    """The slots that a name could fill between the two texts, likeliest first."""
    scan = scan_message(before + after, company, LEXICON)
    stop = scan.tokens_in(len(before), len(before))[0]
    cues, is_listing = _cues_before(scan, stop), scan.word(stop - 1) in _LISTING
    requests = _requests_at(scan, stop, cues)
    if setting.intent and all(map(_could_be_a_revision, requests)):
        return _in_revision(scan, stop, MENU[setting.intent], setting.asked)
    # Where one intent owns the verb, only a party can show that another is meant.
    is_owned = any(map(_owns_verb, requests))
    openings = [
        one
        for request in requests
        for one in _room_in(request, cues, is_listing=is_listing)
        if one.slot.is_party or _owns_verb(request) or not is_owned
    ]
    return sorted(openings, key=lambda one: one.rank) if requests else _ANY_NAME


def _could_be_a_revision(request: Request) -> bool:
    """As "add 2 hrs" and "change it to" are, when they name no record of their own."""
    intent = MENU[request.intent]
    has_party = any(slot.is_party and request.of(slot.name) for slot in intent.slots)
    has_number = any(value.kind is Kind.NUMBER for value in request.values)
    is_change = intent.edits or any(
        verb.cue in english.REVISION_FILLER | english.ADDITIONS for verb in request.of(VERB)
    )
    return is_change and not has_party and not has_number


def _in_revision(scan: Scan, stop: int, intent: Intent, asked: str | None) -> list[Opening]:
    """Any value can be replaced, so every slot is open. The "to" of "change the item to" is no cue."""
    cues = _cues_before(scan, stop - (scan.word(stop - 1) == "to"))
    if asked in intent.slot and not any(cue in intent.cued for cue in cues):
        return [Opening((), intent.slot[asked], kind) for kind in intent.slot[asked].catalogs]
    openings = _room_in(Request(intent.name, (), ()), cues, is_listing=False)
    return sorted((one._replace(rank=(not one.slot.line,)) for one in openings), key=lambda one: one.rank)


def is_in_free_text(before: str, company: Company) -> bool:
    """Whether the text ends inside a memo, a tag, a quotation or the like."""
    if before.count("[") > before.count("]") or sum(map(before.count, '"“”')) % 2:
        return True
    words = [standard(word) for word in words_of(before)]
    if LEXICON.text_cues.isdisjoint(phrase.text for phrase in LEXICON.find(words)):
        return False
    marks = scan_message(before, company, LEXICON).of_kind(*_FREE_TEXT)
    return any(mark.value.span.end >= len(before.rstrip()) for mark in marks)


def _cues_before(scan: Scan, stop: int) -> list[str]:
    """The known phrases that end just before the token, longest first."""
    while scan.word(stop - 1) in english.ARTICLES | {":"}:
        stop -= 1
    return [phrase.text for phrase in sorted(scan.phrases) if phrase.stop == stop]


def _requests_at(scan: Scan, stop: int, cues: Sequence[str]) -> list[Request]:
    """The best reading, under each intent that fits about as well as any, of the request that the token is in."""
    parts = read_message(Stretch(scan, 0, len(scan.tokens), _dangling(scan, stop, cues)), LEXICON)
    readings = next((part.readings for part in reversed(parts) if part.stretch.first <= stop), ())
    best = {reading.request.intent: reading for reading in reversed(readings)}
    # What is yet to be typed is no fault here.
    faults = {name: one.fault - costs.MISSING * len(_required(one.request)) for name, one in best.items()}
    return [best[name].request for name in reversed(best) if faults[name] < min(faults.values()) + costs.UNSUITED_NAME]


def _dangling(scan: Scan, stop: int, cues: Sequence[str]) -> frozenset[int]:
    """The tokens of a cue that still lacks its value or its line, which would count as words left unread."""
    cue = next((one for one in scan.phrases if one.stop == stop and one.text in cues[:1]), None)
    if not cue or not any(slot.kind is not Kind.FLAG or slot.line for slot in LEXICON.by_cue.get(cue.text, ())):
        return frozenset()
    verbs = [one for one in scan.phrases if one.text in LEXICON.by_verb]
    is_the_verb = cue in verbs and not any(one.stop <= cue.first for one in verbs)
    return frozenset(() if is_the_verb else range(cue.first, cue.stop))


def _room_in(request: Request, cues: Sequence[str], *, is_listing: bool) -> Iterator[Opening]:
    """Ranked: what a cue asks for, a party that is lacking, another name that is lacking, then one more line."""
    intent, filled = MENU[request.intent], _filled(request)

    def openings(need: int, slot: Slot, kinds: Iterable[str]) -> Iterator[Opening]:
        has_room = slot.name not in filled or slot.line or slot.repeats or (slot.fans_out and is_listing)
        rank = need, not _owns_verb(request), not slot.is_party
        return (Opening((*rank, kind != "customer"), slot, kind) for kind in kinds if has_room)

    longest = next((cue for cue in cues if cue in intent.cued), "")
    cue = longest if _taking(intent.cued.get(longest, ())) else ""
    cued = [one for slot in intent.cued.get(cue, ()) for one in openings(0, slot, slot.catalogs)]
    yield from cued
    if cue and not any(one in intent.verbs for one in cues) and (cued or cue not in english.FILLER):
        return
    for slot in (one for one in intent.slots if one.bare):
        need = 3 if slot.name in filled else 1 if slot.is_party else 2
        yield from openings(need, slot, [kind for kind in slot.catalogs if kind in _UNCUED])


def _taking(slots: Iterable[Slot]) -> list[Slot]:
    """Those whose cue is followed by a value."""
    return [slot for slot in slots if slot.kind is not Kind.FLAG]


def _owns_verb(request: Request) -> bool:
    """True of "invoice" for an invoice, though it can also bring in a vendor's bill."""
    return any(verb.cue == MENU[request.intent].verbs[0] for verb in request.of(VERB))


def _required(request: Request) -> list[Slot]:
    filled = _filled(request)
    return [slot for slot in MENU[request.intent].slots if slot.required and slot.name not in filled]


def _filled(request: Request) -> set[str]:
    slots = [slot for value in request.values if (slot := MENU[request.intent].slot.get(value.slot))]
    return {name for slot in slots for name in (slot.name, *slot.excludes)}
