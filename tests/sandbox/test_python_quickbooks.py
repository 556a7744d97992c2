"""An independent client, unmodified, with all the fields that it adds of its own."""

from datetime import UTC, datetime, timedelta

import pytest
from intuitlib.client import AuthClient
from quickbooks import QuickBooks, objects
from quickbooks.batch import batch_create
from quickbooks.cdc import change_data_capture
from quickbooks.exceptions import ObjectNotFoundException, QuickbooksException
from quickbooks.objects.creditcardpayment_entity import CreditCardPayment
from quickbooks.objects.recurringtransaction import RecurringInvoice, RecurringTransaction

from tests.sandbox.practice import (
    CARD,
    CHECKING,
    RENT,
    SALES,
    SAVINGS,
    applied,
    bill,
    bill_payment,
    cost,
    deposit,
    line,
    payment,
    posted,
    ref,
    sale,
    sold,
)


@pytest.fixture
def qb(books, monkeypatch):
    monkeypatch.setenv("OAUTHLIB_INSECURE_TRANSPORT", "1")
    auth = AuthClient("id", "secret", books.url, environment=f"{books.url}/.well-known/openid-configuration")
    client = QuickBooks(auth_client=auth, refresh_token="sandbox-refresh", company_id="77", minorversion=75)
    client.api_url_v3 = client.sandbox_api_url_v3 = f"{books.url}/v3"
    return client


def invoice(amount=100, kind=objects.Invoice):
    return kind.from_json(sale(sold(amount)))


def test_invoice_from_creation_to_deletion(qb):
    made = invoice().save(qb=qb, request_id="one")
    assert invoice().save(qb=qb, request_id="one").Id == made.Id
    made.PrivateNote = "checked"
    edited = made.save(qb=qb)
    assert (edited.SyncToken, edited.PrivateNote, edited.TotalAmt, edited.DocNumber) == ("1", "checked", 100, "1001")
    with pytest.raises(QuickbooksException, match="5010"):
        made.save(qb=qb)
    assert edited.send(qb=qb, send_to="ap@example.com")["Invoice"]["EmailStatus"] == "EmailSent"
    objects.Invoice.get(made.Id, qb=qb).void(qb=qb)
    assert objects.Invoice.get(made.Id, qb=qb).TotalAmt == 0
    edited.delete(qb=qb)
    with pytest.raises(ObjectNotFoundException):
        objects.Invoice.get(made.Id, qb=qb)


FORMS = [
    (objects.Estimate, sale(sold(5))),
    (objects.SalesReceipt, sale(sold(5))),
    (objects.CreditMemo, sale(sold(5))),
    (objects.RefundReceipt, sale(sold(5), DepositToAccountRef=ref(CHECKING))),
    (objects.Payment, payment(5)),
    (objects.Bill, bill(cost(5))),
    (objects.VendorCredit, bill(cost(5))),
    (objects.BillPayment, bill_payment(5)),
    (objects.Purchase, {"PaymentType": "Cash", "AccountRef": ref(CHECKING), "Line": [cost(5)]}),
    (objects.Deposit, deposit(line("DepositLineDetail", 5, AccountRef=ref(SALES)))),
    (objects.Transfer, {"FromAccountRef": ref(CHECKING), "ToAccountRef": ref(SAVINGS), "Amount": 5}),
    (CreditCardPayment, {"BankAccountRef": ref(CHECKING), "CreditCardAccountRef": ref(CARD), "Amount": 5}),
    (objects.JournalEntry, {"Line": [posted("Debit", 5, RENT), posted("Credit", 5, CHECKING)]}),
]


def test_every_transaction_is_saved_read_edited_and_deleted(qb, books):
    for kind, body in FORMS:
        read = kind.get(kind.from_json(body).save(qb=qb).Id, qb=qb)
        ledger = books.ledger()
        assert bool(ledger) == (kind is not objects.Estimate)
        read.PrivateNote = "checked"
        edited = read.save(qb=qb)
        assert (edited.PrivateNote, books.ledger()) == ("checked", ledger)
        edited.delete(qb=qb)
        assert books.ledger() == {}


def test_every_list_record_is_saved_and_deactivated(qb):
    for kind, body in [
        (objects.Customer, {"GivenName": "Cy", "FamilyName": "Ng"}),
        (objects.Vendor, {"DisplayName": "Printer"}),
        (objects.Account, {"Name": "Fuel", "AccountType": "Expense"}),
        (objects.Item, {"Name": "Audit", "Type": "Service", "IncomeAccountRef": ref(SALES)}),
        (objects.Class, {"Name": "East"}),
        (objects.Department, {"Name": "Depot"}),
        (objects.Term, {"Name": "Net 7", "DueDays": 7}),
        (objects.PaymentMethod, {"Name": "Wire"}),
    ]:
        before = kind.count(qb=qb)
        made = kind.from_json(body).save(qb=qb)
        assert kind.count(qb=qb) == before + 1
        made.Active = False
        made.save(qb=qb)
        assert kind.count(qb=qb) == before


def test_queries(qb):
    assert [one.Id for one in objects.Customer.filter(DisplayName="Ann's Café", qb=qb)] == ["1"]
    assert [one.Id for one in objects.Customer.all(order_by="DisplayName DESC", max_results=2, qb=qb)] == ["4", "2"]
    assert {one.Id for one in objects.Customer.choose(["1", "3", "99"], qb=qb)} == {"1", "3"}
    assert objects.CompanyInfo.get("77", qb=qb).CompanyName == "Small"
    assert objects.Preferences.get(qb=qb).TaxPrefs.UsingSalesTax is True


def test_voided_payment_reopens_its_invoice(qb):
    made = invoice().save(qb=qb)
    paid = objects.Payment.from_json(payment(100, applied(100, "Invoice", {"Id": made.Id}))).save(qb=qb)
    assert objects.Invoice.get(made.Id, qb=qb).Balance == 0
    paid.void(qb=qb)
    assert objects.Invoice.get(made.Id, qb=qb).Balance == 100


def test_batch_and_change_data_capture(qb):
    results = batch_create([invoice(1), invoice(-2), invoice(3)], qb=qb)
    assert [one.TotalAmt for one in results.successes] == [1, 3]
    assert [fault.Error[0].code for fault in results.faults] == ["6000"]
    changed = change_data_capture([objects.Invoice, objects.Customer], datetime.now(UTC) - timedelta(days=1), qb=qb)
    assert sorted(one.TotalAmt for one in changed.Invoice) == [1, 3]
    assert [one.Balance for one in changed.Customer] == [4]


def test_recurring_template(qb):
    schedule = {"IntervalType": "Monthly", "NumInterval": 1, "DayOfMonth": 1, "StartDate": "2026-07-01"}
    info = {"Name": "Monthly", "RecurType": "Automated", "ScheduleInfo": schedule}
    template = RecurringTransaction()
    template.Invoice = RecurringInvoice.from_json(sale(sold(100), RecurringInfo=info))
    read = RecurringTransaction.get(template.save(qb=qb).Invoice.Id, qb=qb)
    read.Invoice.RecurringInfo.Active = False
    read.Invoice.Deposit = None
    read.save(qb=qb)
    [listed] = RecurringTransaction.all(qb=qb)
    assert listed.Invoice.RecurringInfo.Active is False
    listed.delete(qb=qb)
    assert RecurringTransaction.all(qb=qb) == []
