"""New recurring templates. Each wraps the transaction that its family would build for one run."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from decimal import Decimal
from itertools import count
from textwrap import shorten

from intents.menu.timing import SPREADING, STARTS
from intents.request import FIGURES, Kind, Span, Value
from payload_builders import fields
from payload_builders.families.journals.cadence import Cadence, ask_cadence, typed_cadence
from payload_builders.families.journals.journal_entries import DEBIT, check_entry, side_total
from payload_builders.families.journals.journals import typed_postings
from payload_builders.families.money.bills import bill_payload
from payload_builders.families.money.cost_lines import cost_lines
from payload_builders.families.money.expenses import purchase_header
from payload_builders.families.money.loans import is_loan
from payload_builders.families.money.usual_accounts import paying_account
from payload_builders.families.money.word_order import could_be, has_only_verbs, is_from
from payload_builders.families.recurring import recurrence
from payload_builders.families.recurring.templates import templates_in
from payload_builders.families.sales.sales_form import sales_form
from payload_builders.form import Form
from payload_builders.lookup import find, need
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import TEMPLATES, TRANSACTIONS, dig, money
from payload_builders.terms import terms_and_due
from payload_builders.wording import spell_day

_SET_AT_EACH_RUN = ("TxnDate", "DueDate", "AutoDocNumber")
_LONGEST_NAME = 50
_RUNS_UNATTENDED = "QuickBooks will create each one by itself, with no card to confirm."
# Builds one run on a date, and gives its payload, whom or what it is for, and its amount in words.
_Body = Callable[[Form, date], tuple[Record, str, str]]


def _invoice(form: Form, day: date) -> tuple[Record, str, str]:
    _check_party_is_customer(form)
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
    payload = fields.currency(form, payee)
    lines, total = cost_lines(form, payee, is_paid=True)

    is_check = any(value.cue.endswith("check") for value in form.peek("every"))
    paying = paying_account(form, payee, "check" if is_check else None, "Which account pays it?")
    payload |= purchase_header(paying, payee, is_check=is_check) | lines | fields.location(form)
    return payload, payee.name if payee else paying.name, form.spell(total)


def _transfer(form: Form, _day: date) -> tuple[Record, str, str]:
    source, target = need(form, "from", "From which account?"), need(form, "to", "To which account?")
    if source == target:
        raise Refuse(f"{source.name} is at both ends of the transfer. Name two accounts.")
    if any(dig(one.record, "CurrencyRef", "value") not in (None, form.work.currency) for one in (source, target)):
        raise Refuse("A transfer between currencies needs each day's rate, so it can't recur. Record each one.")
    amount = form.need_money("amount")
    if is_loan(target):
        form.agree("Is all of it principal, with no interest?", "Yes", otherwise="No, I'll type a recurring expense")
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


def _check_party_is_customer(form: Form) -> None:
    says_bill = has_only_verbs(form, ("bill",)) or any(one.cue == "recurring bill" for one in form.peek("every"))
    if says_bill and any(could_be(form, one, "vendor", read_as="customer") for one in form.peek("customer")):
        form.agree("Is that a recurring invoice to a customer?", "Yes", otherwise="No, it's from a vendor")


def _check_amount_is_each_runs(form: Form) -> None:
    is_quantity = any(not one.cue and one.unit != "time" for one in form.peek("length")) and not form.peek("every")
    if is_quantity and form.request.of("per_entry"):
        question = "Is that one document each time, and not a single one for the whole stretch?"
        form.agree(question, "Yes, make it recur", otherwise="No, I'll type the one total")
    is_spread = any(value.cue in SPREADING for value in form.peek("length")) and not form.request.of("per_entry")
    if is_spread or form.request.of("total"):
        question = "A template repeats one amount. Is the amount that you typed for each time?"
        form.agree(question, "Yes, each time", otherwise="No, I'll type the amount for each time")


def _one_run(form: Form, cadence: Cadence, start: date) -> Form:
    """The request as the family's own builder expects it: a date, and "500/mo" as an amount."""
    values = [value for value in form.request.values if value.slot != "per_entry"]
    for rate in form.request.of("per_entry"):
        is_alone = not any(one.kind in FIGURES and one.line == rate.line and one.line is not None for one in values)
        values.append(replace(rate, kind=Kind.AMOUNT, slot="amount", unit="", cue="", is_money=is_alone))
        form.work.read.add(rate)
    # A question about the run goes on from this request, so it must still say all that the typed one did.
    added = [
        Value(Kind.QUANTITY, str(cadence), Span(0, 0, 0), "interval", number=Decimal(cadence.count), unit=cadence.unit)
    ]
    request = replace(form.request, values=(*values, *(() if form.peek("interval") else added)))
    return replace(form, request=recurrence.starting(request, start))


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
    names = (
        shorten(subject.replace(":", " "), _LONGEST_NAME - len(ending), placeholder="") + ending for ending in endings
    )
    return next(name for name in names if name.casefold() not in taken)


BUILDERS = {
    "recurring_invoice": _builder("Invoice", _invoice),
    "recurring_bill": _builder("Bill", _bill),
    "recurring_expense": _builder("Purchase", _expense),
    "recurring_transfer": _builder("Transfer", _transfer),
    "recurring_journal": _builder("JournalEntry", _journal),
}
