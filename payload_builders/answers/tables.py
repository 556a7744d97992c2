"""What the tables and sentences of answers share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import TypeVar

from payload_builders.books import Books
from payload_builders.editing.stored import is_voided
from payload_builders.plan import Answer, Record, Row, Table, Whole
from payload_builders.records import Transaction, dig
from payload_builders.wording import listed, spell_money

MOST_ROWS = 50

_Item = TypeVar("_Item")


def table_of(
    columns: Sequence[str], items: Sequence[_Item], row_of: Callable[[_Item], Row], shown: slice = slice(MOST_ROWS)
) -> Table:
    """A row for each item, of which only those that are shown are made now."""
    rows = tuple(map(row_of, items[shown]))
    whole = Whole(len(items), lambda: map(row_of, items)) if len(rows) < len(items) else None
    return Table(tuple(columns), rows, whole=whole)


def cut(table: Table, closing: Sequence[Row] = ()) -> Table:
    """Shows the first rows of a long table, and after them the `closing` ones, such as a total."""
    rows = (*table.rows, *closing)
    if len(table.rows) <= MOST_ROWS:
        return replace(table, rows=rows)
    return replace(table, rows=(*rows[:MOST_ROWS], *closing), whole=Whole(len(rows), lambda: rows))


def currency_of(books: Books, record: Record) -> str:
    return str(dig(record, "CurrencyRef", "value") or books.home_currency)


def spell_sums(amounts: Iterable[tuple[str, Decimal]], home: str = "USD") -> str:
    """Currencies are never added together."""
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for currency, amount in amounts:
        sums[currency.upper()] += amount
    return listed([spell_money(total, currency, home) for currency, total in sums.items()])


def spell_sum(books: Books, amounts: Iterable[tuple[Record, Decimal]]) -> str:
    """Each amount is in its record's currency."""
    spelled = spell_sums(((currency_of(books, record), amount) for record, amount in amounts), books.home_currency)
    return spelled or spell_money(Decimal(0), books.home_currency)


def plural(noun: str) -> str:
    return f"{noun[:-1]}ies" if noun.endswith("ry") else f"{noun}s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun if count == 1 else plural(noun)}" if count else f"no {plural(noun)}"


def cut_note(count: int, which: str, advice: str) -> str:
    return f" The table shows the {which} {MOST_ROWS} of {count:,}. {advice}" if count > MOST_ROWS else ""


def due_day(one: Transaction) -> date:
    return date.fromisoformat((one.record.get("DueDate") or one.record["TxnDate"])[:10])


def status_of(one: Transaction, today: date) -> str:
    if is_voided(one):
        return "voided"
    if one.entity not in ("Invoice", "Bill"):
        return str(one.record.get("TxnStatus", "")).lower()
    if not one.balance:
        return "paid"
    late = (today - due_day(one)).days
    return f"{counted(late, 'day')} overdue" if late > 0 else "part paid" if one.balance < one.total else "open"


def joined(answers: Sequence[Answer]) -> Answer:
    return Answer(" ".join(one.text for one in answers), tuple(table for one in answers for table in one.tables))
