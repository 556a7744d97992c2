"""Hears of each request to QuickBooks, for the log, the metrics and the activity of the card being posted."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from app.watching import metrics
from connectors.quickbooks import Exchange

log = logging.getLogger(__name__)

_collected: ContextVar[list[str]] = ContextVar("intuit_tids")


def observe(company_id: str, exchange: Exchange) -> None:
    metrics.QUICKBOOKS.labels(exchange.method, exchange.status or "none").observe(exchange.seconds)
    facts = {"company": company_id, **vars(exchange), "seconds": round(exchange.seconds, 4)}
    log.info("QuickBooks request.", extra=facts)
    if exchange.intuit_tid:
        _collected.get([]).append(exchange.intuit_tid)


@contextmanager
def collecting() -> Iterator[list[str]]:
    """Fills with the trace IDs of this thread's requests."""
    trace_ids: list[str] = []
    token = _collected.set(trace_ids)
    try:
        yield trace_ids
    finally:
        _collected.reset(token)
