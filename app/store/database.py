"""Opens the database, brings its schema up to date, and hands out transactions."""

import copy
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from sqlite3 import Connection as SQLiteConnection

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from app.data_folder import DATABASE_FILE
from app.problems import Problem

EVERY_COMPANY = "*"
DATABASE_OUTAGES = (OperationalError, PoolTimeout)

_BUSY_MILLISECONDS = 15_000
_CONNECTIONS = 10
# The row-level policies read these two settings, which end with the transaction.
_ENTER = "SELECT set_config('ledgerhand.company', %(company)s, true), set_config('ledgerhand.person', %(person)s, true)"
# One writer for a company at a time, so that code which is right on SQLite is right here. A replica that freezes
# inside a transaction is cut off, and doesn't hold the company up.
_ENTER_ALONE = (
    f"{_ENTER}, set_config('idle_in_transaction_session_timeout', '30s', true), "
    "pg_advisory_xact_lock(hashtextextended(%(company)s, 0))"
)


class DatabaseUnavailable(Problem):
    status = 503


class Database:
    """On PostgreSQL it shows no company's rows until `within` names the company."""

    def __init__(self, url: str | URL) -> None:
        try:
            url = make_url(url)
        except (ArgumentError, ValueError):
            raise DatabaseUnavailable(
                "LEDGERHAND_DATABASE_URL is not like postgresql://USER:PASSWORD@HOST/NAME."
            ) from None
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._engine = _sqlite(url) if self.is_sqlite else _postgresql(url)
        # SQLite's writers wait for each other by sleeping and trying again. A lock hands over at once.
        self._turn: AbstractContextManager[object] = threading.Lock() if self.is_sqlite else nullcontext()
        self._scope = {"company": "", "person": ""}
        try:
            self._migrate()
        except (CommandError, DBAPIError) as error:
            self.close()
            raise DatabaseUnavailable(_why_unusable(url, error)) from None

    @classmethod
    def in_file(cls, path: Path) -> "Database":
        path.touch(mode=0o600)
        return cls(URL.create("sqlite", database=str(path)))

    @classmethod
    def in_folder(cls, folder: Path) -> "Database":
        return cls.in_file(folder / DATABASE_FILE)

    @classmethod
    def open(cls, folder: Path, url: str | None = None) -> "Database":
        """PostgreSQL if there is a URL, or else SQLite in the folder."""
        return cls(url) if url else cls.in_folder(folder)

    def close(self) -> None:
        self._engine.dispose()

    def within(self, company_id: str, person_id: str = "") -> "Database":
        """The same database, showing only this company's rows, and those only if the person is a member."""
        scoped = copy.copy(self)
        scoped._scope = {"company": company_id, "person": person_id}
        return scoped

    @contextmanager
    def reading(self, *, as_of_one_moment: bool = False) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                if as_of_one_moment:
                    connection.execution_options(isolation_level="REPEATABLE READ")
                connection.exec_driver_sql(_ENTER, self._scope)
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Commits to disk at the end. Never call QuickBooks or a model inside."""
        with self._turn, self._engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql(_ENTER_ALONE, self._scope)
            yield connection

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "app.store:migrations")
        with self.within(EVERY_COMPANY).writing() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _sqlite(url: URL) -> Engine:
    # Errors would otherwise quote their parameters, which hold people's words and books.
    engine = create_engine(url, hide_parameters=True, pool_size=_CONNECTIONS, max_overflow=-1)
    event.listen(engine, "connect", _configure_sqlite)
    return engine


def _postgresql(url: URL) -> Engine:
    return create_engine(
        url.set(drivername="postgresql+psycopg"),
        hide_parameters=True,
        pool_size=_CONNECTIONS,
        max_overflow=_CONNECTIONS,
        pool_pre_ping=True,
        connect_args={"connect_timeout": 5},
    )


def _configure_sqlite(connection: SQLiteConnection, _record: object) -> None:
    connection.isolation_level = None  # The driver would begin transactions late, and never as IMMEDIATE.
    for pragma in (f"busy_timeout={_BUSY_MILLISECONDS}", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _why_unusable(url: URL, error: Exception) -> str:
    if url.get_backend_name() == "sqlite":
        return (
            f"{url.database} is damaged, or was written by another version of Ledgerhand. Upgrade, or choose another."
        )
    if isinstance(error, DBAPIError):
        reason = str(error.orig).splitlines()[0]
        return f"PostgreSQL can't be used ({reason}). Check LEDGERHAND_DATABASE_URL, and that the server is running."
    return "The database was written by a newer Ledgerhand. Upgrade this one."
