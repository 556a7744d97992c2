import random
from decimal import Decimal

import pytest

from tests.app.running import running
from tests.chat import HARBOR_TODAY, Chat, company
from tests.families.test_journals import lines_of

PAIR = "deferred revenue to recurring revenue"


def entries(text):
    return [(one.payload["TxnDate"], one.payload["Line"][0]["Amount"]) for one in Chat().card(text).writes]


@pytest.mark.parametrize(
    "text",
    [
        f"recognize {PAIR} 1,500/mo for 12 months starting 7/31",
        f"recognize 1500 monthly for 12 months {PAIR} starting july",
        f"recognize 18k {PAIR} monthly over 12 months from 7/31",
        f"recognize 18k total {PAIR} for 1 year, first entry 7/31",
        f"recognize 18k {PAIR} at 1500/mo starting july",
        f"recognize 18k {PAIR} in 12 equal monthly entries starting 7/31",
        f"recognize 1500/mo {PAIR} from 7/31 through 6/30/27",
        f"recognize 18k {PAIR} over jul 2026 - jun 2027",
        "dr deferred rev 1500/mo cr recurring rev 1500/mo for 12 months starting 7/31",
    ],
)
def test_a_total_and_an_amount_each_give_the_same_entries(text):
    by_total = Chat().card(f"recognize 18k over 12 months {PAIR} starting 7/31")
    assert len(by_total.writes) == 12
    assert lines_of(by_total.writes[11].payload) == "Dr Deferred Revenue 1500; Cr Recurring Revenue 1500"
    assert Chat().card(text).writes == by_total.writes


@pytest.mark.parametrize(
    ("when", "days"),
    [
        ("over 3 months starting 1/30/26", ["2026-01-30", "2026-02-28", "2026-03-30"]),
        ("over 3 months starting 2/28/26", ["2026-02-28", "2026-03-31", "2026-04-30"]),
        ("over 3 quarters starting Q3", ["2026-09-30", "2026-12-31", "2027-03-31"]),
        ("quarterly over 9 months starting 7/15", ["2026-07-15", "2026-10-15", "2027-01-15"]),
        ("over Q3", ["2026-07-31", "2026-08-31", "2026-09-30"]),
    ],
)
def test_the_dates_keep_the_day_or_the_month_end(when, days):
    assert entries(f"recognize 9k {PAIR} {when}") == [(day, 3000) for day in days]


@pytest.mark.parametrize(
    ("words", "asked"),
    [
        ("1,500 for 12 months starting 7/31", "the total, or"),
        ("18k monthly over 12 months starting 7/31", "the total, or"),
        ("18k over 12 months", "What date"),
        ("1500/mo starting Q3", "For how long"),
        ("1500 monthly 7/31", "For how long"),
        ("18k, 1400/mo for 12 months starting july", "$16,800.00"),
        ("18k over 2.5 months starting july", "whole number"),
    ],
)
def test_a_schedule_that_is_not_fully_said_is_asked_about(words, asked):
    assert asked in Chat().question(f"recognize {PAIR} {words}").text


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("9k over 121 months starting 7/1", "at most 120"),
        ("1/mo from 7/1 through 12/31/2199", "at most 120"),
        ("0.05 over 12 months starting 7/1", "less than a cent"),
        ("7200/yr for 12 months starting 7/1", "Give the total"),
        ("9k over 6 months starting 12/31/25", "closed"),
    ],
)
def test_a_schedule_past_a_limit_is_refused(words, reason):
    assert reason in Chat().refusal(f"recognize {PAIR} {words}")


def test_a_revised_length_keeps_the_total():
    chat = Chat()
    chat.card(f"recognize 9k {PAIR} over 6 months starting 7/31")
    assert [one.payload["Line"][0]["Amount"] for one in chat.card("make it 12 months").writes] == [750] * 12


def test_every_entry_of_a_split_balances_and_the_lines_add_up():
    chance = random.Random(3)
    for _ in range(15):
        rent, meals = (Decimal(chance.randrange(500, 5000000)) / 100 for _ in range(2))
        months = chance.randrange(2, 14)
        text = f"dr rent {rent:.2f} dr meals {meals:.2f} cr amex {rent + meals:.2f} over {months} months starting 7/1"
        rows = [[line["Amount"] for line in one.payload["Line"]] for one in Chat().card(text).writes]
        assert rows[:-1] == [rows[0]] * (months - 1)
        assert all(first + second == third for first, second, third in rows)
        assert [sum(column) for column in zip(*rows, strict=True)] == [rent, meals, rent + meals]


def balance(client, name):
    return next(one["CurrentBalance"] for one in client.records("Account") if one["Name"] == name)


@pytest.mark.parametrize("amount", ["18k over 12 months", "1,500/mo for 12 months"])
def test_twelve_entries_are_posted_and_read_back_in_four_calls(amount):
    with running(company("harbor"), HARBOR_TODAY) as client:
        (card,) = client.say(f"recognize {amount} {PAIR} starting 7/31")["replies"]
        before = len(client.calls())
        assert client.confirm(card)["status"] == "posted"
        assert 0 < len(client.calls()) - before <= 4
        landed = [one for one in client.records("JournalEntry") if one["TxnDate"] >= "2026-07-31"]
        assert [lines_of(one) for one in landed] == ["Dr Deferred Revenue 1500; Cr Recurring Revenue 1500"] * 12


def test_entries_move_the_balances():
    with running(company("harbor"), HARBOR_TODAY) as client:
        for text, account, change in [
            ("je 6/1 dr meals 40 cr checking 40", "Operating Checking", -40),
            ("je 6/1 dr a/r 75 customer kestrel cr consulting rev 75", "Accounts Receivable (A/R)", 75),
            ("amortize 600 prepaid insurance to insurance 6/1", "Prepaid Insurance", -600),
            ("reclass 100 from prepaid software to prepaid insurance 6/1", "Prepaid Insurance", 100),
            ("accrue 500 legal to accrued liabilities 5/31, reverse 6/1", "Accrued Liabilities", 0),
            ("reverse JE-3 on 6/1", "Accumulated Depreciation", 1875),
        ]:
            before = balance(client, account)
            (reply,) = client.say(text)["replies"]
            assert client.confirm(reply)["status"] == "posted", text
            assert balance(client, account) - before == change, text
