"""Each type's transactions in date order, with the figures that a search reads worked out once."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from operator import attrgetter
from sys import intern
from typing import Any, NamedTuple, TypeVar

from payload_builders.answers.asking import Days
from payload_builders.books import Books
from payload_builders.plan import Record
from payload_builders.postings.ledger import ZERO
from payload_builders.records import Transaction, dig, money, party_of, total_of

_Read = TypeVar("_Read")


class Hit(NamedTuple):
    """Sorts oldest first. Days are ISO text, and `currency` is None on a record that names none.

    `amount` is what counts toward a total: signed, and in a search's results only the lines asked about.
    """

    day: str
    id_length: int
    id: str
    entity: str
    amount: Decimal
    total: Decimal
    balance: Decimal
    due: str
    party: tuple[str, str] | None
    currency: str | None
    record: Record

    @property
    def one(self) -> Transaction:
        return Transaction(self.entity, self.record)

    def counting(self, amount: Decimal) -> "Hit":
        return tuple.__new__(Hit, (*self[:4], amount, *self[5:]))


def hit_of(entity: str, record: Record) -> Hit:
    record_id, day = str(record["Id"]), intern(record["TxnDate"][:10])
    total = total_of(record) if entity == "JournalEntry" else money(record.get("TotalAmt", record.get("Amount")))
    balance = record.get("Balance", record.get("RemainingCredit"))
    figures = (-total if record.get("Credit") else total, total, money(balance) if balance else ZERO)
    due, currency = intern(record.get("DueDate") or day)[:10], dig(record, "CurrencyRef", "value")
    return Hit(day, len(record_id), record_id, entity, *figures, due, party_of(record), currency, record)


def register(books: Books, entity: str) -> Sequence[Hit]:
    return books.derived(entity, _in_order)


def dated(hits: Sequence[Hit], days: Days) -> Sequence[Hit]:
    """`hits` must be in order."""
    first = bisect_left(hits, days.first.isoformat(), key=attrgetter("day")) if days.first else 0
    return hits[first : bisect_right(hits, days.last.isoformat(), key=attrgetter("day")) if days.last else None]


def remembered(books: Books, read: Callable[[Record], _Read]) -> Callable[[Hit], _Read]:
    """Reads each record once, until it changes. What `read` gives must depend on the record alone."""
    memos: dict[str, dict[str, tuple[Record, _Read]]] = {}

    def recall(hit: Hit) -> _Read:
        if (memo := memos.get(hit.entity)) is None:
            memo = memos[hit.entity] = books.derived(hit.entity, _memos).setdefault(read, {})
        if (known := memo.get(hit.id)) is None or known[0] is not hit.record:
            known = memo[hit.id] = hit.record, read(hit.record)
        return known[1]

    return recall


def _in_order(entity: str, records: Iterable[Record], before: Sequence[Hit] | None) -> Sequence[Hit]:
    """After a posting nearly every record is the same object as before, and still in order."""
    new = {id(record): record for record in records}
    kept = [hit for hit in before or () if new.pop(id(hit.record), None) is not None]
    return sorted([*kept, *(hit_of(entity, record) for record in new.values())])


def _memos(_entity: str, _records: Iterable[Record], before: dict[Any, Any] | None) -> dict[Any, Any]:
    return before or {}
