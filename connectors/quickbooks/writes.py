"""Turns writes into calls without touching their payloads, and checks that each reply answers its write."""

from collections.abc import Sequence
from dataclasses import dataclass

import httpx2
import simplejson

from connectors.quickbooks.errors import OutcomeUnknown, Rejected
from connectors.quickbooks.faults import INCONCLUSIVE_CODES, error_for, fault_in, unknown_outcome
from connectors.quickbooks.records import Record, checked_name, id_of, json_key, path_of, unwrapped
from connectors.quickbooks.transport import Call, Reply

BATCH_LIMIT = 30
_REQUEST_ID_LENGTH = 50
_BATCH_REQUEST_ID_LENGTH = 36

_VOID_BY_UPDATE = {"operation": "update", "include": "void"}
_VOID_PARAMS = {
    "Invoice": {"operation": "void"},
    "BillPayment": _VOID_BY_UPDATE,
    "Payment": _VOID_BY_UPDATE,
    "SalesReceipt": _VOID_BY_UPDATE,
}


@dataclass(frozen=True)
class BatchItem:
    """`operation` is create, update or delete."""

    entity: str
    operation: str
    payload: Record


def target_of(entity: str, operation: str, payload: Record, target: str | None = None) -> str | None:
    """The ID that a write acts on. QuickBooks tells a create from an update only by the `Id` in its body."""
    named = unwrapped(entity, payload).get("Id")
    ids = {str(found) for found in (named, target) if found}
    if operation == "create":
        if named:
            raise Rejected(f"A new {entity} can't have an ID, as that would overwrite a record. Ask for it again.")
        return None
    if len(ids) != 1 or not (named or operation == "send"):
        raise Rejected(f"This {operation} doesn't name exactly one {entity}, so it was not sent. Ask for it again.")
    return ids.pop()


def write_call(entity: str, operation: str, payload: Record, target: str | None, request_id: str) -> Call:
    params = _request_id_param(request_id, _REQUEST_ID_LENGTH)
    if operation == "send":
        return Call(path_of(entity, str(target), "send"), params, b"", "application/octet-stream")
    if operation == "void":
        if entity not in _VOID_PARAMS:
            # QuickBooks would answer 200 for some of these, and do nothing.
            raise Rejected(f"QuickBooks can't void a {entity}. Delete or reverse it instead.")
        params |= _VOID_PARAMS[entity]
    elif operation == "delete":
        params["operation"] = "delete"
    elif operation not in ("create", "update"):
        raise ValueError(f"{operation!r} is not one of create, update, void, delete and send.")
    return Call(path_of(entity), params, _encoded(payload))


def batch_call(items: Sequence[BatchItem], request_id: str) -> Call:
    if len(items) > BATCH_LIMIT:
        raise ValueError(f"A batch holds at most {BATCH_LIMIT} writes, not {len(items)}.")
    if any(item.operation not in ("create", "update", "delete") for item in items):
        raise ValueError("A batch can only create, update and delete.")
    entries = [
        {"bId": str(index), "operation": item.operation, json_key(checked_name(item.entity)): item.payload}
        for index, item in enumerate(items)
    ]
    params = _request_id_param(request_id, _BATCH_REQUEST_ID_LENGTH)
    return Call("batch", params, _encoded({"BatchItemRequest": entries}))


def upload_call(payload: Record, content: bytes, request_id: str) -> Call:
    parts = {
        "file_metadata_01": ("attachment.json", _encoded(payload), "application/json"),
        "file_content_01": (payload["FileName"], content, payload["ContentType"]),
    }
    form = httpx2.Request("POST", "upload", files=parts)
    return Call("upload", _request_id_param(request_id, _REQUEST_ID_LENGTH), form.read(), form.headers["Content-Type"])


def uploaded_record(reply: Reply) -> Record:
    result = reply.body["AttachableResponse"][0]
    if fault := fault_in(result):
        raise error_for(200, fault, reply.intuit_tid)
    # The download link works for anyone who has it, so it is kept out of the log.
    return {name: value for name, value in result["Attachable"].items() if name != "TempDownloadUri"}


def written_record(entity: str, target: str | None, holder: Record, intuit_tid: str | None) -> Record:
    record: Record = holder[json_key(entity)]
    if target not in (id_of(entity, record), None):
        # A reused request ID gets the earlier write's reply, and this write is dropped.
        raise Rejected(
            f"QuickBooks answered for another {entity} and left this one alone. Ask for the change again.",
            intuit_tid=intuit_tid,
        )
    return record


def batch_results(items: Sequence[BatchItem], targets: Sequence[str | None], reply: Reply) -> list[Record | Rejected]:
    entries = {entry["bId"]: entry for entry in reply.body["BatchItemResponse"]}
    return [_batch_result(item, targets[index], entries[str(index)], reply) for index, item in enumerate(items)]


def _batch_result(item: BatchItem, target: str | None, entry: Record, reply: Reply) -> Record | Rejected:
    fault = fault_in(entry)
    if fault is None:
        try:
            return written_record(item.entity, target, entry, reply.intuit_tid)
        except Rejected as rejection:
            return rejection
    error = error_for(200, fault, reply.intuit_tid)
    if isinstance(error, OutcomeUnknown) or (
        reply.after_unknown and (fault.code in INCONCLUSIVE_CODES or not isinstance(error, Rejected))
    ):
        raise unknown_outcome(reply.intuit_tid)
    # Its neighbours may have landed, so even a passing fault belongs to this item alone.
    return Rejected(str(error), code=fault.code, intuit_tid=reply.intuit_tid)


def _request_id_param(request_id: str, longest: int) -> dict[str, str]:
    if not 0 < len(request_id) <= longest:
        raise ValueError(f"A request ID has 1 to {longest} characters here, not {len(request_id)}.")
    return {"requestid": request_id}


def _encoded(payload: Record) -> bytes:
    return simplejson.dumps(payload, use_decimal=True, allow_nan=False, separators=(",", ":")).encode()
