"""Customers' payments, and bounced checks."""

import random
from decimal import Decimal

import pytest

from tests.chat import Chat
from tests.families.money_books import applied, booked, detail


@pytest.mark.parametrize(
    ("text", "shares"),
    [
        ("pemberton paid 595", {"176": "595"}),
        ("pmt pemberton 200", {"176": "200"}),
        ("pemberton paid by check 595", {"176": "595"}),
        ("We got paid by Kestrel today, $3,850", {"171": "3850"}),
        ("bluth paid 1,250", {"119": "1250"}),
        ("ironwood paid 1912.50", {"131": "1147.50", "156": "765"}),
        ("ironwood paid both invoices", {"131": "1147.50", "156": "765"}),
        ("mark 1029 paid", {"171": "3850"}),
        ("1030 paid by check 881", {"176": "595"}),
        ("paid 1000 on 1026", {"155": "1000"}),
        ("apply 500 payment from foxglove to 1031", {"179": "500"}),
        ("bluth paid 1016 and 1028", {"132": "2750", "164": "675"}),
        ("bluth paid 1010, 1016, 1028", {"119": "1250", "132": "2750", "164": "675"}),
        ("rcvd 4675 from bluth for 1010, 1016 and 1028 ck 1029", {"119": "1250", "132": "2750", "164": "675"}),
        ("bluth paid 2000: 1250 on 1010, 750 on 1016", {"119": "1250", "132": "750"}),
        ("bluth paid 500 #1016", {"132": "500"}),
        ("bluth paid 1250 ref 1016", {"132": "1250"}),
        ("bluth paid 1250 by check for invoice #1016", {"132": "1250"}),
        ("foxglove dropped off a check for 500", {"179": "500"}),
        ("bluth paid 2000 oldest first", {"119": "1250", "132": "750"}),
        ("granite peak paid the april invoice", {"127": "850"}),
        ("granite peak paid 850 on their latest invoice", {"151": "850"}),
        ("Halvorsen just paid their invoice in full by wire", {"155": "1862.40"}),
        ("okafor paid a 2000 retainer", {}),
    ],
)
def test_a_payment_applies_to_the_invoices_meant(text, shares):
    payload = Chat().payload(text)
    assert applied(payload) == {invoice: Decimal(share) for invoice, share in shares.items()}
    assert payload["TotalAmt"] == (sum(applied(payload).values()) or 2000)


@pytest.mark.parametrize(
    "text",
    [
        "paid bluth 500",
        "paid bluth 1250 from checking",
        "payment to pemberton 595",
        "we paid pemberton 595",
        "sent pemberton 595",
        "check pemberton 595.00",
        "payment lindqvist 1200",
        "granite peak paid 850",
        "bluth paid 1016",
        "bluth paid 500 on 1029",
        "bluth paid 3000 for 1016 and 1028",
        "bluth paid in full",
        "pemberton paid 600",
        "pemberton paid 500 in full",
        "pemberton paid 595 checking",
        "pemberton paid 595 6/20",
        "okafor paid 500",
        "mark 1002 paid",
        "mark 1099 paid",
        "partial payment on 1029",
        "kestrel paid half of 1029",
        "kestrel paid 3850 less 30 wire fee",
        "kestrel paid 1000 deposit",
        "got 1000 deposit into checking from kestrel",
        "ironwood paid 765 on account",
        "rcvd 595 from pemberton for consulting into checking",
        "rcvd 4445 for 1029 and 1030",
    ],
)
def test_a_doubtful_payment_stages_nothing(text):
    assert Chat().stages_nothing(text)


def test_method_number_and_account():
    payload = Chat().payload("check #4410 from pemberton $595 deposited to checking")
    assert (payload["PaymentRefNum"], payload["PaymentMethodRef"]["name"]) == ("4410", "Check")
    assert payload["DepositToAccountRef"]["name"] == "Operating Checking"


def test_a_card_named_on_money_received_is_a_method():
    payload = Chat().payload("pemberton paid 595 visa")
    assert payload["PaymentMethodRef"]["name"] == "Visa"
    assert "DepositToAccountRef" not in payload


def test_a_method_that_quickbooks_lacks_is_warned_of():
    assert "zelle" in Chat().card("pemberton paid 595 by zelle").warnings[0]


def test_an_agreed_overpayment_leaves_the_extra_unapplied():
    chat = Chat()
    chat.question("pemberton paid 600")
    payload = chat.payload("1")
    assert (payload["TotalAmt"], applied(payload)) == (600, {"176": 595})


@pytest.mark.parametrize(("answer", "shares"), [("1", {}), ("1029", {"171": 1000})])
def test_a_retainer_is_applied_only_when_asked(answer, shares):
    chat = Chat()
    assert chat.question("got a 1,000 retainer from kestrel").preselected == 0
    assert applied(chat.payload(answer)) == shares


def test_a_second_payer_borrows_the_verb():
    replies = Chat().say("bluth paid 1250 and pemberton 595")
    assert [applied(reply.plan.writes[0].payload) for reply in replies] == [{"119": 1250}, {"176": 595}]


def test_bug_16_each_payment_names_its_invoices_own_customer_with_one_link_a_line():
    chat = Chat()
    writes = chat.card("wayfarer paid 4200").writes
    assert [write.payload["TotalAmt"] for write in writes] == [1800, 2400]
    for write in writes:
        ((link,),) = (line["LinkedTxn"] for line in write.payload["Line"])
        invoice = chat.context.books.get("Invoice", link["TxnId"])
        assert invoice["CustomerRef"]["value"] == write.payload["CustomerRef"]["value"]


def test_any_amount_spread_oldest_first_adds_up_and_overpays_no_invoice():
    dice = random.Random(16)
    for _ in range(15):
        amount, chat = Decimal(dice.randrange(1, 467_500)) / 100, Chat()
        shares = applied(chat.payload(f"bluth paid ${amount:.2f} oldest first"))
        assert sum(shares.values()) == amount
        assert all(share <= chat.context.books.get("Invoice", one)["Balance"] for one, share in shares.items())


def test_a_foreign_customer_pays_in_their_own_currency():
    assert Chat("thames").payload("seine paid 500 into euro account")["CurrencyRef"] == {"value": "EUR"}
    assert Chat("thames").stages_nothing("seine paid £500")
    assert Chat("thames").stages_nothing("putney paid 720 into euro account")


def test_a_bounced_check_reopens_the_receivable():
    payload = Chat().payload("o'malley's check 5120 bounced 6/12, bank fee 25")
    receivable, bank = "Accounts Receivable (A/R)", "Operating Checking"
    assert booked(payload) == [(receivable, 360), (bank, 360), ("Bank Fees", 25), (bank, 25)]
    assert [detail(payload, at)["PostingType"] for at in range(4)] == ["Debit", "Credit"] * 2
    assert detail(payload)["Entity"]["EntityRef"]["name"] == "O'Malley's Pub"


@pytest.mark.parametrize("text", ["cafe ole check bounced", "o'malley's $300 check bounced", "check 5120 bounced 6/1"])
def test_only_a_payment_that_reached_the_bank_can_bounce(text):
    assert Chat().stages_nothing(text)
