"""Invoices for the contracts' periods that haven't been billed."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from payload_builders.answers.tables import counted
from payload_builders.contracts.billing import MARK, Due, dues_between, rules_to_save
from payload_builders.contracts.contracts import Contract, Period
from payload_builders.contracts.selecting import selection
from payload_builders.families.journals.cadence import named_period
from payload_builders.families.sales.invoices import invoice
from payload_builders.families.sources.imports import spell_totals
from payload_builders.form import Form
from payload_builders.outcomes import Ask, Misread, Refuse
from payload_builders.plan import Answer, Plan, Row, Table
from payload_builders.records import TEMPLATES, dig
from payload_builders.sheets.batch import Batch, Draft, Entry, Shared
from payload_builders.sheets.drafting import add_terms
from payload_builders.sheets.grid import quoted
from payload_builders.wording import spell_day, spell_money


def bill_contracts(form: Form) -> Plan | Answer:
    if not form.values("action"):
        raise Misread("To invoice from contracts, type `bill all contracts for` and the month.")
    if form.value("send"):
        leave = "Invoices from contracts aren't emailed by their card. Stage them, and `send` them once posted?"
        form.agree(leave, "Yes, only stage them")
    chosen = selection(form)
    first, last = _period(form)
    day, notes = (
        form.day("date"),
        [(value.slot, value.quote) for slot in ("tag", "memo") for value in form.values(slot)],
    )
    form.text("memo")
    contracts = chosen.settled([one for one in chosen.contracts if any(one.periods(first, last))])
    batch, entries, skipped = Batch(form), [], []
    for due in dues_between(form, contracts, chosen.names, first, last):
        outcome = _entry(form, batch, due, day, notes)
        if isinstance(outcome, Entry):
            entries.append(outcome)
        else:
            skipped.append(Row((due.contract.customer, due.contract.item, str(due.period), outcome), due.record))
    when = f"from {spell_day(first)} to {spell_day(last)}"
    text = f"{counted(len(entries) + len(skipped), 'contract period').capitalize()}{chosen.whose} began {when}"
    text += f": {len(entries):,} staged and {len(skipped):,} not." if entries or skipped else "."
    tables = (Table(("Customer", "Product", "Period", "Why"), tuple(skipped), "Not staged"),) if skipped else ()
    answer = Answer(text, tables + chosen.unreadable_table())
    if not entries:
        return answer
    if chosen.unreadable:
        form.warn(f"{counted(len(chosen.unreadable), 'row').capitalize()} of the contracts had to be left out.")
    title = (
        entries[0].plan.title
        if len(entries) == 1
        else f"{len(entries):,} invoices, {spell_totals(entries, form.books.home_currency)}"
    )
    plan = batch.plan(f"{title}, per contract", entries, MARK)
    return replace(
        plan, preface=answer if answer.tables else None, rules=rules_to_save(chosen.names), links=chosen.links
    )


def amount_for(form: Form, contract: Contract, period: Period) -> Decimal:
    """A partial period is asked about. Zero leaves it out."""
    if period.days == period.whole_days:
        return contract.amount
    part, whole = (
        spell_money(one, _currency(form, contract), form.books.home_currency)
        for one in (contract.prorated(period), contract.amount)
    )
    question = (
        f"The contract with {quoted(contract.customer)} for {quoted(contract.item)} covers only {period}, "
        f"{period.days} of the period's {period.whole_days} days. How much is that?"
    )
    options = {f"Prorated, {part}": contract.prorated(period), f"In full, {whole}": contract.amount}
    return form.choose(question, options | {"Nothing": Decimal(0)})


def _currency(form: Form, contract: Contract) -> str:
    return contract.currency if contract.currency and contract.currency != "$" else form.books.home_currency


def _period(form: Form) -> tuple[date, date]:
    if value := form.value("period"):
        return named_period(form, value)
    months = [form.today + relativedelta(months=step, day=1) for step in (0, -1, 1)]
    choices = [form.adding(f"{one:%B %Y}", "period", day=one, last=one + relativedelta(day=31)) for one in months]
    return form.ask("For which month?", "period", choices, 0)


def _entry(form: Form, batch: Batch, due: Due, day: date | None, notes: list[tuple[str, str]]) -> Entry | str:
    """The invoice, or why there is none."""
    contract = due.contract
    if due.ids is None:
        return "Its customer or product isn't in QuickBooks."
    if due.billed:
        return f"Already billed, on {due.billed}."
    for sale, billed in due.maybe:
        question = (
            f"{sale.label.capitalize()} of {spell_day(sale.day)} already has "
            f"{spell_money(billed, _currency(form, contract), form.books.home_currency)} "
            f"of {quoted(contract.item)} for {quoted(contract.customer)}. Is that the contract's bill for {due.period}?"
        )
        if form.choose(question, {"Yes, it is billed": True, "No, bill the contract too": False}, 0):
            return f"Already billed, on {sale.label}."
    if not (amount := amount_for(form, contract, due.period)):
        return "You left this partial period out."
    draft = Draft("invoice")
    draft.add("customer", contract.customer, picked=("customer", due.ids[0]))
    draft.add("date", str(day or due.period.first), day=day or due.period.first)
    draft.add("item", contract.item, 0, picked=("item", due.ids[1]))
    draft.add(
        "amount",
        f"{contract.currency or ''} {amount:f}".strip(),
        0,
        number=amount,
        is_money=True,
        currency=contract.currency,
    )
    draft.add("description", str(due.period), 0)
    for slot, text in notes:
        draft.add(slot, text)
    try:
        if contract.terms:
            add_terms(form, draft, contract.terms)
        entry = batch.built(draft, invoice, contract.place, due.key)
    except Shared as shared:
        shared.put(form)
    except Ask as ask:
        return ask.question
    except Refuse as refusal:
        return str(refusal)
    if day is None:
        form.note("Each invoice is dated on its period's first day. For another day, type `dated` and the day.")
    _warn_of_templates(form, due.ids)
    return entry


def _warn_of_templates(form: Form, ids: tuple[str, str]) -> None:
    for template in (one["Invoice"] for one in form.books.all(TEMPLATES) if "Invoice" in one):
        items = [dig(line, "SalesItemLineDetail", "ItemRef", "value") for line in template.get("Line") or ()]
        info = template.get("RecurringInfo", {})
        if dig(template, "CustomerRef", "value") == ids[0] and ids[1] in items and info.get("Active", True):
            form.warn(f"The recurring template {quoted(info.get('Name', ''))} bills the same customer and product.")


BUILDERS = {"bill_contracts": bill_contracts}
