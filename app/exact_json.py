"""JSON in which fractions are Decimals, written digit for digit."""

from decimal import Decimal
from typing import Any

import simplejson

_ENCODER = simplejson.JSONEncoder(use_decimal=True, separators=(",", ":"))
_DECODER = simplejson.JSONDecoder(parse_float=Decimal)


def dumps(value: Any) -> str:
    return str(_ENCODER.encode(value))


def loads(text: str) -> Any:
    return _DECODER.decode(text)
