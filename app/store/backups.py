"""A backup is a SQLite file, whichever database it came from, and can be restored to either."""

import shutil
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection, LargeBinary, Table, func, select

from app.store import activity, cards, people
from app.store import tables as schema
from app.store.cards import RESUMABLE, Status
from app.store.database import EVERY_COMPANY, Database, DatabaseUnavailable

_ROWS_AT_A_TIME = 1000
# The mirror is read again from QuickBooks. A session or token that was revoked after the backup must not come back.
_LEFT_OUT = (schema.mirrors, schema.mirror_records, schema.leases, schema.attempts, schema.credentials)
_TABLES = [table for table in schema.metadata.sorted_tables if table not in _LEFT_OUT]
_MAY_HAVE_POSTED = "This card comes from a backup, and may have been posted since. Look in QuickBooks first."
_UNSETTLED = (
    "This card was being posted when the backup was made, and may have landed since. Look in QuickBooks: discard it "
    "if it is there, and resume it if not."
)


def back_up(database: Database, path: Path) -> dict[str, int]:
    """Safe while the service runs. The file appears only once it is whole. Gives the number of rows by table."""
    if path.exists():
        raise DatabaseUnavailable(f"{path} already exists. Name a new file.")
    with TemporaryDirectory(dir=path.parent, prefix=".backup-") as scratch:
        partial = Path(scratch) / "backup"
        with (
            closing(Database.in_file(partial)) as copy,
            database.within(EVERY_COMPANY).reading(as_of_one_moment=True) as source,
            copy.writing() as target,
        ):
            counts = _copy(source, target)
        partial.replace(path)
    return counts


def restore(path: Path, database: Database) -> dict[str, int]:
    """Into an empty database, all or nothing. The backup itself is only read."""
    with TemporaryDirectory() as scratch:
        # Opening a backup migrates it, so a copy is opened.
        working = Path(shutil.copyfile(path, Path(scratch) / "backup"))
        try:
            backup = Database.in_file(working)
        except DatabaseUnavailable:
            raise DatabaseUnavailable(f"{path} is not a backup that this version of Ledgerhand can read.") from None
        with closing(backup), backup.reading() as source, database.within(EVERY_COMPANY).writing() as target:
            if not people.any_exist(source):
                raise DatabaseUnavailable(f"{path} holds no Ledgerhand data. Name a file that `backup` made.")
            if people.any_exist(target):
                raise DatabaseUnavailable("The database is not empty. Restore into a new database or data folder.")
            counts = _copy(source, target)
            if not database.is_sqlite:
                for table in (schema.messages, schema.activity):
                    _continue_numbering(target, table)
            _distrust_open_cards(target)
            return counts


def _copy(source: Connection, target: Connection) -> dict[str, int]:
    counts = dict.fromkeys((table.name for table in _TABLES), 0)
    for table in _TABLES:
        holds_files = any(isinstance(column.type, LargeBinary) for column in table.c)
        rows = source.execute(select(table).execution_options(yield_per=1 if holds_files else _ROWS_AT_A_TIME))
        for some in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in some])
            counts[table.name] += len(some)
    return counts


def _continue_numbering(db: Connection, table: Table) -> None:
    db.execute(select(func.setval(func.pg_get_serial_sequence(table.name, "id"), func.max(table.c.id))))


def _distrust_open_cards(db: Connection) -> None:
    """The books moved on after the backup. Sending these again unasked could post them twice."""
    open_statuses = (Status.STAGED, Status.POSTING, *RESUMABLE)
    for card in cards.selected(db, select(schema.cards).where(schema.cards.c.status.in_(open_statuses))):
        if card.status == Status.STAGED:
            cards.move(db, card.id, open_statuses, card.status, warnings=[*card.warnings, _MAY_HAVE_POSTED])
        else:
            cards.move(db, card.id, open_statuses, Status.UNKNOWN, outcome=_UNSETTLED, due_at=None)
    for company_id in db.scalars(select(schema.companies.c.id)).all():
        activity.record(db, company_id, "restored", activity.SERVICE, "Restored from a backup. Later entries are lost.")
