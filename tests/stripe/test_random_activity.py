"""Whatever happens in Stripe, and in whatever order it is booked, the books tie to it."""

from datetime import timedelta
from decimal import Decimal
from random import Random

import pytest

from app.conversation.turn import Question, Staged
from tests.stripe.office import BANK, CLEARING, Office, at

ZONES = ("UTC", "America/Los_Angeles", "Asia/Yangon", "Pacific/Auckland")
OTHERS = ("fee", "risk_reserved_funds", "financing_paydown", "financing_payout", "refund_failure", "contribution")
REQUESTS = (
    *("book may's stripe payouts", "book all stripe payouts", "book the last stripe payout"),
    *("book stripe activity for may", "book stripe activity 5/30 to 6/2", "book stripe activity for april"),
)


def happen(stripe, random, now, charges, payouts):
    cents, roll = random.randint(50, 300_000), random.random()
    if roll < 0.2 or not charges:
        charges.append(stripe.charge(now, cents))
    elif roll < 0.35:
        charges.append(stripe.checkout(now, cents, cents * random.randint(1, 25) // 100))
    elif roll < 0.42:
        payer = stripe.customer(now, "Kestrel Robotics")
        charges.append(stripe.charge(now, cents, payer, description="Invoice 1029"))
    elif roll < 0.54:
        charge = charges.pop(random.randrange(len(charges)))
        stripe.refund(now, charge, random.randint(1, charge["amount"]), random.choice(("refund", "charge_failure")))
    elif roll < 0.6:
        dispute = stripe.dispute(now, charges.pop())
        if random.random() < 0.5:
            stripe.win(now, dispute)
    elif roll < 0.7:
        stripe.movement(now, random.choice((-1, 1)) * cents, random.choice(OTHERS), random.choice((0, 17)))
    elif roll < 0.77:
        payouts.append(stripe.manual_payout(now, now.date(), cents, random.choice((0, 150))))
    elif roll < 0.84 and payouts:
        stripe.fail(now, payouts.pop())
    elif payout := stripe.payout(now, now.date() + timedelta(days=random.randint(0, 2))):
        payouts.append(payout)


def book(office, text):
    replies = office.say(text)
    while isinstance(replies[-1], Question):
        replies = office.say("1")
    for reply in replies:
        if isinstance(reply, Staged):
            office.confirm(reply.plan)


@pytest.mark.parametrize("seed", range(10))
def test_clearing_ends_at_stripes_balance_and_each_transfer_is_its_payout(server, seed):
    random = Random(seed)
    office, now, charges, payouts = Office(server, zone=random.choice(ZONES)), at(4, 24), [], []
    while now < at(6, 10):
        now += timedelta(minutes=random.randint(1, 2400))
        happen(office.stripe, random, now, charges, payouts)
        if random.random() < 0.08:
            # Only what has happened can be booked.
            office.on(now.date() - timedelta(days=1))
            book(office, random.choice(REQUESTS[:2] if now < at(6, 3) else REQUESTS))
    office.on(at(6, 15).date())
    for text in random.sample(["book stripe payouts since 4/1", "book stripe activity since 4/1"], 2):
        book(office, text)

    objects = office.stripe.data["objects"]
    balance = sum(one["net"] for one in objects if one["object"] == "balance_transaction")
    amounts = {one["id"]: Decimal(one["amount"]) / 100 for one in objects if one["object"] == "payout"}
    arrived = [one["id"] for one in objects if one["object"] == "payout" and one["status"] == "paid"]
    assert office.moved(CLEARING) * 100 == balance
    assert office.moved(BANK) == sum(amounts[one] for one in arrived)
    for payout in arrived:
        (transfer,) = office.marks[f"Stripe payout {payout}"]
        assert office.context.books.get(*transfer)["Amount"] == abs(amounts[payout])
    assert not any(
        "Stripe" in office.context.books.get(*one).get("PrivateNote", "") for one, *_ in office.marks.values()
    )
    assert "were both" in office.answer("check stripe").text
    assert not any("before" in row.cells[0] for row in office.answer("check stripe for may").tables[0].rows)
    assert office.stages_nothing("book stripe payouts since 4/1")
    assert office.stages_nothing("book stripe activity since 4/1")
