"""The sales receipt: a sale that was paid for at once."""

from intents.menu.invoices import UNSENT
from payload_builders.families.money.word_order import is_marked_to
from payload_builders.families.sales.invoices import create_and_send
from payload_builders.families.sales.receivables import still_open
from payload_builders.families.sales.sale_customer import customer_of, need_customer
from payload_builders.families.sales.sales_form import sales_form
from payload_builders.families.sales.tender import check_account_currency, check_bare_account, tender
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.naming import fits
from payload_builders.outcomes import Misread
from payload_builders.plan import Plan, Record, Write


def sales_receipt(form: Form) -> Plan:
    if not form.verbs and not form.peek("item") and any(is_marked_to(form, name) for name in form.peek("customer")):
        raise Misread("That reads as money paid to a customer. To give them money back, type `refund`.")
    check_bare_account(form)
    unknown = [one for one in form.peek("account") if not one.unit and not fits(form, one, ("account",))]
    if unknown and unknown[0].cue == "to" and not form.peek("customer"):
        raise Misread("Who is it sold to? Type the customer's name as it is in QuickBooks.")
    customer = need_customer(form, "receipt") if form.cue("send") not in (None, *UNSENT) else customer_of(form)
    if customer is None and all(verb.cue == "receipt" for verb in form.verbs):
        raise Misread("Is that a sale or a cost? Type `sold` and the item, or `paid` and the vendor.")
    made = sales_form(form, "SalesReceipt", customer, money_moved=True)
    payload = made.payload | tender(form) | _deposit_account(form)
    if customer is None:
        form.add(Write("SalesReceipt", "create", payload))
        return form.plan(f"Sales receipt, {made.sale.spell(form)}")
    for invoice in still_open(form, customer, "Invoice") if not customer.is_new else ():
        if invoice.balance == made.sale.net + (made.sale.tax or 0):
            form.warn(
                f"{customer.name} owes this amount on {invoice.label}. If this pays it, record a payment instead."
            )
    title = f"Sales receipt for {customer.name}, {made.sale.spell(form)}"
    return create_and_send(form, "SalesReceipt", customer, payload, title)


def _deposit_account(form: Form) -> Record:
    if account := find(form, "account"):
        check_account_currency(form, account)
        return {"DepositToAccountRef": account.ref}
    accounts = (Named("Account", one) for one in form.books.active("Account"))
    holding = next((one for one in accounts if "undeposited" in one.traits), None)
    form.source("DepositToAccountRef", "default", "until it is deposited")
    return {"DepositToAccountRef": holding.ref} if holding else {}


BUILDERS = {"sales_receipt": sales_receipt}
