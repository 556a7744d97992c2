"""What a question's own words say: who does what to whom, and over which days."""

import operator
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from intents.declaration import phrases
from intents.menu import LEXICON
from intents.request import Kind, Value
from intents.tokens import words_of
from intents.values.fiscal import is_said_to_be_fiscal
from intents.vocabulary import english
from intents.vocabulary.calendar import MONTHS
from intents.vocabulary.questions import BOUNDS, EDGES, LISTING, SUMMING
from payload_builders.form import Form
from payload_builders.naming import listed_values, words_between
from payload_builders.outcomes import Misread, Refuse
from payload_builders.wording import listed, spell_day

UNCLEAR = "I couldn't tell what that asks. Try `acme balance`, `open invoices` or `p&l may`."
_DAY = timedelta(days=1)
_WE = frozenset({"we", "i", "weve", "ive"})
_US = frozenset({"us", "me"})
_PERSONAL = frozenset({"for", "to", "from", "with", "at", "by", "pay", "paid", "owe"})
_FIRST_YEAR = 1990
_COMPARISONS = {
    "of": operator.eq,
    "above": operator.gt,
    "at_least": operator.ge,
    "below": operator.lt,
    "at_most": operator.le,
}
_GREETINGS = frozenset({"so", "ok", "hey", "hi", "and", "also", "oh", "btw", "um", "hello", "morning"})
_ASKING = frozenset(
    (
        *LISTING,
        *SUMMING,
        *phrases("what, whats, which, who, whether, check if, status"),
        *phrases("tell me, remind me, let me know"),
    )
)

Bound = tuple[str, Callable[[Decimal, Decimal], bool], Decimal]


@dataclass(frozen=True)
class Days:
    """Either end may be open. With `is_as_of`, the question is about how things stood on the last day."""

    first: date | None = None
    last: date | None = None
    is_as_of: bool = False

    def __bool__(self) -> bool:
        return bool(self.first or self.last)

    def __contains__(self, day: date) -> bool:
        return (self.first or day) <= day <= (self.last or day)

    def __str__(self) -> str:
        if self.first and self.last:
            first, last = spell_day(self.first), spell_day(self.last)
            return f"on {first}" if first == last else f"from {first} to {last}"
        if self.first:
            return f"since {spell_day(self.first)}"
        return f"through {spell_day(self.last)}" if self.last else "at any date"


def said(form: Form, slot: str = "topic") -> list[Value]:
    """The verbs and flags in their order. The same phrase may have been read as either."""
    return sorted([*form.verbs, *form.values(slot)], key=lambda value: value.span)


def phrases_in(form: Form) -> set[str]:
    """Every known phrase in the message, filler included, in English."""
    return {phrase.text for phrase in LEXICON.find(words_between(form, None, None))}


def is_asked(form: Form) -> bool:
    """Whether the message plainly asks, so that it can't be telling of something that happened."""
    opening = [word for word in words_between(form, None, None) if word.isalpha() and word not in _GREETINGS][:2]
    opens = any(" ".join(opening[:count]) in english.QUESTION_OPENERS for count in (1, 2))
    return opens or "?" in form.request.messages[0] or not phrases_in(form).isdisjoint(_ASKING)


def is_about(form: Form, openers: Collection[str]) -> bool:
    """Whether the message asks, or opens with one of these. "They pick up the tab" is part of another request."""
    return is_asked(form) or any(word in openers for word in words_between(form, None, None)[:1])


def we_do(form: Form, verb: Value) -> bool | None:
    """True for "we owe", False for "owes us" and "we are owed", and None where nobody is named."""
    before = [word for word in words_between(form, None, verb)[-3:] if word not in ("still", "already", "currently")]
    is_passive = bool({"are", "am", "were", "been", "get", "got"}.intersection([*before[-2:], *verb.cue.split()]))
    if _US.intersection(words_between(form, verb, None)[:2]):
        return False
    names = [one for one in form.request.values if one.kind is Kind.NAME and one.span < verb.span]
    if _WE.isdisjoint(words_between(form, names[-1], verb) if names else before):
        return None
    return not is_passive


def parties_named(form: Form, *, is_report: bool = False) -> list[Value]:
    """The month in "p&l may" is not May Chen. "Invoices for may" could be either, so that reading stands."""
    values = listed_values(form, "party")
    for value in values:
        word, before = value.quote.casefold(), words_between(form, None, value)[-1:]
        is_closing = not any(map(str.isalpha, words_between(form, value, None))) and _PERSONAL.isdisjoint(before)
        is_month = word in MONTHS and (is_report or is_closing) and before not in (["customer"], ["vendor"])
        is_exact = any(form.books.catalog.indexes[kind].is_exact(words_of(word)) for kind in ("customer", "vendor"))
        if is_month and not value.picked and not is_exact:
            raise Misread(f"“{value.quote}” could be part of a name. If it is, type more of the name.")
    return values


def days_of(form: Form, *, looks_ahead: bool = False) -> Days:
    values = form.values("date")
    spans = [_span(form, value, looks_ahead) for value in values]
    if year := form.value("year"):
        if values or not is_year(form, year):
            raise Misread(f"I couldn't place “{year.quote}”. Type a period like `may 2026`, `q2` or `1/1 to 3/31`.")
        return whole_year(year)
    edges = [EDGES.get(value.cue) for value in values]
    if len(values) > 1:
        return _range(form, values, spans, edges)
    if not values:
        return Days()
    first, last = spans[0]
    if values[0].days_ahead and looks_ahead and not edges[0]:
        return Days(form.today, last)
    return {
        "since": Days(first),
        "after": Days(last + _DAY),
        "before": Days(None, first - _DAY),
        "until": Days(None, last),
        "as_of": Days(None, last, is_as_of=True),
        None: Days(first, last),
    }[edges[0]]


def compared_months(form: Form) -> Days:
    """The days of two months that follow each other, typed in either order."""
    spans = sorted(_span(form, value, False) for value in form.values("date"))
    are_months = all(first.day == 1 and last == first + relativedelta(day=31) for first, last in spans)
    if len(spans) != 2 or not are_months or spans[0][1] + _DAY != spans[1][0]:
        raise Refuse("I can compare a month with the one before it. For others, type `p&l by month` and the period.")
    return Days(spans[0][0], spans[1][1])


def bound(word: str, figure: Decimal) -> Bound:
    return word.replace("_", " "), _COMPARISONS[word], figure


def amount_bounds(form: Form) -> list[Bound]:
    """Those of the amounts that are limits: "over 500", "between 100 and 200"."""
    bounds = []
    for value in filter(is_limit, form.peek("amount")):
        if _is_range(value):
            form.work.read.add(value)
            low, high = sorted(map(Decimal, value.options))
            bounds += [bound("at_least", low), bound("at_most", high)]
        else:
            bounds.append(bound(BOUNDS[value.cue], form.money(value, may_be_zero=True) or Decimal(0)))
    return bounds


def is_limit(amount: Value) -> bool:
    return amount.cue in BOUNDS or _is_range(amount)


def spell_bounds(form: Form, bounds: Sequence[Bound]) -> str:
    return listed([f"{word} {form.spell(amount)}" for word, _, amount in bounds])


def _is_range(amount: Value) -> bool:
    return len(amount.options) == 2 and "range" in (amount.doubt or "")


def is_year(form: Form, value: Value) -> bool:
    return len(value.quote) == 4 and value.quote.isdecimal() and _FIRST_YEAR <= int(value.quote) <= form.today.year + 1


def whole_year(value: Value) -> Days:
    return Days(date(int(value.quote), 1, 1), date(int(value.quote), 12, 31))


def fiscal_year_start(form: Form, day: date) -> date:
    month = form.books.first_month
    return date(day.year - (day.month < month), month, 1)


def _range(form: Form, values: list[Value], spans: list[tuple[date, date]], edges: list[str | None]) -> Days:
    joiners = words_between(form, values[0], values[1])
    is_range = edges[1] in ("until", "before") or edges[0] in ("since", "after") or joiners == ["-"]
    if len(values) > 2 or not is_range:
        raise Misread("I take one period at a time, such as `may`, `q2` or `4/1 to 5/15`. Ask for each in turn.")
    first = spans[0][1] + _DAY if edges[0] == "after" else spans[0][0]
    last = spans[1][0] - _DAY if edges[1] == "before" else spans[1][1]
    if first > last and not _has_year(values[1]) and last + relativedelta(years=1) >= first:
        last += relativedelta(years=1)
    if first > last:
        raise Refuse(f"{spell_day(first)} is after {spell_day(last)}. Type the earlier date first.")
    return Days(first, last)


def _span(form: Form, value: Value, looks_ahead: bool) -> tuple[date, date]:
    """A question is about the past, so a day or month with no year is the latest one. The answer states it."""
    if value.kind is Kind.PERIOD and value.day and value.last:
        first, last = value.day, value.last
        if is_said_to_be_fiscal(value.quote):
            form.settle_year(value)
    else:
        options = [date.fromisoformat(one) for one in value.options]
        past = [one for one in options if one <= form.today]
        only_year_differs = len({(one.month, one.day) for one in options}) == 1
        first = last = max(past) if past and only_year_differs and not looks_ahead else form.day(value) or form.today
    if first > form.today and not looks_ahead and not _has_year(value) and EDGES.get(value.cue) in (None, "since"):
        return first - relativedelta(years=1), last + _DAY - relativedelta(years=1) - _DAY
    return first, last


def _has_year(value: Value) -> bool:
    """Whether the words fix the year, by stating it or by counting from today."""
    words = words_of(value.quote)
    figures = [word for word in words if word.isdigit()]
    is_named = any(word in MONTHS or word in ("q", "h") for word in words)
    if value.kind is Kind.PERIOD:
        return not is_named or bool({"next", "this"}.intersection(words)) or any(len(one) > 1 for one in figures)
    return len(figures) != 2 - is_named
