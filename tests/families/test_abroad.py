"""An Australian company with a July year and foreign parties, and a Myanmar one that counts in lakhs."""

from datetime import date
from decimal import Decimal
from functools import cache
from pathlib import Path

import pytest
import simplejson

from tests.app.running import running
from tests.chat import Chat
from tests.families.selling import post

TODAY = date(2027, 1, 6)
GST, GST_FREE, EXPORT, FREE_PURCHASE = "5", "6", "7", "9"
ENTRY = "dr depreciation 900 cr accumulated depreciation 900"


@cache
def data(name):
    path = Path(__file__).parents[1] / "requests" / f"{name}.json"
    return simplejson.loads(path.read_text(), use_decimal=True)


def chat(name="wattle"):
    return Chat(data(name), TODAY)


def answered(text, choice, name="wattle"):
    thread = chat(name)
    thread.question(text)
    return thread.payload(choice)


def taxed(payload):
    lines = (line for line in payload["Line"] if line["DetailType"] != "SubTotalLineDetail")
    return [(line["Amount"], line[line["DetailType"]]["TaxCodeRef"]["value"]) for line in lines]


@pytest.mark.parametrize(
    ("name", "text", "asked"),
    [
        ("irrawaddy", "inv sein 150 cement", "a quantity"),
        ("irrawaddy", "inv မသီတာ ကြက်သွန်နီ ၃၀၀", "a quantity"),
        ("wattle", "inv kookaburra 40 tastings", "a quantity"),
        ("wattle", "inv rotary catering for 120", "a quantity"),
        ("wattle", "inv lantern shiraz $2000 US", "US dollars"),
        ("wattle", "hahndorf paid US 450", "US dollars"),
        ("wattle", "inv lantern shiraz 500 in 15 days", "due date"),
        ("wattle", "inv lantern olive oil 110 inc gst", "Which tax code"),
        ("wattle", "inv lantern 2 x shiraz inc gst", "At list prices"),
        ("wattle", "inv lantern 6 x shiraz 2021", "item's name"),
        ("bytewell", "inv hal m 365", "item's name"),
        ("bytewell", "inv hal helpdesk 30m", "lists at"),
        ("bytewell", "inv hal 2x 4k monitor", "lists at"),
        ("wattle", "inv napa shiraz 2000 at 0.65", "exchange rate"),
        ("irrawaddy", "paid ooredoo internet 45,000K from aya", "exact figure"),
        ("irrawaddy", "paid denko 3.5 diesel kbz", "lakhs"),
        ("wattle", f"je end of Q1 {ENTRY}", "January"),
        ("wattle", "amortise prepaid insurance to insurance 1200 over this year", "January"),
        ("wattle", "what did we spend at bunnings fy27", "January"),
        ("wattle", "bill from oregon 3000 barrels", "Which tax code"),
        ("wattle", "inv rotary venue hire 3000 no gst", "Which tax code"),
        ("wattle", "recode the ampol expense to owner drawings", "Which tax code"),
        ("wattle", "deposit 1100 wine sales into nab", "no tax code"),
        ("wattle", "kiwi paid 1800 into nab", "in NZD?"),
    ],
)
def test_two_readings_get_a_question(name, text, asked):
    assert asked in chat(name).question(text).text


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("inv lantern 2 x shiraz, 6 x olive oil ex gst", [(480, GST), (132, GST_FREE)]),
        ("inv lantern shiraz 528, olive oil 110 inc gst", [(480, GST), (110, GST_FREE)]),
        ("inv napa shiraz 2000 ex gst", [(2000, EXPORT)]),
        ("inv lantern olive oil $110 plus gst", [(110, GST)]),
        ("inv lantern 2 x shiraz, delivery 44 inc gst", [(480, GST), (40, GST)]),
        ("tax invoice rotary venue hire 3000 gst-free", [(3000, GST_FREE)]),
        ("inv rotary venue hire 3000 before gst", [(3000, GST)]),
        ("inv rotary venue hire 3000 not including gst", [(3000, GST)]),
        ("bill from sa water 100 water ex gst", [(100, FREE_PURCHASE)]),
    ],
)
def test_how_a_price_is_quoted_is_not_whether_it_is_taxed(text, lines):
    assert taxed(chat().payload(text)) == lines


@pytest.mark.parametrize("words", ["within 10 days", "pay within 10 days", "၁၀ ရက်အတွင်း"])
def test_a_time_to_pay_moves_only_the_due_date(words):
    invoice = chat("irrawaddy").payload(f"inv sein cement 3 lakh {words}")
    assert (invoice["TxnDate"], invoice["DueDate"]) == ("2027-01-06", "2027-01-16")


def test_the_other_reading_is_one_answer_away():
    assert taxed(answered("inv lantern 6 x 22 shiraz", "1")) == [(1440, GST)]
    invoice = answered("inv napa shiraz 2000 @ 1.52", "The exchange rate")
    assert (invoice["ExchangeRate"], taxed(invoice)) == (Decimal("1.52"), [(2000, EXPORT)])
    assert answered("u thein aung paid 8.5", "1", "irrawaddy")["TotalAmt"] == 850_000
    assert answered(f"je end of Q2 {ENTRY}", "Dec 31, 2026")["TxnDate"] == "2026-12-31"


@pytest.mark.parametrize(
    ("words", "day"),
    [
        ("eofy", "2027-06-30"),
        ("end of financial year", "2027-06-30"),
        ("end of fiscal q2", "2026-12-31"),
        ("end of calendar q1", "2027-03-31"),
        ("end of last quarter", "2026-12-31"),
    ],
)
def test_a_day_with_one_reading_needs_no_question(words, day):
    assert chat().payload(f"je {words} {ENTRY}")["TxnDate"] == day


@pytest.mark.parametrize(
    ("words", "days", "year"),
    [
        ("ytd", "Jul 1, 2026 to Jan 6, 2027", "fiscal"),
        ("in q2", "Oct 1, 2026 to Dec 31, 2026", "fiscal"),
        ("in q2 2026", "Apr 1, 2026 to Jun 30, 2026", "calendar"),
        ("last financial year", "Jul 1, 2025 to Jun 30, 2026", None),
        ("last calendar year", "Jan 1, 2026 to Dec 31, 2026", None),
        ("in may last year", "May 1, 2026 to May 31, 2026", None),
    ],
)
def test_an_answer_says_which_year_it_went_by(words, days, year):
    text = chat().answer(f"what did we spend at bunnings {words}").text
    assert days in text
    assert f"by the {year} year" in text if year else "by the" not in text


@pytest.mark.parametrize(
    ("text", "currency", "total"),
    [
        ("inv napa imports 30 x shiraz @ USD 165", "USD", "4,950.00"),
        ("inv kiwi liquor NZ$2,400 riesling", "NZD", "2,400.00"),
        ("napa paid USD 3,400 into wise", "USD", "3,400.00"),
        ("napa paid 3400 at 1.52 into wise", "USD", "3,400.00"),
        ("kiwi paid 2000 into nab", "NZD", "2,000.00"),
        ("paid oregon cooperage OC-311 from wise usd", "USD", "6,000.00"),
    ],
)
def test_a_foreign_amount_names_its_currency(text, currency, total):
    plan = chat().card(text)
    assert plan.writes[0].payload["CurrencyRef"] == {"value": currency}
    assert f"{total} {currency}" in plan.title


def test_a_currency_in_an_accounts_name_is_not_the_amounts():
    assert "needs a customer" in Chat("thames").question("je today dr Debtors - EUR 310 cr sales of goods 310").text


@pytest.mark.parametrize("text", ["bpay from lantern 1320", "paid bunnings 55 repairs via bpay from nab"])
def test_the_companys_own_payment_method_is_set(text):
    assert chat().payload(text)["PaymentMethodRef"]["name"] == "BPAY"


def test_a_tax_invoice_is_an_invoice_to_change():
    assert taxed(chat().payload("add delivery 33 inc gst to tax invoice 5005"))[-1] == (30, GST)


def test_a_posted_cost_keeps_its_total_when_its_tax_changes():
    with running(data("wattle"), TODAY) as service:

        def ampol():
            (cost,) = (one for one in service.records("Purchase") if one["EntityRef"]["name"] == "Ampol")
            return cost["TotalAmt"], cost["TxnTaxDetail"]["TotalTax"]

        post(service, "change the ampol expense to 165 inc gst")
        assert ampol() == (165, 15)
        post(service, "recode the ampol expense to bank fees", "GST free purchases")
        assert ampol() == (165, 0)
