"""The stored copy of each company's books. Each save is a numbered revision, by which other replicas follow it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from sqlalchemy import Connection, Text, bindparam, select, type_coerce

from app import exact_json
from app.store.columns import now
from app.store.tables import mirror_records, mirrors
from payload_builders.plan import Record

# Records by entity and ID. None stands for one that was deleted.
Edits = Mapping[tuple[str, str], Record | None]

_ROWS_AT_ONCE = 1000
_FORGET = mirror_records.delete().where(*(column == bindparam(column.name) for column in mirror_records.primary_key))
_POSITION = select(*list(mirrors.c)[1:]).where(mirrors.c.company_id == bindparam("company_id"))


class Overtaken(Exception):
    """Another replica saved a revision first."""


@dataclass(frozen=True)
class Position:
    """The copy is whole up to `books_time`, on QuickBooks' clock. The other times are on ours.

    Change data capture reports the `tracked` entities, and the others were last listed at `listed_at`.
    `first_revision` is the last one that replaced everything.
    """

    revision: int
    first_revision: int
    books_time: datetime
    listed_at: datetime
    fresh_until: datetime
    tracked: Sequence[str]


def position_of(db: Connection, company_id: str) -> Position | None:
    row = db.execute(_POSITION, {"company_id": company_id}).first()
    return Position(*row) if row else None


def edits_after(db: Connection, company_id: str, revision: int) -> Edits:
    query = select(mirror_records.c.entity, mirror_records.c.record_id, type_coerce(mirror_records.c.record, Text))
    query = query.where(mirror_records.c.company_id == company_id, mirror_records.c.revision > revision)
    edits: list[tuple[tuple[str, str], Record | None]] = []
    for rows in db.execute(query).partitions(_ROWS_AT_ONCE):
        records = exact_json.loads_each(text or "null" for _, _, text in rows)
        edits += zip(((entity, record_id) for entity, record_id, _ in rows), records, strict=True)
    # Sorted as numbers, which is the order that QuickBooks listed them in.
    return dict(sorted(edits, key=lambda edit: (len(edit[0][1]), edit[0][1])))


def save(db: Connection, company_id: str, position: Position, edits: Edits) -> None:
    """Raises Overtaken unless `position` is the next revision."""
    stored = db.scalar(mirrors.delete().where(mirrors.c.company_id == company_id).returning(mirrors.c.revision))
    if (stored or 0) != position.revision - 1:
        raise Overtaken
    db.execute(mirrors.insert(), {"company_id": company_id, **vars(position)})
    keys = [{"company_id": company_id, "entity": entity, "record_id": record_id} for entity, record_id in edits]
    if position.first_revision == position.revision:
        db.execute(mirror_records.delete().where(mirror_records.c.company_id == company_id))
    elif keys:
        db.execute(_FORGET, keys)
    rows = (key | {"record": one, "revision": position.revision} for key, one in zip(keys, edits.values(), strict=True))
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        db.execute(mirror_records.insert(), some)


def expire(db: Connection, company_id: str) -> None:
    """Every replica asks QuickBooks before it next uses the copy."""
    outdated = mirrors.update().where(mirrors.c.company_id == company_id)
    db.execute(outdated.values(fresh_until=now(), revision=mirrors.c.revision + 1))
