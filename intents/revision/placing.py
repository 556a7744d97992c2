"""Lands typed line values among a request's lines: on one of them, in place of one, or as a new one."""

from collections.abc import Sequence
from dataclasses import replace

from intents.declaration import Intent
from intents.request import FIGURES, Kind, Request, Value
from intents.revision.draft import Revision, adds, anchors_of, is_same, lines_of, records_of, said_in
from intents.revision.lines import name_of, side_of, without_lines
from intents.scan.marks import Scan
from intents.vocabulary import english, revising

_MOST_WAYS = 12
_LARGEST_PLAIN_COUNT = 20
_LARGEST_LIKELY_COUNT = 100


def is_count(request: Request, amount: Value) -> bool:
    """Whether a bare number is the "3" of "3 pumps", which a typed quantity then replaces."""
    figures = [one for one in request.values if one.line == amount.line and one.kind in FIGURES]
    return all(one.kind is not Kind.QUANTITY for one in figures) and (
        len(figures) > 1 or (amount.number or 0) <= _LARGEST_PLAIN_COUNT
    )


def on_line(request: Request, intent: Intent, line: int, values: Sequence[Value]) -> list[Revision]:
    """The values on a line that is known. A new item or account with figures of its own keeps none of the old ones."""
    figures = [value for value in values if value.kind in FIGURES]
    has_anchor = any(intent.slot[value.slot].anchor for value in values)
    if has_anchor and any(value.kind is not Kind.RATE and intent.slot[value.slot].bare for value in figures):
        kept = (one for one in request.values if one.line != line or one.kind not in FIGURES)
        request = replace(request, values=tuple(kept))
    held = [one for one in request.values if one.line == line and one.kind in FIGURES]
    is_priced = any("rate" in intent.slot[value.slot].cues for value in figures)
    if is_priced and len(held) == 1 and held[0].kind is Kind.AMOUNT and intent.slot[held[0].slot].bare:
        # Beside a price, the 500 of "500 design" would pass for a count.
        request = request if held[0].leads and is_count(request, held[0]) else request.swapping(held[0], None)
    plain = _on(request, intent, line, values)
    if counted := _as_quantity(request, intent, values, line):
        return [counted, Revision(f"An amount of {values[0].quote}", plain)]
    return [Revision("", plain)]


def on_one_of(request: Request, intent: Intent, lines: Sequence[int], values: Sequence[Value]) -> list[Revision]:
    verb = "In place of" if any(intent.slot[value.slot].anchor for value in values) else "On"
    return [
        _labelled(f"{verb} {name_of(request, intent, line)}" if len(lines) > 1 else "", placed)
        for line in lines
        for placed in on_line(request, intent, line, values)
    ]


def _with(request: Request, intent: Intent, value: Value, *, on_every_line: bool = False) -> Request:
    slot = intent.slot[value.slot]
    gone = {*slot.excludes, *(() if slot.repeats else (slot.name,))}
    old = [one for one in request.values if one.slot in gone and (on_every_line or one.line == value.line)]
    keeps_count = len(old) > 1 or (value.is_money and bool(old) and is_count(request, old[0]))
    if value.kind is Kind.AMOUNT and keeps_count and old[0].leads:
        old = old[:1] if value.leads and len(old) > 1 else old[1:]
    if value.kind is Kind.QUANTITY:
        old += [one for one in request.values if one.line == value.line and one.leads and is_count(request, one)]
    leads = value.leads or (value.is_whole_number and any(one.leads for one in old))
    cue = next((one.cue for one in old if one.cue in english.PARTS and one.slot == value.slot), value.cue)
    kept = [one for one in request.values if one not in old]
    # A count comes before its line's amount.
    at = request.values.index(old[0]) if leads and old and old[0].leads else len(kept)
    return replace(request, values=(*kept[:at], replace(value, leads=leads, cue=cue), *kept[at:]))


def _on(request: Request, intent: Intent, line: int | None, values: Sequence[Value]) -> Request:
    for value in values:
        request = _with(request, intent, replace(value, line=line), on_every_line=line is None)
    return request


def _added(request: Request, intent: Intent, values: Sequence[Value]) -> Request:
    line = lines_of(request)[-1] + bool(anchors_of(request, intent))
    if not any(one.line == line for one in request.values):
        return replace(request, values=(*request.values, *(replace(one, line=line) for one in values)))
    return _on(request, intent, line, values)


def _labelled(label: str, revision: Revision) -> Revision:
    return replace(revision, label=", ".join(filter(None, (label, revision.label))))


def _anchor(intent: Intent, values: Sequence[Value]) -> Value | None:
    return next((value for value in values if intent.slot[value.slot].anchor), None)


def same_lines(request: Request, intent: Intent, scan: Scan, anchor: Value | None) -> list[int]:
    held = anchors_of(request, intent).items()
    return [line for line, old in held if anchor and line is not None and is_same(scan, intent, old, anchor)]


def with_lines(request: Request, intent: Intent, scan: Scan, typed: Sequence[Sequence[Value]]) -> list[Revision]:
    anchors = list(filter(None, (_anchor(intent, values) for values in typed)))
    named = {line for anchor in anchors for line in same_lines(request, intent, scan, anchor)}
    free = [line for line in anchors_of(request, intent) if line is not None and line not in named]
    bare = [values[0] for values in typed if len(values) == 1 and values[0] in anchors]
    if named and any(not same_lines(request, intent, scan, name) for name in bare):
        # "2 hrs of design to training" doesn't put training in place of some other line.
        return []
    if len(typed) > 1 and any(
        len(values) == 1 and same_lines(request, intent, scan, _anchor(intent, values)) for values in typed
    ):
        # In "design and training are for may", what follows the last name is for them all.
        shared = [value for values in typed for value in values if value not in anchors]
        is_last = all(value.span > anchors[-1].span for value in shared) or all(
            one.span < anchors[0].span for one in shared
        )
        if (
            len(named) != len(anchors)
            or not is_last
            or any(one.kind in FIGURES and intent.slot[one.slot].bare for one in shared)
        ):
            return []
        typed = [[anchor, *shared] for anchor in anchors]
    elif len(anchors) == len(typed) > 1 and free and not named and not adds(scan):
        alone, beside = without_lines(request, intent, free), request
        for values in typed:
            alone, beside = _added(alone, intent, values), _added(beside, intent, values)
        is_sure = len(free) == 1 and not said_in(scan).isdisjoint(english.REPLACING)
        return [Revision("Use these lines instead", alone), *([] if is_sure else [Revision("Add these lines", beside)])]
    options = [Revision("", request)]
    for values in typed:
        options = [
            replace(_labelled(option.label, placed), is_guess=option.is_guess or placed.is_guess)
            for option in options[:_MOST_WAYS]
            for placed in _placed(option.request, intent, scan, values, free)
        ]
    return options


def _placed(
    request: Request, intent: Intent, scan: Scan, values: Sequence[Value], free: Sequence[int]
) -> list[Revision]:
    """The ways that one typed line could land among the request's lines. It may replace one that is `free`."""
    anchor, said, is_added = _anchor(intent, values), said_in(scan), adds(scan)
    has_figure = any(value.kind in FIGURES and intent.slot[value.slot].bare for value in values)
    added = _added(request, intent, values)
    if anchor is None:
        found = [Revision("", added)] if is_added and has_figure else _without_anchor(request, intent, values)
        # "move it to next month" is more likely about the date.
        is_period = all(value.kind is Kind.PERIOD for value in values) and "for" not in said
        if is_period and not request.of(values[0].slot):
            return [replace(_labelled(f"Describe it as “{values[0].quote}”", one), is_guess=True) for one in found]
        return found
    sides = {side_of(value.cue) for value in request.of(intent.side.name)} if intent.side else set()
    is_new_side = any(intent.slot[value.slot].is_side and side_of(value.cue) not in sides for value in values)
    adding = Revision(f"Add a line for “{anchor.quote}”", added)
    same = same_lines(request, intent, scan, anchor)
    is_part = any(value.cue in english.PARTS for value in values) and not same
    is_attribute = bool(same) and len(values) > 1 and not has_figure
    is_sure = is_added and not is_attribute and not (same and said.isdisjoint(revising.SURE_ADDITIONS))
    if not anchors_of(request, intent) or is_new_side or is_part or is_sure or not (same or free):
        return [Revision("", added)]
    if same:
        rest = [value for value in values if value != anchor]
        held = anchors_of(request, intent)[same[0]]
        if len(same) == 1 and _narrows(scan, intent, anchor, held):
            request = request.swapping(held, replace(anchor, line=held.line))
        changes = on_one_of(request, intent, same, rest)
        is_either = is_added and has_figure
        return [adding, *(_labelled(f"Change “{held.quote}”", one) for one in changes)] if is_either else changes
    swaps = [
        _labelled(f"In place of {name_of(request, intent, line)}", one)
        for line in free
        for one in on_line(request, intent, line, values)
    ]
    return swaps if len(values) == 1 or not said.isdisjoint(english.REPLACING) else [adding, *swaps]


def _narrows(scan: Scan, intent: Intent, typed: Value, held: Value) -> bool:
    catalogs = intent.slot[held.slot].catalogs
    return records_of(scan, catalogs, typed) < records_of(scan, catalogs, held)


def _without_anchor(request: Request, intent: Intent, values: Sequence[Value]) -> list[Revision]:
    if all(intent.slot[value.slot].trailing in ("all", "ask") for value in values):
        return [Revision("", _on(request, intent, None, values))]
    lines = lines_of(request)
    held = [one for one in request.values if one.line is not None]
    is_cost = any("account" in intent.slot[one.slot].catalogs for one in anchors_of(request, intent).values())
    is_counted = any(one.kind in (Kind.QUANTITY, Kind.RATE) or one.leads for one in held)
    if is_cost and not (is_counted or intent.edits) and all(value.kind is Kind.QUANTITY for value in values):
        # "x2" doubles nothing on a cost that has only an amount.
        return []
    figured = [line for line in lines if any(one.line == line and one.kind in FIGURES for one in held)]
    # One amount serves both sides of an entry, but an item with no figure is still waiting for its own.
    if len(figured) == 1 and all(value.kind in FIGURES for value in values) and "item" not in intent.catalogs:
        lines = figured
    # "12 hrs" is for the line that has hours, and "rate 140" for one that has a count.
    for value in values:
        counted = {one.line for one in held if one.kind is Kind.QUANTITY or (one.leads and is_count(request, one))}
        alike = {one.line for one in held if one.kind is Kind.QUANTITY and value.unit and one.unit == value.unit}
        is_price = value.kind in FIGURES and "rate" in intent.slot[value.slot].cues
        lines = [line for line in lines if line in (alike or (counted if is_price else set()))] or lines
    return on_one_of(request, intent, lines, values)


def _as_quantity(request: Request, intent: Intent, values: Sequence[Value], line: int) -> Revision | None:
    """After "6 hrs", "make it 8" may be hours or money."""
    counts = [one for one in request.values if one.kind is Kind.QUANTITY and one.line == line]
    if len(values) != 1 or not counts:
        return None
    value = values[0]
    if value.kind is not Kind.AMOUNT or value.cue or value.is_money or (value.number or 0) > _LARGEST_LIKELY_COUNT:
        return None
    counted = replace(value, kind=Kind.QUANTITY, slot=counts[0].slot, unit=counts[0].unit, line=line, leads=False)
    return Revision(f"A quantity of {value.quote}", _with(request, intent, counted))
