"""Questions that QuickBooks' own reports answer."""

import pytest
import simplejson

from payload_builders.answers.reports import MOST_REPORT_ROWS, Asked, report_answer
from payload_builders.outcomes import Refuse
from tests.app.running import running
from tests.chat import HARBOR_TODAY, Chat, company
from tests.shared import SHARED, needs_shared


@pytest.fixture(scope="module")
def client():
    with running(company("harbor"), HARBOR_TODAY) as client:
        yield client


def asked_for(text, books="harbor"):
    calls = []
    Chat(books, sources={"report": lambda name, **params: calls.append((name, params)) or {}}).answer(text)
    return calls[0]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("p&l may", "income $19,369.40"),
        ("what were our expenses in may", "expenses $24,221.60"),
        ("p&l", "from Jan 1, 2026 to Jun 15, 2026 (the fiscal year to date"),
        ("p&l bluth", "income $8,175.00"),
        ("balance sheet", "assets $172,363.32, liabilities $82,605.70 and equity $89,757.62"),
        ("tb may", "debits $210,342.49 and credits $210,342.49"),
        ("a/r aging", "owed to us $28,721.59"),
        ("aged payables", "we owe $11,917.46"),
        ("how much did we spend on rent in may", "Rent from May 1, 2026 to May 31, 2026: $4,500.00"),
        ("how much did we spend on travel", "$451.35"),
        ("wages balance last year", "Dec 31, 2025: $0.00"),
        ("checking balance as of 5/31", "as of May 31, 2026: $62,121.95"),
        ("bluth balance as of 4/30", "owed to us $2,000.00"),
    ],
)
def test_figures_come_from_the_ledger(client, text, said):
    (reply,) = client.say(text)["replies"]
    assert said in reply["text"]


def test_ledger_rows_name_their_transactions(client):
    (reply,) = client.say("gl rent june")["replies"]
    assert [row["record"] for row in reply["tables"][0]["rows"] if row["record"]] == [["Bill", "165"]]


def test_balances_move_with_what_is_posted():
    with running(company("harbor"), HARBOR_TODAY) as client:
        assert client.confirm(client.say("inv bluth 500 consulting")["replies"][0])["status"] == "posted"
        assert "$5,175.00" in client.say("bluth balance")["replies"][0]["text"]
        assert "$29,221.59" in client.say("a/r balance")["replies"][0]["text"]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("p&l 2025", "2025-01-01", "2025-12-31"),
        ("p&l september", "2025-09-01", "2025-09-30"),
        ("p&l 1/1 to 3/31", "2026-01-01", "2026-03-31"),
        ("profit and loss since 4/1", "2026-04-01", "2026-06-15"),
        ("balance sheet as of 5/31", "2026-01-01", "2026-05-31"),
        ("balance sheet this month", "2026-01-01", "2026-06-15"),
    ],
)
def test_periods(text, first, last):
    assert asked_for(text)[1] == {"start_date": first, "end_date": last}


def test_the_fiscal_year_is_the_companys():
    data = company("harbor")
    data["CompanyInfo"]["FiscalYearStartMonth"] = "July"
    assert asked_for("p&l", data)[1]["start_date"] == "2025-07-01"
    assert asked_for("p&l last fiscal year", data)[1] == {"start_date": "2024-07-01", "end_date": "2025-06-30"}


def test_a_filter_that_the_report_would_ignore_is_refused():
    assert "can't be narrowed" in Chat().refusal("trial balance for bluth")


def test_a_report_for_other_dates_is_not_passed_off():
    wanted = Asked("Aging", "AgedReceivables", {"report_date": "2026-05-31"})
    with pytest.raises(Refuse, match="2026-06-15"):
        report_answer(wanted, {"Header": {"EndPeriod": "2026-06-15"}})


def test_a_long_report_keeps_its_total():
    rows = [{"ColData": [{"value": f"Name {at}"}, {"value": "2.00"}]} for at in range(1000)]
    rows.append({"group": "GrandTotal", "Summary": {"ColData": [{"value": "TOTAL"}, {"value": "2000.00"}]}})
    report = {"Columns": {"Column": [{"ColType": "Customer"}, {"ColType": "Money"}]}, "Rows": {"Row": rows}}
    answer = report_answer(Asked("Aging", "AgedReceivables", {}), report)
    assert len(answer.tables[0].rows) == MOST_REPORT_ROWS
    assert answer.tables[0].rows[-1].cells == ("TOTAL", 2000)
    assert "1,001 rows" in answer.text


@needs_shared
@pytest.mark.parametrize(
    ("file", "name", "headline"),
    [
        ("report-aged-receivables", "AgedReceivables", "owed to us $"),
        ("report-balance-sheet", "BalanceSheet", "assets $"),
    ],
)
def test_intuits_own_examples_are_read(file, name, headline):
    report = simplejson.loads((SHARED / "data/quickbooks/doc-examples" / f"{file}.json").read_text())
    answer = report_answer(Asked(name, name, {}), report)
    assert headline in answer.text
    assert answer.tables[0].rows[-1].style == "total"
