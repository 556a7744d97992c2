"""The calls that Ledgerhand makes to one QuickBooks company."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta

from connectors.quickbooks import queries, writes
from connectors.quickbooks.errors import Rejected, Unavailable
from connectors.quickbooks.faults import NOT_FOUND_CODE
from connectors.quickbooks.limits import Limits
from connectors.quickbooks.queries import Changes, Condition
from connectors.quickbooks.records import Record, checked_name, id_of, is_deleted, json_key, path_of
from connectors.quickbooks.tokens import TokenSource
from connectors.quickbooks.transport import Call, Exchange, Reply, Transport
from connectors.quickbooks.writes import BatchItem

_LISTING_ATTEMPTS = 3


class QuickBooks:
    """Records are dicts as QuickBooks gives them, with fractions as Decimal and whole numbers as int.

    Keep one per company, since it counts calls against Intuit's rates. `limits=UNTHROTTLED` lifts those.
    `observer` hears of each HTTP request, retries included, on the thread that made it.
    """

    def __init__(
        self,
        base_url: str,
        realm: str,
        tokens: TokenSource,
        *,
        limits: Limits | None = None,
        observer: Callable[[Exchange], None] = lambda _exchange: None,
    ) -> None:
        self._realm = realm
        self._transport = Transport(base_url, realm, tokens, limits or Limits(), observer)

    def close(self) -> None:
        self._transport.close()

    def company_info(self) -> Record:
        call = Call(path_of("CompanyInfo", self._realm))
        return self._transport.call(call, lambda reply: dict(reply.body["CompanyInfo"]))

    def preferences(self) -> Record:
        return self._transport.call(Call("preferences"), lambda reply: dict(reply.body["Preferences"]))

    def query_all(self, entity: str, where: Sequence[Condition] = ()) -> list[Record]:
        """Every match, inactive ones included unless `where` names `Active`."""
        if any(operator.upper() == "IN" and not value for _, operator, value in where):
            return []
        for _ in range(_LISTING_ATTEMPTS):
            rows = self._listing(entity, where)
            if rows is not None:
                return rows
        raise Unavailable(f"The {entity} list kept changing while it was being read. Try again in a minute.")

    def read(self, entity: str, id: str) -> Record | None:  # noqa: A002
        """The record, or None if it was deleted or never existed."""
        try:
            return self._transport.call(Call(path_of(entity, id)), lambda reply: _record_in(entity, reply))
        except Rejected as error:
            if error.code == NOT_FOUND_CODE:
                return None
            raise

    def changes(self, entities: Sequence[str], since: datetime) -> Changes:
        """What changed from `since` on. Records from its own second may have been seen before."""
        if since.utcoffset() is None:
            raise ValueError("`since` needs a time zone.")
        # `changedSince` is exclusive and counts whole seconds, so it would skip the rest of its own second.
        start = since.replace(microsecond=0) - timedelta(seconds=1)
        call = Call("cdc", {"entities": ",".join(map(checked_name, entities)), "changedSince": start.isoformat()})
        return self._transport.call(call, lambda reply: queries.changes_in(entities, start, reply.body))

    def report(self, name: str, **params: object) -> Record:
        """The report's whole body: `Header`, `Columns` and `Rows`. A parameter of None is left out."""
        given = {key: str(value) for key, value in params.items() if value is not None}
        return self._transport.call(Call(f"reports/{checked_name(name)}", given), _report_in)

    def write(
        self, entity: str, operation: str, payload: Record, *, request_id: str, target: str | None = None
    ) -> Record:
        """Creates, updates, voids, deletes or sends, and returns the record. A repeated `request_id` is a replay."""
        target = writes.target_of(entity, operation, payload, target)
        call = writes.write_call(entity, operation, payload, target, request_id)
        return self._transport.call(
            call, lambda reply: writes.written_record(entity, target, reply.body, reply.intuit_tid)
        )

    def write_batch(self, items: Sequence[BatchItem], *, request_id: str) -> list[Record | Rejected]:
        """One result per item, in order. A batch is not atomic: some may land while others are refused."""
        if not items:
            return []
        call = writes.batch_call(items, request_id)
        targets = [writes.target_of(item.entity, item.operation, item.payload) for item in items]
        return self._transport.call(call, lambda reply: writes.batch_results(items, targets, reply))

    def attach(self, payload: Record, content: bytes, *, request_id: str) -> Record:
        """Uploads a file. `payload` is its Attachable, with `FileName`, `ContentType` and what it is attached to."""
        return self._transport.call(writes.upload_call(payload, content, request_id), writes.uploaded_record)

    def _listing(self, entity: str, where: Sequence[Condition]) -> list[Record] | None:
        """None if rows shifted meanwhile. Pages overlap by one row to notice that, as a shift would hide a row."""
        rows = page = self._page(entity, where, 1)
        while len(page) >= queries.PAGE_SIZE:
            page = self._page(entity, where, len(rows))
            if not page or id_of(entity, page[0]) != id_of(entity, rows[-1]):
                return None
            rows = rows + page[1:]
        return rows

    def _page(self, entity: str, where: Sequence[Condition], start: int) -> list[Record]:
        call = Call("query", {"query": queries.statement(entity, where, start)})
        return self._transport.call(call, lambda reply: queries.rows_in(entity, reply.body))


def _record_in(entity: str, reply: Reply) -> Record | None:
    # Intuit documents the read of a recurring template as a query's reply.
    if "QueryResponse" in reply.body:
        return next(iter(queries.rows_in(entity, reply.body)), None)
    record: Record = reply.body[json_key(entity)]
    return None if is_deleted(record) else record


def _report_in(reply: Reply) -> Record:
    if "Header" not in reply.body:
        raise ValueError("not a report")
    return reply.body
