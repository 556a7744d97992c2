"""Calendar arithmetic and the phrases shared by the date and period readers."""

import re
from collections.abc import Iterable
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from intents.values.figures import ANY_GAP, GAP, WORD_END, WORD_START, any_of
from intents.vocabulary import calendar as words
from intents.vocabulary.numbers import CLOSING_SCALES, COUNT_UNITS, CURRENCY_WORDS, SCALES

# How far from today a date may be when its year is not given.
NEAR = timedelta(days=120)
_NEAR_YEARS = 2

_LENGTHS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
    "quarter": relativedelta(months=3),
    "year": relativedelta(years=1),
}
STEPS = words.STEPS | words.BURMESE_STEPS

MONTH = rf"(?P<month>{any_of(words.MONTHS)})(?: ?လ)?{WORD_END}"
STEP = any_of(STEPS)
# True after digits that don't go on to be money or a count: "4,200", "12.50", "3k", "5 hrs", "20 dollars".
NOT_A_FIGURE = (
    rf"(?![0-9]|[.:][0-9]|,[0-9]{{2,3}}(?![0-9])|[$€£%½¼¾]|/(?:hr?|mo|ea)|{ANY_GAP}"
    rf"{any_of({*SCALES, *CLOSING_SCALES, *CURRENCY_WORDS, *COUNT_UNITS, 'ကျပ်', 'ks', 'usd', 'each'} - {'ရက်'})}"
    r"(?![a-z&/'-]))"
)
YEAR = rf"(?:19|20)[0-9]{{2}}{NOT_A_FIGURE}"
STATED_YEAR = rf"(?:{ANY_GAP},{ANY_GAP}|{GAP}(?:of{GAP}|in{GAP})?|[-/]|\.{ANY_GAP})?"
_OTHER_YEAR_BEFORE = re.compile(rf"{WORD_START}(?P<year>{any_of(words.OTHER_YEARS)})(?:'s|,| on| in)?{ANY_GAP}\Z")


def year_named_before(text: str, position: int, today: date) -> tuple[int, int] | None:
    """Where a "last year" just before the position starts, and the year that it means."""
    match = _OTHER_YEAR_BEFORE.search(text, max(0, position - 16), position)
    return (match.start(), today.year + words.OTHER_YEARS[match["year"]]) if match else None


def unit_pattern(*units: str) -> str:
    return any_of(word for word, unit in words.UNITS.items() if unit in units) + WORD_END


def length(unit: str, count: int) -> relativedelta:
    return _LENGTHS[unit] * count


def bounds(unit: str, inside: date, step: int = 0) -> tuple[date, date]:
    """The first and last day of the week, month, quarter or year `step` on from the one that holds a day."""
    match unit:
        case "week":
            first = inside - timedelta(days=inside.weekday())
        case "month":
            first = inside.replace(day=1)
        case "quarter":
            first = date(inside.year, inside.month - (inside.month - 1) % 3, 1)
        case _:
            first = date(inside.year, 1, 1)
    first += length(unit, step)
    return first, first + length(unit, 1) - timedelta(days=1)


def real_days(candidates: Iterable[tuple[int, int, int]]) -> list[date]:
    """Those of the (year, month, day) that are on the calendar."""
    days = []
    for year, month, day in candidates:
        if 1900 <= year <= 2199 and 1 <= month <= 12 and day >= 1:
            found = date(year, month, 1) + timedelta(days=day - 1)
            if found.month == month:
                days.append(found)
    return days


def full_year(digits: str, today: date) -> int:
    """A two-digit year is this century's unless that is over twenty years away."""
    if len(digits) != 2:
        return int(digits)
    year = 2000 + int(digits)
    return year if year <= today.year + 20 else year - 100


def is_near_year(year: int, today: date) -> bool:
    return abs(year - today.year) <= _NEAR_YEARS


def years_around(today: date) -> range:
    return range(today.year - 1, today.year + 2)
