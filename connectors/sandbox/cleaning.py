"""Checks a request body's names, types and lengths, as QuickBooks does before any business rule."""

import re
from datetime import date
from decimal import Decimal, InvalidOperation
from typing import Any

from connectors.sandbox import fields
from connectors.sandbox.errors import Fault
from connectors.sandbox.values import Record, cents

_TOO_BIG = Decimal(10) ** 10
_EMAIL = re.compile(r"[^@\s,]+@[^@\s,]+\.[^@\s,]+")


def cleaned(entity: str, body: Any) -> Record:
    """A copy with numbers as Decimal and no nulls. An empty string stays only where it clears a text field."""
    return _object(entity, body, fields.ENTITY_FIELDS[entity], keep_empty=True)


def checked_id(text: str) -> str:
    if not (text.isascii() and text.isdecimal()):
        raise Fault(2030, f"Id should be a valid number. Supplied value:{text}", "Id")
    return text


def checked_date(field: str, text: str) -> str:
    if not re.fullmatch(r"\d{4}-\d\d-\d\d([T+\-Z].*)?", text):
        raise Fault(2060, f"Date Format: {text} is invalid", field)
    try:
        day = date.fromisoformat(text[:10])
    except ValueError:
        day = date.min
    if not 1901 <= day.year <= 9000:
        raise Fault(2070, f"Date value: {text} is invalid", field)
    return day.isoformat()


def checked_email(text: str) -> str:
    if not all(_EMAIL.fullmatch(address.strip()) for address in text.split(",")):
        raise Fault(2210, f"Email Address format is invalid. Supplied value: {text}")
    return text


def _unsupported(what: str) -> Fault:
    return Fault(2010, f"Property Name:{what} specified is unsupported or invalid")


def _object(owner: str, body: Any, known: frozenset[str], *, keep_empty: bool = False) -> Record:
    if not isinstance(body, dict):
        raise _unsupported(owner)
    result = {}
    for field, value in body.items():
        if field not in known:
            raise _unsupported(f'Unrecognized field "{field}" (class com.intuit.schema.finance.v3.{owner})')
        if value is None or (keep_empty and field in fields.DROPPED):
            continue
        if value != "":
            value = _value(owner, field, value)
        elif not (keep_empty and _is_text(field)):
            continue
        if value is not None:
            result[field] = value
    return result


def _is_text(field: str) -> bool:
    typed = (fields.NUMBERS, fields.INTEGERS, fields.BOOLEANS, fields.ENUMS, fields.OBJECTS, fields.ARRAYS)
    return not field.endswith(("Date", "Ref", "Id", "Type", "DocNumber", "Prefs")) and not any(
        field in names for names in typed
    )


def _value(owner: str, field: str, value: Any) -> Any:
    if field in fields.OPAQUE:
        return value
    if field.endswith("Prefs"):
        return _preferences(field, value)
    if field in fields.OBJECTS:
        return _object(field, value, fields.OBJECTS[field])
    if field.endswith("Ref"):
        reference = _object(field, value, fields.REFERENCE)
        return reference if "value" in reference else None
    if field in fields.ARRAYS:
        if not isinstance(value, list):
            raise _unsupported(field)
        return [_object(field, entry, fields.ARRAYS[field]) for entry in value]
    if field in fields.NUMBERS or field in fields.INTEGERS:
        return _number(field, value)
    if field in fields.BOOLEANS:
        if str(value).lower() not in ("true", "false"):
            raise _unsupported(field)
        return str(value).lower() == "true"
    if isinstance(value, dict | list):
        raise _unsupported(field)
    return _text(owner, field, str(value))


def _preferences(group: str, values: Any) -> Record:
    """Only the preferences that the books depend on are checked."""
    if not isinstance(values, dict):
        raise _unsupported(group)
    checked = dict(values)
    for name, value in values.items():
        if value in ("", None):
            continue
        if name.endswith("Date"):
            checked[name] = checked_date(name, str(value))
        elif name.endswith("Ref") or name in ("DefaultTerms", "HomeCurrency"):
            checked[name] = _object(name, value, fields.REFERENCE)
        elif name == "NameValue" and not (isinstance(value, list) and all(isinstance(one, dict) for one in value)):
            raise _unsupported(name)
    return checked


def _number(field: str, value: Any) -> Decimal | int:
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        raise _unsupported(field) from None
    if not number.is_finite() or number.copy_abs() >= _TOO_BIG:
        raise Fault(2240, f"{field} has at most 10 digits before the point. Supplied value: {value}", field)
    if field in fields.INTEGERS:
        return int(number)
    return cents(number) if field in fields.MONEY else number


def _text(owner: str, field: str, text: str) -> str:
    if field.endswith("Date"):
        return checked_date(field, text)
    if field in fields.ENUMS and text not in fields.ENUMS[field]:
        raise Fault(2170, f"Invalid Enumeration : {text}", field)
    longest = fields.LENGTHS.get(f"{owner}.{field}", fields.LENGTHS.get(field))
    if longest and len(text) > longest:
        raise Fault(
            2050,
            f"String length specified does not match the supported length. Min:0 Max:{longest} supported. "
            f"Supplied length:{len(text)}",
            field,
        )
    return checked_email(text) if owner in fields.EMAILS else text
