"""QuickBooks' own reports, which are asked for afresh each time."""

from app.sources.provider import Provider, Reach
from payload_builders.plan import Record


def report(reach: Reach, name: str, **params: str) -> Record:
    return reach.quickbooks.report(name, **params)


PROVIDER = Provider({"report": report})
