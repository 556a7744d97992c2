"""Puts newly typed values into a request: in place of old ones, on one of its lines, or as a new line."""

from collections.abc import Sequence
from dataclasses import replace

from intents.declaration import Intent
from intents.request import FIGURES, VERB, Kind, Request, Value
from intents.revision.draft import Revision, anchors_of, is_same, lines_of, records_of, said_in, spotted
from intents.revision.lines import name_of, side_of, without_lines
from intents.scan.marks import Scan
from intents.vocabulary import english, revising

_MOST_WAYS = 12
_LARGEST_PLAIN_COUNT = 20
_LARGEST_LIKELY_COUNT = 100


def merged(request: Request, intent: Intent, scan: Scan, typed: Sequence[Value]) -> list[Revision]:
    said = said_in(scan)
    party = next((one for one in typed if intent.slot[one.slot].is_party), None)
    is_listing = party is not None and intent.slot[party.slot].repeats and adds(scan)
    held = request.of(party.slot) if party and not is_listing else []
    is_new_party = party is not None and any(not is_same(scan, intent, old, party) for old in held)
    has_line = any(intent.slot[value.slot].anchor or value.kind in FIGURES for value in typed)
    is_pointed_at = party is not None and (party.cue == "to" if "add" in said else "change" in said and not party.cue)
    if (is_new_party and has_line and is_pointed_at) or not _could_be_changes(request, intent, scan, typed):
        # "change acme to 350" and "add 2 pumps to acme" are about some other card or record.
        return []
    if is_new_party and has_line and said.isdisjoint(english.REPLACING):
        new = Request(request.intent, (*request.of(VERB), *typed), request.messages)
        return [Revision("A new card", new, is_new=True)]
    headings = [value for value in typed if not intent.slot[value.slot].line]
    second = second_cards(request, intent, typed) if _may_be_a_second_card(request, intent, scan, typed) else []
    if is_new_party:
        request = replace(request, values=tuple(one for one in request.values if one.kind is not Kind.EMAIL))
    request = _with_headings(request, intent, scan, headings)
    in_lines = [value for value in typed if intent.slot[value.slot].line]
    lines = [[one for one in in_lines if one.line == line] for line in dict.fromkeys(one.line for one in in_lines)]
    options = _with_lines(request, intent, scan, lines)
    if party and is_new_party and said.isdisjoint(english.REPLACING):
        return [
            Revision(f"{label} “{party.quote}” {option.label}".strip(), option.request, is_new)
            for option in options
            for label, is_new in (("Change this card to", False), ("A second card, for", True))
        ]
    if second and options:
        return [*second, *(replace(one, label=one.label or "Put it all on this card") for one in options)]
    return options


def second_cards(request: Request, intent: Intent, typed: Sequence[Value]) -> list[Revision]:
    """A card of its own for a typed line. It takes nothing from this one but the party."""
    if not any(intent.slot[one.slot].anchor for one in typed) or not any(one.kind in FIGURES for one in typed):
        return []
    is_named = any(intent.slot[one.slot].is_party for one in typed)
    kept = [one for one in request.values if one.slot == VERB or (intent.slot[one.slot].is_party and not is_named)]
    return [Revision("A second card", Request(request.intent, (*kept, *typed), request.messages), is_new=True)]


def _may_be_a_second_card(request: Request, intent: Intent, scan: Scan, typed: Sequence[Value]) -> bool:
    """True of "invoice them 300 design", and of "and 12 meals on the visa" where this card was paid another way."""
    if intent.edits or intent.side or not said_in(scan).isdisjoint(english.REPLACING | {"add"}):
        return False
    rivals = [
        one
        for one in typed
        if not (intent.slot[one.slot].line or intent.slot[one.slot].is_party) and intent.slot[one.slot].bare
        if one.kind is Kind.DATE or (one.kind is Kind.NAME and request.of(one.slot))
        if not any(is_same(scan, intent, held, one) for held in request.of(one.slot))
    ]
    is_held = any(_same_lines(request, intent, scan, one) for one in typed if intent.slot[one.slot].anchor)
    has_verb = any(one.first == 0 and one.text in intent.verbs for one in scan.phrases) and "too" not in scan.words
    return (has_verb or bool(rivals)) and not (is_held and not adds(scan) and not has_verb)


def adds(scan: Scan) -> bool:
    """An "and" adds only where it opens the message, and not in "and it was 600"."""
    said = said_in(scan)
    opener = next((word for word in scan.words if word.isalpha() or word == "+"), "")
    is_joined = opener in english.ADDITIONS | {"+"} or bool(spotted(scan, revising.ALSO))
    is_sure = not said.isdisjoint(revising.SURE_ADDITIONS)
    return said.isdisjoint(english.REPLACING) and (is_sure or (is_joined and revising.COPULAS.isdisjoint(scan.words)))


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


def _could_be_changes(request: Request, intent: Intent, scan: Scan, typed: Sequence[Value]) -> bool:
    is_replacing = not said_in(scan).isdisjoint(english.REPLACING)
    for value in typed:
        slot = intent.slot[value.slot]
        # Any words at all could be a new name.
        is_stray = value.kind is Kind.NEW_NAME and not value.cue and not is_replacing
        # "add 50" to a payment of 500 doesn't make it 50, nor does "change it by 50".
        is_single = not (slot.line or slot.repeats or slot.is_party) and bool(request.of(slot.name))
        is_step = value.kind in FIGURES and scan.word(scan.tokens_in(*value.span[1:])[0] - 1) == "by"
        if is_stray or (not value.cue and (is_step or (is_single and adds(scan)))):
            return False
    # "take off 1 pump" is no discount.
    return not any(
        intent.slot[value.slot].deducts and value.leads and value.cue not in intent.slot[value.slot].after
        for value in typed
    )


def _with_headings(request: Request, intent: Intent, scan: Scan, values: Sequence[Value]) -> Request:
    """Values of the whole request. More notes add up, but more numbers only after "and"."""
    gone: set[str] = set()
    for slot in (intent.slot[value.slot] for value in values):
        is_replaced = slot.kind is Kind.NUMBER or (
            slot.kind is not Kind.FLAG and not said_in(scan).isdisjoint(english.REPLACING - {"actually", "sorry"})
        )
        is_replaced = is_replaced or slot.is_party
        gone |= {*slot.excludes, *(() if slot.repeats and (adds(scan) or not is_replaced) else (slot.name,))}
    kept = (one for one in request.values if one.slot not in gone or one.line is not None)
    return replace(request, values=(*kept, *values))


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


def _same_lines(request: Request, intent: Intent, scan: Scan, anchor: Value | None) -> list[int]:
    held = anchors_of(request, intent).items()
    return [line for line, old in held if anchor and line is not None and is_same(scan, intent, old, anchor)]


def _with_lines(request: Request, intent: Intent, scan: Scan, typed: Sequence[Sequence[Value]]) -> list[Revision]:
    anchors = list(filter(None, (_anchor(intent, values) for values in typed)))
    named = {line for anchor in anchors for line in _same_lines(request, intent, scan, anchor)}
    free = [line for line in anchors_of(request, intent) if line is not None and line not in named]
    if len(typed) > 1 and any(
        len(values) == 1 and _same_lines(request, intent, scan, _anchor(intent, values)) for values in typed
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
            _labelled(option.label, placed)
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
        return [Revision("", added)] if is_added and has_figure else _without_anchor(request, intent, values)
    sides = {side_of(value.cue) for value in request.of(intent.side.name)} if intent.side else set()
    is_new_side = any(intent.slot[value.slot].is_side and side_of(value.cue) not in sides for value in values)
    adding = Revision(f"Add a line for “{anchor.quote}”", added)
    same = _same_lines(request, intent, scan, anchor)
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
