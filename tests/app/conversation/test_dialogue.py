"""Questions and their answers, revisions, and several requests in a message."""

from decimal import Decimal

import pytest

from app.conversation.turn import Discarded, Question, Staged
from payload_builders.plan import Answer
from tests.chat import Chat


def lines(payload):
    details = ((line["Amount"], line.get("SalesItemLineDetail")) for line in payload["Line"])
    return [(detail["ItemRef"]["name"], detail["Qty"], amount) for amount, detail in details if detail]


def after(*turns):
    """The payload that the last turn stages, and the chat."""
    chat = Chat()
    for text in turns[:-1]:
        chat.say(text)
    return chat.payload(turns[-1]), chat


@pytest.mark.parametrize("answer", ["Sitwell Housing", "2", "housing", "the housing one", "sitwell hous"])
def test_a_choice_is_taken_by_its_text_its_number_or_a_telling_word(answer):
    assert after("inv sitwell 1800 consulting", answer)[0]["CustomerRef"]["name"] == "Sitwell Housing"


@pytest.mark.parametrize("answer", ["sitwell", "not housing", "yes", "7", "hmm"])
def test_an_answer_that_settles_nothing_stages_nothing(answer):
    chat = Chat()
    chat.question("inv sitwell 1800 consulting")
    assert chat.stages_nothing(answer)


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        (("inv okafor consulting", "45"), [("Consulting", 1, 45)]),
        (("inv okafor consulting", "3 hrs"), [("Consulting", 3, 450)]),
        (("inv okafor 10 consulting", "10 hrs"), [("Consulting", 10, 1500)]),
        (("inv okafor 1.500 consulting", "1500"), [("Consulting", 1, 1500)]),
        (("inv okafor 2 x recurring services", "700"), [("Recurring Services", 2, 1400)]),
        (("inv okafor 4 hrs consulting 350", "total"), [("Consulting", 4, 350)]),
        (("inv okafor 500", "bookkeeping"), [("Bookkeeping", 1, 500)]),
        (("inv okafor 500 consulting", "make it 600"), [("Consulting", 1, 600)]),
        (("inv okafor 500 consulting", "change 500 to 650"), [("Consulting", 1, 650)]),
        (("inv okafor 500 consulting", "actually bookkeeping"), [("Bookkeeping", 1, 500)]),
        (("inv okafor 3 scanners", "make it 5"), [("Document Scanner", 5, 1600)]),
        (("inv okafor 500 consulting", "add 2 hrs bookkeeping"), [("Consulting", 1, 500), ("Bookkeeping", 2, 170)]),
        (("inv okafor 500 consulting, 300 webinar", "drop the webinar"), [("Consulting", 1, 500)]),
        (
            ("inv okafor 500 consulting, 2 x webinar", "change consulting to 450"),
            [("Consulting", 1, 450), ("Training:Webinar", 2, 600)],
        ),
    ],
)
def test_answers_and_revisions_leave_one_card_with_the_right_lines(turns, expected):
    payload, chat = after(*turns)
    assert lines(payload) == expected
    assert len(chat.drafts) == 1


def test_a_revision_keeps_everything_else_and_moves_the_due_date():
    before, chat = after("inv okafor 500 consulting class east net 15 [rush]")
    assert chat.payload("date it 6/1") == before | {"TxnDate": "2026-06-01", "DueDate": "2026-06-16"}


@pytest.mark.parametrize(
    "turns",
    [
        ("inv okafor 500 consulting, 300 webinar", "make it 600"),
        ("inv okafor 6 hrs consulting", "make it 8"),
        ("inv okafor 500 consulting", "kestrel"),
        ("inv okafor 500 consulting", "300 webinar"),
        ("inv okafor 500 consulting", "is it 600?"),
        ("inv okafor 500 consulting", "don't make it 600"),
        ("inv okafor 500 consulting; inv kestrel 300 webinar", "make it 600"),
    ],
)
def test_a_revision_with_two_meanings_or_none_stages_nothing(turns):
    chat = Chat()
    chat.say(turns[0])
    assert chat.stages_nothing(turns[1])


def test_a_new_party_starts_a_new_card_that_inherits_nothing():
    payload, chat = after("inv okafor 500 consulting 6/2 [rush]", "kestrel 300 webinar")
    assert (payload["TxnDate"], payload.get("PrivateNote"), len(chat.drafts)) == ("2026-06-15", None, 2)


def test_a_confirmed_card_is_no_longer_revised():
    chat = Chat()
    chat.card("inv okafor 500 consulting")
    chat.card("inv kestrel 300 webinar")
    chat.drafts.pop()
    assert chat.stages_nothing("make it 600")


@pytest.mark.parametrize("text", ["yes", "confirm", "looks good, post it", "approved"])
def test_nothing_typed_confirms(text):
    chat = Chat()
    chat.card("inv okafor 500 consulting")
    assert "Confirm button" in chat.refusal(text)


def test_cancel_discards_the_open_draft():
    chat = Chat()
    chat.card("inv okafor 500 consulting")
    assert isinstance(chat.say("never mind")[0], Discarded)
    assert chat.drafts == []


@pytest.mark.parametrize(
    "text",
    [
        "inv okafor 500 consulting; inv kestrel 300 webinar",
        "inv okafor 500 consulting, kestrel 300 webinar",
        "1. inv okafor 500 consulting\n2. inv kestrel 300 webinar",
        "invoice:\nokafor 500 consulting\nkestrel 300 webinar",
        "okafor inv 500 consulting and also bill kestrel 300 webinar",
    ],
)
def test_each_request_in_a_message_gets_its_own_card(text):
    payloads = [card.plan.writes[0].payload for card in Chat().say(text)]
    assert [(one["CustomerRef"]["name"], lines(one)[0][2]) for one in payloads] == [
        ("Okafor Law Group", Decimal(500)),
        ("Kestrel Robotics, Inc.", Decimal(300)),
    ]


def test_a_request_that_needs_a_question_holds_back_only_itself():
    chat = Chat()
    assert [type(reply) for reply in chat.say("inv okafor 500 consulting; inv sitwell 300 webinar")] == [
        Staged,
        Question,
    ]
    assert chat.payload("housing")["CustomerRef"]["name"] == "Sitwell Housing"


@pytest.mark.parametrize(
    "text",
    [
        "6/1\ninv okafor 500 consulting\ninv kestrel 300 webinar",
        "inv okafor 500 consulting, kestrel 300 webinar, 6/1",
    ],
)
def test_a_date_that_may_be_for_every_request_is_asked_about(text):
    chat = Chat()
    chat.question(text)
    assert {card.plan.writes[0].payload["TxnDate"] for card in chat.say("all of them")} == {"2026-06-01"}


def test_unread_words_in_one_request_hold_back_the_others():
    assert Chat().stages_nothing("inv okafor 500 consulting; inv kestrel 300 webinar, half upfront on those")


def test_words_left_out_on_request_are_shown_as_unused():
    chat = Chat()
    chat.question("inv okafor 500 consulting, nice people")
    (card,) = chat.say("leave it out")
    assert [(segment.text, segment.field) for segment in card.said[0] if segment.field] == [
        ("inv", "action"), ("okafor", "customer"), ("500", "amount"), ("consulting", "item"), ("nice people", "unused"),
    ]  # fmt: skip


def test_an_answer_is_remembered_only_on_request():
    chat = Chat()
    chat.question("inv sitwell 500 consulting")
    chat.card("housing")
    chat.question("inv sitwell 510 consulting")
    chat.card("housing")
    chat.say("remember that")
    plan = chat.card("inv sitwell 520 consulting")
    assert "Sitwell Housing" in plan.title
    assert any("saved rule" in note for note in plan.notes)


def test_naming_another_of_the_firms_companies_stages_nothing():
    chat = Chat(other_companies=("Thames Joinery Ltd",))
    assert "Thames Joinery" in chat.refusal("in thames: inv okafor 500 consulting")


def test_an_exact_name_wins_over_a_choice_that_contains_it():
    payload, _ = after("bill from hartwell 900", "insurance")
    assert payload["Line"][0]["AccountBasedExpenseLineDetail"]["AccountRef"]["name"] == "Insurance"


@pytest.mark.parametrize("tail", ["bounced", "bounced straight away", "refunded since", "voided later"])
def test_a_clause_about_the_same_thing_is_no_request_of_its_own(tail):
    assert Chat().stages_nothing(f"pemberton paid 595, {tail}")


@pytest.mark.parametrize("text", ["add 50", "plus 50", "and 2 hrs"])
def test_an_added_figure_is_a_new_line_and_never_replaces_the_old(text):
    chat = Chat()
    chat.card("inv okafor 500 consulting")
    assert "Which item" in chat.question(text).text


def test_a_new_vendor_starts_a_new_card_too():
    chat = Chat()
    chat.card("paid staples 40 office supplies amex 6/1")
    assert chat.payload("amazon 55 office supplies amex")["TxnDate"] == "2026-06-15"
    assert len(chat.drafts) == 2


def test_a_request_and_a_question_in_one_message_each_get_their_reply():
    assert [type(reply) for reply in Chat().say("inv okafor 500 consulting; bluth balance")] == [Staged, Answer]


def test_stray_words_do_not_rename_a_new_record():
    chat = Chat()
    chat.card("new customer Larkspur Cycles")
    assert chat.stages_nothing("hmm")
