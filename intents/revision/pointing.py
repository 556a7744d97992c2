"""Revisions that point at a value the request holds: `change 500 to 600`, `remove the discount`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from intents.declaration import Intent
from intents.request import FIGURES, VERB, Kind, Request, Value
from intents.revision.draft import Revision, anchors_of, is_only_filler, is_same
from intents.scan.marks import Mark, Scan
from intents.vocabulary import english


def swaps(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    found = {}
    before_to = [mark for mark in scan.marks if scan.word(mark.stop) == "to"]
    for old, new in product(before_to, scan.marks):
        if new.first != old.stop + 1 or not is_only_filler(scan, range(old.first, new.stop), frozenset({"from"})):
            continue
        for held in request.values:
            if is_same(scan, intent, held, old.value) and (value := _in_place_of(intent, held, old, new)):
                found[held] = Revision(f"Change {_place(request, intent, held)}", request.swapping(held, value))
    return list(found.values())


def removals(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    said = {phrase.text for phrase in scan.phrases}
    flags = {cue for slot in intent.slots if slot.kind is Kind.FLAG for cue in slot.cues}
    is_no_and_a_word = scan.word(0) == "no" and len(scan.words) == 2
    if (said.isdisjoint(english.REMOVALS - {"no"}) and not is_no_and_a_word) or not said.isdisjoint(flags):
        return []
    found = {}
    for tokens, held in _mentioned(request, intent, scan):
        if is_only_filler(scan, tokens, english.REMOVALS):
            is_line = intent.slot[held.slot].anchor
            kept = tuple(one for one in request.values if one != held and not (is_line and one.line == held.line))
            found[held] = Revision(f"Remove {_place(request, intent, held)}", replace(request, values=kept))
    return list(found.values())


def _in_place_of(intent: Intent, held: Value, old: Mark, new: Mark) -> Value | None:
    """The new value, if it can stand where the held one does. In "change 3 to 4", 4 keeps the unit of "3 hrs"."""
    placed = replace(new.value, slot=held.slot, cue=held.cue, line=held.line, leads=held.leads)
    if held.kind in FIGURES and new.kind is old.kind is Kind.AMOUNT:
        return replace(placed, kind=held.kind, unit=held.unit)
    is_other_catalog = new.kind is Kind.NAME and new.tiers.keys().isdisjoint(intent.slot[held.slot].catalogs)
    return placed if new.kind is held.kind and not is_other_catalog else None


def _mentioned(request: Request, intent: Intent, scan: Scan) -> Iterator[tuple[range, Value]]:
    """Each held value that some tokens name, by its slot or by itself."""
    for held in (value for value in request.values if value.slot != VERB):
        slot = intent.slot[held.slot]
        names = {slot.label, *slot.cues} - english.FILLER
        yield from ((range(one.first, one.stop), held) for one in scan.phrases if one.text in names)
        yield from ((range(one.first, one.stop), held) for one in scan.marks if is_same(scan, intent, held, one.value))


def _place(request: Request, intent: Intent, value: Value) -> str:
    anchor = anchors_of(request, intent).get(value.line)
    if anchor and anchor != value:
        return f"“{value.quote}” on “{anchor.quote}”"
    return f"“{value.quote}”, the {intent.slot[value.slot].label}"
