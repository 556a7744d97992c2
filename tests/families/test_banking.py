"""Deposits and transfers."""

import pytest

from tests.chat import Chat
from tests.families.money_books import applied, booked

BOTH = {"178": 510, "180": 950}


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("deposit everything to checking", BOTH),
        ("deposit 1460 to checking", BOTH),
        ("deposit checks 2281 and 774 into checking 6/12", BOTH),
        ("deposit cafe ole 510, nunez 950 to checking", BOTH),
        ("deposit 510 from cafe ole to checking", {"178": 510}),
        ("deposit the cafe ole payment to checking", {"178": 510}),
        ("deposit nunez check into checking", {"180": 950}),
        ("deposited 950 to checking", {"180": 950}),
    ],
)
def test_a_deposit_links_recorded_payments(text, linked):
    (write,) = Chat().card(text).writes
    assert (write.entity, applied(write.payload)) == ("Deposit", linked)
    assert not any("DetailType" in line for line in write.payload["Line"])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("owner contribution 5000 into checking", ("Owner's Contributions", 5000)),
        ("received 20k from bayline equipment loan into checking", ("Equipment Loan", 20000)),
        ("received 12 interest into savings", ("Interest Income", 12)),
    ],
)
def test_other_money_is_deposited_against_its_account(text, line):
    assert booked(Chat().payload(text)) == [line]


@pytest.mark.parametrize(
    ("text", "source", "target"),
    [
        ("transfer 500 checking to savings", "Operating Checking", "Business Savings"),
        ("I moved $500 from savings over to checking", "Business Savings", "Operating Checking"),
        ("transfer 500 to savings", "Operating Checking", "Business Savings"),
        ("paid amex 500 checking", "Operating Checking", "Amex"),
        ("paid 500 on the amex from checking", "Operating Checking", "Amex"),
        ("pay down chase visa 500 from savings", "Business Savings", "Chase Visa"),
    ],
)
def test_a_transfer_runs_the_way_it_was_typed(text, source, target):
    payload = Chat().payload(text)
    assert (payload["FromAccountRef"]["name"], payload["ToAccountRef"]["name"]) == (source, target)
    assert payload["Amount"] == 500


@pytest.mark.parametrize(
    "text",
    [
        "deposit to checking",
        "deposit everything",
        "deposit 700 to checking",
        "deposit nunez 900 to checking",
        "deposit okafor 900 to checking",
        "deposit omalley payment to checking",
        "deposit everything to checking 6/9",
        "deposit 595 from pemberton consulting revenue to checking",
        "received 500 consulting into checking",
        "transfer 5k checking savings",
        "transfer 5k from checking to checking",
        "transfer 950 from checking to equipment loan",
        "paid amex 500",
        "paid 500 on the amex",
    ],
)
def test_a_doubtful_deposit_or_transfer_stages_nothing(text):
    assert Chat().stages_nothing(text)
