"""The writes that change, void, delete or make again a record as QuickBooks holds it."""

from decimal import Decimal

from payload_builders.books import Books
from payload_builders.plan import Record, Write
from payload_builders.postings.ledger import COSTS, PAYMENTS, SALES, Ledger
from payload_builders.records import TRANSACTIONS, Transaction, dig, money

VOIDABLE = ("Invoice", "SalesReceipt", "Payment", "BillPayment")

# What QuickBooks works out or keeps for itself.
_DERIVED = {
    *("Id", "SyncToken", "MetaData", "domain", "sparse", "LinkedTxn", "DeliveryInfo", "RecurDataRef", "InvoiceLink"),
    *("TotalAmt", "HomeTotalAmt", "Balance", "HomeBalance", "RemainingCredit", "UnappliedAmt", "TxnTaxDetail"),
    *("BalanceWithJobs", "CurrentBalance", "CurrentBalanceWithSubAccounts", "QtyOnHand", "FullyQualifiedName"),
    *("Level", "PurchaseEx", "TxnSource", "TaxExemptionRef", "EInvoiceStatus", "ShipFromAddr"),
}
_NEEDED_IN_UPDATES = {
    "Bill": ("VendorRef",),
    "BillPayment": ("VendorRef",),
    "VendorCredit": ("VendorRef",),
    "Purchase": ("PaymentType", "AccountRef"),
    "Payment": ("CustomerRef",),
    "Deposit": ("DepositToAccountRef",),
    "Transfer": ("FromAccountRef", "ToAccountRef", "Amount"),
    "Class": ("Name",),
    "Department": ("Name",),
    "Term": ("Name", "Type", "DueDays", "DayOfMonthDue"),
}
# A sparse update can clear only text.
_CLEARED: Record = {"PrivateNote": "", "CustomerMemo": {"value": ""}}


def is_voided(one: Transaction) -> bool:
    """QuickBooks has no flag for it."""
    return not one.total and str(one.record.get("PrivateNote", "")).startswith("Voided")


def lines_of(record: Record) -> list[Record]:
    """Without the subtotal, which QuickBooks adds by itself."""
    lines = (line for line in record.get("Line") or () if line.get("DetailType") != "SubTotalLineDetail")
    return [{key: value for key, value in line.items() if key not in ("LineNum", "LineEx")} for line in lines]


def writable(entity: str, record: Record) -> Record:
    """The fields that a person sets."""
    kept = {key: value for key, value in record.items() if key not in _DERIVED and value not in ("", [], {})}
    if entity in PAYMENTS:
        kept["TotalAmt"] = record.get("TotalAmt", 0)
    return kept | ({"Line": lines_of(record)} if "Line" in record else {})


def total_after(books: Books, entity: str, record: Record) -> Decimal:
    """What the record will come to once its tax is worked out afresh. Automated tax is left out."""
    return Ledger(books).totals(entity, record | {"TxnTaxDetail": {}} | _tax_code(record)).total


def tax_set_by_hand(books: Books, one: Transaction) -> Decimal | None:
    """The record's tax, if that is not what its lines and rates give."""
    held = money(dig(one.record, "TxnTaxDetail", "TotalTax"))
    afresh = Ledger(books).totals(one.entity, one.record | {"TxnTaxDetail": {}} | _tax_code(one.record))
    return held if held and held != afresh.tax and not afresh.is_tax_pending else None


def lines_add_up(books: Books, one: Transaction) -> bool:
    """False where a read leaves lines out, so that sending the rest back would delete them."""
    if one.entity not in (*SALES, *COSTS, "Deposit"):
        return True
    totals = Ledger(books).totals(one.entity, one.record)
    return totals.subtotal - totals.discount + money(dig(one.record, "TxnTaxDetail", "TotalTax")) == one.total


def update(books: Books, entity: str, old: Record, new: Record) -> Write | None:
    """Sends only what differs, or the whole record where a field must go. None if nothing differs."""
    before, after = writable(entity, old), writable(entity, new)
    changed = {key: value for key, value in after.items() if before.get(key) != value}
    gone = before.keys() - after.keys() - {"DocNumber"}
    if not changed and not gone:
        return None
    tax = _tax_code(new) if books.country in ("US", "USA") and entity in TRANSACTIONS else {}
    if not gone <= _CLEARED.keys():
        links = {"LinkedTxn": old["LinkedTxn"]} if entity == "Invoice" and old.get("LinkedTxn") else {}
        stock = {"QtyOnHand": old["QtyOnHand"]} if "QtyOnHand" in old else {}
        return Write(entity, "update", _identity(old) | after | links | stock | tax, old["Id"])
    needed = {key: after[key] for key in _NEEDED_IN_UPDATES.get(entity, ()) if key in after}
    if entity in PAYMENTS and not changed.keys().isdisjoint(("Line", "TotalAmt")):
        needed |= {"TotalAmt": after["TotalAmt"], "Line": after.get("Line", [])}
    fields = needed | changed | {key: _CLEARED[key] for key in sorted(gone)} | (tax if "Line" in changed else {})
    return Write(entity, "update", _identity(old) | {"sparse": True} | fields, old["Id"])


def unchanged(one: Transaction) -> Write:
    """Saves the record as it is, which fails if someone has changed it meanwhile."""
    needed = {key: one.record[key] for key in _NEEDED_IN_UPDATES.get(one.entity, ()) if key in one.record}
    lines = {"Line": lines_of(one.record)} if one.entity == "JournalEntry" else {}
    return Write(one.entity, "update", _identity(one.record) | {"sparse": True} | needed | lines, one.id)


def void(one: Transaction) -> Write:
    return Write(
        one.entity, "void", _identity(one.record) | ({} if one.entity == "Invoice" else {"sparse": True}), one.id
    )


def delete(one: Transaction) -> Write:
    return Write(one.entity, "delete", _identity(one.record), one.id)


def made_again(books: Books, entity: str, record: Record) -> Write:
    """A new record with the same content."""
    payload = writable(entity, record) | (_tax_code(record) if books.country in ("US", "USA") else {})
    payload = {key: value for key, value in payload.items() if key != "EmailStatus"}
    payload |= {key: _without_ids(payload[key]) for key in ("BillAddr", "ShipAddr") if key in payload}
    return Write(entity, "create", payload | _new_lines(payload))


def _new_lines(payload: Record) -> Record:
    return {"Line": [_without_ids(line) for line in payload["Line"]]} if "Line" in payload else {}


def _without_ids(part: Record) -> Record:
    return {key: value for key, value in part.items() if key != "Id"}


def _identity(record: Record) -> Record:
    return {"Id": record["Id"], "SyncToken": record["SyncToken"]}


def _tax_code(record: Record) -> Record:
    """Sending the old totals back would keep the old tax."""
    code = dig(record, "TxnTaxDetail", "TxnTaxCodeRef")
    return {"TxnTaxDetail": {"TxnTaxCodeRef": code}} if code else {}
