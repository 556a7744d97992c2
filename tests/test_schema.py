"""The schema check passes what real QuickBooks sent and took, and fails each kind of wrong payload."""

import re
from decimal import Decimal

import pytest
import simplejson

from tests.schema import FOLDER, check_payload
from tests.shared import needs_shared

pytestmark = needs_shared

REF = {"value": "1"}
DETAIL = {"ItemRef": REF, "Qty": 2, "UnitPrice": Decimal("1.50")}
LINE = {"DetailType": "SalesItemLineDetail", "Amount": Decimal("3.00"), "SalesItemLineDetail": DETAIL}
INVOICE = {"CustomerRef": REF, "TxnDate": "2026-05-05", "Line": [LINE]}
SCHEDULE = {"IntervalType": "Monthly", "NumInterval": 1, "DayOfMonth": 1, "StartDate": "2027-02-01"}


def recorded(name):
    return simplejson.loads((FOLDER / "recorded" / f"{name}.json").read_text(), use_decimal=True)


def template(**schedule):
    info = {"Name": "Monthly", "RecurType": "Automated", "Active": True, "ScheduleInfo": SCHEDULE | schedule}
    return {"Invoice": INVOICE | {"RecurringInfo": info}}


def test_every_recorded_record_fits():
    files = {"Customer": "customers", "Estimate": "estimates", "Invoice": "invoices", "Vendor": "vendors"}
    records = {entity: recorded(f"craigs/{name}") for entity, name in files.items()}
    records |= {"SalesReceipt": recorded("craigs/sales-receipts"), **recorded("craigs/other-entities")}
    assert sum(map(len, records.values())) > 140
    for entity, rows in records.items():
        for row in rows:
            check_payload(entity, row, "update")


@pytest.mark.parametrize(
    ("entity", "payload", "operation"),
    [
        ("Invoice", INVOICE, "create"),
        ("Invoice", INVOICE | {"CustomerRef": {"value": {"$from": 0}}, "PrivateNote": "x" * 4000}, "create"),
        ("Invoice", {"Id": "9", "SyncToken": "0", "sparse": True, "DueDate": "2026-06-01"}, "update"),
        ("Invoice", {}, "send"),
        ("CreditCardPayment", {"Amount": 5, "BankAccountRef": REF, "CreditCardAccountRef": REF}, "create"),
        ("Account", {"Name": "Till", "AccountType": "Bank", "AccountSubType": "CashOnHand"}, "create"),
        ("RecurringTransaction", template(), "create"),
        ("RecurringTransaction", {"Bill": {"Id": "3", "SyncToken": "0"}}, "delete"),
    ],
)
def test_right_payloads_fit(entity, payload, operation):
    check_payload(entity, payload, operation)


@pytest.mark.parametrize(
    ("change", "path"),
    [
        ({"Memo": "x"}, "Memo"),
        ({"Id": "9"}, "Id"),
        ({"TxnDate": "5/5/26"}, "TxnDate"),
        ({"TxnDate": "2026-02-30"}, "TxnDate"),
        ({"DueDate": None}, "DueDate"),
        ({"DocNumber": 1001}, "DocNumber"),
        ({"DocNumber": "1" * 22}, "DocNumber"),
        ({"DocNumber": {"$from": 0}}, "DocNumber"),
        ({"PrivateNote": "x" * 4001}, "PrivateNote"),
        ({"CustomerMemo": "Thanks"}, "CustomerMemo"),
        ({"CustomerMemo": {"value": "x" * 1001}}, "CustomerMemo.value"),
        ({"BillEmail": {"Address": "x" * 101}}, "BillEmail.Address"),
        ({"EmailStatus": "Sent"}, "EmailStatus"),
        ({"ApplyTaxAfterDiscount": "true"}, "ApplyTaxAfterDiscount"),
        ({"CustomerRef": {"name": "Someone"}}, "CustomerRef.value"),
        ({"CustomerRef": {"value": 1}}, "CustomerRef.value"),
        ({"CustomerRef": {"value": {"$from": "0"}}}, "CustomerRef.value"),
        ({"Line": LINE}, "Line"),
        ({"Line": [LINE, LINE | {"Amount": 3.0}]}, "Line[1].Amount"),
        ({"Line": [LINE | {"Amount": "3.00"}]}, "Line[0].Amount"),
        ({"Line": [LINE | {"Amount": True}]}, "Line[0].Amount"),
        ({"Line": [LINE | {"Amount": Decimal("NaN")}]}, "Line[0].Amount"),
        ({"Line": [LINE | {"LineNum": Decimal("1.5")}]}, "Line[0].LineNum"),
        ({"Line": [LINE | {"Description": "x" * 4001}]}, "Line[0].Description"),
        ({"Line": [LINE | {"DetailType": "DiscountLineDetail"}]}, "Line[0].DetailType"),
        ({"Line": [LINE | {"SalesItemLineDetail": DETAIL | {"Rate": 1}}]}, "Line[0].SalesItemLineDetail.Rate"),
    ],
)
def test_a_wrong_field_is_named(change, path):
    with pytest.raises(AssertionError, match=re.escape(f"Invoice.{path}: ")):
        check_payload("Invoice", INVOICE | change)


@pytest.mark.parametrize(
    ("entity", "payload", "operation", "says"),
    [
        ("Invoyce", INVOICE, "create", "can't create"),
        ("Invoice", INVOICE, "post", "can't post"),
        ("Invoice", {"Line": [LINE]}, "create", "CustomerRef: required"),
        ("Invoice", {"Id": "9"}, "void", "SyncToken: required"),
        ("Invoice", INVOICE, "send", "no body"),
        ("Account", {"Name": "Till", "AccountSubType": "Till"}, "create", "AccountSubType"),
        ("RecurringTransaction", INVOICE, "create", "exactly one"),
        ("RecurringTransaction", {"Invoice": INVOICE}, "create", "Invoice.RecurringInfo: required"),
        ("RecurringTransaction", template(DayOfWeek="Mon"), "create", "ScheduleInfo.DayOfWeek"),
    ],
)
def test_a_wrong_write_is_refused(entity, payload, operation, says):
    with pytest.raises(AssertionError, match=says):
        check_payload(entity, payload, operation)
