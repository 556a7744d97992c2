"""CSV that a spreadsheet opens as it was meant: in any script, with figures as figures and text never as a formula."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

# Excel reads a file as UTF-8 only if it starts with this mark.
UTF8_MARK = "\ufeff"
CsvCell = str | Decimal | None


def csv_lines(rows: Iterable[Iterable[CsvCell]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_written, row) for row in rows)
    return text.getvalue()


def _written(cell: CsvCell) -> str:
    return f"{cell:f}" if isinstance(cell, Decimal) else _inert(cell or "")


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, full-width signs included, unless an apostrophe leads."""
    start = unicodedata.normalize("NFKC", cell).lstrip()[:1]
    return f"'{cell}" if (start and start in "=+-@") or cell[:1] in ("\t", "\r", "\n") else cell
