"""What else in the books hangs on a transaction."""

from collections.abc import Iterator
from decimal import Decimal

from payload_builders.books import Books
from payload_builders.catalog import traits_of
from payload_builders.plan import Record
from payload_builders.postings.ledger import detail_of
from payload_builders.records import Transaction, dig, money

_PAID_BY = {"Invoice": "Payment", "CreditMemo": "Payment", "Bill": "BillPayment", "VendorCredit": "BillPayment"}
_MONEY_ACCOUNTS = (
    *(("AccountRef",), ("DepositToAccountRef",), ("FromAccountRef",), ("ToAccountRef",)),
    *(("CheckPayment", "BankAccountRef"), ("CreditCardPayment", "CCAccountRef")),
)


def link_of(line: Record) -> tuple[str, str] | None:
    return next(((link["TxnType"], str(link["TxnId"])) for link in line.get("LinkedTxn") or ()), None)


def applied_to(holder: Record, key: tuple[str, str]) -> Decimal:
    return sum((money(line.get("Amount")) for line in holder.get("Line") or () if link_of(line) == key), Decimal(0))


def payments_on(books: Books, one: Transaction) -> list[Transaction]:
    """The payments that settle an invoice or a bill, or use a credit or a journal entry."""
    if one.entity in ("Invoice", "Bill") and one.balance == one.total > 0:
        return []
    payers = [_PAID_BY[one.entity]] if one.entity in _PAID_BY else []
    if one.entity == "JournalEntry":
        payers = ["Payment", "BillPayment"]
    return [
        Transaction(entity, record) for entity in payers for record in books.all(entity) if applied_to(record, one.key)
    ]


def settled_by(books: Books, payment: Transaction) -> list[Transaction]:
    """The documents that a payment settles, or the payments that a deposit holds."""
    found = (books.transaction(*link) for line in payment.record.get("Line") or () if (link := link_of(line)))
    return [one for one in found if one]


def deposit_of(books: Books, one: Transaction) -> Transaction | None:
    if one.entity not in ("Payment", "SalesReceipt", "RefundReceipt", "JournalEntry"):
        return None
    return next(
        (Transaction("Deposit", record) for record in books.all("Deposit") if applied_to(record, one.key)), None
    )


def invoices_from(books: Books, estimate: Transaction) -> list[Transaction]:
    links = estimate.record.get("LinkedTxn") or () if estimate.entity == "Estimate" else ()
    found = (books.transaction("Invoice", link["TxnId"]) for link in links if link["TxnType"] == "Invoice")
    return [one for one in found if one]


def statement_accounts(books: Books, record: Record) -> Iterator[Record]:
    """The bank and card accounts that the record moved money through."""
    ids = [dig(record, *path, "value") for path in _MONEY_ACCOUNTS]
    ids += [dig(detail_of(line), "AccountRef", "value") for line in record.get("Line") or ()]
    for account_id in dict.fromkeys(one for one in ids if isinstance(one, str)):
        account = books.get("Account", account_id)
        if account and not traits_of("Account", account).isdisjoint(("bank", "card")):
            yield account


def reconciliation_warning(books: Books, record: Record) -> list[str]:
    return [
        f"This went through {account['Name']}, and may be reconciled. Check the reconciliation afterwards."
        for account in statement_accounts(books, record)
    ]
