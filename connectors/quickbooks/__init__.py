"""A synchronous, thread-safe client for the QuickBooks Online Accounting API."""

from connectors.quickbooks.client import QuickBooks
from connectors.quickbooks.errors import (
    GrantRefused,
    OutcomeUnknown,
    QuickBooksError,
    Rejected,
    Unauthorized,
    Unavailable,
)
from connectors.quickbooks.limits import UNTHROTTLED, Limits
from connectors.quickbooks.oauth import PRODUCTION, SANDBOX, Endpoints, Grant, OAuth
from connectors.quickbooks.queries import Changes
from connectors.quickbooks.tokens import GrantStore, RefreshingToken, StaticToken, TokenSource
from connectors.quickbooks.transport import Exchange
from connectors.quickbooks.writes import BATCH_LIMIT, BatchItem

__all__ = [
    "BATCH_LIMIT",
    "PRODUCTION",
    "SANDBOX",
    "UNTHROTTLED",
    "BatchItem",
    "Changes",
    "Endpoints",
    "Exchange",
    "Grant",
    "GrantRefused",
    "GrantStore",
    "Limits",
    "OAuth",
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
