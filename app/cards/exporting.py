"""A company's activity, as the API gives it and as CSV."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Row

from app import exact_json
from app.company import Company
from app.reports.spreadsheet import UTF8_MARK, csv_lines
from app.store import activity
from app.store.activity import Filter
from payload_builders.plan import Record

_PAGE = 500
_COLUMNS = (
    *("time", "company", "event", "person", "email", "via", "summary", "card", "title", "amount", "status now"),
    *("asked by", "words", "read by", "confirmed by", "detail"),
)


def entry_json(row: Row[Any]) -> Record:
    card = row.card_id and {
        "id": row.card_id,
        "text": row.title,
        "amount": None if row.amount is None else f"{row.amount:f}",
        "status": row.status,
        "asked_by": row.asker_name,
        "words": row.words,
        "read_by": row.read_by,
        "confirmed_by": row.confirmed_by,
    }
    plain = {name: getattr(row, name) for name in ("id", "event", "person", "email", "via", "summary", "detail")}
    return plain | {"at": row.at.isoformat(timespec="seconds"), "card": card}


def as_csv(company: Company, wanted: Filter) -> Iterator[str]:
    yield UTF8_MARK + csv_lines([_COLUMNS])
    before = None
    while True:
        with company.database.reading() as db:
            entries = [entry_json(row) for row in activity.page(db, company.id, wanted, before, _PAGE)]
        if not entries:
            return
        yield csv_lines([_cells(company, entry) for entry in entries])
        before = entries[-1]["id"]


def _cells(company: Company, entry: Record) -> list[str | None]:
    of_card = ("id", "text", "amount", "status", "asked_by", "words", "read_by", "confirmed_by")
    return [
        entry["at"],
        company.name,
        *(entry[name] for name in ("event", "person", "email", "via", "summary")),
        *((entry["card"] or {}).get(name) for name in of_card),
        exact_json.dumps(entry["detail"]) if entry["detail"] else "",
    ]
