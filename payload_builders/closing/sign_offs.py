"""A signed-off month, the writes that it refuses, and what has changed in QuickBooks since."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from hashlib import sha256
from typing import Any

from payload_builders.books import Books
from payload_builders.form import Form
from payload_builders.outcomes import Refuse
from payload_builders.plan import Row, Write
from payload_builders.records import TRANSACTIONS, Transaction, dig, money
from payload_builders.wording import capitalized

UNCONNECTED = "Sign-offs are kept by the service, and this conversation has none."
# By "entity ID": its date, its total, and a digest of all that it posts.
Snapshot = Mapping[str, Sequence[str]]
_POSTS = ("AccountRef", "ItemRef", "CustomerRef", "VendorRef", "EntityRef", "ClassRef", "DepartmentRef")


@dataclass(frozen=True)
class SignOff:
    """It covers all that is dated up to `last`, the month's last day, since any of that would move its balances."""

    last: date
    by: str
    on: date


def month_name(day: date) -> str:
    return f"{day:%B %Y}"


def sign_offs_of(form: Form) -> list[SignOff]:
    """Oldest first."""
    return list(form.fact("sign_offs", UNCONNECTED))


def check_open(sign_offs: Sequence[SignOff], day: date, consequence: str) -> None:
    if holding := next((one for one in sign_offs if day <= one.last), None):
        month = month_name(holding.last)
        raise Refuse(
            f"{month} was signed off by {holding.by}, so {consequence}. "
            f"An admin can reopen it: `reopen {month.lower()} because …`, with the reason."
        )


def check_writes(sign_offs: Sequence[SignOff], writes: Iterable[Write], books: Books) -> None:
    for write in writes if sign_offs else ():
        if write.entity in TRANSACTIONS and write.entity != "Estimate" and write.operation != "send":
            stored = books.get(write.entity, write.target) if isinstance(write.target, str) else None
            for text in filter(None, (dig(stored, "TxnDate"), write.payload.get("TxnDate"))):
                consequence = "nothing dated in it or before it can be added, changed or undone"
                check_open(sign_offs, date.fromisoformat(text[:10]), consequence)


def snapshot(books: Books, last: date) -> dict[str, list[str]]:
    """A record's version also moves when a later payment is applied to it, so only what it posts is taken."""
    end = last.isoformat()
    return {
        f"{entity} {record['Id']}": [
            record["TxnDate"][:10],
            f"{Transaction(entity, record).total:.2f}",
            digest([money(record.get("ExchangeRate") or 1).normalize(), *sorted(_posted(entity, record))]),
        ]
        for entity in TRANSACTIONS
        if entity != "Estimate"
        for record in books.all(entity)
        if record["TxnDate"][:10] <= end
    }


def digest(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:16]


def changes_since(then: Snapshot, books: Books, last: date) -> Iterator[Row]:
    """Each row has a date, a sentence and the change in the record's total."""
    now = snapshot(books, last)
    for key in sorted(then.keys() | now.keys()):
        before, after = then.get(key), now.get(key)
        if before is None or after is None or list(before) != after:
            entity, record_id = key.split()
            live = books.transaction(entity, record_id)
            what = (
                "was added"
                if before is None
                else "was changed"
                if after
                else "was moved out"
                if live
                else "was deleted"
            )
            label = live.label if live else TRANSACTIONS[entity]
            whose = f" ({books.name(*live.party)})" if live and live.party else ""
            moved = money(after[1] if after else 0) - money(before[1] if before else 0)
            day = date.fromisoformat((after or before or "")[0])
            yield Row((day, f"{capitalized(label)}{whose} {what}.", moved), live.key if live else None)


def _posted(entity: str, record: Mapping[str, Any]) -> Iterator[str]:
    yield " ".join(_references({name: value for name, value in record.items() if name != "Line"}))
    # A payment's lines say only what it is applied to.
    for line in () if entity in ("Payment", "BillPayment") else record.get("Line") or ():
        yield " ".join([f"{money(line.get('Amount')):.2f}", *_references(line)])


def _references(node: Mapping[str, Any]) -> Iterator[str]:
    for name, value in sorted(node.items()):
        if name == "PostingType" or (name == "Credit" and value):
            yield f"{name}={value}"
        elif isinstance(value, dict) and name.endswith(_POSTS):
            yield f"{name}={value.get('value')}"
        elif isinstance(value, dict):
            yield from _references(value)
