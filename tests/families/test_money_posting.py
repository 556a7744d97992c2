"""Confirms one card of each kind against the practice company, and checks the balances that it moved."""

from decimal import Decimal

from tests.app.running import running
from tests.chat import HARBOR_TODAY, company_file


def post(client, text):
    (card,) = client.say(text)["replies"]
    assert card["kind"] == "card", card
    assert client.confirm(card)["status"] == "posted", text


def balances(client):
    return {one["Name"]: abs(one.get("CurrentBalance", 0)) for one in client.records("Account")}


def open_on(client, entity, number):
    return next(one["Balance"] for one in client.records(entity) if one.get("DocNumber") == number)


def test_each_kind_moves_the_balances_that_it_should():
    bank, owed, owing = "Operating Checking", "Accounts Receivable (A/R)", "Accounts Payable (A/P)"
    steps = {
        "pemberton paid 595 ck 88": {owed: -595, "Undeposited Funds": 595},
        "wayfarer paid 4200 ach into checking": {owed: -4200, bank: 4200},
        "okafor paid a 2000 retainer into checking": {owed: -2000, bank: 2000},
        "deposit everything to checking": {"Undeposited Funds": -2055, bank: 2055},
        "pemberton's check 88 bounced, bank fee 25": {owed: 595, bank: -620},
        "received 900 from bayline equipment loan into checking": {bank: 900, "Equipment Loan": 900},
        "bill from amazon ref AZ-1: 2 label printers @ 90, 20 office supplies": {owing: 200, "Inventory Asset": 180},
        "vendor credit amazon 30 office supplies": {owing: -30},
        "pay AZ-1 less credit on the amex": {owing: -170, "Amex": 170},
        "vendor credit dana 100 subcontractors": {owing: -100},
        "apply credit to DK-42, checking": {},
        "paid dana 900 toward DK-41, check 2047 from checking": {owing: -900, bank: -900},
        "paid uber 40 travel amex billable to kestrel": {"Amex": 40},
        "paid bayline 950 equipment loan incl 125 interest by ach from checking": {bank: -950, "Equipment Loan": -825},
        "refund from staples 18 office supplies to amex": {"Amex": -18},
        "staples refunded 7 office supplies to checking": {bank: 7},
        "paid amex 500 from checking": {bank: -500, "Amex": -500},
    }
    with running(company_file("harbor"), HARBOR_TODAY) as client:
        after = balances(client)
        for text, moves in steps.items():
            post(client, text)
            before, after = after, balances(client)
            assert {name: after[name] - before[name] for name in after if after[name] != before[name]} == moves, text
        left = [open_on(client, "Bill", number) for number in ("AZ-1", "DK-41", "DK-42")]
        assert (open_on(client, "Invoice", "1030"), left) == (0, [0, 700, 1500])


def test_a_tax_inclusive_purchase_totals_what_was_paid():
    with running(company_file("thames"), HARBOR_TODAY) as client:
        post(client, "paid deptford 119.99 stationery 20% vat from current")
        post(client, "bill from deptford 100 stationery plus 20% vat")
        post(client, "paid vat 50 from current")
        assert sorted(one["TotalAmt"] for one in client.records("Purchase")) == [50, Decimal("119.99")]
        assert [one["TotalAmt"] for one in client.records("Bill")] == [120]
