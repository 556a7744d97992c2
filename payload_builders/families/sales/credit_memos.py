"""The credit memo, and applying a new or an existing one to an invoice."""

from decimal import Decimal

from payload_builders import fields
from payload_builders.families.sales.receivables import (
    check_no_invoice_as_amount,
    customer_on,
    link,
    numbered,
    offset,
    one_of,
    same_rate,
    still_open,
    warn_of_automatic_credit,
)
from payload_builders.families.sales.sale_copies import reversal
from payload_builders.families.sales.sale_customer import need_customer
from payload_builders.families.sales.sales_form import SalesForm
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Choice, Misread, Refuse
from payload_builders.plan import Plan, Write
from payload_builders.records import TRANSACTIONS, Transaction
from payload_builders.wording import capitalized


def credit_memo(form: Form) -> Plan:
    is_said = any(verb.cue not in ("credit", "credited", "returned") for verb in form.verbs)
    if not is_said and not form.peek("customer") and not form.peek("invoice"):
        raise Misread("For a customer's credit, type `credit memo` and the customer. For a journal entry, type `je`.")
    check_no_invoice_as_amount(form)
    _check_own_number(form)
    invoice = numbered(form, form.value("invoice"), "Invoice", find(form, "customer"))
    customer = customer_on(form, invoice) if invoice else need_customer(form, "credit memo")
    if form.cue("apply") and invoice is None:
        invoice = one_of(form, "Which invoice does it go against?", _need_open(form, customer, "Invoice"))
        customer = customer_on(form, invoice)
    made = reversal(form, "CreditMemo", customer, invoice)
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
    check_no_invoice_as_amount(form)
    named = find(form, "customer")
    credit = numbered(form, form.value("credit_memo"), "CreditMemo", named)
    invoice = numbered(form, form.value("invoice"), "Invoice", named)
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


def _check_own_number(form: Form) -> None:
    """An invoice's number on a credit memo more likely points at that invoice than numbers the memo."""
    typed = form.value("number")
    if typed and not form.peek("invoice") and any(one.entity == "Invoice" for one in form.books.numbered(typed.quote)):
        question = f"Does it go against invoice {typed.quote}, or is that the credit memo's own number?"
        own = "It is the credit memo's number"
        if form.request.answers.get(question) != own:
            against = form.changing(f"Against invoice {typed.quote}", typed, slot="invoice")
            form.ask_about(typed, question, (against, Choice(own, form.request.answering(question, own))))


def _need_open(form: Form, customer: Named, entity: str) -> list[Transaction]:
    found = still_open(form, customer, entity)
    if not found:
        advice = "Make one with `credit memo`." if entity == "CreditMemo" else "Leave the credit for their next one."
        raise Misread(f"{customer.name} has no open {TRANSACTIONS[entity]}. {advice}")
    return found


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
