"""The demo's Stripe, through the service's HTTP API."""

from decimal import Decimal

import httpx2
import pytest

from tests.app.running import exact, running


@pytest.fixture(scope="module")
def client():
    with running() as client:
        yield client


def card_for(client, text, **options):
    response = client.say(text, **options)
    while response["replies"][-1]["kind"] == "question":
        response = client.say("1", response["thread"])
    assert response["replies"][-1]["kind"] == "card", response
    return response["replies"][-1]


def test_a_payout_posts_once_links_to_its_rows_and_can_be_undone(client):
    first, second = (card_for(client, "book yesterday's stripe payout") for _ in range(2))
    assert [write["entity"] for write in first["writes"]][-3:] == ["Payment", "JournalEntry", "Transfer"]
    assert "Invoice 10" in httpx2.get(first["view"]["links"][0]["url"], verify=False).text
    assert client.confirm(first)["status"] == "posted"
    assert client.confirm(second)["status"] == "stale"
    assert client.confirm(client.undo(first))["status"] == "posted"
    assert not any("PrivateNote" in write["payload"] for write in first["writes"])


def test_a_transfer_entered_by_hand_stands_for_the_payout_until_that_is_undone(client):
    words = "book yesterday's stripe payout"
    draft = card_for(client, words)
    client.discard(draft)
    moved = draft["writes"][-1]["payload"]
    typed = card_for(client, f"transfer {moved['Amount']} from stripe clearing to checking on {moved['TxnDate']}")
    assert client.confirm(typed)["status"] == "posted"
    for _ in range(2):
        card = card_for(client, words)
        assert (card["writes"][-1]["operation"], client.confirm(card)["status"]) == ("update", "posted")
        assert "already booked" in client.say(words)["replies"][0]["text"]
        assert client.confirm(client.undo(card))["status"] == "posted"


def test_booking_everything_ties_the_clearing_account_to_stripe(client):
    for text in ("book all stripe payouts", "book stripe activity since 1/1", "rev rec stripe invoice LARK-0015"):
        card = card_for(client, text)
        while (status := client.confirm(card)["status"]) == "posting":
            pass
        assert status == "posted"
    (answer,) = client.say("check stripe")["replies"]
    at_stripe, in_books = (Decimal(row["cells"][1].replace(",", "")) for row in answer["tables"][0]["rows"])
    (clearing,) = (one for one in client.records("Account") if one["Name"] == "Stripe Clearing")
    assert clearing["CurrentBalance"] == in_books == at_stripe != 0


def test_the_sources_page_suggests_accounts_and_never_returns_the_key(client):
    response = client.http.get("sources")
    assert "rk_test" not in response.text
    (section,) = (one for one in exact(response)["sources"] if one["name"] == "stripe")
    values = {field["name"]: dict(field["options"]).get(field["value"], "") for field in section["fields"]}
    assert (values["clearing"], values["bank"], values["fees"]) == ("Stripe Clearing", "Checking", "Stripe Fees")
    assert "doesn't accept the key" in client.http.put("sources/stripe", json={"key": "rk_test_revoked1"}).text
    assert "Stripe's balance is $" in client.http.put("sources/stripe", json={"zone": "America/Chicago"}).text


def test_an_export_needs_no_words_and_no_key(client):
    client.http.delete("sources/stripe").raise_for_status()
    assert "no Stripe connection" in client.say("stripe balance")["replies"][0]["text"]
    export = (
        b"automatic_payout_id,automatic_payout_effective_at_utc,balance_transaction_id,created_utc,currency,"
        b"gross,fee,net,reporting_category\npo_1,2026-05-12 00:00:00,txn_1,2026-05-10 09:00:00,usd,50,2,48,charge\n"
    )
    card = card_for(client, "", files=[client.upload("payouts.csv", export)])
    assert (card["text"], client.confirm(card)["status"]) == ("Stripe payout of May 12, 2026, $48.00", "posted")
