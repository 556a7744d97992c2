"""Emailing a posted sales form to its customer."""

from intents.tokens import words_of
from payload_builders.families.sales.invoices import CANT_UNSEND
from payload_builders.families.sales.receivables import customer_on, each_numbered
from payload_builders.families.sales.sales_form import billing_email
from payload_builders.form import Form
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Plan, Write
from payload_builders.records import Transaction, dig
from payload_builders.selection import select
from payload_builders.wording import capitalized, listed

_SENDABLE = ("Invoice", "Estimate", "SalesReceipt", "CreditMemo", "RefundReceipt")


def send(form: Form) -> Plan:
    _check_it_exists(form)
    is_several = len(form.peek("record_number")) > 1
    if is_several and any(noun.cue != "invoice" for noun in form.peek("record_type")):
        raise Refuse("Only invoices can be sent several at a time. Send each of these by itself.")
    documents = each_numbered(form, "Invoice") if is_several else [select(form, _SENDABLE)]
    return form.plan(f"Email {listed([_send(form, document) for document in documents])}", CANT_UNSEND)


def _send(form: Form, document: Transaction) -> str:
    """Adds the writes, and says what goes where."""
    label, customer = capitalized(document.label), customer_on(form, document)
    if not document.total:
        raise Refuse(f"{label} is void or empty. Check the number.")
    stored = dig(document.record, "BillEmail", "Address")
    address = form.text("email") or stored or dig(billing_email(form, customer), "BillEmail", "Address")
    if not address:
        form.ask(f"{customer.name} has no email address. Where should {document.label} go?", "email")
    if address != stored:
        _readdress(form, document, address)
    if document.record.get("EmailStatus") == "EmailSent":
        form.warn(f"{label} has been emailed before.")
    if document.entity == "Invoice" and not document.balance:
        form.warn(f"{label} is already paid.")
    form.add(Write(document.entity, "send", {}, document.id))
    return f"{document.label}, {form.spell(document.total)}, to {address}"


def _check_it_exists(form: Form) -> None:
    """In "send acme an invoice" the invoice is a new one, and "send acme 500" names no document."""
    if any(form.books.numbered(typed.quote) for typed in form.peek("record_amount")):
        raise Misread("That number doesn't fit the rest. Type `send` and the number, with an address if it is another.")
    nouns = form.peek("record_type")
    before = [words_of(form.request.messages[noun.span.message][: noun.span.start])[-1:] for noun in nouns]
    is_new = any(word in ("a", "an", "another", "new") for words in before for word in words)
    is_pointed_at = form.peek("record_number") or form.peek("record_rank")
    if not is_pointed_at and (is_new or (not nouns and (form.peek("record_party") or form.peek("record_amount")))):
        raise Misread("To email an invoice, give its number. For a new one, type `inv`, its lines, and `send it`.")


def _readdress(form: Form, document: Transaction, address: str) -> None:
    """QuickBooks sends to the address on the document."""
    payload = {"Id": document.id, "SyncToken": document.record["SyncToken"], "sparse": True}
    form.add(Write(document.entity, "update", payload | {"BillEmail": {"Address": address}}, document.id))


BUILDERS = {"send": send}
