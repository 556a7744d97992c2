"""A customer's open invoices and unused credit, and the payment of nothing that sets one against the other."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from payload_builders import fields
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record, Write
from payload_builders.records import Transaction, dig
from payload_builders.wording import capitalized, spell_day


def customer_on(form: Form, document: Transaction) -> Named:
    """The document's customer, whose currency becomes the form's."""
    record = form.books.get("Customer", dig(document.record, "CustomerRef", "value"))
    if record is None or not record.get("Active", True):
        raise Refuse(f"{capitalized(document.label)} has no active customer. Reactivate the customer first.")
    customer = Named("Customer", record)
    fields.currency(form, customer)
    return customer


def still_open(form: Form, customer: Named, entity: str) -> list[Transaction]:
    """The customer's and its sub-customers' invoices or credit memos that have a balance, oldest first."""
    family = [("Customer", one) for one in form.books.family(customer.id)]
    return [one for one in form.books.unpaid(entity) if one.party in family]


def one_of(form: Form, question: str, documents: Sequence[Transaction]) -> Transaction:
    if len(documents) == 1:
        return documents[0]
    options = {
        f"{capitalized(one.label)}, {spell_day(one.day)}, {form.spell(one.balance)} open (ID {one.id})"
        if not one.number
        else f"{capitalized(one.label)}, {spell_day(one.day)}, {form.spell(one.balance)} open": one
        for one in documents[:MOST_CHOICES]
    }
    return form.choose(question, options)


def link(entity: str, record_id: str | Record, amount: Decimal) -> Record:
    return {"Amount": amount, "LinkedTxn": [{"TxnId": record_id, "TxnType": entity}]}


def same_rate(form: Form, document: Transaction) -> Record:
    """A foreign document's own exchange rate. Settling it at any other would book a gain or a loss."""
    rate = document.record.get("ExchangeRate")
    if not rate or form.work.currency == form.books.home_currency:
        return {}
    form.work.notes[:] = [note for note in form.work.notes if "exchange rate" not in note]
    form.source("ExchangeRate", "record", f"from {document.label}")
    return {"ExchangeRate": rate}


def offset(form: Form, customer: Named, day: date, links: Sequence[Record], extra: Record | None = None) -> None:
    """QuickBooks applies a credit through a payment of zero, with a line for each side."""
    payload = {"CustomerRef": customer.ref, "TxnDate": day.isoformat(), "TotalAmt": Decimal(0), "Line": list(links)}
    if dig(form.books.preferences, "CurrencyPrefs", "MultiCurrencyEnabled"):
        payload["CurrencyRef"] = {"value": form.work.currency}
    form.add(Write("Payment", "create", payload | (extra or {})))


def warn_of_automatic_credit(form: Form, customer: Named, meant: Sequence[Transaction] = ()) -> None:
    """With this setting on, QuickBooks gives a new credit memo to the oldest open invoice."""
    own = [one for one in still_open(form, customer, "Invoice") if one.party == ("Customer", customer.id)]
    is_on = dig(form.books.preferences, "SalesFormsPrefs", "AutoApplyCredit")
    if is_on and own and own[0].key not in [one.key for one in meant]:
        form.warn(f"This company applies credits automatically, so QuickBooks may put this one on {own[0].label}.")
