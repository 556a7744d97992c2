"""A date is read exactly, or asked about."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intents.values.dates import find_dates, read_date
from intents.values.periods import find_periods

TODAY = date(2026, 6, 10)  # A Wednesday.
ANY_DAY = st.dates(date(2020, 1, 1), date(2035, 12, 31))
# fmt: off
PIECES = [
    *["0", "1", "5", "13", "29", "31", "99", "999", "2026", "9999", "0th", "1st", "31st",
    ".", ",", "-", "/", "'", "{", "}", "+", "\n", "၅", "İ"],
    "a", "the", "of", "in", "on", "and", "to", "due", "last", "next", "this", "end", "mid", "eom", "eoy", "ago",
    "after", "before", "from", "day", "days", "week", "month", "quarter", "year", "years", "feb", "may", "fri", "sun",
    "today", "twenty", "first", "q1", "fy", "ytd", "half", "မတ်", "လ", "ရက်", "ကုန်", "မနှစ်က",
]
# fmt: on


def found(text):
    return [(text[day.start : day.end], str(day.value)) for day in find_dates(text, TODAY, False)]


@pytest.mark.parametrize(
    ("text", "day"),
    {
        "5/6/26": "2026-05-06",
        "2026-05-06": "2026-05-06",
        "jun5": "2026-06-05",
        "the 9th of June, 2026": "2026-06-09",
        "5/5 last year": "2025-05-05",
        "yest": "2026-06-09",
        "day before yesterday": "2026-06-08",
        "last friday": "2026-06-05",
        "last wed": "2026-06-03",
        "this friday": "2026-06-12",
        "fri 6/5": "2026-06-05",
        "eom": "2026-06-30",
        "eom next month": "2026-07-31",
        "end of last month": "2026-05-31",
        "last day of feb": "2026-02-28",
        "fifty five days ago": "2026-04-16",
        "3 days after june 12": "2026-06-15",
        "ဇွန် ၅ ရက်": "2026-06-05",
        "မနေ့က": "2026-06-09",
        "ပြီးခဲ့တဲ့လကုန်": "2026-05-31",
    }.items(),
)
def test_exact_dates(text, day):
    assert str(read_date(text, TODAY, False).value) == day


@pytest.mark.parametrize(
    ("text", "options"),
    {
        "2/30": [],
        "5/5/206": [],
        "13/5/26": ["2026-05-13"],
        "12/25": ["2025-12-25", "2026-12-25"],
        "last year may 5": ["2025-05-05", "2026-05-05"],
        "friday": ["2026-06-05", "2026-06-12"],
        "next friday": ["2026-06-12", "2026-06-19"],
        "previous monday": ["2026-06-08", "2026-06-01"],
        "thu 6/5": ["2026-06-05", "2026-06-04"],
        "monday the fifteenth": ["2026-06-15"],
        "the 15th": ["2026-05-15", "2026-06-15"],
        "mid june": ["2026-06-15"],
        "around 6/5": ["2026-06-05"],
        "eom last year": [],
        "a few days ago": [],
        "2-3 days ago": ["2026-06-07"],
        "half a month ago": ["2026-05-10"],
        "in a week and a half": [],
        "in 4 business days": [],
    }.items(),
)
def test_doubtful_dates_are_asked_with_their_readings(text, options):
    day = read_date(text, TODAY, False)
    assert (day.value, list(map(str, day.options))) == (None, options)
    assert text in day.doubt


@pytest.mark.parametrize(
    ("text", "days"),
    {
        "june 5 500": [("june 5", "2026-06-05")],
        "net 30 june 5": [("june 5", "2026-06-05")],
        "5-jun-26": [("5-jun-26", "2026-06-05")],
        "june 5 2000": [("june 5 2000", "2000-06-05"), ("june 5", "2026-06-05")],
        "6/1 due friday": [("6/1", "2026-06-01"), ("friday", "2026-06-12")],
        "over 12 months from july 1": [("july 1", "2026-07-01")],
        "2/10 net 30": [("2/10", "None")],
        "6/10 net 30": [("6/10", "2026-06-10")],
        "may 5k": [],
        "june 5 hrs": [],
        "1/2 hr at 6.10": [],
        "Sun Life, the 2nd invoice": [],
    }.items(),
)
def test_dates_among_other_figures(text, days):
    assert found(text) == days


def test_what_a_builder_needs_to_know_is_marked():
    assert read_date("in 20 days", TODAY, False).days_ahead == 20
    assert [read_date(text, TODAY, False).is_month_end for text in ("eom", "6/30")] == [True, False]
    assert [read_date(text, TODAY, False).has_year for text in ("6/5/26", "6/5")] == [True, False]


@given(ANY_DAY, st.sampled_from("/-."), st.sampled_from(["%y", "%Y"]), st.booleans())
def test_numeric_dates_follow_the_company(day, mark, year, day_first):
    first, second = (day.day, day.month) if day_first else (day.month, day.day)
    text = f"{first}{mark}{second}{mark}{day:{year}}"
    assert read_date(text, TODAY, day_first).value == day
    if day.day > 12:
        other_way = read_date(text, TODAY, not day_first)
        assert (other_way.value, other_way.options) == (None, (day,))


@given(ANY_DAY, st.sampled_from(["%Y-%m-%d", "%B %d, %Y", "%d %b %Y", "%d-%b-%y", "%A, %B %d %Y"]), st.booleans())
def test_a_full_date_reads_the_same_everywhere(day, layout, day_first):
    assert read_date(f"{day:{layout}}", TODAY, day_first).value == day


@given(ANY_DAY, st.integers(-180, 180), st.sampled_from(["%m/%d", "%b %d", "%d %B"]))
def test_without_a_year_only_a_day_within_120_is_taken(today, offset, layout):
    day = today + timedelta(days=offset)
    reading = read_date(f"{day:{layout}}", today, False)
    assert (reading.value == day) if abs(offset) <= 120 else (reading.value is None and day in reading.options)


@given(ANY_DAY, st.integers(1, 7))
def test_relative_dates_on_any_day(today, back):
    day = today - timedelta(days=back)
    assert read_date(f"last {day:%A}", today, False).value == day
    assert read_date(f"{back} days ago", today, False).value == day
    assert read_date(f"next {day:%A}", today, False).value is None
    assert read_date("end of last month", today, False).value == today.replace(day=1) - timedelta(days=1)


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " "])), min_size=5, max_size=60), ANY_DAY)
def test_any_text_gives_real_spans_with_a_value_or_a_question(pieces, today):
    text = "".join(piece + gap for piece, gap in pieces)
    for day in find_dates(text, today, False):
        assert 0 <= day.start < day.end <= len(text)
        assert (day.value is None) == bool(day.doubt)
    assert all(period.first <= period.last and period.end <= len(text) for period in find_periods(text, today))
