"""Stretches of time, and the year that they fall in."""

from calendar import monthrange
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intents.values.periods import find_periods

TODAY = date(2026, 6, 10)
ANY_DAY = st.dates(date(2020, 1, 1), date(2035, 12, 31))


@pytest.mark.parametrize(
    ("text", "days"),
    {
        "march": "2026-03-01 2026-03-31",
        "march '25": "2025-03-01 2025-03-31",
        "last year's march": "2025-03-01 2025-03-31",
        "last june": "2025-06-01 2025-06-30",
        "2/2024": "2024-02-01 2024-02-29",
        "Q2": "2026-04-01 2026-06-30",
        "q2 last year": "2025-04-01 2025-06-30",
        "last year q2": "2025-04-01 2025-06-30",
        "h1": "2026-01-01 2026-06-30",
        "fy25": "2025-01-01 2025-12-31",
        "last quarter": "2026-01-01 2026-03-31",
        "the month before last": "2026-04-01 2026-04-30",
        "ytd": "2026-01-01 2026-06-10",
        "this month so far": "2026-06-01 2026-06-10",
        "last 30 days": "2026-05-12 2026-06-10",
        "nov-feb": "2025-11-01 2026-02-28",
        "jan to mar 2025": "2025-01-01 2025-03-31",
        "april and may": "2026-04-01 2026-05-31",
        "မတ်လ": "2026-03-01 2026-03-31",
        "မနှစ်က မတ်လ": "2025-03-01 2025-03-31",
    }.items(),
)
def test_periods(text, days):
    message = f"retainer {text}; 500"
    (period,) = find_periods(message, TODAY)
    assert (message[period.start : period.end], f"{period.first} {period.last}", period.doubt) == (text, days, None)


def test_a_far_month_asks_for_its_year():
    (period,) = find_periods("for December", TODAY)
    assert (period.first, period.doubt) == (date(2025, 12, 1), "Which year is “December” in?")


@pytest.mark.parametrize(
    ("text", "quotes"),
    {
        "march 2000": ["march"],
        "march and may": ["march", "may"],
        "may I see marketing": [],
        "မိတ်ဆွေမေမေ": [],
    }.items(),
)
def test_other_words_and_figures_are_left_alone(text, quotes):
    assert [text[period.start : period.end] for period in find_periods(text, TODAY)] == quotes


@given(ANY_DAY, st.integers(-120, 120))
def test_a_month_near_today_needs_no_year(today, offset):
    day = today + timedelta(days=offset)
    (period,) = find_periods(f"for {day:%B}", today)
    assert (period.first, period.last) == (day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))
    assert (period.is_month, period.doubt) == (True, None)


@given(ANY_DAY, st.sampled_from(["week", "month", "quarter", "year"]))
def test_last_this_and_next_meet_around_today(today, unit):
    last, this, following = (find_periods(f"{step} {unit}", today)[0] for step in ("last", "this", "next"))
    assert this.first <= today <= this.last
    assert this.first - last.last == following.first - this.last == timedelta(days=1)
