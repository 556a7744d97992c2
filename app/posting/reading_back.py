"""Reads what was posted out of QuickBooks again. The one call that does so also refreshes the mirror."""

from collections.abc import Sequence
from dataclasses import replace

from app.company import Company
from app.posting import attaching, wording
from app.posting.comparing import differences
from app.posting.versions import moved_only_by_us, version_of
from app.store.outbox import Entry, Progress
from payload_builders.books import Books
from payload_builders.documents.attaching import ATTACHABLE
from payload_builders.plan import Record


def read_back(company: Company, entries: Sequence[Entry]) -> list[str]:
    """The differences from what was sent. Also brings each write's `after` up to date, for undo."""
    posted = [entry for entry in entries if entry.status == Progress.POSTED]
    books = company.mirror.refresh({entry.entity for entry in posted})
    found = []
    for at, entry in enumerate(posted):
        if entry.entity == ATTACHABLE:
            found += attaching.differences(company, entry)
            continue
        later = [other for other in posted[at + 1 :] if other.key == entry.key]
        if any(other.operation in ("void", "delete") for other in later):
            continue
        live = _live_record(company, books, entry)
        overwritten = {field for other in later for field in other.payload}
        lasting = replace(entry, payload={key: value for key, value in entry.payload.items() if key not in overwritten})
        name = wording.label(entry, capital=True)
        found += [f"{name}: {difference}" for difference in differences(lasting, live, books)]
        # Someone else's edit stays out of `after`, so that undo notices it.
        if live and entry.after and not later and _is_as_we_left_it(entry.entity, entry.after, live, posted):
            entry.after = live
    return found


def _live_record(company: Company, books: Books, entry: Entry) -> Record | None:
    """The mirror's copy, unless change data capture hasn't caught up with the write."""
    record = books.get(entry.entity, entry.record_id)
    if entry.after and record:
        is_behind = int(version_of(entry.entity, record) or 0) < int(version_of(entry.entity, entry.after) or 0)
    else:
        is_behind = bool(entry.after) != bool(record)
    if is_behind or differences(entry, record, books):
        return company.mirror.reread(entry.entity, str(entry.record_id))
    return record


def _is_as_we_left_it(entity: str, after: Record, live: Record, posted: Sequence[Entry]) -> bool:
    return version_of(entity, after) == version_of(entity, live) or moved_only_by_us(after, live, posted)
