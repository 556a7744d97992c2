"""Revisions that move a figure from where it is: `2 more hrs`, `take off 1 pump`, `bump it by 250`."""

from dataclasses import replace
from decimal import Decimal

from intents.declaration import Intent
from intents.request import FIGURES, VERB, Kind, Request, Value
from intents.revision.draft import Revision, is_only_filler, reworded, spotted, tokens_of
from intents.revision.lines import Pointer, pointers
from intents.revision.placing import is_count
from intents.revision.pointing import place_of
from intents.scan.marks import Scan
from intents.vocabulary import english, revising

_WAYS = revising.MORE | revising.MOVES | revising.TAKES
_BESIDES = frozenset({"off", "from", "out"})
_PRICES = frozenset({"rate", "price"})


def with_target(scan: Scan) -> Scan:
    """In "lower it to 400" the verb only says that 400 replaces something."""
    moves = spotted(scan, revising.MOVES)
    has_target = any(scan.word(mark.first - 1) == "to" for mark in scan.of_kind(*FIGURES, Kind.PERCENT))
    return reworded(scan, moves, "instead") if moves and has_target else scan


def steps(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    ways, pointed = spotted(scan, _WAYS), pointers(request, intent, scan)
    used = tokens_of(ways) | {at for one in pointed for at in one.tokens}
    figures = [mark for mark in scan.of_kind(Kind.AMOUNT, Kind.QUANTITY) if mark.first not in used]
    figures = [one for one in figures if one.kind is Kind.QUANTITY] or figures
    said = {way.text for way in ways}
    signs = {_WAYS[word] for word in said}
    if len(signs) != 1 or len(pointed) > 1 or len(figures) > 1 or not (figures or "another" in said) or intent.edits:
        return []
    typed = figures[0].value if figures else scan.value(Kind.AMOUNT, *ways[0][:2], number=Decimal(1))
    first, stop = scan.tokens_in(typed.span.start, typed.span.end)
    units = [at for at, word in enumerate(scan.words) if word in english.UNITS and at not in used and at >= stop]
    if typed.doubt or not is_only_filler(scan, {*used, *range(first, stop), *units[:1]}, _BESIDES | _PRICES):
        return []
    unit = typed.unit if typed.kind is Kind.QUANTITY else english.UNITS[scan.words[units[0]]] if units else None
    is_before_name = bool(pointed) and pointed[0].is_name and stop <= pointed[0].tokens.start
    is_before_name = is_before_name and not {"to", "off", "from", "on"} & set(
        scan.words[stop : pointed[0].tokens.start]
    )
    is_more = not said.isdisjoint(revising.MORE)
    if is_before_name and not is_more and signs == {1}:
        # "add 2 pumps" is another line.
        return []
    if said == {"drop"} and unit is None and scan.word(first - 1) != "by":
        return []
    if said <= revising.MOVES.keys() and scan.word(first - 1) != "by" and not {"up", "down", "drop"} & said:
        return []
    if not _PRICES.isdisjoint(scan.words):
        held = [one for one in _figures(request, pointed) if _is_price(intent, one)]
    elif unit is not None or (is_before_name and typed.is_whole_number and _counts(request, intent, pointed, None)):
        held = _counts(request, intent, pointed, unit)
    elif (
        "another" in said
        or typed.quote.isalpha()
        or (not pointed and said <= {"add", "plus"})
        or (_is_a_discount(intent, said) and scan.word(stop) != "less")
    ):
        return []
    else:
        held = _amounts(request, intent, pointed)
    change = (typed.number or Decimal(0)) * signs.pop()
    return [
        Revision(
            f"Make {place_of(request, intent, one)} {one.number + change:f}",
            _moved(request, intent, one, typed, change),
        )
        for one in held
        if one.number and not one.doubt and one.number + change > 0
    ]


def _is_a_discount(intent: Intent, said: set[str]) -> bool:
    return any(slot.deducts for slot in intent.slots) and said <= {"less", *revising.TAKES} - {"add", "plus"}


def _figures(request: Request, pointed: list[Pointer]) -> list[Value]:
    figures = [one for one in request.values if one.slot != VERB and one.kind in FIGURES]
    return [one for one in figures if one.line in pointed[0].lines] if pointed else figures


def _is_price(intent: Intent, value: Value) -> bool:
    return intent.slot[value.slot].line and not _PRICES.isdisjoint(intent.slot[value.slot].cues)


def _counts(request: Request, intent: Intent, pointed: list[Pointer], unit: str | None) -> list[Value]:
    return [
        one
        for one in _figures(request, pointed)
        if (one.kind is Kind.QUANTITY and unit in (None, "", one.unit))
        or (one.leads and "item" in intent.catalogs and is_count(request, one) and (pointed or not unit))
    ]


def _amounts(request: Request, intent: Intent, pointed: list[Pointer]) -> list[Value]:
    """Those that are all there is to their line. Beside a quantity, "up 2" could be hours or money."""
    figures = _figures(request, pointed)
    counted = {one.line for one in _counts(request, intent, pointed, None) if one.line is not None}
    plain = [one for one in figures if one.kind is Kind.AMOUNT and intent.slot[one.slot].bare]
    return [] if counted else plain


def _moved(request: Request, intent: Intent, held: Value, typed: Value, change: Decimal) -> Request:
    number = (held.number or 0) + change
    moved = replace(held, number=number, span=typed.span, leads=False)
    if held in _counts(request, intent, [], None):
        slots = (one.name for one in intent.slots if one.kind is Kind.QUANTITY and one.line)
        slot = held.slot if held.kind is Kind.QUANTITY else next(slots, held.slot)
        return request.swapping(held, replace(moved, kind=Kind.QUANTITY, slot=slot, quote=f"{number:f} x"))
    return request.swapping(held, replace(moved, quote=f"{number:,.2f}", is_money=True))
