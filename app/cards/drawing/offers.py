"""Ties each value on a card to the slot and line of the request that it came from, so that it can be changed in place.

A value that can't be tied to exactly one is left as it is. What was typed for it is then offered under its own name.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import cast

from app.cards.drawing import slots
from app.cards.drawing.typed import TypedValues, bare_figure, fields_of, is_as_typed, lines_of
from app.cards.drawing.values import figure
from app.cards.drawing.view import Field, Offer, Row, Section, Value
from intents.menu import MENU
from intents.request import FIGURES, Kind, Request
from intents.request import Value as Typed
from intents.revision.fields import LINE_FIGURES, Target, slots_behind
from payload_builders.postings.ledger import PAYMENTS, Ledger
from payload_builders.records import TEMPLATES, TRANSACTIONS, dig
from payload_builders.tax import System, system_of
from payload_builders.wording import capitalized


def offer_edits(request: Request, ledger: Ledger, sections: Sequence[Section]) -> dict[str, Offer]:
    """Marks the values in `sections`, which are one for each write, with the keys of the offers that it returns."""
    writes = ledger.writes
    steps = [at for at, write in enumerate(writes) if write.entity in (*TRANSACTIONS, TEMPLATES)] or [0]
    step = next((at for at in steps if writes[at].operation in ("create", "update")), steps[0])
    entity, operation = writes[step].entity, writes[step].operation
    if operation not in ("create", "update"):
        return {}
    offers = _Offers(request, ledger, is_new=operation == "create")
    offers.place(sections[step], entity)
    for at, write in enumerate(writes):
        if at != step and (write.entity, write.operation) == (entity, operation):
            offers.repeat(sections[step], sections[at])
    offers.add_the_rest()
    return offers.found


def offer_total(request: Request, offers: dict[str, Offer], sections: Sequence[Section]) -> None:
    """Ties a total to the typed amount that the builder divided, as a schedule's is. `sections` are as shown."""
    total = next((section["totals"][-1] for section in sections if section["totals"]), None)
    for key, offer in offers.items():
        if total and "edit" not in total and offer["slot"] in ("amount", "total") and not offer.get("is_shown"):
            (typed,) = (one for one in request.of(offer["slot"]) if lines_of(one) == offer["lines"])
            if typed.number is not None and re.sub(r"^\D+|\D+$", "", total["text"]) == figure(typed.number):
                total["edit"] = key
                offer.update({"label": "Total", "is_shown": True})


def target_of(offer: Offer) -> Target:
    figures = None
    if shown := offer.get("figures"):
        quantity, rate, amount = (None if one is None else Decimal(one) for one in shown)
        figures = quantity, rate, cast(Decimal, amount)
    return Target(offer["slot"], offer["lines"], figures, offer.get("is_optional", False))


class _Offers:
    def __init__(self, request: Request, ledger: Ledger, *, is_new: bool) -> None:
        self.intent, self.ledger, self.is_new = MENU[request.intent], ledger, is_new
        self.typed = TypedValues(request, ledger)
        self.rows: dict[int, Row] = {}
        self.found: dict[str, Offer] = {}
        self._taken: set[Typed] = set()

    def place(self, section: Section, entity: str) -> None:
        rows = section["table"]["rows"] if section["table"] else []
        charged = [row for row in rows if "Discount" not in fields_of(row) and row.get("change") != "removed"]
        self.rows = self.typed.paired(charged) if self.is_new and not self.intent.edits else {}
        for line, row in self.rows.items():
            self._place_line(line, row, is_whole=len(charged) == len(self.typed.lines))
        for field in section["fields"]:
            self._place_field(field, slots.OF_HEADER.get(field["key"], ()))
        self._place_by_value([row for row in charged if row.get("change") != "same"])
        for row in rows:
            if (shown := fields_of(row).get("Discount")) and len(held := self.typed.held("discount")) == 1:
                self._offer(shown, "discount", lines_of(held[0]))["text"] = held[0].quote
        amount = self.intent.slot.get("amount")
        has_own_total = entity in (*PAYMENTS, "Transfer") or (entity == TEMPLATES and not rows)
        is_only_write = sum(write.entity in (*TRANSACTIONS, TEMPLATES) for write in self.ledger.writes) == 1
        if has_own_total and is_only_write and amount and not amount.line and self.is_new and section["totals"]:
            typed = [one for name in ("amount", "per_entry", "part") for one in self.typed.held(name)]
            if len(typed) <= 1 and "credit_memo" not in self.intent.slot:
                self._offer(section["totals"][-1], typed[0].slot if typed else "amount", label="Amount")

    def repeat(self, first: Section, section: Section) -> None:
        """What a later entry of a schedule shares with the first changes with it."""
        marked = {(field["key"], field["text"]): field.get("edit") for field in first["fields"]}
        pairs: list[tuple[Value, str | None]] = [
            (one, marked.get((one["key"], one["text"]))) for one in section["fields"]
        ]
        tables = [one["table"]["rows"] if one["table"] else [] for one in (first, section)]
        for model, row in zip(*tables, strict=False):
            own = fields_of(model)
            pairs += [
                (one, own[key].get("edit"))
                for key, one in fields_of(row).items()
                if key in own and own[key]["text"] == one["text"]
            ]
        for value, key in pairs:
            if key:
                value["edit"] = key
        if self.typed.held("reversal") or self.typed.held("reverses"):
            for field in section["fields"]:
                if field["key"] == "TxnDate":
                    self._offer(field, "reversal", label="Reversal date")

    def add_the_rest(self) -> None:
        for value in self.typed.values:
            slot = self.intent.slot[value.slot]
            is_selector = slot.name.startswith("record_") or (slot.anchor and self.intent.edits)
            is_field = slot.kind not in (Kind.FLAG, Kind.TAG) and not is_selector
            if (
                is_field
                and self.typed.is_alone(value)
                and slot.name not in slots.NOT_FIELDS
                and value not in self._taken
            ):
                offer = self._offer(None, slot.name, lines_of(value))
                offer["text"] = value.quote
                is_gross = value.line in self.rows and "TaxCodeRef" in fields_of(self.rows[value.line or 0])
                offer["label"] += ", with tax" if is_gross and slot.name in ("amount", "rate", "price") else ""
        for slot_name in slots.OPTIONAL if self.is_new else ():
            slot_or_none = self.intent.slot.get(slot_name)
            if slot_or_none is None or not self._is_usable(slot_name):
                continue
            is_per_line = slot_or_none.line and slot_name != "discount"
            places = [[line] for line in self.rows] if is_per_line else [[]]
            for lines in [list(self.rows)] if places and slot_name == "class" and self._has_one_class() else places:
                is_offered = any(
                    one["slot"] == slot_name and set(lines) <= set(one["lines"]) for one in self.found.values()
                )
                if not is_offered and (is_per_line or not self.typed.held(slot_name)):
                    self._offer(None, slot_name, lines)

    def _is_usable(self, slot: str) -> bool:
        """Whether the company and the kind of card have such a field."""
        preferences = self.ledger.books.preferences.get("AccountingInfoPrefs", {})
        entities = [write.entity for write in self.ledger.writes]
        is_schedule = entities.count("JournalEntry") > 1 and not (
            self.typed.held("reversal") or self.typed.held("reverses")
        )
        return {
            "class": bool(preferences.get("ClassTrackingPerTxn") or preferences.get("ClassTrackingPerTxnLine")),
            "location": bool(preferences.get("TrackDepartments")) and "BillPayment" not in entities,
            "number": not is_schedule and not self.intent.slot[slot].repeats and "Deposit" not in entities,
            "reversal": not is_schedule,
            "end": TEMPLATES in entities,
            "discount": bool(self.rows)
            and bool(dig(self.ledger.books.preferences, "SalesFormsPrefs", "AllowDiscount")),
            "vendor": "Purchase" in entities,
            "terms": entities == ["Customer"] or entities == ["Vendor"],
            "due_date": False,
            "tax": system_of(self.ledger.books) is not System.NONE,
        }.get(slot, True)

    def _has_one_class(self) -> bool:
        is_sale = "item" in self.intent.slot and bool(self.rows)
        return is_sale and bool(dig(self.ledger.books.preferences, "AccountingInfoPrefs", "ClassTrackingPerTxn"))

    def _place_line(self, line: int, row: Row, *, is_whole: bool) -> None:
        shown = fields_of(row)
        own = [one for one in self.typed.values if one.line in (line, None)]
        figures = None
        if is_whole and "count" in self.intent.slot and is_as_typed(own, shown):
            is_listed = "UnitPrice" not in shown or (
                "source" in shown["UnitPrice"] and shown["UnitPrice"]["source"]["kind"] == "record"
            )
            rate = None if is_listed else bare_figure(shown["UnitPrice"])
            figures = [bare_figure(shown.get("Qty")), rate, bare_figure(shown["Amount"])]
            self._taken.update(one for one in own if one.slot in (*LINE_FIGURES, "total"))
        elif "Qty" in shown:
            # The "3" of "3 pumps" is no amount, though it was read into that slot.
            counts = [one for one in own if one.slot == "amount" and not one.is_money]
            self._taken.update(one for one in counts if one.number == Decimal(shown["Qty"]["text"]))
        anchor = next(slot.name for slot in self.intent.slots if slot.anchor)
        for key, value in shown.items():
            slot = anchor if key in slots.NAMES else slots.OF_FIGURE.get(key) or slots.OF_LINE.get(key, ("",))[0]
            is_figure = key in slots.OF_FIGURE
            if slot not in self.intent.slot or not self.intent.slot[slot].line or (is_figure and not figures):
                continue
            if (is_figure and key != "Qty" and "GroupItemRef" in shown) or (
                slot == "tax" and not self._is_usable(slot)
            ):
                continue
            offer = self._offer(value, slot, [line])
            # On an account's line, a quantity and a price are words of the description.
            is_worded = "Qty" not in shown and slot == "description"
            if figures and (is_figure or is_worded or (slot == anchor and "Qty" in shown)):
                offer["figures"] = figures

    def _place_field(self, field: Field, names: Sequence[str]) -> None:
        known = [one for one in names if one in self.intent.slot]
        held = [one for one in known if self.typed.held(one) and not self.intent.slot[one].line]
        if not known or not (self.is_new or (held and "before" in field)):
            return
        slot = self.intent.slot[(held or known)[0]]
        is_implied = not held and not set(slot.catalogs).isdisjoint(("customer", "vendor"))
        if (
            is_implied
            or (slot.repeats and slot.name != "memo" and len(self.typed.held(slot.name)) != 1)
            or (slot.name == "memo" and not self.is_new)
        ):
            return
        if not slot.line:
            self._offer(field, slot.name)
        elif slot.name in ("class", "tax_code"):
            is_taxed = {line: dig(fields_of(row), "TaxCodeRef", "text") == "Taxable" for line, row in self.rows.items()}
            if lines := [line for line in self.rows if slot.name == "class" or is_taxed[line]]:
                self._offer(field, slot.name, lines, label=field["label"])

    def _place_by_value(self, rows: Sequence[Row]) -> None:
        """For rows that a builder made up, as a reclass's are: a cell is the one typed value that it shows."""
        paired = {id(row): line for line, row in self.rows.items()}
        is_mirrored = len(rows) == 2 and any("Debit" in fields_of(row) for row in rows)
        for row in rows:
            for key, value in fields_of(row).items():
                if (
                    "edit" in value
                    or not value["text"]
                    or not (self.is_new or "before" in value or row.get("change") == "added")
                ):
                    continue
                found = list(self.typed.showing(key, value["text"], self._taken, is_added=row.get("change") == "added"))
                own = [one for one in found if one.line is not None and one.line == paired.get(id(row))]
                is_figure = key in slots.OF_FIGURE
                if own or (is_mirrored and is_figure):
                    found = (own or found)[:1]
                elif not is_mirrored and is_figure:
                    is_only = sum(any(one["text"] == value["text"] for one in other["cells"]) for other in rows) == 1
                    found = found if is_only and id(row) not in paired else []
                if len(found) == 1:
                    self._offer(
                        value, found[0].slot, lines_of(found[0]), label="Amount" if is_mirrored and is_figure else ""
                    )

    def _offer(self, shown: Value | None, slot_name: str, lines: Sequence[int] = (), label: str = "") -> Offer:
        slot = self.intent.slot[slot_name]
        key = ".".join([slot_name, *map(str, lines)])
        held = [one for one in self.typed.held(slot_name) if one.line is None or one.line in lines]
        if key not in self.found:
            is_figure = slot.kind in FIGURES and not (self.rows and "count" in self.intent.slot)
            own = (not is_figure and cast(Field, shown or {}).get("label")) or capitalized(slot.label)
            is_one_of_several = len(lines) == 1 and len(self.typed.lines) > 1
            label = label or (f"{own}, line {self.typed.lines.index(lines[0]) + 1}" if is_one_of_several else own)
            offer = self.found[key] = {"label": label, "slot": slot_name, "lines": list(lines)}
            if catalogs := [catalog for one in slots_behind(self.intent, slot_name) for catalog in one.catalogs]:
                offer["catalogs"] = catalogs
            if held and self.is_new and slot_name in slots.OPTIONAL and not slot.required:
                offer["is_optional"] = True
        self._taken.update(held)
        if shown is not None:
            shown["edit"] = key
            self.found[key]["is_shown"] = True
        return self.found[key]
