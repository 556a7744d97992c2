"""A synchronous, thread-safe client for the QuickBooks Online Accounting API."""

from connectors.quickbooks.client import QuickBooks
from connectors.quickbooks.errors import OutcomeUnknown, QuickBooksError, Rejected, Unauthorized, Unavailable
from connectors.quickbooks.limits import UNTHROTTLED, Limits
from connectors.quickbooks.queries import Changes
from connectors.quickbooks.tokens import RefreshingToken, StaticToken, TokenSource
from connectors.quickbooks.writes import BATCH_LIMIT, BatchItem

__all__ = [
    "BATCH_LIMIT",
    "UNTHROTTLED",
    "BatchItem",
    "Changes",
    "Limits",
    "OutcomeUnknown",
    "QuickBooks",
    "QuickBooksError",
    "RefreshingToken",
    "Rejected",
    "StaticToken",
    "TokenSource",
    "Unauthorized",
    "Unavailable",
]
