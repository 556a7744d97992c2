"""Finds the dates in a message. Where words could name two days, or none, it gives a question instead."""

import re
from dataclasses import replace
from datetime import date

from intents.values.calendar_math import NOT_A_FIGURE, real_days, year_named_before
from intents.values.day import WHICH_DAY, WHICH_YEAR, WRONG_WEEKDAY, Day, Setting
from intents.values.figures import ANY_GAP, DATE_CUE, GAP, WORD_END, WORD_START, comes_after, fold, trimmed_span
from intents.values.relative_dates import STRETCHES, WEEKDAY, days_numbered, relative_dates, stretch_of, weekdays_around
from intents.values.written_dates import DIGITS_START, ORDINAL, spoken_number, written_dates
from intents.vocabulary import calendar as words

__all__ = ["Day", "find_dates", "is_deadline", "read_date"]

_LOOK_BACK = 60
_MOST_SHIFTS = 3
_WEEKDAY_BEFORE = re.compile(
    rf"{WORD_START}(?:(?:this|last|next){GAP})?{WEEKDAY}\.?(?:{ANY_GAP}[,(-])?{ANY_GAP}(?:the{GAP})?\Z"
)
_WEEKDAY_AFTER = re.compile(rf"\.?(?:,?{GAP}(?:on{GAP})?|{ANY_GAP}(?P<bracket>\()){WEEKDAY}(?(bracket)\))")
_SHIFT_CLUE = re.compile(rf"(?:after|before|from|to|ago|past){GAP}(?:the{GAP})?\Z")
_SHIFT_BEFORE = re.compile(
    rf"{DIGITS_START}(?:(?:in{GAP})?{STRETCHES}|(?:the{GAP})?(?:(?P<one>day|week|month)|{WEEKDAY}))"
    rf"{GAP}(?P<way>after|before|from|prior to|ago|past){GAP}(?:the{GAP})?\Z"
)
_SHIFT_AFTER = re.compile(rf"{ANY_GAP}(?P<way>\+|plus|minus){ANY_GAP}{STRETCHES}")
_NUMBER_AFTER = re.compile(rf"{GAP}(?:the{GAP})?(?P<day>{ORDINAL}|(?:[12]?[0-9]|3[01]){NOT_A_FIGURE}){WORD_END}")
_ROUGHLY = re.compile(rf"{WORD_START}(?:around|about|approx|roughly|sometime|(?:the{GAP})?week{GAP}of){GAP}\Z")
_PART_OF_COUNT = re.compile(rf"{DIGITS_START}(?:half{GAP}|hundred(?: and)?{GAP}|[0-9]{{1,2}}(?:-| or | to ))\Z")
_STEP_BEFORE = re.compile(rf"{WORD_START}(?P<step>last|next){GAP}\Z")
_FOR_A_TIME = re.compile(rf"{WORD_START}(?:for|over|every){GAP}\Z")


def find_dates(text: str, today: date, day_first: bool) -> list[Day]:
    """Every date in the text, in order. Two overlap only where a number could belong to either, or to neither."""
    folded, setting = fold(text), Setting(today, day_first)
    written = list(written_dates(folded, setting))
    relative = [day for day in relative_dates(folded, setting) if not _is_plain_word(folded, day)]
    readings = [(_in_context(folded, day, today), True) for day in written]
    readings += [(_in_context(folded, day, today), False) for day in relative]
    return [
        replace(day, doubt=day.doubt.format(text[day.start : day.end])) if day.doubt else day
        for day in _without_parts(folded, readings)
    ]


def read_date(text: str, today: date, day_first: bool) -> Day | None:
    """The date, if the text is one date and nothing else."""
    start, end = trimmed_span(text)
    return next((day for day in find_dates(text, today, day_first) if day.start <= start and day.end >= end), None)


def is_deadline(quote: str) -> bool:
    """Whether a date's words give the time allowed for something, as "within 15 days" does."""
    return fold(quote).startswith("within") or quote.endswith("အတွင်း")


def _is_plain_word(text: str, day: Day) -> bool:
    """Whether this is the "sun" of "Sun Life"."""
    if text[day.start : day.end] not in words.UNSURE_WEEKDAYS:
        return False
    is_last = day.end + 2 >= len(text)
    return not (is_last or comes_after(DATE_CUE, text, day.start) or comes_after(_SHIFT_CLUE, text, day.start))


def _before(pattern: re.Pattern[str], text: str, day: Day, reach: int = 28) -> re.Match[str] | None:
    return pattern.search(text, max(0, day.start - reach), day.start)


def _in_context(text: str, day: Day, today: date) -> Day:
    """Widens a date to the whole phrase it is part of, so that "3 days after jan 12" is never January 12."""
    if weekday := _before(_WEEKDAY_BEFORE, text, day):
        day = _on_weekday(replace(day, start=weekday.start()), weekday)
    elif weekday := _WEEKDAY_AFTER.match(text, day.end):
        if weekday["weekday"] not in words.UNSURE_WEEKDAYS or weekday.end() == len(text):
            day = _on_weekday(replace(day, end=weekday.end()), weekday)
    elif (step := _before(_STEP_BEFORE, text, day, 8)) and day.value and not day.has_year:
        is_right_way = day.value < today if step["step"] == "last" else day.value > today
        day = replace(day, start=step.start())
        day = day if is_right_way else _doubted(day, WHICH_DAY)
    if text[day.start : day.end] in words.WEEKDAYS and (number := _NUMBER_AFTER.match(text, day.end)):
        weekday_number = words.WEEKDAYS[text[day.start : day.end]]
        numbered = days_numbered(spoken_number(number["day"]), today)
        day = Day(day.start, number.end(), None, WHICH_DAY, tuple(d for d in numbered if d.weekday() == weekday_number))
    if not day.has_year and (named := year_named_before(text, day.start, today)):
        day = _in_named_year(day, *named)
    if shift := _SHIFT_AFTER.match(text, day.end):
        day = _shifted(replace(day, end=shift.end()), shift["stretches"], shift["way"] == "minus")
    for _ in range(_MOST_SHIFTS):
        shift = _before(_SHIFT_CLUE, text, day, 16) and _before(_SHIFT_BEFORE, text, day, _LOOK_BACK)
        if not shift or _starts_schedule(shift):
            break
        day = _shifted_by_phrase(replace(day, start=shift.start()), shift)
    is_counted = text[day.start : day.end].endswith("ago")
    if rough := _before(_ROUGHLY, text, day, 14) or (is_counted and _before(_PART_OF_COUNT, text, day)):
        day = _doubted(replace(day, start=rough.start()), WHICH_DAY)
    return day


def _in_named_year(day: Day, start: int, year: int) -> Day:
    """In "for last year 5/5" the year may be the date's, or describe something else."""
    if day.value and day.value.year == year:
        return replace(day, start=start)
    days = [day.value] if day.value else list(day.options)
    moved = real_days((year, each.month, each.day) for each in days)
    return Day(start, day.end, None, WHICH_YEAR, tuple(dict.fromkeys(moved + days)))


def _starts_schedule(shift: re.Match[str]) -> bool:
    """In "every month from 7/20" and "over 12 months from july 1" the date is a start, and is not moved."""
    if shift["way"] != "from":
        return False
    return not shift["stretches"] or comes_after(_FOR_A_TIME, shift.string, shift.start())


def _doubted(day: Day, doubt: str) -> Day:
    return Day(day.start, day.end, None, doubt, (day.value,) if day.value else day.options)


def _on_weekday(day: Day, match: re.Match[str]) -> Day:
    weekday = words.WEEKDAYS[match["weekday"]]
    if day.value is None:
        return replace(day, options=tuple(sorted(day.options, key=lambda option: option.weekday() != weekday)))
    if day.value.weekday() == weekday:
        return day
    value = day.value
    closest = min(weekdays_around(weekday, value), key=lambda other: abs(other - value))
    return Day(day.start, day.end, None, WRONG_WEEKDAY, (value, closest))


def _shifted(day: Day, stretches: str, is_back: bool) -> Day:
    stretch = stretch_of(stretches)
    if stretch is None:
        return Day(day.start, day.end, None, WHICH_DAY)
    step = -stretch if is_back else stretch
    options = tuple(option + step for option in day.options)
    return Day(day.start, day.end, day.value and day.value + step, day.doubt, options, has_year=day.has_year)


def _shifted_by_phrase(day: Day, shift: re.Match[str]) -> Day:
    is_back = shift["way"] in ("before", "prior to", "ago")
    if shift["weekday"]:
        around = weekdays_around(words.WEEKDAYS[shift["weekday"]], day.value) if day.value else None
        return Day(day.start, day.end, around[not is_back]) if around else Day(day.start, day.end, None, WHICH_DAY)
    moved = _shifted(day, shift["stretches"] or f"1 {shift['one']}", is_back)
    # "The week after June 5" is seven days, and "12 months from 7/31" may be a schedule and its start.
    is_schedule = shift["way"] == "from" and "mo" in shift["stretches"] and day.value is not None
    if is_schedule and shift.string[shift.end() : day.end] not in words.NEAR_DAYS:
        return _doubted(moved, WHICH_DAY)
    return _doubted(moved, WHICH_DAY) if shift["one"] in ("week", "month") else moved


def _without_parts(text: str, readings: list[tuple[Day, bool]]) -> list[Day]:
    """Drops each reading that is part of a longer one. Only written dates may share a number with each other."""
    kept: list[tuple[Day, bool]] = []
    for day, is_written in sorted(readings, key=lambda pair: (pair[0].start, -pair[0].end, not pair[1])):
        rivals = [(other, written) for other, written in kept[-4:] if other.end > day.start]
        if not rivals:
            kept.append((day, is_written))
        elif is_written and all(written for _, written in rivals):
            if not any(_settles(text, other, day) for other, _ in rivals):
                kept.append((day, is_written))
        elif (last := rivals[-1][0]).end < day.end:
            # Two phrases run into each other, and neither is the whole of it.
            del kept[-len(rivals) :]
            kept.append((Day(min(rivals[0][0].start, last.start), day.end, None, WHICH_DAY), False))
    return [day for day, _ in kept]


def _settles(text: str, longer: Day, part: Day) -> bool:
    """Whether the part is no reading of its own: it is the same words, or starts inside one, as in "5jun26"."""
    is_inside_word = part.end <= longer.end and part.start > longer.start and text[part.start - 1] != " "
    return is_inside_word or (longer.start, longer.end) == (part.start, part.end)
