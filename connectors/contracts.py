"""Reads one table or view of a contract database, in a session that can't write."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, Engine, NullPool, create_engine, make_url, select, table, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.sql import quoted_name

from connectors.cells import MOST_ROWS, Row, Unreadable, numbered

_SECONDS = 20
_SHAPE = "The database's URL must be like postgresql://USER:PASSWORD@HOST/NAME, or sqlite:///FILE."


class ContractsError(Exception):
    """The text says what went wrong, and what to do. It never holds the URL, which has a password in it."""


def read_table(url: str, name: str, sqlite_folder: Path | None) -> tuple[Row, ...]:
    """The columns' names are row 1. `name` may start with a schema. A SQLite file must be in `sqlite_folder`."""
    schema, _, own = name.rpartition(".")
    source = table(quoted_name(own, True), schema=quoted_name(schema, True) if schema else None)
    engine = _engine(url, sqlite_folder)
    try:
        with engine.connect() as connection:
            result = connection.execute(select(text("*")).select_from(source).limit(2 * MOST_ROWS))
            # A database promises no order, and a card is checked by reading its contracts again.
            rows = sorted(result, key=lambda row: [(len(str(cell)), str(cell)) for cell in row])
            return numbered([list(result.keys()), *rows])
    except DBAPIError as error:
        reason = str(error.orig).partition("\n")[0]
        raise ContractsError(
            f"The contract database can't be read ({reason}). Try again, or ask an admin to check the Sources page."
        ) from None
    except Unreadable as fault:
        raise ContractsError(f"{name} can't be read. {fault}") from None


def _engine(url: str, sqlite_folder: Path | None) -> Engine:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise ContractsError(_SHAPE) from None
    if parsed.get_backend_name() == "sqlite":
        return _sqlite(parsed.database or "", sqlite_folder)
    if parsed.get_backend_name() in ("postgresql", "postgres"):
        return _postgresql(parsed)
    raise ContractsError(_SHAPE)


def _sqlite(name: str, folder: Path | None) -> Engine:
    """Any other file could be another company's, or Ledgerhand's own."""
    if folder is None or Path(name).name != name or not (folder / name).is_file():
        place = f"{folder.parent.name}/{folder.name}" if folder else "this company's folder"
        raise ContractsError(f"Put the SQLite file in {place} in the data folder, and give it as sqlite:///ITS-NAME.")
    address = f"{(folder / name).resolve().as_uri()}?mode=ro"
    return create_engine("sqlite://", creator=lambda: sqlite3.connect(address, uri=True), poolclass=NullPool)


def _postgresql(url: URL) -> Engine:
    # With a part left out, or with other options, the driver would use this server's own sockets and credentials.
    is_whole = url.host and url.host[0].isalnum() and "," not in url.host and url.username and url.password
    if not (is_whole and url.database) or url.query.keys() - {"sslmode"}:
        raise ContractsError(f"{_SHAPE} Its only option is sslmode.")
    options = f"-c default_transaction_read_only=on -c statement_timeout={_SECONDS}s"
    return create_engine(
        url.set(drivername="postgresql+psycopg"),
        poolclass=NullPool,
        connect_args={"connect_timeout": 5, "options": options},
    )
