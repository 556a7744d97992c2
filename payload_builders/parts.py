"""An amount that is part of another: `120 supplies, 20 of that was meals`."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from intents.request import FIGURES, Kind, Request, Value
from intents.tokens import words_of
from intents.vocabulary import english
from payload_builders.form import Form
from payload_builders.naming import fits, words_between
from payload_builders.outcomes import Misread, Refuse

_TAX_WORDS = frozenset({"tax", "taxes", "vat", "gst", "hst"})
_LARGEST_LIKELY_COUNT = 100


def with_parts_apart(form: Form) -> Request:
    """The request with each part taken out of the amount that holds it, so that the lines add up to that amount."""
    request, slots = form.request, form.intent.slot
    figures = [one for one in request.values if one.line is not None and one.kind in FIGURES]
    amounts = [one for one in figures if one.kind is Kind.AMOUNT and english.PART_AFTER[0] in slots[one.slot].after]
    parts = [one for one in amounts if one.cue in english.PARTS] or _implied_parts(form, figures, amounts)
    parts = parts or _bracketed_parts(form, figures, amounts)
    if not parts:
        return request
    lines = {part.line for part in parts}
    names = [one for one in request.values if one.line in lines and slots[one.slot].anchor]
    others = [one for one in figures if one not in parts]
    is_tax = any(not _TAX_WORDS.isdisjoint(words_of(name.quote)[-1:]) for name in names)
    is_clear = names and len(others) == 1 and others[0] in amounts and others[0].line not in lines
    if is_tax or not is_clear or any(_may_be_a_count(form, one) for one in (*parts, *others)):
        raise Misread(f"I can't tell what “{parts[0].quote}” is part of. Give each line its own amount.")
    whole = others[0]
    rest = (whole.number or Decimal(0)) - sum((part.number or 0 for part in parts), Decimal(0))
    if rest <= 0 or any(one.doubt for one in (whole, *parts)):
        raise Refuse(f"“{parts[0].quote}” doesn't fit inside “{whole.quote}”. Give each line its own amount.")
    for part in parts:
        request = request.swapping(part, replace(part, cue="", is_money=True))
    return request.swapping(whole, replace(whole, number=rest, is_money=True))


def _implied_parts(form: Form, figures: Sequence[Value], amounts: Sequence[Value]) -> list[Value]:
    """The 20 of "120 supplies, 20 was meals", if it is said to be part of the 120."""
    if len(figures) != 2 or list(amounts) != list(figures) or form.peek("total"):
        return []
    whole, part = sorted(amounts, key=lambda one: one.span)
    is_told = [words_between(form, one, None)[:1] in (["is"], ["was"]) for one in (whole, part)]
    is_named = any(one.line == part.line and form.intent.slot[one.slot].anchor for one in form.request.values)
    if not is_named or _may_be_a_count(form, whole):
        return []
    if is_told != [False, True] or not part.span.end or (part.number or 0) >= (whole.number or 0):
        return []
    question = f"Is “{part.quote}” part of the “{whole.quote}”?"
    return form.choose(question, {"Yes, part of it": [part], "No, on top of it": []}, preselected=0)


def _bracketed_parts(form: Form, figures: Sequence[Value], amounts: Sequence[Value]) -> list[Value]:
    """The 20 of "200 supplies (20 freight)", if it is said to be part of the 200."""
    parts = [one for one in amounts if _is_bracketed(form, one)]
    wholes = [one for one in figures if one not in parts]
    if not parts or len(wholes) != 1 or wholes[0] not in amounts or form.peek("total"):
        return []
    named = {one.line for one in form.request.values if one.line is not None and form.intent.slot[one.slot].anchor}
    if not {one.line for one in figures} <= named or any(one.line == wholes[0].line for one in parts):
        return []
    is_smaller = sum(one.number or 0 for one in parts) < (wholes[0].number or 0)
    if not is_smaller or any(_may_be_a_count(form, one) for one in figures):
        return []
    question = f"Is what is in brackets part of the “{wholes[0].quote}”?"
    return form.choose(question, {"Yes, part of it": parts, "No, on top of it": []}, preselected=0)


def _is_bracketed(form: Form, value: Value) -> bool:
    before = form.request.messages[value.span.message][: value.span.start]
    return before.rfind("(") > before.rfind(")")


def _may_be_a_count(form: Form, amount: Value) -> bool:
    """As in "1000 setup including 2 pumps"."""
    names = [one for one in form.request.values if one.line == amount.line and form.intent.slot[one.slot].anchor]
    is_small = amount.is_whole_number and (amount.number or 0) <= _LARGEST_LIKELY_COUNT
    is_item = any(fits(form, name, ("item",)) and not fits(form, name, _accounts(form, name)) for name in names)
    return is_small and is_item and amount.cue not in english.PART_AFTER


def _accounts(form: Form, name: Value) -> list[str]:
    return [kind for kind in form.intent.slot[name.slot].catalogs if kind == "account"]
