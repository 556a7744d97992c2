"""Whatever the order, spelling or noise, a message gives the card that was asked for, or none."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.conversation.desk import Desk
from app.conversation.memory import Memory
from app.conversation.requests import shorthand, whole_of
from app.conversation.turn import Staged
from intents.menu import MENU
from payload_builders.build import BUILDERS
from tests.chat import Chat, company

PARTS = ["inv", "okafor law", "$1,250.50", "audit support", "dated 6/3", "due 7/9", "[rush]", "class east"]


@given(
    st.permutations(PARTS),
    st.sampled_from([" ", ", ", " - ", "\n", "  "]),
    st.sampled_from([str.lower, str.upper, str.title]),
)
def test_order_separators_and_case_change_nothing(parts, separator, case):
    typed = separator.join(part if part.startswith("[") else case(part) for part in parts)
    assert Chat().payload(typed) == Chat().payload(" ".join(PARTS))


@given(
    st.sampled_from(["half", "not", "less 10", "300", "7/1", "zzyzx", "if", "maybe", "kestrel", "x 2", "€", "twice"]),
    st.integers(0, 4),
)
def test_an_extra_word_never_vanishes(word, position):
    parts = ["inv", "okafor", "$500", "consulting"]
    plain = Chat().payload(" ".join(parts))
    replies = Chat().say(" ".join([*parts[:position], word, *parts[position:]]))
    assert all(reply.plan.writes[0].payload != plain for reply in replies if isinstance(reply, Staged))


VOCABULARY = """inv bill paid pay je dr cr void change to from for due net 30 okafor sitwell staples rent checking
consulting 500 1031 $4.50 3 hrs x @ % 6/1 june no not sorry memo desc " [ ] , ; each total over months every add remove
၅ သိန်း ? - deposit refund transfer reclass recurring monthly new customer last it show balance payroll"""
WORDS = [*VOCABULARY.split(), "\n"]
MESSAGES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=12).map(" ".join) | st.text(min_size=1, max_size=40)


@settings(max_examples=400)
@given(st.lists(MESSAGES.filter(str.strip), min_size=1, max_size=3))
def test_any_text_gets_a_reply(turns):
    chat = Chat()
    for text in turns:
        assert chat.say(text)


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("inv okafor consulting 2k, no wait 2.5k", 2500),
        ("inv okafor 2k consulting, sorry 2.5k", 2500),
        ("inv okafor consulting 900 not 950", 900),
        ("inv okafor consulting not 950, 900", 900),
        ("inv okafor 3 hrs consulting, i mean 4 hrs", 600),
        ("inv kestrel, sorry okafor, 500 consulting", 500),
    ],
)
def test_a_correction_replaces_the_value_of_its_kind(text, amount):
    payload = Chat().payload(text)
    assert (payload["CustomerRef"]["name"], [line["Amount"] for line in payload["Line"]]) == (
        "Okafor Law Group",
        [Decimal(amount)],
    )


@pytest.mark.parametrize(
    "text",
    [
        "don't inv okafor 500 consulting",
        "inv okafor 500 consulting if they sign",
        "should I invoice okafor 500 consulting",
        "inv okafor 500 consulting?",
        "inv okafor 500 consulting. Actually don't.",
        "we will invoice okafor 500 consulting",
        "> inv okafor 500 consulting",
        'they wrote "inv okafor 500 consulting"',
        "the okafor invoice is 600 consulting",
        "inv okafor consulting 500 bookkeeping",
        "inv okafor and kestrel 500 consulting",
        "inv northgate dental 500 consulting",
        "inv okafor 500 consulting 6/1 6/30",
        "inv okafor 500 consulting desc site visit net 15",
        "inv okafor 500 consulting memo PO 4471, 300 bookkeeping",
        "inv okafor 500 consulting, 300 bookkeeping class west",
        "okafor 500 consulting",
    ],
)
def test_what_is_not_plainly_one_request_stages_nothing(text):
    assert Chat().stages_nothing(text)


def test_every_intent_has_a_builder():
    assert MENU.keys() == BUILDERS.keys()


@pytest.mark.parametrize(
    ("name", "example"), [(name, example) for name, one in MENU.items() for example in one.examples]
)
def test_every_example_is_read_whole_as_its_intent(name, example):
    chat = Chat(sources={"report": lambda **_: {"Header": {}, "Columns": {}, "Rows": {}}})
    (part,) = shorthand(whole_of(Desk(example, chat.context, Memory()).scan()))
    assert any(one.request.intent == name and one.is_whole for one in part.readings)
    (reply,) = chat.say(example)
    assert not isinstance(reply, Staged) or reply.request["request"]["intent"] == name


def with_records(**records):
    """Harbor, with more names or other document numbers."""
    data = company("harbor")
    for entity, names in records.items():
        field = "DisplayName" if entity == "Customer" else "Name"
        more = [{field: name, "FullyQualifiedName": name, "Id": f"90{at}"} for at, name in enumerate(names)]
        data[entity] += [data[entity][3] | record for record in more]
    return Chat(data)


@pytest.mark.parametrize(
    "text",
    ["inv okafor 30 min consulting @ 125", "inv okafor 90 min consulting", "inv okafor 45 minutes consulting 125"],
)
def test_minutes_are_never_priced_as_hours_or_pieces_unasked(text):
    chat = Chat()
    assert "minutes" in chat.question(text).text
    assert chat.payload("an hour")["Line"][0]["SalesItemLineDetail"]["Qty"] < 2


@pytest.mark.parametrize(
    "text", ["inv okafor 2 x 1/2 ball valve", "inv 240 elm st 2 hrs consulting", "inv motel 8 consulting $400"]
)
def test_a_name_with_another_number_is_not_its_sibling(text):
    assert with_records(Item=["3/4 Ball Valve"], Customer=["220 Elm St", "Motel 6"]).stages_nothing(text)


def test_a_month_that_is_also_the_only_name_is_asked_about():
    chat = with_records(Customer=["April Nguyen"])
    assert chat.question("inv april 225 consulting").choices[0] == "April Nguyen"
    assert "Description" not in chat.payload("yes")["Line"][0]


@pytest.mark.parametrize("number", ["INV-1028", "inv-1028", "1028", "inv 1028", "#1028"])
def test_a_prefixed_number_is_found_with_or_without_its_prefix(number):
    data = company("harbor")
    for invoice in data["Invoice"]:
        invoice["DocNumber"] = f"INV-{invoice['DocNumber']}"
    assert Chat(data).card(f"void {number}").writes == Chat().card("void 1028").writes


def test_an_exclusion_cannot_be_left_out():
    assert Chat().question("bluth paid except 1016").choices == ("Cancel",)


def test_a_purchase_order_is_no_line_and_can_go_in_the_note():
    chat = Chat()
    chat.question("inv okafor 500 consulting PO 4471")
    payload = chat.payload("private note")
    assert (len(payload["Line"]), payload["PrivateNote"]) == (1, "PO 4471")


def test_a_message_with_too_many_readings_is_refused():
    assert "smaller parts" in Chat().refusal("inv " + "1 " * 1900)


@pytest.mark.parametrize(
    ("text", "plainly"),
    [
        ("inv okafor 3 months recurring services @ 200", "inv okafor 3 x recurring services @ 200"),
        ("inv okafor an hour and a half of consulting", "inv okafor 1.5 hrs consulting"),
        ("inv okafor 500 consulting and give them 60 days to pay", "inv okafor 500 consulting net 60"),
        ("inv okafor 500 consulting for may, 2 printers", "inv okafor 500 consulting for may, 2 x printers"),
        ("inv okafor 2400 rec svcs", "inv okafor 2400 recurring services"),
        ("inv okafor 3 label printers $420", "inv okafor 3 x label printer"),
        ("bluth paid last month's invoice", "bluth paid invoice 1016"),
        ("dana reimbursed us 45 travel to checking", "refund from dana 45 travel to checking"),
        ("uber 18 travel visa\ndelta 420 airfare amex", "paid uber 18 travel visa\npaid delta 420 airfare amex"),
    ],
)
def test_a_looser_wording_gives_the_same_cards(text, plainly):
    loose, plain = ([card.plan.writes for card in Chat().say(one)] for one in (text, plainly))
    assert loose == plain
