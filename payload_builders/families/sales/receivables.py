"""A customer's open invoices and unused credit, and the payment of nothing that sets one against the other."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from intents.request import Value
from payload_builders import fields
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, find
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Record, Write
from payload_builders.records import TRANSACTIONS, Transaction, dig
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
    shown = documents[:MOST_CHOICES]
    labels = [f"{capitalized(one.label)}, {spell_day(one.day)}, {form.spell(one.balance)} open" for one in shown]
    options = {
        label if labels.count(label) == 1 else f"{label} (ID {one.id})": one
        for label, one in zip(labels, shown, strict=True)
    }
    return form.choose(question, options)


def numbered(form: Form, typed: Value | None, entity: str, customer: Named | None) -> Transaction | None:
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


def each_numbered(form: Form, entity: str) -> list[Transaction]:
    """The documents of "invoices 1031 and 1032"."""
    form.values("record_type")
    customer = find(form, "record_party")
    found = [numbered(form, typed, entity, customer) for typed in form.values("record_number")]
    return list({one.key: one for one in found if one}.values())


def check_no_invoice_as_amount(form: Form) -> None:
    """Rules out reading the 1031 of "credit memo for 1031" as money."""

    def is_number(value: Value) -> bool:
        return any(one.entity in ("Invoice", "CreditMemo") for one in form.books.numbered(value.quote))

    is_alone = not form.peek("item") or not (form.peek("customer") or form.peek("invoice"))
    if is_alone and (typed := next(filter(is_number, form.peek("amount")), None)):
        raise Misread(f"Is {typed.quote} an invoice or an amount? Type `against {typed.quote}`, or add the cents.")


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
