"""Queries, change data capture and reports."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.sandbox.practice import (
    ANN,
    BOB,
    CHARITY,
    RECEIVABLE,
    SALES,
    Refused,
    applied,
    bill,
    cost,
    payment,
    running,
    sale,
    small_company,
    sold,
    summaries,
)

SPRING = {"start_date": "2026-03-01", "end_date": "2026-05-31"}


@pytest.fixture(scope="module")
def firm():
    """Its fiscal year starts in March."""
    company = small_company()
    company["CompanyInfo"]["FiscalYearStartMonth"] = "March"
    with running(company) as books:
        old = books.save("Invoice", sale(sold(1000), TxnDate="2026-02-01", DueDate="2026-03-01"))
        books.save("Invoice", sale(sold(200), TxnDate="2026-04-20", DueDate="2026-05-16", customer=BOB))
        books.save("Invoice", sale(sold(30), TxnDate="2026-05-10", DueDate="2026-06-15"))
        books.save("Payment", payment(400, applied(400, "Invoice", old), TxnDate="2026-06-01"))
        books.save("Bill", bill(cost(50), TxnDate="2026-05-01"))
        books.edit("Customer", {"Id": CHARITY}, Active=False)
        yield books


@pytest.mark.parametrize(
    ("clause", "ids"),
    [
        ("Customer orderby Id", "123"),
        ("customer where active in (true, false) order by id desc", "4321"),
        ("Customer where Active = false", "4"),
        (r"Customer where DisplayName = 'ANN\'S CAFÉ'", "1"),
        ("Customer where DisplayName like 'a%n%x'", "3"),
        ("Customer where DisplayName like '%&%'", "2"),
        ("Customer where DisplayName like 'Ann_x'", ""),
        ("Invoice where TotalAmt > '99' and TxnDate >= '2026-03-01'", "2"),
        ("Invoice where CustomerRef = '1' orderby TotalAmt", "31"),
        ("Invoice where Balance != '200.00' and DocNumber in ('1001', '1002')", "1"),
        ("Invoice orderby TxnDate maxresults 1 startposition 2", "2"),
        ("Invoice where MetaData.LastUpdatedTime < '2020-01-01T00:00:00-08:00'", ""),
    ],
)
def test_query(firm, clause, ids):
    found = firm.query(f"select * from {clause}").get(clause.split()[0].title(), [])
    assert [row["Id"] for row in found] == list(ids)


@pytest.mark.parametrize(
    ("code", "clause"),
    [
        (4000, "Customer where Id = '1' or Id = '2'"),
        (4000, "Invoice where TotalAmt > 5"),
        (4000, "Customer where DisplayName = 'Ann’s'"),
        (4001, "Invoice where PrivateNote = 'x'"),
        (4001, "Invoice where TxnDate = 'soon'"),
        (4001, "Vendor where PrimaryEmailAddr = 'x'"),
        (4001, "Invoice maxresults 1001"),
    ],
)
def test_bad_query(firm, code, clause):
    with pytest.raises(Refused, match=f"^{code}:"):
        firm.query(f"select * from {clause}")


def test_named_fields_come_with_no_lines(firm):
    rows = firm.query("select TotalAmt from Invoice where Id = '2'")["Invoice"]
    assert rows == [{"Id": "2", "TotalAmt": 200, "sparse": True, "Line": []}]


def test_default_page_and_change_data_capture_are_capped(start):
    times = {"LastUpdatedTime": "2026-01-01T00:00:00-08:00"}
    customers = [{"Id": str(number), "DisplayName": f"C{number}", "MetaData": times} for number in range(10, 1200)]
    books = start(small_company() | {"Customer": customers})
    assert books.query("select * from Customer")["maxResults"] == 100
    assert len(changed(books, "Customer", "2025-12-31T23:59:59-08:00")["Customer"]) == 1000
    assert changed(books, "Customer", "2026-01-01T08:00:00Z") == {}


def changed(books, entities, since):
    groups = books.call("cdc", entities=entities, changedSince=since)["CDCResponse"][0]["QueryResponse"]
    return {entity: rows for group in groups for entity, rows in group.items() if isinstance(rows, list)}


def test_change_data_capture_reports_side_effects_and_deletions(books):
    since = (datetime.now(UTC) - timedelta(seconds=2)).isoformat()
    kept, gone = (books.save("Invoice", sale(sold(amount))) for amount in (5, 7))
    books.delete("Invoice", gone)
    rows = changed(books, "Invoice,Customer,Account,Vendor", since)
    assert {row["Id"]: row.get("status") for row in rows["Invoice"]} == {kept["Id"]: None, gone["Id"]: "Deleted"}
    assert [(row["Id"], row["Balance"]) for row in rows["Customer"]] == [(ANN, 5)]
    assert [(row["Id"], row["CurrentBalance"]) for row in rows["Account"]] == [(RECEIVABLE, 5)]
    assert "Vendor" not in rows


def test_profit_and_loss(firm):
    assert summaries(firm.report("ProfitAndLoss"))["NetIncome"] == [180]
    assert summaries(firm.report("ProfitAndLoss", customer=ANN, date_macro="This Calendar Year"))["Income"] == [1030]
    monthly = firm.report("ProfitAndLoss", summarize_column_by="Month", **SPRING)
    assert [one["ColTitle"] for one in monthly["Columns"]["Column"]] == ["", "Apr 2026", "May 2026", "Total"]
    assert summaries(monthly)["NetIncome"] == [200, -20, 180]


def test_earlier_years_close_to_retained_earnings(firm):
    sheet = summaries(firm.report("BalanceSheet", **SPRING))
    assert [sheet[group] for group in ("TotalAssets", "AP", "NetIncome", "Equity")] == [[1230], [50], [180], [1180]]
    assert firm.ledger(**SPRING)[SALES] == -230


def test_aging_takes_a_report_date_and_ignores_a_range(firm):
    assert summaries(firm.report("AgedReceivables", **SPRING))["GrandTotal"] == [30, 200, 0, 0, 600, 830]
    assert summaries(firm.report("AgedReceivables", report_date="2026-05-30"))["GrandTotal"] == [
        30,
        200,
        0,
        1000,
        0,
        1230,
    ]
    assert summaries(firm.report("AgedPayables"))["GrandTotal"] == [0, 0, 50, 0, 0, 50]


def values(rows):
    return [[cell["value"] for cell in row["ColData"]] for row in rows["Row"]]


def test_general_ledger_runs_a_balance(firm):
    [section] = firm.report("GeneralLedger", account=RECEIVABLE)["Rows"]["Row"]
    assert values(section["Rows"]) == [
        ["Beginning Balance", "", "", "", "", "", "", "1230.00"],
        ["2026-06-01", "Payment", "", "Ann's Café", "", "Undeposited Funds", "-400.00", "830.00"],
    ]


def test_transaction_list(firm):
    assert values(firm.report("TransactionList", customer=BOB, **SPRING)["Rows"]) == [
        ["2026-04-20", "Invoice", "1002", "Yes", "Bob & Sons", "", "Receivable", "Sales", "200.00"]
    ]


def test_reports_that_are_not_modelled_are_refused(firm):
    with pytest.raises(Refused, match="5020"):
        firm.report("CashFlow")
    with pytest.raises(Refused, match="several columns"):
        firm.report("BalanceSheet", summarize_column_by="Month")
