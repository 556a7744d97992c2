"""What invoices, estimates, receipts, credit memos and refunds have in common."""

from dataclasses import dataclass
from datetime import date

from payload_builders import fields
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.plan import Record
from payload_builders.records import TRANSACTIONS, dig
from payload_builders.sale_lines import Sale, sale_lines


@dataclass(frozen=True)
class SalesForm:
    payload: Record
    day: date
    sale: Sale


def sales_form(form: Form, entity: str, customer: Named | None, *, money_moved: bool = False) -> SalesForm:
    payload = ({"CustomerRef": customer.ref} if customer else {}) | fields.currency(form, customer)
    payload |= fields.location(form)
    day = form.document_date(money_moved=money_moved)
    sale = sale_lines(form, customer)
    payload |= {"TxnDate": day.isoformat()} | document_number(form, entity) | sale.fields
    payload |= billing_email(form, customer) | fields.private_note(form)
    if message := form.text("message"):
        payload["CustomerMemo"] = {"value": message}
    return SalesForm(payload, day, sale)


def billing_email(form: Form, customer: Named | None) -> Record:
    if typed := form.text("email"):
        return {"BillEmail": {"Address": typed}}
    for record in form.books.parents("Customer", customer.record) if customer else ():
        if address := dig(record, "PrimaryEmailAddr", "Address"):
            form.source(
                "BillEmail",
                "record",
                "customer's email" if customer and record is customer.record else "parent's email",
            )
            return {"BillEmail": {"Address": address}}
    return {}


def document_number(form: Form, entity: str) -> Record:
    """With custom numbers on, QuickBooks leaves a document unnumbered unless it is asked for a number."""
    typed = form.text("number")
    if typed is None:
        return {"AutoDocNumber": True} if dig(form.books.preferences, "SalesFormsPrefs", "CustomTxnNumbers") else {}
    if any(one.entity == entity for one in form.books.numbered(typed)):
        question = (
            f"There is already {TRANSACTIONS[entity]} {typed}. Type another number, or make a second with that one?"
        )
        form.agree(question, f"Make a second {typed}", about=form.value("number"))
    return {"DocNumber": typed}
