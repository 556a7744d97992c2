"""Questions answered from the mirror. The expected figures are worked out from the company file."""

from decimal import Decimal

import pytest

from intents.menu.questions import INTENTS
from payload_builders.answers.tables import MOST_ROWS
from payload_builders.plan import Answer
from tests.chat import Chat, company


def numbers(answer):
    table = answer.tables[0]
    return [row.cells[table.columns.index("Number")] for row in table.rows if row.record]


@pytest.mark.parametrize("text", [text for one in INTENTS if one.name != "report" for text in one.examples])
def test_examples_are_answered_with_a_table(text):
    assert Chat().answer(text).tables


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("bluth bal?", "Bluth Company owes us $4,675.00. $4,000.00 is overdue."),
        ("remind me what kestrel still owes us", "owes us $3,850.00"),
        ("how much does wayfarer owe", "with its sub-customers, owes us $4,200.00"),
        ("wayfarer back bay balance", "owes us $1,800.00"),
        ("what do we owe lindqvist", "We owe Lindqvist Design LLC $1,200.00"),
        ("does lindqvist owe us anything", "Lindqvist Design owes us $0.00"),
        ("studio 54 balance", "$906.19"),
        ("who owes us", "We are owed $28,721.59 by 16 customers"),
        ("how much are we owed", "We are owed $28,721.59"),
        ("who do we owe", "We owe $11,917.46 to 6 vendors"),
        ("which customers owe us more than 2000", "$15,650.00 by 5 customers"),
        ("whats in checking", "Operating Checking has a balance of $62,031.95"),
        ("amex balance", "of $1,481.28, which we owe"),
        ("payroll liabilities balance", "with its sub-accounts, has a balance of $3,811.40"),
        ("accumulated depreciation balance", "-$6,375.00"),
        ("how much is in the bank", "$102,282.13"),
        ("whats left on 1022", "$1,500.00 is paid, and $2,700.00 is still open"),
        ("zephyr paid 1022?", "$2,700.00 is still open"),
        ("has bluth paid 1022", "doesn't belong to Bluth Company"),
        ("is 1021 paid", "paid in full"),
        ("what was the last invoice we did for Okafor?", "Invoice 1007"),
        ("when did bluth last pay", "May 5, 2026, $750.00"),
        ("what have we spent at staples so far this year?", "Spent $219.49"),
        ("how much have we paid beacon this year", "Paid $9,000.00"),
        ("how much has bluth spent with us in q2", "Sold $5,425.00"),
        ("how much consulting did we sell in may", "Sold $2,850.00"),
        ("did we pay the rent in june?", "$4,500.00 still unpaid"),
        ("did we invoice priya", "There are no invoices for Priya Raman"),
        ("what's overdue", "11 overdue invoices ($14,992.50 open) and 2 overdue bills ($3,475.00 open)"),
        ("who hasn't paid", "20 open invoices ($28,721.59 open)"),
        ("what haven't we paid", "8 open bills ($11,917.46 open)"),
        ("transfers to checking", "There are no transfers"),
        ("transfers from checking", "1 transfer ($1,500.00)"),
        ("what is the price of consulting", "Price: $150.00"),
        ("how many customers do we have", "30 active customers"),
        ("staples ytd spend", "Spent $219.49"),
        ("I need to know how much we owe Crane & Whitlock", "$2,515.00"),
        ("show 9999", "nothing is numbered 9999"),
    ],
)
def test_the_sentence_gives_the_figure(text, said):
    assert said in Chat().answer(text).text


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("open invoices ironwood", "1015 1027"),
        ("bluth invoices since 5/1", "1016 1028"),
        ("bluth invoices before may", "1002 1010"),
        ("bluth invoices over 2k", "1002 1016"),
        ("invoices between 3500 and 4000", "1006 1007 1029"),
        ("invoices from 5/4 to 5/8", "1017 1018 1019"),
        ("invoices in december", "1001"),
        ("last 3 invoices", "1032 1031 1030"),
        ("overdue invoices older than 60 days", "1001 1005 1008"),
        ("which invoices were paid in may", "1010 1012 1014"),
        ("paid invoices may", "1018 1019 1021"),
        ("bills due in 7 days", "LD-118 DK-42 BP-0626"),
        ("did we bill bluth in june", "1028"),
        ("did comcast bill us?", "CB-88317"),
        ("checks written in june", "2045 2046"),
        ("which payments haven't been deposited", "2281 774"),
        ("find memo paper copy", "1025"),
        ("find $1,875", "CW-2291 JE-3"),
        ("show invoice 1022 and 1025", "1022 1025"),
    ],
)
def test_every_typed_filter_narrows_the_rows(text, found):
    assert numbers(Chat().answer(text)) == found.split()


@pytest.mark.parametrize(
    "text",
    [
        "zephyr paid 1022",
        "zephyr has paid 1022",
        "bluth paid the balance on 1010",
        "bluth paid their open invoices",
        "pay open bills crane",
        "deposit undeposited payments to checking",
        "bank charges 25 from checking",
        "sales receipt bluth 500 consulting",
        "open invoice for bluth 500 consulting",
        "bluth owes us 500 for consulting",
        "ironwood's last invoice - memo x",
        "inv bluth",
        # These ask, but an answer would have to guess or drop a part.
        "lindqvist balance",
        "okafor bakery balance",
        "open invoices excluding bluth",
        "open invoices and overdue bills",
        "invoices in january and march",
        "what did bluth pay us last month and what is still open?",
    ],
)
def test_what_is_not_one_clear_question_gets_no_answer(text):
    replies = Chat().say(text)
    assert replies
    assert not any(isinstance(reply, Answer) for reply in replies)


@pytest.mark.parametrize(
    "text", ["did we invoice bluth 500 for consulting?", "has zephyr paid 2700", "did we pay crane 640 from checking"]
)
def test_a_question_stages_nothing(text):
    assert Chat().stages_nothing(text)


def test_a_document_shows_its_lines_and_payments():
    _, lines, payments = Chat().answer("show 1010").tables
    assert sum(row.cells[-1] for row in lines.rows) == 2000
    assert [(row.record, row.cells[-1]) for row in payments.rows] == [(("Payment", "136"), 750)]


def test_rows_can_be_pointed_at_next():
    chat = Chat()
    chat.answer("open invoices ironwood")
    assert chat.answer("show the second one").text.startswith("Invoice 1027")
    assert chat.answer("is it paid?").text.startswith("Invoice 1027")


def test_a_long_list_is_cut_but_counted_whole():
    data = company("harbor")
    model = next(one for one in data["Invoice"] if one["DocNumber"] == "1028")
    data["Invoice"] += [model | {"Id": f"9{at}", "DocNumber": f"X{at}"} for at in range(200)]
    answer = Chat(data).answer("open invoices bluth")
    assert "203 open invoices ($139,675.00 open)" in answer.text
    assert f"{MOST_ROWS} of 203" in answer.text
    assert len(answer.tables[0].rows) == MOST_ROWS


def test_currencies_are_not_added_together():
    data = company("harbor")
    next(one for one in data["Invoice"] if one["DocNumber"] == "1027")["CurrencyRef"] = {"value": "EUR"}
    assert "$1,147.50 and €765.00" in Chat(data).answer("open invoices ironwood").text


def test_a_card_refund_reduces_what_was_spent():
    data = company("harbor")
    next(one for one in data["Purchase"] if one["TotalAmt"] == Decimal("86.42"))["Credit"] = True
    assert "Spent $46.65" in Chat(data).answer("how much did we spend at staples").text


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("ဒေါ်လှလှ အကြွေး ဘယ်လောက် ကျန်သေးလဲ", "owes us 185,000.00 MMK"),
        ("ဒေါ်လှလှ ပေးပြီးပြီလား", "There are no payments"),
        ("KBZ လက်ကျန်", "24,543,000.00 MMK"),
    ],
)
def test_burmese(text, said):
    assert said in Chat("yangon").answer(text).text
