"""Money, JSON, times and references, in the forms that QuickBooks uses."""

from collections.abc import Iterable
from datetime import datetime, timedelta, timezone
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

import simplejson

Record = dict[str, Any]

ZERO = Decimal(0)
CENT = Decimal("0.01")
PACIFIC = timezone(timedelta(hours=-8))

to_json = simplejson.JSONEncoder(use_decimal=True, separators=(",", ":")).encode
from_json = simplejson.JSONDecoder(parse_float=Decimal).decode


def cents(amount: Decimal | int) -> Decimal:
    return Decimal(amount).quantize(CENT, ROUND_HALF_UP) + ZERO


def total(amounts: Iterable[Decimal]) -> Decimal:
    return sum(amounts, ZERO)


def now() -> datetime:
    return datetime.now(PACIFIC)


def moment(text: str) -> datetime:
    """A time with no offset is on Intuit's clock."""
    parsed = datetime.fromisoformat(text)
    return parsed if parsed.tzinfo else parsed.replace(tzinfo=PACIFIC)


def ref_id(record: Record, field: str) -> str:
    """The ID that a reference points to, or an empty string."""
    return str(record[field].get("value", "")) if field in record else ""


def id_order(record: Record) -> tuple[int, str]:
    return len(record["Id"]), record["Id"]


def without(record: Record, *fields: str) -> Record:
    return {field: value for field, value in record.items() if field not in fields}


def detail_of(line: Record) -> Record:
    detail: Record = line.get(line.get("DetailType", ""), {})
    return detail


def flat_lines(record: Record) -> list[Record]:
    """The lines, with each bundle replaced by its parts."""
    return [part for line in record.get("Line", []) for part in line.get("GroupLineDetail", {}).get("Line", [line])]
