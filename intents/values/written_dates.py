"""Dates that give their day and month: "5/5/26", "jun5", "the 9th of June, 2026", "ဇွန် ၅ ရက်"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from dateutil.relativedelta import relativedelta

from intents.values.calendar_math import (
    MONTH,
    NOT_A_FIGURE,
    STATED_YEAR,
    STEPS,
    YEAR,
    full_year,
    is_near_year,
    real_days,
    years_around,
)
from intents.values.day import (
    DATE_OR_TERMS,
    NO_SUCH_DAY,
    WHICH_DAY,
    WHICH_YEAR,
    WRONG_ORDER,
    Day,
    Setting,
    asked,
    nearest,
    stated,
)
from intents.values.figures import (
    ANY_GAP,
    BURMESE,
    DATE_CUE,
    GAP,
    NUMERIC_DATE,
    SYMBOL,
    WORD_END,
    WORD_START,
    any_of,
    comes_after,
    ending_in,
)
from intents.values.number_tokens import is_fraction
from intents.vocabulary import calendar as words
from intents.vocabulary.numbers import CURRENCY_MARKS, ENGLISH_NUMBERS

_SPOKEN = ENGLISH_NUMBERS | words.ORDINALS
_TENS = "(?:(?:twenty|thirty)[ -])?"
ORDINAL = rf"(?:[0-9]{{1,2}}(?:st|nd|rd|th)|{_TENS}{any_of(words.ORDINALS)})"
_CARDINAL = _TENS + any_of(word for word, value in ENGLISH_NUMBERS.items() if 0 < value <= 30)
DIGITS_START = rf"(?<![0-9a-z])(?<![0-9][.,/:])(?<!{SYMBOL})"
_BURMESE_DAY = "(?: ?ရက်(?:နေ့)?)?"
_NOT_RANKING = rf"(?!{GAP}{any_of(words.RANKED_THINGS)}{WORD_END})"

_MONTH_DAY = re.compile(
    rf"{WORD_START}(?:(?P<year>20[0-9]{{2}})(?: ?ခုနှစ်၊?{ANY_GAP}|[-/.]))?{MONTH}"
    # In "for may, 2 pumps" the comma ends the month.
    rf"(?:[-/]|(?:\.|,(?! ?[0-9]{{1,2}} [a-z]))?{ANY_GAP})(?:the{GAP})?"
    rf"(?P<day>[0-9]{{1,2}}(?:st|nd|rd|th){WORD_END}|{ORDINAL}{WORD_END}{_NOT_RANKING}"
    rf"|(?:[0-9]{{1,2}}(?![a-z]|/[0-9]{{1,2}}/)|{_CARDINAL}{WORD_END}(?![ -]{any_of(_SPOKEN)}{WORD_END}))"
    rf"{NOT_A_FIGURE}){_BURMESE_DAY}"
)
_DAY_MONTH = re.compile(
    rf"{DIGITS_START}(?:the{GAP})?(?P<day>{ORDINAL}|[0-9]{{1,2}}){_BURMESE_DAY}"
    rf"(?:(?:{GAP}day)?{GAP}of{GAP}|[-/]|\.?{ANY_GAP}){MONTH}(?!'s|{GAP}(?:be|have|need|not|want){WORD_END})"
)
_YEAR_INSIDE = re.compile(
    rf"{DIGITS_START}(?=[0-9a-z/-]{{0,10}}[0-9]{{4}})\w{{1,9}}([-/])\w{{1,9}}\1\w{{1,9}}(?![\w/-])"
)
_HAS_MONTH = re.compile(rf"{WORD_START}{MONTH}")
_YEAR_AFTER = re.compile(
    rf"{STATED_YEAR}(?P<long>{YEAR})"
    rf"|(?P<tight>[-/]|,?{ANY_GAP}'|)(?P<short>[0-9]{{2}}){NOT_A_FIGURE}(?![a-z]|/[0-9])"
    rf"|,?{GAP}(?:of{GAP})?(?P<loose>[0-9]{{2}}){NOT_A_FIGURE}(?![a-z]|/[0-9])"
    rf"|,?{GAP}(?:of{GAP})?(?P<step>last|this|next){GAP}(?:year|yr){WORD_END}"
    rf"|,?{GAP}(?:of{GAP})?(?P<spoken>two thousand(?: and)?|twenty(?= twenty))(?: (?P<rest>{_CARDINAL}))?{WORD_END}"
)
_YEAR_BEFORE = re.compile(rf"{DIGITS_START}(20[0-9]{{2}}),?{GAP}\Z")
_DASHED = re.compile(rf"{DIGITS_START}(?<!-)([0-3]?[0-9])([-.])([0-3]?[0-9]){NOT_A_FIGURE}(?![a-z]|[-/][0-9])")
_COMPACT = re.compile(rf"{DIGITS_START}(20[0-9]{{2}})([01][0-9])([0-3][0-9]){NOT_A_FIGURE}")
_DISCOUNT_TERMS = re.compile(rf"[12]/10,?{GAP}(?:net|n/?){ANY_GAP}[0-9]")
_NUMBER_CUE = ending_in([*words.NUMBER_CUES, *CURRENCY_MARKS.keys() - {"ကျပ်", "ks"}])
_WEEKDAY_BEFORE = ending_in(words.WEEKDAYS)
_IN_CODE = re.compile(r"[a-z]-\Z|#\Z")
_AFTER_BURMESE = re.compile(rf"[{BURMESE}]\Z")


def spoken_number(text: str) -> int:
    """The value of "21", "21st", "twenty one" or "twenty-first"."""
    if text[0].isdigit():
        return int(text.rstrip("stndrh"))
    return sum(_SPOKEN[word] for word in re.split("[ -]+", text))


def written_dates(text: str, setting: Setting) -> Iterator[Day]:
    for match in NUMERIC_DATE.finditer(text):
        if not match["month"] and not is_fraction(text, *match.span()):
            yield from _numeric(match, setting)
    for match in _DASHED.finditer(text):
        yield from _dashed(match, setting)
    for match in _COMPACT.finditer(text):
        if comes_after(DATE_CUE, text, match.start()) or match[0] == text:
            yield stated(match, real_days([(int(match[1]), int(match[2]), int(match[3]))]), has_year=True)
    if not _HAS_MONTH.search(text):
        return
    for match in _YEAR_INSIDE.finditer(text):
        yield from _in_any_order(match)
    for match in _MONTH_DAY.finditer(text):
        is_in_name = match["month"] in words.SHORT_BURMESE_MONTHS and comes_after(_AFTER_BURMESE, text, match.start())
        if not is_in_name or "ရက်" in match[0]:
            yield from _named(match, setting)
    for match in _DAY_MONTH.finditer(text):
        is_spoken_rank = match["day"][0].isalpha() and "of" not in match[0] and match["month"] == "may"
        if not comes_after(_NUMBER_CUE, text, match.start()) and not is_spoken_rank:
            yield from _named(match, setting)


def _numeric(match: re.Match[str], setting: Setting) -> Iterator[Day]:
    parts = re.split("[-/.]", match[0])
    if match["iso"]:
        yield stated(match, real_days([(int(parts[0]), int(parts[1]), int(parts[2]))]), has_year=True)
    elif match["full"]:
        if len(parts[2]) in (2, 4):
            yield _in_company_order(match, parts, full_year(parts[2], setting.today), setting)
        else:
            yield asked(match, NO_SUCH_DAY)
    elif min(map(int, parts)) <= 31:
        day = _in_company_order(match, parts, None, setting)
        if _DISCOUNT_TERMS.match(match.string, match.start()):
            day = asked(match, DATE_OR_TERMS, [day.value] if day.value else day.options)
        year = _YEAR_AFTER.match(match.string, match.end())
        if year and year["step"]:
            in_year = _in_company_order(match, parts, setting.today.year + STEPS[year["step"]], setting)
            day = replace(in_year, end=year.end())
        elif year and year["long"] and is_near_year(int(year["long"]), setting.today):
            # "6/10 2025" is a date with its year, or a date and an amount.
            yield replace(_in_company_order(match, parts, int(year["long"]), setting), end=year.end())
        yield day


def _in_company_order(match: re.Match[str], parts: list[str], year: int | None, setting: Setting) -> Day:
    month, day = (int(parts[1]), int(parts[0])) if setting.day_first else (int(parts[0]), int(parts[1]))
    reading = _in_year(match, month, day, year, setting)
    if reading.doubt == NO_SUCH_DAY and (swapped := _in_year(match, day, month, year, setting)).doubt != NO_SUCH_DAY:
        return asked(match, WRONG_ORDER, [swapped.value] if swapped.value else swapped.options)
    return reading


def _in_year(match: re.Match[str], month: int, day: int, year: int | None, setting: Setting) -> Day:
    if year is not None:
        return stated(match, real_days([(year, month, day)]), has_year=True)
    return nearest(match, real_days((year, month, day) for year in years_around(setting.today)), setting.today)


def _dashed(match: re.Match[str], setting: Setting) -> Iterator[Day]:
    """Without a cue, "6-10" may be a range and "6.10" is money."""
    text, start = match.string, match.start()
    day = _in_company_order(match, [match[1], match[3]], None, setting)
    if day.doubt == NO_SUCH_DAY or comes_after(_IN_CODE, text, start):
        return
    is_cued = comes_after(DATE_CUE, text, start) or comes_after(_WEEKDAY_BEFORE, text, start)
    if match[2] == "-" and is_cued:
        yield day
    elif match[2] == "-" or (is_cued and match.end() == len(text) and comes_after(_WEEKDAY_BEFORE, text, start)):
        yield asked(match, WHICH_DAY, [day.value] if day.value else day.options)


def _in_any_order(match: re.Match[str]) -> Iterator[Day]:
    """A month's name, a four-digit year and a day can't be mistaken for each other: "2026/23/Sep"."""
    parts = match[0].split(match[1])
    months = [words.MONTHS[part] for part in parts if part in words.MONTHS]
    figures = sorted((part for part in parts if part.isascii() and part.isdigit()), key=len)
    if months and len(figures) == 2 and len(figures[0]) <= 2 and re.fullmatch(YEAR, figures[1]):
        yield stated(match, real_days([(int(figures[1]), months[0], int(figures[0]))]), has_year=True)


def _named(match: re.Match[str], setting: Setting) -> Iterator[Day]:
    """A day beside a month's name. A number next to it that may or may not be its year gives both readings."""
    text, today = match.string, setting.today
    month, day = words.MONTHS[match["month"]], spoken_number(match["day"])
    if match["day"].isdigit() and not 1 <= day <= 31:
        return
    if leading_year := match.groupdict().get("year"):
        yield _in_year(match, month, day, int(leading_year), setting)
        return
    short = _in_year(match, month, day, None, setting)
    after = _YEAR_AFTER.match(text, match.end())
    if after is None and match[0] == f"{match['month']}-{day}" and abs(2000 + day - today.year) <= 1:
        # A spreadsheet writes December 2026 as "Dec-26".
        first = date(2000 + day, month, 1)
        days = [first + relativedelta(day=31), first, *([short.value] if short.value else short.options)]
        yield asked(match, WHICH_DAY, days)
        return
    if after is None:
        if before := _YEAR_BEFORE.search(text, max(0, match.start() - 8), match.start()):
            yield replace(_in_year(match, month, day, int(before[1]), setting), start=before.start())
        yield short
        return
    if after["step"]:
        year = today.year + STEPS[after["step"]]
    elif after["spoken"]:
        year = 2000 + (spoken_number(after["rest"]) if after["rest"] else 0)
    else:
        year = full_year(after["long"] or after["short"] or after["loose"], today)
    long = replace(_in_year(match, month, day, year, setting), end=after.end())
    is_near = is_near_year(year, today)
    if after["short"] and after["tight"] == "-" and "-" not in match[0]:
        # "june 5-12" is a run of days.
        yield replace(asked(match, WHICH_DAY), end=after.end())
    elif after["short"] or after["step"] or (is_near and not after["loose"]):
        yield long
    elif after["loose"] and not is_near:
        yield replace(asked(match, WHICH_YEAR), end=after.end()) if "of" in after[0] else short
    else:
        yield from (long, short)
