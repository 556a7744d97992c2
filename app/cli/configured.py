"""Opens what the LEDGERHAND_* variables describe."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from app.cli.lifetime import fail
from app.cli.options import app_folder
from app.data_folder import DATABASE_FILE
from app.firm.sealing import key_in, seal_from
from app.service import Intuit
from app.settings import Settings, read_settings, revealed
from app.store.database import Database


def settings_or_fail() -> Settings:
    try:
        return read_settings()
    except ValueError as error:
        fail(str(error))


def folder_of(settings: Settings) -> Path:
    return settings.data or app_folder()


def open_database(settings: Settings) -> Database:
    return Database.open(folder_of(settings), revealed(settings.database_url))


@contextmanager
def existing_database(settings: Settings) -> Iterator[Database]:
    """A mistyped folder must not pass for a firm with nothing in it."""
    if not settings.database_url and not (folder_of(settings) / DATABASE_FILE).exists():
        fail(f"There is no database in {folder_of(settings)}. Check LEDGERHAND_DATA, or run `ledgerhand serve` first.")
    with closing(open_database(settings)) as database:
        yield database


def intuit_of(settings: Settings) -> Intuit:
    return Intuit(settings.oauth, seal_from(settings.keys or [key_in(folder_of(settings))]))
