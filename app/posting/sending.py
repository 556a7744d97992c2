"""Sends a card's writes in order. Each is stored as unknown, with its request ID, before it leaves."""

import uuid
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, cast

from app.company import Company
from app.posting import attaching
from app.posting.references import filled, referred_to
from app.posting.searching import search
from app.posting.versions import aimed_at_live_record
from app.store import activity, closing, outbox
from app.store.cards import Card
from app.store.columns import now
from app.store.leases import Lease
from app.store.outbox import Entry, Progress
from app.watching import traces
from connectors.quickbooks import BATCH_LIMIT, BatchItem, Rejected, Unauthorized, Unavailable
from connectors.quickbooks.faults import INCONCLUSIVE_CODES, unknown_outcome
from payload_builders.books import Books, id_of
from payload_builders.closing.sign_offs import check_writes
from payload_builders.documents.attaching import ATTACHABLE
from payload_builders.outcomes import Refuse
from payload_builders.plan import Operation, Record, Write
from payload_builders.records import TRANSACTIONS

# The longest that Intuit has been seen to remember a request ID is 27 minutes.
REPLAY_WINDOW = timedelta(minutes=25)


class Sender:
    def __init__(self, company: Company, lease: Lease, card: Card, entries: Sequence[Entry]) -> None:
        self._company, self._lease, self._card, self._entries = company, lease, card, entries
        self._trace_ids: list[str] = []

    def send_all(self, *, books_are_fresh: bool) -> None:
        """Stops at the first write that QuickBooks refuses, since later ones may depend on it."""
        if in_doubt := [entry for entry in self._entries if entry.status == Progress.UNKNOWN]:
            self._settle(in_doubt)
            if any(entry.status == Progress.FAILED for entry in in_doubt):
                return
        while group := next_group(self._entries):
            books = self._company.mirror.last_known
            if not books or (not books_are_fresh and any(entry.target for entry in group)):
                books = self._company.mirror.refresh({entry.entity for entry in group})
            self._send(group, books)
            if any(entry.status == Progress.FAILED for entry in group):
                return
            books_are_fresh = False

    def _send(self, group: Sequence[Entry], books: Books) -> None:
        ids = [entry.record_id for entry in self._entries]
        for entry in group:
            entry.payload, entry.target = filled(entry.payload, ids), filled(entry.target, ids)
            entry.status, entry.error = Progress.PENDING, None
            if entry.target and (problem := aimed_at_live_record(entry, self._entries, books)):
                entry.status, entry.error = Progress.FAILED, problem
        self._stop_at_sign_off(group, books)
        if any(entry.status == Progress.FAILED for entry in group):
            self._save(group)
            return

        request_id = str(uuid.uuid4())
        for entry in group:
            entry.status, entry.request_id = Progress.UNKNOWN, request_id
            entry.sent_at, entry.books_time = now(), self._company.mirror.books_time
        sent = [
            {name: getattr(entry, name) for name in ("entity", "operation", "target", "payload")} for entry in group
        ]
        self._save(group, "sent", request_id=request_id, writes=sent)
        try:
            self._record(group, self._call(group))
        except (Unavailable, Unauthorized):
            for entry in group:
                entry.status = Progress.PENDING
            self._save(group)
            raise

    def _stop_at_sign_off(self, group: Sequence[Entry], books: Books) -> None:
        """A card that is resumed partway isn't built again, and its month may have been signed off since."""
        with self._company.database.reading() as db:
            signed = closing.sign_offs_of(db, self._company.id)
        try:
            check_writes(
                signed,
                (Write(one.entity, cast(Operation, one.operation), one.payload, one.target) for one in group),
                books,
            )
        except Refuse as refusal:
            group[0].status, group[0].error = Progress.FAILED, str(refusal)

    def _settle(self, group: Sequence[Entry]) -> None:
        """Finds out what came of writes that were sent and never answered."""
        whole = [entry for entry in self._entries if entry.request_id == group[0].request_id]
        if now() - (group[0].sent_at or now()) > REPLAY_WINDOW or whole != group:
            try:
                search(self._company, group)
            finally:
                self._save(group, "searched", results=list(map(_result, group)))
            return
        results = self._call(group)
        if any(isinstance(result, Rejected) and result.code in INCONCLUSIVE_CODES for result in results):
            raise unknown_outcome()
        self._record(group, results)

    def _call(self, group: Sequence[Entry]) -> Sequence[Record | Rejected]:
        with traces.collecting() as self._trace_ids:
            return self._write(group)

    def _write(self, group: Sequence[Entry]) -> Sequence[Record | Rejected]:
        quickbooks, first = self._company.quickbooks, group[0]
        request_id = str(first.request_id)
        try:
            if len(group) > 1:
                items = [BatchItem(entry.entity, entry.operation, entry.payload) for entry in group]
                return quickbooks.write_batch(items, request_id=request_id)
            if first.entity == ATTACHABLE:
                return [attaching.upload(self._company, first)]
            target = str(first.target) if first.target else None
            return [
                quickbooks.write(first.entity, first.operation, first.payload, request_id=request_id, target=target)
            ]
        except Rejected as refusal:
            return [refusal] * len(group)
        finally:
            self._company.mirror.expire()

    def _record(self, group: Sequence[Entry], results: Sequence[Record | Rejected]) -> None:
        for entry, result in zip(group, results, strict=True):
            if isinstance(result, Rejected):
                entry.status, entry.error = Progress.FAILED, str(result)
            else:
                entry.status, entry.record_id = Progress.POSTED, str(entry.target or id_of(entry.entity, result))
                entry.after = None if entry.operation == "delete" else result
        came_back = list(map(_result, group))
        self._save(group, "received", request_id=group[0].request_id, intuit_tids=self._trace_ids, results=came_back)

    def _save(self, group: Sequence[Entry], event: str | None = None, **detail: Any) -> None:
        with self._lease.writing() as db:
            outbox.save(db, group)
            if event:
                activity.record(db, self._card, event, activity.SERVICE, **detail)


def _result(entry: Entry) -> Record:
    return {"status": entry.status, "id": entry.record_id, "record": entry.after, "error": entry.error}


def next_group(entries: Sequence[Entry]) -> list[Entry]:
    """The next write to send, with those after it that can share its batch.

    A batch runs in any order and may partly fail, so it holds only one operation on one type of transaction.
    """
    left = [entry for entry in entries if entry.status != Progress.POSTED]
    group = left[:1]
    if not group or group[0].entity not in TRANSACTIONS or group[0].operation in ("void", "send"):
        return group
    for entry in left[1:BATCH_LIMIT]:
        if (
            (entry.entity, entry.operation) != (group[0].entity, group[0].operation)
            or referred_to([entry.payload, entry.target]) & {other.position for other in group}
            or (entry.target and entry.target in [other.target for other in group])
        ):
            break
        group.append(entry)
    return group
