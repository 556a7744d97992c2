"""The charts that go with tables. Their figures are the table's own, or sums of them."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from heapq import nlargest
from typing import TypeVar

from payload_builders.plan import Chart, Series

MOST_BARS = 10
MOST_COLUMNS = 120

_Key = TypeVar("_Key")


def ranking(
    title: str, measure: str, amounts: Sequence[tuple[_Key, Decimal]], currency: str, name: Callable[[_Key], str] = str
) -> Chart | None:
    """The largest few, credits included. Fewer than three names are read more quickly from the table."""
    if len(amounts) < 3 or not any(amount for _, amount in amounts):
        return None
    largest = nlargest(MOST_BARS, amounts, key=lambda pair: abs(pair[1]))
    largest.sort(key=lambda pair: pair[1], reverse=True)
    title += f": the largest {MOST_BARS} of {len(amounts):,}" if len(amounts) > MOST_BARS else ""
    keys, values = zip(*largest, strict=True)
    return Chart("bars", title, currency, tuple(map(name, keys)), (Series(measure, values),))


def columns(title: str, labels: Sequence[str], series: Sequence[Series], currency: str) -> Chart | None:
    if not 0 < len(labels) <= MOST_COLUMNS or not any(value for one in series for value in one.values):
        return None
    return Chart("columns", title, currency, tuple(labels), tuple(series))
