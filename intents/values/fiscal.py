"""Dates and periods in a company whose year may not start in January: "q2", "ytd", "year end", "eofy".

The readers know only the calendar. A fiscal reading is theirs with today moved back to where the year would start in
January, and the result moved forward again.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta
from typing import TypeVar

from intents.values.calendar_math import MONTH, length
from intents.values.dates import find_dates
from intents.values.day import Day
from intents.values.figures import GAP, WORD_END, WORD_START, any_of, fold
from intents.values.periods import Period, find_periods
from intents.vocabulary import calendar as words

_Found = TypeVar("_Found", Day, Period)
_WHICH_YEAR = "This company's year doesn't start in January. Which day is “{}”?"
_DAY = timedelta(days=1)
_PART = rf"(?:year|yr|ytd|qtd|eoy|eoq|quarter|qtr|q[1-4]|h[12]){WORD_END}"
_NAMES_ITS_YEAR = re.compile(
    rf"\b(?:(?:fiscal|financial|calendar){GAP}(?={_PART})|(?:{'|'.join(words.FISCAL_SHORT_FORMS)})\b(?! ?'?[0-9]{{2}}))"
)
_FISCAL = re.compile(r"fiscal|financial|fy")
_OF_A_YEAR = re.compile(rf"{WORD_START}(?:{_PART}|fy|fiscal)|နှစ်(?:ကုန်|\Z)")
_BY_THE_CALENDAR = re.compile(
    rf"calendar|ago|from now|[0-9]/[0-9]|\A(?:in|within|after) "
    rf"|{WORD_START}(?:{MONTH}|{any_of(words.WEEKDAYS)}{WORD_END})"
)
_STATED_YEAR = re.compile(r"(?:20|'|fy ?|year |fiscal )[0-9]{2}")


def is_said_to_be_fiscal(quote: str) -> bool:
    return bool(_FISCAL.search(fold(quote)))


def company_dates(text: str, today: date, day_first: bool, first_month: int) -> list[Day]:
    """Like `find_dates`. A day that depends on which year is meant becomes a doubt."""
    found = []
    for day, moved in _readings(text, today, first_month, lambda plain, now: find_dates(plain, now, day_first)):
        quote = text[day.start : day.end]
        if moved is None:
            found.append(day)
            continue
        days = [_forward(one, step) for one in _days(moved) for step in _steps(quote, first_month)]
        days = sorted({*days, *(() if is_said_to_be_fiscal(quote) else _days(day))})
        if days == sorted(_days(day)) and bool(day.doubt) == bool(moved.doubt):
            found.append(day)
            continue
        is_sure = len(days) == 1 and not moved.doubt
        doubt = None if is_sure else _WHICH_YEAR.format(quote)
        found.append(Day(day.start, day.end, days[0] if is_sure else None, doubt, () if is_sure else tuple(days)))
    return found


def company_periods(text: str, today: date, first_month: int) -> list[Period]:
    """Like `find_periods`. One with several `readings` has the fiscal one's days, unless it states its year."""
    found = []
    for period, moved in _readings(text, today, first_month, find_periods):
        quote = text[period.start : period.end]
        if moved is None:
            found.append(period)
            continue
        is_to_date = period.last == today and moved.last == today - length("month", first_month - 1)
        is_to_date = is_to_date and bool(re.search("td|to.date|so far", fold(quote)))
        spans = [
            (_forward(moved.first, step), today if is_to_date else _forward(moved.last, step))
            for step in _steps(quote, first_month)
        ]
        if not is_said_to_be_fiscal(quote):
            spans.insert(0 if len(spans) > 1 else 1, (period.first, period.last))
        readings = tuple(dict.fromkeys(spans))
        first, last = readings[0]
        several = readings if len(readings) > 1 else ()
        found.append(replace(period, first=first, last=last, doubt=None if several else moved.doubt, readings=several))
    return found


def _readings(
    text: str, today: date, first_month: int, find: Callable[[str, date], list[_Found]]
) -> Iterator[tuple[_Found, _Found | None]]:
    """Each calendar reading, and if the fiscal year bears on it, the reading on the moved calendar."""
    plain, places = _without_kind_of_year(text)
    for one in find(plain, today):
        placed = replace(one, start=places[one.start], end=places[one.end]) if places else one
        if places and one.doubt:
            placed = replace(
                placed, doubt=one.doubt.replace(plain[one.start : one.end], text[placed.start : placed.end])
            )
        quote = fold(text[placed.start : placed.end])
        is_affected = first_month != 1 and bool(_OF_A_YEAR.search(quote) or _FISCAL.search(quote))
        if not is_affected or _BY_THE_CALENDAR.search(quote):
            yield placed, None
            continue
        moved = find(plain, today - length("month", first_month - 1))
        at = bisect_left([other.start for other in moved], one.start)
        yield placed, moved[at] if at < len(moved) and moved[at].start == one.start else None


def _without_kind_of_year(text: str) -> tuple[str, list[int]]:
    """ "Last financial year" as "last year", and where each character was. No places means no change."""
    plain, places, done = "", list[int](), 0
    for match in _NAMES_ITS_YEAR.finditer(fold(text)):
        # A kind that is cut out belongs to the word after it.
        stop = match.end() + (match[0] not in words.FISCAL_SHORT_FORMS)
        short = words.FISCAL_SHORT_FORMS.get(match[0], text[match.end() : stop])
        plain += text[done : match.start()] + short
        places += [*range(done, match.start()), *[match.start()] * len(short)]
        done = stop
    return (plain + text[done:], [*places, *range(done, len(text) + 1)]) if done else (text, [])


def _days(day: Day) -> tuple[date, ...]:
    return (day.value,) if day.value else day.options


def _steps(quote: str, first_month: int) -> tuple[int, ...]:
    """Months to move by. A fiscal year is numbered by its end in some countries, and by its start in others."""
    return (first_month - 13, first_month - 1) if _STATED_YEAR.search(fold(quote)) else (first_month - 1,)


def _forward(day: date, months: int) -> date:
    is_month_end = (day + _DAY).day == 1
    return day + _DAY + length("month", months) - _DAY if is_month_end else day + length("month", months)
