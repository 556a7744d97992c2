"""Reverses a posted journal entry with a new one, which leaves a closed period as it was."""

from datetime import timedelta

from dateutil.relativedelta import relativedelta

from intents.tokens import words_of
from payload_builders import fields
from payload_builders.families.journals.journal_entries import OTHER_SIDE
from payload_builders.form import Form
from payload_builders.outcomes import Misread
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import Transaction
from payload_builders.selection import select
from payload_builders.wording import capitalized, spell_day

_KEPT = ("CurrencyRef", "ExchangeRate", "Adjustment", "GlobalTaxCalculation")


def reverse_entry(form: Form) -> Plan:
    _check_dates(form)
    entry = select(form, ("JournalEntry",))
    day = form.day("date")
    if day is None:
        closed = form.books.closed_through or entry.day
        days = {max(entry.day + relativedelta(months=1, day=1), closed + timedelta(days=1)), max(form.today, entry.day)}
        choices = [form.adding(spell_day(one), "date", day=one, cue="on") for one in sorted(days)]
        form.ask(f"{capitalized(entry.label)} is dated {spell_day(entry.day)}. When is it reversed?", "date", choices)
    if day < entry.day:
        question = f"{spell_day(day)} is before the entry itself, of {spell_day(entry.day)}. When is it reversed?"
        form.ask_about(form.values("date")[0], question)
    lines = reversed_lines(entry)
    for other in form.books.totalling(entry.total):
        if other.entity == entry.entity and other.day >= entry.day and _gist(other.record["Line"]) == _gist(lines):
            form.warn(f"This may be reversed already, by {other.label} of {spell_day(other.day)}.")
    payload = {name: entry.record[name] for name in _KEPT if entry.record.get(name)}
    payload |= {"TxnDate": day.isoformat(), "Line": lines} | fields.private_note(form)
    form.add(Write("JournalEntry", "create", payload))
    return form.plan(f"Reverse {entry.label} of {spell_day(entry.day)}, {form.spell(entry.total)}, on {spell_day(day)}")


def reversed_lines(entry: Transaction) -> list[Record]:
    return [
        {name: line[name] for name in ("Amount", "Description", "DetailType") if name in line}
        | {"JournalEntryLineDetail": detail | {"PostingType": OTHER_SIDE[detail["PostingType"]]}}
        for line in entry.record["Line"]
        if (detail := line.get("JournalEntryLineDetail"))
    ]


def _gist(lines: list[Record]) -> list[tuple[str, str, object]]:
    return sorted(
        (detail["PostingType"], detail["AccountRef"]["value"], line["Amount"])
        for line in lines
        if (detail := line.get("JournalEntryLineDetail"))
    )


def _check_dates(form: Form) -> None:
    """A date with no cue picks the entry if it stands first. Otherwise it is the reversal's."""
    picks, dates = form.peek("record_date"), form.peek("date")
    others = [one for slot in ("record_number", "record_rank", "record_amount") for one in form.peek(slot)]
    if len(form.request.messages) > 1:
        return
    if "it" in words_of(form.request.messages[0]) and not others:
        is_misread = bool(picks)
    elif picks and not picks[0].cue:
        is_misread = any(one.span < picks[0].span for one in (*others, *dates))
    else:
        is_misread = (
            bool(dates) and not picks and not dates[0].cue and not any(one.span < dates[0].span for one in others)
        )
    if is_misread:
        raise Misread("Type it as `reverse` and the entry's number, then `on` and the date.")


BUILDERS = {"reverse_entry": reverse_entry}
