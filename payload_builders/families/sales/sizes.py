"""Figures that may describe what was sold: the size "4x8", or the "#10" of an envelope."""

from dataclasses import replace
from decimal import Decimal

from intents.request import FIGURES, Kind, Request, Span, Value
from payload_builders.form import Form
from payload_builders.naming import words_between
from payload_builders.outcomes import Choice

_LONGEST_SIDE = 144
_MOST_OBLONG = 4
_MOST_OBLONG_UNSPACED = 10
_LONGEST_STYLE_NUMBER = 3


def question_size(line: Form, name: str, listed: Decimal, *, is_goods: bool, is_new_line: bool = True) -> None:
    """Asks if a quantity and a price could well be two sides."""
    for count, rate in zip(line.peek("quantity"), line.peek("rate"), strict=False):
        if rate.cue != "x" or count.unit or rate.is_money or count.span.message != rate.span.message:
            continue
        span = Span(count.span.message, count.span.start, rate.span.end)
        typed, price = line.request.quote(span), rate.number or Decimal(0)
        short, long = sorted((count.number or Decimal(0), price))
        is_spaced = " " in typed
        is_shaped = long <= _LONGEST_SIDE and long <= short * (_MOST_OBLONG if is_spaced else _MOST_OBLONG_UNSPACED)
        is_likely_price = listed / 2 <= price <= listed * 2 if listed else is_spaced
        if not is_shaped or price == listed or (is_likely_price and not is_goods):
            continue
        if is_new_line and span.message == 0:
            size = Choice("A size, for the description", _describing(line.request, typed, span, count, rate))
        else:
            # These figures took the place of the line's own.
            size = Choice(f"A size: leave it, and I'll type `desc {typed}`", None)
        question = f"Is “{typed}” the size of {name}, or a quantity and a price?"
        line.unless(question, rate, "A quantity and a price", size)


def question_style_number(form: Form, number: Value, noun: str) -> None:
    """Asks if the document's number stands by an item, and is short or comes before that item's figure."""
    for item in form.peek("item"):
        first, second = sorted((item, number), key=lambda one: one.span)
        is_beside = item.span.message == number.span.message
        if not is_beside or not set(words_between(form, first, second)) <= {"#", "no", "number", ".", "("}:
            continue
        figures = (one for one in form.request.values if one.line == item.line and one.kind in FIGURES)
        is_inside = first is item and any(one.span > number.span for one in figures)
        if is_inside or len(number.quote) <= _LONGEST_STYLE_NUMBER:
            typed = f"#{number.quote}"
            described = _describing(form.request, typed, number.span, replace(number, line=item.line))
            question = f"Does “{typed}” describe “{item.quote}”, or is it the {noun}'s number?"
            choice = Choice("Put it in the description", described.swapping(number, None))
            form.unless(question, number, f"The {noun}'s number", choice)


def _describing(request: Request, text: str, span: Span, *figures: Value) -> Request:
    kept = (one for one in request.values if one not in figures)
    return replace(request, values=(*kept, Value(Kind.TEXT, text, span, "description", line=figures[0].line)))
