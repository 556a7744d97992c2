"""Finds the stretches of time in a message: "march", "Q2", "last month", "ytd", "jan-mar"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from intents.values.calendar_math import (
    MONTH,
    NEAR,
    NOT_A_FIGURE,
    STATED_YEAR,
    STEP,
    STEPS,
    YEAR,
    bounds,
    full_year,
    is_near_year,
    length,
    unit_pattern,
    year_named_before,
    years_around,
)
from intents.values.day import WHICH_YEAR
from intents.values.figures import ANY_GAP, BURMESE, GAP, WORD_END, WORD_START, any_of, fold
from intents.values.written_dates import DIGITS_START, spoken_number
from intents.vocabulary import calendar as words

_UNIT = unit_pattern("week", "month", "quarter", "year")
_SHORT_YEAR = rf"[0-9]{{2}}{NOT_A_FIGURE}"


@dataclass(frozen=True)
class Period:
    """The days `first` to `last`, named at `text[start:end]`. With a `doubt`, they are the latest that have passed.

    `readings` holds every span that the words could mean, where the fiscal year and the calendar disagree.
    """

    start: int
    end: int
    first: date
    last: date
    is_month: bool = False
    doubt: str | None = None
    readings: tuple[tuple[date, date], ...] = ()


@dataclass(frozen=True)
class _Reading:
    """A period, and whether its year was left for us to choose."""

    period: Period
    floats: bool = False


_NAMED = re.compile(
    rf"{WORD_START}(?:(?P<step>last|this|next){GAP})?(?:{MONTH}|(?<![0-9])(?P<part>[qh][1-4])(?![0-9a-z])"
    rf"|(?:the{GAP})?(?P<rank>1st|2nd|3rd|4th|first|second|third|fourth){GAP}(?:quarter|qtr){WORD_END})"
)
_YEAR_AFTER = re.compile(
    rf"{STATED_YEAR}(?P<year>{YEAR})|{ANY_GAP}(?:'|fy ?)(?P<short>(?:20)?{_SHORT_YEAR})"
    rf"|,?{GAP}(?:of{GAP})?(?P<step>last|this|next){GAP}(?:year|yr){WORD_END}"
)
_YEAR_BEFORE = re.compile(rf"{DIGITS_START}(20[0-9]{{2}})(?: ?ခုနှစ်၊? ?|-| (?=q))\Z")
_STEPPED = re.compile(
    rf"{WORD_START}(?P<lead>so far{GAP})?(?:the{GAP})?(?P<step>{STEP}){ANY_GAP}(?:(?:fiscal|calendar){GAP})?"
    rf"(?P<unit>{_UNIT})(?:'s)?(?P<tail>{GAP}(?:so far|to date){WORD_END})?"
)
_TWO_STEPS = re.compile(
    rf"{WORD_START}(?:the{GAP})?(?P<unit>{_UNIT}){GAP}(?:(?P<back>before last)|after next){WORD_END}"
)
_TO_DATE = re.compile(rf"{WORD_START}(?:(?P<short>{any_of(words.TO_DATE)})|(?P<unit>{_UNIT})[ -]to[ -]date){WORD_END}")
_TRAILING = re.compile(
    rf"{WORD_START}(?:the{GAP})?(?:last|past){GAP}(?P<count>[1-9][0-9]{{0,2}}|two|three|four|six|twelve|thirty){ANY_GAP}"
    rf"(?P<unit>{unit_pattern('day', 'week', 'month')})"
)
_YEAR = re.compile(
    rf"{WORD_START}(?:(?:fy|fiscal(?: year)?|calendar(?: year)?|year) ?'?(?P<year>(?:20)?{_SHORT_YEAR})"
    rf"|(?:(?<=\bin )|(?<=\bduring ))(?P<bare>{YEAR})(?![-/][0-9]))"
)
_NUMERIC_MONTH = re.compile(
    rf"{DIGITS_START}(?<!-)(?:(?P<month>0?[1-9]|1[0-2])/(?P<year>20[0-9]{{2}})"
    rf"|(?P<iso_year>20[0-9]{{2}})-(?P<iso_month>0[1-9]|1[0-2]))(?![0-9]|[-/.,][0-9])"
)
_THROUGH = re.compile(rf"{ANY_GAP}(?:-|—|to|through|thru|until|till){ANY_GAP}")
_AND = re.compile(rf"{ANY_GAP}(?:,? ?and|&|\+|/|,|နဲ့|နှင့်){ANY_GAP}")
_BURMESE_LETTER = re.compile(f"[{BURMESE}]")
_NUMBER_NEXT = re.compile(rf"{ANY_GAP}[0-9]")
_VERB_NEXT = re.compile(rf"{GAP}(?:i|we|be|have|need|not|want){WORD_END}")


def find_periods(text: str, today: date) -> list[Period]:
    """Every period in the text, in order and not overlapping. A month inside a date is one too."""
    folded = fold(text)
    found = [
        reading for pattern, read in _RULES for match in pattern.finditer(folded) if (reading := read(match, today))
    ]
    readings: list[_Reading] = []
    for reading in sorted(found, key=lambda reading: (reading.period.start, -reading.period.end)):
        if readings and reading.period.start < readings[-1].period.end:
            continue
        joined = _joined(folded, readings[-1], reading, today) if readings else None
        if joined:
            readings[-1] = joined
        else:
            readings.append(reading)
    periods = [reading.period for reading in readings]
    return [replace(one, doubt=one.doubt and one.doubt.format(text[one.start : one.end])) for one in periods]


def _period(start: int, end: int, first: date, last: date) -> Period:
    return Period(start, end, first, last, is_month=(first, last) == bounds("month", first))


def _months(year: int, month: int, count: int) -> tuple[date, date]:
    first = date(year, month, 1)
    return first, first + length("month", count) - timedelta(days=1)


def _nearest(start: int, end: int, month: int, count: int, today: date) -> _Reading:
    def distance(span: tuple[date, date]) -> timedelta:
        return max(span[0] - today, today - span[1], timedelta())

    spans = [_months(year, month, count) for year in (today.year - 2, *years_around(today))]
    closest = min(spans, key=distance)
    if distance(closest) <= NEAR:
        return _Reading(_period(start, end, *closest), floats=True)
    latest = max(span for span in spans if span[1] < today)
    return _Reading(replace(_period(start, end, *latest), doubt=WHICH_YEAR), floats=True)


def _is_other_word(match: re.Match[str]) -> bool:
    text, (start, end) = match.string, match.span()
    if match["month"] in words.SHORT_BURMESE_MONTHS and not match[0].endswith("လ"):
        is_inside_word = start > 0 and _BURMESE_LETTER.match(text, start - 1)
        return bool(is_inside_word) or not _NUMBER_NEXT.match(text, end)
    return match["part"] in ("h3", "h4") or (match[0] == "may" and bool(_VERB_NEXT.match(text, end)))


def _named(match: re.Match[str], today: date) -> _Reading | None:
    if _is_other_word(match):
        return None
    text, (start, end) = match.string, match.span()
    if match["month"]:
        month, count = words.MONTHS[match["month"]], 1
    else:
        count = 6 if (match["part"] or "").startswith("h") else 3
        month = (spoken_number(match["rank"] or match["part"][1]) - 1) * count + 1
    if after := _YEAR_AFTER.match(text, end):
        year = today.year + STEPS[after["step"]] if after["step"] else full_year(after["year"] or after["short"], today)
        if is_near_year(year, today) or after["short"]:
            return _Reading(_period(start, after.end(), *_months(year, month, count)))
    if (before := _YEAR_BEFORE.search(text, max(0, start - 14), start)) and is_near_year(int(before[1]), today):
        return _Reading(_period(before.start(), end, *_months(int(before[1]), month, count)))
    if named := year_named_before(text, start, today):
        return _Reading(_period(named[0], end, *_months(named[1], month, count)))
    spans = [_months(year, month, count) for year in years_around(today)]
    if match["step"] == "last":
        return _Reading(_period(start, end, *max(span for span in spans if span[1] < today)))
    if match["step"] == "next":
        return _Reading(_period(start, end, *min(span for span in spans if span[0] > today)))
    return _nearest(start, end, month, count, today)


def _stepped(match: re.Match[str], today: date) -> _Reading | None:
    first, last = bounds(words.UNITS[match["unit"]], today, STEPS[match["step"]])
    is_to_date = (match["lead"] or match["tail"]) and first <= today <= last
    return _Reading(_period(*match.span(), first, today if is_to_date else last))


def _two_steps(match: re.Match[str], today: date) -> _Reading | None:
    return _Reading(_period(*match.span(), *bounds(words.UNITS[match["unit"]], today, -2 if match["back"] else 2)))


def _to_date(match: re.Match[str], today: date) -> _Reading | None:
    unit = words.TO_DATE.get(match["short"]) or words.UNITS[match["unit"]]
    return _Reading(_period(*match.span(), bounds(unit, today)[0], today))


def _trailing(match: re.Match[str], today: date) -> _Reading | None:
    first = today - length(words.UNITS[match["unit"]], spoken_number(match["count"])) + timedelta(days=1)
    return _Reading(_period(*match.span(), first, today))


def _year(match: re.Match[str], today: date) -> _Reading | None:
    year = full_year(match["year"] or match["bare"], today)
    if not match[0].startswith("f") and not is_near_year(year, today):
        return None
    return _Reading(_period(*match.span(), *_months(year, 1, 12)))


def _numeric_month(match: re.Match[str], today: date) -> _Reading | None:
    year, month = int(match["year"] or match["iso_year"]), int(match["month"] or match["iso_month"])
    return _Reading(_period(*match.span(), *_months(year, month, 1)))


def _joined(text: str, left: _Reading, right: _Reading, today: date) -> _Reading | None:
    """Makes one period of "jan-mar" or "april and may". A year given for either end serves both."""
    head, tail = left.period, right.period
    is_through = _THROUGH.fullmatch(text, head.end, tail.start)
    if head.first.day != 1 or not (is_through or _AND.fullmatch(text, head.end, tail.start)):
        return None
    if not is_through and (tail.first.month - head.last.month) % 12 != 1:
        return None
    count = (tail.last.month - head.first.month) % 12 + 1
    if left.floats and right.floats:
        return _nearest(head.start, tail.end, head.first.month, count, today)
    first, last = head.first, tail.last
    if left.floats:
        first = tail.last.replace(day=1) - length("month", count - 1)
    elif right.floats:
        last = _months(first.year, first.month, count)[1]
    elif not is_through and tail.first - head.last != timedelta(days=1):
        return None
    return _Reading(_period(head.start, tail.end, first, last)) if first <= last else None


_RULES: tuple[tuple[re.Pattern[str], Callable[[re.Match[str], date], _Reading | None]], ...] = (
    (_NAMED, _named),
    (_STEPPED, _stepped),
    (_TWO_STEPS, _two_steps),
    (_TO_DATE, _to_date),
    (_TRAILING, _trailing),
    (_YEAR, _year),
    (_NUMERIC_MONTH, _numeric_month),
)
