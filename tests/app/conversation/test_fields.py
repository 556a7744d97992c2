"""Changing a field in place: it becomes what was typed, and only what follows from it changes."""

import random
from dataclasses import replace

import pytest

from app.conversation.fields import Answered, Doubt, Unfit
from app.conversation.turn import Refusal
from tests.app.conversation.editing import REQUESTS, Card, examples, labelled, staged, try_every_field
from tests.chat import Chat, company


def test_every_field_of_every_example_becomes_what_was_typed_and_only_what_follows_changes():
    tally, wrong = try_every_field(examples(), random.Random(8))
    assert wrong == []
    assert tally["Card"] > 0.85 * (tally["Card"] + tally["Doubt"] + tally["Refusal"]) > 700
    everyday = ("invoice", "bill", "expense", "payment", "bill_payment", "transfer", "journal", "recognize", "edit")
    assert all(tally[intent] for intent in everyday)


@pytest.mark.parametrize("name", sorted(path.stem for path in REQUESTS.glob("*.jsonl")))
def test_the_same_holds_of_requests_to_other_companies(name):
    chance = random.Random(8)
    tally, wrong = try_every_field(labelled(name, chance, most=8), chance)
    assert wrong == []
    assert tally["Card"] > 30


def test_an_invoice_offers_its_defaults_and_unset_fields_but_not_its_total():
    card = staged("inv kestrel 6 hrs cfo advisory")
    shown = {place.label: value.get("edit") for place, value in card.values.items()}
    assert [label for label, key in shown.items() if key is None] == ["Total"]
    assert {"Date", "Terms", "Due", "Email", "Item", "Qty", "Rate", "Amount", "Tax"} <= shown.keys()
    unset = {key for key, offer in card.offers.items() if not offer.get("is_shown")}
    assert unset == {"memo", "message", "number", "class.0", "description.0", "discount"}


@pytest.mark.parametrize(
    ("typed", "row"),
    [
        ({"quantity_1": "4"}, {"Qty, row 2": "4", "Amount, row 2": "340.00"}),
        ({"rate_1": "90/hr"}, {"Rate, row 2": "90.00", "Amount, row 2": "1,080.00"}),
        ({"amount_1": "1.2k"}, {"Rate, row 2": "100.00", "Amount, row 2": "1,200.00"}),
        ({"amount_0": "12"}, {"Rate, row 1": "12.00", "Amount, row 1": "12.00"}),
        (
            {"quantity_1": "10", "amount_1": "1k"},
            {"Qty, row 2": "10", "Rate, row 2": "100.00", "Amount, row 2": "1,000.00"},
        ),
        ({"rate_1": "50", "quantity_1": "2"}, {"Qty, row 2": "2", "Rate, row 2": "50.00", "Amount, row 2": "100.00"}),
    ],
)
def test_a_lines_figures_follow_each_other_and_a_stated_total_gives_way(typed, row):
    card = staged("invoice ironwood: bookkeeping 400, 12 hrs bookkeeping @ 85, total 1420")
    changed = card.edit(**typed).since(card)
    assert changed.pop("Total") != "$1,420.00"
    assert changed == row


def test_a_bare_number_keeps_its_meaning_beside_a_new_item():
    card = staged("inv kestrel 3 label printers")
    assert "Qty" not in card.edit(item_0="cfo advisory").since(card)


@pytest.mark.parametrize(
    ("field", "text"),
    [
        *(("amount_0", text) for text in ("fri", "500 600", "less 10", "+50", "500 due 6/30", "10%", "3 hrs", "")),
        *(("date", text) for text in ("2.5k", "6/1 6/2", "not 6/1", "")),
        *(("email", "nobody"), ("number", "10 42"), ("tax_0", "maybe"), ("customer", ""), ("quantity_0", "$5")),
    ],
)
def test_words_that_are_not_one_value_of_the_field_go_nowhere(field, text):
    assert isinstance(staged("inv kestrel 6 hrs cfo advisory").edit(**{field: text}), Unfit)


def test_a_doubt_is_asked_and_its_answer_counts_only_for_that_question():
    card = staged("inv kestrel 6 hrs cfo advisory")
    doubt = card.edit(date="next friday")
    assert doubt.choices == ("Jun 19, 2026", "Jun 26, 2026")
    assert card.edit([Answered("Something else?", doubt.choices[1])], date="next friday") == doubt
    answered = card.edit([Answered(doubt.text, doubt.choices[1])], date="next friday")
    assert answered.since(card)["Date"] == "June 26, 2026"

    price = card.edit(item_0="general services")
    assert price.takes_words
    assert card.edit([Answered(price.text, "70")], item_0="general services").since(card)["Amount"] == "420.00"


def test_an_unknown_name_is_created_only_when_asked():
    card = staged("inv kestrel 6 hrs cfo advisory")
    doubt = card.edit(customer="Quillon Works")
    (create,) = (choice for choice in doubt.choices if choice.startswith("Create"))
    made = card.edit([Answered(doubt.text, create)], customer="Quillon Works")
    assert [write.entity for write in made.staged.plan.writes] == ["Customer", "Invoice"]
    assert not {"Date", "Item", "Amount"} & made.since(card).keys()


def test_an_entry_of_three_lines_must_still_balance():
    card = staged("je 5/31 dr legal fees 100, dr rent 200, cr accrued liabilities 300")
    assert isinstance(card.edit(amount_0="150"), Refusal | Doubt)
    changed = card.edit(amount_0="150", amount_2="350").since(card)
    assert changed == {"Debit, row 1": "150.00", "Credit, row 3": "350.00", "Total": "$350.00"}


def test_a_value_typed_once_for_all_lines_changes_on_one_and_optional_fields_clear():
    card = staged("inv kestrel 2 label printers, 1 document scanner, no tax, tag [hold] memo call first")
    changed = card.edit(tax_1="taxable").since(card)
    assert changed["Tax, row 2"] == "Taxable"
    assert "Tax, row 1" not in changed
    assert card.edit(memo="").since(card) == {"Memo": ""}


def test_a_schedule_changes_by_its_total_its_length_and_its_start():
    card = staged("recognize 18k deferred revenue to recurring revenue over 12 months starting 7/31")
    assert card.view["sections"][0]["totals"][-1]["edit"] == "amount"
    writes = card.edit(amount="24k", length="6", date="aug 31").staged.plan.writes
    assert [write.payload["Line"][0]["Amount"] for write in writes] == [4000] * 6
    assert (writes[0].payload["TxnDate"], writes[-1].payload["TxnDate"]) == ("2026-08-31", "2027-01-31")


def test_a_closed_period_is_refused():
    books = company("harbor")
    books["Preferences"]["AccountingInfoPrefs"]["BookCloseDate"] = "2026-05-31"
    refusal = staged("inv kestrel 6 hrs cfo advisory", Chat(books)).edit(date="5/20")
    assert isinstance(refusal, Refusal)
    assert "closed" in refusal.text


def test_figures_from_a_source_and_a_void_offer_nothing():
    card = staged("inv kestrel 6 hrs cfo advisory")
    imported = replace(card.staged, plan=replace(card.staged.plan, from_document=True))
    assert Card(card.chat, imported).offers == staged("void 1028").offers == {}


def test_a_line_whose_tax_was_taken_out_keeps_its_amount_when_its_text_changes():
    card = staged("paid deptford 120 stationery 20% vat from current", Chat("thames"))
    assert card.edit(description_0="toner").since(card) == {"Description": "toner"}
    assert [place.label for place, value in card.values.items() if value.get("edit") == "amount.0"] == ["With tax"]


def test_two_values_of_one_slot_and_line_are_neither_of_them_offered():
    assert list(staged("change 1031 to 1500 and add late fee 35").offers) == ["item.0"]
