"""Puts newly typed values into a request: in place of old ones, on one of its lines, or as a new line."""

from collections.abc import Sequence
from dataclasses import replace

from intents.declaration import Intent
from intents.request import FIGURES, VERB, Kind, Request, Value
from intents.revision.draft import Revision, anchors_of, is_same
from intents.scan.marks import Scan
from intents.vocabulary import english

_MOST_WAYS = 12
_LARGEST_PLAIN_COUNT = 20
_LARGEST_LIKELY_COUNT = 100


def merged(request: Request, intent: Intent, scan: Scan, typed: Sequence[Value], said: set[str]) -> list[Revision]:
    party = next((value for value in typed if intent.slot[value.slot].is_party), None)
    is_new_party = party is not None and any(not is_same(scan, intent, old, party) for old in request.of(party.slot))
    has_line = any(intent.slot[value.slot].anchor or value.kind in FIGURES for value in typed)
    is_pointed_at = party is not None and (party.cue == "to" if "add" in said else "change" in said and not party.cue)
    if is_new_party and has_line and is_pointed_at:
        # "change acme to 350" and "add 2 pumps to acme" are about some other card or record.
        return []
    if any(value.kind is Kind.NEW_NAME and not value.cue for value in typed) and said.isdisjoint(english.REPLACING):
        # Any words at all could be a new name.
        return []
    if any(intent.slot[value.slot].deducts and value.leads for value in typed):
        # "take off 1 pump" is no discount.
        return []
    if party and is_new_party and has_line and said.isdisjoint(english.REPLACING):
        return [
            Revision("A new card", Request(request.intent, (*request.of(VERB), *typed), request.messages), is_new=True)
        ]
    for value in typed:
        if not intent.slot[value.slot].line:
            # "add 50" to a payment of 500 doesn't make it 50.
            slot = intent.slot[value.slot]
            if _adds(said) and not value.cue and not slot.repeats and not slot.is_party and request.of(slot.name):
                return []
            if slot.kind is Kind.NUMBER and not _adds(said):
                request = replace(
                    request, values=tuple(one for one in request.values if one.slot != slot.name or one in typed)
                )
            request = _with(request, intent, value)
    options = [Revision("", request)]
    for line in dict.fromkeys(value.line for value in typed if intent.slot[value.slot].line):
        values = [value for value in typed if intent.slot[value.slot].line and value.line == line]
        options = [
            Revision(", ".join(filter(None, (option.label, placed.label))), placed.request)
            for option in options[:_MOST_WAYS]
            for placed in _placed(option.request, intent, scan, values, said)
        ]
    if party and is_new_party and said.isdisjoint(english.REPLACING):
        return [
            Revision(f"{label} “{party.quote}” {option.label}".strip(), option.request, is_new)
            for option in options
            for label, is_new in (("Change this card to", False), ("A second card, for", True))
        ]
    return options


def _adds(said: set[str]) -> bool:
    return not said.isdisjoint(english.ADDITIONS) and said.isdisjoint(english.REPLACING)


def _with(request: Request, intent: Intent, value: Value, *, on_every_line: bool = False) -> Request:
    slot = intent.slot[value.slot]
    gone = {*slot.excludes, *(() if slot.repeats else (slot.name,))}
    old = [one for one in request.values if one.slot in gone and (on_every_line or one.line == value.line)]
    keeps_count = len(old) > 1 or (value.is_money and bool(old) and _is_count(request, old[0]))
    if value.kind is Kind.AMOUNT and keeps_count and old[0].leads:
        old = old[1:]
    if value.kind is Kind.QUANTITY:
        old += [one for one in request.values if one.line == value.line and one.leads and _is_count(request, one)]
    leads = value.leads or (value.is_whole_number and any(one.leads for one in old))
    return replace(request, values=(*(one for one in request.values if one not in old), replace(value, leads=leads)))


def _is_count(request: Request, amount: Value) -> bool:
    """Whether a bare number is the "3" of "3 pumps", which a typed quantity then replaces."""
    figures = [one for one in request.values if one.line == amount.line and one.kind in FIGURES]
    return all(one.kind is not Kind.QUANTITY for one in figures) and (
        len(figures) > 1 or (amount.number or 0) <= _LARGEST_PLAIN_COUNT
    )


def _on(request: Request, intent: Intent, line: int | None, values: Sequence[Value]) -> Request:
    for value in values:
        request = _with(request, intent, replace(value, line=line), on_every_line=line is None)
    return request


def _placed(request: Request, intent: Intent, scan: Scan, values: Sequence[Value], said: set[str]) -> list[Revision]:
    """The ways that one typed line could land among the request's lines."""
    anchors = anchors_of(request, intent)
    lines = sorted({value.line for value in request.values if value.line is not None}) or [0]
    anchor = next((value for value in values if intent.slot[value.slot].anchor), None)
    is_added = _adds(said)
    added = _on(request, intent, lines[-1] + bool(anchors), values)
    if anchor is None:
        is_another_line = is_added and any(value.kind in FIGURES and intent.slot[value.slot].bare for value in values)
        return [Revision("", added)] if is_another_line else _without_anchor(request, intent, values, lines)
    sides = {value.cue for value in request.of(intent.side.name)} if intent.side else set()
    if not anchors or is_added or any(intent.slot[value.slot].is_side and value.cue not in sides for value in values):
        return [Revision("", added)]
    if same := [line for line, old in anchors.items() if is_same(scan, intent, old, anchor)]:
        rest = [value for value in values if value != anchor]
        return [
            Revision(f"Change line {lines.index(line or 0) + 1}", _on(request, intent, line, rest)) for line in same
        ]
    swaps = [
        Revision(f"In place of “{old.quote}”", _on(request, intent, line, values)) for line, old in anchors.items()
    ]
    is_replacing = len(values) == 1 or not said.isdisjoint(english.REPLACING)
    return swaps if is_replacing else [Revision(f"Add a line for “{anchor.quote}”", added), *swaps]


def _without_anchor(request: Request, intent: Intent, values: Sequence[Value], lines: Sequence[int]) -> list[Revision]:
    if all(intent.slot[value.slot].trailing in ("all", "ask") for value in values):
        return [Revision("", _on(request, intent, None, values))]
    if counted := _as_quantity(request, intent, values, lines):
        return [*counted, Revision(f"An amount of {values[0].quote}", _on(request, intent, lines[0], values))]
    figured = [line for line in lines if any(one.line == line and one.kind in FIGURES for one in request.values)]
    # One amount serves both sides of an entry, but an item with no figure is still waiting for its own.
    if len(figured) == 1 and all(value.kind in FIGURES for value in values) and "item" not in intent.catalogs:
        lines = figured
    anchors = anchors_of(request, intent)
    return [
        Revision(
            f"On “{anchors[line].quote}”" if len(lines) > 1 and line in anchors else "",
            _on(request, intent, line, values),
        )
        for line in lines
    ]


def _as_quantity(request: Request, intent: Intent, values: Sequence[Value], lines: Sequence[int]) -> list[Revision]:
    """After "6 hrs", "make it 8" may be hours or money."""
    counts = [one for one in request.values if one.kind is Kind.QUANTITY and one.line is not None]
    value = values[0]
    if len(values) > 1 or len(lines) > 1 or not counts or value.kind is not Kind.AMOUNT or value.cue or value.is_money:
        return []
    if (value.number or 0) > _LARGEST_LIKELY_COUNT:
        return []
    counted = replace(value, kind=Kind.QUANTITY, slot=counts[0].slot, unit=counts[0].unit, line=counts[0].line)
    return [Revision(f"A quantity of {value.quote}", _with(request, intent, counted))]
