"""Invoices, estimates, sales receipts, credit memos and refund receipts."""

from connectors.sandbox import kinds
from connectors.sandbox.company import Company, number_counter, party_id, ref_to
from connectors.sandbox.entities.draft import Draft, due_date, refuse_duplicate_number, set_header, set_total
from connectors.sandbox.entities.sales_lines import price_lines
from connectors.sandbox.errors import Fault, broken_rule, missing, not_found, not_modelled
from connectors.sandbox.links import links_in, with_link
from connectors.sandbox.values import ZERO, Record

MONEY_ACCOUNTS = ("Bank", "Other Current Asset")
_FIRST_NUMBER = 1001


def complete_sale(draft: Draft) -> None:
    company, record = draft.company, draft.record
    if "CustomerRef" not in record and draft.entity not in ("SalesReceipt", "RefundReceipt"):
        raise Fault(6560, "CustomerRef is required for this transaction.", "CustomerRef")
    customer = company.target("Customer", record, "CustomerRef")
    set_header(draft, customer)
    draft.default(ApplyTaxAfterDiscount=False, PrintStatus="NeedToPrint", EmailStatus="NotSet", CustomField=[])
    draft.default(BillAddr=customer.get("BillAddr"), ShipAddr=customer.get("ShipAddr"))
    if record["EmailStatus"] == "NeedToSend" and not record.get("BillEmail"):
        raise missing("BillEmail")
    if "ARAccountRef" in record:
        draft.account(record, "ARAccountRef", kinds.RECEIVABLE)
    draft.carry("LinkedTxn", "DeliveryInfo")
    _FORMS[draft.entity](draft)
    set_total(draft, price_lines(draft))
    if record.get("Deposit", ZERO) > record["TotalAmt"]:
        raise broken_rule("The deposit can't be more than the invoice's total.")
    _set_number(draft)


def link_estimates(company: Company, old: Record | None, new: Record | None) -> None:
    """An estimate is closed while an invoice bills it."""
    before, after = _estimates(old or {}), _estimates(new or {})
    for estimate_id in before ^ after:
        if estimate := company.find("Estimate", estimate_id):
            billed = estimate_id in after
            estimate = with_link(estimate, "Invoice", (new or old or {})["Id"], present=billed)
            company.revise("Estimate", estimate | {"TxnStatus": "Closed" if billed else "Accepted"})


def _estimates(invoice: Record) -> set[str]:
    return {linked_id for entity, linked_id in links_in(invoice) if entity == "Estimate"}


def _invoice(draft: Draft) -> None:
    company, record = draft.company, draft.record
    online = bool(company.pref("SalesFormsPrefs", "ETransactionPaymentEnabled"))
    draft.default(AllowOnlinePayment=online, AllowOnlineCreditCardPayment=online, AllowOnlineACHPayment=online)
    record["AllowIPNPayment"] = False
    term = company.target("Term", record, "SalesTermRef")
    usual = company.target("Term", company.setting("Preferences").get("SalesFormsPrefs", {}), "DefaultTerms")
    draft.default(DueDate=due_date(term or usual or {"DueDays": 30}, record["TxnDate"]), LinkedTxn=[])
    if not record.get("Deposit"):
        record.pop("Deposit", None)
    elif record["Deposit"] < 0 or not company.pref("SalesFormsPrefs", "AllowDeposit"):
        raise not_modelled("a deposit on an invoice that is negative, or made while deposits are off")
    if "LinkedTxn" in draft.sent:
        _bill_estimate(draft)


def _bill_estimate(draft: Draft) -> None:
    """Of the links sent with an invoice, only an estimate counts. Payments link from their own side."""
    wanted = _estimates(draft.sent)
    if len(wanted) > 1:
        raise broken_rule("An invoice can be linked to only one estimate.")
    for estimate_id in wanted - _estimates(draft.old):
        estimate = draft.company.find("Estimate", estimate_id)
        if estimate is None:
            raise not_found()
        if party_id(estimate) != party_id(draft.record) or links_in(estimate):
            raise Fault(620, f"Estimate {estimate_id} is another customer's, or is already billed.", "LinkedTxn")
    for estimate_id in wanted ^ _estimates(draft.old):
        draft.record.update(with_link(draft.record, "Estimate", estimate_id, present=estimate_id in wanted))


def _estimate(draft: Draft) -> None:
    draft.default(TxnStatus="Pending")
    draft.record.pop("Balance", None)


def _sales_receipt(draft: Draft) -> None:
    if "DepositToAccountRef" not in draft.record:
        draft.record["DepositToAccountRef"] = ref_to(draft.company.own_account("UndepositedFunds"))
    draft.account(draft.record, "DepositToAccountRef", *MONEY_ACCOUNTS)
    draft.record["Balance"] = ZERO


def _refund_receipt(draft: Draft) -> None:
    record = draft.record
    draft.account(record, "DepositToAccountRef", *MONEY_ACCOUNTS, "Credit Card")
    if record["PrintStatus"] == "PrintComplete" and "PaymentRefNum" not in record:
        raise missing("PaymentRefNum")
    record["Balance"] = ZERO


def _credit_memo(draft: Draft) -> None:
    draft.record.pop("DepositToAccountRef", None)


_FORMS = {
    "Invoice": _invoice,
    "Estimate": _estimate,
    "SalesReceipt": _sales_receipt,
    "RefundReceipt": _refund_receipt,
    "CreditMemo": _credit_memo,
}


def _set_number(draft: Draft) -> None:
    company, record, counter = draft.company, draft.record, number_counter(draft.entity)
    custom = company.pref("SalesFormsPrefs", "CustomTxnNumbers")
    asked = record.pop("AutoDocNumber", False)
    if "RecurringInfo" in record:
        return
    draft.default(DocNumber=draft.old.get("DocNumber"))
    if "DocNumber" in record:
        if custom:
            refuse_duplicate_number(draft, draft.entity)
        company.saw_number(counter, record["DocNumber"])
    elif asked or not custom:
        record["DocNumber"] = company.next_number(counter, _FIRST_NUMBER)
