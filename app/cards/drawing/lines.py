"""A transaction's lines as a table. A field with no column of its own goes under the line's name."""

from app.cards.drawing.fields import Fields
from app.cards.drawing.values import figure, name, texts
from app.cards.drawing.view import Change, Column, Field, Row, Table, Value
from payload_builders.plan import Record
from payload_builders.postings.ledger import PAYMENTS, ZERO, Ledger, applied_by, detail_of, ref_id
from payload_builders.records import money

_PLUMBING = ("Id", "LineNum", "DetailType", "LineEx")
_NAMES = {"ItemRef": "Item", "GroupItemRef": "Item", "AccountRef": "Account", "LinkedTxn": "For", "Discount": "Item"}
_FIGURES = {"Qty": "Qty", "UnitPrice": "Rate", "Amount": "Amount", "Debit": "Debit", "Credit": "Credit"}


def line_table(ledger: Ledger, fields: Fields, old: Record | None, new: Record) -> Table | None:
    """With `old`, lines are paired by ID, as QuickBooks pairs them, and each says how it changes."""
    unpaired = dict(_lines(ledger, fields.entity, old)) if old else {}
    drawn: list[tuple[list[Field], Change]] = []
    for number, (key, line) in enumerate(_lines(ledger, fields.entity, new)):
        before = unpaired.pop(key, None)
        compared = fields.compare(before, line, number)
        _withhold_credit(compared, line)
        drawn.append((compared, "added" if before is None else "same" if before == line else "changed"))
    drawn += [(fields.compare(line, line, 0), "removed") for line in unpaired.values()]
    if not drawn:
        return None

    keys = {field["key"] for line, _ in drawn for field in line}
    figures = [key for key in _FIGURES if key in keys]
    title = " or ".join(dict.fromkeys(label for key, label in _NAMES.items() if key in keys)).capitalize()
    columns: list[Column] = [{"label": title or "Line", "numeric": False}]
    columns += [{"label": _FIGURES[key], "numeric": True} for key in figures]
    rows = [_row(line, figures) for line, _ in drawn]
    for row, (_, change) in zip(rows, drawn, strict=True) if old else ():
        row["change"] = change
    return {"columns": columns, "rows": rows}


def _withhold_credit(fields: list[Field], line: dict[str, str]) -> None:
    """A quantity of one, and an amount that was worked out, are not the user's words."""
    kinds = {field["key"]: field["source"]["kind"] for field in fields if "source" in field}
    is_single = line.get("Qty", "1") == "1"
    is_multiplied = "UnitPrice" in line and not (is_single and kinds.get("UnitPrice") == "words")
    untyped = {"Qty": is_single, "Amount": is_multiplied or "Contains" in line or "%" in line.get("Discount", "")}
    for field in fields:
        if untyped.get(field["key"]) and kinds.get(field["key"]) == "words":
            del field["source"]


def _row(line: list[Field], figures: list[str]) -> Row:
    by_key = {field["key"]: field for field in line}
    title = next((key for key in _NAMES if key in by_key), "")
    cells: list[Value] = [by_key.pop(key) if key in by_key else {"text": ""} for key in (title, *figures)]
    return {"cells": cells, "details": list(by_key.values())}


def _lines(ledger: Ledger, entity: str, record: Record) -> list[tuple[str, dict[str, str]]]:
    """Each line's identity and values. QuickBooks' own subtotal line is left out."""
    lines: list[tuple[str, dict[str, str]]] = []
    for number, line in enumerate(record.get("Line") or ()):
        if line.get("DetailType") == "SubTotalLineDetail":
            continue
        values = _values(ledger, entity, record, line)
        identity = "discount" if "Discount" in values else values.get("LinkedTxn") or line.get("Id")
        if identity is None or any(identity == taken for taken, _ in lines):
            identity = f"{number} {values}"
        lines.append((str(identity), values))
    return lines


def _values(ledger: Ledger, entity: str, record: Record, line: Record) -> dict[str, str]:
    outer = {key: value for key, value in line.items() if key not in _PLUMBING and not key.endswith("LineDetail")}
    detail = dict(detail_of(line))
    # A bundle's parts are drawn below, and the income account follows from the item whatever is sent.
    for derived in ("Line", "ItemAccountRef"):
        detail.pop(derived, None)
    values = texts(ledger, entity, outer | detail)
    if values.get("PostingType") in ("Debit", "Credit"):
        side = values.pop("PostingType")
        values[side] = values.pop("Amount", "")
    elif "DiscountLineDetail" in line:
        percent = values.pop("DiscountPercent", "")
        values["Discount"] = f"Discount, {percent}%" if values.pop("PercentBased", "") == "Yes" else "Discount"
        values["Amount"] = figure(-ledger.discount(record, line))
    elif "GroupLineDetail" in line:
        parts = list(ledger.charges({"Line": [line]}))
        values["Qty"] = values.pop("Quantity", "1")
        values["Amount"] = figure(sum((money(part.get("Amount")) for part in parts), ZERO))
        values["Contains"] = "; ".join(_part(ledger, part) for part in parts)
    elif entity in PAYMENTS:
        values["Amount"] = figure(applied_by(line))
    return values


def _part(ledger: Ledger, part: Record) -> str:
    detail = detail_of(part)
    item = name(ledger, "Item", ref_id(detail, "ItemRef"))
    return f"{money(detail.get('Qty', 1)).normalize():f} × {item}, {figure(money(part.get('Amount')))}"
