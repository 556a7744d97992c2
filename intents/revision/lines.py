"""Finds the lines that a revision points at: `line 2`, `the last line`, `the design`, `the credit`."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from intents.declaration import Intent
from intents.request import Kind, Request, Value
from intents.revision.draft import anchors_of, is_same, lines_of, spotted
from intents.scan.marks import Mark, Scan
from intents.vocabulary import revising

_NOUNS = ("line", "item", "one")


class Pointer(NamedTuple):
    """These tokens may mean any of the lines. With `is_name` they are the line's own item or account."""

    tokens: range
    lines: tuple[int, ...]
    is_name: bool = False


def pointers(request: Request, intent: Intent, scan: Scan) -> list[Pointer]:
    """In the order typed. A side is one only where nothing else points."""
    found = [*_by_place(request, scan), *_by_name(request, intent, scan)] or list(_by_side(request, intent, scan))
    return sorted(found, key=lambda one: one.tokens.start)


def name_of(request: Request, intent: Intent, line: int) -> str:
    anchors = anchors_of(request, intent)
    place = f"line {lines_of(request).index(line) + 1}"
    if line not in anchors:
        return place
    is_repeated = sum(one.quote == anchors[line].quote for one in anchors.values()) > 1
    return f"“{anchors[line].quote}”" + (f", {place}" if is_repeated else "")


def without_lines(request: Request, intent: Intent, lines: Collection[int]) -> Request:
    """A side that held for the lines after it is said on each of them first."""
    sides = [replace(side, line=line) for line, side in sides_of(request, intent).items()]
    return replace(
        request, values=tuple(one for one in dict.fromkeys((*request.values, *sides)) if one.line not in lines)
    )


def sides_of(request: Request, intent: Intent) -> dict[int, Value]:
    """The debit or credit of each line. One that is typed before an account holds until the next."""
    typed = {value.line: value for value in request.of(intent.side.name)} if intent.side else {}
    lines, anchors = lines_of(request), anchors_of(request, intent)
    carries = lines[0] in typed and lines[0] in anchors and typed[lines[0]].span < anchors[lines[0]].span
    carries = carries and len({side_of(value.cue) for value in typed.values()}) > 1
    sides: dict[int, Value] = {}
    for before, line in zip([lines[0], *lines], lines, strict=False):
        if line in typed or carries:
            sides[line] = typed.get(line) or sides[before]
    return sides


def side_of(cue: str) -> str:
    return next((side for side in revising.OTHER_SIDE if cue.startswith(side)), cue)


def _by_place(request: Request, scan: Scan) -> Iterator[Pointer]:
    lines, places = lines_of(request), spotted(scan, revising.PLACES)
    for place in places:
        noun, at = scan.word(place.stop), revising.PLACES[place.text]
        if noun in _NOUNS and at < len(lines) and (noun != "one" or len(lines) > 1):
            yield Pointer(range(place.first, place.stop + 1), (lines[at],))
    for mark in scan.of_kind(Kind.AMOUNT):
        first = mark.first - 1 - (scan.word(mark.first - 1) == "#")
        number = int(mark.value.number or 0) if mark.value.is_whole_number else 0
        is_placed = any(place.stop == first for place in places)
        if scan.word(first) == "line" and 0 < number <= len(lines) and not is_placed:
            yield Pointer(range(first, mark.stop), (lines[number - 1],))


def _by_name(request: Request, intent: Intent, scan: Scan) -> Iterator[Pointer]:
    anchors = anchors_of(request, intent)
    names = [mark for mark in scan.of_kind(Kind.NAME) if not intent.catalogs.isdisjoint(mark.tiers)]
    for mark in names:
        if not any(_is_inside(mark, other) for other in names):
            lines = tuple(
                line
                for line, held in anchors.items()
                if line is not None and is_same(scan, intent, held, mark.value)
                if not mark.value.quote.isdigit() or mark.value.quote == held.quote
            )
            if lines:
                yield Pointer(range(mark.first, mark.stop), lines, is_name=True)


def _is_inside(mark: Mark, other: Mark) -> bool:
    return other.first <= mark.first and mark.stop <= other.stop and other.stop - other.first > mark.stop - mark.first


def _by_side(request: Request, intent: Intent, scan: Scan) -> Iterator[Pointer]:
    sides = sides_of(request, intent)
    for phrase in spotted(scan, revising.OTHER_SIDE):
        if lines := tuple(line for line, side in sides.items() if side_of(side.cue) == phrase.text):
            yield Pointer(range(phrase.first, phrase.stop + (scan.word(phrase.stop) in ("side", "account"))), lines)
