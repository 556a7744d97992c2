"""Replacing, correcting or removing a statement that was imported. The old rows aren't kept, so none can be undone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from payload_builders.closing.sign_offs import check_open, sign_offs_of
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Rule, RuleChange, Write
from payload_builders.statements.causes import quoted
from payload_builders.statements.importing import identified, typed_balance
from payload_builders.statements.keeping import STATEMENT, as_record
from payload_builders.statements.proving import OUTSTANDING, name_of, statements_of, tie_outs
from payload_builders.statements.register import Entry, kept_in
from payload_builders.statements.statement import Line, Statement
from payload_builders.wording import spell_day, spell_money

_IRREVERSIBLE = "The statement's rows as they were are not kept, so this can't be undone. QuickBooks is not changed."
_HOW = (
    "Type it like `correct checking statement line 7 to -45.10`, `… closing balance 1200` "
    "or `remove checking statement`."
)
_MOST_NOTES = 20


def statements_meant(form: Form) -> list[Statement]:
    """Those of the typed account and period, oldest first."""
    account, period = find(form, "account"), form.period("period")
    found = [
        one
        for one in statements_of(form)
        if (not account or one.account == account.id)
        and (not period or (one.first <= period[1] and one.last >= period[0]))
    ]
    if not found:
        which = (f" for {account.name}" if account else "") + (" in that period" if period else "")
        raise Refuse(f"No statement has been imported{which}. Drop its file into the chat: OFX, CSV, XLSX or PDF.")
    return sorted(found, key=lambda one: one.last)


def correct_statement(form: Form) -> Plan:
    is_removal = any(verb.cue.startswith(("remove", "delete")) for verb in form.verbs)
    asked = [slot for slot in ("line", "amount", "opening", "closing") if form.peek(slot)]
    if not form.value("noun") or (
        asked not in ([], ["line"]) if is_removal else not asked or ("line" in asked) != ("amount" in asked)
    ):
        raise Misread(_HOW)
    options = {name_of(one, form.books): one for one in statements_meant(form)[::-1][:MOST_CHOICES]}
    old = form.choose("Which statement?", options) if len(options) > 1 else next(iter(options.values()))
    form.work.currency = kept_in(form.books, old.account)
    if not asked:
        return replacement(form, [old], None)
    account = Named("Account", form.books.get("Account", old.account) or {})
    opening, closing = (typed_balance(form, slot, account) for slot in ("opening", "closing"))
    new = replace(
        old,
        lines=_corrected_lines(form, old) if "line" in asked else old.lines,
        opening=old.opening if opening is None else opening,
        closing=old.closing if closing is None else closing,
    )
    if (new := identified(new)).id == old.id:
        raise Refuse("The statement already says that, so there is nothing to correct.")
    return replacement(form, [old], new)


def _corrected_lines(form: Form, statement: Statement) -> tuple[Line, ...]:
    place = form.number("line")
    wrong = next((line for line in statement.lines if line.place == place), None)
    if wrong is None:
        form.ask_about(form.values("line")[0], f"That statement has no line {place}. Which line is it?")
    if not form.peek("amount"):
        return tuple(line for line in statement.lines if line != wrong)
    amount = round(form.number("amount") or 0 * wrong.amount, 2)
    if amount > 0 > wrong.amount:
        question = f"The statement has {quoted(wrong)} as money out. Which way did the {form.spell(amount)} go?"
        amount = form.choose(question, {"Out": -amount, "In": amount}, 0)
    return tuple(line._replace(amount=amount) if line == wrong else line for line in statement.lines)


def replacement(form: Form, old: Sequence[Statement], new: Statement | None) -> Plan:
    check_open(
        sign_offs_of(form), min(one.first for one in (*old, *filter(None, [new]))), "its statements can't be changed"
    )
    form.add(Write(STATEMENT, "create", {"Removes": [one.id for one in old], "Adds": as_record(new) if new else None}))
    names = "; ".join(name_of(one, form.books) for one in old)
    if new is None:
        form.note("Whatever was booked from it stays in QuickBooks.")
        return form.plan(f"Remove the statement for {names}", _IRREVERSIBLE)
    sign = -1 if "card" in Named("Account", form.books.get("Account", new.account) or {}).traits else 1
    for name, before, after in (("opening", old[0].opening, new.opening), ("closing", old[-1].closing, new.closing)):
        if before != after:
            form.note(f"The {name} balance changes from {form.spell(sign * before)} to {form.spell(sign * after)}.")
    was, now = (Counter(line[1:4] for one in side for line in one.lines) for side in (old, [new]))
    changes = [
        (verb, *line) for verb, lines in (("Removed", was - now), ("Added", now - was)) for line in lines.elements()
    ]
    for verb, day, amount, text in changes[:_MOST_NOTES]:
        form.note(f"{verb}: {spell_day(day)}, “{text}”, {form.spell(amount)}.")
    if len(changes) > _MOST_NOTES:
        form.note(f"And {len(changes) - _MOST_NOTES:,} more rows are removed or added.")
    return form.plan(f"Correct the statement for {names}", _IRREVERSIBLE)


def outstanding(form: Form) -> RuleChange:
    """Only an entry that is in the books can be vouched for, so this is no way to plug a difference."""
    typed = form.value("amount")
    if typed is None or not form.value("state"):
        raise Misread(
            "Type it like `mark 350.00 outstanding in checking`, with the entry's amount or its check's number."
        )
    meant = {one.id for one in statements_meant(form)}
    found: dict[str, tuple[str, Entry]] = {}
    for tie in tie_outs(form):
        if tie.statement.id in meant:
            earlier = [
                one
                for one in tie.register.entries
                if tie.opening_gap and not tie.previous and one.day < tie.statement.first
            ]
            mistaken = [*(double.extra for double in tie.doubles), *(slip.entry for slip in tie.slips)]
            for entry in (*tie.strays, *mistaken, *earlier[::-1]):
                if abs(entry.amount) == abs(typed.number or 0) or entry.number == typed.quote:
                    where = form.books.name("Account", tie.statement.account)
                    amount = spell_money(
                        abs(entry.amount), kept_in(form.books, tie.statement.account), form.books.home_currency
                    )
                    label = f"{entry.label} of {spell_day(entry.day)}, {amount} in {where}"
                    found.setdefault(label, (tie.statement.account, entry))
    if not found:
        raise Refuse(f"No entry for {typed.quote} is missing from a statement. Type `tie out` to see those that are.")
    labels = list(found)[:MOST_CHOICES]
    label = form.choose("Which one is outstanding?", {one: one for one in labels}) if len(labels) > 1 else labels[0]
    account, entry = found[label]
    rule = Rule(
        OUTSTANDING,
        f"{account} {entry.key}",
        {"account": account, "entry": entry.key},
        f"Outstanding until a statement shows it: {label}.",
    )
    return RuleChange(f"Saved. {rule.text}", save=(rule,))
