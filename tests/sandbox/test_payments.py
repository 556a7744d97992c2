from decimal import Decimal

import pytest

from tests.sandbox.practice import (
    ANN,
    ANNEX,
    BOB,
    CHECKING,
    PAYABLE,
    RECEIVABLE,
    RENT,
    SALES,
    UNDEPOSITED,
    VENDOR,
    Refused,
    applied,
    bill,
    bill_payment,
    cost,
    deposit,
    payment,
    ref,
    sale,
    small_company,
    sold,
    summaries,
)


@pytest.fixture
def invoice(books):
    return books.save("Invoice", sale(sold(100)))


def test_payment_moves_every_linked_balance(books, invoice):
    paid = books.save("Payment", payment(40, applied(40, "Invoice", invoice)))
    invoice, customer = books.fresh("Invoice", invoice), books.read("Customer", ANN)
    assert (invoice["Balance"], invoice["SyncToken"]) == (60, "1")
    assert invoice["LinkedTxn"] == [{"TxnId": paid["Id"], "TxnType": "Payment"}]
    assert (customer["Balance"], customer["SyncToken"]) == (60, "0")
    assert [books.read("Account", one)["CurrentBalance"] for one in (RECEIVABLE, UNDEPOSITED)] == [60, 40]


def test_overpaying_and_paying_twice_leave_unapplied_credit(books, invoice):
    body = payment(120, applied(120, "Invoice", invoice))
    assert [books.save("Payment", body)["UnappliedAmt"] for _ in range(2)] == [20, 120]
    assert books.read("Customer", ANN)["Balance"] == -140


def test_line_with_two_links_is_applied_to_neither(books, invoice):
    both = applied(100, "Invoice", invoice)
    both["LinkedTxn"] *= 2
    assert books.save("Payment", payment(100, both))["UnappliedAmt"] == 100


def test_bad_applications_are_refused(books, invoice):
    for code, body in [
        ("6000", payment(10, applied(20, "Invoice", invoice))),
        ("6000", payment(0, applied(20, "Invoice", invoice))),
        ("620", payment(10, applied(10, "Invoice", invoice), customer=BOB)),
        ("610", payment(10, applied(10, "Invoice", {"Id": "999"}))),
    ]:
        with pytest.raises(Refused, match=f"^{code}:"):
            books.save("Payment", body)


@pytest.mark.parametrize(
    ("change", "unapplied"),
    [
        (lambda books, invoice: books.void("Invoice", invoice), 80),
        (lambda books, invoice: books.delete("Invoice", invoice), 80),
        (lambda books, invoice: books.edit("Invoice", invoice, CustomerRef=ref(BOB)), 80),
        (lambda books, invoice: books.edit("Invoice", invoice, Line=[sold(50)]), 30),
        (lambda books, invoice: books.edit("Invoice", invoice, Line=[sold(90)]), 0),
    ],
)
def test_payments_come_loose_without_warning(books, invoice, change, unapplied):
    paid = books.save("Payment", payment(80, applied(80, "Invoice", invoice)))
    change(books, invoice)
    assert books.fresh("Payment", paid)["UnappliedAmt"] == unapplied


def test_empty_lines_unapply_a_payment(books, invoice):
    paid = books.save("Payment", payment(80, applied(80, "Invoice", invoice)))
    assert books.edit("Payment", paid, CustomerRef=ref(ANN), PrivateNote="x")["UnappliedAmt"] == 0
    assert books.edit("Payment", paid, CustomerRef=ref(ANN), Line=[])["UnappliedAmt"] == 80
    assert books.fresh("Invoice", invoice)["Balance"] == 100


def test_zero_payment_applies_a_credit_memo(books, invoice):
    memo = books.save("CreditMemo", sale(sold(30)))
    books.save("Payment", payment(0, applied(30, "Invoice", invoice), applied(30, "CreditMemo", memo)))
    assert (books.fresh("Invoice", invoice)["Balance"], books.fresh("CreditMemo", memo)["RemainingCredit"]) == (70, 0)
    books.delete("CreditMemo", memo)
    assert books.fresh("Invoice", invoice)["Balance"] == 100


def test_new_invoice_consumes_credit_when_the_company_says_so(start):
    books = start(small_company(SalesFormsPrefs={"AutoApplyPayments": True, "AutoApplyCredit": True}))
    books.save("Payment", payment(25))
    books.save("CreditMemo", sale(sold(10)))
    assert books.save("Invoice", sale(sold(100), customer=BOB))["Balance"] == 100
    assert books.save("Invoice", sale(sold(100)))["Balance"] == 65
    assert sorted(one["TotalAmt"] for one in books.all("Payment")) == [0, 25]


def test_parent_pays_for_a_job_billed_with_it(books):
    invoice = books.save("Invoice", sale(sold(100), customer=ANNEX))
    assert [books.read("Customer", ANN)[field] for field in ("Balance", "BalanceWithJobs")] == [0, 100]
    books.save("Payment", payment(100, applied(100, "Invoice", invoice)))
    assert [books.read("Customer", one)["Balance"] for one in (ANN, ANNEX)] == [0, 0]


def test_deposit_banks_a_payment_once_and_locks_it(books, invoice):
    paid = books.save("Payment", payment(100, applied(100, "Invoice", invoice)))
    banked = books.save("Deposit", deposit(applied(100, "Payment", paid)))
    assert books.ledger() == {CHECKING: 100, SALES: -100}
    with pytest.raises(Refused, match="620"):
        books.save("Deposit", deposit(applied(100, "Payment", paid)))
    with pytest.raises(Refused, match="6540"):
        books.delete("Payment", paid)
    books.delete("Deposit", banked)
    assert books.delete("Payment", paid)["status"] == "Deleted"


def test_bounced_check_is_owed_again_and_can_be_paid(books):
    body = {"PaymentType": "Cash", "AccountRef": ref(CHECKING), "Line": [cost(70, RECEIVABLE)]}
    bounced = books.save("Purchase", body | {"EntityRef": {"value": ANN, "type": "Customer"}})
    assert books.read("Customer", ANN)["Balance"] == 70
    paid = books.save("Payment", payment(90, applied(90, "Expense", bounced)))
    assert paid["UnappliedAmt"] == 20
    books.delete("Purchase", bounced)
    assert books.fresh("Payment", paid)["UnappliedAmt"] == 90


def test_bill_payment_nets_a_vendor_credit(books):
    owed, credit = books.save("Bill", bill(cost(100))), books.save("VendorCredit", bill(cost(30)))
    paid = books.save("BillPayment", bill_payment(70, applied(100, "Bill", owed), applied(30, "VendorCredit", credit)))
    assert books.fresh("Bill", owed)["LinkedTxn"] == [{"TxnId": paid["Id"], "TxnType": "BillPaymentCheck"}]
    assert books.ledger() == {RENT: 70, CHECKING: -70}
    books.void("BillPayment", paid)
    assert [books.fresh(*one)["Balance"] for one in (("Bill", owed), ("VendorCredit", credit))] == [100, 30]
    assert (books.read("Vendor", VENDOR)["Balance"], books.read("Account", PAYABLE)["CurrentBalance"]) == (70, -70)


def test_foreign_invoice_paid_at_another_rate_books_the_gain(start):
    books = start(small_company(CurrencyPrefs={"MultiCurrencyEnabled": True}))
    customer = books.save("Customer", {"DisplayName": "Berlin", "CurrencyRef": ref("EUR")})["Id"]
    with pytest.raises(Refused, match="currency"):
        books.save("Invoice", sale(sold(100), customer=customer, CurrencyRef=ref("USD")))
    euros = {"customer": customer, "CurrencyRef": ref("EUR")}
    invoice = books.save("Invoice", sale(sold(100), ExchangeRate=Decimal("1.1"), **euros))
    assert (invoice["HomeTotalAmt"], books.read("Customer", customer)["Balance"]) == (110, 100)
    books.save("Payment", payment(100, applied(100, "Invoice", invoice), ExchangeRate=Decimal("1.25"), **euros))
    [gain] = books.query("select * from Account where AccountSubType = 'ExchangeGainOrLoss'")["Account"]
    assert books.ledger() == {UNDEPOSITED: 125, SALES: -110, gain["Id"]: -15}
    assert not any(summaries(books.report("AgedReceivables"))["GrandTotal"])
