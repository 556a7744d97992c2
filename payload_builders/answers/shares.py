"""The part of a transaction that a search's accounts, item and class have."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from payload_builders.answers.balances import members
from payload_builders.answers.register import Hit, remembered
from payload_builders.answers.search import DIRECTIONS, MEASURES, Search
from payload_builders.books import Books
from payload_builders.lookup import Named
from payload_builders.plan import Record
from payload_builders.postings.accounts import Accounts
from payload_builders.postings.ledger import ZERO, Ledger, cents, detail_of, ref_id
from payload_builders.records import dig, money

_ACCOUNT_FIELDS = frozenset(
    (
        *("AccountRef", "DepositToAccountRef", "FromAccountRef", "ToAccountRef"),
        *("BankAccountRef", "CCAccountRef", "ItemAccountRef"),
    )
)
_PLAIN_COSTS = ("Purchase", "Bill")


def parts_of(record: Record) -> list[Record]:
    return [record, *map(detail_of, record.get("Line") or ())]


class Shares:
    def __init__(self, search: Search, books: Books) -> None:
        self._books, self._ledger = books, Ledger(books)
        self._accounts = Accounts(self._ledger)
        self._accounts_named, self._items_named = remembered(books, _named_accounts), remembered(books, _named_items)
        self._signs = MEASURES.get(search.measure or "", {})
        self._items = self._ids([search.item] if search.item else [])
        label = search.labels.get("ClassRef")
        self._classes = set(books.catalog.indexes["class"].family(label["value"])) if label else set()
        paying = [(one, DIRECTIONS.get(cue, 0)) for one, cue in search.accounts if one.traits & {"bank", "card"}]
        others = [one for one, _ in search.accounts if not one.traits & {"bank", "card"}]
        groups = [
            (others, 0),
            ([one for one, way in paying if not way], 0),
            *(([one], way) for one, way in paying if way),
        ]
        self._groups = [(self._ids(named), way) for named, way in groups if named]
        self._paying = self._ids(one for one, _ in paying)
        self._costs = self._ids(others) if all("expense" in one.traits for one in others) else set()
        first = next((named[0] for named, _ in groups if named), None)
        self._sign = -1 if first and first.traits & {"liability", "equity", "income"} else 1
        self._is_by_account = bool(others) or (len(self._groups) == 1 and len(search.entities) > 3)

    def of(self, entity: str, hits: Sequence[Hit]) -> Sequence[Hit]:
        """Those of one type's transactions that have a part, each with that part as its amount."""
        if not (self._items or self._classes or self._groups or self._signs.get(entity, 1) < 0):
            return hits
        shares = ((hit, self._share(hit)) for hit in self._possible(entity, hits))
        return [hit.counting(amount) for hit, amount in shares if amount is not None]

    def _possible(self, entity: str, hits: Sequence[Hit]) -> Sequence[Hit]:
        """What a record names is far quicker to check than its postings."""
        accounts, items = self._accounts_named, self._items_named
        if self._paying:
            hits = [hit for hit in hits if not self._paying.isdisjoint(accounts(hit))]
        if self._items:
            hits = [hit for hit in hits if (named := items(hit)) is None or not self._items.isdisjoint(named)]
        if self._costs and entity in _PLAIN_COSTS:
            hits = [hit for hit in hits if not self._costs.isdisjoint(accounts(hit)) or items(hit) != ()]
        return hits

    def _share(self, hit: Hit) -> Decimal | None:
        record, amount = hit.record, hit.total
        if self._items or self._classes:
            lines = [line for line in self._lines(hit) if self._is_wanted(record, line)]
            if not lines:
                return None
            record, amount = {**record, "Line": lines}, sum((money(line.get("Amount")) for line in lines), ZERO)
        if self._groups:
            moved = -amount if self._is_only_paid_from(hit) else self._moved(hit.entity, record)
            if moved is None:
                return None
            if self._is_by_account:
                return cents(self._sign * moved / money(record.get("ExchangeRate") or 1))
        return self._signs.get(hit.entity, 1) * (-1 if record.get("Credit") else 1) * amount

    def _is_only_paid_from(self, hit: Hit) -> bool:
        """Most of a bank's rows are plain expenses, whose postings needn't be worked out."""
        record, (ids, way) = hit.record, self._groups[0]
        if hit.entity != "Purchase" or len(self._groups) > 1 or way > 0 or self._items or self._classes:
            return False
        paid_from, named = dig(record, "AccountRef", "value"), self._accounts_named(hit)
        is_plain = not record.get("Credit") and record.get("ExchangeRate", 1) == 1 and self._items_named(hit) == ()
        return is_plain and paid_from in self._paying and [one for one in named if one in ids] == [paid_from]

    def _moved(self, entity: str, record: Record) -> Decimal | None:
        """The net debit to the first group of accounts, if each group has a part."""
        legs = self._accounts.legs(entity, record, True) if entity != "Estimate" else []
        parts = [[amount for key, amount in legs if key in ids and amount * way >= 0] for ids, way in self._groups]
        return sum(parts[0], ZERO) if all(parts) else None

    def _lines(self, hit: Hit) -> Iterable[Record]:
        return hit.record["Line"] if hit.entity == "JournalEntry" else self._ledger.charges(hit.record)

    def _is_wanted(self, record: Record, line: Record) -> bool:
        detail = detail_of(line)
        is_item = not self._items or ref_id(detail, "ItemRef") in self._items
        label = ref_id(detail, "ClassRef") or ref_id(record, "ClassRef")
        return is_item and (not self._classes or label in self._classes)

    def _ids(self, names: Iterable[Named]) -> set[str]:
        return {key for named in names for _, key in members(self._books, named)}


def _named_accounts(record: Record) -> tuple[str, ...]:
    payment = record.get("CheckPayment") or record.get("CreditCardPayment") or {}
    parts = (*parts_of(record), payment, record.get("CashBack") or {})
    return tuple(part[key]["value"] for part in parts for key in _ACCOUNT_FIELDS.intersection(part))


def _named_items(record: Record) -> tuple[str, ...] | None:
    """None if a bundle or a discount may reach what the record doesn't name."""
    lines = record.get("Line") or ()
    if any("GroupLineDetail" in line or "DiscountLineDetail" in line for line in lines):
        return None
    return tuple(item for line in lines if (item := dig(detail_of(line), "ItemRef", "value")))
