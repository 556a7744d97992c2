import random
from datetime import date
from decimal import ROUND_HALF_UP, Decimal

import pytest

from payload_builders.terms import due_by
from tests.chat import Chat, company
from tests.families.selling import held, kinds, lines, manual_tax_company, newest, post, practice

CENT = Decimal("0.01")


def test_shorthand_gives_the_whole_invoice():
    payload = Chat().payload("inv for bluth 3k recurring services 5/5/26, tag [no-tax-sync]")
    assert payload["CustomerRef"]["name"] == "Bluth Company"
    assert lines(payload) == [("Recurring Services", 1, 3000, "NON")]
    assert (payload["TxnDate"], payload["DueDate"]) == ("2026-05-05", "2026-06-04")
    assert payload["PrivateNote"] == "[no-tax-sync]"
    assert "no-tax-sync" not in str({key: value for key, value in payload.items() if key != "PrivateNote"})


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("6 hrs cfo advisory", [("CFO Advisory", 6, 1650, "NON")]),
        ("14.5 hrs bookkeeping @ 128.35", [("Bookkeeping", Decimal("14.5"), Decimal("1861.08"), "NON")]),
        ("4 hrs consulting 600", [("Consulting", 4, 600, "NON")]),
        ("payroll setup 400, 2 scanners", [("Payroll Setup", 1, 400, "NON"), ("Document Scanner", 2, 640, "TAX")]),
        ("2 scanners no tax", [("Document Scanner", 2, 640, "NON")]),
    ],
)
def test_lines(text, wanted):
    assert lines(Chat().payload(f"inv zephyr {text}")) == wanted


@pytest.mark.parametrize(
    "text",
    [
        "inv zephyr 500",
        "bill lindqvist 800 consulting",
        "inv zephyr 10 consulting",
        "inv zephyr 4 hrs consulting 500",
        "inv zephyr 500 consulting, 200 bookkeeping, total 750",
        "inv zephyr 500 consulting, $600 off",
        "inv zephyr 500 consulting, 10 off",
        "inv zephyr 500 consulting due 6/1/26",
        "inv zephyr 500 consulting net 15 due 7/31",
        "inv zephyr 500 consulting #1029",
    ],
)
def test_two_readings_or_a_contradiction_are_asked_about(text):
    assert Chat().question(text).text.endswith("?")


def test_a_derived_price_is_not_shown_as_typed():
    assert Chat().card("inv zephyr 4 hrs consulting 600").sources["UnitPrice.0"].kind == "default"
    assert "UnitPrice.0" not in Chat().card("inv zephyr 4 hrs consulting @ 140").sources


def test_a_service_period_is_the_description_and_a_memo_stays_private():
    payload = Chat().payload("inv zephyr 4.2k recurring services for march, memo chase in july, message thanks!")
    assert (payload["TxnDate"], payload["Line"][0]["Description"]) == ("2026-06-15", "March")
    assert (payload["PrivateNote"], payload["CustomerMemo"]) == ("chase in july", {"value": "thanks!"})


@pytest.mark.parametrize(
    ("text", "amount", "percent"),
    [
        ("500 consulting, 300 bookkeeping, 10% off", 80, 10),
        ("500 consulting, less $75", 75, None),
        ("500 consulting, -50 discount", 50, None),
        ("500 consulting 10% off, 300 bookkeeping", 50, None),
    ],
)
def test_discounts(text, amount, percent):
    discount = Chat().payload(f"inv zephyr {text}")["Line"][-1]
    assert (discount["Amount"], discount["DiscountLineDetail"].get("DiscountPercent")) == (amount, percent)


@pytest.mark.parametrize(
    ("text", "terms", "due"),
    [
        ("kestrel 500 consulting", "Net 15", "2026-06-30"),
        ("kestrel 500 consulting net 60", "Net 60", "2026-08-14"),
        ("kestrel 500 consulting due on receipt", "Due on receipt", "2026-06-15"),
        ("kestrel 500 consulting net 10", None, "2026-06-25"),
        ("kestrel 500 consulting due 7/31", "Net 15", "2026-07-31"),
    ],
)
def test_terms_and_due_date(text, terms, due):
    payload = Chat().payload(f"inv {text}")
    assert (payload.get("SalesTermRef", {}).get("name"), payload["DueDate"]) == (terms, due)


@pytest.mark.parametrize(
    ("day_due", "grace", "day", "due"),
    [
        (20, 10, date(2026, 6, 10), date(2026, 6, 20)),
        (20, 10, date(2026, 6, 11), date(2026, 7, 20)),
        (20, 0, date(2026, 12, 21), date(2027, 1, 20)),
        (31, 0, date(2026, 2, 3), date(2026, 2, 28)),
    ],
)
def test_date_driven_terms(day_due, grace, day, due):
    assert due_by({"DayOfMonthDue": day_due, "DueNextMonthDays": grace}, day) == due


def test_numbers():
    assert Chat().payload("inv zephyr 500 consulting #2001")["DocNumber"] == "2001"
    assert Chat("thames").payload("inv putney 500 repairs")["AutoDocNumber"] is True
    assert list(Chat("thames").question("inv putney 500 repairs #TB-2001").choices) == ["Use the next number"]


def test_a_class_or_location_is_set_or_refused():
    by_line = Chat().payload("inv zephyr 500 consulting class east, 300 bookkeeping class west")
    assert [line["SalesItemLineDetail"]["ClassRef"]["name"] for line in by_line["Line"]] == ["East", "West"]
    whole = Chat("thames").payload("inv putney 500 repairs, class leisure, location richmond")
    assert (whole["ClassRef"]["name"], whole["DepartmentRef"]["name"]) == ("Leisure", "Richmond")
    assert "one class" in Chat("thames").refusal("inv putney 500 repairs class leisure, 450 survey class commercial")
    assert "locations" in Chat().refusal("inv zephyr 500 consulting, location downtown")


def test_bug_8_email_terms_and_message_are_filled_in():
    data = company("harbor")
    data["Preferences"]["SalesFormsPrefs"]["DefaultCustomerMessage"] = "Thank you."
    del next(one for one in data["Customer"] if one["DisplayName"] == "Back Bay")["PrimaryEmailAddr"]
    payload = Chat(data).payload("inv back bay 500 consulting")
    assert payload["BillEmail"] == {"Address": "wayfarer.hq@example.com"}
    assert payload["CustomerMemo"] == {"value": "Thank you."}
    assert "SalesTermRef" in payload
    assert Chat(data).payload("inv back bay 500 consulting, email a@example.com")["BillEmail"]["Address"][0] == "a"


@pytest.mark.parametrize("verb", ["inv", "estimate", "sold", "credit memo"])
def test_bugs_11_and_12_every_line_has_an_item_that_is_no_category(verb):
    assert Chat().stages_nothing(f"{verb} zephyr 500")
    assert Chat().stages_nothing(f"{verb} zephyr 500 training")


def test_a_closed_period_is_refused():
    assert "closed through Dec 31, 2025" in Chat().refusal("inv zephyr 500 consulting 12/31/25")
    assert Chat().payload("inv zephyr 500 consulting 1/1/26")["TxnDate"] == "2026-01-01"


def test_a_likely_duplicate_is_a_warning():
    assert "invoice 1030" in Chat().card("inv pemberton 595 bookkeeping").warnings[0]
    assert not Chat().card("inv pemberton 595 bookkeeping 6/30").warnings


def test_it_is_emailed_only_when_the_words_say_so():
    sent = Chat().card("inv zephyr 500 consulting and send it")
    assert kinds(sent) == ["create Invoice", "send Invoice"]
    assert "can't be taken back" in sent.irreversible
    assert kinds(Chat().card("inv zephyr 500 consulting but don't send it yet")) == ["create Invoice"]
    assert Chat().stages_nothing("don't send zephyr an invoice for 500 consulting")
    for text in ("send zephyr an invoice for 500 consulting", "inv zephyr 500 consulting, email it to a@example.com"):
        assert "Only create it" in Chat().question(text).choices


@pytest.mark.parametrize(
    "text",
    [
        "add Tern Ferries as a new customer and invoice them 500 consulting",
        "inv new customer tern ferries 500 consulting",
        "add customer Tern Ferries and invoice 500 consulting",
    ],
)
def test_a_new_customer_and_their_invoice_are_one_card(text):
    customer, invoice = Chat().card(text).writes
    assert customer.payload == {"DisplayName": "Tern Ferries"}
    assert invoice.payload["CustomerRef"]["value"] == {"$from": 0}


@pytest.mark.parametrize("name", ["Kestrel Robotics", "kestrel", "Kestrel Robotix"])
def test_a_new_customer_who_may_exist_is_asked_about(name):
    chat = Chat()
    chat.question(f"add {name} as a new customer and invoice them 500 consulting")
    assert chat.payload("1")["CustomerRef"]["value"] == "13"


def test_a_new_customer_cannot_take_a_vendors_name():
    assert "vendor" in Chat().refusal("add Staples as a new customer and invoice them 500 consulting")


def test_a_new_customer_lands_with_the_invoice():
    with practice("harbor") as client:
        post(client, "add Tern Ferries as a new customer, email ap@example.com, and invoice them 900 consulting")
        customer = held(client, "Customer", newest(client, "Invoice")["CustomerRef"]["value"])
        assert (customer["DisplayName"], customer["Balance"]) == ("Tern Ferries", 900)
        assert customer["PrimaryEmailAddr"]["Address"] == "ap@example.com"


@pytest.mark.parametrize(
    ("books", "customer", "items", "symbol"),
    [
        (manual_tax_company(), "kestrel", ("consulting", "software license", "webinar"), "$"),
        ("thames", "putney", ("repairs", "insulation", "survey"), "£"),
    ],
    ids=["manual tax", "vat"],
)
def test_random_invoices_land_at_the_total_on_their_card(books, customer, items, symbol):
    dice = random.Random(7)
    with practice(books) as client:
        for _ in range(20):
            typed = [
                (item, Decimal(dice.randint(1, 160)) / 4, Decimal(dice.randint(100, 99999)) / 100)
                for item in dice.sample(items, dice.randint(1, 3))
            ]
            percent, tax = dice.choice([0, 0, 5, Decimal("12.5")]), dice.choice(["", ", plus tax", ", incl tax"])
            text = ", ".join(f"{quantity} hrs {item} @ {price:.2f}" for item, quantity, price in typed)
            card = post(client, f"inv {customer} {text}{f', {percent}% off' if percent else ''}{tax}")
            landed = newest(client, "Invoice")
            assert card["text"].endswith(f"{symbol}{landed['TotalAmt']:,.2f}"), text
            amounts = [(quantity * price).quantize(CENT, ROUND_HALF_UP) for _, quantity, price in typed]
            if "incl" in tax:
                assert abs(landed["TotalAmt"] - sum(amounts) * (100 - percent) / 100) <= 2 * CENT, text
            else:
                assert [amount for _, _, amount, _ in lines(landed)] == amounts, text
