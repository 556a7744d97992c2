"""What the mirror asks of QuickBooks."""

from collections.abc import Sequence
from datetime import datetime

from connectors.quickbooks import QuickBooks, Rejected
from payload_builders.books import id_of
from payload_builders.plan import Record
from payload_builders.records import LISTS, TEMPLATES, TRANSACTIONS

INFO, PREFERENCES = SETTINGS = ("CompanyInfo", "Preferences")
ENTITIES = (*SETTINGS, *LISTS, *TRANSACTIONS, TEMPLATES)

# Intuit's change data capture leaves these out.
_NEVER_TRACKED = ("TaxCode", "TaxRate")
# Unsupported operation, unknown entity, invalid query, and a feature that the company's plan lacks.
_NO_SUCH_ENTITY = {"500", "2010", "4001", "5030"}
# Every company has these, so a refusal to list one must never pass for an empty list.
_ESSENTIAL = {"Account", "Customer", "Invoice", "Item", "Vendor"}


def key_of(entity: str, record: Record) -> tuple[str, str]:
    """A company has one record of each setting, whatever its ID."""
    return entity, "" if entity in SETTINGS else id_of(entity, record)


def listing(quickbooks: QuickBooks, entity: str) -> list[Record]:
    if entity in SETTINGS:
        return [quickbooks.company_info() if entity == INFO else quickbooks.preferences()]
    try:
        return quickbooks.query_all(entity)
    except Rejected as error:
        if error.code not in _NO_SUCH_ENTITY or entity in _ESSENTIAL:
            raise
        return []


def tracked_entities(quickbooks: QuickBooks, now: datetime) -> tuple[list[str], datetime]:
    """The entities whose changes this company reports, and the time on QuickBooks' clock."""
    tracked: list[str] = []
    times: list[datetime] = []

    def probe(entities: Sequence[str]) -> None:
        try:
            times.append(quickbooks.changes(entities, now).time)
            tracked.extend(entities)
        except Rejected as error:
            if error.code not in _NO_SUCH_ENTITY or (len(entities) == 1 and entities[0] in _ESSENTIAL):
                raise
            if half := len(entities) // 2:
                probe(entities[:half])
                probe(entities[half:])

    probe([entity for entity in ENTITIES if entity not in _NEVER_TRACKED])
    return tracked, times[0]
