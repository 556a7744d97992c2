"""Attachments, which are uploaded, not written, and which the mirror doesn't hold."""

from app.company import Company
from app.store import marks, uploads
from app.store.outbox import Entry, Progress
from payload_builders.documents.attaching import ATTACHABLE, ATTACHED
from payload_builders.plan import Record


def upload(company: Company, entry: Entry) -> Record:
    return company.quickbooks.attach(entry.payload, _content(company, entry), request_id=str(entry.request_id))


def differences(company: Company, entry: Entry) -> list[str]:
    stored = company.quickbooks.read(ATTACHABLE, str(entry.record_id))
    is_there = stored is not None and _is_it(company, entry, stored)
    return [] if is_there else [f"QuickBooks doesn't show {entry.payload['FileName']} attached. Attach it there."]


def search(company: Company, entry: Entry) -> None:
    since = [("MetaData.CreateTime", ">=", entry.books_time.isoformat(timespec="seconds"))] if entry.books_time else []
    recent = company.quickbooks.query_all(ATTACHABLE, since)
    if found := next((one for one in recent if _is_it(company, entry, one)), None):
        entry.status, entry.record_id, entry.after = Progress.POSTED, found["Id"], found
    else:
        entry.status, entry.error = Progress.FAILED, "A search of QuickBooks shows that the file was not attached."


def _is_it(company: Company, entry: Entry, stored: Record) -> bool:
    wanted = entry.payload["AttachableRef"][0]["EntityRef"]["value"]
    is_linked = any(link.get("EntityRef", {}).get("value") == wanted for link in stored.get("AttachableRef") or ())
    return is_linked and stored.get("Size") == len(_content(company, entry))


def _content(company: Company, entry: Entry) -> bytes:
    with company.database.reading() as db:
        file = uploads.find(db, company.id, marks.key_of(db, entry.card_id, entry.position, ATTACHED))
    assert file is not None
    return file.content
