"""Finds the rows that are no entries: repeated headings, and totals of the rows above."""

import re
from collections.abc import Sequence
from decimal import Decimal
from operator import add

from intents.vocabulary.headings import TOTALS
from payload_builders.sheets.grid import Cell, Grid, cell_at
from payload_builders.sheets.mapping import Columns
from payload_builders.sheets.notation import BadCell, Notation

A_TOTAL = "It is a total, not an entry."
SUMMED = ("amount", "debit", "credit")
_SAYS_TOTAL = re.compile(r"^(?:sub|grand )?total\b|\b(?:sub)?totals?:?$", re.IGNORECASE)


def no_entries(grid: Grid, columns: Columns, notation: Notation) -> dict[int, str]:
    """Why each such row is none, by its number. "Total Wine" is a total only if the rows above add up to it."""
    summed = [columns[name] for name in SUMMED if name in columns]
    figures = {*summed, columns.get("quantity")}
    found: dict[int, str] = {}
    whole = part = [Decimal(0)] * len(summed)
    above = 0
    for number, cells in grid.rows:
        own = [_figure(notation, cell_at(cells, column)) for column in summed]
        day = cell_at(cells, columns.get("date"))
        first = next(cell for cell in cells if cell != "")
        is_total = isinstance(first, str) and first.casefold().rstrip(":") in TOTALS and day in ("", first)
        if not is_total and any(own) and own in (whole, part):
            is_bare = all(cell == "" or at in figures for at, cell in enumerate(cells))
            is_undated = "date" in columns and day == ""
            is_total = (above > 1 and is_bare) or ((above > 1 or is_undated) and _says_total(cells))
        if is_total or tuple(cells) == grid.headings:
            found[number] = A_TOTAL if is_total else "It repeats the headings."
            part = [Decimal(0)] * len(summed)
        else:
            whole, part, above = list(map(add, whole, own)), list(map(add, part, own)), above + 1
    return found


def _says_total(cells: Sequence[Cell]) -> bool:
    return any(_SAYS_TOTAL.search(cell) for cell in cells if isinstance(cell, str))


def _figure(notation: Notation, cell: Cell) -> Decimal:
    try:
        return notation.figure(cell)[0] if cell != "" else Decimal(0)
    except BadCell:
        return Decimal(0)
