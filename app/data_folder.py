"""The folder that holds a service's database and its few files of secrets."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

DATABASE_FILE = "ledgerhand.db"


class FolderUnavailable(Exception):
    """Its text says what to do."""


@contextmanager
def claimed(folder: Path) -> Iterator[Path]:
    """Keeps a second service out of the folder. SQLite's lock works everywhere, and dies with its process."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "lock", timeout=1)
    except (OSError, sqlite3.Error) as error:
        raise FolderUnavailable(f"Can't keep data in {folder} ({error}). Choose another folder.") from None
    with closing(lock):
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error:
            raise FolderUnavailable(
                f"Another Ledgerhand is using {folder}. Stop it, or choose another folder."
            ) from None
        yield folder


def write_secret(path: Path, text: str) -> None:
    """Only its owner can read the file, and nobody sees it half written."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=path.parent, prefix=".new-", delete=False) as new:
        new.write(text)
        new.flush()
        os.fsync(new.fileno())
    Path(new.name).replace(path)
