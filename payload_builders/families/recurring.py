"""New recurring templates. Each wraps the transaction that its family would build for one run."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import count

from intents.menu.timing import SPREADING, STARTS
from intents.request import FIGURES, Kind, Span, Value
from payload_builders import fields
from payload_builders.families import recurrence
from payload_builders.families.bills import bill_payload
from payload_builders.families.cadence import Cadence, ask_cadence, typed_cadence
from payload_builders.families.cost_lines import cost_lines
from payload_builders.families.journal_entries import DEBIT, check_entry, side_total
from payload_builders.families.journals import typed_postings
from payload_builders.families.templates import templates_in
from payload_builders.families.word_order import could_be, has_only_verbs, is_from
from payload_builders.form import Form
from payload_builders.lookup import candidates, find, need
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import TEMPLATES, TRANSACTIONS, dig, money
from payload_builders.sales_form import sales_form
from payload_builders.terms import terms_and_due
from payload_builders.wording import spell_day

_SET_AT_EACH_RUN = ("TxnDate", "DueDate", "AutoDocNumber")
_LONGEST_NAME = 50
_RUNS_UNATTENDED = "QuickBooks will create each one by itself, with no card to confirm."
# Builds one run on a date, and gives its payload, whom or what it is for, and its amount in words.
_Body = Callable[[Form, date], tuple[Record, str, str]]


def _invoice(form: Form, day: date) -> tuple[Record, str, str]:
    customer = need(form, "customer", "Which customer is the recurring invoice for?")
    made = sales_form(form, "Invoice", customer)
    return made.payload | _terms(form, terms_and_due(form, customer, day)), customer.name, made.sale.spell(form)


def _bill(form: Form, day: date) -> tuple[Record, str, str]:
    payload = _terms(form, bill_payload(form, day))
    return (
        payload,
        payload["VendorRef"]["name"],
        form.spell(sum(money(line["Amount"]) for line in payload["Line"]) + Decimal(0)),
    )


def _terms(form: Form, payload: Record) -> Record:
    if form.peek("terms") and "SalesTermRef" not in payload:
        raise Refuse(
            "A template takes its due dates from terms, and QuickBooks has none of that length. Add them there first."
        )
    return payload


def _expense(form: Form, _day: date) -> tuple[Record, str, str]:
    payee = find(form, "vendor")
    payload = ({"EntityRef": payee.ref | {"type": payee.entity}} if payee else {}) | fields.currency(form, payee)
    lines, total = cost_lines(form, payee, is_paid=True)
    only = candidates(form, form.intent.slot["paid_from"])
    paying = need(form, "paid_from", "Which account pays it?", [one.id for one in only] if len(only) == 1 else ())
    is_check = any(value.cue.endswith("check") for value in form.peek("every"))
    how = "CreditCard" if "card" in paying.traits else "Check" if is_check else "Cash"
    payload |= {"AccountRef": paying.ref, "PaymentType": how} | lines | fields.location(form)
    return payload, payee.name if payee else paying.name, form.spell(total)


def _transfer(form: Form, _day: date) -> tuple[Record, str, str]:
    source, target = need(form, "from_account", "From which account?"), need(form, "to_account", "To which account?")
    if source == target:
        raise Refuse(f"{source.name} is at both ends of the transfer. Name two accounts.")
    if any(dig(one.record, "CurrencyRef", "value") not in (None, form.work.currency) for one in (source, target)):
        raise Refuse("A transfer between currencies needs each day's rate, so it can't recur. Record each one.")
    amount = form.need_money("amount")
    payload = {"FromAccountRef": source.ref, "ToAccountRef": target.ref, "Amount": amount}
    return payload, f"{source.name} to {target.name}", form.spell(amount)


def _journal(form: Form, _day: date) -> tuple[Record, str, str]:
    postings = typed_postings(form)
    check_entry(form, postings)
    debited = next(one.account.name for one in postings if one.side == DEBIT)
    return {"Line": [one.payload() for one in postings]}, debited, form.spell(side_total(postings, DEBIT))


def _builder(entity: str, body: _Body) -> Callable[[Form], Plan]:
    def build(form: Form) -> Plan:
        _check_reading(form, entity)
        cadence = (
            typed_cadence(form) or recurrence.weekday_cadence(form) or ask_cadence(form, "How often does it repeat?")
        )
        start, day_of_month = recurrence.first_run(form, cadence)
        schedule = recurrence.schedule_info(cadence, start, day_of_month) | recurrence.ending(form, cadence, start)
        _check_amount_is_each_runs(form)
        payload, subject, amount = body(_one_run(form, cadence, start), start)
        payload = {name: one for name, one in payload.items() if name not in _SET_AT_EACH_RUN} | fields.private_note(
            form
        )
        for name in _SET_AT_EACH_RUN:
            form.work.sources.pop(name, None)
        info = {"Name": _name(form, entity, subject, cadence), "RecurType": "Automated", "Active": True}
        form.add(Write(TEMPLATES, "create", {entity: payload | {"RecurringInfo": info | {"ScheduleInfo": schedule}}}))
        form.note(_RUNS_UNATTENDED)
        return form.plan(f"Recurring {TRANSACTIONS[entity]}, {subject}, {amount} {cadence} from {spell_day(start)}")

    return build


def _check_reading(form: Form, entity: str) -> None:
    recurrence.check_roles(form)
    is_said = any(form.request.of(slot) for slot in ("every", "interval", "per_entry")) or recurrence.weekday_cadence(
        form
    )
    is_implied = any(
        value.cue in STARTS and value.cue != "from" for slot in ("date", "period") for value in form.peek(slot)
    )
    if not is_said and not is_implied and form.request.read_by == "shorthand":
        raise Misread("To make it repeat, say how often and from when, as in `monthly starting 7/1`.")
    if entity == "Bill" and has_only_verbs(form, ("bill",)):
        named = next(iter(form.peek("vendor")), None)
        if named is None or (not is_from(form, named) and could_be(form, named, "customer", read_as="vendor")):
            form.agree(
                "Is that a recurring bill from a vendor?", "Yes, from the vendor", otherwise="No, it's for a customer"
            )


def _check_amount_is_each_runs(form: Form) -> None:
    is_spread = any(value.cue in SPREADING for value in form.peek("length")) and not form.request.of("per_entry")
    if is_spread or form.request.of("total"):
        question = "A template repeats one amount. Is the amount that you typed for each time?"
        form.agree(question, "Yes, each time", otherwise="No, I'll type the amount for each time")


def _one_run(form: Form, cadence: Cadence, start: date) -> Form:
    """The request as the family's own builder expects it: a date, and "500/mo" as an amount."""
    values = [value for value in form.request.values if value.slot not in ("period", "per_entry")]
    for rate in form.request.of("per_entry"):
        is_alone = not any(one.kind in FIGURES and one.line == rate.line and one.line is not None for one in values)
        values.append(replace(rate, kind=Kind.AMOUNT, slot="amount", unit="", cue="", is_money=is_alone))
        form.work.read.add(rate)
    # A question about the run goes on from this request, so it must still say all that the typed one did.
    added = [
        Value(Kind.QUANTITY, str(cadence), Span(0, 0, 0), "interval", number=Decimal(cadence.count), unit=cadence.unit)
    ]
    if form.peek("interval"):
        added = []
    if period := next(iter(form.peek("period")), None):
        added += (
            [] if form.peek("date") else [Value(Kind.DATE, period.quote, period.span, "date", "starting", day=start)]
        )
        if (
            period.last
            and (period.last - (period.day or period.last)).days >= recurrence.LAST_DAY
            and not form.peek("end")
        ):
            added.append(Value(Kind.DATE, period.quote, period.span, "end", day=period.last))
    return replace(form, request=replace(form.request, values=(*values, *added)))


def _name(form: Form, entity: str, subject: str, cadence: Cadence) -> str:
    existing = templates_in(form.books)
    taken = {one.name.casefold() for one in existing}
    for one in existing:
        if one.entity == entity and one.is_active and form.books.name(*one.party or ("", "")) == subject:
            form.warn(f"Possible duplicate: {subject} already has the template “{one.name}”.")
    if typed := form.text("template_name"):
        if typed.casefold() in taken or len(typed) > _LONGEST_NAME:
            question = f"A template needs a name of its own, of up to {_LONGEST_NAME} characters. What should it be?"
            form.ask_about(form.values("template_name")[0], question)
        return typed
    endings = (f" {cadence}" + (f" {number}" if number > 1 else "") for number in count(1))
    names = (subject.replace(":", " ")[: _LONGEST_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(name for name in names if name.casefold() not in taken)


BUILDERS = {
    "recurring_invoice": _builder("Invoice", _invoice),
    "recurring_bill": _builder("Bill", _bill),
    "recurring_expense": _builder("Purchase", _expense),
    "recurring_transfer": _builder("Transfer", _transfer),
    "recurring_journal": _builder("JournalEntry", _journal),
}
