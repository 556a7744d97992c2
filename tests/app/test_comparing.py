"""Read-back allows what QuickBooks is entitled to change, and nothing else."""

from decimal import Decimal

import pytest

from app.posting.comparing import differences
from app.store.outbox import Entry
from payload_builders.books import Books

SUBTOTAL = {"Amount": 100, "DetailType": "SubTotalLineDetail", "SubTotalLineDetail": {}}


def sale(amount=100, item="1", tax="NON", **fields):
    detail = {"ItemRef": {"value": item}, "TaxCodeRef": {"value": tax}}
    return {"Amount": amount, "DetailType": "SalesItemLineDetail", "SalesItemLineDetail": detail, **fields}


def bundle(amount, **detail):
    return {"Amount": amount, "GroupLineDetail": {"GroupItemRef": {"value": "9"}, "Quantity": 2, **detail}}


def taxed(code, line_code):
    return {"TxnTaxDetail": {"TxnTaxCodeRef": {"value": code}}, "Line": [sale(tax=line_code)]}


def compared(sent, held, operation="create", automated_tax=False):
    books = Books({}, {"TaxPrefs": {"PartnerTaxEnabled": automated_tax}}, {})
    return differences(Entry("card", 0, "company", "Invoice", operation, "posted", sent, None), held, books)


@pytest.mark.parametrize(
    ("sent", "held"),
    [
        ({"Line": [sale(Decimal("100.00"))]}, {"Line": [sale(100, Id="1", LineNum=1), SUBTOTAL], "DocNumber": "1"}),
        ({"Line": [sale(1), sale(1, Description="a")]}, {"Line": [sale(1, Description="a"), sale(1)]}),
        ({"Line": [bundle(80)]}, {"Line": [bundle(0, Line=[sale(80)])]}),
        ({"CustomerRef": {"value": "1", "name": "A:B"}}, {"CustomerRef": {"value": "1", "name": "B"}}),
        ({"PrivateNote": "", "AutoDocNumber": True, "Credit": False, "Id": "1", "sparse": True}, {"Id": "1"}),
        ({"Name": "Rent", "Active": False}, {"Name": "Rent (deleted)", "Active": False}),
        ({"LinkedTxn": [{"TxnId": "4"}]}, {"LinkedTxn": [{"TxnId": "9"}, {"TxnId": "4"}]}),
    ],
)
def test_what_quickbooks_normalizes_is_no_difference(sent, held):
    assert compared(sent, held) == []


@pytest.mark.parametrize(
    ("sent", "held", "said"),
    [
        ({"Line": [sale()]}, {"Line": [sale(Decimal("100.01"))]}, "line 1 Amount was sent as 100, and QuickBooks has"),
        ({"Line": [sale(5), sale()]}, {"Line": [sale(item="2"), sale(5)]}, "line 2 ItemRef"),
        ({"Line": [sale(), sale()]}, {"Line": [sale()]}, "line 2 is missing"),
        ({"Line": [sale()]}, {"Line": [sale(), sale(5)]}, "a line of 5.00 that was not sent"),
        ({"Line": [bundle(80)]}, {"Line": [bundle(0, Quantity=1)]}, "Quantity"),
        ({"ClassRef": {"value": "3"}}, {"Id": "1"}, "ClassRef was sent as “3”, and QuickBooks has nothing"),
        ({"DocNumber": "007"}, {"DocNumber": "7"}, "DocNumber"),
        ({"Active": False}, {"Active": True}, "Active"),
        ({"LinkedTxn": [{"TxnId": "4"}]}, {"LinkedTxn": []}, "LinkedTxn"),
        ({"TxnDate": "2026-05-05"}, None, "not in QuickBooks"),
    ],
)
def test_anything_else_is_named(sent, held, said):
    (difference,) = compared(sent, held)
    assert said in difference


def test_tax_is_quickbooks_to_set_only_when_automated():
    assert compared(taxed("2", "TAX"), taxed("7", "NON"), automated_tax=True) == []
    assert len(compared(taxed("2", "TAX"), taxed("7", "NON"))) == 2
    assert len(compared(taxed("2", "NON"), taxed("2", "TAX"), automated_tax=True)) == 1


@pytest.mark.parametrize("operation", ["void", "delete", "send"])
def test_an_operation_that_did_nothing_is_noticed(operation):
    assert compared({}, {"TotalAmt": 100, "EmailStatus": "NotSet"}, operation)
