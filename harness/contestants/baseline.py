"""What the design is measured against: the same model, given the books and asked for raw QuickBooks payloads."""

from datetime import date
from typing import Any

import simplejson

from connectors.models import Model, ModelError
from harness.grading.facts import TRANSACTIONS, Snapshot, dig, name_of
from harness.grading.grades import POSTED
from harness.rigs.ledger import Ledger, LedgerError
from harness.transcript import Reply

_SECONDS = 600
_MOST_TOKENS = 1500
_WRITTEN = (*TRANSACTIONS, "RecurringTransaction", "Customer", "Vendor", "Item", "Account")
_LISTED = ("Customer", "Vendor", "Item", "Account", "Term", "Class")
_TEXT = {"type": "string"}
_WRITE = {
    "entity": {"type": "string", "enum": _WRITTEN},
    "operation": {"type": "string", "enum": ["create", "update", "void", "delete"]},
    "payload": _TEXT,
}


def _closed(properties: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


def _example(said: str, entity: str, **payload: Any) -> str:
    write = {"entity": entity, "operation": "create", "payload": simplejson.dumps(payload, separators=(",", ":"))}
    return f"Message: {said}\n{simplejson.dumps({'writes': [write], 'question': '', 'answer': ''})}"


_SCHEMA = _closed({"writes": {"type": "array", "items": _closed(_WRITE)}, "question": _TEXT, "answer": _TEXT})
_TASK = (
    "Carry out a bookkeeper's message with the QuickBooks Online API. Give each write's payload as JSON text, with "
    "IDs from the lists. If the message is unclear, give a question and no writes. If it asks something, answer it."
)
_SALE = {"Amount": 300, "DetailType": "SalesItemLineDetail", "SalesItemLineDetail": {"ItemRef": {"value": "902"}}}
_COST = {"Amount": 42, "DetailType": "AccountBasedExpenseLineDetail"}
_EXAMPLES = (
    _example("inv acme 300 design 5/9/26", "Invoice", CustomerRef={"value": "901"}, TxnDate="2026-05-09", Line=[_SALE]),
    _example(
        "paid globex 42 postage from the bank",
        "Purchase",
        PaymentType="Cash",
        AccountRef={"value": "903"},
        EntityRef={"value": "904", "type": "Vendor"},
        Line=[_COST | {"AccountBasedExpenseLineDetail": {"AccountRef": {"value": "905"}}}],
    ),
)


def reply_to(said: list[str], model: Model, books: Snapshot, today: date, ledger: Ledger | None) -> list[Reply]:
    """The reply to a thread's last message. With a `ledger`, its card is confirmed."""
    system = "\n\n".join([_TASK, _books(books), *_EXAMPLES, f"Today is {today}."])
    try:
        data = model.complete(
            system=system, user="\n".join(said), schema=_SCHEMA, max_tokens=_MOST_TOKENS, deadline_seconds=_SECONDS
        ).data
        writes = [
            (one["entity"], one["operation"], dict(simplejson.loads(one["payload"], use_decimal=True)))
            for one in data["writes"]
        ]
    except (ModelError, KeyError, TypeError, ValueError) as error:
        return [Reply(kind="error", text=f"The reply can't be used: {error}")]
    if not writes:
        kind = "question" if data.get("question") else "answer"
        return [Reply(kind=kind, text=str(data.get(kind)))]
    card = Reply(kind="card", text=", ".join(f"{operation} {entity}" for entity, operation, _ in writes))
    try:
        for entity, operation, payload in writes if ledger else ():
            assert ledger is not None
            ledger.post(entity.lower(), payload, **({} if operation == "create" else {"operation": operation}))
            card.status = POSTED
    except LedgerError as error:
        card.status, card.detail = "failed", str(error)
    return [card]


def _books(books: Snapshot) -> str:
    lists = [
        f"{entity}: "
        + "; ".join(
            f"{key[1]} {name_of(one)}" + (f" at {one['UnitPrice']}" if one.get("UnitPrice") else "")
            for key, one in books.items()
            if key[0] == entity and one.get("Active", True)
        )
        for entity in _LISTED
    ]
    unpaid = [
        f"{key[0]} {key[1]}, number {one.get('DocNumber')}, party "
        f"{dig(one, 'CustomerRef.value') or dig(one, 'VendorRef.value')}, open {one['Balance']}"
        for key, one in books.items()
        if key[0] in ("Invoice", "Bill") and one.get("Balance")
    ]
    return "\n".join([*lists, *unpaid])
