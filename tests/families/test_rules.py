"""Saving, listing and forgetting rules."""

import pytest

from payload_builders.plan import Rule
from tests.app.running import running
from tests.chat import HARBOR_TODAY, Chat, company

PAYROLL = Rule("payroll", "", {}, "Gross pay goes to Wages.")


def saved(chat):
    return {(rule.kind, rule.key): rule.value for rule in chat.context.rules}


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("remember Stairco means Bluth Company", {("alias", "stairco"): {"kind": "customer", "id": "1"}}),
        ("remember the bots means kestrel robotics", {("alias", "bots"): {"kind": "customer", "id": "13"}}),
        ("remember northgate = northgate veterinary", {("alias", "northgate"): {"kind": "customer", "id": "25"}}),
        ("remember staples goes to office supplies", {("vendor_account", "42"): {"account": "43"}}),
        ("remember staples is office supplies", {("vendor_account", "42"): {"account": "43"}}),
        ("always pay comcast from checking", {("paying_account", "43"): {"account": "1"}}),
        ("remember we pay from checking", {("paying_account", ""): {"account": "1"}}),
        # An alias must shadow nothing, and a reminder is no rule.
        ("remember bluth means kestrel", {}),
        ("remember rent means consulting", {}),
        ("remember invoice means bluth", {}),
        ("remember march means bluth", {}),
        ("remember to invoice bluth", {}),
        ("remember that bluth paid 1010", {}),
        ("don't remember stairco means bluth", {}),
    ],
)
def test_what_is_saved(text, rules):
    chat = Chat()
    assert chat.stages_nothing(text)
    assert saved(chat) == rules


@pytest.mark.parametrize(
    ("turns", "left"),
    [
        (["forget stairco"], ["payroll"]),
        (["forget payroll"], ["alias"]),
        (["forget rule 2"], ["alias"]),
        (["forget rule 3"], ["alias", "payroll"]),
        (["forget wages"], ["alias", "payroll"]),
        (["forget wages", "1"], ["alias"]),
        (["forget all rules"], ["alias", "payroll"]),
        (["forget all rules", "yes"], []),
    ],
)
def test_forgetting(turns, left):
    chat = Chat(rules=(PAYROLL,))
    chat.say("remember stairco means bluth")
    assert chat.answer("list rules").tables[0].rows[1].cells == ("2", PAYROLL.text)
    for text in turns:
        chat.say(text)
    assert sorted(kind for kind, _ in saved(chat)) == left


def test_an_alias_serves_every_thread_until_it_is_forgotten():
    with running(company("harbor"), HARBOR_TODAY) as client:
        client.say("remember stairco means Bluth Company")
        assert "Bluth Company owes us" in client.say("stairco balance")["replies"][0]["text"]
        client.say("forget stairco")
        assert client.say("stairco balance")["replies"][0]["kind"] == "question"
