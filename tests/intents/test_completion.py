"""Completion offers what the sentence has room for, and what it writes is read as that very record."""

from dataclasses import replace
from pathlib import Path

import pytest
import simplejson

from app.conversation import respond
from app.conversation.desk import company_of
from intents.assisting.completion import complete
from intents.assisting.openings import Setting
from intents.menu import LEXICON, MENU
from intents.request import Kind
from intents.tokens import words_of
from payload_builders.plan import Rule
from tests.chat import Chat, company

TESTS = Path(__file__).parents[1]
COMPANIES = [*sorted(TESTS.glob("companies/*.json")), *sorted(TESTS.glob("requests/*.json"))]


def listed(name, record_id, **fields):
    return {"Id": record_id, "SyncToken": "0", "Active": True, "FullyQualifiedName": name, **fields}


def party(name, record_id, **fields):
    return listed(name, record_id, DisplayName=name.rpartition(":")[2], **fields)


@pytest.fixture(scope="module")
def chat():
    data = company("harbor")
    income = {"IncomeAccountRef": data["Item"][-1].get("IncomeAccountRef")}
    data["Customer"] += [
        party("Quarry Works", "901"),
        party("Quarry Works:North Pit", "902", ParentRef={"value": "901"}),
        party("Quarry Gone (deleted)", "903", Active=False),
        party("Old Quarry Inn", "904"),
        party("Quoin #7 [West]", "905"),
        party("Bill Quennell", "906"),
        party("Quiñones & Zoë", "907"),
    ]
    data["Vendor"] += [party("Quartz Supply", "911")]
    data["Item"] += [
        listed("Quality Review", "921", Name="Quality Review", Type="Service", **income),
        listed("Quality Range", "922", Name="Quality Range", Type="Category"),
    ]
    data["Account"] += [
        listed("Quayside Bank", "931", Name="Quayside Bank", AccountType="Bank"),
        listed("Quay Dues", "932", Name="Quay Dues", AccountType="Expense"),
    ]
    return Chat(data)


def offers(chat, text, setting=None):
    """A bar in the text is the caret."""
    before, _, after = text.partition("|")
    return complete(before + after, len(before), company_of(chat.context), setting or Setting())


def names(chat, text, setting=None):
    return [one.entry.name for one in offers(chat, text, setting)]


QUARRIES = ["Quarry Works", "Quarry Works:North Pit", "Old Quarry Inn"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("inv qua", [*QUARRIES, "Quartz Supply", "Quality Review"]),
        ("inv kestrel 300 qua", ["Quality Review"]),
        ("inv qua| 300 bookkeeping", [*QUARRIES, "Quality Review"]),
        ("inv quarry w", QUARRIES[:2]),
        ("inv quarry ", QUARRIES),
        ("inv quar nor", ["Quarry Works:North Pit"]),
        ("inv quinones & z", ["Quiñones & Zoë"]),
        ("bill from qua", ["Quartz Supply", "Quay Dues"]),
        ("paid staples 40 travel from qua", ["Quayside Bank"]),
        ("xfer 50 from checking to the qua", ["Quayside Bank", "Quartz Supply"]),
        ("rcvd 500 from quar", [*QUARRIES, "Quartz Supply"]),
        ("inv kestrel 300 no tax qua", ["Quality Review"]),
        ("je dr rent 900 cr quay", ["Quay Dues", "Quayside Bank"]),
        ("inv kestrel 3k rec ser", ["Recurring Services", "Non-Recurring Services"]),
        ("inv kestrel 3k bookkeeping class ea", ["East"]),
        ("open invoices quarr", QUARRIES),
        ("inv kestrel 300 bookkeeping; bill from quar", ["Quartz Supply"]),
        ("inv kestrel\n" + "2 hrs bookkeeping\n" * 200 + "3 x qua", ["Quality Review"]),
    ],
)
def test_the_sentence_narrows_and_orders_the_names(chat, text, expected):
    assert names(chat, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("", " ", "inv", "inv for", "inv q", "inv kestrel 3k", "inv kestrel 10", "inv qu|arry", "inv quarry works "),
        *("inv kestrel 5 bookkeeping, memo for qua", "inv kestrel [qua", 'inv kestrel desc "the qua', "inv ap@qua"),
        *("inv kestrel 5 bookkeeping due qua", "inv quarry gon", "inv kestrel quality ran"),
    ],
)
def test_nothing_is_offered_where_no_active_name_is_being_typed(chat, text):
    assert names(chat, text) == []


def test_words_with_no_verb_go_on_with_the_question_or_the_draft(chat):
    assert names(chat, "qua", Setting("expense", "paid_from")) == ["Quayside Bank"]
    assert names(chat, "change the item to qua", Setting("invoice")) == ["Quality Review"]
    assert names(chat, "add 2 hrs qua", Setting("invoice")) == ["Quality Review", *QUARRIES]
    assert names(chat, "bill from quar", Setting("invoice", "item")) == ["Quartz Supply"]


def test_the_verb_is_kept_before_a_name_that_starts_like_it(chat):
    assert [(one.text, one.start) for one in offers(chat, "bill quen")] == [("Bill Quennell", len("bill "))]


def test_a_name_that_would_be_misread_is_respelled_or_left_out(chat):
    assert [one.text for one in offers(chat, "inv quoin")] == ["quoin 7 west"]
    alias = Rule("alias", "quarry works", {"kind": "customer", "id": "904"}, "")
    aliased = company_of(replace(chat.context, rules=[alias]))
    assert [one.entry.name for one in complete("inv quarry w", 12, aliased, Setting())] == [QUARRIES[1]]


def records_named(request, catalog):
    slots = MENU[request.intent].slot
    quoted = [(slots[one.slot], words_of(one.quote)) for one in request.values if one.kind is Kind.NAME]
    matches = [catalog.match(slot.catalogs, words, slot.suits, LEXICON.reserved) for slot, words in quoted]
    return [entry for match in filter(None, matches) for entry in match.entries]


@pytest.mark.parametrize("path", COMPANIES, ids=lambda path: path.stem)
def test_an_accepted_completion_is_read_as_exactly_that_record(path):
    read = []
    context = Chat(simplejson.loads(path.read_text(), use_decimal=True), on_read=read.append).context
    catalog, unoffered = context.books.catalog, []
    for kind, verb in {"customer": "inv for", "vendor": "bill from", "item": "estimate", "account": "je dr"}.items():
        for entry in [one for one in catalog.indexes[kind].entries if one.is_active][::3]:
            typed = f"{verb} {entry.name.lower().rstrip('.)')[:-1]}"
            found = [one for one in complete(typed, len(typed), company_of(context), Setting()) if one.entry == entry]
            unoffered += [] if found else [entry.name]
            for one in found:
                respond(f"{typed[: one.start]}{one.text} $310", {}, context)
                assert records_named(read[-1][0], catalog) == [entry], one.text
    # Cut short, a name can spell a verb: "sale", "accrual".
    assert len(unoffered) <= 1, unoffered
