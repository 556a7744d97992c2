"""Figures that stand where a price would, and may be something else: a count, a vintage, minutes or a size."""

from decimal import Decimal

from intents.request import Kind, Value
from intents.tokens import words_of
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.naming import words_between
from payload_builders.outcomes import Choice
from payload_builders.records import dig, money
from payload_builders.wording import spell_number

_HEADCOUNT = 60
_LARGE_COUNT = 100
_FAR_MORE = 50
_RECENT_INVOICES = 200
_YEARS = range(1900, 2100)
_NEAR_YEARS = 12
_FAR_ABOVE_ONE = 5
_FAR_ABOVE_ANY = 10_000


def may_count_heads(line: Form, item: Named, listed: Decimal, value: Value) -> bool:
    """Whether "40 tastings" or "catering for 120" could well be a count, though it would pay for one."""
    number = value.number or Decimal(0)
    is_placed = any(
        words_between(line, name, value) == ["for"] if name.span < value.span else value.leads
        for name in _in_message(line, value)
    )
    if not listed or number == listed or not is_placed:
        return False
    return number <= _HEADCOUNT or number <= 2 * _most_sold(line, item)


def question_stray_figures(line: Form, item: Named, listed: Decimal) -> None:
    for value in (*line.peek("amount"), *line.peek("rate"), *line.peek("price")):
        if value.number and not value.currency and not value.doubt:
            _question_part_of_name(line, item, value)
            _question_suffix(line, item, listed, value)


def warn_of_large_count(line: Form, item: Named, quantity: Decimal) -> None:
    """ "500 business cards @ 65" may count cards, where the item is a box of them."""
    if quantity >= _LARGE_COUNT and 0 < (most := _most_sold(line, item)) * _FAR_MORE <= quantity:
        line.warn(
            f"This is {spell_number(quantity)} of {item.name}. Recent invoices have at most {spell_number(most)}."
        )


def question_number_in_name(form: Form, typed: Value, party: Named) -> None:
    """The 66 of "route 66 signs @ 12", where the customer is Route 66 Diner."""
    name = f" {' '.join(words_of(party.name))} "
    for value in form.peek("amount"):
        first, second = sorted((typed, value), key=lambda one: one.span)
        is_in_name = value.quote.isdecimal() and f" {' '.join(words_of(f'{first.quote} {second.quote}'))} " in name
        if is_in_name and typed.span.message == value.span.message and not words_between(form, first, second):
            question = f"Is “{value.quote}” part of the name {party.name}, or a figure?"
            form.unless(question, value, "A figure", Choice("Part of the name", form.request.swapping(value, None)))


def _in_message(line: Form, value: Value) -> list[Value]:
    return [name for name in line.peek("item") if name.span.message == value.span.message]


def _most_sold(form: Form, item: Named) -> Decimal:
    lines = (line for one in form.books.latest("Invoice", _RECENT_INVOICES) for line in one.get("Line") or ())
    details = (line.get("SalesItemLineDetail") for line in lines)
    counts = (money(one.get("Qty")) for one in details if dig(one, "ItemRef", "value") == item.id)
    return max(counts, default=Decimal(0))


def _question_part_of_name(line: Form, item: Named, value: Value) -> None:
    """The 22 of "6 x 22 shiraz", where the item is 2022 Shiraz."""
    if not value.quote.isdecimal() or value.cue not in ("", "x"):
        return
    for name in _in_message(line, value):
        first, second = sorted((name, value), key=lambda one: one.span)
        untyped = {int(word) for word in words_of(item.name) if word.isdecimal() and word not in words_of(name.quote)}
        if not words_between(line, first, second) and any(_resembles(value, own) for own in untyped):
            without = line.request.swapping(value, None)
            question = f"Is “{value.quote}” part of the item's name, or a figure for {item.name}?"
            line.unless(question, value, "A figure", Choice(f"Part of the name; the item is {item.name}", without))


def _resembles(value: Value, own: int) -> bool:
    typed = int(value.quote)
    if own not in _YEARS:
        return typed == own > _HEADCOUNT
    is_year = abs(typed - own) <= _NEAR_YEARS and typed % 100 != 0
    return is_year or (value.cue == "x" and abs(typed - own % 100) <= _NEAR_YEARS // 2)


def _question_suffix(line: Form, item: Named, listed: Decimal, value: Value) -> None:
    """ "30m" may be minutes, and the "4k" of "2x 4k monitor" a kind of monitor."""
    *_, figure, suffix = ("", "", *words_of(value.quote))
    is_each_piece = value.cue == "x" and "stocked" in item.traits
    most = listed * (_FAR_ABOVE_ONE if is_each_piece else _FAR_ABOVE_ANY)
    if not listed or suffix not in ("k", "m") or not figure.isdecimal() or (value.number or 0) < most:
        return
    price = value.number or Decimal(0)
    if suffix == "m" and value.kind is Kind.AMOUNT:
        as_minutes = {"kind": Kind.QUANTITY, "slot": "quantity", "unit": "minute", "is_money": False}
        other = line.changing("No, it's minutes", value, number=Decimal(int(price)) / 10**6, **as_minutes)
    else:
        other = Choice("No, use the list price", line.request.swapping(value, None))
    question = f"One {item.name} lists at {line.spell(listed)}. Is “{value.quote}” {line.spell(price)}?"
    line.unless(question, value, f"Yes, {line.spell(price)}", other)
