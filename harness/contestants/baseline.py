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


def reply_to(said: list[str], model: Model, books: Snapshot, today: date, ledger: Ledger | None) -> list[Reply]:
    """The reply to a thread's last message. With a `ledger`, its card is confirmed."""
    system = "\n\n".join([_TASK, _books(books), *_examples(books), f"Today is {today}."])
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


def _examples(books: Snapshot) -> list[str]:
    """On the company's own records, so that they show an ID being looked up. A small model copies invented ones."""

    def last(entity: str, **having: str) -> tuple[str, dict[str, str]]:
        fitting = (one for key, one in books.items() if key[0] == entity and having.items() <= one.items())
        record = max((one for one in fitting if one.get("Active", True)), key=lambda one: int(one["Id"]), default=None)
        return (name_of(record).lower(), {"value": record["Id"]}) if record else ("other", {"value": "0"})

    customer, item, vendor = last("Customer"), last("Item", Type="Service"), last("Vendor")
    bank, cost = last("Account", AccountType="Bank"), last("Account", AccountType="Expense")
    sold = {"Amount": 300, "DetailType": "SalesItemLineDetail", "SalesItemLineDetail": {"ItemRef": item[1]}}
    detail = "AccountBasedExpenseLineDetail"
    return [
        _example(
            f"inv {customer[0]} 300 {item[0]} 5/9/26",
            "Invoice",
            CustomerRef=customer[1],
            TxnDate="2026-05-09",
            Line=[sold],
        ),
        _example(
            f"paid {vendor[0]} 42 {cost[0]} from {bank[0]}",
            "Purchase",
            PaymentType="Cash",
            AccountRef=bank[1],
            EntityRef=vendor[1] | {"type": "Vendor"},
            Line=[{"Amount": 42, "DetailType": detail, detail: {"AccountRef": cost[1]}}],
        ),
    ]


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
