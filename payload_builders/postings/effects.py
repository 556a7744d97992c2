"""A write's net effect: what the record posts afterwards, less what it posted before."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from payload_builders.books import Books
from payload_builders.plan import Write
from payload_builders.postings.accounts import Accounts, stock_sold
from payload_builders.postings.ledger import SALES, ZERO, Ledger, ref_id
from payload_builders.records import TRANSACTIONS

AUTOMATED_TAX = "QuickBooks sets the sales tax when this is posted, so the figures here leave it out."
INVENTORY_COST = "QuickBooks sets the cost of the stock. It is estimated here at the item's purchase cost."
EXCHANGE_RATE = "QuickBooks sets the exchange rate, so the figures here are not converted."
OPENING_BALANCE = "QuickBooks posts the opening balance."


@dataclass(frozen=True)
class Posting:
    """In the home currency. `account_id` is None where QuickBooks will choose the account."""

    account_id: str | None
    debit: Decimal
    credit: Decimal


def postings(write: Write, books: Books, plan_writes: Sequence[Write] = ()) -> list[Posting]:
    """The net change to each account. `plan_writes` resolves references to records that earlier writes create."""
    return net_postings([write], Ledger(books, plan_writes))


def net_postings(writes: Iterable[Write], ledger: Ledger) -> list[Posting]:
    """Debits first. Accounts that end up unchanged are left out."""
    net: dict[str | None, Decimal] = defaultdict(Decimal)
    accounts = Accounts(ledger)
    for write in writes:
        if write.entity not in TRANSACTIONS or write.entity == "Estimate":
            continue
        old, new = ledger.change(write)
        is_tax_pending = bool(new and ledger.totals(write.entity, new).is_tax_pending)
        for record, sign in ((new, 1), (old, -1)):
            for account_id, amount in accounts.legs(write.entity, record, not is_tax_pending) if record else ():
                net[account_id] += sign * amount
    moved = [Posting(account, max(ZERO, amount), max(ZERO, -amount)) for account, amount in net.items() if amount]
    return sorted(moved, key=lambda posting: not posting.debit)


def left_to_quickbooks(write: Write, ledger: Ledger) -> list[str]:
    """A sentence for each part of the write's postings that QuickBooks decides."""
    old, new = ledger.change(write)
    if write.entity not in TRANSACTIONS:
        has_balance = any(write.payload.get(key) for key in ("Balance", "OpeningBalance", "QtyOnHand"))
        return [OPENING_BALANCE] if write.operation == "create" and has_balance else []
    if write.entity == "Estimate" or write.operation == "send":
        return []
    record = new or old or {}
    is_foreign = ref_id(record, "CurrencyRef") not in (None, ledger.books.home_currency)
    stock = [list(stock_sold(ledger, one)) if one and write.entity in SALES else [] for one in (old, new)]
    applies = {
        AUTOMATED_TAX: bool(new) and ledger.totals(write.entity, record).is_tax_pending,
        INVENTORY_COST: stock[0] != stock[1],
        EXCHANGE_RATE: is_foreign and not record.get("ExchangeRate"),
    }
    return [sentence for sentence, is_so in applies.items() if is_so]
