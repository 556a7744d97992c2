"""Warns of a new transaction that looks like one already in the books or waiting in the queue."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

from payload_builders.books import Books
from payload_builders.plan import Plan, Record, Write
from payload_builders.records import TRANSACTIONS, Transaction, dig, money, total_of
from payload_builders.wording import spell_day, with_article

_Key = TypeVar("_Key")
_NEAR_DAYS = 7
_LONG_CARD = 120
_MOST_WARNINGS = 3
_VENDOR_DOCUMENTS = ("Bill", "VendorCredit", "Purchase")
_ACCOUNT_FIELDS = (
    "AccountRef",
    "FromAccountRef",
    "ToAccountRef",
    "DepositToAccountRef",
    "BankAccountRef",
    "CCAccountRef",
)


def totals(plan: Plan) -> tuple[str, ...]:
    """What to file a waiting card under, so that later cards can find it."""
    return tuple({_key(_before_tax(write.payload)) for write in _created(plan.writes)})


def duplicate_warnings(plan: Plan, books: Books, waiting_for: Callable[[str], Iterable[Sequence[Write]]]) -> list[str]:
    # What the plan pays, replaces or copies from is meant to look alike.
    meant = {str(write.target) for write in plan.writes} | {
        str(one) for write in plan.writes for one in _values(write.payload, ("TxnId",))
    }
    created = list(_created(plan.writes))
    # A long card's twin in the queue shows in its first totals, and each look reads every card that has the total.
    sampled = created if len(created) <= _LONG_CARD else created[:_MOST_WARNINGS]
    waiting = {
        total: [write for writes in waiting_for(total) for write in _created(writes)]
        for total in {_key(_before_tax(write.payload)) for write in sampled}
    }

    @cache
    def by_day(total: Decimal) -> dict[date, list[Transaction]]:
        return _grouped(books.totalling(total), lambda one: one.day)

    @cache
    def by_total(party: tuple[str, str]) -> dict[Decimal, list[Transaction]]:
        return _grouped(books.of_party(*party), lambda one: _before_tax(one.record))

    warnings: dict[str, None] = {}
    for at, write in enumerate(created):
        new, total = Transaction(write.entity, write.payload), _before_tax(write.payload)
        days, day = by_day(total), new.day
        stored = [one for other in days if abs((other - day).days) <= _NEAR_DAYS for one in days[other]]
        stored += books.numbered(new.number) if new.number else ()
        if new.party and isinstance(new.party[1], str) and _is_taxed(new):
            stored += by_total(new.party).get(total, ())
        known = [
            (f"{old.label} of {spell_day(old.day)}", old)
            for old in stored
            if old.id not in meant and not _reverses(new, old)
        ]
        known += [
            (f"{with_article(TRANSACTIONS[one.entity])} waiting to be confirmed", Transaction(one.entity, one.payload))
            for one in (waiting[_key(total)] if at < len(sampled) else ())
        ]
        found = (f"Possible duplicate: {what} has {why}." for what, old in known if (why := _likeness(new, old)))
        warnings |= dict.fromkeys(found)
        if len(warnings) >= _MOST_WARNINGS:
            break
    return list(warnings)[:_MOST_WARNINGS]


def _grouped(found: Iterable[Transaction], key: Callable[[Transaction], _Key]) -> dict[_Key, list[Transaction]]:
    groups: dict[_Key, list[Transaction]] = {}
    for one in found:
        groups.setdefault(key(one), []).append(one)
    return groups


def _created(writes: Iterable[Write]) -> Iterator[Write]:
    return (
        write
        for write in writes
        if write.operation == "create" and write.entity in TRANSACTIONS and "TxnDate" in write.payload
    )


def _key(total: Decimal) -> str:
    return f"{total.normalize():f}"


def _before_tax(record: Record) -> Decimal:
    signs = {"DiscountLineDetail": -1, "SubTotalLineDetail": 0}
    lines = [
        line
        for line in record.get("Line") or ()
        if "DetailType" in line and line["DetailType"] != "JournalEntryLineDetail"
    ]
    summed = sum((signs.get(line["DetailType"], 1) * money(line.get("Amount")) for line in lines), Decimal(0))
    return (
        summed or total_of(record) or sum((money(line.get("Amount")) for line in record.get("Line") or ()), Decimal(0))
    )


def _reverses(new: Transaction, old: Transaction) -> bool:
    def sides(entry: Transaction, side: str) -> list[str]:
        details = (line.get("JournalEntryLineDetail") or {} for line in entry.record.get("Line") or ())
        return sorted(str(dig(one, "AccountRef", "value")) for one in details if one.get("PostingType") == side)

    are_entries = new.entity == old.entity == "JournalEntry"
    return are_entries and sides(new, "Debit") == sides(old, "Credit") and sides(new, "Credit") == sides(old, "Debit")


def _is_taxed(new: Transaction) -> bool:
    return any(code != "NON" for code in _values(new.record, ("TaxCodeRef",)))


def _likeness(new: Transaction, old: Transaction) -> str | None:
    has_same_party = new.party is not None and new.party == old.party
    is_vendors = new.entity in _VENDOR_DOCUMENTS and old.entity in _VENDOR_DOCUMENTS
    if has_same_party and is_vendors and new.number and new.number.casefold() == old.number.casefold():
        return "the same vendor and reference"
    total = _before_tax(new.record)
    if not total or total not in (_before_tax(old.record), old.total) or abs((new.day - old.day).days) > _NEAR_DAYS:
        return None
    if (new.entity == "Estimate") != (old.entity == "Estimate"):
        return None
    if has_same_party:
        return f"the same amount and {new.party[0].lower() if new.party else ''}"
    accounts = [one for one in _values(new.record, _ACCOUNT_FIELDS) if isinstance(one, str)]
    return (
        "the same amount and account" if any(one in accounts for one in _values(old.record, _ACCOUNT_FIELDS)) else None
    )


def _values(node: Any, names: Sequence[str]) -> Iterator[Any]:
    """The values of the fields or references of these names, at any depth."""
    if isinstance(node, dict):
        for key, child in node.items():
            if key in names:
                yield dig(child, "value") if isinstance(child, dict) and "value" in child else child
            else:
                yield from _values(child, names)
    elif isinstance(node, list):
        for child in node:
            yield from _values(child, names)
