"""Checks QuickBooks JSON payloads against Intuit's XSD, and the lengths and required fields of Intuit's reference."""

import json
import re
from decimal import Decimal
from functools import cache

import pytest
import xmlschema

from tests.shared import SHARED

FOLDER = SHARED / "data" / "quickbooks"

OPERATIONS = ("create", "update", "void", "delete", "send")
RECURRING = "RecurringTransaction"
# The XSD types these as strings, and lists their values separately.
LOOSE_ENUMS = {
    ("Account", "AccountSubType"): "AccountSubTypeEnum",
}
# The reference calls these required, and QuickBooks takes records without them.
NOT_REQUIRED = {("Item", "ItemCategoryType"), ("RefundReceipt", "CustomerRef"), ("SalesReceipt", "CustomerRef")}
JSON_TYPES = {"boolean": (bool,), "decimal": (Decimal, int)}


def check_payload(entity, payload, operation="create"):
    """Raises AssertionError, naming each path at fault. Skips the test when Intuit's schema is absent."""
    __tracebackhide__ = True
    if not FOLDER.is_dir():
        pytest.skip("Intuit's schema is not in the shared data folder")
    problems = list(_write_problems(entity, payload, operation, entity))
    if problems:
        raise AssertionError("\n".join(problems))


@cache
def _schema():
    return xmlschema.XMLSchema(FOLDER / "xsd" / "IntuitRestServiceDef.xsd")


@cache
def _reference():
    """Each field's rule, under names such as `Invoice` and `Invoice_Line_SalesItemLine`."""
    return json.loads((FOLDER / "derived" / "field-rules.json").read_text())


def _write_problems(entity, payload, operation, path):
    element = _schema().elements.get("CreditCardPaymentTxn" if entity == "CreditCardPayment" else entity)
    if element is None or operation not in OPERATIONS:
        yield f"{path}: QuickBooks can't {operation} a {entity}"
    elif not isinstance(payload, dict):
        yield f"{path}: expected an object, got {payload!r}"
    elif operation == "send":
        yield from (f"{path}.{name}: a send has no body" for name in payload)
    elif entity == RECURRING:
        yield from _template_problems(payload, operation, path)
    else:
        if operation == "create" and "Id" in payload:
            yield f"{path}.Id: a create with an ID would overwrite a record"
        required = _required_on_create(entity) if operation == "create" else ("Id", "SyncToken")
        yield from (f"{path}.{name}: required to {operation}" for name in required if name not in payload)
        yield from _problems(element.type, payload, path, entity)


def _template_problems(payload, operation, path):
    wrapped = [name for name in payload if name in _schema().elements]
    if len(wrapped) != 1:
        yield f"{path}: must wrap exactly one transaction, under its type's name"
        return
    (entity,) = wrapped
    rest = {name: value for name, value in payload.items() if name != entity}
    yield from _problems(_schema().types["IntuitEntity"], rest, path, RECURRING)
    yield from _write_problems(entity, payload[entity], operation, f"{path}.{entity}")
    if operation == "create" and "RecurringInfo" not in payload[entity]:
        yield f"{path}.{entity}.RecurringInfo: required to create"


def _problems(kind, value, path, entity):
    if kind.is_simple():
        yield from _value_problems(kind, value, path, entity)
    elif not isinstance(value, dict):
        yield f"{path}: expected an object ({kind.local_name}), got {value!r}"
    elif kind.local_name != "IntuitAnyType":
        fields = _fields(kind)
        if kind.local_name == "ReferenceType" and "value" not in value:
            yield f"{path}.value: a reference needs one"
        if kind.local_name == "Line":
            yield from _detail_problems(value, path)
        for name, inner in value.items():
            if name not in fields:
                yield f"{path}.{name}: {kind.local_name} has no such field"
                continue
            inner_kind, repeats = fields[name]
            if not repeats:
                yield from _problems(inner_kind, inner, f"{path}.{name}", entity)
            elif not isinstance(inner, list):
                yield f"{path}.{name}: expected a list, got {inner!r}"
            else:
                for index, each in enumerate(inner):
                    yield from _problems(inner_kind, each, f"{path}.{name}[{index}]", entity)


def _detail_problems(line, path):
    """The XSD allows a line one detail, and QuickBooks reads only the one that `DetailType` names."""
    named = "DescriptionLineDetail" if line.get("DetailType") == "DescriptionOnly" else line.get("DetailType")
    details = [name for name in line if name.endswith("LineDetail")]
    if len(details) > 1 or (details and named and details != [named]):
        yield f"{path}.DetailType: is {line.get('DetailType')!r}, but the line holds {' and '.join(details)}"


@cache
def _fields(kind):
    """Name to (type, whether it is a list). JSON spells attributes as fields, and an element's text as `value`."""
    fields = {name: (attribute.type, False) for name, attribute in kind.attributes.items()}
    if kind.has_simple_content():
        return fields | {"value": (kind.content, False)}
    for element in kind.content.iter_elements():
        enum = LOOSE_ENUMS.get((kind.local_name, element.local_name))
        fields[element.local_name] = (_schema().types[enum] if enum else element.type, element.max_occurs != 1)
    return fields


def _value_problems(kind, value, path, entity):
    if kind.local_name == "id" and isinstance(value, dict) and list(value) == ["$from"]:
        if type(value["$from"]) is not int or value["$from"] < 0:
            yield f"{path}: $from takes the index of an earlier write, got {value['$from']!r}"
        return
    types = JSON_TYPES.get(kind.root_type.local_name, (str,))
    if type(value) not in types:
        yield f"{path}: expected {' or '.join(each.__name__ for each in types)}, got {value!r}"
    elif not _is_valid(kind, format(value, "f") if isinstance(value, Decimal) else str(value), type(value)):
        yield f"{path}: {value!r} is not a valid {kind.local_name}"
    elif isinstance(value, str) and len(value) > (longest := _longest(entity, re.sub(r"\[\d+\]", "", path))):
        yield f"{path}: {len(value)} characters, where the limit is {longest}"


@cache
def _is_valid(kind, text, python_type):
    return python_type is bool or kind.is_valid(text)


@cache
def _required_on_create(entity):
    return [
        name
        for name, field in _reference().get(entity, {}).items()
        if re.match(r"\* Required(?! for)", field["rule"]) and (entity, name) not in NOT_REQUIRED
    ]


@cache
def _longest(entity, path):
    *parents, name = path.removeprefix(f"{RECURRING}.").split(".")
    owner = "_".join(parents)
    rules = [
        fields[name]["rule"]
        for key, fields in _reference().items()
        if name in fields and (key == owner or (owner != entity and key.rpartition("_")[0] == owner))
    ]
    limits = [int(found[1]) for rule in rules if (found := re.search(r"(\d+) char", rule))]
    return max(limits, default=float("inf"))
