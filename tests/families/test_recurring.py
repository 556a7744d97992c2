from decimal import Decimal

import pytest

from tests.app.running import running
from tests.chat import HARBOR_TODAY, Chat, company


def template(text, chat=None):
    (write,) = (chat or Chat()).card(text).writes
    assert write.entity == "RecurringTransaction"
    ((entity, body),) = write.payload.items()
    return entity, body


def schedule(body):
    return " ".join(str(value) for value in body["RecurringInfo"]["ScheduleInfo"].values())


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ("monthly starting 7/1", "Monthly 1 1 2026-07-01"),
        ("every month on the 5th starting july", "Monthly 1 5 2026-07-05"),
        ("monthly on the 5th starting Q3", "Monthly 1 5 2026-07-05"),
        ("on the 15th of each month starting 7/1", "Monthly 1 15 2026-07-15"),
        ("1st of every month starting aug", "Monthly 1 1 2026-08-01"),
        ("monthly from 6/30, 6 times", "Monthly 1 31 2026-06-30 6"),
        ("every 3 months starting 7/15 for 2 years", "Monthly 3 15 2026-07-15 8"),
        ("weekly from 7/3 until 12/31", "Weekly 1 Friday 2026-07-03 2026-12-31"),
        ("every friday starting 7/1", "Weekly 1 Friday 2026-07-03"),
        ("every other week from 7/6", "Weekly 2 Monday 2026-07-06"),
        ("annually starting 7/1", "Yearly 1 1 July 2026-07-01"),
    ],
)
def test_the_schedule_is_the_one_typed(when, expected):
    entity, body = template(f"inv kestrel 3k consulting {when}")
    assert (entity, schedule(body), body["Line"][0]["Amount"]) == ("Invoice", expected, 3000)


@pytest.mark.parametrize("often", ["monthly", "every month", "per month", "each month", "/mo", "quarterly"])
@pytest.mark.parametrize(
    "text",
    [
        "inv kestrel consulting 500 {}",
        "inv kestrel consulting 500 {} 7/1",
        "estimate kestrel consulting 500 {}",
        "bill from beacon rent 500 {} 7/1",
        "paid adobe software 60 {} on amex",
        "transfer from checking to savings 500 {}",
        "je 7/1 dr rent cr checking 500 {}",
        "accrue legal to accrued liabilities 500 {} 7/1",
    ],
)
def test_what_repeats_never_becomes_a_single_document(text, often):
    chat = Chat()
    chat.say(text.format(often))
    assert {write.entity for draft in chat.drafts for write in draft.writes} <= {"RecurringTransaction"}


@pytest.mark.parametrize("item", ["recurring services", "recurring svcs", "recurring"])
def test_an_item_called_recurring_makes_no_template(item):
    assert [write.entity for write in Chat().card(f"inv kestrel 3k {item} 7/1").writes] == ["Invoice"]


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        ("recurring inv kestrel 3k 7/1", "How often"),
        ("inv kestrel 3k consulting monthly", "What date"),
        ("inv kestrel 3k consulting monthly starting july", "What date"),
        ("inv kestrel 3k consulting monthly starting 6/1", "has passed"),
        ("inv kestrel 18k consulting monthly over 12 months from 7/1", "for each time"),
        ("inv kestrel 2 x consulting 900/mo 3 months 7/1", "whole stretch"),
        ("bill lindqvist 400 consulting monthly starting 7/1", "to a customer"),
    ],
)
def test_what_the_words_leave_open_is_asked(text, asked):
    assert asked in Chat().question(text).text


def test_a_question_about_one_run_keeps_the_schedule():
    chat = Chat()
    chat.question("inv northgate 1200/qtr consulting on the 5th from july through december")
    assert schedule(template("1", chat)[1]) == "Monthly 3 5 2026-07-05 2026-12-31"


def test_bug_8_and_9_a_recurring_invoice_has_the_email_terms_and_tax_codes_of_a_single_one():
    single = Chat().payload("inv kestrel 2 document scanners, 3 hrs consulting, tag [x]")
    _, body = template("inv kestrel 2 document scanners, 3 hrs consulting, tag [x], monthly starting 7/1")
    assert {"BillEmail", "SalesTermRef"} <= body.keys()
    assert {name: one for name, one in body.items() if name != "RecurringInfo"} == {
        name: one for name, one in single.items() if name not in ("TxnDate", "DueDate", "AutoDocNumber")
    }


@pytest.fixture
def client():
    with running(company("harbor"), HARBOR_TODAY) as running_client:
        yield running_client


def post(client, text, thread=None):
    (reply,) = client.say(text, thread)["replies"]
    assert reply["kind"] == "card", reply
    card = client.confirm(reply)
    assert card["status"] == "posted", card
    return {entity: body for one in client.records("RecurringTransaction") for entity, body in one.items()}


def test_each_kind_of_template_lands_and_is_listed(client):
    for text in (
        "recurring invoice zephyr 4,350 recurring services monthly starting 7/1",
        "bill beacon 4650 rent monthly starting 7/1",
        "recurring expense adobe 59.99/mo software on amex starting 7/5",
        "transfer 500 from checking to savings every 2 weeks starting 7/3",
        "recurring je dr depreciation exp cr accum depr 375 monthly starting 7/31",
    ):
        landed = post(client, text)
    assert {entity: body["RecurringInfo"]["ScheduleInfo"]["NextDate"] for entity, body in landed.items()} == {
        "Invoice": "2026-07-01",
        "Bill": "2026-07-01",
        "Purchase": "2026-07-05",
        "Transfer": "2026-07-03",
        "JournalEntry": "2026-07-31",
    }
    assert "5 recurring templates" in client.say("list recurring transactions")["replies"][0]["text"]
    thread = client.say("what recurring bills do we have?")["thread"]
    landed = post(client, "pause the first one", thread)
    assert [entity for entity, body in landed.items() if not body["RecurringInfo"]["Active"]] == ["Bill"]
    assert post(client, "change the recurring transfer to 750")["Transfer"]["Amount"] == 750
    assert [line["Amount"] for line in post(client, "change recurring je to 400")["JournalEntry"]["Line"]] == [400, 400]


def test_bug_5_and_10_a_change_keeps_the_rest_and_has_the_tax_worked_out_again(client):
    before = post(client, "inv kestrel 2 document scanners @ 300, class east, monthly from 7/1, 6 times, tag [x]")[
        "Invoice"
    ]
    after = post(client, "change kestrel's recurring invoice to 1,200")["Invoice"]
    detail = after["Line"][0]["SalesItemLineDetail"]
    assert (after["Line"][0]["Amount"], detail["Qty"], detail["UnitPrice"]) == (1200, 2, 600)
    assert detail["ClassRef"]["name"] == "East"
    assert after["TxnTaxDetail"]["TotalTax"] == 2 * before["TxnTaxDetail"]["TotalTax"] > Decimal(0)
    for name in ("CustomerRef", "PrivateNote", "BillEmail", "SalesTermRef", "RecurringInfo"):
        assert after[name] == before[name]


def test_a_template_is_paused_resumed_rescheduled_and_deleted(client):
    post(client, "recurring invoice zephyr 4,350 recurring services monthly starting 7/1")
    assert post(client, "pause zephyr's recurring invoice")["Invoice"]["RecurringInfo"]["Active"] is False
    assert "already paused" in client.say("pause zephyr's recurring invoice")["replies"][0]["text"]
    assert post(client, "resume the recurring invoice for zephyr")["Invoice"]["RecurringInfo"]["Active"] is True
    for change, expected in [
        ("to the 15th", {"DayOfMonth": 15, "NextDate": "2026-07-15"}),
        ("to quarterly", {"NumInterval": 3, "DayOfMonth": 15, "NextDate": "2026-07-15"}),
        ("to end 12/31", {"NumInterval": 3, "EndDate": "2026-12-31"}),
    ]:
        info = post(client, f"change zephyr recurring invoice {change}")["Invoice"]["RecurringInfo"]["ScheduleInfo"]
        assert info.items() >= expected.items(), change
    assert post(client, "delete zephyr's recurring invoice") == {}
