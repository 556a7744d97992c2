from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from payload_builders.contracts.contracts import Contract
from tests.chat import company
from tests.sheets.rows import Rows, entries, held

HEAD = "Customer,Product,Amount,Billing period,Start,End,Terms\n"
CONTRACTS = HEAD + (
    "Bluth Company,Recurring Services,2750,Monthly,2026-01-01,2026-12-31,Net 15\n"
    "Juniper Yoga,Bookkeeping,300,monthly,2026-05-01,,\n"
    "Priya Raman,Consulting,900,Quarterly,2026-03-10,2027-03-09,net 45\n"
    "Studio 54,Tax Preparation,650,one-time,2026-04-01,,\n"
)


def test_one_customers_month_is_invoiced_on_the_contracts_terms():
    plan, _ = Rows(contracts=CONTRACTS).through("inv bluth per contract for june, tag [hold]")
    assert entries(plan) == [("Bluth Company", "2026-06-01", ["2750.00"])]
    payload = plan.writes[0].payload
    assert (payload["DueDate"], payload["PrivateNote"]) == ("2026-06-16", "[hold]")
    assert payload["Line"][0]["Description"] == "Jun 1, 2026 to Jun 30, 2026"


def test_all_contracts_are_billed_for_the_periods_that_begin_in_the_month_and_never_twice():
    chat = Rows(contracts=CONTRACTS)
    plan, _ = chat.through("bill all contracts for june dated 7/2")
    assert [(party, amounts) for party, _, amounts in entries(plan)] == [
        ("Bluth Company", ["2750.00"]),
        ("Juniper Yoga", ["300.00"]),
        ("Priya Raman", ["900.00"]),
    ]
    chat.post()
    assert chat.through("bill all contracts for june")[0] is None
    chat.contracts = CONTRACTS.replace("2026-05-01", "2026-04-01")
    assert chat.through("inv juniper per contract for june")[0] is None
    assert len(chat.through("bill all contracts for july")[0].writes) == 2


def test_a_month_that_was_invoiced_by_hand_counts_by_its_description_before_its_date():
    chat = Rows(contracts=HEAD + "Pemberton Dental,Bookkeeping,595,monthly,2026-05-01,,")
    plan, answer = chat.through("bill contracts for may")
    assert (plan, "invoice 1030" in held(answer)["Pemberton Dental"]) == (None, True)
    assert chat.through("bill contracts for june")[0]


def test_an_invoice_for_another_amount_is_asked_about():
    contracts = CONTRACTS.replace("2750", "3000")
    assert "Invoice 1016" in Rows(contracts=contracts).question("inv bluth per contract for may").text
    assert Rows(contracts=contracts).through("inv bluth per contract for may", "yes")[0] is None
    assert Rows(contracts=contracts).through("inv bluth per contract for may", "no, bill")[0]


@pytest.mark.parametrize(
    ("term", "answer", "entry"),
    [
        ("2026-06-21,", "prorated", ("2026-06-21", ["100.00"])),
        ("2026-01-01,2026-06-07", "prorated", ("2026-06-01", ["70.00"])),
        ("2026-06-21,", "in full", ("2026-06-21", ["300.00"])),
    ],
)
def test_a_partial_period_is_asked_about(term, answer, entry):
    chat = Rows(contracts=f"{HEAD}Juniper Yoga,Bookkeeping,300,monthly,{term},")
    assert entries(chat.through("bill all contracts for june", answer)[0])[0][1:] == entry


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("Café Olé,Bookkeeping,300,fortnightly,2026-01-01,,", "isn't one of"),
        ("Café Olé,Bookkeeping,TBD,monthly,2026-01-01,,", "isn't a number"),
        ("Café Olé,Bookkeeping,300,monthly,2026-01-01,2025-01-01,", "before the start"),
        ("Café Olé,Bookkeeping,300,monthly,2026-01-01,,when paid", "terms “when paid”"),
        ("Café Olé,Bookkeeping,€300,monthly,2026-01-01,,", "isn't in USD"),
        ("Café Olé,Bookkeeping,300,monthly,2026-01-01,,\n" * 2, "Another row has the same"),
    ],
)
def test_a_contract_that_cannot_be_billed_is_listed_with_its_cause(row, cause):
    plan, answer = Rows(contracts=CONTRACTS + row).through("bill all contracts for june")
    assert len(plan.writes) == 3
    assert all(cause in why for why in held(answer).values())
    assert held(answer)


def test_a_name_that_is_not_exact_is_asked_once():
    chat = Rows(contracts=CONTRACTS.replace("Bluth Company", "The Bluths"))
    assert entries(chat.through("bill all contracts for june", "bluth company")[0])[0][0] == "Bluth Company"
    assert chat.through("inv bluth per contract for july")[0]


def test_unbilled_contracts_are_listed():
    answer = Rows(contracts=CONTRACTS).answer("which contracts weren't billed in may?")
    assert [row.cells[0] for row in answer.tables[0].rows] == ["Juniper Yoga"]


@pytest.mark.parametrize(
    "text",
    [
        "don't bill the contracts for june",
        "did we invoice bluth per contract for june?",
        "inv bluth 3k per contract for june",
        "inv bluth 500 consulting, contract",
        "inv bluth per contract for june, send it",
    ],
)
def test_what_is_not_plainly_an_order_to_bill_stages_nothing(text):
    assert Rows(contracts=CONTRACTS).stages_nothing(text)


def test_with_no_contracts_the_reply_says_how_to_connect_them():
    assert "Sources page" in Rows().refusal("bill all contracts for june")
    assert "no contract for Kestrel" in Rows(contracts=CONTRACTS).refusal("inv kestrel per contract for june")


def test_revenue_is_scheduled_once_over_the_term_from_the_account_that_invoices_go_to():
    data = company("harbor")
    deferred = next(one for one in data["Account"] if one["Name"] == "Deferred Revenue")
    next(one for one in data["Item"] if one["Name"] == "Recurring Services")["IncomeAccountRef"]["value"] = deferred[
        "Id"
    ]
    chat = Rows(contracts=HEAD + "Bluth Company,Recurring Services,10000,annual,2026-07-01,2027-06-30,", books=data)
    plan, _ = chat.through("set up rev rec for the bluth contract", "Recurring Revenue")
    assert [entries(plan)[at][1:] for at in (0, -1)] == [("2026-07-31", ["833.33"] * 2), ("2027-06-30", ["833.37"] * 2)]
    lines = [line["JournalEntryLineDetail"] for line in plan.writes[0].payload["Line"]]
    assert [(one["PostingType"], one["AccountRef"]["name"]) for one in lines] == [
        ("Debit", "Deferred Revenue"),
        ("Credit", "Recurring Revenue"),
    ]
    chat.post()
    assert "already scheduled" in chat.refusal("set up rev rec for the bluth contract")


def test_a_schedule_that_would_count_revenue_twice_or_has_no_end_is_not_staged_unasked():
    assert "twice" in Rows(contracts=CONTRACTS).question("set up rev rec for the bluth contract").text
    assert "no end date" in Rows(contracts=CONTRACTS).refusal("rev rec for juniper's contract")


def test_closed_months_are_left_out_of_a_schedule_with_a_warning():
    chat = Rows(contracts=HEAD + "Bluth Company,Recurring Services,1200,annual,2025-10-01,2026-09-30,")
    plan, _ = chat.through("set up rev rec for the bluth contract", "yes")
    assert (len(plan.writes), "$900.00" in plan.title, "first 3 of the 12" in plan.warnings[-1]) == (9, True, True)


@settings(max_examples=100)
@given(st.dates(date(2024, 1, 1), date(2027, 1, 1)), st.integers(0, 900), st.sampled_from([1, 3, 6, 12]))
def test_periods_cover_each_day_of_the_term_once_and_each_begins_in_its_own_month(start, days, months):
    contract = Contract(2, "", "", "", "", Decimal(100), None, months, start, start + timedelta(days), "")
    periods = list(contract.periods(date.min, date.max))
    assert (periods[0].first, periods[-1].last) == (contract.start, contract.end)
    assert all(later.first - earlier.last == timedelta(1) for earlier, later in pairwise(periods))
    assert len({f"{one.first:%Y-%m}" for one in periods}) == len(periods)
