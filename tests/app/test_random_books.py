"""Random requests, confirmations and undos. Each card says what the ledger then shows, and undo puts it back."""

import random
from collections import Counter
from decimal import Decimal

import pytest

from tests.app.bookkeeper import Bookkeeper
from tests.app.running import running
from tests.chat import HARBOR_TODAY, company

STEPS = 60
NAMES = {
    "customer": ("kestrel", "ironwood", "foxglove", "pemberton", "zephyr"),
    "vendor": ("staples", "uber", "comcast", "adobe"),
    "item": ("consulting", "bookkeeping cleanup", "software license", "webinar"),
    "cost": ("meals", "legal fees", "utilities", "office supplies"),
    "payer": ("checking", "amex"),
}
REQUESTS = (
    "inv {customer} ${amount} {item} {day}",
    "inv {customer} {count} x {item} @ {amount}, ${other} audit support, 10% off",
    "estimate {customer} ${amount} {item}",
    "sales receipt {customer} ${amount} {item} into checking",
    "credit memo {customer} ${amount} {item}",
    "refund {customer} ${amount} {item} from checking",
    "write off {invoice}",
    "received ${amount} for invoice {invoice} {day}",
    "deposit ${amount} interest income to savings",
    "bill from {vendor} ${amount} {cost} {day}",
    "vendor credit {vendor} ${amount} {cost}",
    "pay bill {bill} from checking",
    "expense {vendor} ${amount} {cost} from {payer} {day}",
    "transfer ${amount} from savings to checking",
    "je {day} dr {cost} {amount} cr accrued liabilities {amount}",
    "accrue {amount} {cost} to accrued liabilities 5/31, reverse 6/1",
    "recognize {amount} deferred revenue to recurring revenue over {count} months starting 6/30",
    "add {count} x {item} @ {amount} to {invoice}",
    "change invoice {invoice} to ${amount}",
    "change bill {bill} to ${amount}",
    "redate invoice {invoice} to {day}",
    "change invoice {invoice} customer to {customer}",
    "change the last payment to ${amount}",
    "recategorize all {vendor} to {cost}",
    "void invoice {invoice}",
    "void the last payment",
    "rebook invoice {invoice} to {customer}",
    "delete invoice {invoice}",
    "delete bill {bill}",
    "delete the last deposit",
)


def manual_tax_company():
    """Under automated tax only QuickBooks knows the tax, so a card leaves it out."""
    data = company("harbor")
    del data["Preferences"]["TaxPrefs"]["PartnerTaxEnabled"]
    data["Preferences"]["TaxPrefs"]["TaxGroupCodeRef"] = {"value": "2"}
    return data


def request(dice, client):
    def amount():
        return f"{Decimal(dice.randint(100, 90_000)) / 100:.2f}"

    def number(entity):
        return dice.choice(
            sorted(one["DocNumber"] for one in client.records(entity) if one["Balance"] and "DocNumber" in one)
        )

    words = {kind: dice.choice(names) for kind, names in NAMES.items()}
    figures = {"amount": amount(), "other": amount(), "count": dice.randint(2, 6), "day": f"6/{dice.randint(1, 15)}"}
    return dice.choice(REQUESTS).format(**words, **figures, invoice=number("Invoice"), bill=number("Bill"))


def promised(card):
    def figure(text):
        return Decimal(text.replace(",", "") or 0)

    return {row["account_id"]: figure(row["debit"]) - figure(row["credit"]) for row in card["view"]["postings"]["rows"]}


def moved(before, after):
    changes = {account: after.get(account, 0) - before.get(account, 0) for account in {*before, *after}}
    return {account: change for account, change in changes.items() if change}


@pytest.mark.parametrize("seed", [1, 2])
def test_cards_match_the_ledger_and_undo_takes_them_back(seed):
    dice, done, posted = random.Random(seed), Counter(), []
    with running(manual_tax_company(), HARBOR_TODAY) as client:
        keeper = Bookkeeper(client)
        balances = keeper.balances()
        for _ in range(STEPS):
            undone = posted.pop(dice.randrange(len(posted))) if posted and dice.random() < 0.3 else None
            text = f"undo of {undone[0]}" if undone else request(dice, client)
            reply = client.undo(undone[1]) if undone else keeper.stage(text)
            assert reply["kind"] in ("card", "refusal"), (text, reply)
            done[reply["kind"], bool(undone)] += 1
            if reply["kind"] == "refusal":
                assert keeper.balances() == balances, text
                continue
            card = keeper.confirm(reply)
            before, balances = balances, keeper.balances()
            change = moved(before, balances)
            assert change == promised(card), text
            if undone:
                assert change == {account: -amount for account, amount in undone[2].items()}, text
            else:
                posted.append((text, card, change))
    assert done["card", False] > STEPS / 2
    assert done["card", True] > STEPS / 20
