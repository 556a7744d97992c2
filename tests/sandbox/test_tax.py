from decimal import Decimal

import pytest

from tests.sandbox.practice import (
    CHARITY,
    PAYABLE,
    RECEIVABLE,
    RENT,
    SALES,
    TAX_OWED,
    WIDGET,
    Refused,
    bill,
    cost,
    line,
    ref,
    sale,
    small_company,
    sold,
)

STANDARD = {"TxnTaxCodeRef": ref("1")}
TEN_PERCENT_OFF = line("DiscountLineDetail", 0, PercentBased=True, DiscountPercent=10)


def total_of(books, body):
    return books.save("Invoice", body)["TotalAmt"]


def test_manual_tax_needs_a_taxed_line_and_a_code(books):
    assert total_of(books, sale(sold(100, tax="TAX"))) == 100
    assert total_of(books, sale(sold(100, WIDGET, Qty=1), TxnTaxDetail=STANDARD)) == 100
    taxed = books.save("Invoice", sale(sold(100, tax="TAX"), sold(50), customer=CHARITY, TxnTaxDetail=STANDARD))
    assert [one["Amount"] for one in taxed["TxnTaxDetail"]["TaxLine"]] == [6, 2]
    assert (taxed["TotalAmt"], books.ledger()[TAX_OWED]) == (158, -8)


def test_editing_taxed_lines(books):
    made = books.save("Invoice", sale(sold(100, tax="TAX"), TxnTaxDetail=STANDARD))
    doubled = [sold(200, tax="TAX")]
    with pytest.raises(Refused, match="6000"):
        books.edit("Invoice", made, Line=doubled)
    assert books.edit("Invoice", made, Line=doubled, TxnTaxDetail=made["TxnTaxDetail"])["TotalAmt"] == 208
    assert books.edit("Invoice", made, Line=doubled, TxnTaxDetail=STANDARD)["TotalAmt"] == 216


def test_discount_comes_before_tax_only_when_asked(books):
    body = sale(TEN_PERCENT_OFF, sold(100, tax="TAX"), TxnTaxDetail=STANDARD)
    assert [one["Amount"] for one in books.save("Invoice", body)["Line"]] == [100, 100, 10]
    assert [total_of(books, body | {"ApplyTaxAfterDiscount": after}) for after in (False, True)] == [
        98,
        Decimal("97.2"),
    ]


def test_automated_tax_goes_by_item_and_customer(start):
    books = start(small_company(TaxPrefs={"PartnerTaxEnabled": True}))
    widget = sold(100, WIDGET, Qty=1)
    assert total_of(books, sale(widget, sold(50))) == 158
    assert total_of(books, sale(sold(100, WIDGET, "NON", Qty=1))) == 100
    assert total_of(books, sale(widget, TxnTaxDetail={"TxnTaxCodeRef": ref("2")})) == 108
    assert total_of(books, sale(widget, TxnTaxDetail=STANDARD | {"TotalTax": 5})) == 105
    assert books.edit("Invoice", books.save("Invoice", sale(widget)), CustomerRef=ref(CHARITY))["TotalAmt"] == 100


def test_tax_detail_is_dropped_when_tax_is_off(start):
    books = start(small_company(TaxPrefs={"UsingSalesTax": False}))
    made = books.save("Invoice", sale(sold(100, tax="TAX"), TxnTaxDetail=STANDARD))
    assert (made["TotalAmt"], made.get("TxnTaxDetail")) == (100, None)


def test_outside_the_us_each_line_names_its_code(start):
    books = start(small_company("GB"))
    books.save("Invoice", sale(sold(100, tax="1"), sold(50, tax="2")))
    books.save("Bill", bill(cost(25, TaxCodeRef=ref("1"))))
    assert books.ledger() == {RECEIVABLE: 158, SALES: -150, RENT: 25, PAYABLE: -27, TAX_OWED: -6}
    assert total_of(books, sale(sold(100), GlobalTaxCalculation="NotApplicable")) == 100
    with pytest.raises(Refused, match="6000"):
        books.save("Invoice", sale(sold(100)))
    with pytest.raises(Refused, match="6170"):
        books.save("Invoice", sale(sold(100), GlobalTaxCalculation="NotApplicable", TxnTaxDetail={"TotalTax": 1}))


def test_inclusive_form_totals_its_inclusive_amounts(start):
    books = start(small_company("GB"))
    inclusive = {"GlobalTaxCalculation": "TaxInclusive"}
    assert total_of(books, sale(*[sold("9.26", tax="1", TaxInclusiveAmt=10)] * 30, **inclusive)) == 300
    assert total_of(books, sale(sold(100, tax="1"), **inclusive)) == 108
    with pytest.raises(Refused, match="TaxInclusiveAmt"):
        books.save("Invoice", sale(sold(100, tax="1", TaxInclusiveAmt=100), **inclusive))


def test_tax_service_creates_a_usable_code(books):
    agency = books.save("TaxAgency", {"DisplayName": "County"})
    rate = {"TaxRateName": "County", "RateValue": "2.5", "TaxAgencyId": agency["Id"]}
    code = books.call("taxservice/taxcode", {"TaxCode": "County", "TaxRateDetails": [rate]})["TaxCodeId"]
    assert total_of(books, sale(sold(200, tax="TAX"), TxnTaxDetail={"TxnTaxCodeRef": ref(code)})) == 205
