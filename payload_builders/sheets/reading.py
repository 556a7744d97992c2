"""Sorts a sheet's rows into those that are new, those imported before, those outside a period, and those held."""

from dataclasses import dataclass
from datetime import date

from payload_builders.answers.tables import counted
from payload_builders.form import Form
from payload_builders.marks import booked
from payload_builders.plan import Row, Table
from payload_builders.sheets.beside import Beside
from payload_builders.sheets.documents import Document, documents_of
from payload_builders.sheets.drafting import check_filled
from payload_builders.sheets.grid import Grid, spell_rows
from payload_builders.sheets.layouts import DAYS, FIGURES, Layout
from payload_builders.sheets.mapping import Columns, saved_for
from payload_builders.sheets.notation import Notation, notation_of
from payload_builders.wording import capitalized, listed

MARK = "row"


@dataclass(frozen=True)
class Reading:
    """`fresh` documents are held once they have a fault."""

    grid: Grid
    notation: Notation
    fresh: list[Document]
    imported: list[Document]
    outside: list[Document]

    @property
    def sound(self) -> list[Document]:
        return [one for one in self.fresh if not one.fault]

    @property
    def held(self) -> list[Document]:
        return [one for one in self.fresh if one.fault]

    def tally(self, done: str) -> str:
        """Accounts for every row."""
        groups = {
            done: self.sound,
            "held": self.held,
            "imported before": self.imported,
            "outside the period": self.outside,
        }
        counts = {label: sum(len(one.rows) for one in group) for label, group in groups.items()}
        if sum(counts.values()) != len(self.grid.rows):
            raise ValueError("Rows were lost between reading and staging.")
        parts = [f"{count:,} {label}" for label, count in counts.items() if count or label == done]
        return f"{self.grid.subject} has {counted(len(self.grid.rows), 'row')}: {listed(parts)}."

    def held_table(self) -> tuple[Table, ...]:
        rows = tuple(Row((_numbers(one), _cause(one))) for one in self.held)
        return (Table(("Row", "Why it is held"), rows),) if rows else ()


def read_rows(
    form: Form, grid: Grid, layout: Layout, columns: Columns, period: tuple[date, date] | None, day: date | None
) -> Reading:
    before = booked(form, MARK)
    figures, days = (
        [cell for name in names if name in columns for cell in grid.column(columns[name])] for names in (FIGURES, DAYS)
    )
    notation = notation_of(form, figures, days, saved_for(form, grid, layout))
    documents = documents_of(grid, layout, columns, notation, day)
    Beside(form, grid, layout, columns, notation).apply(
        [one for one in documents if not one.fault and one.key not in before]
    )
    present = {one.key for one in documents}
    # What was imported under a key that no row has now may be a row that has been edited since.
    gone = {key.partition("/")[0]: where for key, where in before.items() if key not in present}
    reading = Reading(grid, notation, [], [], [])
    for one in documents:
        if period and not period[0] <= one.header.get("date", period[0]) <= period[1]:
            reading.outside.append(one)
        elif one.key in before:
            reading.imported.append(one)
        else:
            reading.fresh.append(one)
            check_filled(layout, columns, one)
            if (where := gone.get(one.key.partition("/")[0])) and "number" in one.header:
                one.hold(f"It was imported as {where}, and has changed since. Edit that, or undo its import.")
            elif where:
                form.warn(
                    f"{capitalized(spell_rows(one.rows))} may be an edit of one imported before: {where} has "
                    "its name and date."
                )
    return reading


def _numbers(document: Document) -> str:
    return spell_rows(document.rows, len(document.rows)).partition(" ")[2]


def _cause(document: Document) -> str:
    own = f"Row {document.rows[0]}"
    if len(document.rows) > 1 or not document.fault.startswith(own):
        return document.fault
    rest = document.fault.removeprefix(own)
    return capitalized(rest[2:]) if rest.startswith(":") else f"It{rest}"
