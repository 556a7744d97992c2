"""Reads words that point back: the `they` of `what do they owe`, and the `it` of `pay it from checking`."""

from collections.abc import Sequence
from dataclasses import replace

from app.conversation.desk import Desk
from app.conversation.requests import shorthand, whole_of
from app.conversation.subjects import parties_in
from intents.declaration import Intent, Slot
from intents.menu import MENU
from intents.names import Tier
from intents.request import FIGURES, Kind, Span, Value
from intents.revision.draft import spotted, tokens_of
from intents.scan.marks import Mark, Scan
from intents.shorthand import costs
from intents.shorthand.clauses import Part, is_party
from intents.shorthand.reader import read
from intents.stance import ends_in_question_mark, opens_question
from intents.vocabulary import revising
from payload_builders.catalog import KINDS

_ROWS = {f"{place} {noun}": at for place, at in revising.PLACES.items() for noun in ("one", "invoice", "bill")}


def with_references(desk: Desk, parts: list[Part]) -> list[Part]:
    """The message read again with what it points at, if it names nobody itself."""
    scan = desk.scan()
    if any(is_party(mark) or (mark.kind is Kind.NUMBER and mark.value.cue == "#") for mark in scan.marks):
        return parts
    if any(value.kind is Kind.NUMBER and scan.company.has_document(value.quote) for value in _values(parts)):
        return parts
    return _about_rows(desk, parts) or _about_subject(desk, parts) or parts


def _values(parts: Sequence[Part]) -> list[Value]:
    return [value for part in parts for value in part.readings[0].request.values]


def _about_subject(desk: Desk, parts: Sequence[Part]) -> list[Part]:
    scan, subject = desk.scan(), desk.memory.subject
    pronouns = sorted(spotted(scan, revising.PRONOUNS))
    if subject is None or not pronouns or len(parts) > 1:
        return []
    first, stop, pronoun, _ = pronouns[0]
    kind = KINDS[subject[0]]
    value = scan.value(Kind.NAME, first, stop, picked=(kind, subject[1]), unit="pronoun")
    named = replace(scan)
    named.claim(Mark(first, stop, value, (pronoun,), {kind: Tier.EXACT}, frozenset({kind})))
    found = shorthand(whole_of(named))
    if len(found) != 1 or not found[0].readings[0].is_whole:
        return []
    request = found[0].readings[0].request
    intent = MENU[request.intent]
    names = parties_in(request)
    # In "void them" and "deposit them" they are records.
    are_records = (
        pronoun == "them" and not intent.reads and any(intent.slot[one.slot].repeats or intent.edits for one in names)
    )
    # With a card open, "their invoice" and "they paid it" may be about that card.
    readings = [one for one in found[0].readings if MENU[one.request.intent].reads == intent.reads]
    rivals = [MENU[one.request.intent] for one in readings if one.fault < costs.CLEAN]
    is_unposted = bool(desk.open_cards()) and any(one.edits or _settled_by(one) for one in rivals)
    return (
        [replace(found[0], readings=readings)]
        if [one.span for one in names] == [value.span] and not (are_records or is_unposted)
        else []
    )


def _about_rows(desk: Desk, parts: Sequence[Part]) -> list[Part]:
    """The payment of invoices or bills that were just shown."""
    scan, rows = desk.scan(), desk.rows_in_view()
    is_asked = any(MENU[one.readings[0].request.intent].reads and one.readings[0].is_whole for one in parts)
    if (
        not rows
        or revising.PAYING.isdisjoint(scan.words)
        or is_asked
        or opens_question(scan)
        or ends_in_question_mark(scan)
    ):
        return []
    meant, tokens = _rows_meant(scan, rows)
    stretch = whole_of(scan, frozenset(tokens))
    for intent in MENU.values():
        slot = _settled_by(intent)
        if slot is None or not meant or {entity for entity, _ in meant} != {slot.settles}:
            continue
        span = scan.span(min(tokens), max(tokens) + 1) if tokens else Span(0, 0, 0)
        documents = [_document(desk, slot, row, span) for row in meant]
        readings = [
            replace(one, request=replace(one.request, values=(*one.request.values, *documents)))
            for one in read(stretch, [intent], is_strict=True)
            if tokens or not any(value.kind in FIGURES for value in one.request.values)
        ]
        if readings:
            return [Part(stretch, readings)]
    return []


def _rows_meant(scan: Scan, rows: Sequence[tuple[str, str]]) -> tuple[Sequence[tuple[str, str]], set[int]]:
    if places := spotted(scan, _ROWS):
        at = _ROWS[places[0].text]
        return ([rows[at]] if at < len(rows) and len(places) == 1 else []), tokens_of(places)
    if several := spotted(scan, revising.SEVERAL_ROWS)[:1]:
        return (rows if "both" not in scan.words or len(rows) == 2 else []), tokens_of(several)
    return (rows if len(rows) == 1 else []), tokens_of(spotted(scan, revising.ONE_ROW)[:1])


def _settled_by(intent: Intent) -> Slot | None:
    return next((slot for slot in intent.slots if slot.settles), None)


def _document(desk: Desk, slot: Slot, row: tuple[str, str], span: Span) -> Value:
    found = desk.context.books.transaction(*row)
    return Value(Kind.NUMBER, found.label if found else row[1], span, slot.name, picked=row)
