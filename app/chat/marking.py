"""Shows how half-typed words were read: which field each fills, and what it stands for."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from app.conversation.turn import Staged
from intents.declaration import Slot
from intents.menu import LEXICON, MENU
from intents.names import Tier
from intents.request import VERB, Kind, Request, Span, Value
from intents.tokens import words_of
from payload_builders.books import Books
from payload_builders.catalog import ENTITIES
from payload_builders.plan import Record
from payload_builders.wording import capitalized, spell_day, spell_number


def marked(text: str, read: Sequence[Request], staged: Sequence[Staged]) -> list[Record]:
    """The text in stretches, each with its `field`: a slot, "action", "unread", "unused", or None for filler."""
    labels: list[tuple[int, str] | None] = [None] * len(text)
    stretches = [one for request in read for one in _in_request(request)]
    for start, end, field in (*stretches, *(one for card in staged for one in _on_card(card, text))):
        labels[start:end] = [(start, field)] * (end - start)
    runs = groupby(zip(text, labels, strict=True), key=lambda pair: pair[1])
    return [{"text": "".join(char for char, _ in run), "field": label[1] if label else None} for label, run in runs]


def described(request: Request, books: Books) -> list[Record]:
    """The fields of a request that isn't a card yet. One that `is_settled` needs no question."""
    slots = MENU[request.intent].slot
    return [
        {"label": capitalized(slot.label), "field": slot.name, "text": meant or value.quote, "is_settled": bool(meant)}
        for value in request.values
        if (slot := slots.get(value.slot)) and value.kind is not Kind.FLAG
        for meant in [_meaning(value, slot, books)]
    ]


def _in_request(request: Request) -> Iterator[tuple[int, int, str]]:
    fields: dict[Span, str] = {one.span: "action" if one.slot == VERB else one.slot for one in request.values}
    fields |= dict.fromkeys(request.unread, "unread") | dict.fromkeys(request.unused, "unused")
    for span, field in fields.items():
        if span.message == len(request.messages) - 1:
            yield span.start, span.end, field.replace("_", " ")


def _on_card(card: Staged, text: str) -> Iterator[tuple[int, int, str]]:
    """A finished card knows more, such as that a bare number was a count."""
    row, start = card.said[-1] if card.said else (), 0
    if "".join(segment.text for segment in row) == text:
        for segment in row:
            if segment.field:
                yield start, start + len(segment.text), segment.field
            start += len(segment.text)


def _meaning(value: Value, slot: Slot, books: Books) -> str | None:
    if value.doubt:
        return None
    if value.kind is Kind.NAME:
        return _record_name(value, slot, books)
    if value.kind is Kind.DATE and value.day:
        return spell_day(value.day)
    if value.kind is Kind.AMOUNT and value.number is not None:
        return f"{value.number:,f}" if value.number % 1 else spell_number(value.number)
    return value.quote


def _record_name(value: Value, slot: Slot, books: Books) -> str | None:
    if value.picked:
        return books.name(ENTITIES[value.picked[0]], value.picked[1]) or value.quote
    if value.unit:
        return value.quote
    match = books.catalog.match(slot.catalogs, words_of(value.quote), slot.suits, LEXICON.reserved)
    is_sure = match and match.tier < Tier.TYPO and len(match.entries) == 1 and match.entries[0].is_active
    return match.entries[0].name if match and is_sure else None
