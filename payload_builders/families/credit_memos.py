"""The credit memo, and applying a new or an existing one to an invoice."""

from decimal import Decimal

from intents.request import Value
from payload_builders import fields
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Record, Write
from payload_builders.receivables import (
    customer_on,
    link,
    offset,
    one_of,
    same_rate,
    still_open,
    warn_of_automatic_credit,
)
from payload_builders.records import TRANSACTIONS, Transaction
from payload_builders.sale_copies import copied_sale
from payload_builders.sale_customer import need_customer
from payload_builders.sales_form import SalesForm, sales_form, sales_header
from payload_builders.wording import capitalized


def credit_memo(form: Form) -> Plan:
    is_said = any(verb.cue not in ("credit", "credited", "returned") for verb in form.verbs)
    if not is_said and not form.peek("customer") and not form.peek("invoice"):
        raise Misread("For a customer's credit, type `credit memo` and the customer. For a journal entry, type `je`.")
    _check_no_invoice_as_amount(form)
    invoice = _numbered(form, "invoice", "Invoice", find(form, "customer"))
    customer = customer_on(form, invoice) if invoice else need_customer(form, "credit memo")
    if form.cue("apply") and invoice is None:
        invoice = one_of(form, "Which invoice does it go against?", _need_open(form, customer, "Invoice"))
        customer = customer_on(form, invoice)
    has_lines = any(value.line is not None for value in form.request.values)
    made = _whole_of(form, invoice, customer) if invoice and not has_lines else sales_form(form, "CreditMemo", customer)
    rate = same_rate(form, invoice) if invoice and "ExchangeRate" not in made.payload else {}
    credit = form.add(Write("CreditMemo", "create", made.payload | rate))
    title = f"Credit memo for {customer.name}, {made.sale.spell(form)}"
    warn_of_automatic_credit(form, customer, [invoice] if invoice else [])
    amount = _amount_to_apply(form, invoice, made) if invoice else None
    if invoice is None or not amount:
        return form.plan(title)
    links = [link("Invoice", invoice.id, amount), link("CreditMemo", credit, amount)]
    offset(form, customer, max(made.day, invoice.day), links, rate)
    return form.plan(f"{title}, applied to {invoice.label}")


def apply_credit(form: Form) -> Plan:
    if not form.values("credit") and not form.peek("credit_memo"):
        raise Misread("Apply what? For a credit memo, type `apply credit to` and the invoice's number.")
    _check_no_invoice_as_amount(form)
    named = find(form, "customer")
    credit = _numbered(form, "credit_memo", "CreditMemo", named)
    invoice = _numbered(form, "invoice", "Invoice", named)
    known = invoice or credit
    customer = customer_on(form, known) if known else named or need_customer(form, "credit")
    fields.currency(form, customer)
    typed = form.money("amount")
    credits_ = [credit] if credit else _need_open(form, customer, "CreditMemo")
    credit = one_of(form, "Which credit memo?", [one for one in credits_ if one.balance == typed] or credits_)
    invoice = invoice or one_of(form, "Which invoice does it go against?", _need_open(form, customer, "Invoice"))
    if credit.party != invoice.party:
        raise Refuse(f"{capitalized(credit.label)} and {invoice.label} have different customers. Check the numbers.")
    if spent := next((one for one in (credit, invoice) if not one.balance), None):
        raise Refuse(f"{capitalized(spent.label)} has nothing open. Check the number.")
    most = min(credit.balance, invoice.balance)
    if typed and typed > most:
        question = f"At most {form.spell(most)} of {credit.label} fits {invoice.label}. How much should be applied?"
        form.agree(question, f"Apply {form.spell(most)}", about=form.value("amount"))
    amount, customer = min(typed or most, most), customer_on(form, invoice)
    if amount < credit.balance:
        form.note(f"{form.spell(credit.balance - amount)} of {credit.label} stays unused.")
    links = [link("Invoice", invoice.id, amount), link("CreditMemo", credit.id, amount)]
    offset(form, customer, form.document_date(), links, same_rate(form, invoice) | fields.private_note(form))
    return form.plan(f"Apply {form.spell(amount)} of {credit.label} to {invoice.label}, {customer.name}")


def _numbered(form: Form, slot: str, entity: str, customer: Named | None) -> Transaction | None:
    typed = form.value(slot)
    if typed is None:
        return None
    noun = TRANSACTIONS[entity]
    found = [one for one in form.books.numbered(typed.quote) if one.entity == entity]
    if not found:
        raise Misread(f"I found no {noun} {typed.quote}. Check the number.")
    family = [("Customer", one) for one in form.books.family(customer.id)] if customer else []
    theirs = [one for one in found if not customer or one.party in family]
    if customer and not theirs:
        form.ask_about(typed, f"{capitalized(found[0].label)} isn't {customer.name}'s. Which {noun} is it?")
    return one_of(form, f"Which {noun} {typed.quote}?", theirs)


def _check_no_invoice_as_amount(form: Form) -> None:
    """Rules out reading the 1031 of "credit memo for 1031" as money."""

    def is_number(value: Value) -> bool:
        return any(one.entity in ("Invoice", "CreditMemo") for one in form.books.numbered(value.quote))

    is_alone = not form.peek("item") or not (form.peek("customer") or form.peek("invoice"))
    if is_alone and (typed := next(filter(is_number, form.peek("amount")), None)):
        raise Misread(f"Is {typed.quote} an invoice or an amount? Type `against {typed.quote}`, or add the cents.")


def _need_open(form: Form, customer: Named, entity: str) -> list[Transaction]:
    found = still_open(form, customer, entity)
    if not found:
        advice = "Make one with `credit memo`." if entity == "CreditMemo" else "Leave the credit for their next one."
        raise Misread(f"{customer.name} has no open {TRANSACTIONS[entity]}. {advice}")
    return found


def _whole_of(form: Form, invoice: Transaction, customer: Named) -> SalesForm:
    form.agree(f"Credit the whole of {invoice.label}, {form.spell(invoice.total)}?", "Yes, every line")
    header, day = sales_header(form, "CreditMemo", customer)
    sale = copied_sale(form, invoice)
    payload: Record = sale.fields | header
    return SalesForm(payload, day, sale)


def _amount_to_apply(form: Form, invoice: Transaction, made: SalesForm) -> Decimal:
    if not invoice.balance:
        question = f"{capitalized(invoice.label)} is already paid. Leave the credit on the customer's account?"
        form.agree(question, "Yes, leave it unapplied")
        return Decimal(0)
    total = made.sale.net + (made.sale.tax or 0)
    if total > invoice.balance:
        question = f"{capitalized(invoice.label)} has only {form.spell(invoice.balance)} open. Keep the rest as credit?"
        form.agree(question, "Yes, keep the rest as credit")
    elif made.sale.tax is None:
        form.warn("QuickBooks sets the tax on this credit, so that part stays unapplied. Apply it afterwards.")
    return min(total, invoice.balance)


BUILDERS = {"credit_memo": credit_memo, "apply_credit": apply_credit}
