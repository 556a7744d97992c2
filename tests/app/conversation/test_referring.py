"""A message that leans on the ones before it."""

import pytest

from app.conversation.turn import Discarded
from tests.chat import Chat


def after(*turns):
    chat = Chat()
    for text in turns:
        chat.say(text)
    return chat


@pytest.mark.parametrize(
    ("first", "then", "plainly"),
    [
        ("inv okafor 5 hrs consulting #77", "same for zephyr", "inv zephyr 5 hrs consulting"),
        ("inv okafor 5 hrs consulting", "same for zephyr but 7 hrs", "inv zephyr 7 hrs consulting"),
        ("paid staples 90 postage amex", "same again on 6/3", "paid staples 90 postage amex 6/3"),
        ("change 1031 due date to 7/31", "same for 1030", "change 1030 due date to 7/31"),
        ("mark 1029 paid", "same for 1030", "mark 1030 paid"),
    ],
)
@pytest.mark.parametrize("is_posted", [False, True])
def test_the_same_for_another_is_a_second_card(first, then, plainly, is_posted):
    chat = after(first)
    chat.drafts = [] if is_posted else chat.drafts
    assert chat.card(then).writes == Chat().card(plainly).writes
    assert chat.turn.replies[0].replaces is None


@pytest.mark.parametrize(
    ("first", "then", "plainly"),
    [
        ("unpaid bills crane", "pay the second one from checking", "pay CW-2340 from checking"),
        ("unpaid bills crane", "pay both from checking", "pay CW-2291 and CW-2340 from checking"),
        ("show 1029", "they paid it yesterday", "mark 1029 paid yesterday"),
        ("bluth balance", "they paid 675", "bluth paid 675"),
        ("bluth balance", "invoice them 300 webinar", "invoice bluth 300 webinar"),
    ],
)
def test_a_pronoun_is_what_was_just_shown(first, then, plainly):
    assert after(first).card(then).writes == Chat().card(plainly).writes


def test_they_is_the_party_of_the_last_card_until_the_talk_moves_on():
    chat = after("inv zephyr 500 consulting")
    assert chat.answer("what do they owe").text == Chat().answer("what does zephyr owe").text
    chat.say("checking balance")
    assert "Zephyr" not in chat.answer("what do they owe").text


@pytest.mark.parametrize(
    "turns",
    [
        ("unpaid bills crane", "pay it from checking"),
        ("show 1029", "they haven't paid it"),
        ("bluth balance", "invoice newco 500 consulting and email them"),
        ("inv zephyr 500 consulting", "they paid 500"),
        ("estimate okafor 500 consulting", "invoice zephyr the same"),
        ("inv okafor 500 consulting", "invoice zephyr again"),
    ],
)
def test_an_unclear_reference_stages_nothing(turns):
    assert after(*turns[:-1]).stages_nothing(turns[-1])


def test_one_of_several_cards_is_named_by_its_place_or_its_party():
    both = "inv okafor 500 consulting; inv zephyr 300 webinar"
    for change in ("the second one is 350", "zephyr is 350", "webinar is 350"):
        assert after(both).card(change).writes == Chat().card("inv zephyr 350 webinar").writes
    assert [card.replaces for card in after(both).say("both net 15")] == ["1", "2"]
    assert after(both).say("drop the first one")[0].drafts == ("1",)


def test_taking_a_card_back_discards_it_or_says_that_it_still_waits():
    assert isinstance(after("void 1028").say("wait, no dont")[0], Discarded)
    assert "still waiting" in after("void 1028").refusal("don't void it yet, I need to ask")
