"""Tax and currency on sales, posted to the practice company and compared with what lands."""

from decimal import Decimal

import pytest

from tests.chat import Chat, company
from tests.families.selling import held, lines, manual_tax_company, newest, post, practice


@pytest.fixture(scope="module")
def manual():
    with practice(manual_tax_company()) as client:
        yield client


@pytest.fixture(scope="module")
def british():
    with practice("thames") as client:
        yield client


def landed(client, text):
    """The invoice's total and its tax, which the card's title must have foretold."""
    card = post(client, f"inv {text}")
    invoice = newest(client, "Invoice")
    assert card["text"].endswith(f"{invoice['TotalAmt']:,.2f}")
    return invoice["TotalAmt"], invoice["TxnTaxDetail"]["TotalTax"]


@pytest.mark.parametrize(
    ("text", "total", "tax"),
    [
        ("zephyr 1 scanner", "340", "20"),
        ("kestrel 1 scanner", "343.60", "23.60"),
        ("zephyr 1 scanner, 500 consulting, tax code metro", "843.60", "23.60"),
        ("zephyr 500 consulting plus 7.375% tax", "536.88", "36.88"),
        ("st brigids 1 scanner", "320", "0"),
        ("st brigids 1 scanner plus tax", "340", "20"),
        ("zephyr $340 scanner incl tax", "340", "20"),
        ("zephyr $340 scanner incl tax, $34 off", "306", "18"),
        ("zephyr 1 scanner, 480 consulting, 10% off", "738", "18"),
    ],
)
def test_bug_9_manual_tax_lands_as_shown(manual, text, total, tax):
    assert landed(manual, text) == (Decimal(total), Decimal(tax))


@pytest.mark.parametrize(
    ("text", "total", "tax"),
    [
        ("putney 500 repairs", "600", "100"),
        ("putney 500 repairs, 200 insulation, 2 guidebooks", "840", "110"),
        ("putney 120 repairs, 210 insulation incl vat", "330", "30"),
        ("putney 120 repairs, 210 insulation incl vat, £33 off", "297", "27"),
        ("putney £99.99 repairs incl vat", "99.99", "16.66"),
        ("putney 105 mooring incl 5% vat", "105", "5"),
        ("putney 2 starter kits", "534", "84"),
        ("putney 1 starter kit no vat", "225", "0"),
    ],
)
def test_bug_9_vat_lands_as_shown(british, text, total, tax):
    assert landed(british, text) == (Decimal(total), Decimal(tax))


@pytest.mark.parametrize(("said", "code"), [("no vat", "7"), ("zero rated", "5"), ("vat exempt", "6")])
def test_the_kinds_of_no_vat_are_told_apart(said, code):
    assert lines(Chat("thames").payload(f"inv putney 500 repairs {said}"))[0][3] == code


def test_an_unknown_code_or_rate_is_asked_for():
    assert "20.0% S" in Chat("thames").question("inv putney 500 mooring").choices
    assert "Metro (7.375%)" in Chat(manual_tax_company()).question("inv zephyr 1 scanner plus 9% tax").choices


def test_automated_tax_is_left_to_quickbooks():
    assert "can't take the tax out" in Chat().question("inv zephyr $340 scanner incl tax").text
    assert "may not be 8%" in Chat().question("inv zephyr 1 scanner plus 8% tax").text
    with practice("harbor") as client:
        assert post(client, "inv zephyr 1 scanner")["text"].endswith("$320.00 plus tax")
        assert newest(client, "Invoice")["TotalAmt"] == 340
        post(client, "inv st brigids 1 scanner")
        assert newest(client, "Invoice")["TotalAmt"] == 320


def test_tax_is_refused_where_it_is_off():
    data = company("harbor")
    data["Preferences"]["TaxPrefs"] = {"UsingSalesTax": False}
    assert lines(Chat(data).payload("inv zephyr 1 scanner"))[0][3] == "NON"
    assert "turned off" in Chat(data).refusal("inv zephyr 1 scanner plus tax")


@pytest.mark.parametrize(("rate", "home"), [("", 425), (" fx 0.875", Decimal("437.50"))])
def test_a_foreign_customer_is_billed_in_their_currency(british, rate, home):
    post(british, f"inv seine €500 repairs{rate}")
    invoice = newest(british, "Invoice")
    assert (invoice["CurrencyRef"]["value"], invoice["TotalAmt"], invoice["HomeTotalAmt"]) == ("EUR", 500, home)


def test_a_currency_or_rate_that_may_be_wrong_stages_nothing():
    assert "isn't in EUR" in Chat("thames").question("inv seine £500 repairs").text
    assert "price" in Chat("thames").question("inv seine 3 hrs repairs").text
    assert "own currency" in Chat("thames").refusal("inv putney 500 repairs fx 0.85")
    chat = Chat("thames")
    assert "Which way round" in chat.question("inv seine 500 repairs exchange rate 1.25").text
    assert chat.payload("2")["ExchangeRate"] == Decimal("0.8")


def test_a_bundle_moves_the_stock_of_its_parts(british):
    before = held(british, "Item", "5")["QtyOnHand"]
    post(british, "sold 3 starter kits cash")
    assert held(british, "Item", "5")["QtyOnHand"] == before - 6
    assert "bundle" in Chat("thames").refusal("inv putney starter kit £200")


def test_doubtful_stock_is_a_warning():
    assert "12 are in stock" in Chat("thames").card("inv putney 10 anchors, 3 starter kits").warnings[0]
    assert "counts as one" in Chat("thames").card("inv putney anchor £360").warnings[0]
    assert not Chat("thames").card("quote putney 20 anchors").warnings
