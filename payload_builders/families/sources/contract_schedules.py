"""The schedule that recognizes a contract's revenue evenly over its months."""

from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from payload_builders.answers.tables import counted
from payload_builders.contracts.billing import ids_of, key_of, rules_to_save
from payload_builders.contracts.contracts import Contract
from payload_builders.contracts.selecting import Selection, selection
from payload_builders.families.journals.adjustments import recognize
from payload_builders.families.journals.schedules import MOST_ENTRIES
from payload_builders.families.money.usual_accounts import accounts, the_account
from payload_builders.families.sources.contract_invoices import amount_for
from payload_builders.form import Form, Work
from payload_builders.lookup import Named, need
from payload_builders.marks import booked
from payload_builders.outcomes import Ask, Misread, Refuse
from payload_builders.plan import Mark, Plan
from payload_builders.records import dig
from payload_builders.sheets.batch import Draft
from payload_builders.sheets.grid import quoted
from payload_builders.wording import spell_day

_MARK = "contract schedule"
_DEFERRED = ("defer", "unearned", "contract liab")


def recognize_contract(form: Form) -> Plan:
    if not form.values("action"):
        raise Misread("For a contract's schedule, type `set up rev rec for` and the customer's contract.")
    need(form, "customer", "Whose contract?")
    chosen = selection(form)
    contract, ids = _the_contract(form, chosen)
    if (key := key_of(contract, ids)) in booked(form, _MARK):
        raise Refuse("That contract's revenue is already scheduled. To make another schedule, undo that card first.")
    total, months = _total_and_months(form, contract)
    deferred, earned = _accounts(form, ids[1])
    draft = Draft("recognize")
    draft.add("account", deferred.name, picked=("account", deferred.id), cue="from")
    draft.add("to_account", earned.name, picked=("account", earned.id), cue="to")
    draft.add("total", f"{total:f}", number=total, is_money=True)
    draft.add("length", f"{months} months", number=Decimal(months), unit="month", cue="over")
    draft.add("date", "its first month end", day=contract.start + relativedelta(day=31))
    draft.add("party", contract.customer, picked=("customer", ids[0]), cue="customer")
    form.text("memo")
    for value in (*form.values("tag"), *form.values("memo")):
        draft.add(value.slot, value.quote)
    try:
        plan = _in_open_months(form, recognize(draft.form(form, Work(form.books.home_currency))), contract)
    except Ask as ask:
        raise Refuse(
            f"That contract leaves a question: {ask.question} Type `recognize` and its figures instead."
        ) from None
    return replace(
        plan,
        warnings=(*form.work.warnings, *plan.warnings),
        notes=(f"{contract.place}: {form.spell(contract.amount)} {contract.cadence}.", *form.work.notes, *plan.notes),
        from_document=True,
        marks=tuple(Mark(_MARK, key, at) for at in range(len(plan.writes))),
        links=chosen.links,
        rules=rules_to_save(chosen.names),
    )


def _the_contract(form: Form, chosen: Selection) -> tuple[Contract, tuple[str, str]]:
    known = [(one, ids) for one in chosen.settled(chosen.contracts) if (ids := ids_of(one, chosen.names))]
    if not known:
        why = f" Row {chosen.unreadable[0].row} is left out. {chosen.unreadable[0].why}" if chosen.unreadable else ""
        raise Refuse(f"There is no contract{chosen.whose} to schedule.{why}")
    for row in chosen.unreadable:
        form.warn(f"Row {row.row} of the contracts is also theirs, and is left out. {row.why}")
    options = {
        f"{one.item}, {form.spell(one.amount)} {one.cadence} from {spell_day(one.start)} (row {one.row})": (one, ids)
        for one, ids in known
    }
    return known[0] if len(known) == 1 else form.choose(f"Which contract{chosen.whose}?", options)


def _total_and_months(form: Form, contract: Contract) -> tuple[Decimal, int]:
    if contract.currency not in (None, "$", form.books.home_currency):
        raise Refuse(
            f"That contract is in {quoted(contract.currency or '')}, and schedules are in "
            f"{form.books.home_currency} only."
        )
    if contract.end is None:
        raise Refuse("That contract has no end date, so it has no total. Type `recognize`, the amount and the months.")
    term = relativedelta(min(contract.end, date.max - timedelta(days=1)) + timedelta(days=1), contract.start)
    months = 12 * term.years + term.months + bool(term.days)
    if months > MOST_ENTRIES:
        raise Refuse(f"That contract runs over {MOST_ENTRIES} months, which is more than a schedule holds.")
    if term.days:
        question = (
            f"The contract runs {counted(months - 1, 'month')} and {counted(term.days, 'day')}. Spread it evenly?"
        )
        form.agree(question, f"Yes, over {counted(months, 'month')}")
    if contract.months and not term.days and months % contract.months == 0:
        return contract.amount * (months // contract.months), months
    return sum(
        (amount_for(form, contract, one) for one in contract.periods(contract.start, contract.end)), Decimal(0)
    ), months


def _accounts(form: Form, item_id: str) -> tuple[Named, Named]:
    """Revenue that its invoices already put in income would be counted twice."""
    item = form.books.get("Item", item_id) or {}
    sold_to = Named("Account", form.books.get("Account", dig(item, "IncomeAccountRef", "value")) or {})
    if "liability" in sold_to.traits:
        return sold_to, the_account(form, accounts(form, lambda one: "income" in one.traits), "the contract's revenue")
    if "income" not in sold_to.traits:
        raise Refuse(f"{item['Name']} has no income or deferred revenue account. Type `recognize` and the accounts.")
    fitting = accounts(
        form, lambda one: "liability" in one.traits and any(word in one.name.lower() for word in _DEFERRED)
    )
    deferred = the_account(form, fitting, "deferred revenue")
    twice = (
        f"Invoices for {item['Name']} go straight to {sold_to.name}, so a schedule counts the revenue twice "
        f"unless it was moved to {deferred.name}."
    )
    form.agree(f"{twice} Was it?", f"Yes, it is in {deferred.name}")
    form.warn(twice)
    return deferred, sold_to


def _in_open_months(form: Form, plan: Plan, contract: Contract) -> Plan:
    closed = form.books.closed_through
    kept = tuple(one for one in plan.writes if not closed or one.payload["TxnDate"] > closed.isoformat())
    if closed is None or len(kept) in (0, len(plan.writes)):
        return plan
    left_out = (
        f"The books are closed through {spell_day(closed)}, so the first {len(plan.writes) - len(kept)} of the "
        f"{len(plan.writes)} entries are left out."
    )
    total = sum((one.payload["Line"][0]["Amount"] for one in kept), Decimal(0))
    title = f"Recognition for {contract.customer}, {counted(len(kept), 'entry')}, {form.spell(total)} in all"
    return replace(plan, title=title, writes=kept, warnings=(*plan.warnings, left_out), notes=())


BUILDERS = {"recognize_contract": recognize_contract}
