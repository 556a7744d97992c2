"""A correction changes the thing it is about, or nothing."""

import pytest

from app.conversation.turn import Question
from tests.chat import Chat


def last_writes(*turns):
    chat = Chat()
    for text in turns[:-1]:
        chat.say(text)
    return chat.card(turns[-1]).writes


@pytest.mark.parametrize(
    ("turns", "plainly"),
    [
        (("void 1028 no 1029",), "void 1029"),
        (("void 1028", "sorry 1029"), "void 1029"),
        (("void 1028", "1029 not 1028"), "void 1029"),
        (("void 1028", "and 1029"), "void 1028 and 1029"),
        (("inv okafor 500 consulting no 550",), "inv okafor 550 consulting"),
        (("inv okafor 500 consulting", "no 550"), "inv okafor 550 consulting"),
        (("inv okafor 500 consulting net 30", "60 not 30"), "inv okafor 500 consulting net 60"),
        (("inv okafor 3 scanners @ 300", "290 not 300"), "inv okafor 3 scanners @ 290"),
        (("inv okafor 3 scanners @ 300", "price is 290"), "inv okafor 3 scanners @ 290"),
        (("inv okafor 500 consulting 6/1 due 7/1", "7/5 not 7/1"), "inv okafor 500 consulting 6/1 due 7/5"),
        (("inv okafor 500 consulting", "by 7/1"), "inv okafor 500 consulting due 7/1"),
        (("foxglove paid 500 check 552", "553 not 552"), "foxglove paid 500 check 553"),
        (("paid staples 90 6350 amex", "6750 not 6350"), "paid staples 90 postage amex"),
        (("paid staples 90 postage amex", "the visa one"), "paid staples 90 postage visa"),
        (("inv okafor 500 consulting", "change 1031 due to 7/31"), "change 1031 due to 7/31"),
        (("inv okafor 500 consulting", "inv kestrel 450 webinar", "change okafor to 350"), "inv okafor 350 consulting"),
        (("inv sitwell 500 consulting", "the second one"), "inv sitwell housing 500 consulting"),
    ],
)
def test_it_gives_what_saying_it_plainly_gives(turns, plainly):
    assert last_writes(*turns) == last_writes(plainly)


@pytest.mark.parametrize(
    "turns",
    [
        ("void 1028 duplicate of 1029",),
        ("void 1028 to 1031",),
        ("inv okafor 500 consulting 6/1 sorry 2",),
        ("inv okafor 500 consulting net 30 sorry 45",),
        ("inv okafor 500 consulting", "350 not 300"),
        ("foxglove paid 500", "ck 552", "sorry 553"),
        ("paid staples 90 postage amex", "6350"),
        ("inv okafor 500 consulting", "another 100"),
        ("foxglove paid 500", "another 200 yesterday"),
        ("inv okafor 4 scanners", "take off 1 scanner"),
        ("inv okafor 500 consulting", "send their last invoice"),
        ("foxglove has been paid 500",),
        ("foxglove paid 500 by us",),
        ("okafor sold us 2 scanners",),
        ("pemberton paid 595; foxglove paid 500; both yesterday",),
    ],
)
def test_where_it_could_mean_another_thing_nothing_is_staged(turns):
    chat = Chat()
    for text in turns[:-1]:
        chat.say(text)
    assert chat.stages_nothing(turns[-1])


def test_a_revision_that_changes_nothing_is_not_passed_off_as_done():
    chat = Chat()
    chat.card("inv okafor 500 consulting, 300 webinar")
    assert isinstance(chat.say("just consulting")[0], Question)
