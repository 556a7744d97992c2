"""Dates as files print them. One file uses one order of day and month, so its dates are read together."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from payload_builders.outcomes import Refuse
from payload_builders.statements.statement import Told, Unsettled
from payload_builders.wording import spell_day

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {short: at for at, name in enumerate(_NAMES.split(), 1) for short in (name, name[:3])} | {"sept": 9}
MONTH = rf"(?:{'|'.join(sorted(_MONTHS, key=len, reverse=True))})(?![a-z])\.?"
_NTH = r"\d{1,2}(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d"
_WITH_YEAR = (
    rf"{_YEAR}[-/.]\d{{1,2}}[-/.]\d{{1,2}}|\d{{1,2}}[-/.]\d{{1,2}}[-/.](?:{_YEAR}|\d\d)"
    rf"|{_NTH}[-/. ]*{MONTH}[-/, ]*(?:{_YEAR}|\d\d)|{MONTH}[- ]?{_NTH}(?:, ?|[- ])(?:{_YEAR}|\d\d)"
)
_WITHOUT_YEAR = rf"\d{{1,2}}[-/]\d{{1,2}}|{_NTH}[- ]?{MONTH}|{MONTH} ?{_NTH}"
# Neither matches the start of a figure, such as the "12" of "3 May 12.50".
DATED = re.compile(rf"(?<![\w/.-])(?:{_WITH_YEAR})(?![\w/]|[.,]\d)", re.IGNORECASE)
YEARLESS = re.compile(rf"(?<![\w/.-])(?:{_WITHOUT_YEAR})(?![\w/]|[.,]\d)", re.IGNORECASE)
_IN_A_CELL = re.compile(
    rf"'?(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?({_WITH_YEAR}|{_YEAR}[01]\d[0-3]\d)"
    r"(?:(?:t|,? +)\d{1,2}:\d\d[\d:.]*(?: ?[ap]m)?(?: ?(?:z|[a-z]{3,4}|[-+][\d:]+))?)?"
)
_LAST_SHORT_YEAR = 69
_SERIAL_ZERO = date(1899, 12, 30)


class Written(NamedTuple):
    """What a date is if the month comes first, and if the day does. None where there is no such day."""

    quote: str
    month_first: date | None
    day_first: date | None

    def day(self, order: str, where: str) -> date:
        found = self.day_first if order == "dmy" else self.month_first
        if found:
            return found
        if self.day_first or self.month_first:
            first = "day" if order == "dmy" else "month"
            raise Refuse(f"{where} has “{self.quote}”, but the file's dates put the {first} first. Correct that date.")
        raise Refuse(f"{where} has “{self.quote}”, and there is no such day. Correct that date.")


@lru_cache(4096)
def written(cell: object) -> Written | None:
    """A cell that is a date with its year. Any time of day is ignored, so that no time zone moves the day."""
    if isinstance(cell, date):
        return Written(cell.isoformat(), cell, cell)
    found = _IN_A_CELL.fullmatch(" ".join(str(cell).lower().split()))
    return Written(str(cell), *_both(found[1], None)) if found else None


def serial_day(cell: object) -> Written | None:
    """A spreadsheet's date that has lost its format."""
    if not re.fullmatch(r"[34567]\d{4}(?:\.\d+)?", str(cell)):
        return None
    day = _SERIAL_ZERO + timedelta(int(str(cell)[:5]))
    return Written(str(cell), day, day)


def ending_by(quote: str, last: date) -> Written:
    """A date with no year, in the twelve months up to `last`."""
    readings = zip(_both(quote.lower(), last.year), _both(quote.lower(), last.year - 1), strict=True)
    return Written(quote, *(this if this and this <= last else before for this, before in readings))


def day_order(dates: Iterable[Written], told: Told) -> str:
    """Either "mdy" or "dmy". The file's own dates count for more than what was told of an earlier file."""
    doubtful = None
    for one in dates:
        if bool(one.month_first) != bool(one.day_first):
            return "mdy" if one.month_first else "dmy"
        if one.month_first != one.day_first:
            doubtful = doubtful or one
    if doubtful and doubtful.month_first and doubtful.day_first and "dates" not in told:
        options = {
            "mdy": f"Month first: {spell_day(doubtful.month_first)}",
            "dmy": f"Day first: {spell_day(doubtful.day_first)}",
        }
        raise Unsettled(
            "dates", f"No date in the file settles the day/month order. What is “{doubtful.quote}”?", options
        )
    return told.get("dates", "mdy")


def _both(text: str, year: int | None) -> tuple[date | None, date | None]:
    parts = re.findall(r"\d+", text)
    if len(parts[0]) == len("yyyymmdd"):
        parts = [text[:4], text[4:6], text[6:]]
    numbers = [int(part) for part in parts] + ([year] if year else [])
    if named := re.search(MONTH, text):
        one = _day(numbers[1], _MONTHS[named[0].rstrip(".")], numbers[0])
        return one, one
    if len(parts[0]) == len("yyyy"):
        return _day(*numbers), _day(*numbers)
    return _day(numbers[2], numbers[0], numbers[1]), _day(numbers[2], numbers[1], numbers[0])


def _day(year: int, month: int, day: int) -> date | None:
    century = 0 if year > 99 else 2000 if year <= _LAST_SHORT_YEAR else 1900
    try:
        return date(century + year, month, day)
    except ValueError:
        return None
