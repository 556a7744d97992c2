"""Stripe's SDK against the stand-in, and the stand-in against Stripe's own example objects."""

import json
import socket

import pytest
import stripe

from connectors.sandbox.stripe import StripeAccount, key_for
from connectors.stripe import Stripe, StripeUnavailable
from payload_builders.stripe.objects import major, movement_of, payout_of
from tests.shared import SHARED, needs_shared
from tests.stripe.office import Office, at, on

KEY = key_for("connector")


@pytest.fixture
def account(server):
    account = StripeAccount()
    for _ in range(120):
        account.charge(at(5, 1), 1000)
    account.payout(at(5, 2), on(5, 3))
    account.manual_payout(at(5, 4), on(5, 4), 100)
    server.api.load("connector", account.data)
    server.faults.clear()
    return account


def test_the_stand_in_serves_the_sdks_own_paging_and_refuses_writes(server, account):
    client = stripe.StripeClient(KEY, base_addresses={"api": server.url})
    manual, automatic = client.v1.payouts.list().data
    rows = client.v1.balance_transactions.list({"payout": automatic.id, "expand": ["data.source"]})
    assert (len(rows.data), rows.data[0].source.object) == (10, "payout")
    assert sum(row.net for row in rows.auto_paging_iter()) == 0
    with pytest.raises(stripe.InvalidRequestError, match="automatic"):
        client.v1.balance_transactions.list({"payout": manual.id})
    with pytest.raises(stripe.PermissionError):
        client.v1.payouts.create({"amount": 1, "currency": "usd"})


@pytest.mark.parametrize(("fault", "why"), [("429", "limiting requests"), ("500", "can't be reached")])
def test_a_fault_is_retried_and_then_put_plainly(server, account, fault, why):
    pauses = []
    connector = Stripe(KEY, server.url, sleep=pauses.append)
    server.faults += [None, fault, fault]
    assert len(list(connector.each("charges"))) == 120
    assert pauses == [0.5, 1.0]
    server.faults += [fault] * 4
    with pytest.raises(StripeUnavailable, match=why):
        connector.get("balance")


def test_a_closed_port_and_a_wrong_key_are_put_plainly(server):
    with socket.socket() as unserved:
        unserved.bind(("127.0.0.1", 0))
        with pytest.raises(StripeUnavailable, match="can't be reached"):
            Stripe(KEY, f"http://127.0.0.1:{unserved.getsockname()[1]}", sleep=lambda _: None).get("balance")
    with pytest.raises(StripeUnavailable, match="doesn't accept the key"):
        Stripe("rk_test_revoked1", server.url).get("balance")
    with pytest.raises(StripeUnavailable, match="restricted key"):
        Stripe("pk_test_publishable", server.url)


def test_a_failure_partway_through_a_month_stages_nothing(server):
    office = Office(server)
    for day in (1, 10):
        office.stripe.charge(at(5, day), 1000)
        office.stripe.payout(at(5, day + 1), on(5, day + 2))
    server.faults += [None] * 5 + ["403"]
    assert "lacks a permission" in office.refusal("book may's stripe payouts")


def test_minor_units():
    assert [str(major(1500, code)) for code in ("usd", "jpy", "isk", "kwd")] == ["15.00", "1500", "15.00", "1.500"]


@needs_shared
def test_stripes_example_objects_are_read_and_the_stand_in_invents_no_fields():
    fixtures = json.loads((SHARED / "data" / "stripe" / "stripe-fixtures.json").read_text())
    examples = fixtures.get("resources", fixtures)
    assert movement_of(examples["balance_transaction"] | {"source": examples["charge"]}).net == 1
    assert (payout_of(examples["payout"]).amount, payout_of(examples["payout"]).status) == (11, "in_transit")
    account = StripeAccount()
    customer = account.customer(at(5, 1), "Acme")
    account.subscription(at(5, 1), customer, "Team", 100, "month")
    charge = account.pay(at(5, 1), account.invoice(at(5, 1), customer, "A-1", [("Team", 100, at(5, 1), at(6, 1))]))
    account.refund(at(5, 2), charge)
    account.dispute(at(5, 2), charge)
    account.payout(at(5, 3), on(5, 4))
    for one in account.data["objects"]:
        assert one.keys() <= examples[one["object"]].keys(), one["object"]
