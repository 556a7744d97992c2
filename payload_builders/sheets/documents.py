"""Reads each row's cells, and gathers the rows into documents. Every row ends up in exactly one."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from hashlib import sha256
from typing import Any

from intents.vocabulary.headings import TOTALS
from payload_builders.sheets.grid import Cell, Grid, as_text, cell_at, quoted
from payload_builders.sheets.layouts import DAYS, FIGURES, Layout, label_of
from payload_builders.sheets.mapping import Columns
from payload_builders.sheets.notation import BadCell, Notation

# By field: text, a Decimal or a date. An empty cell has no entry.
Fields = dict[str, Any]

_ERROR = re.compile(r"#(?:REF!|N/A|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|ERROR!|SPILL!)")
_CUT_FIGURE = re.compile(r"\D{0,2}\d{1,3},\d{3}(?:\.\d\d)?")
_NOTHING = ("", "-", "–", "—", "$-", "$ -")
_IDENTIFYING = ("item", "account", "debit_account", "credit_account", *FIGURES)


@dataclass
class Document:
    """`fault` says why it is held. `key` is the same whenever the same entry is read, from any file."""

    rows: list[int] = field(default_factory=list)
    header: Fields = field(default_factory=dict)
    lines: list[Fields] = field(default_factory=list)
    fault: str = ""
    key: str = ""

    def hold(self, fault: str) -> None:
        self.fault = self.fault or fault

    @property
    def imbalance(self) -> Decimal:
        return sum((signed(line) for line in self.lines if "debit_account" not in line), Decimal(0))


def signed(line: Fields) -> Decimal:
    """A journal line's amount, positive for a debit."""
    return Decimal(line.get("amount", 0) + line.get("debit", 0) - line.get("credit", 0))


def documents_of(grid: Grid, layout: Layout, columns: Columns, notation: Notation, day: date | None) -> list[Document]:
    """`day` dates the rows of a sheet that has no column of dates."""
    documents: list[Document] = []
    numbered: dict[tuple[str, ...], Document] = {}
    last: Document | None = None
    for number, cells in grid.rows:
        if why := no_entry(grid, cells, columns):
            documents.append(Document([number], fault=why))
            last = None
            continue
        fields, fault = _read(grid, cells, columns, notation)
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


def repeated_rows(documents: Sequence[Document]) -> Iterator[list[int]]:
    """Each set of rows that say just the same."""
    same: dict[str, list[int]] = {}
    for document in documents:
        for number, line in zip(document.rows, document.lines, strict=True):
            entry = document.rows[0] if "debit" in line or "credit" in line else None
            same.setdefault(repr((entry, document.header, line)), []).append(number)
    return (numbers for numbers in same.values() if len(numbers) > 1)


def no_entry(grid: Grid, cells: Sequence[Cell], columns: Columns) -> str:
    """Why the row is no entry at all, if it isn't."""
    if tuple(cells) == grid.headings:
        return "It repeats the headings."
    first = next(cell for cell in cells if cell != "")
    is_total = isinstance(first, str) and first.casefold().rstrip(":") in TOTALS
    return "It is a total, not an entry." if is_total and cell_at(cells, columns.get("date")) in ("", first) else ""


def _read(grid: Grid, cells: Sequence[Cell], columns: Columns, notation: Notation) -> tuple[Fields, str]:
    fields: Fields = {}
    faults = ["it has more cells than there are headings."] if len(cells) > len(grid.headings) else []
    for name, column in columns.items():
        cell = cell_at(cells, column)
        if cell in _NOTHING:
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
