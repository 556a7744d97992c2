"""Imported statements, and the months that are signed off."""

from collections.abc import Collection
from datetime import date

from sqlalchemy import Connection, bindparam, select

from app.store import cards
from app.store.cards import RESUMABLE, Card, Status
from app.store.tables import cards as card_table
from app.store.tables import sign_offs, statements
from payload_builders.closing.sign_offs import SignOff, Snapshot
from payload_builders.plan import Record
from payload_builders.statements.keeping import from_record
from payload_builders.statements.statement import Statement

_SIGN_OFFS = (
    select(sign_offs.c.last_day, sign_offs.c.signed_by, sign_offs.c.signed_on)
    .where(sign_offs.c.company_id == bindparam("company_id"))
    .order_by(sign_offs.c.last_day)
)


def statements_of(db: Connection, company_id: str) -> list[Statement]:
    query = select(statements.c.record).where(statements.c.company_id == company_id).order_by(statements.c.first_day)
    return [from_record(record) for record in db.scalars(query)]


def add_statement(db: Connection, company_id: str, record: Record) -> bool:
    """False, with nothing added, if it overlaps another of its account."""
    first, last = date.fromisoformat(record["first"]), date.fromisoformat(record["last"])
    of_account = (statements.c.company_id == company_id, statements.c.account == record["account"])
    if db.scalar(
        select(statements.c.id).where(*of_account, statements.c.first_day <= last, statements.c.last_day >= first)
    ):
        return False
    row = {"id": record["id"], "account": record["account"], "first_day": first, "last_day": last, "record": record}
    db.execute(statements.insert(), row | {"company_id": company_id})
    return True


def remove_statements(db: Connection, company_id: str, ids: Collection[str]) -> None:
    db.execute(statements.delete().where(statements.c.company_id == company_id, statements.c.id.in_(ids)))


def sign_offs_of(db: Connection, company_id: str) -> list[SignOff]:
    return [SignOff(*row) for row in db.execute(_SIGN_OFFS, {"company_id": company_id})]


def snapshot_of(db: Connection, company_id: str, last: date) -> Snapshot:
    query = select(sign_offs.c.snapshot).where(sign_offs.c.company_id == company_id, sign_offs.c.last_day == last)
    return db.scalar(query) or {}


def sign_off(db: Connection, company_id: str, signed: SignOff, snapshot: Snapshot) -> None:
    row = {"last_day": signed.last, "signed_by": signed.by, "signed_on": signed.on, "snapshot": snapshot}
    db.execute(sign_offs.insert(), row | {"company_id": company_id})


def reopen(db: Connection, company_id: str, last_days: Collection[date]) -> None:
    db.execute(sign_offs.delete().where(sign_offs.c.company_id == company_id, sign_offs.c.last_day.in_(last_days)))


def cards_not_done(db: Connection, company_id: str) -> list[Card]:
    statuses = (Status.STAGED, Status.POSTING, *RESUMABLE)
    return cards.selected(
        db, select(card_table).where(card_table.c.company_id == company_id, card_table.c.status.in_(statuses))
    )
