"""Reads figures and dates from cells. How a sheet writes them is settled for all its cells at once, never by one."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from intents.values.amounts import read_amount
from intents.values.calendar_math import full_year, real_days
from intents.values.dates import read_date
from intents.values.figures import fold
from payload_builders.form import Form
from payload_builders.sheets.grid import Cell, as_text, quoted
from payload_builders.statements.reading.days import serial_day
from payload_builders.wording import spell_day, spell_number

_FIGURE = re.compile(
    r"(?P<before>[^\d.,]{0,8}|[a-z]{1,3}\. ?)(?P<digits>[\d.,](?:[\d.,' ]{0,30}\d)?)(?P<after>[^\d]{0,8})"
)
NOTHING = ("", "-", "–", "—", "$-", "$ -", "n/a", "N/A")
_BARE = re.compile(r"\d{1,15}(?:\.\d\d?)?", re.ASCII)
_SCIENTIFIC = re.compile(r"-?\d(?:\.\d+)?[eE][-+]\d\d", re.ASCII)
_WRITTEN = {
    point: re.compile(rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group}' ]\d{{2,3}})*[{group}' ]\d{{3}})(?:[{point}]\d+)?")
    for point, group in (".,", ",.")
}
_PLAIN_MARKS = str.maketrans("\u00a0\u202f\u2009’−–", "   '--")
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1}
_TIME = r"(?:(?:t|,? +)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]m)? ?(?:z|utc|[+-]\d\d(?::?\d\d)?)?)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})([-/.]?)(\d\d?)\2(\d\d?){_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.] ?(\d\d?)(?:[-/.] ?(\d{{4}}|\d\d))?{_TIME}")
_MONTH_NAME = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
_MONTHS = 12
_ORDERS = {"month": "month first", "day": "day first"}


class BadCell(Exception):
    """The text finishes a sentence that starts with the cell."""


@dataclass(frozen=True)
class Notation:
    """`point` is the decimal mark, and `order` what leads a date. Each is empty if no cell depends on it."""

    today: date
    point: str = ""
    order: str = ""
    _days: dict[Cell, date] = field(default_factory=dict)

    def figure(self, cell: Cell) -> tuple[Decimal, str | None]:
        """The number, and the currency written with it."""
        if isinstance(cell, Decimal) and cell.is_finite():
            return cell, None
        if isinstance(cell, str) and self.point != "," and _BARE.fullmatch(cell):
            return Decimal(cell), None
        if isinstance(cell, str) and _SCIENTIFIC.fullmatch(cell):
            return Decimal(cell), None
        match = _FIGURE.fullmatch(_plain(cell))
        readings = _readings(match["digits"]) if match else {}
        if match is None or not readings:
            raise BadCell("isn't a number")
        number = readings.get(self.point or next(iter(readings)))
        if number is None:
            raise BadCell(f"isn't written like the other figures, which have “{self.point}” before the cents")
        around = match["before"] + match["after"]
        sign, symbol = re.sub(r"[^()+-]", "", around), re.sub(r"[()+\s-]", "", around)
        named = read_amount(f"{symbol} 1") if symbol else None
        if sign not in _SIGNS or (symbol and not (named and named.currency and named.value == 1)):
            raise BadCell("isn't a number")
        return number * _SIGNS[sign], named.currency if named else None

    def day(self, cell: Cell) -> date:
        if cell not in self._days:
            self._days[cell] = cell if isinstance(cell, date) else self._read_day(cell)
        return self._days[cell]

    def _read_day(self, cell: str | Decimal) -> date:
        if serial := serial_day(as_text(cell)):
            return serial.day("mdy", "")
        text, days = _plain(cell), []
        if (match := _YEAR_FIRST.fullmatch(text)) and (match[2] or len(match[3] + match[4]) == 4):
            days = real_days([(int(match[1]), int(match[3]), int(match[4]))])
        elif (match := _YEAR_LAST.fullmatch(text)) and match[3]:
            month, day = map(int, match.group(2, 1) if self.order == "day" else match.group(1, 2))
            if not (days := real_days([(full_year(match[3], self.today), month, day)])) and day <= _MONTHS < month:
                raise BadCell(f"isn't {_ORDERS[self.order or 'month']}, as the other dates are")
        elif (match and "/" in text) or (_MONTH_NAME.search(text) and re.search(r"\d", text)):
            found = read_date(re.sub(rf"{_TIME}\Z", "", text[:60]), self.today, self.order == "day")
            days = [found.value] if found and found.value and not found.doubt else []
        if not days:
            raise BadCell("isn't a date")
        return days[0]


def notation_of(form: Form, figures: Iterable[Cell], days: Iterable[Cell], saved: Mapping[str, str]) -> Notation:
    """Goes by the cells that can be read only one way, then by what was `saved`, and then asks."""
    return Notation(form.today, _point(form, figures, saved.get("point")), _order(form, days, saved.get("order")))


def _plain(cell: Cell) -> str:
    return fold(as_text(cell)).translate(_FULL_WIDTH).translate(_PLAIN_MARKS)


def _readings(digits: str) -> dict[str, Decimal]:
    """By the decimal mark that each takes."""
    return {
        point: Decimal(re.sub(rf"[^\d{point}]", "", digits).replace(",", "."))
        for point, pattern in _WRITTEN.items()
        if pattern.fullmatch(digits)
    }


def _point(form: Form, cells: Iterable[Cell], saved: str | None) -> str:
    texts = Counter(cell for cell in cells if isinstance(cell, str) and not cell.isdecimal())
    votes: Counter[str] = Counter()
    doubts = {}
    for text, count in texts.items():
        if _BARE.fullmatch(text):
            votes["."] += count
            continue
        match = _FIGURE.fullmatch(_plain(text))
        readings = _readings(match["digits"]) if match else {}
        if len(readings) == 1:
            votes[next(iter(readings))] += count
        elif len(set(readings.values())) > 1:
            doubts[text] = readings
    if len(votes) == 1 or (votes and not doubts):
        return max(votes, key=lambda point: (votes[point], point == "."))
    if not doubts or (saved and not votes):
        return saved or ""
    text, readings = next(iter(doubts.items()))
    options = {f"{spell_number(number).replace(',', '')}": point for point, number in readings.items()}
    return form.choose(
        f"Which number is {quoted(text)}? The other figures are read the same way.", options, int("." in text)
    )


def _order(form: Form, cells: Iterable[Cell], saved: str | None) -> str:
    votes: Counter[str] = Counter()
    doubt = None
    for text, count in Counter(cell for cell in cells if isinstance(cell, str)).items():
        match = _YEAR_LAST.fullmatch(_plain(text))
        first, second = (int(match[1]), int(match[2])) if match else (0, 0)
        if min(first, second) <= _MONTHS < max(first, second):
            votes["day" if first > _MONTHS else "month"] += count
        elif first != second and 0 < min(first, second) <= _MONTHS:
            doubt = doubt or text
    if len(votes) == 1 or (votes and not doubt):
        return max(votes, key=lambda order: votes[order])
    if not doubt or (saved and not votes):
        return saved or ""
    options = {_example(form, doubt, order): order for order in _ORDERS}
    question = f"Which day is {quoted(doubt)}? The other dates are read the same way."
    return form.choose(question, options, int(form.books.day_first))


def _example(form: Form, text: str, order: str) -> str:
    try:
        return f"{spell_day(Notation(form.today, order=order).day(text))}, {_ORDERS[order]}"
    except BadCell:
        return _ORDERS[order].capitalize()
