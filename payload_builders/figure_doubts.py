"""Asks about a typed figure that may mean another sum: in another currency, negative, or in lakhs."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from intents.request import VERB, Kind, Value
from payload_builders.form import Form
from payload_builders.plan import Plan
from payload_builders.records import dig

_SIGNED = ("amount", "total", "price", "gross", "net")
_OPENING, _CLOSING = re.compile(r"\( ?[$£€]?\Z"), re.compile(r" ?\)")
_TRAILING_MINUS = re.compile(r"-(?![\w$>-])")
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN")
_US_AFTER = re.compile(r" *(?:\(|in )?(us)\b", re.IGNORECASE)
_US_BEFORE = re.compile(r"\b(US) *\Z")
_FEW_KYAT = 200
_LAKH = 100_000


def check_currencies(form: Form) -> None:
    currency = form.work.currency
    for value in form.request.values:
        if currency != "USD" and _is_called_us(form, value):
            form.ask_about(
                value, f"“{value.quote}” is in US dollars, and this is kept in {currency}. What is it in {currency}?"
            )
        if value.currency not in (None, currency) and not (value.currency == "$" and currency in _DOLLARS):
            kind = "price" if value.kind is Kind.RATE else "amount"
            form.ask_about(
                value, f"“{value.quote}” isn't in {currency}, which this is kept in. What is the {kind} in {currency}?"
            )


def check_signs(form: Form, plan: Plan) -> None:
    """Accountants write a negative as "(500)" or "500-", which may also be an aside or a dash."""
    typed = sorted((one for one in form.request.values if one.span.end), key=lambda one: one.span)
    for before, value in pairwise([None, *typed]):
        if value is None or value.kind is not Kind.AMOUNT or not value.number or value.slot not in _SIGNED:
            continue
        text = form.request.messages[value.span.message]
        opening, closing = _OPENING.search(text, 0, value.span.start), _CLOSING.match(text, value.span.end)
        if opening and closing and not _is_an_aside(form, plan, before, value):
            written = text[opening.start() : closing.end()]
        elif _TRAILING_MINUS.match(text, value.span.end):
            written = f"{value.quote}-"
        else:
            continue
        question = f"“{written}” is how a negative is written. Book it as a positive {form.spell(value.number)}?"
        form.agree(question, "Yes, it is positive", otherwise="No, I'll type it the other way round", about=value)


def _is_an_aside(form: Form, plan: Plan, before: Value | None, value: Value) -> bool:
    """The count in "pumps (3)", the total in "3 hrs design (450)", and what is paid in "paid 1042 (500)"."""
    lines = [line for write in plan.writes for line in write.payload.get("Line") or ()]
    is_count = any(dig(line, "SalesItemLineDetail", "Qty") == value.number != line.get("Amount") for line in lines)
    is_total = any(one.kind is Kind.QUANTITY and one.line == value.line is not None for one in form.request.values)
    is_paid = before is not None and before.slot != VERB and bool(form.intent.slot[before.slot].settles)
    return is_count or is_total or is_paid


def _is_called_us(form: Form, value: Value) -> bool:
    """Whether a "US" that is part of no name stands by the figure. Elsewhere the word passes as filler."""
    if value.kind not in (Kind.AMOUNT, Kind.RATE) or value.currency not in (None, "$") or not value.span.end:
        return False
    message, start, end = value.span
    text = form.request.messages[message]
    found = _US_AFTER.match(text, end) or (None if text.isupper() else _US_BEFORE.search(text, 0, start))
    names = (one.span for one in form.request.values if one.slot != VERB and one.span.message == message)
    return found is not None and not any(one.start <= found.start(1) < one.end for one in names)


def check_lakhs(form: Form, plan: Plan) -> None:
    """Kyat are spoken of in lakhs, often without the word, and nothing costs 8.50."""
    if form.work.currency != "MMK" or form.request.document:
        return
    for value in form.request.values:
        number = value.number
        is_small = value.kind in (Kind.AMOUNT, Kind.RATE) and number and number < _FEW_KYAT and not value.currency
        if number and is_small and any(number in _sums_in(write.payload) for write in plan.writes):
            in_lakhs = form.changing(form.spell(number * _LAKH), value, number=number * _LAKH, is_money=True)
            form.unless(f"Is “{value.quote}” in lakhs?", value, form.spell(number), in_lakhs)


def _sums_in(node: Any, name: str = "") -> Iterator[Any]:
    if isinstance(node, dict):
        for key, child in node.items():
            yield from _sums_in(child, key)
    elif isinstance(node, list):
        for child in node:
            yield from _sums_in(child)
    elif name in ("Amount", "TotalAmt", "UnitPrice"):
        yield node
