"""Prometheus metrics. No label names a company or a person."""

from prometheus_client import Counter, Gauge, Histogram

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

REQUESTS = Histogram("ledgerhand_request_seconds", "HTTP requests.", ["method", "route", "status"], buckets=_SECONDS)
QUICKBOOKS = Histogram(
    "ledgerhand_quickbooks_seconds", "Requests to QuickBooks, retries included.", ["method", "status"], buckets=_SECONDS
)
REPLIES = Counter("ledgerhand_replies", "Replies to messages.", ["kind"])
MODEL_CALLS = Counter("ledgerhand_model_calls", "Calls to a language model.")
OUTCOMES = Counter("ledgerhand_posting_attempts", "Attempts at posting a card, by how each ended.", ["status"])
BACKLOG = Gauge("ledgerhand_unsettled_cards", "Confirmed cards that are still being posted or checked.")
OLDEST = Gauge("ledgerhand_oldest_unsettled_seconds", "How long ago the oldest of those was confirmed.")
COMPANIES = Gauge("ledgerhand_companies", "Companies, by the state of their connection.", ["state"])
