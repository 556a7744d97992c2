"""Runs queries and change data capture."""

import operator
from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any

from connectors.sandbox import fields, kinds
from connectors.sandbox.company import Company, doc_number, party_id
from connectors.sandbox.errors import SYSTEM_FAILURE, Fault
from connectors.sandbox.query_parser import Condition, parse
from connectors.sandbox.values import Record, moment
from connectors.sandbox.writes import deleted_table

_CDC_ROWS = 1000
_NEVER = "1970-01-01T00:00:00+00:00"
_UPDATED = "MetaData.LastUpdatedTime"
_COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_INDEXED = {"CustomerRef": party_id, "VendorRef": party_id, "DocNumber": doc_number}
_FILTERS = {
    "transaction": """DocNumber TxnDate DueDate TotalAmt Balance Amount CustomerRef VendorRef SalesTermRef APAccountRef
        PaymentRefNum""",
    "list": """Active Name DisplayName FullyQualifiedName CompanyName GivenName MiddleName FamilyName PrintOnCheckName
        PrimaryEmailAddr Balance ParentRef Job Type Sku AccountType AccountSubType Classification CurrentBalance
        SubAccount""",
}


def run_query(company: Company, text: str) -> Record:
    query = parse(text)
    entity = kinds.entity_named(query.entity)
    if entity is None:
        raise Fault(4001, f"QueryValidationError: invalid context declaration: {query.entity}")
    rows = _matches(company, company.version, entity, query.conditions, query.ordering)
    if query.counts:
        return {"totalCount": len(rows)}
    page = rows[query.start - 1 : query.start - 1 + query.size]
    if query.fields:
        page = [_projected(entity, row, query.fields) for row in page]
    return _group(entity, page, query.start)


def changes(company: Company, entities: str | None, since: str | None) -> Record:
    if not entities or not since:
        name = "changedSince" if entities else "entities"
        detail = f"System Failure Error: java.lang.IllegalArgumentException: {name} is required"
        raise Fault(SYSTEM_FAILURE, detail, "SystemFailureError", status=200)
    try:
        after = _moment(since)
        first_day = (after - timedelta(days=2)).date().isoformat()
    except (ValueError, OverflowError):
        raise Fault(2060, f"Date Format: {since} is invalid", "changedSince") from None
    groups, room = [], _CDC_ROWS
    for name in entities.split(","):
        entity = kinds.entity_named(name.strip())
        if entity is None:
            raise Fault(2010, f"Property Name:{name} specified is unsupported or invalid")
        recent = (
            row
            for table in (entity, deleted_table(entity))
            for day in company.index(table, _update_day, reading="MetaData")
            if day >= first_day
            for row in company.having(table, _update_day, day)
        )
        changed = sorted((row for row in recent if _updated(row) > after), key=_updated, reverse=True)[:room]
        room -= len(changed)
        groups.append(_group(entity, changed, 1))
    return {"CDCResponse": [{"QueryResponse": groups}]}


def _group(entity: str, rows: list[Record], start: int) -> Record:
    if not rows:
        return {}
    presented = [kinds.presented(entity, row) for row in rows]
    group = {kinds.json_key(entity): presented, "startPosition": start, "maxResults": len(rows)}
    return group | ({"totalCount": len(rows)} if entity == "Invoice" else {})


def _projected(entity: str, row: Record, names: Iterable[str]) -> Record:
    wanted = {"id", "type" if entity == kinds.RECURRING else "id", *(name.lower().split(".")[0] for name in names)}
    chosen = {field: value for field, value in row.items() if field.lower() in wanted}
    return chosen | {"sparse": True} | ({"Line": []} if "Line" in row else {})


@lru_cache(maxsize=2)
def _matches(
    company: Company,
    version: int,
    entity: str,
    conditions: tuple[Condition, ...],
    ordering: tuple[tuple[str, bool], ...],
) -> list[Record]:
    """Cached for as long as `version` holds, so that paging filters and sorts only once."""
    named = [(_filterable(entity, condition.field), condition) for condition in conditions]
    rows = _candidates(company, entity, named)
    if entity in kinds.LISTS and all(field != "Active" for field, _ in named):
        rows = [row for row in rows if row.get("Active", True)]
    for field, condition in named:
        rows = list(filter(_test(field, condition), rows))
    keys = [(_filterable(entity, field), descends) for field, descends in ordering] or [(_UPDATED, True)]
    for field, descends in reversed([*keys, ("Id", keys[0][1])]):
        rows.sort(key=partial(_sort_key, _reader(field)), reverse=descends)
    return rows


def _candidates(company: Company, entity: str, named: list[tuple[str, Condition]]) -> list[Record]:
    for field, condition in named:
        if condition.operator in ("=", "in"):
            values = {value.casefold() for value in condition.values}
            if field == "Id" and entity != "TaxCode":
                return [row for value in values if (row := company.find(entity, value))]
            if field in _INDEXED:
                return [row for value in values for row in company.having(entity, _INDEXED[field], value)]
    return list(company.rows(entity).values())


def _filterable(entity: str, name: str) -> str:
    allowed = set(_FILTERS["transaction" if entity in kinds.TRANSACTIONS else "list"].split())
    allowed &= fields.ENTITY_FIELDS.get(entity, {"Active", "Name", "Type"})
    if entity == "Vendor":
        allowed.remove("PrimaryEmailAddr")
    for field in (*allowed, "Id", "MetaData.CreateTime", _UPDATED):
        if field.lower() == name.lower():
            return field
    raise Fault(4001, f"QueryValidationError: property '{name}' is not queryable")


def _test(field: str, condition: Condition) -> Callable[[Record], bool]:
    read, convert = _reader(field), _converter(field)
    try:
        values = [convert(value) for value in condition.values]
    except (ValueError, ArithmeticError):
        raise Fault(
            4001, f"QueryValidationError: value {condition.values} is not valid for property '{field}'"
        ) from None
    if condition.operator == "in":
        wanted = set(values)
        return lambda row: read(row) in wanted
    if condition.operator == "like":
        if convert is not _text:
            raise Fault(4001, f"QueryValidationError: property '{field}' does not support LIKE")
        return lambda row: (value := read(row)) is not None and _like(value, values[0].split("%"))
    compare = _COMPARISONS[condition.operator]
    return lambda row: (value := read(row)) is not None and compare(value, values[0])


def _like(text: str, parts: list[str]) -> bool:
    if len(parts) == 1:
        return text == parts[0]
    position = len(parts[0])
    for part in parts[1:-1]:
        if (found := text.find(part, position)) < 0:
            return False
        position = found + len(part)
    return text.startswith(parts[0]) and text[position:].endswith(parts[-1])


def _reader(field: str) -> Callable[[Record], Any]:
    convert = _converter(field)
    outer, _, inner = field.partition(".")
    inner = inner or ("value" if field.endswith("Ref") else "Address" if field in fields.EMAILS else "")
    absent = True if field == "Active" else None

    def read(row: Record) -> Any:
        value = row.get(outer, {}).get(inner) if inner else row.get(outer, absent)
        return None if value is None else convert(value)

    return read


def _converter(field: str) -> Callable[[Any], Any]:
    if field == "Id":
        return lambda value: (len(value), value)
    if field.startswith("MetaData."):
        return _moment
    if field.endswith("Date"):
        return lambda value: date.fromisoformat(value[:10])
    return _number if field in fields.NUMBERS else _text


def _number(value: Any) -> Decimal:
    number = Decimal(value)
    if not number.is_finite():
        raise ValueError(value)
    return number


def _text(value: Any) -> str:
    return str(value).casefold()


def _sort_key(read: Callable[[Record], Any], row: Record) -> tuple[Any, ...]:
    value = read(row)
    return () if value is None else (value,)


def _moment(text: str) -> datetime:
    # An unescaped plus sign in a URL arrives as a space.
    return moment(text.replace(" ", "+")).replace(microsecond=0)


def _updated(row: Record) -> datetime:
    return moment(row.get("MetaData", {}).get("LastUpdatedTime", _NEVER))


def _update_day(row: Record) -> str:
    return str((row.get("MetaData") or {}).get("LastUpdatedTime", _NEVER)[:10])
