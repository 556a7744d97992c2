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
        (("inv sitwell 500 consulting", "2, and make it 600"), "inv sitwell housing 600 consulting"),
        (("inv okafor 500 consulting", "make it a quote for zephyr"), "estimate zephyr 500 consulting"),
        (("inv okafor 500 consulting to ap@okafor.example", "zephyr instead"), "inv zephyr 500 consulting"),
        (("inv okafor 500 consulting 6/1", "another invoice for 300 webinar"), "inv okafor 300 webinar"),
        (("paid staples 20 postage amex", "up postage by 5"), "paid staples 25 postage amex"),
        (("inv okafor 2 printers, 3 scanners", "remove 3 scanners"), "inv okafor 2 printers"),
        (
            ("inv okafor 5 hrs consulting, 3 hrs bookkeeping", "both at 100"),
            "inv okafor 5 hrs consulting @ 100, 3 hrs bookkeeping @ 100",
        ),
        (("inv okafor 5 hrs consulting, sorry 6",), "inv okafor 6 hrs consulting"),
        (("inv okafor 5 hrs consulting @ 150 actually 160",), "inv okafor 5 hrs consulting @ 160"),
        (("paid staples 40 postage amex, sorry 45 meals",), "paid staples 45 meals amex"),
        (
            ("inv okafor 500 consulting, 300 webinar, sorry consulting is 550",),
            "inv okafor 550 consulting, 300 webinar",
        ),
        (("inv okafor 500 consulting", "actually add 300 webinar"), "inv okafor 500 consulting, 300 webinar"),
        (("inv okafor 500 consulting, actually 300 webinar too",), "inv okafor 500 consulting, 300 webinar"),
        (("show 1029", "due 7/15"), "change 1029 due date to 7/15"),
        (("staples 90 postage amex", "oops visa"), "paid staples 90 postage visa"),
        (("inv okafor 500 consulting", "no its 600"), "inv okafor 600 consulting"),
        (("inv okafor 500 consulting due 7/1", "sorry 7/5"), "inv okafor 500 consulting due 7/5"),
        (("inv okafor 500 consulting 10% off", "make it 15%"), "inv okafor 500 consulting 15% off"),
        (("inv okafor 500 consulting 12/5/25", "use 6/1"), "inv okafor 500 consulting 6/1"),
        (("inv okafor 500 consulting; make it net 15",), "inv okafor 500 consulting net 15"),
        (("inv okafor 500 consulting", "bump it by 50"), "inv okafor 550 consulting"),
        (("inv okafor 4 scanners", "take off 1 scanner"), "inv okafor 3 scanners"),
        (("paid staples 90 postage amex", "visa not amex"), "paid staples 90 postage visa"),
        (("paid staples 90 postage amex, no wait visa",), "paid staples 90 postage visa"),
        (("paid staples 90 postage amex", "put the postage under meals"), "paid staples 90 meals amex"),
        (("paid staples 90 postage amex", "20 of that was meals"), "paid staples 70 postage, 20 meals amex"),
        (("paid staples 90 postage amex; 20 of that was meals",), "paid staples 70 postage, 20 meals amex"),
        (("transfer 50 from checking to savings", "other way round"), "transfer 50 from savings to checking"),
        (("transfer 50 from checking to savings", "from savings to checking"), "transfer 50 from savings to checking"),
        (("je 6/1 dr rent 90 cr amex", "flip it"), "je 6/1 cr rent 90 dr amex 90"),
        (("je 6/1 dr rent 90 cr amex", "credit should be visa"), "je 6/1 dr rent 90 cr visa"),
        (("change 1031 due date to 7/31", "8/15"), "change 1031 due date to 8/15"),
        (
            ("paid bayline 825 equipment loan, 125 interest from checking", "interest was 130"),
            "paid bayline 825 equipment loan, 130 interest from checking",
        ),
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
        ("inv okafor 500 consulting", "send their last invoice"),
        ("foxglove has been paid 500",),
        ("foxglove paid 500 by us",),
        ("okafor sold us 2 scanners",),
        ("pemberton paid 595; foxglove paid 500; both yesterday",),
        ("inv okafor 500 consulting due 7/1", "7/5"),
        ("inv okafor 500 consulting", "change it by 50"),
        ("inv okafor 500 consulting", "paid bluth 300 consulting", "make it 600"),
        ("inv okafor 500 consulting and let them pay next month",),
        ("inv okafor 500 consulting\nlet them pay in 60",),
        ("inv okafor 1000 consulting including 2 printers",),
        ("paid staples 90 postage amex, 20 was meals",),
        ("recognize 12k deferred revenue to recurring revenue over 12 months starting 7/31", "make it 6"),
        ("bluth paid both",),
        ("bluth paid in may",),
        ("bluth paid 1250 in may",),
        ("inv zephyr 2400 rec",),
        ("inv zephyr jun 2 scanner",),
        ("inv okafor 10 hrs consulting net 30 sorry 15",),
        ("was reimbursed 45 travel checking",),
        ("inv okafor 5 hrs consulting, 3 hrs bookkeeping", "move 2 hrs to bookkeeping"),
        ("inv okafor 5 hrs consulting, 3 hrs bookkeeping", "make 2 hrs of consulting senior consulting"),
        ("inv okafor 500 consulting", "300 each"),
        ("inv okafor consulting 500", "rate 100"),
        ("inv okafor 500 consulting", "300 and 200"),
        ("inv okafor 500 consulting", "move it to next month"),
        ("paid staples 100 office supplies, 20 postage amex", "10 of the supplies was meals"),
        ("paid staples 90 postage amex", "20 was on the visa"),
        ("paid staples 90 postage amex", "yesterday too"),
        ("paid staples 90 postage amex", "one more"),
        ("paid staples 90 postage amex", "x2"),
        ("zephyr paid 1000", "500 of that was cash"),
        ("inv okafor 500 consulting", "same but 600"),
        ("paid staples 90 postage amex", "and 12 meals on the visa"),
        ("inv okafor 500 consulting", "new invoice for 300"),
        ("dana repaid 45 travel checking",),
        ("crane 500 legal fees checking",),
        ("equipment loan 5000 checking",),
        ("same on 6/3",),
    ],
)
def test_where_it_could_mean_another_thing_nothing_is_staged(turns):
    chat = Chat()
    for text in turns[:-1]:
        chat.say(text)
    assert chat.stages_nothing(turns[-1])


@pytest.mark.parametrize(
    ("change", "lines"),
    [
        ("make it 12 hrs", "12 hrs consulting, payroll setup 400, 2 printers"),
        ("8 hrs not 10", "8 hrs consulting, payroll setup 400, 2 printers"),
        ("2 more hrs", "12 hrs consulting, payroll setup 400, 2 printers"),
        ("add another printer", "10 hrs consulting, payroll setup 400, 3 printers"),
        ("line 2 should be 450", "10 hrs consulting, payroll setup 450, 2 printers"),
        ("add 50 to payroll setup", "10 hrs consulting, payroll setup 450, 2 printers"),
        ("consulting 12 hrs and payroll setup 450", "12 hrs consulting, payroll setup 450, 2 printers"),
        ("drop the last line", "10 hrs consulting, payroll setup 400"),
        ("no payroll setup", "10 hrs consulting, 2 printers"),
        ("only the consulting", "10 hrs consulting"),
        ("replace payroll setup with tax prep 650", "10 hrs consulting, tax prep 650, 2 printers"),
        ("add tax prep 650 and remove payroll setup", "10 hrs consulting, 2 printers, tax prep 650"),
        (
            "payroll setup and printers are for may",
            "10 hrs consulting, payroll setup 400 for may, 2 printers for may",
        ),
    ],
)
def test_a_change_lands_on_the_line_that_it_points_at(change, lines):
    revised = last_writes("inv okafor 10 hrs consulting, payroll setup 400, 2 printers", change)
    assert revised == last_writes(f"inv okafor {lines}")


def test_a_revision_that_changes_nothing_is_not_passed_off_as_done():
    chat = Chat()
    chat.card("inv okafor 500 consulting, 300 webinar")
    assert isinstance(chat.say("consulting is 500")[0], Question)
