"""Edits staged cards field by field, and says what is wrong with each result."""

import json
import re
from collections import Counter
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

import simplejson

from app.cards.drawing import draw_card
from app.cards.drawing.changes import changes_between, values_of
from app.cards.drawing.offers import target_of
from app.cards.drawing.values import spelled
from app.conversation import rebuild
from app.conversation.fields import Change, Unfit, change_fields
from app.conversation.memory import ORIGIN
from app.conversation.turn import Draft, Question, Staged
from intents.menu import MENU
from intents.menu.slots import TAX_INCLUDED
from intents.request import Kind
from tests.chat import Chat

REQUESTS = Path(__file__).parents[2] / "requests"
_MOST_QUESTIONS = 3

TAX = {"Tax", "Tax in all", "Subtotal", "Total", "Tax rate", "With tax", "Amounts are", "Tax after discount"}
SUMS = {"Total", "Subtotal", "Tax in all", "With tax", "Tax after discount"}
SCHEDULE = {"Date", "Ends", "Times", "Day of month", "Day of week", "Month", "Starts", "Next"}
# What else may change with a slot: in the card's own fields, and in the same row.
FOLLOWS = {
    "quantity": (SUMS, {"Amount", "With tax"}),
    "rate": (SUMS, {"Amount", "With tax"}),
    "amount": (SUMS | {"Unapplied"}, {"Rate", "With tax"}),
    "discount": (SUMS, {"Amount"}),
    "tax": (TAX, {"With tax"}),
    "tax_code": (TAX, set()),
    "item": (TAX | {"Template name"}, {"Rate", "Amount", "Tax", "With tax"}),
    "account": (TAX | {"Template name"}, {"Tax", "With tax"}),
    "date": ({"Due", "Expires", *SCHEDULE}, set()),
    "terms": ({"Due"}, set()),
    "number": ({"Numbered by QuickBooks", "Print status"}, set()),
    "customer": (TAX | {"Terms", "Due", "Email", "Billing address", "Template name", "Currency"}, set()),
    "vendor": ({"Terms", "Due", "Template name", "Currency"}, set()),
    "paid_from": ({"Paid by", "Print status"}, set()),
    "end": ({"Times"}, set()),
    "entries": ({"Ends"}, set()),
    "from": ({"Template name"}, set()),
    "to": ({"Template name"}, set()),
    "name": ({"Company", "First name", "Last name"}, set()),
}


class Card:
    """A staged card, and the thread that it came from."""

    def __init__(self, chat, staged):
        self.chat, self.staged = chat, staged
        self.stored = simplejson.loads(simplejson.dumps(staged.request))
        self.request = ORIGIN.validate_python(self.stored).request
        self.view = draw_card(staged.plan, chat.context.books, staged.said, self.request)
        self.offers, self.values = self.view["edits"], values_of(self.view)

    def edit(self, answers=(), **typed):
        """Fields are named as in the card's offers, with `_0` for `.0`."""
        return self.change(
            {".".join(key.rsplit("_", 1)) if key[-1].isdigit() else key: one for key, one in typed.items()}, answers
        )

    def change(self, typed, answers=()):
        changes = [Change(key, target_of(self.offers[key]), text) for key, text in typed.items()]
        context = self.chat.context
        made = change_fields(Draft("1", self.stored, ()), changes, answers, context, context)
        if not isinstance(made, Staged):
            return made
        # Confirming builds the stored request again, and must get the same.
        card = Card(self.chat, made)
        assert rebuild(card.stored, context).plan.writes == made.plan.writes
        return card

    def since(self, old):
        return {one["label"]: one["text"] for one in changes_between(old.view, self.view)}


def staged(text, chat=None):
    """None if it makes no single card, even with each question's first choice."""
    chat = chat or Chat()
    chat.memory, chat.drafts = {}, []
    replies = chat.say(text)
    for _ in range(_MOST_QUESTIONS):
        if isinstance(replies[-1], Question) and replies[-1].choices:
            replies = chat.say("1")
    cards = [reply for reply in replies if isinstance(reply, Staged)]
    return Card(chat, cards[0]) if len(cards) == 1 else None


def something_new(card, key, chance):
    """Words for the field, and what the card should then show."""
    offer, context = card.offers[key], card.chat.context
    slot = MENU[card.request.intent].slot[offer["slot"]]
    shown = {value["text"] for value in card.values.values()}
    if slot.name == "tax":
        taxes = [one for one in shown if one in ("Taxable", "Not taxable")]
        if taxes:
            was = next(one["text"] for one in card.values.values() if one.get("edit") == key)
            return ("no tax", "Not taxable") if was == "Taxable" else ("plus tax", "Taxable")
    if slot.kind in (Kind.NAME, Kind.TERMS, Kind.FLAG):
        indexes = context.books.catalog.indexes
        entries = [one for kind in offer.get("catalogs", ()) for one in indexes[kind].entries if one.is_active]
        was = [
            one
            for one in entries
            if any(value.get("edit") == key and value["text"] == one.name for value in card.values.values())
        ]
        # A record of another sort, such as a bundle for a service, makes another sort of card.
        entries = [one for one in entries if not was or (one.kind, one.traits) == (was[0].kind, was[0].traits)]
        names = [
            one.name for one in entries if one.name not in shown and (slot.kind is not Kind.NAME or slot.suits(one))
        ]
        return (chance.choice(names),) * 2 if names else None
    if slot.kind is Kind.DATE:
        is_later = slot.name != "date"
        day = context.today + timedelta(chance.randint(50, 70) if is_later else -chance.randint(1, 4))
        return f"{day:%b} {day.day} {day.year}", spelled(day.isoformat())
    if slot.name in ("quantity", "count", "length", "entries"):
        return (str(chance.choice([7, 11, 13])),) * 2
    if slot.name == "discount":
        return "7%", "Discount, 7%"
    if slot.kind in (Kind.AMOUNT, Kind.RATE):
        number = Decimal(chance.randint(2100, 9900)) / 100
        return str(number), f"{number:.2f}"
    return {
        Kind.TEXT: ("due 5/1, not 20 x",) * 2,
        Kind.NEW_NAME: ("Quillon Works",) * 2,
        Kind.NUMBER: ("7719",) * 2,
        Kind.EMAIL: ("new@example.com",) * 2,
    }.get(slot.kind)


def faults(card, key, new, expected):
    """What is wrong with `new` as the result of changing one field."""
    offer, intent = card.offers[key], MENU[card.request.intent]
    slot = offer["slot"]
    places = [place for place, value in card.values.items() if value.get("edit") == key]
    changed = {
        place
        for place in {*card.values, *new.values}
        if card.values.get(place, {}).get("text") != new.values.get(place, {}).get("text")
    }

    def shows(place):
        text = new.values.get(place, {"text": ""})["text"]
        # A payment names its invoice's own customer, which may be a project of the one typed.
        return (
            text == expected
            or text.startswith(f"{expected}:")
            or (expected[0].isdigit() and re.sub(r"^\D+|\D+$", "", text) == expected)
        )

    is_out_by_a_cent = any("No amount gives exactly" in warning for warning in new.staged.plan.warnings)
    if places and not all(map(shows, places)) and not is_out_by_a_cent:
        yield f"the field doesn't show {expected}"
    if slot in ("reversal", "length", "interval", "total", "interest", "fee", "discount") or (
        "text" in offer and {place.label for place in places} <= {"Total"}
    ):
        # These add, drop or divide whole rows, so only names are held to be as they were.
        names = set() if slot in ("invoice", "bill") else {"Customer", "Vendor", "Payee", "Paid from", "Memo"}
        yield from (
            f"{place} changed"
            for place in changed
            if place.label in names and place in card.values and intent.slot[slot].kind is not Kind.NAME
        )
        return
    places = places or [place for place, value in new.values.items() if value.get("edit") == key and shows(place)]
    if not places:
        yield f"{expected} is nowhere"
    if offer["lines"] and len(offer["lines"]) == 1 and slot != "amount" and len(card.staged.plan.writes) == 1:
        lines = sorted({value.line for value in card.request.values if value.line is not None}) or [0]
        rows = {place.row for place in card.values if place.row}
        if len(rows) == len(lines) and {place.row for place in places} - {0, lines.index(offer["lines"][0]) + 1}:
            yield f"it is on the wrong row: {places}"
    of_card, of_row = FOLLOWS.get(
        {
            "per_entry": "amount",
            "price": "rate",
            "count": "quantity",
            "to_account": "account",
            "new_item": "item",
            "party": "customer",
        }.get(slot, slot),
        (set(), set()),
    )
    own_rows = {(place.section, place.row) for place in places if place.row}
    is_figure = slot in ("amount", "per_entry", "quantity", "rate", "item", "price", "count")
    is_gross = any(value.cue in TAX_INCLUDED for value in card.request.values)
    for place in changed.difference(places):
        is_discount = any(
            one.row == place.row and value["text"].startswith("Discount") for one, value in card.values.items()
        )
        is_allowed = (
            (place.row == 0 and place.label in of_card)
            or ((place.section, place.row) in own_rows and place.label in of_row)
            or (is_figure and is_discount and place.label == "Amount")
            # Every entry balances, and a credit is applied for as much as it is worth.
            or (
                is_figure
                and place.label in ("Debit", "Credit")
                and len({one.row for one in card.values if one.row}) == 2
            )
            or (is_figure and place.section > min(places, default=place).section and place.label in ("Amount", "Total"))
            # What is left once the tax is taken out depends on the tax.
            or (is_gross and slot in ("tax", "tax_code", "customer") and place.label in ("Rate", "Amount"))
            # A loan payment's principal and interest are two rows of one typed line.
            or (card.request.of("interest") and place.label in (offer["label"], "Amount"))
            or (slot == "date" and place.label == "Date")
            # Whom a payment is from, and for how much, decides what it pays.
            or (
                slot in ("amount", "part", "customer", "vendor")
                and card.staged.plan.writes[0].entity in ("Payment", "BillPayment")
                and (place.row or place.label == "Total")
            )
            or (slot == "customer" and not offer["lines"] and place.label in TAX)
            # An account's line has "3 @ 205" in its description.
            or (
                slot == "amount"
                and place.label == "Description"
                and (place.section, place.row) in own_rows
                and (card.request.of("rate") or card.request.of("price") or card.request.of("quantity"))
            )
        )
        if not is_allowed:
            yield f"{place} changed from {card.values.get(place)} to {new.values.get(place)}"


def try_every_field(cards, chance):
    """On each card, and again on what one of its edits made of it."""
    tally, wrong = Counter(), []
    waiting = [(card, True) for card in cards if card]
    for card, is_first in waiting:
        results = []
        for key in card.offers:
            if not (new := something_new(card, key, chance)):
                continue
            made = card.change({key: new[0]})
            tally[type(made).__name__] += 1
            assert not isinstance(made, Unfit), (card.request.messages, key, new)
            if isinstance(made, Card):
                tally[card.request.intent] += 1
                wrong += [(card.request.messages, key, new[0], fault) for fault in faults(card, key, made, new[1])]
                results.append(made)
        waiting += [(chance.choice(results), False)] if is_first and results else []
    return tally, wrong


def examples():
    chat = Chat()
    return (staged(example, chat) for intent in MENU.values() if not intent.reads for example in intent.examples)


def labelled(name, chance, most):
    cases = [json.loads(line) for line in (REQUESTS / f"{name}.jsonl").read_text().splitlines()]
    cases = [case for case in cases if case["want"] == "card" and case["today"] == cases[0]["today"]]
    books = simplejson.loads((REQUESTS / f"{name}.json").read_text(), use_decimal=True)
    chat = Chat(books, date.fromisoformat(cases[0]["today"]))
    return (staged(case["say"][0], chat) for case in chance.sample(cases, min(most, len(cases))))
