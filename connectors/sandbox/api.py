"""Routes one Accounting API call within a company, and replays repeated request IDs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from connectors.sandbox import kinds, writes
from connectors.sandbox.attachments import upload
from connectors.sandbox.cleaning import checked_id
from connectors.sandbox.company import Company
from connectors.sandbox.entities.tax_service import create_tax_code
from connectors.sandbox.errors import Fault, broken_rule, missing
from connectors.sandbox.queries import changes, run_query
from connectors.sandbox.reports import run_report
from connectors.sandbox.values import Record, from_json, now, to_json

_REPLAYS = "_replays"
_LARGEST_BATCH = 30
_VOIDED_BY_UPDATE = ("Payment", "SalesReceipt", "BillPayment")


@dataclass(frozen=True)
class Call:
    """`path` follows the realm. `before_item` runs before each item of a batch, and may raise a Fault."""

    method: str
    path: str
    params: Mapping[str, str]
    body: bytes
    before_item: Callable[[], None] = lambda: None
    content_type: str = ""

    def text(self) -> str:
        try:
            return self.body.decode()
        except UnicodeDecodeError:
            raise Fault(500, "Operation with a body that is not UTF-8 is not supported.") from None

    def json(self) -> Any:
        try:
            return from_json(self.text())
        except (ValueError, RecursionError):
            raise Fault(2010, "Property Name:failed to parse json object; a property specified is invalid") from None


def answer(company: Company, call: Call) -> str:
    """The JSON of a successful reply. Raises Fault otherwise."""
    parts = call.path.strip("/").split("/")
    if call.method == "GET" or parts == ["query"]:
        return _read(company, call, parts)
    request_id = call.params.get("requestid", "")
    longest = 36 if parts == ["batch"] else 50
    if len(request_id) > longest:
        raise broken_rule(f"A request ID has at most {longest} characters.")
    if earlier := company.rows(_REPLAYS).get(request_id):
        if earlier["scope"] != parts[0]:
            raise broken_rule("An unexpected error occurred. Please wait a few minutes and try again.")
        return str(earlier["reply"])
    with company.atomic():
        reply = enveloped(_write(company, call, parts))
        if request_id:
            company.put(_REPLAYS, request_id, {"scope": parts[0], "reply": reply})
    return reply


def enveloped(body: Record) -> str:
    return to_json(body | {"time": now().isoformat(timespec="milliseconds")})


def _read(company: Company, call: Call, parts: list[str]) -> str:
    match parts:
        case ["query"]:
            text = call.params.get("query", "") if call.method == "GET" else call.text()
            return enveloped({"QueryResponse": run_query(company, text)})
        case ["cdc"]:
            return enveloped(changes(company, call.params.get("entities"), call.params.get("changedSince")))
        case ["reports", name]:
            return to_json(run_report(company, name, call.params))
        case ["preferences"] | ["preferences", _] | ["companyinfo", _]:
            entity = _entity(call, parts[0])
            return enveloped({entity: company.setting(entity)})
        case [name, record_id]:
            entity = _entity(call, name)
            return enveloped(_wrapped(entity, company.get(entity, checked_id(record_id))))
    raise _no_such_path(call)


def _write(company: Company, call: Call, parts: list[str]) -> Record:
    match call.method, parts:
        case "POST", ["batch"]:
            return _batch(company, call)
        case "POST", ["upload"]:
            return upload(company, call)
        case "POST", ["taxservice", "taxcode"]:
            return create_tax_code(company, call.json())
        case "POST", [name, record_id, "send"]:
            entity = _entity(call, name)
            return {entity: writes.send(company, entity, record_id, call.params.get("sendTo"))}
        case "POST", [name]:
            operation, include = call.params.get("operation", ""), call.params.get("include", "")
            return _operate(company, _entity(call, name), operation, include, call.json())
    raise _no_such_path(call)


def _operate(company: Company, entity: str, operation: str, include: str, body: Any) -> Record:
    operation, options = operation.lower(), include.lower().split(",")
    if operation == "delete":
        return {kinds.json_key(entity): writes.delete(company, entity, body)}
    if operation == "void" or "void" in options:
        if entity == "JournalEntry":
            return {"BatchItemResponse": []}
        if entity in _VOIDED_BY_UPDATE and operation == "void":
            raise broken_rule(f"A {entity} is voided with operation=update and include=void.")
        if entity not in _VOIDED_BY_UPDATE and (entity, operation) != ("Invoice", "void"):
            raise writes.unsupported("Void", entity)
        return {entity: writes.void(company, entity, body)}
    if operation not in ("", "create", "update"):
        raise writes.unsupported(operation, entity)
    return _wrapped(
        entity, writes.save(company, entity, body, allow_duplicate_number="allowduplicatedocnum" in options)
    )


def _batch(company: Company, call: Call) -> Record:
    body = call.json()
    items = body.get("BatchItemRequest") if isinstance(body, dict) else None
    if not items or not isinstance(items, list) or not all(isinstance(item, dict) and "bId" in item for item in items):
        raise missing("BatchItemRequest with a bId on each item")
    if len(items) > _LARGEST_BATCH:
        raise Fault(1040, f"A batch holds at most {_LARGEST_BATCH} items. Supplied: {len(items)}")
    if call.params.get("requestid") and any(len(str(item["bId"])) > 10 for item in items):
        raise broken_rule("With a request ID, each bId has at most 10 characters.")
    results = []
    for item in items:
        try:
            with company.atomic():
                call.before_item()
                result = _batch_item(company, item)
        except Fault as fault:
            result = fault.body()
        results.append(result | {"bId": item["bId"]})
    return {"BatchItemResponse": results}


def _batch_item(company: Company, item: Record) -> Record:
    if "Query" in item:
        return {"QueryResponse": run_query(company, str(item["Query"]))}
    for key, body in item.items():
        if entity := kinds.entity_named(key):
            return _operate(company, entity, str(item.get("operation", "")), str(item.get("optionsData", "")), body)
    raise missing("an entity or a Query")


def _wrapped(entity: str, record: Record) -> Record:
    return {kinds.json_key(entity): kinds.presented(entity, record)}


def _entity(call: Call, name: str) -> str:
    entity = kinds.entity_named(name)
    if entity is None or name != entity.lower():
        raise _no_such_path(call)
    return entity


def _no_such_path(call: Call) -> Fault:
    return Fault(500, f"Operation Could not find resource for relative : /{call.path} is not supported.")
