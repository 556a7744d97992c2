"""Reads each row's cells, and gathers the rows into documents. Every row ends up in exactly one."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from hashlib import sha256
from typing import Any

from intents.values.amounts import read_amount
from payload_builders.outcomes import Refuse
from payload_builders.sheets.grid import Cell, Grid, as_text, cell_at, quoted
from payload_builders.sheets.layouts import DAYS, FIGURES, Layout, label_of
from payload_builders.sheets.mapping import Columns
from payload_builders.sheets.notation import NOTHING, BadCell, Notation
from payload_builders.sheets.totals import SUMMED, no_entries
from payload_builders.statements.reading.figures import CODES

# By field: text, a Decimal or a date. An empty cell has no entry.
Fields = dict[str, Any]

_ERROR = re.compile(r"#(?:REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|ERROR!|SPILL!)")
_CUT_FIGURE = re.compile(r"\D{0,2}\d{1,3},\d{3}(?:\.\d\d)?")
_SCALED = re.compile(r"000s?\b|thousands|millions|\bcents\b|\(\W?[km]\)", re.IGNORECASE)
_CURRENCY = re.compile(rf"\b(?:{CODES})\b|[£€₹]", re.IGNORECASE)
_SIDES = {"dr": 1, "debit": 1, "d": 1, "cr": -1, "credit": -1, "c": -1}
_IDENTIFYING = ("item", "account", "debit_account", "credit_account", *FIGURES)


@dataclass
class Document:
    """`fault` says why it is held. `key` is the same whenever the same entry is read, from any file.

    `extras` are lines that come from columns beside its own. It must come to the `tax`, and one of the `totals`.
    """

    rows: list[int] = field(default_factory=list)
    header: Fields = field(default_factory=dict)
    lines: list[Fields] = field(default_factory=list)
    fault: str = ""
    key: str = ""
    extras: Sequence[Fields] = ()
    tax: Decimal | None = None
    totals: Sequence[Decimal] = ()
    includes_tax: bool = False

    def hold(self, fault: str) -> None:
        self.fault = self.fault or fault

    @property
    def amount(self) -> Decimal:
        return sum(map(amount_of, self.lines), Decimal(0))

    @property
    def imbalance(self) -> Decimal:
        return sum((signed(line) for line in self.lines if "debit_account" not in line), Decimal(0))


def amount_of(line: Fields) -> Decimal:
    return Decimal(line.get("amount", line.get("quantity", 1) * line.get("rate", 0)))


def signed(line: Fields) -> Decimal:
    """A journal line's amount, positive for a debit."""
    return Decimal(line.get("amount", 0) + line.get("debit", 0) - line.get("credit", 0))


def documents_of(grid: Grid, layout: Layout, columns: Columns, notation: Notation, day: date | None) -> list[Document]:
    """`day` dates the rows of a sheet that has no column of dates."""
    documents: list[Document] = []
    numbered: dict[tuple[str, ...], Document] = {}
    last: Document | None = None
    others = no_entries(grid, columns, notation)
    sides, currency = _side_column(grid, layout, columns, others), _headings_currency(grid, columns)
    for number, cells in grid.rows:
        if number in others:
            documents.append(Document([number], fault=others[number]))
            last = None
            continue
        fields, fault = _read(grid, cells, columns, notation)
        if sides is not None and "amount" in fields:
            fields["amount"] *= _SIDES.get(as_text(cell_at(cells, sides)).casefold(), 1)
        if currency:
            fields.setdefault("written_in", currency)
        is_adjacent = last is not None and (last.rows[-1] == number - 1 or layout.party is None)
        document = _owner(layout, fields, numbered, last if is_adjacent else None)
        if not document.rows:
            documents.append(document)
        _add(document, layout, number, fields)
        if fault:
            document.hold(f"Row {number}: {fault}")
        last = document
    for document in documents:
        document.header |= {"date": day} if day else {}
    _give_keys(layout, documents)
    return documents


def _side_column(grid: Grid, layout: Layout, columns: Columns, others: Container[int]) -> int | None:
    """A journal's column that says debit or credit beside each amount."""
    if layout.party or not {"account", "amount"} <= columns.keys():
        return None
    entries = [cells for number, cells in grid.rows if number not in others and cell_at(cells, columns["amount"])]
    free = (at for at in range(len(grid.headings)) if at not in columns.values())
    return next((at for at in free if all(as_text(cell_at(one, at)).casefold() in _SIDES for one in entries)), None)


def _headings_currency(grid: Grid, columns: Columns) -> str | None:
    for heading in (grid.headings[columns[name]] for name in (*SUMMED, "rate") if name in columns):
        if _SCALED.search(heading):
            raise Refuse(f"The figures under {quoted(heading)} aren't in whole currency. Write them out in full.")
        if (mark := _CURRENCY.search(heading)) and (named := read_amount(f"{mark[0].lower()} 1")):
            return named.currency
    return None


def repeated_rows(documents: Sequence[Document]) -> Iterator[list[int]]:
    """Each set of rows that say just the same."""
    same: dict[str, list[int]] = {}
    for document in documents:
        for number, line in zip(document.rows, document.lines, strict=True):
            entry = document.rows[0] if "debit" in line or "credit" in line else None
            same.setdefault(repr((entry, document.header, line)), []).append(number)
    return (numbers for numbers in same.values() if len(numbers) > 1)


def _read(grid: Grid, cells: Sequence[Cell], columns: Columns, notation: Notation) -> tuple[Fields, str]:
    fields: Fields = {}
    faults = ["it has more cells than there are headings."] if len(cells) > len(grid.headings) else []
    for name, column in columns.items():
        cell = cell_at(cells, column)
        if cell in NOTHING:
            continue
        try:
            if name in FIGURES:
                fields[name], currency = notation.figure(cell)
                fields |= {"written_in": currency} if currency else {}
                _check_whole(cells, column, columns)
            elif name in DAYS:
                fields[name] = notation.day(cell)
            elif _ERROR.fullmatch(text := as_text(cell)):
                raise BadCell("is a formula's error")
            else:
                fields[name] = text
        except BadCell as bad:
            faults.append(f"the {label_of(name)} {quoted(cell)} {bad}.")
    return fields, next(iter(faults), "")


def _check_whole(cells: Sequence[Cell], column: int, columns: Columns) -> None:
    """In rows typed by hand, the comma of 1,200 cuts it in two."""
    cell, following = cells[column], cell_at(cells, column + 1)
    if isinstance(cell, str) and isinstance(following, str) and _CUT_FIGURE.fullmatch(f"{cell},{following}"):
        free = [columns[name] for name in ("description", "memo", "message") if name in columns]
        if column + 1 in free:
            raise BadCell(f"may be the start of {cell},{following}")


def _owner(
    layout: Layout, fields: Fields, numbered: dict[tuple[str, ...], Document], above: Document | None
) -> Document:
    """Rows with one number are one document. So are a journal's rows until they balance."""
    number = fields.get("number") or fields.get("check")
    if layout.intent == "expense" and not re.search(r"\d", number or ""):
        # Such as "ACH", which says how it was paid.
        number = None
    is_bare = not any(name in fields for name in (layout.party, "date"))
    if number and above and is_bare and number in (above.header.get("number"), above.header.get("check")):
        return above
    if number:
        # Two vendors may use the same number.
        inherited = above.header if above and above.header.get("number") == number else {}
        vendor = fields.get("vendor") or inherited.get("vendor", "")
        return numbered.setdefault((number.casefold(), vendor.casefold()), Document())
    if above is None:
        return Document()
    if layout.party is None:
        is_same_day = fields.get("date") in (None, above.header.get("date"))
        is_open = above.imbalance or (above.fault and "debit_account" not in fields)
        return above if is_same_day and is_open else Document()
    return above if is_bare and "number" in above.header and ("item" in fields or "account" in fields) else Document()


def _add(document: Document, layout: Layout, number: int, fields: Fields) -> None:
    document.rows.append(number)
    document.lines.append({name: value for name, value in fields.items() if name not in layout.header})
    for name in layout.header:
        if name not in fields:
            continue
        first: Any = document.header.setdefault(name, fields[name])
        if first != fields[name]:
            if name == "memo":
                document.header[name] = first if fields[name] in first else f"{first}; {fields[name]}"
            elif str(first).casefold() != str(fields[name]).casefold():
                document.hold(
                    f"Its rows share a number, but not the {label_of(name)}: {quoted(first)} and "
                    f"{quoted(fields[name])}."
                )


def _give_keys(layout: Layout, documents: Sequence[Document]) -> None:
    """A key is `which entry/what it says#which copy`. Notes can be edited without making an entry new."""
    copies: Counter[str] = Counter()
    for document in documents:
        header = document.header
        party, day, number = (_plain(header.get(name or "", "")) for name in (layout.party, "date", "number"))
        lines = sorted([_plain(line.get(name, "")) for name in _IDENTIFYING] for line in document.lines)
        key = f"{_digest(layout.intent, party, number or day)}/{_digest(day, header.get('check'), lines)}"
        if not document.fault:
            copies[key] += 1
            document.key = f"{key}#{copies[key]}"


def _plain(value: Cell) -> str:
    if isinstance(value, Decimal):
        return f"{value.normalize():f}" if value else ""
    return " ".join(str(value).casefold().split())


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:20]
