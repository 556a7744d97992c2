"""Credit memos, refunds and write-offs."""

import pytest

from tests.chat import Chat, company
from tests.families.selling import applied, held, kinds, lines, post, practice


@pytest.mark.parametrize(
    "text",
    [
        "credit kestrel 275 cfo advisory against 1029",
        "credit memo kestrel 1 hr cfo advisory, apply to inv 1029",
        "cm kestrel 275 cfo advisory and apply it",
    ],
)
def test_a_new_credit_is_applied(text):
    credit, payment = Chat().card(text).writes
    assert lines(credit.payload) == [("CFO Advisory", 1, 275, "NON")]
    assert applied(payment.payload) == [("Invoice", "171", 275), ("CreditMemo", {"$from": 0}, 275)]


def test_a_credit_is_not_applied_unasked():
    assert kinds(Chat().card("give kestrel a $50 credit for consulting")) == ["create CreditMemo"]


def test_an_invoices_number_is_not_taken_for_the_amount():
    chat = Chat()
    assert "whole of invoice 1029" in chat.question("credit note for 1029").text
    assert lines(chat.card("1").writes[0].payload) == [("CFO Advisory", 14, 3850, "NON")]


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("apply TB-2004 to TB-2001", 144),
        ("apply putney's credit", 144),
        ("apply £100 of credit memo TB-2004 to invoice TB-2001", 100),
    ],
)
def test_an_existing_credit_is_applied(text, amount):
    assert applied(Chat("thames").payload(text)) == [("Invoice", "101", amount), ("CreditMemo", "105", amount)]


@pytest.mark.parametrize(
    ("books", "text"),
    [
        ("harbor", "credit kestrel 275 cfo advisory on 1031"),
        ("harbor", "credit kestrel 275 cfo advisory ref 1029"),
        ("harbor", "credit kestrel 5000 cfo advisory against 1029"),
        ("harbor", "credit kestrel 275 cfo advisory against 1011"),
        ("thames", "apply credit TB-2004 to TB-2003"),
        ("thames", "apply £200 credit to TB-2001"),
    ],
)
def test_bug_16_a_credit_that_would_stay_unapplied_stages_nothing(books, text):
    assert Chat(books).stages_nothing(text)


def test_a_refund_asks_its_reason_and_its_account():
    chat = Chat()
    assert len(chat.question("refund marchetti 120 from checking").choices) == 3
    assert "no unapplied payments" in chat.refusal("2")
    assert "Which account" in Chat().question("refund tidewater 1 scanner").text


def test_money_that_came_in_is_not_a_refund_paid_out():
    replies = Chat().say("lindqvist refunded $50 consulting from checking")
    assert "RefundReceipt" not in str(replies)


@pytest.mark.parametrize(
    ("text", "invoice", "amount"),
    [
        ("write off 1008", "115", 525),
        ("w/o 1008", "115", 525),
        ("write 1008 off", "115", 525),
        ("write off juniper as bad debt", "109", 450),
        ("write off bluth 675", "164", 675),
        ("write off 50 on 1008", "115", 50),
        ("write off the rest of 1010", "119", 1250),
        ("write off ironwood's 4/30 invoice", "131", 1147.5),
    ],
)
def test_a_write_off_is_a_bad_debt_credit_applied_to_the_invoice(text, invoice, amount):
    credit, payment = Chat().card(text).writes
    assert (credit.payload["TxnDate"], lines(credit.payload)) == ("2026-06-15", [("Bad Debt", 1, amount, "NON")])
    assert applied(payment.payload) == [("Invoice", invoice, amount), ("CreditMemo", {"$from": 0}, amount)]


def test_two_numbers_are_two_invoices():
    writes = Chat().card("write off 1005 and 1008").writes
    assert [applied(write.payload)[0] for write in writes[1::2]] == [("Invoice", "109", 450), ("Invoice", "115", 525)]


@pytest.mark.parametrize(
    "text", ["write off bluth", "write off 1002", "write off 9999", "write off 600 on 1008", "write off 1008 as of 3/1"]
)
def test_a_doubtful_write_off_stages_nothing(text):
    assert Chat().stages_nothing(text)


def test_automatic_credit_is_a_warning():
    data = company("harbor")
    data["Preferences"]["SalesFormsPrefs"]["AutoApplyCredit"] = True
    assert "invoice 1010" in Chat(data).card("write off 1028").warnings[0]
    assert not Chat(data).card("write off 1010").warnings


def test_credits_and_refunds_land():
    data = company("harbor")
    overpaid = next(one for one in data["Payment"] if one["Id"] == "178")
    overpaid |= {"TotalAmt": 600, "UnappliedAmt": 90}
    next(one for one in data["Customer"] if one["Id"] == "6")["Balance"] = -90
    with practice(data) as client:
        post(client, "credit kestrel 275 cfo advisory against 1029")
        assert held(client, "Invoice", "171")["Balance"] == 3575

        before = held(client, "Account", "1")["CurrentBalance"]
        post(client, "refund tidewater 1 scanner from checking")
        post(client, "refund cafe ole's overpayment from checking")
        assert held(client, "Account", "1")["CurrentBalance"] == before - 340 - 90
        assert held(client, "Payment", "178")["UnappliedAmt"] == 0
        assert (held(client, "Customer", "6")["Balance"], held(client, "Invoice", "138")["Balance"]) == (0, 0)


def test_credits_land_abroad_and_a_missing_bad_debt_item_is_created():
    with practice("thames") as client:
        post(client, "apply £100 credit to TB-2001")
        post(client, "refund putney's credit by cheque 501 from current account")
        assert held(client, "CreditMemo", "105")["RemainingCredit"] == 0
        assert held(client, "Customer", "2")["Balance"] == held(client, "Invoice", "101")["Balance"] == 620

        card = post(client, "write off TB-2002", "Create it")
        assert [write["entity"] for write in card["writes"]] == ["Account", "Item", "CreditMemo", "Payment"]
        assert card["writes"][2]["payload"]["ExchangeRate"] == held(client, "Invoice", "102")["ExchangeRate"]
        assert held(client, "Invoice", "102")["Balance"] == held(client, "Customer", "3")["Balance"] == 0
