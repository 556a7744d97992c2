"""The test records of a live run. Each name ends in a marker, so that they can be found again with no state kept."""

from collections.abc import Iterator, Sequence
from typing import Any

from harness import library
from harness.errors import BatteryError
from harness.grading.facts import TEMPLATE, TRANSACTIONS, Key, Record, Snapshot, name_of
from harness.rigs.ledger import Ledger, LedgerError
from harness.scenario import Scenario

MARKER = "LHEVAL"
COMPANY = str((library.COMPANIES / "dedicated.json").resolve())
_MADE = ("Account", "Item", "Customer", "Vendor")
_SENT = ("Name", "DisplayName", "AccountType", "AccountSubType", "Type", "UnitPrice", "Taxable")
_PARTIES = ("Customer", "Vendor")
_REFERENCES = {"CustomerRef": ["Customer"], "VendorRef": ["Vendor"], "EntityRef": _PARTIES, "ItemRef": ["Item"]}


def runnable(scenarios: Sequence[Scenario]) -> list[Scenario]:
    if found := [one for one in scenarios if one.company == COMPANY]:
        return found
    raise BatteryError("A live battery runs only scenarios with `company: dedicated`, and none of these has it.")


def create(ledger: Ledger) -> dict[str, str]:
    """Makes each record, or wakes the one that an earlier battery left. Gives their IDs by first word."""
    ids: dict[str, str] = {}
    company = library.company_at(COMPANY)
    for entity in _MADE:
        existing = {name_of(record): record for record in ledger.listing(entity)}
        for wanted in (one for one in company[entity] if name_of(one).endswith(MARKER)):
            body = {field: wanted[field] for field in _SENT if field in wanted}
            if income := wanted.get("IncomeAccountRef"):
                body["IncomeAccountRef"] = {"value": ids[income["name"].split()[0]]}
            if old := existing.get(name_of(wanted)):
                body |= {"Id": old["Id"], "SyncToken": old["SyncToken"], "sparse": True, "Active": True}
            ids[name_of(wanted).split()[0]] = (old if old and old["Active"] else ledger.save(entity, body))["Id"]
    return ids


def is_ours(record: Record, books: Snapshot) -> bool:
    """Whether a transaction names a test record, and no customer or vendor of the company's own."""
    named = [(key[0], name_of(books[key]).endswith(MARKER)) for key in _references(record) if key in books]
    return any(is_test for _, is_test in named) and all(is_test for entity, is_test in named if entity in _PARTIES)


def sweep(ledger: Ledger) -> list[str]:
    """Deletes every transaction of ours, and lists those that stay."""
    books, left = ledger.snapshot(), []
    for entity in (TEMPLATE, *TRANSACTIONS):
        ours = {key[1] for key, record in books.items() if key[0] == entity and is_ours(record, books)}
        # Read afresh, since deleting a payment moves the version of its invoice.
        for record in [one for one in ledger.listing(entity) if one["Id"] in ours] if ours else ():
            try:
                ledger.delete(entity, record)
            except LedgerError as error:
                left.append(f"{entity} {record['Id']} could not be deleted: {' '.join(str(error).split())}")
    return left


def retire(ledger: Ledger) -> list[str]:
    """Deactivates the test records, which QuickBooks can't delete, and says how each is left."""
    left = []
    for entity in ("Item", *_PARTIES, "Account"):
        for record in [one for one in ledger.listing(entity) if name_of(one).endswith(MARKER)]:
            body = {
                field: record[field] for field in ("Id", "SyncToken", *_SENT, "IncomeAccountRef") if field in record
            }
            try:
                if record["Active"]:
                    ledger.save(entity, body | {"sparse": True, "Active": False})
                left.append(f"{entity} {name_of(record)}, inactive")
            except LedgerError as error:
                left.append(f"{entity} {name_of(record)} is still active: {' '.join(str(error).split())}")
    return left


def _references(node: Any) -> Iterator[Key]:
    if isinstance(node, list):
        for child in node:
            yield from _references(child)
    elif isinstance(node, dict):
        for field, child in node.items():
            entities = ["Account"] if field.endswith("AccountRef") else _REFERENCES.get(field, ())
            yield from ((entity, str(child.get("value"))) for entity in entities)
            yield from _references(child)
