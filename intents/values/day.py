"""A reading of a date, and the ways of making one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date

from intents.values.calendar_math import NEAR


@dataclass(frozen=True)
class Day:
    """A date at `text[start:end]`: an exact `value`, or a `doubt` to put to the bookkeeper with its `options`.

    `days_ahead` is set for "in 20 days", which a due date counts from the document's date instead of from today.
    `is_month_end` marks "eom" and its like, which mean this month only by default.
    """

    start: int
    end: int
    value: date | None
    doubt: str | None = None
    options: tuple[date, ...] = ()
    days_ahead: int | None = None
    has_year: bool = False
    is_month_end: bool = False


@dataclass(frozen=True)
class Setting:
    today: date
    day_first: bool


# Each is filled in with the words as typed, once their extent is known.
WHICH_DAY = "Which day is “{}”?"
WHICH_YEAR = "Which year is “{}” in?"
NO_SUCH_DAY = "“{}” is not a day on the calendar. Which date is it?"
DATE_OR_TERMS = "Is “{}” a date, or a discount for early payment? If it is a date, which?"
WRONG_ORDER = "“{}” is not a date in the order this company writes day and month. Which date is it?"
WRONG_WEEKDAY = "The weekday and the date in “{}” don't agree. Which day is it?"


def asked(match: re.Match[str], doubt: str, options: Iterable[date] = ()) -> Day:
    return Day(*match.span(), None, doubt, tuple(dict.fromkeys(options)))


def stated(match: re.Match[str], days: list[date], has_year: bool = False) -> Day:
    """The one day that the words name, if it exists."""
    return Day(*match.span(), days[0], has_year=has_year) if days else asked(match, NO_SUCH_DAY)


def nearest(match: re.Match[str], days: list[date], today: date) -> Day:
    """The closest of one day's occurrences in several years, if it is close enough to go without saying."""
    ranked = sorted(days, key=lambda day: abs(day - today))
    if ranked and abs(ranked[0] - today) > NEAR:
        return asked(match, WHICH_YEAR, sorted(ranked[:2]))
    return stated(match, ranked)
