"""An unchanging snapshot of one company's books, indexed for the questions that builders ask."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from datetime import date
from decimal import Decimal
from itertools import islice
from typing import Any, TypeVar, cast

from intents.names import Catalog, NameIndex
from intents.values.figures import fold
from intents.vocabulary.calendar import MONTHS
from payload_builders.catalog import KINDS, entry_for
from payload_builders.plan import Record
from payload_builders.records import TEMPLATES, TRANSACTIONS, Transaction, dig, name_of

_Index = dict[Hashable, list[Transaction]]
_Made = TypeVar("_Made")
# People say 2041 for INV-2041.
_PREFIXED = re.compile(r"[A-Za-z]+[-_ #]?(\d{3,})")
_MONTH_FIRST = {"US", "USA", "PH"}


class Books:
    """Holds records as QuickBooks returns them. Nobody changes one in place: `with_changes` gives the next snapshot."""

    def __init__(self, info: Record, preferences: Record, records: Mapping[str, Iterable[Record]]) -> None:
        self.info = info
        self.preferences = preferences
        self._records = {entity: {id_of(entity, one): one for one in found} for entity, found in records.items()}
        self._index: _Index = {}
        self._derived: dict[Hashable, tuple[object, Any]] = {}
        self._looked_up: dict[Hashable, list[Transaction]] = {}
        for entity in TRANSACTIONS:
            for record in self.all(entity):
                transaction = Transaction(entity, record)
                for key in _keys(transaction):
                    self._index.setdefault(key, []).append(transaction)
        self.catalog = Catalog({kind: self._name_index(entity) for entity, kind in KINDS.items()})

    def with_changes(
        self,
        changed: Mapping[str, Iterable[Record]],
        deleted: Mapping[str, Iterable[str]] | None = None,
        *,
        info: Record | None = None,
        preferences: Record | None = None,
    ) -> "Books":
        """Shares all that didn't change, so that it is quick on a large company."""
        books = object.__new__(Books)
        books.info, books.preferences = info or self.info, preferences or self.preferences
        books._records, books._index = dict(self._records), dict(self._index)
        books._looked_up, books._derived = {}, dict(self._derived)
        indexes = dict(self.catalog.indexes)
        for entity in {*changed, *(deleted or {})}:
            old = self._records.get(entity, {})
            edits: dict[str, Record | None] = {id_of(entity, one): one for one in changed.get(entity, ())}
            edits |= dict.fromkeys((deleted or {}).get(entity, ()))
            books._records[entity] = {key: one for key, one in (old | edits).items() if one is not None}
            if entity in TRANSACTIONS:
                books._reindex(entity, old, edits)
            elif entity in KINDS and any(
                entry_for(entity, old.get(key)) != entry_for(entity, one) for key, one in edits.items()
            ):
                indexes[KINDS[entity]] = books._name_index(entity)
        books.catalog = Catalog(indexes)
        return books

    def get(self, entity: str, record_id: str | None) -> Record | None:
        return self._records.get(entity, {}).get(record_id or "")

    def all(self, entity: str) -> Iterable[Record]:
        return self._records.get(entity, {}).values()

    def latest(self, entity: str, count: int) -> Iterable[Record]:
        """The records that came into the books last."""
        return islice(reversed(self._records.get(entity, {}).values()), count)

    def active(self, entity: str) -> list[Record]:
        return [record for record in self.all(entity) if record.get("Active", True)]

    def name(self, entity: str, record_id: str | None) -> str:
        return name_of(self.get(entity, record_id) or {})

    def transaction(self, entity: str, record_id: str) -> Transaction | None:
        record = self.get(entity, record_id)
        return Transaction(entity, record) if record else None

    def of_party(self, entity: str, record_id: str, only: str | None = None) -> list[Transaction]:
        """A customer's or vendor's own transactions, oldest first, as are the lists below."""
        return self._lookup((entity, record_id), only)

    def numbered(self, number: str) -> list[Transaction]:
        return self._lookup(("number", fold(number)))

    def totalling(self, amount: Decimal) -> list[Transaction]:
        return self._lookup(("total", amount))

    def unpaid(self, entity: str) -> list[Transaction]:
        return self._lookup(("unpaid", entity))

    def derived(self, entity: str, make: Callable[[str, Iterable[Record], _Made | None], _Made]) -> _Made:
        """What `make` works out from one entity's records. It is kept until they change, and then handed back to it."""
        records, (source, made) = self._records.get(entity), self._derived.get((entity, make), (None, None))
        if made is None or source is not records:
            made = make(entity, self.all(entity), made)
            self._derived[entity, make] = records, made
        return cast(_Made, made)

    def family(self, customer_id: str) -> list[str]:
        """The IDs of a customer and of every sub-customer under it."""
        return self.catalog.indexes["customer"].family(customer_id)

    def parents(self, entity: str, record: Record) -> list[Record]:
        """The record, then its parent, and so on up."""
        chain = [record]
        while (parent := self.get(entity, dig(chain[-1], "ParentRef", "value"))) and parent not in chain:
            chain.append(parent)
        return chain

    @property
    def company_name(self) -> str:
        return str(self.info.get("CompanyName", ""))

    @property
    def country(self) -> str:
        return str(self.info.get("Country") or "US").upper()

    @property
    def day_first(self) -> bool:
        return self.country not in _MONTH_FIRST

    @property
    def first_month(self) -> int:
        """Of the fiscal year."""
        return MONTHS[str(self.info.get("FiscalYearStartMonth") or "January").lower()]

    @property
    def home_currency(self) -> str:
        return str(dig(self.preferences, "CurrencyPrefs", "HomeCurrency", "value") or "USD")

    @property
    def closed_through(self) -> date | None:
        closed = dig(self.preferences, "AccountingInfoPrefs", "BookCloseDate")
        return date.fromisoformat(closed[:10]) if closed else None

    def _name_index(self, entity: str) -> NameIndex:
        return NameIndex(filter(None, (entry_for(entity, record) for record in self.all(entity))))

    def _lookup(self, key: Hashable, only: str | None = None) -> list[Transaction]:
        """Kept, since an import asks about one party for each of its rows."""
        if key not in self._index:
            return []
        if (key, only) not in self._looked_up:
            self._looked_up[key, only] = [one for one in self._sorted(key) if only in (None, one.entity)]
        return list(self._looked_up[key, only])

    def _sorted(self, key: Hashable) -> list[Transaction]:
        return sorted(self._index[key], key=lambda one: (one.record["TxnDate"], len(one.id), one.id))

    def _reindex(self, entity: str, old: Mapping[str, Record], edits: Mapping[str, Record | None]) -> None:
        before = [Transaction(entity, old[record_id]) for record_id in edits if record_id in old]
        after = [Transaction(entity, record) for record in edits.values() if record]
        for key in {key for one in (*before, *after) for key in _keys(one)}:
            self._index[key] = [one for one in self._index.get(key, ()) if one.entity != entity or one.id not in edits]
        for one in after:
            for key in _keys(one):
                self._index[key].append(one)


def id_of(entity: str, record: Record) -> str:
    """A template's ID is inside the transaction that it wraps."""
    body = next(iter(record.values())) if entity == TEMPLATES and "Id" not in record else record
    return str(body["Id"])


def _keys(transaction: Transaction) -> Iterator[Hashable]:
    yield "total", transaction.total
    if party := transaction.party:
        yield party
    if number := transaction.number:
        yield "number", fold(number)
        if digits := _PREFIXED.fullmatch(number):
            yield from {("number", digits[1]), ("number", digits[1].lstrip("0"))}
    if transaction.balance:
        yield "unpaid", transaction.entity
