"""Reads the fields that QuickBooks' records share under different names."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from payload_builders.plan import Record

LISTS = (
    *("Account", "Class", "Customer", "Department", "Employee", "Item"),
    *("PaymentMethod", "TaxCode", "TaxRate", "Term", "Vendor"),
)
TRANSACTIONS = {
    "Invoice": "invoice",
    "Estimate": "estimate",
    "SalesReceipt": "sales receipt",
    "CreditMemo": "credit memo",
    "RefundReceipt": "refund",
    "Payment": "payment",
    "Deposit": "deposit",
    "Bill": "bill",
    "BillPayment": "bill payment",
    "VendorCredit": "vendor credit",
    "Purchase": "expense",
    "Transfer": "transfer",
    "JournalEntry": "journal entry",
}
# Stored as QuickBooks returns them, wrapped in their entity's name: {"Invoice": {...}}.
TEMPLATES = "RecurringTransaction"


def dig(record: Record | None, *path: str) -> Any:
    found: Any = record
    for key in path:
        if not found:
            return None
        found = found.get(key)
    return found


def money(value: Decimal | int | str | None) -> Decimal:
    return Decimal(value or 0)


def name_of(record: Record) -> str:
    return str(record.get("FullyQualifiedName") or record.get("DisplayName") or record.get("Name") or "")


def ref(record: Record) -> Record:
    return {"value": record["Id"], "name": name_of(record)}


def party_of(record: Record) -> tuple[str, str] | None:
    """The (entity, ID) of a transaction's customer, vendor or payee."""
    if payee := record.get("EntityRef"):
        return payee.get("type", "Vendor"), payee["value"]
    for entity, field in (("Customer", "CustomerRef"), ("Vendor", "VendorRef")):
        if party := record.get(field):
            return entity, party["value"]
    return None


def total_of(record: Record) -> Decimal:
    """A stored transaction's total. QuickBooks reports zero for a journal entry, so that is the sum of its debits."""
    lines = [line for line in record.get("Line") or () if "JournalEntryLineDetail" in line]
    debits = [line["Amount"] for line in lines if dig(line, "JournalEntryLineDetail", "PostingType") == "Debit"]
    return sum(map(money, debits), Decimal(0)) if debits else money(record.get("TotalAmt", record.get("Amount")))


def number_of(record: Record) -> str:
    return str(record.get("DocNumber") or record.get("PaymentRefNum") or "")


@dataclass(frozen=True, slots=True)
class Transaction:
    entity: str
    record: Record

    @property
    def id(self) -> str:
        return str(self.record["Id"])

    @property
    def key(self) -> tuple[str, str]:
        return self.entity, self.id

    @property
    def day(self) -> date:
        return date.fromisoformat(self.record["TxnDate"][:10])

    @property
    def number(self) -> str:
        return number_of(self.record)

    @property
    def party(self) -> tuple[str, str] | None:
        return party_of(self.record)

    @property
    def total(self) -> Decimal:
        return total_of(self.record)

    @property
    def balance(self) -> Decimal:
        return money(self.record.get("Balance", self.record.get("RemainingCredit")))

    @property
    def label(self) -> str:
        """Such as "invoice 1031"."""
        return f"{TRANSACTIONS[self.entity]} {self.number}".strip()
