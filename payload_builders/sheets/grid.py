"""A tab's rows under their headings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from intents.vocabulary.headings import HEADINGS, KNOWN, plain_heading

Cell = str | Decimal | date
# The number that a spreadsheet shows, and the cells up to the last that is filled.
Line = tuple[int, tuple[Cell, ...]]

_TITLES_REACH = 20
_LONGEST_QUOTE = 60


@dataclass(frozen=True)
class Grid:
    """`rows` are those under the headings. `link` opens the tab or the file."""

    name: str
    headings: tuple[str, ...]
    rows: Sequence[Line]
    link: str = ""

    @property
    def subject(self) -> str:
        """The name, to start a sentence with. A file's keeps its case."""
        return f"T{self.name[1:]}" if self.name.startswith("the ") else self.name

    @staticmethod
    def of(name: str, lines: Sequence[Line], link: str = "", first_full: int = 0) -> "Grid":
        """The headings are the early row with the most known ones, or else the row at `first_full`."""
        known = [known_headings(cells) for _, cells in lines[:_TITLES_REACH]]
        at = known.index(max(known)) if max(known, default=0) > 1 else first_full
        headings = [" ".join(str(cell).split()) for cell in lines[at][1]] if lines else []
        # A heading that is empty or repeated must still name one column.
        named = (
            text
            if text and text.casefold() not in map(str.casefold, headings[:column])
            else f"{text} (column {column + 1})".strip()
            for column, text in enumerate(headings)
        )
        return Grid(name, tuple(named), lines[at + 1 :], link)

    def suggested(self, fields: Iterable[str]) -> dict[str, int]:
        """The column that each field is likeliest to be. Earlier fields pick first."""
        plain = [plain_heading(heading) for heading in self.headings]
        found: dict[str, int] = {}
        for field in fields:
            fitting = (at for name in HEADINGS[field] for at, text in enumerate(plain) if text == name)
            if (column := next((at for at in fitting if at not in found.values()), None)) is not None:
                found[field] = column
        return found

    def column(self, at: int) -> list[Cell]:
        return [cells[at] for _, cells in self.rows if at < len(cells) and cells[at] != ""]


def known_headings(cells: Iterable[Cell]) -> int:
    return len({plain_heading(cell) for cell in cells if isinstance(cell, str)} & KNOWN)


def cell_at(cells: Sequence[Cell], column: int | None) -> Cell:
    return cells[column] if column is not None and column < len(cells) else ""


def as_text(cell: Cell) -> str:
    return f"{cell:f}" if isinstance(cell, Decimal) else str(cell)


def quoted(cell: Cell) -> str:
    """Short, on one line, and with no backticks, which would show it as something to type."""
    text = " ".join(as_text(cell).replace("`", "'").split())
    return f"“{text[:_LONGEST_QUOTE]}{'…' if len(text) > _LONGEST_QUOTE else ''}”"


def spell_rows(numbers: Sequence[int], most: int = 4) -> str:
    """Such as "rows 2–4, 9"."""
    runs: list[list[int]] = []
    for number in sorted(numbers):
        if runs and runs[-1][1] == number - 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    spelled = ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in runs[:most])
    return f"row{'s' if len(numbers) > 1 else ''} {spelled}{' and more' if len(runs) > most else ''}"
