"""Adding, changing and deactivating customers, vendors, items and accounts."""

import pytest

from intents.menu.lists import INTENTS
from tests.app.running import running
from tests.chat import HARBOR_TODAY, Chat, company


def changes(text):
    (write,) = Chat().card(text).writes
    assert (write.operation, write.payload["sparse"]) == ("update", True)
    kept = ("Id", "SyncToken", "sparse", "Type")
    return write.entity, write.target, {key: one for key, one in write.payload.items() if key not in kept}


@pytest.mark.parametrize("text", [text for intent in INTENTS for text in intent.examples])
def test_examples_stage_one_write(text):
    assert len(Chat().card(text).writes) == 1


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("add vendor acme tools, net 15", "Acme Tools"),
        ("new customer Bread for Life phone (617) 555-0101", "Bread for Life"),
        ("new customer 7 Hills Dental", "7 Hills Dental"),
        ("new customer Acme, Inc.", "Acme, Inc."),
        ('new vendor "Pay & Go 24/7"', "Pay & Go 24/7"),
        ("can you set up Tern Couriers as a new supplier please, their email is a@example.com", "Tern Couriers"),
        ("add sub-customer Cape Cod of wayfarer", "Cape Cod"),
        ("new customer Acme Tools, contact Jane Doe", "Acme Tools"),
    ],
)
def test_the_new_name_is_whole(text, name):
    assert Chat().payload(text)["DisplayName"] == name


@pytest.mark.parametrize(
    "text",
    [
        "new customer new leaf cafe",
        "new customer bread for life",
        "new customer Acme Tools address 12 Main St",
        "new customer Acme Tools starting soon",
        "new customer Acme Tools, opening balance 500",
        "new customer Acme Tools, net 17",
        "new item Office 365",
        "new expense account Parking 6655",
        "new account Travel Expense",
        "set consulting to 175",
        "raise consulting price by 10",
        "change consulting price from 140 to 175",
        "change lindqvist email to a@example.com",
        "deactivate okafor bakery",
        "don't deactivate uber",
    ],
)
def test_a_doubt_stages_nothing(text):
    assert Chat().stages_nothing(text)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("new vendor Bluth Company", "already a customer"),
        ("new customer STAPLES", "already a vendor"),
        ("rename juniper to bluth company", "already a customer"),
        ("new customer A:B", "colon"),
        ("new expense account Parking, number 6650", "Travel already has the number"),
        ("new income account Tips under travel", "parent's type"),
        ("move travel under airfare", "under itself"),
        ("deactivate bluth", "balance of $4,675.00"),
        ("deactivate amex", "balance of $1,481.28"),
        ("deactivate document scanner", "on hand"),
        ("deactivate wayfarer", "under it"),
        ("deactivate consulting revenue", "those items"),
        ("reactivate bluth", "already active"),
    ],
)
def test_what_quickbooks_would_refuse_is_refused(text, why):
    assert why in Chat().refusal(text)


@pytest.mark.parametrize(
    ("name", "twin"),
    [("Bluth Co", "Bluth Company"), ("Kestrel Robotic", "Kestrel Robotics"), ("Oldham Textiles", "inactive customer")],
)
def test_near_duplicates_are_warned_of(name, twin):
    assert twin in Chat().card(f"new customer {name}").warnings[0]


def test_an_unlike_name_has_no_warning():
    assert not Chat().card("new customer Larkspur Design").warnings


def test_bug_15_apostrophes_never_hide_an_existing_name():
    assert "already a customer" in Chat().refusal("new customer O'Malley's Pub")
    assert "O'Malley's Pub" in Chat().card("new customer O’Malley’s Pub").warnings[0]


@pytest.mark.parametrize(
    ("text", "entity", "target", "fields"),
    [
        ("bluth's new email is a@example.com", "Customer", "1", {"PrimaryEmailAddr": {"Address": "a@example.com"}}),
        ("update staples phone to 617.555.0101", "Vendor", "42", {"PrimaryPhone": {"FreeFormNumber": "617.555.0101"}}),
        ("change bluth terms to net 15", "Customer", "1", {"SalesTermRef": {"value": "2", "name": "Net 15"}}),
        ("set comcast terms net 15", "Vendor", "43", {"TermRef": {"value": "2", "name": "Net 15"}}),
        ("change the price of consulting from 150 to 175", "Item", "4", {"UnitPrice": 175}),
        ("make consulting taxable", "Item", "4", {"Taxable": True}),
        ("change rent account number to 6510", "Account", "47", {"AcctNum": "6510"}),
        ("rename meals to Meals & Entertainment", "Account", "42", {"Name": "Meals & Entertainment"}),
        ("make adobe inactive", "Vendor", "47", {"Active": False}),
    ],
)
def test_bug_4_an_update_is_sparse_and_sends_only_what_was_asked(text, entity, target, fields):
    assert changes(text) == (entity, target, fields)


@pytest.fixture(scope="module")
def client():
    with running(company("harbor"), HARBOR_TODAY) as client:
        yield client


@pytest.mark.parametrize(
    ("turns", "entity", "landed"),
    [
        (["new customer Cape Cod under wayfarer"], "Customer", {"FullyQualifiedName": "Wayfarer Hotels:Cape Cod"}),
        (
            ["add vendor acme tools, net 15, 617-555-0101, 1099"],
            "Vendor",
            {"DisplayName": "Acme Tools", "Vendor1099": True},
        ),
        (["new product Binder $12 taxable to product sales"], "Item", {"Name": "Binder", "UnitPrice": 12}),
        (["add account Parking under travel, number 6655"], "Account", {"Name": "Parking", "AcctNum": "6655"}),
        (["new savings account Tax Reserve"], "Account", {"Name": "Tax Reserve", "AccountSubType": "Savings"}),
        (["move airfare to top level"], "Account", {"FullyQualifiedName": "Airfare"}),
        (["make bluth tax exempt", "resale"], "Customer", {"Id": "1", "Taxable": False, "Balance": 4675}),
        (["change consulting price to 175"], "Item", {"Name": "Consulting", "UnitPrice": 175}),
        (["rename juniper yoga to Juniper Wellness"], "Customer", {"DisplayName": "Juniper Wellness", "Balance": 450}),
        (["deactivate uber and adobe"], "Vendor", {"DisplayName": "Adobe (deleted)", "Active": False}),
        (["reactivate oldham textiles"], "Customer", {"DisplayName": "Oldham Textiles", "Active": True}),
        (["inv zorp labs 500 consulting", "create"], "Customer", {"DisplayName": "Zorp Labs", "Balance": 500}),
        (["inv priya 80 gizmo polishing", "create", "product sales"], "Item", {"Name": "Gizmo Polishing"}),
    ],
)
def test_cards_land(client, turns, entity, landed):
    response = {"thread": None}
    for text in turns:
        response = client.say(text, response["thread"])
    (card,) = response["replies"]
    assert client.confirm(card)["status"] == "posted"
    assert any(landed.items() <= record.items() for record in client.records(entity))


def test_creating_from_a_question_checks_the_name_too():
    chat = Chat()
    chat.question("estimate for staples 500 consulting")
    assert "already a vendor" in chat.refusal("create")
