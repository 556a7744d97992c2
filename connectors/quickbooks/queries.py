"""Writes query statements, and reads the replies of queries and change data capture."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal

from connectors.quickbooks.errors import Rejected
from connectors.quickbooks.records import RECURRING, Record, checked_name, id_of, is_deleted, json_key

Condition = tuple[str, str, object]

PAGE_SIZE = 1000
CDC_ROWS = 1000
CDC_REACH = timedelta(days=29)  # Intuit says 30, and gives no error beyond it.

_OPERATORS = {"=", "!=", "<", "<=", ">", ">=", "IN", "LIKE"}
_HIDE_INACTIVE = {
    "Account",
    "Class",
    "CompanyCurrency",
    "Customer",
    "CustomerType",
    "Department",
    "Employee",
    "Item",
    "PaymentMethod",
    "TaxCode",
    "TaxRate",
    "Term",
    "Vendor",
}


@dataclass(frozen=True)
class Changes:
    """`time` is QuickBooks' clock: pass it as the next `since`. Unless `complete`, reload everything."""

    changed: dict[str, list[Record]]
    deleted: dict[str, list[str]]
    time: datetime
    complete: bool


def statement(entity: str, where: Sequence[Condition], start: int) -> str:
    conditions = list(where)
    if entity in _HIDE_INACTIVE and all(field != "Active" for field, _, _ in conditions):
        conditions.append(("Active", "IN", (True, False)))
    clauses = [f"SELECT * FROM {checked_name(entity)}"]
    if conditions:
        clauses.append("WHERE " + " AND ".join(_condition(*condition) for condition in conditions))
    if entity != RECURRING:
        # The default order follows edits, which would move rows between pages.
        clauses.append("ORDERBY Id")
    return " ".join([*clauses, f"STARTPOSITION {start} MAXRESULTS {PAGE_SIZE}"])


def rows_in(entity: str, body: Record) -> list[Record]:
    rows: list[Record] = body["QueryResponse"].get(json_key(entity), [])
    if not all(id_of(entity, row) for row in rows):
        raise ValueError("a row has no ID")
    return rows


def changes_in(entities: Sequence[str], since: datetime, body: Record) -> Changes:
    groups = [group for response in body["CDCResponse"] for group in response["QueryResponse"]]
    changed, deleted = {}, {}
    for entity in entities:
        rows = [row for group in groups for row in rows_in(entity, {"QueryResponse": group})]
        changed[entity] = [row for row in rows if not is_deleted(row)]
        deleted[entity] = [id_of(entity, row) for row in rows if is_deleted(row)]
    time = datetime.fromisoformat(body["time"])
    count = sum(len(changed[entity]) + len(deleted[entity]) for entity in changed)
    # A `since` ahead of QuickBooks' clock hides whatever changed in between.
    in_reach = timedelta(0) <= time - since < CDC_REACH
    return Changes(changed, deleted, time, complete=in_reach and count < CDC_ROWS)


def _condition(field: str, operator: str, value: object) -> str:
    operator = operator.upper()
    if operator not in _OPERATORS:
        raise ValueError(f"QuickBooks has no {operator!r} operator.")
    if operator != "IN":
        return f"{checked_name(field)} {operator} {_literal(value)}"
    if not isinstance(value, list | tuple | set | frozenset):
        raise ValueError("IN takes a list of values.")
    return f"{checked_name(field)} IN ({', '.join(map(_literal, value))})"


def _literal(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case datetime():
            text = value.isoformat(timespec="seconds")
        case Decimal():
            text = format(value, "f")
        case str() | int() | date():
            text = str(value)
        case _:
            raise ValueError(f"A query can't hold a {type(value).__name__}.")
    # No escape is known for these. A backslash could swallow the closing quote, and curly quotes break the lexer.
    if any(mark in text for mark in "\\‘’“”"):
        raise Rejected("QuickBooks can't search for text with a backslash or a curly quote. Search by something else.")
    return "'" + text.replace("'", "\\'") + "'"
