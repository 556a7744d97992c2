"""Create, update, delete, void and send, with what each does to the ledger and to linked records."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

from connectors.sandbox import kinds, ledger, settlement
from connectors.sandbox.cleaning import checked_email, checked_id, cleaned
from connectors.sandbox.company import Company, parent_id
from connectors.sandbox.entities import banking, costs, lists, payments, recurring, sales
from connectors.sandbox.entities.draft import Draft
from connectors.sandbox.errors import Fault, broken_rule, missing, not_found
from connectors.sandbox.fields import ENTITY_FIELDS
from connectors.sandbox.links import SIDES, open_balance
from connectors.sandbox.opening import open_new_record
from connectors.sandbox.references import resolve_references
from connectors.sandbox.values import ZERO, Record, detail_of, flat_lines, now, without

_RULES: dict[str, Callable[[Draft], None]] = {
    **dict.fromkeys(kinds.SALES, sales.complete_sale),
    **{entity: lists.complete_list_record for entity in kinds.LISTS if entity in ENTITY_FIELDS},
    "Bill": costs.complete_owed,
    "VendorCredit": costs.complete_owed,
    "Purchase": costs.complete_purchase,
    "Payment": payments.complete_payment,
    "BillPayment": payments.complete_bill_payment,
    "Deposit": banking.complete_deposit,
    "Transfer": banking.complete_transfer,
    "CreditCardPayment": banking.complete_card_payment,
    "JournalEntry": banking.complete_journal_entry,
}
_IDENTITY = ("Id", "SyncToken", "MetaData", "domain", "sparse")
_SENDABLE = (*kinds.SALES, "Payment")


def deleted_table(entity: str) -> str:
    return f"_deleted {entity}"


def unsupported(operation: str, entity: str) -> Fault:
    return Fault(500, f"Operation {operation} is not supported for {entity}.")


def save(company: Company, entity: str, body: Any, *, allow_duplicate_number: bool = False) -> Record:
    """Creates a record, or updates the one that `Id` names."""
    if entity in kinds.SETTINGS:
        return _save_setting(company, entity, cleaned(entity, body))
    form, body = _unwrapped(entity, body)
    if form not in _RULES:
        raise unsupported("Create or Update", entity)
    sent = cleaned(form, body)
    old = _current(company, entity, form, sent) if "Id" in sent else {}
    if not old:
        sent.pop("sparse", None)
    if entity != kinds.RECURRING:
        sent.pop("RecurringInfo", None)
    resolve_references(company, form, sent)
    merged = (old if sent.get("sparse") else {}) | sent
    record = {field: value for field, value in merged.items() if value not in ("", {})}
    draft = Draft(company, form, sent, old, record, allow_duplicate_number)
    _RULES[form](draft)
    if entity == kinds.RECURRING:
        recurring.complete_template(draft)
    draft.carry(*_IDENTITY)
    if record == old:
        return old
    if entity in kinds.TRANSACTIONS:
        return _replace_transaction(company, entity, old or None, record)
    stored = company.revise(entity, record) if old else company.insert(entity, record)
    if entity in kinds.LISTS:
        _after_list_change(company, entity, old, stored)
    return company.get(entity, stored["Id"])


def delete(company: Company, entity: str, body: Any) -> Record:
    if entity not in (*kinds.TRANSACTIONS, kinds.RECURRING):
        raise unsupported("Delete", entity)
    form, body = _unwrapped(entity, body)
    sent = cleaned(form, body)
    # QuickBooks wants an invoice's token, and then doesn't compare it.
    old = _current(company, entity, form, sent, compare_token=entity != "Invoice")
    if entity != kinds.RECURRING:
        _check_changeable(company, entity, old, None)
    company.put(entity, old["Id"], None)
    stub = {"domain": "QBO", "status": "Deleted", "Id": old["Id"]}
    trace = stub | {"MetaData": {"LastUpdatedTime": now().isoformat(timespec="seconds")}}
    if entity == kinds.RECURRING:
        company.put(deleted_table(entity), old["Id"], trace | {"Type": form})
        return without(stub, "Id") | {form: {"Id": old["Id"]}}
    company.put(deleted_table(entity), old["Id"], trace)
    ledger.enter(company, entity, old["Id"], old["TxnDate"], [])
    _update_links(company, entity, old, None)
    return stub


def void(company: Company, entity: str, body: Any) -> Record:
    sent = cleaned(entity, body)
    if "SyncToken" not in sent:
        raise broken_rule("A void needs the SyncToken.")
    old = _current(company, entity, entity, sent)
    record = deepcopy(old)
    note = old.get("PrivateNote")
    record["PrivateNote"] = f"Voided - {note}" if note else "Voided"
    record |= {field: ZERO for field in ("TotalAmt", "HomeTotalAmt", "UnappliedAmt", "Deposit") if field in record}
    if entity in kinds.PAYMENTS:
        record["Line"] = []
    for line in [*flat_lines(record), *record.get("TxnTaxDetail", {}).get("TaxLine", [])]:
        for holder in (line, detail_of(line)):
            holder |= {
                field: ZERO for field in ("Amount", "Qty", "TaxInclusiveAmt", "NetAmountTaxable") if field in holder
            }
    if "TxnTaxDetail" in record:
        record["TxnTaxDetail"]["TotalTax"] = ZERO
    if entity == "Invoice":
        settled = old.get("TotalAmt", ZERO) - old.get("Deposit", ZERO) - open_balance(old)
        record = settlement.with_balance(entity, record, -settled)
    return _replace_transaction(company, entity, old, record)


def send(company: Company, entity: str, record_id: str, address: str | None) -> Record:
    """Marks the form as sent. No mail leaves the machine."""
    if entity not in _SENDABLE:
        raise unsupported("Send", entity)
    record = company.get(entity, checked_id(record_id))
    address = checked_email(address) if address else record.get("BillEmail", {}).get("Address")
    if not address:
        raise missing("BillEmail")
    if entity == "Payment":
        return record
    delivery = {"DeliveryType": "Email", "DeliveryTime": now().isoformat(timespec="seconds")}
    sent = {"EmailStatus": "EmailSent", "BillEmail": {"Address": address}, "DeliveryInfo": delivery}
    return company.revise(entity, record | sent)


def _unwrapped(entity: str, body: Any) -> tuple[str, Any]:
    """The type whose rules apply, and its fields. They differ from the request's only for a recurring template."""
    if entity != kinds.RECURRING:
        return entity, body
    forms = [form for form in kinds.TEMPLATE_TYPES if isinstance(body, dict) and body.get(form)]
    if len(forms) != 1:
        raise Fault(2010, f"A recurring template holds exactly one of {', '.join(kinds.TEMPLATE_TYPES)}.")
    return forms[0], body[forms[0]]


def _current(company: Company, entity: str, form: str, sent: Record, *, compare_token: bool = True) -> Record:
    if "Id" not in sent:
        raise missing("Id")
    record = company.get(entity, checked_id(str(sent["Id"])))
    if entity == kinds.RECURRING and record["Type"] != form:
        raise not_found()
    if compare_token or sent.get("SyncToken", "") == "":
        _check_token(record, sent)
    return record


def _check_token(record: Record, sent: Record) -> None:
    if sent.get("SyncToken") != str(record.get("SyncToken", "0")):
        raise Fault(
            5010,
            "Stale Object Error : You and another user were working on this at the same time. The other user "
            "finished before you did, so your work was not saved.",
        )


def _check_changeable(company: Company, entity: str, old: Record | None, new: Record | None) -> None:
    closed = company.pref("AccountingInfoPrefs", "BookCloseDate")
    if closed and entity != "Estimate" and any(one["TxnDate"] <= closed for one in (old, new) if one):
        raise Fault(
            6200,
            "The account period has closed and the account books cannot be updated through the QBO Services API. "
            "Please use the QBO website to make these changes.",
        )
    if old and banking.is_deposited(entity, old):
        raise Fault(6540, "This transaction has been deposited. To change or delete it, first edit the deposit.")


def _replace_transaction(company: Company, entity: str, old: Record | None, record: Record) -> Record:
    _check_changeable(company, entity, old, record)
    stored = company.revise(entity, record) if old else company.insert(entity, record)
    ledger.post(company, entity, stored)
    _update_links(company, entity, old, stored)
    return company.get(entity, stored["Id"])


def _update_links(company: Company, entity: str, old: Record | None, new: Record | None) -> None:
    if entity in kinds.PAYMENTS:
        settlement.apply_payment(company, SIDES[entity], old, new)
    elif old:
        settlement.loosen_payments(company, entity, old, new)
    if entity == "Deposit":
        banking.link_deposited(company, old, new)
    if entity == "Invoice":
        sales.link_estimates(company, old, new)
        if new and new["TotalAmt"] > (old or {}).get("TotalAmt", ZERO):
            settlement.apply_credit_automatically(company, new["Id"])


def _after_list_change(company: Company, entity: str, old: Record, new: Record) -> None:
    lists.rename_children(company, entity, new)
    open_new_record(company, entity, old, new)
    if entity in ("Account", "Customer") and old and parent_id(old) != parent_id(new):
        for parent in (parent_id(old), parent_id(new)):
            ledger.show_balance(company, entity, parent)


def _save_setting(company: Company, entity: str, sent: Record) -> Record:
    """Settings always merge, group by group. An empty string clears a preference."""
    old = company.setting(entity)
    if "SyncToken" in sent:
        _check_token(old, sent)
    record = dict(old)
    for field, value in without(sent, *_IDENTITY).items():
        if field.endswith("Prefs"):
            value = {name: one for name, one in (old.get(field, {}) | value).items() if one not in ("", None)}
        record[field] = value
    return company.revise(entity, record)
