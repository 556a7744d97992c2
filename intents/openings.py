"""What a half-typed request still lacks, and which names could stand at one place in it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from intents.declaration import Intent, Slot
from intents.menu import LEXICON, MENU
from intents.request import FIGURES, VERB, Kind, Request
from intents.scan.marks import Company, Scan
from intents.scan.scanner import scan_message
from intents.shorthand.clauses import read_message
from intents.shorthand.steps import Stretch
from intents.vocabulary import english

# Classes, terms and the like are offered only after their cue.
_UNCUED = ("customer", "vendor", "employee", "item", "account")
_FREE_TEXT = (Kind.TEXT, Kind.TAG, Kind.EMAIL)
_LISTING = ("and", ",", "+")


class Opening(NamedTuple):
    """A slot, and one of its catalogs. The lower the `rank`, the more the sentence needs it."""

    rank: int
    slot: Slot
    kind: str


_ANY_NAME = [Opening(0, Slot(kind, Kind.NAME, catalogs=(kind,)), kind) for kind in _UNCUED]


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


def open_slots(before: str, typed: str, after: str, company: Company, setting: Setting) -> list[Opening]:
    """The slots that a name could fill where `typed` stands, likeliest first."""
    if _is_in_free_text(before, typed, company):
        return []
    scan = scan_message(before + after, company, LEXICON)
    stop = scan.tokens_in(len(before), len(before))[0]
    cues, is_listing = _cues_before(scan, stop), scan.word(stop - 1) in _LISTING
    requests = _requests_at(scan, stop, cues)
    if setting.intent and all(map(_could_be_a_revision, requests)):
        return _in_revision(scan, stop, MENU[setting.intent], setting.asked)
    openings = [one for request in requests for one in _room_in(request, cues, is_listing=is_listing)]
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
        return [Opening(0, intent.slot[asked], kind) for kind in intent.slot[asked].catalogs]
    openings = _room_in(Request(intent.name, (), ()), cues, is_listing=False)
    return sorted((one._replace(rank=int(not one.slot.line)) for one in openings), key=lambda one: one.rank)


def _is_in_free_text(before: str, typed: str, company: Company) -> bool:
    if before.count("[") > before.count("]") or sum(map(before.count, '"“”')) % 2:
        return True
    if LEXICON.text_cues.isdisjoint(phrase.text for phrase in LEXICON.find(before.lower().replace(":", " ").split())):
        return False
    marks = scan_message(before + typed, company, LEXICON).of_kind(*_FREE_TEXT)
    return any(mark.value.span.end > len(before) for mark in marks)


def _cues_before(scan: Scan, stop: int) -> list[str]:
    """The known phrases that end just before the token, longest first."""
    while scan.word(stop - 1) in english.ARTICLES | {":"}:
        stop -= 1
    return [phrase.text for phrase in sorted(scan.phrases) if phrase.stop == stop]


def _requests_at(scan: Scan, stop: int, cues: Sequence[str]) -> list[Request]:
    """The best reading, under each intent that fits, of the request that the token is in."""
    # A cue that still lacks its name would count as a word left unread.
    waits = bool(cues) and cues[0] not in LEXICON.by_verb
    dangling = (range(one.first, one.stop) for one in scan.phrases if waits and (one.stop, one.text) == (stop, cues[0]))
    parts = read_message(Stretch(scan, 0, len(scan.tokens), frozenset(next(dangling, ()))), LEXICON)
    best: dict[str, Request] = {}
    for part in [part for part in parts if part.stretch.first <= stop][-1:]:
        for reading in part.readings:
            best.setdefault(reading.request.intent, reading.request)
    return list(best.values())


def _room_in(request: Request, cues: Sequence[str], *, is_listing: bool) -> Iterator[Opening]:
    """Ranked: what a cue asks for, a party that is lacking, another name that is lacking, then one more line."""
    intent, filled = MENU[request.intent], _filled(request)
    cue = next((cue for cue in cues if cue in intent.cued), None)
    cued = [slot for slot in intent.cued.get(cue or "", ()) if slot.catalogs]
    is_verb = any(one in intent.verbs for one in cues)
    yield from (Opening(0, slot, kind) for slot in cued for kind in slot.catalogs)
    if cue and not is_verb and (cued or cue not in english.FILLER):
        return
    for slot in (one for one in intent.slots if one.bare):
        is_free = slot.name not in filled
        if is_free or slot.line or (slot.fans_out and is_listing):
            rank = (1 if slot.is_party and not slot.line else 2) if is_free else 3
            yield from (Opening(rank, slot, kind) for kind in slot.catalogs if kind in _UNCUED)


def _filled(request: Request) -> set[str]:
    slots = [slot for value in request.values if (slot := MENU[request.intent].slot.get(value.slot))]
    return {name for slot in slots for name in (slot.name, *slot.excludes)}
