"""Finds which of a request's typed values a drawn row or cell shows."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import combinations
from typing import cast

from app.cards.drawing import slots
from app.cards.drawing.values import figure, name
from app.cards.drawing.view import Field, Row, Value
from intents.menu import MENU
from intents.menu.slots import TAX_INCLUDED
from intents.request import FIGURES, NEW, VERB, Kind, Request
from intents.request import Value as Typed
from intents.revision.fields import LINE_FIGURES, slots_behind
from intents.values.amounts import round_money
from payload_builders.catalog import ENTITIES
from payload_builders.naming import candidates
from payload_builders.postings.ledger import Ledger


def fields_of(row: Row) -> dict[str, Field]:
    return {one["key"]: one for one in cast(list[Field], [*row["cells"], *row["details"]]) if "key" in one}


def _title(row: Row) -> str:
    return row["cells"][0]["text"]


def bare_figure(value: Value | None) -> str | None:
    return value["text"].replace(",", "") if value and value["text"] else None


def is_as_typed(own: Sequence[Typed], shown: dict[str, Field]) -> bool:
    """Whether a line shows the figures that were typed for it, and not what is left of them once tax is taken out."""
    if "Amount" not in shown or "TaxInclusiveAmt" in shown:
        return False
    if any(one.cue in TAX_INCLUDED or one.slot == "per_entry" for one in own):
        return False
    numbers = {Decimal(text) for key in ("Qty", "UnitPrice", "Amount") if (text := bare_figure(shown.get(key)))}
    typed = [one.number or Decimal(0) for one in own if one.slot in LINE_FIGURES]
    is_multiplied = "Qty" not in shown and any(round_money(a * b) in numbers for a, b in combinations(typed, 2))
    priced = [one for one in own if one.slot in ("amount", "rate", "price")] or [
        one for one in own if one.slot == "total"
    ]
    is_taxed = "TaxCodeRef" in shown and shown["TaxCodeRef"]["text"] != "Not taxable"
    return is_multiplied or not is_taxed or all(one.number in numbers for one in priced)


def lines_of(value: Typed) -> list[int]:
    return [] if value.line is None else [value.line]


class TypedValues:
    def __init__(self, request: Request, ledger: Ledger) -> None:
        self.intent, self.ledger = MENU[request.intent], ledger
        self.values = [value for value in request.values if value.slot != VERB]
        self.lines = sorted({value.line for value in self.values if value.line is not None}) or [0]
        self._places = Counter((value.slot, value.line) for value in self.values)

    def paired(self, rows: Sequence[Row]) -> dict[int, Row]:
        """Builders keep the order of the lines, and may add rows of their own."""
        anchor = next((slot for slot in self.intent.slots if slot.anchor), None)
        if anchor is None or not all(fields_of(row).keys() & slots.NAMES for row in rows):
            return {}
        if len(rows) == len(self.lines) == 1:
            return {self.lines[0]: rows[0]}
        paired, left, anchors = {}, list(rows), self.held(anchor.name)
        for line in self.lines:
            named = next((one for one in anchors if one.line == line), None)
            fitting = next((row for row in left if named and self._names(named, _title(row))), None)
            if not fitting and len(rows) != len(self.lines):
                continue
            paired[line] = fitting or left[0]
            left = [row for row in left if row is not paired[line]]
        is_in_order = len(rows) != len(self.lines) or all(a is b for a, b in zip(paired.values(), rows, strict=True))
        return paired if is_in_order else {}

    def showing(self, key: str, text: str, taken: Collection[Typed], *, is_added: bool) -> Iterator[Typed]:
        for one in self.values:
            slot = self.intent.slot[one.slot]
            if slot.name.startswith("record_") or slot.name in slots.NOT_FIELDS or not self.is_alone(one):
                continue
            if key in slots.OF_FIGURE:
                is_count, is_rate = slot.name in ("quantity", "count"), slot.name in ("rate", "price")
                is_money = one.kind in FIGURES and slot.name not in ("length", "entries", "interval", "exchange_rate")
                shown = one.number is not None and (f"{one.number.normalize():f}" if is_count else figure(one.number))
                fits = is_money and (is_count, is_rate) == (key == "Qty", key == "UnitPrice") and shown == text
            elif key in slots.NAMES:
                is_named = not set(slot.catalogs).isdisjoint(("account", "item")) and one not in taken
                # On an edit, `item` says which line is meant.
                fits = (is_named or self._is_only_account(one)) and self._names(one, text)
                fits = fits and (not self.intent.edits or slot.name == "new_item" or is_added)
            else:
                is_same_kind = slot.name.endswith(slots.OF_LINE.get(key, ())) and one.line is None
                fits = is_same_kind and (self._names(one, text) if one.kind is Kind.NAME else one.quote == text)
            if fits:
                yield one

    def is_alone(self, value: Typed) -> bool:
        """Whether its slot and line name it and no other."""
        return self._places[value.slot, value.line] == 1

    def _is_only_account(self, value: Typed) -> bool:
        """A reclass between classes has one account, on both of its rows."""
        return [one for one in self.values if "account" in self.intent.slot[one.slot].catalogs] == [value]

    def _names(self, value: Typed, text: str) -> bool:
        slot = self.intent.slot[value.slot]
        if value.picked and value.picked[1] == NEW:
            return text.casefold().startswith(f"{value.quote.casefold()} (new")
        records = candidates(self.ledger.books, value, slot.catalogs, slot.suits)
        return any(name(self.ledger, ENTITIES[kind], record_id) == text for kind, record_id in records)

    def held(self, slot: str) -> list[Typed]:
        if slot not in self.intent.slot:
            return []
        names = {one.name for one in slots_behind(self.intent, slot)}
        return [value for value in self.values if value.slot in names]
