"""Runs a search over the books."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from payload_builders.answers.balances import members
from payload_builders.answers.documents import links_of
from payload_builders.answers.searches import DIRECTIONS, MEASURES, UNPAID, Search
from payload_builders.answers.tables import due_day, is_voided
from payload_builders.books import Books
from payload_builders.lookup import Named
from payload_builders.plan import Record
from payload_builders.postings.accounts import Accounts
from payload_builders.postings.ledger import PAYMENTS, ZERO, Ledger, detail_of, ref_id
from payload_builders.records import Transaction, money

_Test = Callable[[Transaction], bool]
_ACCOUNT_FIELDS = (
    *("AccountRef", "DepositToAccountRef", "FromAccountRef", "ToAccountRef"),
    *("BankAccountRef", "CCAccountRef", "ItemAccountRef"),
)


class Hit(NamedTuple):
    """`amount` is what counts toward the total: signed, and only the lines asked about."""

    one: Transaction
    amount: Decimal


def run(search: Search, books: Books, today: date) -> list[Hit]:
    """Oldest first."""
    found = list(_candidates(search, books))
    for test in _tests(search, books, today):
        found = [one for one in found if test(one)]
    share = _Shares(search, books)
    hits = [Hit(one, amount) for one in found if (amount := share.of(one)) is not None]
    return sorted(hits, key=lambda hit: (hit.one.record["TxnDate"], len(hit.one.id), hit.one.id))


def _candidates(search: Search, books: Books) -> Iterable[Transaction]:
    """From the narrowest index that applies."""
    parties = {key for party in search.parties for key in members(books, party)}
    found: Iterable[Transaction]
    if search.numbers:
        found = {one.key: one for number in search.numbers for one in books.numbered(number)}.values()
    elif parties:
        found = (one for key in parties for one in books.of_party(*key))
    else:
        return (Transaction(entity, record) for entity in search.entities for record in books.all(entity))
    return (one for one in found if one.entity in search.entities and (not parties or one.party in parties))


def _tests(search: Search, books: Books, today: date) -> Iterator[_Test]:
    for state in filter(None, (search.state, *search.also)):
        yield _state_test(state, books, today)
    if search.days:
        yield _date_test(search, books)
    if late := search.late:
        yield lambda one: late[1](Decimal((today - due_day(one)).days), late[2])
    if search.amounts:
        yield lambda one: any(
            all(holds(figure, bound) for _, holds, bound in search.amounts) for figure in _figures(search, one)
        )
    if search.nouns == ["check"] and not search.numbers:
        methods = {one["Id"] for one in books.all("PaymentMethod") if "che" in one["Name"].lower()}
        yield lambda one: _is_check(one.record, methods)
    if search.texts:
        yield lambda one: all(text.casefold() in _free_text(one.record) for text in search.texts)
    if place := search.labels.get("DepartmentRef"):
        places = set(books.catalog.indexes["location"].family(place["value"]))
        yield lambda one: any(ref_id(part, "DepartmentRef") in places for part in _parts(one.record))


def _figures(search: Search, one: Transaction) -> tuple[Decimal, ...]:
    if search.amounts[0][0] == "of":
        return one.total, one.balance or one.total
    return (one.balance if search.state in UNPAID and one.entity != "Estimate" else one.total,)


def _state_test(state: str, books: Books, today: date) -> _Test:
    if state in ("deposited", "undeposited"):
        banked = {key for deposit in books.all("Deposit") for key, _ in links_of(deposit)}
        waiting = {
            None,
            *(one["Id"] for one in books.all("Account") if one.get("AccountSubType") == "UndepositedFunds"),
        }
        return lambda one: (
            bool(one.total)
            and (state == "undeposited")
            == (one.key not in banked and ref_id(one.record, "DepositToAccountRef") in waiting)
        )
    tests: dict[str, _Test] = {
        "open": _is_open,
        "due": _is_open,
        "overdue": lambda one: _is_open(one) and due_day(one) < today,
        "current": lambda one: _is_open(one) and due_day(one) >= today,
        "paid": lambda one: not one.balance and not is_voided(one),
        "sent": lambda one: one.record.get("EmailStatus") == "EmailSent",
        "unsent": lambda one: one.record.get("EmailStatus") != "EmailSent" and not is_voided(one),
        "voided": is_voided,
    }
    return tests[state]


def _is_open(one: Transaction) -> bool:
    if one.entity == "Estimate":
        return one.record.get("TxnStatus", "Pending") in ("Pending", "Accepted")
    return bool(one.balance)


def _date_test(search: Search, books: Books) -> _Test:
    if search.dated_by == "paid":
        payments = (Transaction(entity, record) for entity in PAYMENTS for record in books.all(entity))
        settled = {key for payment in payments if payment.day in search.days for key, _ in links_of(payment.record)}
        return lambda one: one.key in settled
    return lambda one: (due_day(one) if search.dated_by == "due" else one.day) in search.days


def _is_check(record: Record, methods: set[str]) -> bool:
    if paid_by := record.get("PaymentType") or record.get("PayType"):
        return bool(paid_by == "Check")
    return ref_id(record, "PaymentMethodRef") in (None, *methods)


def _free_text(record: Record) -> str:
    texts = [record.get("PrivateNote"), *(line.get("Description") for line in record.get("Line") or ())]
    return "\n".join(filter(None, texts)).casefold()


def _parts(record: Record) -> list[Record]:
    return [record, *map(detail_of, record.get("Line") or ())]


def _named_accounts(record: Record) -> Iterator[str]:
    payment = record.get("CheckPayment") or record.get("CreditCardPayment") or {}
    for part in (*_parts(record), payment, record.get("CashBack") or {}):
        yield from (part[key]["value"] for key in _ACCOUNT_FIELDS if key in part)


class _Shares:
    """The part of a transaction that the named accounts, item and class have. None if they have no part in it."""

    def __init__(self, search: Search, books: Books) -> None:
        self._search, self._books, self._ledger = search, books, Ledger(books)
        self._accounts = Accounts(self._ledger)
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
        # A bank or card is reached only by name, which is far quicker to check than the postings.
        self._paying = self._ids(one for one, _ in paying)
        first = next((named[0] for named, _ in groups if named), None)
        self._sign = -1 if first and first.traits & {"liability", "equity", "income"} else 1
        self._is_by_account = bool(others) or (len(self._groups) == 1 and len(search.entities) > 3)

    def of(self, one: Transaction) -> Decimal | None:
        record, amount = one.record, None
        if self._paying and self._paying.isdisjoint(_named_accounts(record)):
            return None
        if self._items or self._classes:
            lines = [line for line in self._lines(one) if self._is_wanted(record, line)]
            if not lines:
                return None
            record, amount = {**record, "Line": lines}, sum((money(line.get("Amount")) for line in lines), ZERO)
        if self._groups:
            moved = self._moved(one.entity, record)
            if moved is None:
                return None
            if self._is_by_account:
                rate = money(record.get("ExchangeRate") or 1)
                return self._sign * moved / rate
        sign = MEASURES.get(self._search.measure or "", {}).get(one.entity, 1) * (-1 if record.get("Credit") else 1)
        return sign * (one.total if amount is None else amount)

    def _moved(self, entity: str, record: Record) -> Decimal | None:
        """The net debit to the first group of accounts, if each group has a part."""
        legs = self._accounts.legs(entity, record, True) if entity != "Estimate" else []
        parts = [[amount for key, amount in legs if key in ids and amount * way >= 0] for ids, way in self._groups]
        return sum(parts[0], ZERO) if all(parts) else None

    def _lines(self, one: Transaction) -> Iterable[Record]:
        return one.record["Line"] if one.entity == "JournalEntry" else self._ledger.charges(one.record)

    def _is_wanted(self, record: Record, line: Record) -> bool:
        detail = detail_of(line)
        is_item = not self._items or ref_id(detail, "ItemRef") in self._items
        label = ref_id(detail, "ClassRef") or ref_id(record, "ClassRef")
        return is_item and (not self._classes or label in self._classes)

    def _ids(self, names: Iterable[Named]) -> set[str]:
        return {key for named in names for _, key in members(self._books, named)}
