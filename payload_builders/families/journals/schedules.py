"""Stages postings once, or as a schedule with every entry on one card."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from decimal import ROUND_DOWN, Decimal
from itertools import count, islice, takewhile
from typing import NoReturn

from dateutil.relativedelta import relativedelta

from intents.menu.timing import MONTH_ENDS, MONTH_STARTS, SPREADING, STARTS
from intents.request import Value
from intents.tokens import words_of
from payload_builders.families.journals import journal_entries as entries
from payload_builders.families.journals.cadence import (
    MONTHLY,
    Cadence,
    ask_cadence,
    is_month_end,
    is_several_months,
    named_period,
    names_an_end,
    typed_cadence,
    typed_count,
    typed_end,
)
from payload_builders.families.journals.journal_entries import CREDIT, DEBIT, Posting, side_total
from payload_builders.families.journals.journal_words import FIGURES
from payload_builders.families.money.word_order import adjoins, word_before
from payload_builders.form import Form
from payload_builders.outcomes import Choice, Refuse
from payload_builders.plan import Plan
from payload_builders.wording import capitalized, spell_day

MOST_ENTRIES = 120

_REPEATING = ("per_entry", "every", "interval", "length", "entries", "end")
_CENT = Decimal("0.01")


def figure(line: Form) -> Decimal | None:
    """The line's amount, whichever way it was typed. `stage` works out whether it is a total."""
    return next((line.money(slot) for slot in FIGURES if line.peek(slot)), None)


def stage(form: Form, postings: Sequence[Posting], noun: str) -> Plan:
    if not _repeats(form):
        check_stated_total(form, side_total(postings, DEBIT))
        return entries.single_entry(form, postings, noun)
    entries.check_entry(form, postings)
    if form.peek("reversal") or form.peek("reverses") or form.peek("number"):
        raise Refuse("A schedule takes no reversal or entry number. Leave that out, or make the entries one by one.")
    cadence = typed_cadence(form) or _implied_cadence(form)
    if any(one.unit == "year" for one in form.request.of("per_entry")) and any(
        one.unit == "month" for one in form.peek("length")
    ):
        raise Refuse(
            "That gives an amount a year and a length in months. Give the total, or the amount for each month."
        )
    days = _days(form, cadence, side_total(postings, DEBIT))
    is_total = _is_total(form, side_total(postings, DEBIT), len(days))
    parts = _split(postings, len(days)) if is_total else [postings] * len(days)
    total = sum((side_total(part, DEBIT) for part in parts), Decimal(0))
    check_stated_total(form, total)
    heading = entries.header(form)
    for day, part in zip(days, parts, strict=True):
        entries.add_entry(form, day, part, heading)
    each, last = side_total(parts[0], DEBIT), side_total(parts[-1], DEBIT)
    remainder = f" The last is {form.spell(last)}, which takes the remainder." if last != each else ""
    form.note(f"{form.spell(each)} {cadence}, {spell_day(days[0])} to {spell_day(days[-1])}.{remainder}")
    size = f"{len(days)} {'entry' if len(days) == 1 else 'entries'}, {form.spell(total)} in all"
    return form.plan(f"{capitalized(noun)}, {size}: {entries.spell_sides(postings)}")


def check_stated_total(form: Form, total: Decimal) -> None:
    """A figure that no line took states what they all come to."""
    for value in (*form.request.of("total"), *form.request.of("amount")):
        if value not in form.work.read and form.money(value) != total:
            question = f"That comes to {form.spell(total)}, not “{value.quote}”. Which is right?"
            form.agree(question, form.spell(total), otherwise="No, I'll type it again", about=value)


def _repeats(form: Form) -> bool:
    if any(form.request.of(slot) for slot in _REPEATING):
        return True
    when = [*form.peek("date"), *form.peek("period")]
    if any(value.cue in (*STARTS, *SPREADING) and value.cue != "from" for value in when):
        return True
    if (period := _range(form)) and not form.peek("date"):
        if any(verb.cue.startswith(("amort", "spread")) for verb in form.verbs):
            return True
        options = {"One entry, on its last day": False, "One entry for each month": True}
        return form.choose(f"Is “{period.quote}” one entry, or one a month?", options, about=period)
    return False


def _range(form: Form) -> Value | None:
    """A period of several months that says how long the schedule runs."""
    period = next(iter(form.peek("period")), None)
    return period if period and is_several_months(period) else None


def _implied_cadence(form: Form) -> Cadence:
    length = next(iter(form.peek("length") or form.peek("entries")), None)
    if length is None or length.unit == "month":
        return MONTHLY
    if length.unit == "year":
        form.note("The entries are monthly. For one a year, add “yearly”.")
        return MONTHLY
    if length.unit in ("week", "quarter"):
        return Cadence.of(length.unit)
    return ask_cadence(form, "How often are the entries?")


def _days(form: Form, cadence: Cadence, amount: Decimal) -> list[date]:
    times = typed_count(form, cadence)
    start = _start(form, cadence)
    period = _range(form)

    end = typed_end(form, start) or (named_period(form, period)[1] if period and names_an_end(period) else None)
    coming = (cadence.after(start, step) for step in count())
    if end:
        within = len(list(islice(takewhile(lambda day: day <= end, coming), MOST_ENTRIES + 1)))
        if times not in (None, within):
            raise Refuse(f"{times} entries from {spell_day(start)} don't end on {spell_day(end)}. Give one of the two.")
        times = within
    times = times or _times_to_total(form, amount) or _ask_length(form)
    if times > MOST_ENTRIES:
        raise Refuse(f"A schedule has at most {MOST_ENTRIES} entries. Make it quarterly or yearly, or split it in two.")
    return [cadence.after(start, step) for step in range(times)]


def _start(form: Form, cadence: Cadence) -> date:
    cues = {value.cue for value in form.peek("every")}
    period = form.value("period")
    if period and not form.peek("date"):
        first, last = named_period(form, period)
        if cadence.unit != "month":
            form.ask("What date is the first entry?", "date")
        months = cadence.count - 1 if _range(form) else 0
        start = first if cues.intersection(MONTH_STARTS) else min(last, first + relativedelta(months=months, day=31))
    else:
        start = entries.entry_date(form, "What date is the first entry?")
    if (cues.intersection(MONTH_ENDS) and not is_month_end(start)) or (
        cues.intersection(MONTH_STARTS) and start.day > 1
    ):
        raise Refuse(f"{spell_day(start)} isn't the day of the month that you named. Give the first entry's own date.")
    return start


def _times_to_total(form: Form, each: Decimal) -> int | None:
    """Works out "18k at 1,500/mo"."""
    totals = [*form.request.of("total"), *form.request.of("amount")]
    if form.request.of("per_entry") and len(totals) == 1 and totals[0].number and totals[0].number % each == 0:
        return int(totals[0].number / each)
    return None


def _ask_length(form: Form) -> NoReturn:
    choices = [form.adding("12 entries", "length", number=Decimal(12), unit="time", cue="for")]
    if form.intent.name == "journal":
        choices.append(
            Choice("With no end, as a recurring template", replace(form.request, intent="recurring_journal"))
        )
    form.ask("For how long? Type it as “6 months”.", "length", choices)


def _is_total(form: Form, amount: Decimal, times: int) -> bool:
    """The words must say which."""
    amounts = form.request.of("amount")
    if form.request.of("per_entry") or times == 1:
        return False
    is_spread = any(value.cue in SPREADING for slot in ("length", "period") for value in form.peek(slot))
    is_spread = is_spread or any(verb.cue == "spread" for verb in form.verbs)
    # "make it 12 months" changes the length, and leaves the "over" that was typed before it.
    is_revised = any(one.span.message and one.cue in ("", "for") for one in form.peek("length"))
    is_spread = is_spread or (is_revised and not set(SPREADING).isdisjoint(words_of(form.request.messages[0])))
    counts = [*form.peek("entries"), *(one for one in form.peek("length") if one.unit == "time")]
    is_spread = is_spread or any(word_before(form, one) in ("in", "into", "over", "across") for one in counts)
    cadences = [*form.peek("every"), *form.peek("interval")]
    is_rate = any(adjoins(form, one, cadence, ("every",)) for one in amounts for cadence in cadences)
    if not amounts or (is_spread and not is_rate):
        return True
    is_entry_as_typed = form.intent.name == "journal" and bool(cadences)
    if (is_rate or is_entry_as_typed) and not is_spread:
        return False
    options = {
        f"In total, about {form.spell(_share(amount, times))} each": True,
        f"Each entry, {form.spell(amount * times)} in all": False,
    }
    return form.choose(f"Is {form.spell(amount)} the total, or the amount of each of the {times} entries?", options)


def _share(amount: Decimal, times: int) -> Decimal:
    return (amount / times).quantize(_CENT, ROUND_DOWN)


def _split(postings: Sequence[Posting], times: int) -> list[Sequence[Posting]]:
    """Equal entries, rounded down, and the remainder in the last. The heavier side gives up what rounding left over."""
    shares = [replace(one, amount=_share(one.amount, times)) for one in postings]
    gap = side_total(shares, DEBIT) - side_total(shares, CREDIT)
    heavier = [at for at, one in enumerate(shares) if one.side == (DEBIT if gap > 0 else CREDIT)]
    largest = max(heavier, key=lambda at: shares[at].amount)
    shares[largest] = replace(shares[largest], amount=shares[largest].amount - abs(gap))
    if any(one.amount <= 0 for one in shares):
        raise Refuse(f"That is less than a cent for each of {times} entries. Use fewer.")
    last = [
        replace(one, amount=one.amount - share.amount * (times - 1))
        for one, share in zip(postings, shares, strict=True)
    ]
    return [*[shares] * (times - 1), last]
