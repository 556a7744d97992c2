"""Questions about Stripe, and the month-end check."""

from decimal import Decimal

import pytest

from tests.stripe.office import Office, at, on


@pytest.fixture
def office(server):
    office = Office(server)
    stripe = office.stripe
    kestrel, shopper = stripe.customer(at(1, 1), "Kestrel Robotics"), stripe.customer(at(1, 1), "Zoë Quist")
    stripe.subscription(at(5, 2), kestrel, "Team", 24900, "month")
    stripe.pay(at(5, 2), stripe.invoice(at(5, 2), kestrel, "K-1", [("Team", 24900, at(5, 2), at(6, 2))]), fee=900)
    stripe.invoice(at(6, 2), kestrel, "K-2", [("Team", 24900, at(6, 2), at(7, 2))])
    stripe.payout(at(5, 3), on(5, 5))
    charge = stripe.charge(at(5, 28), 10000, shopper, fee=300)
    stripe.payout(at(5, 30), on(6, 2))
    stripe.refund(at(5, 31), charge, 1000)
    stripe.dispute(at(6, 4), stripe.charge(at(6, 3), 5000, shopper, fee=200))
    stripe.movement(at(6, 14), 30000, "charge", status="pending")
    return office


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("stripe payouts for may", "1 payout from May 1, 2026 to May 31, 2026, totalling $240.00"),
        ("which payouts aren't booked yet?", "2 unbooked payouts since Jan 1, 2026, totalling $337.00"),
        ("what was the last stripe payout", "of Jun 2, 2026 is $97.00, paid. It is not booked"),
        ("any failed payouts?", "no failed payouts"),
        ("kestrel's stripe charges", "1 charge for Kestrel Robotics, totalling $249.00"),
        ("stripe charges for quist in june", "1 charge for Zoë Quist from Jun 1, 2026 to Jun 30, 2026, totalling $50"),
        ("open stripe invoices", "1 open invoice, totalling $249.00"),
        ("show stripe invoice K-1", "is $249.00, and is paid"),
        ("does kestrel have a subscription in stripe?", "1 subscription for Kestrel Robotics"),
        ("stripe refunds last month", "1 refund from May 1, 2026 to May 31, 2026, totalling $10.00"),
        ("stripe refunds for kestrel", "no refunds for Kestrel Robotics"),
        ("open disputes", "1 open dispute, totalling $50.00"),
        ("stripe balance", "$273.00 (-$27.00 available, $300.00 pending)"),
        ("stripe activity in may", "come to $327.00 before payouts"),
    ],
)
def test_answers(office, text, expected):
    assert expected in office.answer(text).text
    assert {method for method, _ in office.server.requests} == {"GET"}


def test_a_filter_that_does_not_apply_is_never_ignored(office):
    assert "only by" in office.refusal("failed stripe subscriptions")
    assert "no customer called" in office.refusal("stripe charges for zanzibar")


def reasons(answer):
    return {row.cells[0].partition(" (")[0]: row.cells[1] for row in answer.tables[0].rows[1:-1]}


def test_the_check_explains_the_difference_until_there_is_none(office):
    answer = office.answer("check stripe for may")
    assert "Stripe Clearing was $0.00 and Stripe's balance was -$10.00" in answer.text
    assert reasons(answer) == {
        "Not booked: activity of May 2026, 3 rows": -327,
        "Not booked: 1 payout of May 2026": 240,
        "The payout of Jun 2, 2026 was on its way": 97,
    }
    office.post("book stripe payouts for May 2026")
    office.post("book stripe activity for May 2026")
    office.post("je 5/20 dr stripe fees 12.34 cr stripe clearing 12.34")
    assert reasons(office.answer("reconcile stripe 5/31")) == {
        "The payout of Jun 2, 2026 was on its way": 97,
        "Journal entry of May 20, 2026, not booked from Stripe": Decimal("-12.34"),
    }
    office.forget("JournalEntry")
    office.post("book all stripe payouts")
    office.post("book stripe activity for june")
    assert "were both $273.00" in office.answer("check stripe").text
