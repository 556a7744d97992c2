"""The stored copy of each company's books."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, func, select

from app.store.tables import mirror_records, mirrors
from payload_builders.plan import Record

# Records by entity and ID. None stands for one that was deleted.
Edits = Mapping[tuple[str, str], Record | None]

_FORGET = mirror_records.delete().where(*(column == bindparam(column.name) for column in mirror_records.primary_key))


@dataclass(frozen=True)
class Position:
    """The copy is whole up to `books_time`, on QuickBooks' clock.

    Change data capture reports the `tracked` entities. The others were last listed at `listed_at`, on our clock.
    """

    books_time: datetime
    listed_at: datetime
    tracked: Sequence[str]


def load(db: Connection, company_id: str) -> tuple[Position, dict[str, list[Record]]] | None:
    row = db.execute(select(mirrors).where(mirrors.c.company_id == company_id)).first()
    if not row:
        return None
    records = defaultdict(list)
    query = select(mirror_records.c.entity, mirror_records.c.record).where(mirror_records.c.company_id == company_id)
    # Sorted as numbers, which is the order that QuickBooks listed them in.
    ids = mirror_records.c.record_id
    for entity, record in db.execute(query.order_by(func.length(ids), ids)):
        records[entity].append(record)
    return Position(row.books_time, row.listed_at, row.tracked), records


def save(db: Connection, company_id: str, position: Position, edits: Edits, *, replacing_all: bool = False) -> None:
    db.execute(mirrors.delete().where(mirrors.c.company_id == company_id))
    db.execute(mirrors.insert(), {"company_id": company_id, **vars(position)})
    keys = [{"company_id": company_id, "entity": entity, "record_id": record_id} for entity, record_id in edits]
    if replacing_all:
        db.execute(mirror_records.delete().where(mirror_records.c.company_id == company_id))
    elif keys:
        db.execute(_FORGET, keys)
    if rows := [key | {"record": record} for key, record in zip(keys, edits.values(), strict=True) if record]:
        db.execute(mirror_records.insert(), rows)
