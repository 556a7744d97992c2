"""An undo plan in the making, and the checks that every kind of record shares."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

from payload_builders.books import Books, id_of
from payload_builders.editing.stored import writable
from payload_builders.outcomes import Refuse
from payload_builders.plan import Landed, Plan, Record, Write, earlier
from payload_builders.records import TEMPLATES, TRANSACTIONS, Transaction, dig, name_of
from payload_builders.wording import capitalized, listed

Key = tuple[str, str]

_MOST_IN_A_TITLE = 2
# These move when a line is resent, another record is renamed or linked, a form is printed or a template runs.
_INCIDENTAL = {"Id", "name", "TxnStatus", "PrintStatus", "NextDate", "PreviousDate"}
_REFERRED = {
    "CustomerRef": "Customer",
    "VendorRef": "Vendor",
    "ItemRef": "Item",
    "GroupItemRef": "Item",
    "ClassRef": "Class",
    "DepartmentRef": "Department",
    "PaymentMethodRef": "PaymentMethod",
    "SalesTermRef": "Term",
    "TermRef": "Term",
}


@dataclass
class Undoing:
    landed: Sequence[Landed]
    books: Books
    today: date
    writes: list[Write] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)
    remade: dict[Key, Record] = field(default_factory=dict)

    @cached_property
    def ours(self) -> dict[Key, Landed]:
        """The card's last write to each record."""
        return {key_of(one): one for one in self.landed}

    def live(self, one: Landed) -> Record:
        """The record as it is now, which must be as the card left it."""
        entity, record_id = key_of(one)
        record, left = self.books.get(entity, record_id), self.ours[entity, record_id].after
        if record is None:
            raise Refuse(f"{capitalized(label_of(one))} is no longer in QuickBooks, so this card can't be undone.")
        if left is None or _substance(entity, record) != _substance(entity, left):
            raise Refuse(
                f"{capitalized(label_of(one))} has been changed since that card was posted, and undoing the card would "
                "lose that change. Undo the later change first, or say what it should be now."
            )
        return record

    def add(self, write: Write, step: str) -> Record:
        """Returns what stands for the write's ID. Links to records that this plan makes again follow them."""
        self.writes.append(Write(write.entity, write.operation, self._relinked(write.payload), write.target))
        self.steps.append(step)
        return earlier(len(self.writes) - 1)

    def check_names_active(self, payload: Record, label: str) -> None:
        for key in references(payload):
            record = self.books.get(*key)
            if record and not record.get("Active", True) and key not in self.ours:
                name = name_of(record).removesuffix(" (deleted)")
                raise Refuse(f"{capitalized(label)} used {name}, which is now inactive. Reactivate that first.")

    def plan(self) -> Plan:
        steps = list(dict.fromkeys(self.steps))
        what = listed(steps) if len(steps) <= _MOST_IN_A_TITLE else f"{steps[0]}, and {len(steps) - 1} more"
        warnings, notes = tuple(dict.fromkeys(self.warnings)), tuple(dict.fromkeys(self.notes))
        return Plan(f"Undo: {what}", tuple(self.writes), warnings, notes)

    def _relinked(self, node: Any) -> Any:
        if isinstance(node, list):
            return [self._relinked(child) for child in node]
        if not isinstance(node, dict):
            return node
        if isinstance(node.get("TxnId"), str) and (made := self.remade.get((node["TxnType"], node["TxnId"]))):
            return node | {"TxnId": made}
        return {name: self._relinked(child) for name, child in node.items()}


def key_of(one: Landed) -> Key:
    return one.write.entity, id_of(one.write.entity, one.after or one.before or {"Id": one.write.target})


def label_of(one: Landed) -> str:
    entity, record = one.write.entity, one.before or one.after or {}
    if entity in TRANSACTIONS:
        return Transaction(entity, record).label
    if entity == TEMPLATES:
        return f"recurring template “{dig(unwrapped(record)[1], 'RecurringInfo', 'Name')}”"
    return name_of(record).removesuffix(" (deleted)")


def unwrapped(template: Record) -> tuple[str, Record]:
    return next((entity, body) for entity, body in template.items() if entity in TRANSACTIONS)


def references(node: Any) -> Iterator[Key]:
    """Every list record that a record names."""
    for child in node if isinstance(node, list) else ():
        yield from references(child)
    for name, child in node.items() if isinstance(node, dict) else ():
        entity = "Account" if name.endswith("AccountRef") else _REFERRED.get(name)
        if name == "EntityRef":
            entity = child.get("type") or node.get("Type") or "Vendor"
        if entity and isinstance(child.get("value"), str):
            yield entity, child["value"]
        else:
            yield from references(child)


def _substance(entity: str, record: Record) -> Any:
    return _without_incidentals(writable(*unwrapped(record)) if entity == TEMPLATES else writable(entity, record))


def _without_incidentals(node: Any) -> Any:
    if isinstance(node, dict):
        return {name: _without_incidentals(child) for name, child in node.items() if name not in _INCIDENTAL}
    return [_without_incidentals(child) for child in node] if isinstance(node, list) else node
