"""Runs a search over the books."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from functools import cache, partial
from itertools import chain

from payload_builders.answers.asking import Bound, Days
from payload_builders.answers.balances import members
from payload_builders.answers.cash import CashShares
from payload_builders.answers.documents import links_of
from payload_builders.answers.register import Hit, dated, hit_of, register, remembered
from payload_builders.answers.search import UNPAID, Search
from payload_builders.answers.shares import Shares, parts_of
from payload_builders.books import Books
from payload_builders.editing.stored import is_voided
from payload_builders.plan import Record
from payload_builders.postings.ledger import PAYMENTS, ref_id
from payload_builders.records import dig

_Test = Callable[[Hit], object]


def run(search: Search, books: Books, today: date) -> list[Hit]:
    """Oldest first."""
    tests, found = list(_tests(search, books, today)), []
    shares = CashShares(search, books) if search.is_cash else Shares(search, books)
    for entity, hits in _candidates(search, books):
        passed = dated(hits, search.days) if search.dated_by == "dated" else hits
        for test in tests:
            passed = list(filter(test, passed))
        if passed := shares.of(entity, passed):
            found.append(passed)
    return list(found[0]) if len(found) == 1 else sorted(chain(*found))


def _candidates(search: Search, books: Books) -> Iterator[tuple[str, Sequence[Hit]]]:
    """Each type's transactions in order, from the narrowest index that applies."""
    parties = {key for party in search.parties for key in members(books, party)}
    if search.numbers:
        found = list({one.key: one for number in search.numbers for one in books.numbered(number)}.values())
    elif parties:
        found = [one for key in parties for one in books.of_party(*key)]
    elif search.amounts and search.amounts[0][0] == "of":
        unpaid = (one for entity in search.entities for one in books.unpaid(entity))
        amount = search.amounts[0][2]
        found = [*books.totalling(amount), *(one for one in unpaid if one.balance == amount != one.total)]
    else:
        yield from ((entity, register(books, entity)) for entity in search.entities)
        return
    theirs = [one for one in found if not parties or one.party in parties]
    for entity in search.entities:
        yield entity, sorted(hit_of(entity, one.record) for one in theirs if one.entity == entity)


def _tests(search: Search, books: Books, today: date) -> Iterator[_Test]:
    for state in filter(None, (search.state, *search.also)):
        yield _state_test(state, books, today.isoformat(), search.days if search.days.is_as_of else Days())
    if search.days and search.dated_by != "dated":
        yield _paid_test(search.days, books) if search.dated_by == "paid" else _due_test(search.days)
    if late := search.late:
        is_late = cache(lambda due: late[1](Decimal((today - date.fromisoformat(due)).days), late[2]))
        yield lambda hit: is_late(hit.due)
    for bound in search.amounts:
        yield partial(_is_within, bound, search.state in UNPAID)
    if search.nouns == ["check"] and not search.numbers:
        methods = {one["Id"] for one in books.all("PaymentMethod") if "che" in one["Name"].lower()}
        yield lambda hit: _is_check(hit.record, methods)
    for text in search.texts:
        yield partial(_has_text, text.casefold(), remembered(books, _free_text))
    if place := search.labels.get("DepartmentRef"):
        places = set(books.catalog.indexes["location"].family(place["value"]))
        yield lambda hit: any(ref_id(part, "DepartmentRef") in places for part in parts_of(hit.record))


def _is_within(bound: Bound, is_about_unpaid: bool, hit: Hit) -> bool:
    word, holds, figure = bound
    if word == "of":
        return figure in (hit.total, hit.balance or hit.total)
    return holds(hit.balance if is_about_unpaid and hit.entity != "Estimate" else hit.total, figure)


def _state_test(state: str, books: Books, today: str, so_far: Days) -> _Test:
    if state in ("deposited", "undeposited"):
        banked = {key for deposit in dated(register(books, "Deposit"), so_far) for key, _ in links_of(deposit.record)}
        waiting = {
            None,
            *(one["Id"] for one in books.all("Account") if one.get("AccountSubType") == "UndepositedFunds"),
        }
        return lambda hit: (
            hit.total
            and (state == "undeposited")
            == ((hit.entity, hit.id) not in banked and dig(hit.record, "DepositToAccountRef", "value") in waiting)
        )
    tests: dict[str, _Test] = {
        "open": _is_open,
        "due": _is_open,
        "overdue": lambda hit: _is_open(hit) and hit.due < today,
        "current": lambda hit: hit.due >= today and _is_open(hit),
        "paid": lambda hit: not hit.balance and not _is_voided(hit),
        "sent": lambda hit: hit.record.get("EmailStatus") == "EmailSent",
        "unsent": lambda hit: hit.record.get("EmailStatus") != "EmailSent" and not _is_voided(hit),
        "voided": _is_voided,
    }
    return tests[state]


def _is_open(hit: Hit) -> object:
    if hit.entity == "Estimate":
        return hit.record.get("TxnStatus", "Pending") in ("Pending", "Accepted")
    return hit.balance


def _is_voided(hit: Hit) -> bool:
    return not hit.total and is_voided(hit.one)


def _paid_test(days: Days, books: Books) -> _Test:
    payments = (payment for entity in PAYMENTS for payment in dated(register(books, entity), days))
    settled = {key for payment in payments for key, _ in links_of(payment.record)}
    return lambda hit: (hit.entity, hit.id) in settled


def _due_test(days: Days) -> _Test:
    first, last = (days.first or date.min).isoformat(), (days.last or date.max).isoformat()
    return lambda hit: first <= hit.due <= last


def _is_check(record: Record, methods: set[str]) -> bool:
    if paid_by := record.get("PaymentType") or record.get("PayType"):
        return bool(paid_by == "Check")
    return ref_id(record, "PaymentMethodRef") in (None, *methods)


def _has_text(text: str, free_text: Callable[[Hit], str], hit: Hit) -> bool:
    return text in free_text(hit)


def _free_text(record: Record) -> str:
    texts = [record.get("PrivateNote"), *(line.get("Description") for line in record.get("Line") or ())]
    return "\n".join(filter(None, texts)).casefold()
