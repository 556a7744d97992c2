"""Bills, vendor credits and purchases."""

from copy import deepcopy
from decimal import Decimal

from connectors.sandbox import kinds
from connectors.sandbox.company import name_of, ref_to
from connectors.sandbox.entities.draft import (
    Draft,
    check_item_line,
    check_party_for,
    due_date,
    number_lines,
    refuse_duplicate_number,
    sent_lines,
    set_header,
    set_total,
)
from connectors.sandbox.entities.tax import set_tax
from connectors.sandbox.errors import Fault, broken_rule, missing
from connectors.sandbox.references import party_in
from connectors.sandbox.values import ZERO, Record, detail_of, total

_ACCOUNT_LINE = "AccountBasedExpenseLineDetail"
_ITEM_LINE = "ItemBasedExpenseLineDetail"
_PAYING_ACCOUNTS = {"Cash": ("Bank", "Other Current Asset"), "Check": ("Bank",), "CreditCard": ("Credit Card",)}


def complete_owed(draft: Draft) -> None:
    """A bill or a vendor credit."""
    company, record = draft.company, draft.record
    draft.require("VendorRef")
    set_header(draft, company.target("Vendor", record, "VendorRef"))
    if "APAccountRef" not in record:
        record["APAccountRef"] = ref_to(company.own_account("AccountsPayable", company.currency_of(record)))
    draft.account(record, "APAccountRef", kinds.PAYABLE)
    draft.carry("LinkedTxn")
    if draft.entity == "Bill":
        draft.default(DueDate=due_date(company.target("Term", record, "SalesTermRef"), record["TxnDate"]))
        if company.other_pref("WarnDuplicateBillNumber"):
            refuse_duplicate_number(draft, "Bill", same_party=True)
    set_total(draft, _price_lines(draft))


def complete_purchase(draft: Draft) -> None:
    company, record = draft.company, draft.record
    draft.require("PaymentType")
    kind = record["PaymentType"]
    if kind not in _PAYING_ACCOUNTS:
        raise Fault(2170, f"Invalid Enumeration : {kind}", "PaymentType")
    if kind != draft.old.get("PaymentType", kind):
        raise broken_rule("A purchase's PaymentType can't be changed.")
    draft.account(record, "AccountRef", *_PAYING_ACCOUNTS[kind])
    set_header(draft, company.find(*party_in(company, record.get("EntityRef", {}))))
    draft.carry("LinkedTxn")
    if kind == "CreditCard":
        draft.default(Credit=False)
    else:
        record.pop("Credit", None)
    if kind != "Check" or company.other_pref("WarnDuplicateCheckNumber"):
        refuse_duplicate_number(draft, "Purchase")
    set_total(draft, _price_lines(draft))


def _price_lines(draft: Draft) -> Decimal:
    if draft.keeps_lines and not draft.sent.keys() & {"TxnTaxDetail", "GlobalTaxCalculation", "EntityRef"}:
        return Decimal(draft.old.get("TotalAmt", ZERO))
    lines = deepcopy(draft.record["Line"]) if draft.keeps_lines else sent_lines(draft, _ACCOUNT_LINE, _ITEM_LINE)
    for line in lines:
        _complete_line(draft, line)
    number_lines(draft, lines)
    draft.record["Line"] = lines
    return total(line["Amount"] for line in lines) + set_tax(draft, lines)


def _complete_line(draft: Draft, line: Record) -> None:
    record, detail = draft.record, detail_of(line)
    if "Amount" not in line:
        raise missing("Line.Amount")
    if detail.setdefault("BillableStatus", "NotBillable") == "Billable" and "CustomerRef" not in detail:
        raise broken_rule("Choose a customer for each billable line.")
    if line["DetailType"] == _ITEM_LINE:
        if "ItemRef" not in detail:
            raise missing(f"Line.{_ITEM_LINE}.ItemRef")
        item = draft.company.target("Item", detail, "ItemRef")
        check_item_line(draft, item, line)
        if "ExpenseAccountRef" not in item:
            raise broken_rule(f"{name_of(item)} has no expense account, so it can't be bought.")
        return
    account = draft.account(detail, "AccountRef")
    if account.get("AccountType") == kinds.PAYABLE and draft.entity != "Purchase":
        raise Fault(6430, f"Invalid account type: a {draft.entity} line can't use {kinds.PAYABLE}.", "AccountRef")
    for_customer = account.get("AccountType") == kinds.RECEIVABLE and "CustomerRef" in detail
    check_party_for(
        draft, account, detail["CustomerRef"] | {"type": "Customer"} if for_customer else record.get("EntityRef")
    )
