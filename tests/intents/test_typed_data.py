"""Other projects' labelled amounts and dates: none may be read as something else. `pytest -s` prints the counts."""

import json
from collections import Counter
from datetime import date
from decimal import Decimal

from intents.values.amounts import read_amount
from intents.values.dates import read_date
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared


def outcomes(name, judge):
    rows = [json.loads(line) for line in (SHARED / "data" / "typed" / name).read_text().splitlines()]
    judged = [(judge(row), row["text"]) for row in rows]
    counts = Counter(outcome for outcome, _ in judged)
    print(name, dict(counts))
    return counts, [text for outcome, text in judged if outcome == "wrong"]


def judge_amount(row):
    amount = read_amount(row["text"])
    if amount is None or amount.value is None:
        return "asked" if amount else "not read"
    expected = Decimal(row["expected"]).scaleb(-2 if "minor_unit" in row.get("caution", ()) else 0)
    is_same_currency = amount.currency in (None, "$", row.get("currency", amount.currency))
    return "read" if amount.value == expected and is_same_currency else "wrong"


def judge_date(row):
    today = date.fromisoformat(row.get("reference", "2026-06-10"))
    # A leading "on" is a cue, which is no part of the date.
    text = row["text"].lower().removeprefix("on ")
    day = read_date(text, today, row.get("order") == "DMY")
    if day is None or day.value is None:
        return "asked" if day else "not read"
    labels = [date.fromisoformat(label) for label in row.get("candidates") or [row["expected"]]]
    if day.value in labels:
        return "read"
    cautions, (label, *_), days_back = row.get("caution", ()), labels, (today - day.value).days
    is_nearest_year = "year_or_week_unstated" in cautions and abs(days_back) <= 120 < abs((label - today).days)
    is_other_year = label.year != day.value.year and label.month == day.value.month
    is_latest_weekday = text == f"last {label:%A}".lower() and label.weekday() == day.value.weekday()
    by_rule = (is_nearest_year and is_other_year) or (is_latest_weekday and 1 <= days_back <= 7)
    return "differs by rule" if by_rule else "wrong"


def test_amounts():
    counts, wrong = outcomes("amounts.jsonl", judge_amount)
    assert wrong == []
    assert counts["read"] >= 640


def test_dates():
    counts, wrong = outcomes("dates.jsonl", judge_date)
    assert wrong == []
    assert counts["read"] >= 270
