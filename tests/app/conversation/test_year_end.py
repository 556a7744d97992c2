"""What closing a period asks for: signs, second entries, the past, cash against accruals, and follow-up questions."""

from datetime import date
from pathlib import Path

import pytest
import simplejson

from tests.app.running import running
from tests.chat import Chat

TODAY = date(2027, 1, 6)
SUMMIT = Path(__file__).parents[2] / "requests" / "summit.json"
BOOKS = simplejson.loads(SUMMIT.read_text(), use_decimal=True)
ACCRUAL = "accrue 900 utilities to accrued expenses 12/31"


def after(*turns):
    chat = Chat(BOOKS, TODAY)
    for text in turns:
        chat.say(text)
    return chat


@pytest.fixture(scope="module")
def told():
    with running(SUMMIT, TODAY) as client:

        def last_reply(*turns):
            response = {"thread": None}
            for text in turns:
                response = client.say(text, response["thread"])
            return response["replies"][-1]["text"]

        yield last_reply


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("open invoices at 12/31", "owed to us $24,810.00"),
        ("overdue invoices at year end", "$8,475.00 is overdue"),
        ("what was outstanding at year end", "we owe $12,713.77"),
        ("open bills dated 12/31", "($1,280.00 open) dated"),
        ("undeposited payments on 12/15", "$510.00"),
        ("which invoices were unpaid in december", "Which do you mean?"),
        ("what did we pay the amex in december", "Paid $2,000.00"),
        ("amex payments in december", "Paid $2,000.00"),
        ("what did we pay with the amex in december", "Paid $9,043.80"),
        ("what did we pay on the amex in december", "or with it?"),
        ("how much did we pay on the sba loan in december", "Paid $2,150.00"),
        ("how much rent did we pay in january", "Paid $0.00"),
        ("rent payments in december", "Paid $8,200.00"),
        ("how much did we spend from operating checking in december", "Paid $16,950.00"),
        ("how much did we receive in operating checking in december", "deposit"),
        ("what did we spend at amazon in 2026", "Spent $3,473.95"),
        ("p&l december vs november", "income $79,745.00 against $62,700.00"),
        ("p&l 2026 vs 2025", "from Jan 1, 2025 to Dec 31, 2025"),
        ("how many drop-in classes did we sell in december", "Quantity: 30."),
        ("what do we owe rogue", "$600.00 of credit"),
        ("when are the books closed through?", "Nov 30, 2026"),
        ("deposit april marsh payment to operating", "was deposited on Dec 16, 2026"),
    ],
)
def test_the_answer_is_to_the_question_that_was_asked(told, question, said):
    assert said in told(question)


@pytest.mark.parametrize(
    ("turns", "plainly"),
    [
        (("prepaid insurance balance as of 11/30", "and accrued expenses?"), "accrued expenses balance as of 11/30"),
        (("spent at amazon in december", "and costco?", "and november"), "spent at costco in november"),
        (("spent at amazon in december", "and how much at costco?"), "spent at costco in december"),
        (("p&l december", "what about november"), "p&l november"),
        (("p&l december", "and yoga?"), "p&l december class yoga"),
        (("open invoices at 12/31", "and bills?"), "open bills as of 12/31"),
        (("how much is in prepaid insurance?", "what was it on 11/30?"), "prepaid insurance balance as of 11/30"),
        (("p&l december", "how much is in operating checking?"), "operating checking balance"),
        (("amazon spend 2026",), "what did we spend at amazon in 2026"),
        (("ar",), "ar balance"),
        (("a/p",), "a/p balance"),
        (("cash",), "cash balance"),
        (("invoiced talbot ytd",), "find invoiced talbot ytd"),
        (("northwind paid in dec", "search"), "what did northwind pay in dec?"),
    ],
)
def test_a_short_question_is_answered_as_the_full_one(told, turns, plainly):
    assert "$" in told(plainly)
    assert told(*turns) == told(plainly)


def test_a_follow_up_to_a_question_never_books():
    assert after("did northwind pay in december?").stages_nothing("and 1/4")


@pytest.mark.parametrize(
    "text",
    [
        "accrue (500) bonuses to accrued bonuses 12/31",
        "accrue 500- bonuses to accrued bonuses 12/31",
        "inv northwind corporate wellness 3400, late fee (25)",
        "je 12/31 dr bonuses (500) cr accrued bonuses (500)",
        "change JE-121 to (500)",
    ],
)
def test_a_figure_written_as_a_negative_is_booked_only_after_asking(text):
    chat = after()
    assert "negative" in chat.question(text).text
    assert chat.card("yes").writes


@pytest.mark.parametrize("text", ["inv kestrel 3 hrs consulting (450)", "inv kestrel 500 consulting discount (50)"])
def test_brackets_that_can_only_be_an_aside_ask_nothing(text):
    assert "$450.00" in Chat().card(text).title


@pytest.mark.parametrize(
    ("first", "then", "plainly"),
    [
        (ACCRUAL, "and january too", "accrue 900 utilities to accrued expenses 1/31"),
        (ACCRUAL, "and january", "accrue 900 utilities to accrued expenses 1/31"),
        (f"{ACCRUAL} class yoga", "class cycle too", f"{ACCRUAL} class cycle"),
        ("inv northwind $30 late fee for january", "february too", "inv northwind $30 late fee for february"),
    ],
)
def test_too_never_replaces_the_card_unasked(first, then, plainly):
    chat = after(first)
    assert chat.question(then).choices[0].startswith("A second card")
    assert chat.card("1").writes == after().card(plainly).writes
    assert len(chat.drafts) == 2


@pytest.mark.parametrize(
    ("first", "then", "plainly"),
    [
        (ACCRUAL, "the credit should go to accrued wages", "accrue 900 utilities to accrued wages 12/31"),
        (ACCRUAL, "the debit is laundry", "accrue 900 laundry to accrued expenses 12/31"),
        (ACCRUAL, "the bill just came, so use 950", "accrue 950 utilities to accrued expenses 12/31"),
        (ACCRUAL, "only accrue 400", "accrue 400 utilities to accrued expenses 12/31"),
        (ACCRUAL, "don't change the amount, just date it 12/30", "accrue 900 utilities to accrued expenses 12/30"),
        ("void invoice 2018", "actually don't void it, just change it to 1,575", "change invoice 2018 to 1,575"),
        (ACCRUAL, "make it the 30th", "accrue 900 utilities to accrued expenses 12/30"),
        (
            "change JE-122 amount to 1,250",
            "leave the amount alone, change the date to 12/30",
            "change JE-122 date to 12/30",
        ),
    ],
)
def test_a_revision_in_plain_speech(first, then, plainly):
    assert after(first).card(then).writes == after().card(plainly).writes


@pytest.mark.parametrize(
    ("first", "then"),
    [
        (ACCRUAL, "the debit should go to accrued wages"),
        (ACCRUAL, "northwind called so 950"),
        (ACCRUAL, "only pay 400"),
        ("inv northwind 3 hoodies", "keep the total, make it 4 hoodies"),
    ],
)
def test_a_revision_that_says_more_than_can_be_done_stages_nothing(first, then):
    assert after(first).stages_nothing(then)


@pytest.mark.parametrize(
    ("text", "choice"),
    [
        ("accrue 800 wages to accrued 12/31", "Accrued Wages"),
        ("accrue 900 utilities to accrued expenses Dec-26", "Dec 31, 2026"),
        (f"{ACCRUAL} reverse next month", "Jan 1, 2027"),
        ("je 12/31 dr depreciation expense cr accumulated depreciation 3100", "Accumulated Depreciation - Equipment"),
        ("dr depreciation 3100 cr accumulated depreciation 3100 12/31", "Accumulated Depreciation - Equipment"),
        ("received 500 rent to operating checking", "Yes, it came in"),
        ("lunch w northwind 84.50 amex laundry", "Money paid out"),
        ("deposit december checks to operating", "Book a deposit of recorded payments"),
    ],
)
def test_two_readings_are_a_question_with_choices(text, choice):
    assert choice in after().question(text).choices


def test_rec_may_be_an_item_or_a_payment():
    chat = Chat()
    assert chat.question("inv bluth 2400 rec").choices[-2] == "A payment received"
    assert chat.card("1").writes == Chat().card("inv bluth 2400 recurring services").writes


def test_the_credited_account_is_no_choice_for_the_debit():
    assert "debit Depreciation Expense" in Chat().card("dr depreciation 400 cr accum depr 400 5/31").title


def test_an_amount_typed_on_both_sides_is_no_account_number():
    title = after().card("dr insurance 1200 cr prepaid insurance 1200 12/31").title
    assert title.endswith("$1,200.00: debit Insurance, credit Prepaid Insurance")


def test_holding_off_discards_only_where_no_change_follows():
    assert after(ACCRUAL, "hold off, it isn't approved").drafts == []
    assert after(ACCRUAL, "hold off, use laundry").drafts


def test_a_reversal_is_no_duplicate_of_its_entry():
    assert after().card("reverse JE-121 on 1/1").warnings == ()


def test_a_payment_for_one_month_that_equals_another_is_warned_of():
    assert "invoice 2003" in after().card("northwind paid 3200 for december").warnings[0]


def test_a_deposit_leaves_out_only_who_is_excepted():
    whole = after().payload("deposit all undeposited funds to operating")["Line"]
    assert len(after().payload("deposit all except vertex to operating")["Line"]) == len(whole) - 1
    assert after().stages_nothing("deposit all except vertex and brightwater to operating")
