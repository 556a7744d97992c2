"""Company files and the built-in company."""

from datetime import date

import pytest
import simplejson

from connectors.sandbox import CompanyFileError, builtin_company, create_app, load_company_file
from tests.sandbox.practice import CHECKING, applied, payment, sale, small_company, sold, summaries
from tests.shared import SHARED, needs_shared

LATER = {"start_date": "2026-01-01", "end_date": "2026-12-31"}


def sample(name):
    return load_company_file(SHARED / f"data/companies/{name}.json")


@needs_shared
@pytest.mark.parametrize("name", ["craigs", "harbor", "yangon"])
def test_company_loads_as_given_and_its_ledger_shows_the_given_balances(start, name):
    company = sample(name)
    books = start(company)
    for entity, records in company.items():
        if isinstance(records, list):
            assert [books.read(entity, record["Id"]) for record in records] == records
    ledger = books.ledger(**LATER)
    assert sum(ledger.values()) == 0
    for account in company["Account"]:
        if "CurrentBalance" in account and account["AccountSubType"] != "RetainedEarnings":
            assert ledger.get(account["Id"], 0) == account["CurrentBalance"]


@needs_shared
@pytest.mark.parametrize("name", ["harbor", "yangon"])
def test_complete_books_need_no_opening_entry(start, name):
    rows = start(sample(name)).report("TransactionList", date_macro="All")["Rows"]["Row"]
    forms = {row["ColData"][1]["value"] for row in rows}
    assert "Invoice" in forms
    assert "Opening Balance" not in forms


@needs_shared
def test_every_sample_invoice_takes_a_memo_and_keeps_its_figures(start):
    company = sample("craigs")
    books = start(company)
    ledger = books.ledger()
    for invoice in company["Invoice"]:
        edited = books.edit("Invoice", invoice, PrivateNote="seen")
        assert all(edited[field] == invoice[field] for field in ("Line", "TotalAmt", "Balance", "TxnTaxDetail"))
    assert books.ledger() == ledger


def test_unexplained_balances_become_opening_balances(start):
    company = small_company()
    company["Account"][0]["CurrentBalance"] = 500.25
    company["Customer"][0]["Balance"] = 40
    invoice = sale(
        sold(100), Id="9", SyncToken="0", TxnDate="2026-06-01", DueDate="2026-07-01", TotalAmt=100, Balance=30
    )
    books = start(company | {"Invoice": [invoice]})
    assert (books.ledger()[CHECKING], sum(books.ledger().values())) == (500.25, 0)
    assert summaries(books.report("AgedReceivables"))["GrandTotal"] == [30, 10, 0, 0, 0, 40]
    assert books.save("Payment", payment(50, applied(50, "Invoice", invoice)))["UnappliedAmt"] == 20
    assert books.read("Customer", "1")["Balance"] == -10


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "can't be read"),
        ("{", "not JSON"),
        ("[]", '"CompanyInfo" object'),
        ({"CompanyInfo": {"Id": "../x"}}, 'needs an "Id"'),
        ({"Custmer": []}, '"Custmer" is not an entity'),
        ({"Customer": [{"Id": "1"}, {"Id": "1"}]}, "Customer number 2 in the list repeats the Id 1"),
        ({"Customer": [{"Id": "1", "ParentRef": {"value": "1"}}]}, "its own parent"),
        ({"Invoice": [{"Id": "1"}]}, "TxnDate"),
        ({"Account": [{"Id": "1", "AccountType": "Money"}]}, "AccountType"),
    ],
)
def test_bad_file_says_what_is_wrong(tmp_path, content, message):
    path = tmp_path / "company.json"
    if content:
        path.write_text(content if isinstance(content, str) else simplejson.dumps(small_company() | content))
    with pytest.raises(CompanyFileError, match=message):
        create_app([load_company_file(path)], today=date.today)


def test_companies_that_cannot_be_served_are_refused():
    with pytest.raises(CompanyFileError, match="Two companies"):
        create_app([small_company(), small_company()], today=date.today)
    with pytest.raises(CompanyFileError, match="can't be added up"):
        create_app(
            [small_company() | {"Bill": [{"Id": "1", "TxnDate": "2026-01-01", "TotalAmt": "ten"}]}], today=date.today
        )


@pytest.mark.parametrize("today", [date(2024, 2, 29), date(2026, 5, 1), date(2027, 1, 2), date(2040, 12, 31)])
def test_builtin_company_moves_with_today_and_keeps_may_2026_open(start, today):
    company = builtin_company(today)
    books = start(company, today=today)
    assert all(0 < (today - date.fromisoformat(one["TxnDate"])).days < 190 for one in company["Invoice"])
    aging = summaries(books.report("AgedReceivables"))["GrandTotal"]
    assert 0 < aging[0] < aging[-1] == sum(one["Balance"] for one in company["Invoice"])
    [customer] = books.query("select * from Customer where DisplayName like '%bluth%'")["Customer"]
    [item] = books.query("select * from Item where Name like '%recurring services%'")["Item"]
    assert customer.keys() >= {"PrimaryEmailAddr", "SalesTermRef"}
    assert (
        books.save("Invoice", sale(sold(3000, item["Id"]), customer=customer["Id"], TxnDate="2026-05-05"))["Balance"]
        == 3000
    )
