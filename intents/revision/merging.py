"""Puts newly typed values into a request: in place of old ones, on its lines, or on a second card."""

from collections.abc import Sequence
from dataclasses import replace

from intents.declaration import Intent
from intents.request import FIGURES, VERB, Kind, Request, Value
from intents.revision.draft import Revision, adds, is_same, said_in
from intents.revision.placing import same_lines, with_lines
from intents.scan.marks import Scan
from intents.vocabulary import english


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
    options = with_lines(request, intent, scan, lines)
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
    is_held = any(same_lines(request, intent, scan, one) for one in typed if intent.slot[one.slot].anchor)
    has_verb = any(one.first == 0 and one.text in intent.verbs for one in scan.phrases) and "too" not in scan.words
    return (has_verb or bool(rivals)) and not (is_held and not adds(scan) and not has_verb)


def _could_be_changes(request: Request, intent: Intent, scan: Scan, typed: Sequence[Value]) -> bool:
    is_replacing = not said_in(scan).isdisjoint(english.REPLACING)
    for value in typed:
        slot = intent.slot[value.slot]
        # Any words at all could be a new name.
        is_stray = value.kind is Kind.NEW_NAME and not value.cue and not is_replacing
        # "add 50" to a payment of 500 doesn't make it 50, nor does "change it by 50".
        is_single = not (slot.line or slot.repeats or slot.is_party) and bool(request.of(slot.name))
        is_step = value.kind in FIGURES and scan.word(scan.tokens_in(*value.span[1:])[0] - 1) == "by"
        if value.kind in FIGURES and _is_only_a_share(intent, scan, value, typed):
            return False
        if is_stray or (not value.cue and (is_step or (is_single and adds(scan)))):
            return False
    # "take off 1 pump" is no discount.
    return not any(
        intent.slot[value.slot].deducts and value.leads and value.cue not in intent.slot[value.slot].after
        for value in typed
    )


def _is_only_a_share(intent: Intent, scan: Scan, figure: Value, typed: Sequence[Value]) -> bool:
    """In "500 of that was cash", "20 was on the visa" and "move 2 hrs to design", it isn't the new whole."""
    stop = scan.tokens_in(*figure.span[1:])[1]
    if len(typed) == 1 or figure.cue in intent.slot[figure.slot].after:
        return False
    has_name = any(intent.slot[one.slot].anchor and one.line == figure.line for one in typed)
    is_told = scan.word(stop) in ("is", "was", "are", "were") and not has_name
    is_moved = has_name and scan.word(stop) in ("to", "into", "from") and not adds(scan)
    return is_told or is_moved or any(one.first == stop and one.text in english.PART_AFTER for one in scan.phrases)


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
