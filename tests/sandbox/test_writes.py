"""Writes, including the wrong ones that QuickBooks accepts."""

from decimal import Decimal

import pytest

from tests.sandbox.practice import (
    ANN,
    BUNDLE,
    CARD,
    CATEGORY,
    CHECKING,
    COGS,
    PAYABLE,
    RECEIVABLE,
    RENT,
    SALES,
    SAVINGS,
    SERVICE,
    STOCK,
    UNDEPOSITED,
    WIDGET,
    Refused,
    bill,
    bill_payment,
    cost,
    deposit,
    identity,
    line,
    payment,
    posted,
    ref,
    running,
    sale,
    small_company,
    sold,
)

JOURNAL = {"Line": [posted("Debit", 9, RENT), posted("Credit", 9, CHECKING)]}
CARD_CHARGE = {"PaymentType": "CreditCard", "AccountRef": ref(CARD), "Line": [cost(9)]}
TRANSFER = {"FromAccountRef": ref(CHECKING), "ToAccountRef": ref(SAVINGS), "Amount": 9}
MONTHLY = {"IntervalType": "Monthly", "DayOfMonth": 31, "StartDate": "2026-06-01"}


def template(schedule=MONTHLY, name="Rent"):
    return {"Bill": bill(cost(9), RecurringInfo={"Name": name, "RecurType": "Automated", "ScheduleInfo": schedule})}


@pytest.fixture(scope="module")
def unchanging():
    with running(small_company()) as client:
        yield client


@pytest.mark.parametrize(
    ("entity", "body", "debit", "credit"),
    [
        ("Invoice", sale(sold(9)), RECEIVABLE, SALES),
        ("SalesReceipt", sale(sold(9)), UNDEPOSITED, SALES),
        ("CreditMemo", sale(sold(9)), SALES, RECEIVABLE),
        ("RefundReceipt", sale(sold(9), DepositToAccountRef=ref(CHECKING)), SALES, CHECKING),
        ("Payment", payment(9), UNDEPOSITED, RECEIVABLE),
        ("Deposit", deposit(line("DepositLineDetail", 9, AccountRef=ref(SALES))), CHECKING, SALES),
        ("Bill", bill(cost(9)), RENT, PAYABLE),
        ("VendorCredit", bill(cost(9)), PAYABLE, RENT),
        ("BillPayment", bill_payment(9), PAYABLE, CHECKING),
        ("Purchase", CARD_CHARGE, RENT, CARD),
        ("Purchase", CARD_CHARGE | {"Credit": True}, CARD, RENT),
        (
            "Purchase",
            CARD_CHARGE | {"Credit": True, "PaymentType": "Cash", "AccountRef": ref(CHECKING)},
            RENT,
            CHECKING,
        ),
        ("Transfer", TRANSFER, SAVINGS, CHECKING),
        (
            "CreditCardPayment",
            {"BankAccountRef": ref(CHECKING), "CreditCardAccountRef": ref(CARD), "Amount": 9},
            CARD,
            CHECKING,
        ),
        ("JournalEntry", JOURNAL, RENT, CHECKING),
    ],
)
def test_each_transaction_posts_its_debit_and_credit(books, entity, body, debit, credit):
    books.save(entity, body)
    assert books.ledger() == {debit: 9, credit: -9}


@pytest.mark.parametrize(
    ("code", "entity", "body"),
    [
        (2010, "Invoice", sale(sold(1), Colour="red")),
        (2010, "Invoice", sale(sold(1, Colour="red"))),
        (2010, "Invoice", {"CustomerRef": "1", "Line": [sold(1)]}),
        (2010, "Invoice", []),
        (2010, "Purchase", CARD_CHARGE | {"Line": [cost(1, DepartmentRef=ref("1"))]}),
        (2010, "Preferences", {"SalesFormsPrefs": {"DefaultTerms": 3}}),
        (2060, "Invoice", sale(sold(1), TxnDate=True)),
        (2020, "Invoice", sale()),
        (2020, "Invoice", sale(line("SalesItemLineDetail", 1))),
        (2020, "Invoice", sale(sold(1), EmailStatus="NeedToSend")),
        (2020, "RefundReceipt", sale(sold(1))),
        (2020, "RecurringTransaction", template({"IntervalType": "Weekly"})),
        (2040, "Customer", {"DisplayName": "A:B"}),
        (2050, "Invoice", sale(sold(1), DocNumber="1" * 22)),
        (2060, "Invoice", sale(sold(1), TxnDate="5/5/26")),
        (2070, "Invoice", sale(sold(1), TxnDate="2026-02-30")),
        (2170, "Account", {"Name": "Fuel"}),
        (2180, "Account", {"Name": "Car:Fuel", "AccountType": "Expense"}),
        (2210, "Invoice", sale(sold(1), BillEmail={"Address": "nobody"})),
        (2240, "Invoice", sale(sold("1e10"))),
        (2240, "Payment", payment(-1)),
        (2260, "JournalEntry", {"Line": [posted(None, 1, RENT), posted("Credit", 1, CHECKING)]}),
        (2290, "JournalEntry", {"Line": [posted("Debit", -1, RENT), posted("Credit", -1, CHECKING)]}),
        (2300, "JournalEntry", {"Line": [posted("Debit", 2, RENT), posted("Credit", 1, CHECKING)]}),
        (2500, "Invoice", sale(sold(1), customer="99")),
        (2500, "Invoice", sale(sold(1), customer="TAX")),
        (2500, "Invoice", sale(sold(1, CATEGORY))),
        (6000, "Invoice", sale(sold(-1))),
        (6000, "Invoice", sale(sold(1, BUNDLE))),
        (6000, "JournalEntry", {"Line": [posted("Debit", 1, RECEIVABLE), posted("Credit", 1, SALES)]}),
        (6000, "Transfer", TRANSFER | {"ToAccountRef": ref(CHECKING)}),
        (6070, "Invoice", sale(sold("1861.07", Qty=Decimal("14.50"), UnitPrice=Decimal("128.35")))),
        (6100, "Invoice", sale(sold(1, tax="1"))),
        (6200, "Invoice", sale(sold(1), TxnDate="2025-12-31")),
        (6240, "Vendor", {"DisplayName": "bob & sons"}),
        (6270, "Invoice", sale(sold(1, WIDGET, Qty=1), TxnDate="2025-06-01")),
        (6430, "Purchase", CARD_CHARGE | {"AccountRef": ref(CHECKING)}),
        (6430, "Transfer", TRANSFER | {"ToAccountRef": ref(RENT)}),
        (6520, "Invoice", sale(sold(1, WIDGET))),
        (6560, "Invoice", {"Line": [sold(1)]}),
        (500, "Item", {"Name": "Pack", "Type": "Group"}),
    ],
)
def test_bad_write_is_refused_with_its_code(unchanging, code, entity, body):
    with pytest.raises(Refused, match=f"^{code}:"):
        unchanging.save(entity, body)
    assert unchanging.ledger() == {}


def test_refused_write_uses_no_id_number_or_request_id(books):
    with pytest.raises(Refused):
        books.save("Invoice", sale(sold(1), TxnDate="2025-01-01"), requestid="a")
    made = books.save("Invoice", sale(sold(1)), requestid="a")
    assert (made["Id"], made["DocNumber"]) == ("1", "1001")


def test_reused_request_id_replays_the_first_reply_whatever_the_body(books):
    first = books.call("invoice", sale(sold(1)), requestid="a")
    books.edit("Invoice", first["Invoice"], PrivateNote="later")
    assert books.call("invoice", sale(sold(2)), requestid="a") == first
    assert len(books.all("Invoice")) == 1
    with pytest.raises(Refused, match="6000"):
        books.save("Bill", bill(cost(1)), requestid="a")


def test_full_update_wipes_what_it_omits(books):
    made = books.save("Purchase", CARD_CHARGE | {"Credit": True, "TxnDate": "2026-03-01", "PrivateNote": "refund"})
    updated = books.save("Purchase", identity(made) | CARD_CHARGE)
    assert (updated["Credit"], updated["TxnDate"], updated.get("PrivateNote")) == (False, "2026-06-15", None)


def test_sparse_update_keeps_fields_but_replaces_all_lines(books):
    made = books.save("Invoice", sale(sold(1), sold(2), sold(4), PrivateNote="kept", PONumber="7"))
    edited = books.edit("Invoice", made, Line=[made["Line"][0]], PrivateNote=None, PONumber="", DocNumber="")
    assert (edited["TotalAmt"], edited["PrivateNote"], edited["DocNumber"]) == (1, "kept", "1001")
    assert "PONumber" not in edited
    grown = books.edit("Invoice", made, Line=[made["Line"][0], sold(8)])
    assert [one.get("Id") for one in grown["Line"]] == ["1", "4", None]


def test_sparse_update_must_repeat_some_fields(books):
    made = books.save("Bill", bill(cost(1), Memo="dropped"))
    assert "Memo" not in made
    with pytest.raises(Refused, match=r"2020.*VendorRef"):
        books.edit("Bill", made, PrivateNote="x")


def test_update_that_changes_nothing_keeps_the_token(books):
    made = books.save("Invoice", sale(sold(1)))
    assert books.save("Invoice", made) == made


def test_stale_token_stops_an_update_but_not_an_invoice_delete(books):
    made = books.save("Invoice", sale(sold(1)))
    books.edit("Invoice", made, PrivateNote="x")
    with pytest.raises(Refused, match="5010"):
        books.save("Invoice", made)
    assert books.save("Invoice", identity(made), operation="delete")["status"] == "Deleted"
    with pytest.raises(Refused, match="610"):
        books.fresh("Invoice", made)


def test_void_differs_by_entity(books):
    journal, paid, memo = (
        books.save(*one) for one in [("JournalEntry", JOURNAL), ("Payment", payment(1)), ("CreditMemo", sale(sold(1)))]
    )
    assert books.call("journalentry", identity(journal), operation="void")["BatchItemResponse"] == []
    assert books.fresh("JournalEntry", journal) == journal
    with pytest.raises(Refused, match="6000"):
        books.save("Payment", identity(paid), operation="void")
    with pytest.raises(Refused, match="500"):
        books.void("CreditMemo", memo)
    voided = books.void("Invoice", books.save("Invoice", sale(sold(5), PrivateNote="oops")))
    assert (voided["PrivateNote"], voided["TotalAmt"], voided["Balance"]) == ("Voided - oops", 0, 0)


def test_invoice_defaults_and_silent_acceptances(books):
    no_item = line("SalesItemLineDetail", "10.005", Qty=1)
    made = books.save("Invoice", sale(no_item, DocNumber="7", CurrencyRef=ref("EUR")))
    assert made["Line"][0]["SalesItemLineDetail"]["ItemRef"]["value"] == SERVICE
    assert (made["TotalAmt"], made["CurrencyRef"]["value"], made["DueDate"]) == (Decimal("10.01"), "USD", "2026-06-30")
    assert not made.keys() & {"BillEmail", "SalesTermRef"}
    again = books.save("Invoice", sale(sold(1), DocNumber="7", SalesTermRef=ref("2")))
    assert (again["DocNumber"], again["DueDate"]) == ("7", "2026-07-30")


def test_custom_numbers_are_never_assigned_and_must_be_unique(start):
    books = start(small_company(SalesFormsPrefs={"CustomTxnNumbers": True}))
    assert "DocNumber" not in books.save("Invoice", sale(sold(1)))
    assert books.save("Invoice", sale(sold(1), AutoDocNumber=True))["DocNumber"] == "1001"
    with pytest.raises(Refused, match="6140"):
        books.save("Invoice", sale(sold(1), DocNumber="1001"))
    assert books.save("Invoice", sale(sold(1), DocNumber="1001"), include="allowduplicatedocnum")["DocNumber"] == "1001"


def test_closing_the_books_freezes_earlier_transactions(books):
    made = books.save("Invoice", sale(sold(1), TxnDate="2026-03-31"))
    books.save("Preferences", {"AccountingInfoPrefs": {"BookCloseDate": "2026-03-31"}})
    for change in (books.void, books.delete, lambda *record: books.edit(*record, TxnDate="2026-04-01")):
        with pytest.raises(Refused, match="6200"):
            change("Invoice", made)


def test_send_needs_an_address_and_overwrites_it(books):
    made = books.save("Invoice", sale(sold(1)))
    with pytest.raises(Refused, match="2020"):
        books.call(f"invoice/{made['Id']}/send", {})
    sent = books.call(f"invoice/{made['Id']}/send", {}, sendTo="x@example.com")["Invoice"]
    assert (sent["EmailStatus"], sent["BillEmail"]["Address"]) == ("EmailSent", "x@example.com")


def test_billing_an_estimate_closes_it_once(books):
    estimate = books.save("Estimate", sale(sold(5)))
    body = sale(sold(5), LinkedTxn=[{"TxnId": estimate["Id"], "TxnType": "Estimate"}])
    made = books.save("Invoice", body)
    assert books.fresh("Estimate", estimate)["TxnStatus"] == "Closed"
    with pytest.raises(Refused, match="620"):
        books.save("Invoice", body)
    books.delete("Invoice", made)
    assert books.fresh("Estimate", estimate)["LinkedTxn"] == []


def test_bundle_expands_and_moves_stock(books):
    books.save("Bill", bill(line("ItemBasedExpenseLineDetail", 40, ItemRef=ref(WIDGET), Qty=10)))
    made = books.save("Invoice", sale(line("GroupLineDetail", 0, GroupItemRef=ref(BUNDLE), Quantity=3)))
    assert [part["Amount"] for part in made["Line"][0]["GroupLineDetail"]["Line"]] == [150, 60]
    assert books.ledger() == {RECEIVABLE: 210, SALES: -210, COGS: 24, STOCK: 16, PAYABLE: -40}
    assert books.read("Item", WIDGET)["QtyOnHand"] == 104
    books.void("Invoice", made)
    assert books.read("Item", WIDGET)["QtyOnHand"] == 110


def test_deactivating_renames_and_frees_the_name(books):
    made = books.save("Customer", {"DisplayName": "Cy"})
    assert books.edit("Customer", made, Active=False)["DisplayName"] == "Cy (deleted)"
    with pytest.raises(Refused, match="6250"):
        books.save("Invoice", sale(sold(1), customer=made["Id"]))
    owing = books.save("Customer", {"DisplayName": "Cy", "Balance": 30})
    assert books.ledger()[RECEIVABLE] == 30
    with pytest.raises(Refused, match="6220"):
        books.edit("Customer", owing, Active=False)
    with pytest.raises(Refused, match="6240"):
        books.edit("Customer", made, Active=True)


def test_renaming_a_parent_renames_its_children(books):
    child = books.save("Customer", {"DisplayName": "Bob & Sons", "Job": True, "ParentRef": ref(ANN)})
    books.edit("Customer", {"Id": ANN}, DisplayName="Anna")
    assert books.fresh("Customer", child)["FullyQualifiedName"] == "Anna:Bob & Sons"
    with pytest.raises(Refused, match="under itself"):
        books.edit("Customer", {"Id": ANN}, Job=True, ParentRef=ref(child["Id"]))


@pytest.mark.parametrize(
    ("schedule", "next_date"),
    [
        (MONTHLY, "2026-06-30"),
        (MONTHLY | {"DayOfMonth": 1, "NumInterval": 3}, "2026-09-01"),
        (MONTHLY | {"DayOfMonth": 1, "MaxOccurrences": 1}, None),
        (MONTHLY | {"WeekOfMonth": 3, "DayOfWeek": "Friday"}, "2026-06-19"),
        (MONTHLY | {"IntervalType": "Weekly", "DayOfWeek": "Tuesday", "NumInterval": 2}, "2026-06-16"),
        (MONTHLY | {"IntervalType": "Yearly", "MonthOfYear": "January"}, "2027-01-31"),
    ],
)
def test_template_has_a_next_date_and_posts_nothing(books, schedule, next_date):
    made = books.save("RecurringTransaction", template(schedule))["Bill"]
    assert made["RecurringInfo"]["ScheduleInfo"].get("NextDate") == next_date
    assert books.query("select * from RecurringTransaction where Type = 'Bill'")["RecurringTransaction"] == [
        {"Bill": made}
    ]
    assert (books.all("Bill"), books.ledger()) == ([], {})
