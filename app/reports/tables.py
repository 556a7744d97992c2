"""A table as JSON, with every cell as text that is ready to show, and that JSON as CSV."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from decimal import Decimal

from app.reports.spreadsheet import UTF8_MARK, CsvCell, csv_lines
from payload_builders.plan import Cell, Chart, Record, Table
from payload_builders.postings.ledger import cents

_FIGURE = re.compile(r"-?[0-9][0-9,]*\.[0-9]+")
# A price in QuickBooks has up to seven places. Any more are what a division left.
_MOST_PLACES = 7


def table_json(table: Table) -> Record:
    """`count` is how many rows it has in all, and `is_cut` says that `rows` holds only some."""
    money_columns = {at for row in table.rows for at, cell in enumerate(row.cells) if isinstance(cell, Decimal)}
    return {
        "title": table.title,
        "columns": list(table.columns),
        "rows": [
            {"cells": list(map(_cell, row.cells)), "style": row.style, "depth": row.depth, "record": row.record}
            for row in table.rows
        ],
        "numeric": [at in money_columns for at in range(len(table.columns))],
        "count": table.whole.count if table.whole else len(table.rows),
        "is_cut": bool(table.whole),
        "chart": table.chart and _chart(table.chart),
    }


def whole_json(table: Table) -> Record:
    return table_json(replace(table, rows=tuple(table.whole.rows()), whole=None) if table.whole else table)


def table_csv(table: Record) -> str:
    def exact(cells: list[str | None]) -> Iterable[CsvCell]:
        for cell, is_numeric in zip(cells, table["numeric"], strict=False):
            yield Decimal(cell.replace(",", "")) if cell and is_numeric and _FIGURE.fullmatch(cell) else cell

    return UTF8_MARK + csv_lines([table["columns"], *(exact(row["cells"]) for row in table["rows"])])


def _chart(chart: Chart) -> Record:
    series = [
        {"name": one.name, "values": list(map(_figure, one.values)), "is_line": one.is_line} for one in chart.series
    ]
    named = {"kind": chart.kind, "title": chart.title, "currency": chart.currency}
    return named | {"labels": list(chart.labels), "series": series}


def _cell(cell: Cell) -> str | None:
    if isinstance(cell, Decimal):
        return _figure(cell)
    return cell.isoformat() if isinstance(cell, date) else cell


def _figure(amount: Decimal) -> str:
    rounded = cents(amount)
    is_finer = rounded != amount and round(amount, _MOST_PLACES) == amount
    return f"{amount.normalize() if is_finer else rounded:z,f}"
