"""Answers questions about the contracts."""

from datetime import date

from dateutil.relativedelta import relativedelta

from intents.menu.contracts import UNBILLED
from intents.tokens import words_of
from payload_builders.answers.asking import UNCLEAR, is_about, is_asked
from payload_builders.answers.tables import counted
from payload_builders.contracts.billing import dues_between
from payload_builders.contracts.selecting import Selection, selection
from payload_builders.contracts.unbilled import as_unbilled
from payload_builders.families.journals.cadence import named_period
from payload_builders.form import Form
from payload_builders.outcomes import Misread
from payload_builders.plan import Answer, Row, Table
from payload_builders.wording import spell_day


def contracts(form: Form) -> Answer:
    topic, typed = form.cue("topic"), form.value("period")
    if not form.verbs:
        raise Misread(UNCLEAR)
    is_only_named = len(words_of(form.request.messages[0])) <= len(form.request.values) + 1
    if not (is_only_named or is_about(form, ("contracts", "unbilled", "uninvoiced", "active"))):
        raise Misread(
            "To see a contract, type `show` and the customer's contract. To bill it, type `inv … per contract`."
        )
    if topic in ("bill", "invoice") and not is_asked(form):
        raise Misread("To invoice from contracts, type `bill all contracts for` and the month.")
    chosen = selection(form)
    period = named_period(form, typed) if typed else None
    if topic:
        month = form.today.replace(day=1), form.today + relativedelta(day=31)
        return _billing(form, chosen, period or month, only_unbilled=topic in UNBILLED)
    first, last = period or (date.min, date.max)
    is_ending = bool(form.value("ending")) and period is not None
    found = [
        one
        for one in chosen.contracts
        if first <= (one.end or date.max) and ((one.end or date.max) if is_ending else one.start) <= last
    ]
    rows = tuple(Row((one.customer, one.item, one.amount, one.cadence, one.start, one.end, one.terms)) for one in found)
    table = Table(("Customer", "Product", "Amount", "Billed", "Start", "End", "Terms"), rows)
    when = f" {'ending' if is_ending else 'running'} between {spell_day(first)} and {spell_day(last)}" if period else ""
    text = f"{counted(len(found), 'contract').capitalize()}{chosen.whose}{when}."
    return Answer(text, (*([table] if rows else []), *chosen.unreadable_table()))


def _billing(form: Form, chosen: Selection, period: tuple[date, date], *, only_unbilled: bool) -> Answer:
    dues = dues_between(form, chosen.contracts, chosen.names, *period)
    rows = []
    for due in (one for one in dues if not (only_unbilled and one.billed)):
        one = as_unbilled(form, due)
        state = f"Billed on {due.billed}." if due.billed else f"Not billed. {one.remark}".strip()
        rows.append(Row((one.customer, one.product, str(due.period), one.amount, state), due.record))
    left = sum(not due.billed for due in dues)
    text = (
        f"{counted(len(dues), 'contract period').capitalize()}{chosen.whose} began from {spell_day(period[0])} to "
        f"{spell_day(period[1])}"
    )
    text += f", and {left:,} {'is' if left == 1 else 'are'} not billed." if left else ", all billed." if dues else "."
    table = Table(("Customer", "Product", "Period", "Amount", "State"), tuple(rows))
    return Answer(text, (*([table] if rows else []), *chosen.unreadable_table()))


BUILDERS = {"contracts": contracts}
