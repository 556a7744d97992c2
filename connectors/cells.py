"""Turns the bytes of a CSV or XLSX file into rows of cells. It reads no meaning into them: text stays text."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import charset_normalizer

MOST_BYTES = 20_000_000
MOST_ROWS = 100_000
MOST_COLUMNS = 200
_MOST_UNPACKED_BYTES = 200_000_000
_SEPARATORS = "\t;|,"
_SAMPLE_ROWS = 50
# A formula that a script wrote and no spreadsheet has worked out. One that gave an empty text has t="str".
_UNSAVED_VALUE = re.compile(rb'<c (?![^<>]*t="str")[^<>]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')

Cell = str | Decimal | date


class Unreadable(Exception):
    """The text names the cause, and what to do about it."""


class Row(NamedTuple):
    """`number` is the one that a spreadsheet shows. An empty cell is "", and trailing ones are left off."""

    number: int
    cells: tuple[Cell, ...]


class Tab(NamedTuple):
    """The rows that aren't empty. A CSV file is one tab with no name."""

    name: str
    rows: tuple[Row, ...]


# A file is read by each source that might know it, and again after each question about it.
@lru_cache(1)
def read_tabs(content: bytes) -> list[Tab]:
    """The visible tabs that hold anything, at least one. Only a workbook has cells that are numbers or dates."""
    if len(content) > MOST_BYTES:
        raise Unreadable(f"The file is over {MOST_BYTES // 1_000_000} MB. Split it into smaller files.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable("This is an old .xls workbook, or one with a password. Save it as .xlsx or CSV, without one.")
    tabs = _workbook(content) if content.startswith(b"PK\x03\x04") else [Tab("", _separated(decoded(content)))]
    if not any(tab.rows for tab in tabs):
        raise Unreadable("The file has no rows.")
    return [tab for tab in tabs if tab.rows]


def below_titles(rows: Sequence[Row]) -> Sequence[Row]:
    """The rows from the header on. It is the first with more than half as many cells filled as the fullest."""
    filled = [sum(cell != "" for cell in row.cells) for row in rows[:_SAMPLE_ROWS]]
    return rows[next((at for at, count in enumerate(filled) if 2 * count > max(filled)), 0) :]


def numbered(rows: Iterable[Iterable[object]]) -> tuple[Row, ...]:
    """Numbers raw values' rows from 1 and leaves out the empty ones."""
    kept: list[Row] = []
    for number, values in enumerate(rows, 1):
        cells = [_cell(value) for value in values]
        while cells and cells[-1] == "":
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise Unreadable(f"Row {number} has more than {MOST_COLUMNS} columns. Remove those that aren't needed.")
        if cells:
            kept.append(Row(number, tuple(cells)))
        # Titles and headings don't count.
        if len(kept) > MOST_ROWS + _SAMPLE_ROWS:
            raise Unreadable(f"There are more than {MOST_ROWS:,} rows. Split them into smaller files.")
    return tuple(kept)


def _cell(value: object) -> Cell:
    if value is None:
        return ""
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if isinstance(value, float):
        # Spreadsheets keep 15 digits. The rest is the noise of binary arithmetic.
        return Decimal(f"{value:.15g}")
    if isinstance(value, int | Decimal) and not isinstance(value, bool):
        return Decimal(value)
    return str(value).strip()


def decoded(content: bytes) -> str:
    readings = charset_normalizer.from_bytes(content, threshold=1, cp_isolation=["utf_8", "utf_16", "cp1252"])
    # Nearly any bytes are valid as Windows text, and the library's own ranking can prefer that to UTF-8.
    text = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if text is None or "\0" in str(text) or content.startswith(b"%PDF"):
        raise Unreadable("This isn't a CSV or XLSX file. Save it as “CSV UTF-8” or .xlsx.")
    return str(text)


def _separated(text: str) -> tuple[Row, ...]:
    first, _, rest = text.partition("\n")
    if first.startswith("sep=") and len(declared := first.removeprefix("sep=").rstrip("\r")) == 1:
        return numbered(_records(rest, declared))
    return numbered(_records(text, max(_SEPARATORS, key=lambda separator: _evenness(text[:100_000], separator))))


def _evenness(text: str, separator: str) -> tuple[int, bool, int]:
    """How many of the first rows this separator cuts to one width. Commas also occur in names and figures."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    widths = Counter(len(cells) for cells in islice(reader, _SAMPLE_ROWS) if len(cells) > 1)
    rows, width = max(((rows, width) for width, rows in widths.items()), default=(0, 0))
    return (widths.total() if separator == "\t" else rows), separator != ",", width


def _records(text: str, separator: str) -> Iterator[list[str]]:
    # Strict, because a quotation mark left open would swallow the rows after it.
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield cells
            line = reader.line_num + 1
    except csv.Error:
        raise Unreadable(
            f"Line {line} has a quotation mark that doesn't close at the end of its cell. Remove it, or save as .xlsx."
        ) from None


def _workbook(content: bytes) -> list[Tab]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(part.file_size for part in archive.infolist()) > _MOST_UNPACKED_BYTES:
                raise Unreadable("The workbook is too large. Save the tab that you need as a file of its own.")
            sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
            has_unsaved_values = any(_UNSAVED_VALUE.search(archive.read(name)) for name in sheets)
        # openpyxl warns of each style and extension that it skips.
        with warnings.catch_warnings(action="ignore"):
            tabs = _visible(content, saved_values=True)
            for name, formulas in _visible(content, saved_values=False).items() if has_unsaved_values else ():
                tabs[name] = map(_value_or_formula, tabs[name], formulas)
            return [Tab(name, numbered(rows)) for name, rows in tabs.items()]
    except Unreadable:
        raise
    except Exception as fault:  # A damaged workbook surfaces as any error of the zip and XML parsers.
        raise Unreadable("This isn't an .xlsx workbook, or it is damaged. Save it again as .xlsx or CSV.") from fault


def _visible(content: bytes, *, saved_values: bool) -> dict[str, Iterable[Sequence[object]]]:
    import openpyxl  # Slow to load, and seldom needed.

    book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=saved_values)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in visible:
        # Some programs write a wrong size, which would cut rows off.
        sheet.reset_dimensions()
    return {sheet.title: sheet.iter_rows(values_only=True) for sheet in visible}


def _value_or_formula(values: Sequence[object], formulas: Sequence[object]) -> list[object]:
    """A formula with no value is kept as its text, so that it can't pass for an empty cell."""
    return [formula if value is None else value for value, formula in zip(values, formulas, strict=True)]
