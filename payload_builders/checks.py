"""What every plan must pass, whichever builder made it."""

from dataclasses import replace
from datetime import date
from typing import Any

from intents.request import VERB
from payload_builders.figure_doubts import check_signs
from payload_builders.form import Form
from payload_builders.outcomes import Choice, Refuse
from payload_builders.plan import Plan, Write
from payload_builders.records import TRANSACTIONS, dig
from payload_builders.wording import spell_day

MOST_LINES = 750
_LONGEST = {
    "DocNumber": 21,
    "PaymentRefNum": 21,
    "PrivateNote": 4000,
    "Description": 4000,
    "CustomerMemo": 1000,
    "Address": 100,
    "DisplayName": 500,
    "Name": 100,
}


def check_nothing_dropped(form: Form) -> None:
    """A value that the builder never read would be a silent wrong, so it is asked about."""
    for value in form.request.values:
        if value.slot != VERB and value not in form.work.read:
            without = form.request.swapping(value, None)
            leave_out = Choice("Leave it out", replace(without, unused=(*without.unused, value.span)))
            form.ask_about(
                value,
                f"“{value.quote}” has no place on {form.intent.label}. Leave it out?",
                [leave_out, Choice("Cancel", None)],
            )


def check_plan(form: Form, plan: Plan) -> None:
    check_signs(form, plan)
    for write in plan.writes:
        _check_open_period(form, write)
        _check_stock_dates(form, write)
        if len(write.payload.get("Line") or ()) > MOST_LINES:
            raise Refuse(f"QuickBooks takes at most {MOST_LINES} lines on one document. Split it in two.")
        _check_lengths(write.payload)


def _check_open_period(form: Form, write: Write) -> None:
    closed = form.books.closed_through
    if closed is None or write.entity not in TRANSACTIONS or write.operation == "send":
        return
    stored = form.books.get(write.entity, write.target) if isinstance(write.target, str) else None
    for text in (dig(stored, "TxnDate"), write.payload.get("TxnDate")):
        if text and (day := date.fromisoformat(text[:10])) <= closed:
            raise Refuse(
                f"The books are closed through {spell_day(closed)}, so nothing dated {spell_day(day)} can be "
                "added or changed. "
                "Use a later date, or reopen the period in QuickBooks."
            )


def _check_stock_dates(form: Form, write: Write) -> None:
    for line in write.payload.get("Line") or ():
        item_id = dig(line, "SalesItemLineDetail", "ItemRef", "value")
        item = form.books.get("Item", item_id) if isinstance(item_id, str) else None
        started, day = dig(item, "InvStartDate"), write.payload.get("TxnDate")
        if item and started and day and day < started[:10] and write.entity != "Estimate":
            raise Refuse(
                f"QuickBooks has tracked {item['Name']} only since {spell_day(date.fromisoformat(started[:10]))}. "
                "Use a later date."
            )


def _check_lengths(node: Any, name: str = "") -> None:
    if isinstance(node, dict):
        for key, child in node.items():
            _check_lengths(child, name if key == "value" else key)
    elif isinstance(node, list):
        for child in node:
            _check_lengths(child, name)
    elif name in _LONGEST and isinstance(node, str) and len(node) > _LONGEST[name]:
        raise Refuse(
            f"“{node[:40]}…” is longer than the {_LONGEST[name]} characters that QuickBooks allows there. Shorten it."
        )
