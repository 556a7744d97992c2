"""The amount of a card, which approval limits are held against. Where it errs, it errs high."""

from collections.abc import Sequence
from decimal import Decimal

from payload_builders.books import Books
from payload_builders.plan import Record, Write
from payload_builders.postings.ledger import ZERO, Ledger, cents, ref_id
from payload_builders.records import TEMPLATES, TRANSACTIONS, money


def amount_of(writes: Sequence[Write], books: Books) -> Decimal | None:
    """The sum over the writes, in the home currency. An edit counts as the whole record, before or after it.

    None where there is no telling: a recurring template, opening stock, or a foreign amount with no exchange rate.
    """
    ledger, total = Ledger(books, writes), ZERO
    for write in writes:
        if write.entity == TEMPLATES:
            return None
        if write.entity not in TRANSACTIONS:
            if write.operation == "create" and any(map(write.payload.get, ("Balance", "OpeningBalance", "QtyOnHand"))):
                return None
        elif not (write.operation == "send" and isinstance(write.target, dict)):
            sizes = [_size(ledger, write.entity, record) for record in ledger.change(write) if record]
            if not sizes or None in sizes:
                return None
            total += max(filter(None, sizes), default=ZERO)
    return cents(total)


def _size(ledger: Ledger, entity: str, record: Record) -> Decimal | None:
    rate = Decimal(1)
    if ref_id(record, "CurrencyRef") not in (None, ledger.books.home_currency):
        rate = money(record.get("ExchangeRate"))
    # Lines can cancel out, as when a payment applies a credit or an invoice draws on a deposit.
    lines = [money(line.get("Amount")) for line in record.get("Line") or () if "SubTotalLineDetail" not in line]
    sizes = [abs(ledger.totals(entity, record).total), *map(abs, lines), -sum((one for one in lines if one < 0), ZERO)]
    return max(sizes) * rate if rate else None
