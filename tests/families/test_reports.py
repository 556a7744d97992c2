"""Questions that QuickBooks' own reports answer."""

import re
from decimal import Decimal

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


def chart_of(client, text):
    (reply,) = client.say(text)["replies"]
    chart = reply["tables"][0]["chart"]
    figures = {one["name"]: [Decimal(value.replace(",", "")) for value in one["values"]] for one in chart["series"]}
    return chart["labels"], figures


def test_the_aging_chart_has_each_bucket(client):
    labels, figures = chart_of(client, "a/r aging")
    assert labels == ["Current", "1 - 30", "31 - 60", "61 - 90", "91 and over"]
    assert (sum(figures["Open"]), sum(figures["Open"][1:])) == (Decimal("28721.59"), Decimal("14992.50"))


def test_profit_by_month_is_income_less_every_cost(client):
    labels, figures = chart_of(client, "p&l may vs april")
    assert labels == ["Apr 2026", "May 2026"]
    assert [one[1] for one in figures.values()] == [Decimal("19369.40"), Decimal("30176.60"), Decimal("-10807.20")]


def test_one_account_by_month_and_costs_by_account(client):
    assert sum(chart_of(client, "rent by month")[1]["Rent"]) == 13500
    labels, figures = chart_of(client, "spending by category may")
    assert figures["Total"][labels.index("Rent")] == 4500
    assert figures["Total"] == sorted(figures["Total"], reverse=True)


def test_a_cash_basis_counts_an_invoice_as_it_is_paid():
    with running(company("harbor"), HARBOR_TODAY) as client:

        def income(text):
            (reply,) = client.say(text)["replies"]
            assert reply["text"].endswith("Cash basis." if "cash" in text else "Accrual basis.")
            return Decimal(re.search(r"income \$([\d,]+\.\d\d)", reply["text"])[1].replace(",", ""))

        cash, accrual = income("p&l june cash basis"), income("p&l june")
        client.confirm(client.say("inv bluth 900 consulting #7001 no tax")["replies"][0])
        assert (income("p&l june cash basis"), income("p&l june")) == (cash, accrual + 900)
        client.confirm(client.say("bluth paid 300 on 7001")["replies"][0])
        assert (income("cash p&l june"), income("p&l june")) == (cash + 300, accrual + 900)
        debited, credited = re.findall(r"\$\S+\d", client.say("tb cash basis")["replies"][0]["text"])
        assert debited == credited


def test_a_report_on_another_basis_is_not_passed_off():
    with pytest.raises(Refuse, match="Accrual instead of Cash"):
        report_answer(
            Asked("P&L", "ProfitAndLoss", {"accounting_method": "Cash"}), {"Header": {"ReportBasis": "Accrual"}}
        )


@pytest.mark.parametrize("text", ["spent on utilities in april", "spent on travel ytd", "travel expense q2"])
def test_spending_with_a_period_and_no_amount_is_a_question(text):
    assert asked_for(text)[0] == "ProfitAndLoss"


def test_a_month_is_not_taken_for_part_of_a_name():
    data = company("harbor")
    data["Customer"] += [{"Id": "900", "DisplayName": "May Chen"}]
    assert asked_for("p&l may", data)[1] == {"start_date": "2026-05-01", "end_date": "2026-05-31"}
    assert asked_for("p&l may chen april", data)[1]["customer"] == "900"
    assert Chat(data).answer("invoices may").text == Chat().answer("invoices in may").text
    assert "May Chen" in Chat(data).answer("may balance").text
