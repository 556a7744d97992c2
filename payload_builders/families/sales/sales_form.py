"""What invoices, estimates, receipts, credit memos and refunds have in common."""

from dataclasses import dataclass
from datetime import date

from payload_builders import fields
from payload_builders.exchange import currency_and_rate
from payload_builders.families.money.word_order import word_after
from payload_builders.families.sales.sale_lines import Sale, sale_lines
from payload_builders.families.sales.sizes import question_style_number
from payload_builders.families.sales.stock import warn_of_short_stock
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.outcomes import Choice, Misread
from payload_builders.plan import Record
from payload_builders.records import TRANSACTIONS, dig


@dataclass(frozen=True)
class SalesForm:
    payload: Record
    day: date
    sale: Sale


def sales_form(form: Form, entity: str, customer: Named | None, *, money_moved: bool = False) -> SalesForm:
    header, day = sales_header(form, entity, customer, money_moved=money_moved)
    form.work.gives_back = entity in ("CreditMemo", "RefundReceipt")
    sale = sale_lines(form, customer)
    if entity in ("Invoice", "SalesReceipt"):
        warn_of_short_stock(form, sale.fields["Line"])
    return SalesForm(header | sale.fields, day, sale)


def sales_header(form: Form, entity: str, customer: Named | None, *, money_moved: bool = False) -> tuple[Record, date]:
    """All but the lines, and the document's date."""
    if any(word_after(form, verb) == "us" for verb in form.verbs):
        raise Misread("That reads as something a vendor did. For their bill, type `bill from` and the vendor.")
    payload = ({"CustomerRef": customer.ref} if customer else {}) | currency_and_rate(form, customer)
    payload |= fields.location(form)
    day = form.document_date(money_moved=money_moved)
    payload |= {"TxnDate": day.isoformat()} | document_number(form, entity)
    payload |= billing_email(form, customer) | fields.private_note(form)
    if message := form.text("message"):
        payload["CustomerMemo"] = {"value": message}
    return payload, day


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


def usual_message(form: Form, payload: Record) -> Record:
    """QuickBooks' own screens fill in the company's message, and its API doesn't."""
    message = dig(form.books.preferences, "SalesFormsPrefs", "DefaultCustomerMessage")
    if "CustomerMemo" in payload or not message:
        return {}
    form.source("CustomerMemo", "record", "company's message")
    return {"CustomerMemo": {"value": message}}


def document_number(form: Form, entity: str) -> Record:
    """With custom numbers on, QuickBooks leaves a document unnumbered unless asked, and refuses a number in use."""
    is_custom = dig(form.books.preferences, "SalesFormsPrefs", "CustomTxnNumbers")
    typed = form.value("number")
    if typed is None:
        return {"AutoDocNumber": True} if is_custom else {}
    question_style_number(form, typed, TRANSACTIONS[entity])
    if any(one.entity == entity for one in form.books.numbered(typed.quote)):
        taken = f"There is already {TRANSACTIONS[entity]} {typed.quote}."
        if is_custom:
            next_free = Choice("Use the next number", form.request.swapping(typed, None))
            form.ask_about(typed, f"{taken} Type another number.", [next_free])
        question = f"{taken} Type another number, or make a second with that one?"
        form.agree(question, f"Make a second {typed.quote}", about=typed)
    return {"DocNumber": typed.quote}
