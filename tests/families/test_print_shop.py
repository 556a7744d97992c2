"""A print shop's words: sizes, style numbers, cheap pieces, job deposits and walk-ins."""

from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
import simplejson

from tests.chat import Chat

TODAY = date(2026, 10, 14)
BOOKS = simplejson.loads((Path(__file__).parents[1] / "requests" / "printshop.json").read_text(), use_decimal=True)


def payload(*turns):
    """Every turn but the last must be asked about."""
    chat = Chat(BOOKS, TODAY)
    for text in turns[:-1]:
        chat.question(text)
    return chat.payload(turns[-1])


def amounts(*turns):
    return [line["Amount"] for line in payload(*turns)["Line"]]


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("inv marchand vinyl banner 4x8", [120], [32]),
        ("quote marchand poster 24 x 36", [18], [864]),
        ("add 3x6 vinyl banner to 5220", [4600, 120], [4600, 18]),
        ("inv marchand job deposit 1400 on vehicle wrap 2800", [1400], [2800]),
        ("heartland loan payment 1900 equipment loan 457 interest from checking", [1443, 457], [1900, 457]),
        ("paid heartland 1900 equipment loan with 457 interest checking", [1443, 457], [1900, 457]),
        ("paid heartland 1875 equipment loan, 457 interest, checking", [1418, 457], [1875, 457]),
        ("paid uline 200 shop supplies (20 freight) spark", [180, 20], [200, 20]),
        ("inv marchand two thousand flyers", [440], [2000]),
        ("inv marchand decals 500", [1750], [500]),
        ("inv marchand 1000 flyers at 220", [220], [220000]),
        ("inv marchand 500 flyers at .27 cents each", [Decimal("1.35")], [135]),
    ],
)
def test_two_readings_are_asked_about_and_each_can_be_had(text, first, second):
    assert (amounts(text, "1"), amounts(text, "2")) == (first, second)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("inv marchand installation 3x100", [300]),
        ("inv marchand poster 24 x 18", [432]),
        ("inv marchand poster 24 x $36", [864]),
        ("inv marchand flyers $500", [500]),
        ("inv marchand 1,000 postcards at 27 cents each", [270]),
        ("inv marchand job deposit 1400", [1400]),
        ("inv marchand #5300 envelopes 180", [180]),
        ("paid heartland 1418 equipment loan, 457 interest, checking", [1418, 457]),
        ("inv marchand vinyl banner 360 desc harvest festival 3x10", [360]),
        ("make out an invoice to marchand for $275 of envelopes", [275]),
    ],
)
def test_one_reading_needs_no_question(text, expected):
    assert amounts(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "change 5220 channel letters to 3x6",
        "put 1400 deposit on 5214",
        "inv route 35 yard signs @ 12",
        "inv marchand vehicle wrap 2800, apply job deposit 1400",
        "inv marchand vehicle wrap 2800, credit job deposit 1400",
        "inv marchand letterhead 300, bill it to zeller",
        "invoice thornbury for installation, $880, and split it with calloway",
    ],
)
def test_a_doubt_stages_nothing(text):
    assert Chat(BOOKS, TODAY).stages_nothing(text)


def test_a_size_doesnt_reprice_a_draft():
    chat = Chat(BOOKS, TODAY)
    chat.card("inv marchand vinyl banner 150")
    assert "size" in chat.question("its 3x6").text


@pytest.mark.parametrize(("text", "described"), [("#10 envelopes 180", "#10"), ("vinyl banner 4x8 180", "4x8")])
def test_a_size_or_style_goes_to_the_description(text, described):
    invoice = payload(f"inv marchand {text}", "1")
    assert "DocNumber" not in invoice
    assert [(line["Description"], line["Amount"]) for line in invoice["Line"]] == [(described, 180)]


def test_a_count_far_above_any_sold_is_warned_of():
    (warning,) = Chat(BOOKS, TODAY).card("inv marchand 500 business cards @ 65").warnings
    assert "at most 4" in warning


@pytest.mark.parametrize("text", ["sales receipt walk-in 3 easels cash", "refund walk-in 1 x easel from checking"])
def test_a_walk_in_is_the_customer_kept_for_them_if_there_is_one(text):
    assert payload(text)["CustomerRef"]["name"] == "Walk-in Customer"
    others = [one for one in BOOKS["Customer"] if one["DisplayName"] != "Walk-in Customer"]
    assert "CustomerRef" not in Chat(BOOKS | {"Customer": others}, TODAY).payload(text)


def test_a_later_walk_in_replaces_a_drafts_customer():
    chat = Chat(BOOKS, TODAY)
    chat.card("sales receipt zeller 3 easels")
    assert chat.payload("make it walk-in")["CustomerRef"]["name"] == "Walk-in Customer"


def test_a_drafts_paying_account_is_changed_with_to():
    chat = Chat(BOOKS, TODAY)
    chat.card("paid speedway 55 fuel spark")
    assert chat.payload("change it to chase ink")["AccountRef"]["name"] == "Chase Ink"
