"""Dates told from today or by their place in a period: "yest", "last fri", "end of may", "2 days ago"."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from intents.values.calendar_math import (
    MONTH,
    NOT_A_FIGURE,
    STATED_YEAR,
    STEP,
    STEPS,
    YEAR,
    bounds,
    is_near_year,
    length,
    real_days,
    unit_pattern,
    years_around,
)
from intents.values.day import WHICH_DAY, WHICH_YEAR, Day, Setting, asked, nearest, stated
from intents.values.figures import (
    ANY_GAP,
    DATE_CUE,
    GAP,
    WORD_END,
    WORD_START,
    any_of,
    comes_after,
    ending_in,
)
from intents.values.written_dates import DIGITS_START, ORDINAL, spoken_number
from intents.vocabulary import calendar as words
from intents.vocabulary.numbers import BURMESE_NUMBERS, ENGLISH_NUMBERS

WEEKDAY = rf"(?P<weekday>{any_of(words.WEEKDAYS)}){WORD_END}"
_THE = rf"(?:the{GAP})?"
_WEEK = unit_pattern("week")
_LONG_UNIT = unit_pattern("week", "month", "quarter", "year")
_TENS = [word for word, value in ENGLISH_NUMBERS.items() if value >= 20]
_COUNT = (
    rf"(?:[0-9]{{1,3}}|{any_of(_TENS)}[ -]{any_of(ENGLISH_NUMBERS)}"
    rf"|{any_of([*ENGLISH_NUMBERS, *BURMESE_NUMBERS])}|(?:a{GAP})?(?:couple|few)(?:{GAP}of)?|several|an?(?= ))"
)
_STRETCH = re.compile(
    rf"(?P<count>{_COUNT}){ANY_GAP}(?P<working>(?:business|working|work){GAP})?(?:calendar{GAP})?"
    rf"(?P<unit>{any_of(words.UNITS)})(?![a-z])"
)
_ONE_STRETCH = re.sub(r"\?P<\w+>", "?:", _STRETCH.pattern)
STRETCHES = rf"(?P<stretches>{_ONE_STRETCH}(?:,?{GAP}(?:and{GAP})?{_ONE_STRETCH}){{0,3}})"

_PERIOD = (
    rf"(?:{_THE}(?:(?P<step>{STEP}){ANY_GAP})?(?P<unit>{_LONG_UNIT})(?P<further>{GAP}(?:after next|before last))?"
    rf"|(?:(?P<month_step>last|this|next){GAP})?(?:{MONTH}|q(?P<quarter>[1-4])(?![0-9]))"
    rf"(?:{STATED_YEAR}(?P<year>{YEAR})|,?{GAP}(?:of{GAP})?(?P<year_step>last|this|next){GAP}year)?"
    rf"|(?P<whole_year>{YEAR}))"
)
_PLACE_IN_PERIOD = re.compile(
    rf"{DIGITS_START}{_THE}(?:"
    rf"(?P<edge>end|start|beginning|middle|mid)(?:{GAP}of{GAP}|(?<=end){GAP}|(?<=mid)[ -]|-of-)"
    rf"|(?P<rank>{ORDINAL}|last|final)(?P<backwards>{GAP}(?:to{GAP})?last)?"
    rf"(?:{GAP}(?P<counted>(?:business{GAP}|working{GAP})?day|week|{WEEKDAY}))?{GAP}(?:of{GAP}|in{GAP}|(?=next|last|this))"
    rf"|(?P<number>[0-9]{{1,2}}){GAP}of{GAP}(?={_THE}(?:{STEP}{GAP})?month)"
    rf"){_PERIOD}"
)
_PERIOD_THEN_PLACE = re.compile(
    rf"{WORD_START}{_PERIOD}(?:(?:'s)?[ -]?(?P<edge>end{WORD_END}|ကုန်)|{ANY_GAP}(?P<number>[0-9]{{1,2}}) ?ရက်(?:နေ့)?"
    rf"|,?{GAP}(?:on{GAP})?the{GAP}(?P<rank>[0-9]{{1,2}}(?:st|nd|rd|th)))"
)
_UNIT_END = re.compile(
    rf"{WORD_START}(?:(?P<step>last|next|this){GAP})?(?P<word>{any_of(words.UNIT_ENDS)}){WORD_END}"
    rf"(?:{GAP}{MONTH}(?!{ANY_GAP}[0-9]{{1,2}}{NOT_A_FIGURE})"
    rf"|{GAP}(?:of{GAP})?(?P<later_step>last|next|this){GAP}(?P<unit>{_LONG_UNIT}))?"
)
_NEAR_DAY = re.compile(rf"{WORD_START}(?P<word>{any_of(words.NEAR_DAYS)})(?:'s)?{WORD_END}")
_WEEKDAY_PHRASE = re.compile(
    rf"{WORD_START}(?:{_THE}(?P<week_before>{STEP}){ANY_GAP}{_WEEK}(?:'s|က|,|{GAP}on|{GAP}-)?{ANY_GAP}"
    rf"|(?:this{GAP}|the{GAP})?(?P<step>{STEP}){ANY_GAP}|{_THE}(?P<rank>{ORDINAL}){GAP})?{WEEKDAY}"
    rf"(?:,?{GAP}(?:(?:of|from|in){GAP})?{_THE}(?P<week_after>{STEP}){GAP}{_WEEK}"
    rf"|{GAP}(?P<further>after next|before last|week){WORD_END}|(?P<gone>က){WORD_END})?"
)
_FROM_TODAY = re.compile(
    rf"{DIGITS_START}(?P<lead>(?:in|within|after){GAP}|(?:လွန်ခဲ့တဲ့|ပြီးခဲ့တဲ့|လွန်ခဲ့သော|နောက်){ANY_GAP})?{STRETCHES}"
    rf"(?:'?{GAP}(?P<tail>ago|back|earlier|before|later|hence|out|time|from now){WORD_END}|(?P<burmese>က|အတွင်း|နေရင်))?"
)
_DAY_OF_MONTH = re.compile(
    rf"{DIGITS_START}(?P<the>the{GAP})?(?:(?P<day>{ORDINAL}){WORD_END}|(?P<burmese>[0-9]{{1,2}}) ?ရက်နေ့)"
    rf"(?![ -]{any_of(words.RANKED_THINGS)}s?{WORD_END})"
)
_CLAUSE_END = re.compile(rf"{ANY_GAP}(?:$|[,.;!?\n])")
_AND_A_HALF = re.compile(rf"{GAP}and{GAP}a{GAP}half{WORD_END}")
_FUTURE_CUE = ending_in(words.FUTURE_CUES)


def weekdays_around(weekday: int, today: date) -> tuple[date, date]:
    """The last such weekday before today, and the next after it."""
    back, ahead = (today.weekday() - weekday - 1) % 7 + 1, (weekday - today.weekday() - 1) % 7 + 1
    return today - timedelta(days=back), today + timedelta(days=ahead)


def stretch_of(text: str) -> relativedelta | None:
    """How long "2 weeks and 3 days" is. None for "a few days", and for working days, which depend on holidays."""
    total = relativedelta()
    for part in _STRETCH.finditer(text):
        count = part["count"]
        if part["working"] or any(vague in count for vague in ("couple", "few", "several")):
            return None
        number = 1 if count in ("a", "an") else BURMESE_NUMBERS.get(count) or spoken_number(count)
        total += length(words.UNITS[part["unit"]], number)
    return total if total.years < 100 else None


def _near_day(match: re.Match[str], today: date) -> Day | None:
    day = today + timedelta(days=words.NEAR_DAYS[match["word"]])
    if match["word"] in ("တစ်နေ့က", "တနေ့က"):
        # Also "the other day".
        return asked(match, WHICH_DAY, [day])
    return Day(*match.span(), day)


def _unit_end(match: re.Match[str], today: date) -> Day | None:
    unit, step = words.UNIT_ENDS[match["word"]], STEPS[match["step"] or match["later_step"] or "this"]
    if match["unit"] and words.UNITS[match["unit"]] != unit:
        return asked(match, WHICH_DAY)
    if match["month"]:
        ends = [bounds("month", date(year, words.MONTHS[match["month"]], 1))[1] for year in years_around(today)]
        named = nearest(match, ends, today)
        # In "due eom june retainer" the month may describe the line.
        this_end = bounds(unit, today, step)[1]
        return named if named.value == this_end else asked(match, WHICH_DAY, [named.value or ends[1], this_end])
    last = bounds(unit, today, step)[1]
    if unit == "week":
        return asked(match, WHICH_DAY, [last - timedelta(days=2), last])
    return _unless_just_ended(match, unit, last, today) if step == 0 else Day(*match.span(), last)


def _unless_just_ended(match: re.Match[str], unit: str, last: date, today: date) -> Day:
    """In January, "year end" is as likely the one being closed as the one to come."""
    previous = bounds(unit, today, -1)[1]
    if unit != "month" and not match["step"] and today - previous < last - today:
        return asked(match, WHICH_DAY, [previous, last])
    return Day(*match.span(), last, is_month_end=unit == "month")


def _periods_named(match: re.Match[str], today: date) -> list[tuple[date, date]]:
    """The period that the words name, or its occurrences in the years around today when they give no year."""
    if match["unit"]:
        further = {None: 0, "next": 2, "last": -2}[match["further"] and match["further"][-4:]]
        return [bounds(words.UNITS[match["unit"]], today, further or STEPS[match["step"] or "this"])]
    if match["whole_year"]:
        return [bounds("year", date(int(match["whole_year"]), 1, 1))]
    unit = "quarter" if match["quarter"] else "month"
    month = 3 * int(match["quarter"]) if match["quarter"] else words.MONTHS[match["month"]]
    if match["year"] or match["year_step"]:
        year = int(match["year"]) if match["year"] else today.year + STEPS[match["year_step"]]
        return [bounds(unit, date(year, month, 1))]
    periods = [bounds(unit, date(year, month, 1)) for year in years_around(today)]
    if match["month_step"] == "last":
        return [period for period in periods if period[1] < today][-1:]
    if match["month_step"] == "next":
        return [period for period in periods if period[0] > today][:1]
    return periods


def _days_placed(place: dict[str, str | None], first: date, last: date) -> list[date]:
    """The day at a place in a period, if the period has one."""
    if place["edge"]:
        middle = first + timedelta(days=14)
        return [{"end": last, "ကုန်": last, "mid": middle, "middle": middle}.get(place["edge"], first)]
    days = [first + timedelta(days=offset) for offset in range((last - first).days + 1)]
    if weekday := place.get("weekday"):
        days = [day for day in days if day.weekday() == words.WEEKDAYS[weekday]]
    elif (place.get("counted") or "").startswith(("business", "working")):
        days = [day for day in days if day.weekday() < 5]
    rank = place["rank"] or place["number"] or ""
    if rank in ("last", "final"):
        return days[-1:]
    number = spoken_number(rank)
    return (days[::-1] if place.get("backwards") else days)[number - 1 : number] if number else []


def _place_in_period(match: re.Match[str], today: date) -> Day | None:
    place = match.groupdict()
    unit = words.UNITS.get(match["unit"])
    if place["whole_year"] and not is_near_year(int(place["whole_year"]), today):
        return None
    if place["rank"] and not place.get("counted") and unit != "month" and not place["month"]:
        return None
    periods = _periods_named(match, today)
    days = [day for first, last in periods for day in _days_placed(place, first, last)]
    day = nearest(match, days, today) if len(periods) > 1 else stated(match, days, bool(match["year"]))
    if day.value is None:
        return day
    if match["year"] and not is_near_year(day.value.year, today):
        return asked(match, WHICH_YEAR, [day.value])
    is_vague = place["edge"] in ("mid", "middle") or place.get("counted") == "week" or unit == "week"
    if is_vague or (place.get("counted") or "").startswith(("business", "working")):
        return asked(match, WHICH_DAY, [day.value])
    if unit and day.value == bounds(unit, today)[1] and not place["number"] and not place.get("weekday"):
        return _unless_just_ended(match, unit, day.value, today)
    if unit == "month" and not match["step"] and not match["further"] and not place.get("weekday"):
        # "The 1st of the month" doesn't say which month.
        return asked(match, WHICH_DAY, [day.value, day.value + length("month", 1)])
    return day


def _weekday(match: re.Match[str], today: date) -> Day | None:
    weekday = words.WEEKDAYS[match["weekday"]]
    before, after = weekdays_around(weekday, today)
    week, step = match["week_before"] or match["week_after"], match["step"]
    this_weeks = bounds("week", today)[0] + timedelta(days=weekday)
    if match["further"] or match["rank"]:
        nearer, way = (before, -1) if match["further"] == "before last" else (after, 1)
        return asked(match, WHICH_DAY, [] if match["rank"] else [nearer + timedelta(weeks=way)])
    if week:
        day = this_weeks + timedelta(weeks=STEPS[week])
        # Some start the week on Sunday, and some on Monday.
        shift = (today.weekday() == 6) - (weekday == 6)
        return asked(match, WHICH_DAY, sorted([day, day + timedelta(weeks=shift)])) if shift else stated(match, [day])
    if step in ("previous", "prev", "prior") and before == this_weeks:
        return asked(match, WHICH_DAY, [before, before - timedelta(weeks=1)])
    if match["gone"] or (step and STEPS[step] < 0):
        return stated(match, [before])
    if step in ("coming", "upcoming", "လာမယ့်", "လာမည့်"):
        return stated(match, [after])
    if step and STEPS[step] > 0:
        return asked(match, WHICH_DAY, [after, after + timedelta(weeks=1)])
    if step and this_weeks >= today and weekday != 6:
        return stated(match, [this_weeks])
    if today.weekday() == weekday:
        return asked(match, WHICH_DAY, [today, before, after])
    if comes_after(_FUTURE_CUE, match.string, match.start()):
        return stated(match, [after])
    return asked(match, WHICH_DAY, [before, after])


def _from_today(match: re.Match[str], today: date) -> Day | None:
    lead, tail = (match["lead"] or "").strip(), match["tail"]
    is_past = tail in ("ago", "back", "earlier", "before") or (lead >= "က" and lead != "နောက်")
    if not lead and tail in (None, "time") and match["burmese"] in (None, "က"):
        return None
    if tail in ("back", "out") and not lead and not _CLAUSE_END.match(match.string, match.end()):
        return None
    stretch = stretch_of(match["stretches"])
    if half := _AND_A_HALF.match(match.string, match.end()):
        return replace(asked(match, WHICH_DAY), end=half.end())
    if stretch is None:
        return asked(match, WHICH_DAY)
    day = today - stretch if is_past else today + stretch
    if tail in ("earlier", "before", "later"):
        # Earlier or later than a day that the words don't name.
        return asked(match, WHICH_DAY, [day])
    counts_days = not (is_past or tail == "from now" or stretch.months or stretch.years)
    return replace(stated(match, [day]), days_ahead=stretch.days if counts_days else None)


def _day_of_month(match: re.Match[str], today: date) -> Day | None:
    text = match.string
    is_cued = comes_after(DATE_CUE, text, match.start())
    is_last = bool(_CLAUSE_END.match(text, match.end()))
    if match["day"] and match["day"][0].isalpha():
        if not (match["the"] and (is_cued or match[0] == text) and is_last):
            return None
    elif not (match["burmese"] or match["the"] or is_cued or is_last):
        return None
    return asked(match, WHICH_DAY, days_numbered(spoken_number(match["day"] or match["burmese"]), today))


def days_numbered(number: int, today: date) -> list[date]:
    """The latest day with this number up to today, and the next."""
    months = [today.replace(day=1) + length("month", step) for step in range(-2, 3)]
    days = real_days((month.year, month.month, number) for month in months)
    return [day for day in days if day <= today][-1:] + [day for day in days if day > today][:1]


# Each pattern is tried only on a message that holds its clue, which is much quicker to look for.
_RULES: tuple[tuple[re.Pattern[str] | None, re.Pattern[str], Callable[[re.Match[str], date], Day | None]], ...] = (
    (None, _NEAR_DAY, _near_day),
    (re.compile("eo|ကုန်"), _UNIT_END, _unit_end),
    (re.compile("of|end|mid| in |next|last|this"), _PLACE_IN_PERIOD, _place_in_period),
    (re.compile("end|ကုန်|ရက်|the +[0-9]"), _PERIOD_THEN_PLACE, _place_in_period),
    (re.compile(rf"{WORD_START}{WEEKDAY}"), _WEEKDAY_PHRASE, _weekday),
    (re.compile(rf"{WORD_START}{any_of(words.UNITS)}(?![a-z])"), _FROM_TODAY, _from_today),
    (re.compile("the |[0-9][snrt]|ရက်"), _DAY_OF_MONTH, _day_of_month),
)


def relative_dates(text: str, setting: Setting) -> Iterator[Day]:
    for clue, pattern, read in _RULES:
        if clue is None or clue.search(text):
            yield from filter(None, (read(match, setting.today) for match in pattern.finditer(text)))
