"""What the service does around one turn of the conversation."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

import pytest

from app.conversation.turn import MAX_MESSAGE_LENGTH, Discarded, Question, Turn, UndoWanted
from app.mirror import mirror
from payload_builders.plan import Answer, Row, Rule, RuleChange, Table
from tests.app import scripted
from tests.app.running import running
from tests.app.scripted import ENGINE, company, first_id, post, stage


class Puppet:
    """Gives the replies that a test lines up, and otherwise stages the scripted plans."""

    def __init__(self):
        self.next, self.context = None, None

    def respond(self, text, memory, context):
        self.context = context
        reply, self.next = self.next, None
        return Turn((reply(context),), memory) if reply else scripted.respond(text, memory, context)


@pytest.fixture
def puppet():
    return Puppet()


@pytest.fixture
def service(puppet):
    with running(company(), engine=replace(ENGINE, respond=puppet.respond)) as service:
        yield service


def said(service, puppet, reply, thread=None):
    puppet.next = reply
    return service.say("anything", thread)["replies"][0]


def history(service, thread):
    return service.http.get(f"threads/{thread}").json()["messages"]


def revision(context):
    return replace(scripted.rebuild({"words": "invoice 600"}, context), replaces=context.drafts[-1].id)


def test_questions_and_tables_reach_the_panel_as_text(service, puppet):
    question = said(service, puppet, lambda _: Question("Which?", ("A", "B"), 1))
    assert question == {"kind": "question", "text": "Which?", "choices": ["A", "B"], "preselected": 1}

    rows = (Row((date(2026, 5, 5), Decimal(1250), None), ("Invoice", "7")), Row(("", Decimal("-1E-9"), "x")))
    answer = said(service, puppet, lambda _: Answer("Open", (Table(("Date", "Amount", "Note"), rows),)))
    (table,) = answer["tables"]
    assert [row["cells"] for row in table["rows"]] == [["2026-05-05", "1,250.00", None], ["", "0.00", "x"]]
    assert (table["numeric"], table["rows"][0]["record"]) == ([False, True, False], ["Invoice", "7"])


def test_payload_numbers_keep_every_digit(service):
    assert '"Amount":9999999999.10' in service.http.post("messages", json={"text": "invoice 9999999999.10"}).text


@pytest.mark.parametrize("text", ["", " \n", "x" * (MAX_MESSAGE_LENGTH + 1), "crash on this"], ids=len)
def test_a_message_that_fails_is_kept_with_a_plain_error(service, text):
    turn = service.say(text)
    assert [reply["kind"] for reply in turn["replies"]] == ["error"]
    assert history(service, turn["thread"]) == [{"text": text, "replies": turn["replies"]}]


def test_characters_that_no_database_can_hold_are_marked(service):
    response = service.http.post(
        "messages", content=rb'{"text": "a\u0000b\ud800"}', headers={"Content-Type": "application/json"}
    )
    assert history(service, response.json()["thread"])[0]["text"] == "a\ufffdb\ufffd"


def test_an_outage_is_said_plainly_and_passes(service, monkeypatch):
    monkeypatch.setattr(mirror, "FRESH_FOR", timedelta(0))
    post(service, "invoice")
    service.fault("503", times=4)
    (reply,) = service.say("invoice")["replies"]
    assert (reply["kind"], "Nothing was staged" in reply["text"], "QuickBooks" in reply["text"]) == (
        "error",
        True,
        True,
    )
    assert stage(service, "invoice")


def test_a_revision_replaces_its_draft(service, puppet):
    turn = service.say("invoice")
    draft = turn["replies"][0]
    revised = said(service, puppet, revision, turn["thread"])
    assert revised["replaces"] == draft["id"]
    assert [message["replies"][0]["status"] for message in history(service, turn["thread"])] == ["superseded", "staged"]
    assert service.http.post(f"cards/{draft['id']}/confirm", json={"digest": draft["digest"]}).status_code == 409


def test_a_draft_confirmed_while_its_revision_was_being_read_is_not_staged_twice(service, puppet):
    turn = service.say("invoice")

    def overtaken(context):
        service.confirm(turn["replies"][0])
        return revision(context)

    assert said(service, puppet, overtaken, turn["thread"])["kind"] == "refusal"
    assert service.card(turn["replies"][0])["status"] == "posted"


def test_drafts_can_be_dropped_in_words(service, puppet):
    turn = service.say("invoice")
    reply = said(service, puppet, lambda context: Discarded("Dropped.", (context.drafts[0].id,)), turn["thread"])
    assert (reply["kind"], service.card(turn["replies"][0])["status"]) == ("answer", "discarded")


def test_the_context_knows_waiting_cards_and_what_the_thread_posted(service, puppet):
    thread = service.say("invoice 7")["thread"]
    waiting, posted = stage(service, "invoice 55"), post(service, "invoice 55", thread)
    service.discard(stage(service, "invoice 55"))
    stage(service, "invoice 8", thread)
    assert [draft.id for draft in puppet.context.waiting_for("55")] == [waiting["id"]]
    assert [draft.request for draft in puppet.context.drafts] == [{"words": "invoice 7"}]
    assert puppet.context.last_posted == [("Invoice", first_id(posted))]
    assert "Header" in puppet.context.sources["report"](name="TrialBalance")


def test_undo_in_words_takes_the_threads_latest_posted_card(service, puppet):
    thread = service.say("invoice 7")["thread"]
    assert said(service, puppet, lambda _: UndoWanted(), thread)["kind"] == "refusal"
    post(service, "invoice 1", thread)
    latest = post(service, "invoice 2", thread)
    undo = said(service, puppet, lambda _: UndoWanted(), thread)
    assert [write["target"] for write in undo["writes"]] == [first_id(latest)]
    service.confirm(undo)
    assert "already been undone" in said(service, puppet, lambda _: UndoWanted(), thread)["text"]


def test_rules_are_saved_replaced_and_forgotten(service, puppet):
    old, new, other = (Rule("alias", key, {"id": value}, key) for key, value in (("a", "1"), ("a", "2"), ("b", "3")))
    said(service, puppet, lambda _: RuleChange("Saved.", save=(old, other)))
    said(service, puppet, lambda _: RuleChange("Changed.", save=(new,), forget=(other,)))
    stage(service, "invoice")
    assert puppet.context.rules == [new]


def test_one_threads_messages_take_turns():
    seen, overlap = [], threading.Barrier(2)

    def respond(text, memory, context):
        seen.append(memory.get("turns", 0))
        if text == "race":
            with pytest.raises(threading.BrokenBarrierError):
                overlap.wait(0.1)
        return Turn((Answer("ok"),), {"turns": seen[-1] + 1})

    with running(company(), engine=replace(ENGINE, respond=respond)) as service, ThreadPoolExecutor(4) as pool:
        thread = service.say("start")["thread"]
        list(pool.map(lambda _: service.say("race", thread), range(4)))
    assert seen == [0, 1, 2, 3, 4]
