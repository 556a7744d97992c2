"""Turns any part of a payload into text: IDs into names, dates into words, numbers into money."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Any

from app.cards.drawing.labels import in_words, noun_of
from payload_builders.plan import Record
from payload_builders.postings.ledger import SHIPPING, Ledger, plain_id, ref_id, step_of
from payload_builders.records import TRANSACTIONS, money, name_of, number_of, party_of
from payload_builders.wording import capitalized, spell_money

_MONEY = {"Amount", "TotalAmt", "UnitPrice", "PurchaseCost", "TotalTax", "TaxInclusiveAmt", "Balance", "Deposit"}
_CODES = {"PaymentType", "PayType", "AccountSubType", "BillableStatus", "GlobalTaxCalculation", "RecurType", "Type"}
_CODES |= {"EmailStatus", "PrintStatus"}
_TAX_FLAGS = {"TAX": "Taxable", "NON": "Not taxable"}
# A reference's list is told by how its field's name ends.
_LISTS = ("Account", "Customer", "Vendor", "Employee", "Item", "Class", "Department", "Term", "PaymentMethod")
_LISTS_BY_ENDING = {f"{entity}Ref": entity for entity in (*_LISTS, "TaxCode", "TaxRate")}
_ADDRESS = ("Line1", "Line2", "Line3", "Line4", "Line5", "City", "CountrySubDivisionCode", "PostalCode", "Country")
_WRAPPERS = ("value", "Address", "FreeFormNumber", "URI")
_LINKED_AS = {"BillPaymentCheck": "BillPayment", "Expense": "Purchase", "Check": "Purchase"}


def figure(amount: Decimal) -> str:
    """At least cents, and every further digit that the amount has."""
    return spell_money(amount, currency="").strip()


@lru_cache(1024)
def spelled(day: str) -> str:
    """The month goes by name, so that a day and a month read the wrong way round stand out."""
    try:
        parsed = date.fromisoformat(day)
    except ValueError:
        return day
    return f"{parsed:%B} {parsed.day}, {parsed.year}"


def name(ledger: Ledger, entity: str, record_id: str | None) -> str:
    """From the books, never from the payload's own `name`, which QuickBooks ignores."""
    record = ledger.find(entity, record_id)
    if (step := step_of(record_id)) is not None:
        known_as = name_of(record or {})
        return f"{known_as} (new, from step {step + 1})" if known_as else f"New {noun_of(entity)} from step {step + 1}"
    if record is None:
        return f"{capitalized(noun_of(entity))} with ID {record_id}"
    if entity not in TRANSACTIONS:
        return name_of(record)
    title = f"{capitalized(noun_of(entity))} {number_of(record)}".strip()
    party = party_of(record)
    payer = f" from {name(ledger, *party)}" if party and entity in ("Payment", "SalesReceipt") else ""
    return f"{title}{payer}, {spelled(record.get('TxnDate', ''))}".rstrip(", ")


def texts(ledger: Ledger, entity: str, record: Record) -> dict[str, str]:
    """Every value in the record, by its path."""
    return dict(_walk(ledger, entity, "", record))


def _walk(ledger: Ledger, entity: str, prefix: str, record: Record) -> Iterator[tuple[str, str]]:
    for key, value in record.items():
        path = prefix + key
        if isinstance(value, dict):
            text, used = _as_one_value(ledger, entity, key, value)
            if text is not None:
                yield path, text
            if rest := {k: v for k, v in value.items() if k not in used}:
                yield from _walk(ledger, entity, f"{path}.", rest)
        elif isinstance(value, list) and key == "LinkedTxn":
            yield path, "; ".join(_linked(ledger, link) for link in value)
            for link in value:
                extra = {k: v for k, v in link.items() if k not in ("TxnId", "TxnType", "TxnLineId")}
                yield from _walk(ledger, entity, f"{path}.", extra)
        elif isinstance(value, list):
            yield from _walk(ledger, entity, f"{path}.", {str(number): one for number, one in enumerate(value, 1)})
        elif value is not None:
            yield path, _scalar(key, value)


def _as_one_value(ledger: Ledger, entity: str, key: str, value: Record) -> tuple[str | None, tuple[str, ...]]:
    """The text of an object that reads as a single value, and the keys that it stands for."""
    if "$from" in value:
        return f"New record from step {value['$from'] + 1}", ("$from",)
    if "EntityRef" in value and "Type" in value:
        return name(ledger, value["Type"], ref_id(value, "EntityRef")), ("Type", "EntityRef")
    if "value" in value and (key.endswith("Ref") or key == "Entity"):
        return _referenced(ledger, entity, key, value), ("value", "name", "type")
    if key.endswith("Addr") and value.keys() & _ADDRESS:
        return ", ".join(str(value[part]) for part in _ADDRESS if value.get(part)), (*_ADDRESS, "Id")
    wrapper = next((one for one in _WRAPPERS if one in value), None)
    return (str(value[wrapper]), (wrapper,)) if wrapper else (None, ())


def _referenced(ledger: Ledger, entity: str, key: str, reference: Record) -> str:
    record_id = plain_id(reference["value"]) or ""
    if key == "TaxCodeRef" and record_id in _TAX_FLAGS:
        return _TAX_FLAGS[record_id]
    if key == "ItemRef" and record_id == SHIPPING:
        return "Shipping"
    if key == "ParentRef":
        return name(ledger, entity, record_id)
    if key in ("EntityRef", "Entity"):
        listed = (one for one in ("Vendor", "Customer", "Employee") if ledger.find(one, record_id))
        return name(ledger, str(reference.get("type") or next(listed, "Vendor")).capitalize(), record_id)
    target = next((one for ending, one in _LISTS_BY_ENDING.items() if key.endswith(ending)), None)
    return name(ledger, target, record_id) if target and record_id else record_id


def _linked(ledger: Ledger, link: Record) -> str:
    kind = str(link.get("TxnType", ""))
    return name(ledger, _LINKED_AS.get(kind, kind), plain_id(link.get("TxnId")))


def _scalar(key: str, value: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, int | Decimal):
        return figure(money(value)) if key in _MONEY else f"{Decimal(value).normalize():f}"
    if key.endswith("Date"):
        return spelled(value)
    return in_words(value) if key in _CODES else str(value)
