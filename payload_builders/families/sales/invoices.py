"""The invoice."""

from intents.menu.invoices import UNSENT
from payload_builders.families.money.word_order import could_be
from payload_builders.families.sales.sale_customer import need_customer
from payload_builders.families.sales.sales_form import sales_form, usual_message
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.naming import words_between
from payload_builders.outcomes import Misread
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import TRANSACTIONS, dig, money
from payload_builders.terms import terms_and_due

CANT_UNSEND = "It emails the customer, and an email can't be taken back."


def invoice(form: Form) -> Plan:
    is_for_nobody = not form.peek("customer") and not form.peek("new_customer")
    if is_for_nobody and any(verb.cue == "charge" for verb in form.verbs):
        raise Misread("Whose charge is it? Type `inv` and the customer, or `paid` and the vendor.")
    _check_it_is_no_vendors_bill(form)
    customer = need_customer(form, "invoice")
    made = sales_form(form, "Invoice", customer)
    payload = made.payload | terms_and_due(form, customer, made.day)
    payload |= usual_message(form, payload)
    warn_of_side_effects(form, customer, payload)
    return create_and_send(form, "Invoice", customer, payload, f"Invoice for {customer.name}, {made.sale.spell(form)}")


def _check_it_is_no_vendors_bill(form: Form) -> None:
    named = form.value("customer")
    is_bill = all(verb.cue == "bill" for verb in form.verbs)
    if is_bill and named and not named.cue and could_be(form, named, "vendor", read_as="customer"):
        question = f"“{named.quote}” fits both a customer and a vendor. Is this an invoice to the customer?"
        form.agree(question, "Yes, invoice the customer", otherwise="No, I'll type `bill from` and the vendor")


def create_and_send(form: Form, entity: str, customer: Named, payload: Record, title: str) -> Plan:
    """Creates the document, and emails it too if the request says so."""
    created = form.add(Write(entity, "create", payload))
    if not _is_to_be_sent(form, entity):
        return form.plan(title)
    if "BillEmail" not in payload:
        form.ask(f"{customer.name} has no email address. Where should the {TRANSACTIONS[entity]} go?", "email")
    form.add(Write(entity, "send", {}, created))
    return form.plan(f"{title}, emailed to {payload['BillEmail']['Address']}", CANT_UNSEND)


def _is_to_be_sent(form: Form, entity: str) -> bool:
    """People say "send them an invoice" of merely making one, and "email it to …" of merely setting the address."""
    said, address = form.value("send"), form.value("email")
    is_leading = said is not None and any(said.span < verb.span for verb in form.verbs[:1])
    if said and said.cue in UNSENT:
        if is_leading:
            raise Misread("I staged nothing, because the message says not to send it. To make it, say only what to do.")
        return False
    if said and (not address if said.cue == "email" else not is_leading):
        return True
    lead = words_between(form, None, address)[-3:] if address else []
    if said or ("email" in lead and lead[-1] == "to"):
        options = {"Create it and email it": True, "Only create it": False}
        return form.choose(f"Email the {TRANSACTIONS[entity]} as soon as it is made?", options)
    return False


def warn_of_side_effects(form: Form, customer: Named, payload: Record) -> None:
    """What QuickBooks does by itself to a new invoice."""
    prefs = form.books.preferences.get("SalesFormsPrefs", {})
    if prefs.get("ETransactionPaymentEnabled") and dig(payload, "BillEmail", "Address"):
        form.warn("Online payments are on, so QuickBooks may email this invoice to the customer by itself.")
    held = [
        money(one.record.get("UnappliedAmt")) if one.entity == "Payment" else one.balance
        for entity, setting in (("Payment", "AutoApplyPayments"), ("CreditMemo", "AutoApplyCredit"))
        if prefs.get(setting)
        for one in form.books.of_party("Customer", customer.id, entity)
    ]
    if credit := sum(held, money(0)):
        form.warn(f"{customer.name} has {form.spell(credit)} of credit, which QuickBooks will apply to this invoice.")


BUILDERS = {"invoice": invoice}
