"""Looks in the books for writes that went unanswered too long ago to be replayed safely."""

from collections.abc import Sequence
from datetime import datetime

from app.company import Company
from app.posting import attaching, wording
from app.posting.comparing import differences
from app.posting.versions import version_of
from app.store import outbox
from app.store.outbox import Entry, Progress
from connectors.quickbooks.records import unwrapped
from payload_builders.books import Books, id_of
from payload_builders.documents.attaching import ATTACHABLE
from payload_builders.plan import Record
from payload_builders.records import TRANSACTIONS, dig, party_of, total_of

_ABSENT = "A search of QuickBooks shows that this was not saved."


class Inconclusive(Exception):
    """Only a person can tell. Its text says what to look at."""


def search(company: Company, group: Sequence[Entry]) -> None:
    """Marks each write posted or failed, and raises Inconclusive if any must stay unknown."""
    if group[0].entity == ATTACHABLE:
        attaching.search(company, group[0])
        return
    books = company.mirror.refresh({entry.entity for entry in group})
    if group[0].operation == "create":
        _find_created(company, books, group)
    else:
        for entry in group:
            _find_changed(books, entry)
    if unsettled := [entry for entry in group if entry.status == Progress.UNKNOWN]:
        raise Inconclusive(
            f"A search found something like {wording.label(unsettled[0])} in QuickBooks, but could not tell whether "
            "it is this card's. Check it there, put it right by hand if need be, then discard this card."
        )


def _find_created(company: Company, books: Books, group: Sequence[Entry]) -> None:
    entity, since = group[0].entity, group[0].books_time
    new = {id_of(entity, record): record for record in books.all(entity) if _created_since(entity, record, since)}
    with company.database.reading() as db:
        ours = outbox.created_by_us(db, company.id, entity, new)
    new = {record_id: record for record_id, record in new.items() if record_id not in ours}
    for entry in group:
        matches = [record_id for record_id, record in new.items() if not differences(entry, record, books)]
        twins = [other for other in group if other.status == Progress.UNKNOWN and other.payload == entry.payload]
        if 0 < len(matches) <= len(twins):
            entry.status, entry.record_id, entry.after = Progress.POSTED, matches[0], new.pop(matches[0])
    for entry in group:
        if entry.status == Progress.UNKNOWN and not any(_resembles(entry, record) for record in new.values()):
            entry.status, entry.error = Progress.FAILED, _ABSENT


def _created_since(entity: str, record: Record, since: datetime | None) -> bool:
    created = dig(unwrapped(entity, record), "MetaData", "CreateTime")
    # Records are stamped in whole seconds.
    return bool(created and since and datetime.fromisoformat(created) >= since.replace(microsecond=0))


def _resembles(entry: Entry, record: Record) -> bool:
    """Whether the record could be this write, edited since."""
    if entry.entity not in TRANSACTIONS or not (party := party_of(entry.payload)):
        return True
    amounts = [line.get("Amount") or 0 for line in entry.payload.get("Line") or []]
    return party == party_of(record) or total_of(record) in (total_of(entry.payload), sum(amounts))


def _find_changed(books: Books, entry: Entry) -> None:
    live = books.get(entry.entity, str(entry.target))
    untouched = live and entry.before and version_of(entry.entity, live) == version_of(entry.entity, entry.before)
    # An email leaves a mark only the first time that a record is sent.
    resent = entry.operation == "send" and dig(entry.before, "EmailStatus") == "EmailSent"
    if resent:
        return
    if not differences(entry, live, books):
        entry.status, entry.record_id, entry.after = Progress.POSTED, str(entry.target), live
    elif untouched:
        entry.status, entry.error = Progress.FAILED, _ABSENT
