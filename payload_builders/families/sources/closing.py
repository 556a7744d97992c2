"""Closing a month, and reopening one."""

from dataclasses import replace
from datetime import date

from dateutil.relativedelta import relativedelta

from payload_builders.answers.tables import cut
from payload_builders.closing.checklist import checklist
from payload_builders.closing.sign_offs import (
    UNCONNECTED,
    SignOff,
    changes_since,
    digest,
    month_name,
    sign_offs_of,
    snapshot,
)
from payload_builders.form import Form
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Answer, Plan, Row, Table, Write
from payload_builders.statements.keeping import REOPENING, SIGN_OFF
from payload_builders.statements.proving import name_of
from payload_builders.statements.register import kept_in
from payload_builders.statements.statement import total
from payload_builders.wording import listed, spell_day


def close(form: Form) -> Answer | Plan:
    signed = sign_offs_of(form)
    if not form.peek("period"):
        return _overview(form, signed)
    first, last = _month(form)
    month = month_name(last)
    if done := next((one for one in signed if one.last >= last), None):
        return _signed_off(form, done, last)
    flagged = _changes(form, signed[-1]) if signed else []
    found = checklist(form, first, last)
    tables = found.tables(f"Closing {month}")
    if flagged:
        found.blockers.append(
            f"{month_name(signed[-1].last)} was changed in QuickBooks after its sign-off, and must be reopened"
        )
        tables += (_changes_table(flagged),)
    if last >= form.today:
        found.blockers.append("it hasn't ended")
    if found.blockers:
        advice = " Type `tie out` to stage the fixes." if any(not tie.ties for tie in found.ties) else ""
        return Answer(
            f"{month} can't be signed off yet: {listed(list(dict.fromkeys(found.blockers)))}.{advice}", tables
        )
    proved = [
        {
            "Statement": name_of(tie.statement, form.books),
            "Id": tie.statement.id,
            "Closing": tie.statement.closing,
            "Outstanding": total(entry.amount for entry in tie.outstanding),
        }
        | ({} if currency == form.books.home_currency else {"Currency": currency})
        for tie in found.ties
        for currency in [kept_in(form.books, tie.statement.account)]
    ]
    books = digest(sorted(snapshot(form.books, last).items()))
    form.add(Write(SIGN_OFF, "create", {"Through": str(last), "Statements": proved, "Books": books}))
    for warning in found.warnings:
        form.warn(warning)
    form.note(
        "This is Ledgerhand's own sign-off. It doesn't reconcile anything in QuickBooks, or set its closing date."
    )
    plan = form.plan(
        f"Sign off {month}",
        f"Nothing dated up to {spell_day(last)} can then be posted or undone here, until an admin reopens it.",
    )
    return replace(plan, preface=Answer(f"Every statement for {month} ties.", tables))


def close_status(form: Form) -> Answer:
    if not form.verbs:
        raise Misread("To see which months are signed off, type `close status`.")
    found = close(form)
    if isinstance(found, Answer):
        return found
    assert found.preface is not None
    return replace(found.preface, text=f"{found.preface.text} It isn't signed off yet: type `close` and the month.")


def reopen(form: Form) -> Plan:
    _, last = _month(form)
    signed = [one for one in sign_offs_of(form) if one.last >= last]
    if not signed:
        raise Refuse(f"{month_name(last)} isn't signed off, so there is nothing to reopen.")
    reason = form.text("reason")
    if not reason:
        raise Refuse(f"Reopening needs a reason, which is logged. Type `reopen {month_name(last).lower()} because …`.")
    form.add(Write(REOPENING, "create", {"Months": [str(one.last) for one in signed], "Reason": reason}))
    months = listed([month_name(one.last) for one in signed])
    if signed[-1].last > last:
        form.warn(
            f"A change to {month_name(last)} would move the balances of every later month, so this reopens {months}."
        )
    form.note("Only an admin can confirm this. The reason goes in the activity log.")
    return form.plan(f"Reopen {months}", "To close it again, it must be signed off afresh.")


def _month(form: Form) -> tuple[date, date]:
    first, last = form.period("period") or form.ask("Which month?", "period")
    if first.day != 1 or last != first + relativedelta(day=31):
        form.ask_about(form.values("period")[0], "Months are closed and reopened one at a time. Which month?")
    # "December", typed in June, is the one that has been.
    is_coming = first > form.today and not any(letter.isdigit() for letter in form.values("period")[0].quote)
    first -= relativedelta(years=is_coming and "next" not in form.values("period")[0].quote.lower())
    return first, first + relativedelta(day=31)


def _changes(form: Form, signed: SignOff) -> list[Row]:
    return list(
        changes_since(form.fact("sign_off_snapshot", UNCONNECTED, last=str(signed.last)), form.books, signed.last)
    )


def _changes_table(changes: list[Row]) -> Table:
    return cut(Table(("Date", "Change", "Total moved by"), tuple(changes), "Changed in QuickBooks since the sign-off"))


def _signed_off(form: Form, signed: SignOff, last: date) -> Answer:
    month = month_name(signed.last)
    text = f"{month} was signed off by {signed.by} on {spell_day(signed.on)}"
    text += "." if signed.last == last else f", which covers {month_name(last)}."
    if changes := _changes(form, signed):
        advice = f"An admin can `reopen {month.lower()} because …`, so that it is tied out and signed off again."
        return Answer(
            f"{text} It is flagged: it has been changed in QuickBooks since. {advice}", (_changes_table(changes),)
        )
    return Answer(f"{text} Nothing in it has changed since.")


def _overview(form: Form, signed: list[SignOff]) -> Answer:
    latest = signed[-1].last + relativedelta(months=1) if signed else form.today - relativedelta(months=1)
    advice = f"Type `close {month_name(latest).lower()}` for that month's checklist."
    if not signed:
        return Answer(f"No month has been signed off. {advice}")
    snapshots = [form.fact("sign_off_snapshot", UNCONNECTED, last=str(one.last)) for one in signed[-12:]]
    rows = []
    for one, then in zip(signed[-12:], snapshots, strict=True):
        count = sum(1 for _ in changes_since(then, form.books, one.last))
        rows.append(
            Row(
                (
                    month_name(one.last),
                    one.by,
                    one.on,
                    f"Flagged: {count:,} changed in QuickBooks" if count else "Unchanged",
                )
            )
        )
    return Answer(f"These months are signed off. {advice}", (Table(("Month", "By", "On", "Since"), tuple(rows)),))


BUILDERS = {"close": close, "close_status": close_status, "reopen": reopen}
