"""How entities are named in paths and wrapped in replies."""

import re
from typing import Any
from urllib.parse import quote

Record = dict[str, Any]

RECURRING = "RecurringTransaction"


def checked_name(name: str) -> str:
    """Entity, field and report names go into paths and queries unquoted."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(\.[A-Za-z]+)*", name):
        raise ValueError(f"{name!r} is not a QuickBooks entity, field or report name.")
    return name


def path_of(entity: str, *rest: str) -> str:
    # Dots are escaped too, so that an ID of ".." can't climb the path.
    return "/".join([checked_name(entity).lower(), *(quote(part, safe="").replace(".", "%2E") for part in rest)])


def json_key(entity: str) -> str:
    return "CreditCardPaymentTxn" if entity == "CreditCardPayment" else entity


def unwrapped(entity: str, record: Record) -> Record:
    """A recurring template keeps its fields, `Id` included, under its transaction's type."""
    if entity != RECURRING:
        return record
    return next((inner for inner in record.values() if isinstance(inner, dict)), record)


def id_of(entity: str, record: Record) -> str:
    return str(unwrapped(entity, record)["Id"])


def is_deleted(record: Record) -> bool:
    return record.get("status") == "Deleted"
