"""Revisions that take something away: `remove line 2`, `no discount`, `only the design`."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from intents.declaration import Intent
from intents.request import FIGURES, VERB, Kind, Request, Value
from intents.revision.draft import Revision, is_only_filler, is_same, lines_of, spotted, tokens_of
from intents.revision.lines import name_of, pointers, without_lines
from intents.revision.pointing import place_of
from intents.scan.marks import Scan
from intents.vocabulary import english, revising

_MOST_WAYS = 8
_WORDS = english.REMOVALS | {"take", "off", "out"}


def removals(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    if not _asks_to_remove(intent, scan):
        return []
    pointed = pointers(request, intent, scan)
    # "remove 3 pumps" is the whole line, where it has three.
    figures = [
        one
        for one in request.values
        if one.kind in FIGURES and intent.slot[one.slot].bare and any(one.line in found.lines for found in pointed)
    ]
    said = [mark for mark in scan.of_kind(*FIGURES) if any(is_same(scan, intent, one, mark.value) for one in figures)]
    used = {at for one in pointed for at in one.tokens} | {at for one in said for at in range(one.first, one.stop)}
    if pointed and is_only_filler(scan, used, _WORDS):
        return [
            Revision(
                f"Remove {' and '.join(name_of(request, intent, line) for line in lines)}",
                without_lines(request, intent, lines),
            )
            for lines in islice(product(*(one.lines for one in pointed)), _MOST_WAYS)
        ]
    found = {}
    # In "remove the discount on design", the name only says which discount.
    where = {at for one in pointed[:1] for at in one.tokens}
    for tokens, held in _mentioned(request, intent, scan):
        is_there = bool(pointed) and held.line in pointed[0].lines and not intent.slot[held.slot].anchor
        if is_only_filler(scan, {*tokens, *(where if is_there else ())}, _WORDS | {"from"}):
            found[held] = Revision(f"Remove {place_of(request, intent, held)}", _without(request, intent, held))
    return list(found.values())


def keepings(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    """Reads "only the design". After "10% off", that may as well say what the discount is for."""
    only, pointed = spotted(scan, revising.ONLY), pointers(request, intent, scan)
    kept = {line for one in pointed for line in one.lines}
    used = tokens_of(only) | {at for one in pointed for at in one.tokens}
    others = set(lines_of(request)) - kept
    if not (only and pointed and others) or intent.side or not is_only_filler(scan, used):
        return []
    names = " and ".join(name_of(request, intent, line) for line in sorted(kept))
    shared = [one for one in request.values if one.slot != VERB and intent.slot[one.slot].line and one.line is None]
    narrowed = [
        Revision(
            f"“{one.quote}” is only for {names}",
            replace(request, values=(*request.swapping(one, None).values, *(replace(one, line=at) for at in kept))),
        )
        for one in shared
    ]
    dropping = Revision(f"Keep only {names}", without_lines(request, intent, others))
    if {"on", "for", "to"}.isdisjoint(scan.words):
        return [dropping, *narrowed]
    return narrowed or [replace(dropping, is_guess=True)]


def _asks_to_remove(intent: Intent, scan: Scan) -> bool:
    """False for "no tax", which is a value."""
    flags = {cue for slot in intent.slots if slot.kind is Kind.FLAG for cue in slot.cues}
    values = tokens_of(one for one in scan.phrases if one.text in flags and one.stop - one.first > 1)
    said = {one.text for one in scan.phrases if one.first not in values}
    is_taken_off = "take" in said and not {"off", "out"}.isdisjoint(scan.words)
    opener = next((at for at, word in enumerate(scan.words) if word and word not in english.FILLER | {"but"}), 0)
    is_no_and_a_word = scan.word(opener) == "no" and opener not in values and scan.word(opener + 1).isalpha()
    return is_taken_off or is_no_and_a_word or not said.isdisjoint(english.REMOVALS - {"no"})


def _without(request: Request, intent: Intent, held: Value) -> Request:
    is_line = intent.slot[held.slot].anchor and held.line is not None
    return without_lines(request, intent, [held.line or 0]) if is_line else request.swapping(held, None)


def _mentioned(request: Request, intent: Intent, scan: Scan) -> Iterator[tuple[range, Value]]:
    """Each held value that some tokens name, by its slot or by itself."""
    for held in (value for value in request.values if value.slot != VERB):
        slot = intent.slot[held.slot]
        names = {slot.label, *slot.cues} - english.FILLER
        yield from ((range(one.first, one.stop), held) for one in scan.phrases if one.text in names)
        yield from ((range(one.first, one.stop), held) for one in scan.marks if is_same(scan, intent, held, one.value))
