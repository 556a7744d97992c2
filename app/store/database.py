"""Opens the database, brings its schema up to date, and hands out transactions."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from sqlite3 import Connection as SQLiteConnection

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import DatabaseError

from app.data_folder import FolderUnavailable

_BUSY_MILLISECONDS = 15_000
_CONNECTIONS = 10


class Database:
    def __init__(self, url: str | URL) -> None:
        # Errors would otherwise quote their parameters, which hold people's words and books.
        self._engine = create_engine(url, hide_parameters=True, pool_size=_CONNECTIONS, max_overflow=-1)
        self._is_sqlite = self._engine.dialect.name == "sqlite"
        # SQLite's writers wait for each other by sleeping and trying again. A lock hands over at once.
        self._turn: AbstractContextManager[object] = threading.Lock() if self._is_sqlite else nullcontext()
        if self._is_sqlite:
            event.listen(self._engine, "connect", _configure_sqlite)
        self._migrate()

    @classmethod
    def in_folder(cls, folder: Path) -> "Database":
        path = folder / "ledgerhand.db"
        path.touch(mode=0o600)
        try:
            return cls(URL.create("sqlite", database=str(path)))
        except (CommandError, DatabaseError) as error:
            raise FolderUnavailable(
                f"{path} is damaged, or was written by a newer Ledgerhand. Upgrade, or choose another folder."
            ) from error

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            if self._is_sqlite:
                connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Commits to disk at the end. Never call QuickBooks or a model inside."""
        with self._turn, self._engine.begin() as connection:
            if self._is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def _migrate(self) -> None:
        config = Config()
        config.set_main_option("script_location", "app.store:migrations")
        with self.writing() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")


def _configure_sqlite(connection: SQLiteConnection, _record: object) -> None:
    connection.isolation_level = None  # The driver would begin transactions late, and never as IMMEDIATE.
    for pragma in (f"busy_timeout={_BUSY_MILLISECONDS}", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
