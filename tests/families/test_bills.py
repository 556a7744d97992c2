"""Vendors' bills and credits, and the payment of bills."""

from decimal import Decimal

import pytest

from tests.chat import Chat
from tests.families.money_books import applied, booked, detail, with_vendor_credit


@pytest.mark.parametrize(
    "text",
    [
        "bill from sparkle 350 office cleaning",
        "bill sparkle office cleaning 350",
        "sparkle bill 350 cleaning",
        "invoice from sparkle 350 cleaning",
        "sparkle billed us 350 for office cleaning",
        "Sparkle sent us a bill for $350, it should go to office cleaning",
    ],
)
def test_ways_to_enter_a_bill(text):
    (write,) = Chat().card(text).writes
    assert (write.entity, write.payload["VendorRef"]["name"]) == ("Bill", "Sparkle Janitorial")
    assert booked(write.payload) == [("Office Cleaning", 350)]


@pytest.mark.parametrize("said", ["invoice 4471 from sparkle", "bill from sparkle ref 4471", "sparkle bill #4471"])
def test_the_vendors_number_is_not_an_amount(said):
    payload = Chat().payload(f"{said} 350 cleaning")
    assert (payload["DocNumber"], booked(payload)) == ("4471", [("Office Cleaning", 350)])


def test_products_make_item_lines_beside_account_lines():
    payload = Chat().payload("bill from amazon: 3 document scanners @ 205, 2 label printers 176, 42 office supplies")
    assert booked(payload) == [("Document Scanner", 615), ("Label Printer", 176), ("Office Supplies", 42)]
    assert (detail(payload)["Qty"], detail(payload, 1)["UnitPrice"]) == (3, 88)


def test_a_long_bill_keeps_every_line():
    lines = [("Rent", 900), ("Utilities", 120), ("Software", 75), ("Meals", 40), ("Travel", 310), ("Legal Fees", 55)]
    typed = ", ".join(f"{amount} {account}" for account, amount in lines)
    assert booked(Chat().payload(f"bill from staples 1500: {typed}")) == lines


def test_hours_on_an_account_are_kept_as_its_description():
    (line,) = Chat().payload("bill dana 20 hrs @ 80 subcontractors")["Line"]
    assert (line["Amount"], line["Description"]) == (1600, "20 hrs @ 80")


@pytest.mark.parametrize(
    "text",
    [
        "bill lindqvist 800 advertising",
        "credit lindqvist 80 advertising",
        "inv sparkle 350 office cleaning",
        "bill from sparkle 350 cleaning for april",
        "bill from sparkle 350 cleaning, paid from checking",
        "bill from sparkle 350 product sales",
        "bill from crane 2,500: 1,900 legal fees, 500 printing",
        "bill from amazon 500 document scanner",
        "bill from staples 100 office supplies plus tax",
        "bill from staples 100 office supplies location east",
    ],
)
def test_a_doubtful_bill_stages_nothing(text):
    assert Chat().stages_nothing(text)


def test_history_preselects_and_only_a_saved_rule_decides():
    chat = Chat()
    asked = chat.question("bill from sparkle 350")
    assert asked.choices[asked.preselected] == "Office Cleaning"
    chat.card("1")
    chat.say("remember that")
    plan = chat.card("bill from sparkle 120")
    assert booked(plan.writes[0].payload) == [("Office Cleaning", 120)]
    assert any("saved rule" in note for note in plan.notes)


@pytest.mark.parametrize("verb", ["bill from", "vendor credit"])
def test_bug_17_a_memo_goes_to_the_private_note(verb):
    payload = Chat().payload(f"{verb} sparkle 350 cleaning memo deep clean")
    assert payload["PrivateNote"] == "deep clean"
    assert "Memo" not in payload


@pytest.mark.parametrize(
    ("text", "due"),
    [
        ("uber 20 travel", "2026-06-15"),
        ("copperfield 80 advertising", "2026-07-15"),
        ("uber 20 travel net 15", "2026-06-30"),
    ],
)
def test_bug_18_a_bill_always_has_a_due_date_and_no_empty_field(text, due):
    payload = Chat().payload(f"bill from {text}")
    assert payload["DueDate"] == due
    assert all(payload.values())


@pytest.mark.parametrize(
    ("text", "net", "gross", "code"),
    [
        ("bill from deptford 120 stationery incl 20% vat", 100, 120, "20.0% S"),
        ("bill from deptford 100 stationery + 5% vat", 100, None, "5.0% R"),
        ("paid deptford 120 stationery 20% vat from current", 100, 120, "20.0% S"),
        ("bill from wharf 900 rent exempt", 900, None, "Exempt"),
    ],
)
def test_bug_9_purchases_outside_the_us_carry_a_tax_code(text, net, gross, code):
    chat = Chat("thames")
    payload = chat.payload(text)
    assert (payload["Line"][0]["Amount"], detail(payload).get("TaxInclusiveAmt")) == (net, gross)
    assert payload["GlobalTaxCalculation"] == ("TaxInclusive" if gross else "TaxExcluded")
    assert chat.context.books.name("TaxCode", detail(payload)["TaxCodeRef"]["value"]) == code


def test_a_bill_that_does_not_say_whether_tax_is_included_is_asked_about():
    assert "include" in Chat("thames").question("bill from deptford 100 stationery 20% vat").text


def test_a_foreign_vendors_bill_is_in_their_currency():
    assert Chat("thames").payload("bill from rhein €500 cost of sales no vat")["CurrencyRef"] == {"value": "EUR"}
    assert Chat("thames").stages_nothing("bill from rhein £500 cost of sales no vat")


@pytest.mark.parametrize(
    ("text", "shares"),
    [
        ("paid beacon 4500 june rent", {"165": 4500}),
        ("check 2047 to beacon 4500", {"165": 4500}),
        ("Please pay the Beacon bill", {"165": 4500}),
        ("pay crane 640 ach", {"154": 640}),
        ("pay DK-41 and DK-42", {"147": 1600, "160": 1600}),
        ("pay all dana bills", {"147": 1600, "160": 1600}),
        ("pay dana 900 on DK-41 and 500 on DK-42", {"147": 900, "160": 500}),
        ("paid dana 1600 ref DK-42", {"160": 1600}),
        ("paid dana 1600 DK-41 subcontractors", {"147": 1600}),
        ("paid lindqvist 1200", {"150": 1200}),
    ],
)
def test_a_bill_payment_pays_the_bills_meant(text, shares):
    (write,) = Chat().card(f"{text} from checking").writes
    assert (write.entity, applied(write.payload)) == ("BillPayment", shares)
    assert write.payload["TotalAmt"] == sum(shares.values())
    assert write.payload.get("DocNumber") == ("2047" if "2047" in text else None)


@pytest.mark.parametrize(
    "text",
    [
        "paid dana 1600",
        "paid dana 3200",
        "paid eversource 150 utilities",
        "paid the eversource bill 150",
        "paid beacon 4500 utilities",
        "paid beacon 4500 may rent",
        "paid rent 4500",
        "expense beacon 4500 rent",
        "pay DK-41 2000",
        "pay DK-41 and CW-2291",
        "pay bill CW-9999 crane 640",
        "pay BP-0526",
        "payment from beacon 4500",
        "beacon paid us 4500",
    ],
)
def test_a_doubtful_bill_payment_stages_nothing(text):
    assert Chat().stages_nothing(f"{text} from checking")


@pytest.mark.parametrize(
    ("text", "total", "on_bill"),
    [
        ("pay CB-88317 less credit from checking", "164.99", "189.99"),
        ("paid comcast 164.99 from checking, apply credit", "164.99", "189.99"),
        ("pay CB-88317 and CR-1 from checking", "164.99", "189.99"),
        ("apply credit CR-1 to CB-88317, checking", "0", "25"),
    ],
)
def test_a_vendors_credit_lessens_the_payment(text, total, on_bill):
    payload = Chat(with_vendor_credit(25)).payload(text)
    assert (payload["TotalAmt"], applied(payload)) == (Decimal(total), {"168": Decimal(on_bill), "900": 25})


def test_a_credit_is_never_used_unasked():
    plan = Chat(with_vendor_credit(25)).card("pay CB-88317 from checking")
    assert applied(plan.writes[0].payload) == {"168": Decimal("189.99")}
    assert any("unused credit" in note for note in plan.notes)
