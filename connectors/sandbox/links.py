"""How payments point to the documents that they settle."""

from dataclasses import dataclass
from decimal import Decimal

from connectors.sandbox import kinds
from connectors.sandbox.values import ZERO, Record

Link = tuple[str, str]

# Links name some transactions by their form on screen.
_LINKED_ENTITIES = {
    **dict.fromkeys(("Expense", "Check", "CreditCardCredit"), "Purchase"),
    **dict.fromkeys(("BillPaymentCheck", "BillPaymentCreditCard"), "BillPayment"),
}


@dataclass(frozen=True)
class Side:
    """Receivables or payables. `sign` is 1 where a charge is a debit."""

    payment: str
    back_link: str
    party: str
    charge: str
    credit: str
    account_type: str
    account_field: str
    subtype: str
    sign: int


RECEIVABLES = Side(
    "Payment", "Payment", "Customer", "Invoice", "CreditMemo", kinds.RECEIVABLE, "ARAccountRef", "AccountsReceivable", 1
)
PAYABLES = Side(
    "BillPayment",
    "BillPaymentCheck",
    "Vendor",
    "Bill",
    "VendorCredit",
    kinds.PAYABLE,
    "APAccountRef",
    "AccountsPayable",
    -1,
)
SIDES = {entity: side for side in (RECEIVABLES, PAYABLES) for entity in (side.payment, side.charge, side.credit)}


def links_in(holder: Record) -> list[Link]:
    links = [(link.get("TxnType", ""), str(link.get("TxnId", ""))) for link in holder.get("LinkedTxn", [])]
    return [(_LINKED_ENTITIES.get(kind, kind), linked_id) for kind, linked_id in links]


def applications(payment: Record | None) -> dict[Link, Decimal]:
    """How much goes to each linked transaction. A line with two links is applied to neither."""
    amounts: dict[Link, Decimal] = {}
    for line in (payment or {}).get("Line", []):
        if len(links := links_in(line)) == 1:
            amounts[links[0]] = amounts.get(links[0], ZERO) + line.get("Amount", ZERO)
    return amounts


def with_link(record: Record, kind: str, linked_id: str, *, present: bool) -> Record:
    links = record.get("LinkedTxn", [])
    others = [link for link in links if (link.get("TxnType"), link.get("TxnId")) != (kind, linked_id)]
    if not present:
        return record | {"LinkedTxn": others}
    return record if others != links else record | {"LinkedTxn": [*links, {"TxnId": linked_id, "TxnType": kind}]}


def open_balance(document: Record) -> Decimal:
    stated = (document[field] for field in ("RemainingCredit", "Balance", "TotalAmt") if field in document)
    return Decimal(next(stated, ZERO))
