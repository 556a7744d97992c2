"""Rows with indexes and all-or-nothing changes. They may be saved in SQLite, where a long table then stays."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from connectors.sandbox.saved_rows import SavedRows
from connectors.sandbox.values import Record, to_json

IndexKey = Callable[[Record], str]
Index = dict[str, dict[str, None]]

_LONG_TABLE = 2000


class Tables:
    """A stored row is never changed in place: `put` replaces it, which makes rolling back cheap."""

    def __init__(self, path: Path | None = None) -> None:
        self.version = 0
        self._rows: defaultdict[str, MutableMapping[str, Any]] = defaultdict(dict)
        self._indexes: defaultdict[str, dict[IndexKey, Index]] = defaultdict(dict)
        self._undo: list[tuple[str, str, Any]] = []
        self._depth = 0
        self._file = _open(path) if path else None
        if self._file:
            self._rows.update(_saved(self._file))

    def rows(self, table: str) -> MutableMapping[str, Any]:
        return self._rows[table]

    def put(self, table: str, key: str, value: Any) -> None:
        """None removes the row."""
        self._undo.append((table, key, self._rows[table].get(key)))
        self._set(table, key, value)

    def index(self, table: str, key_of: IndexKey, reading: str | None = None) -> Index:
        """The rows' keys, grouped by `key_of`. It is built on first use, and kept up to date from then on.

        `reading` names the only field that `key_of` reads, which may then be None.
        """
        indexes = self._indexes[table]
        if key_of not in indexes:
            groups: Index = {}
            rows = self._rows[table]
            values = rows.each(reading) if isinstance(rows, SavedRows) else rows.values()
            for key, row in zip(rows, values, strict=True):
                groups.setdefault(key_of(row), {})[key] = None
            indexes[key_of] = groups
        return indexes[key_of]

    def having(self, table: str, key_of: IndexKey, value: str) -> list[Record]:
        return [self._rows[table][key] for key in self.index(table, key_of).get(value, ())]

    def close(self) -> None:
        if self._file:
            self._file.close()

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """Blocks nest. The outermost one reaches the disk before it ends."""
        mark = len(self._undo)
        self._depth += 1
        try:
            yield
            if self._depth == 1:
                self._commit()
        except BaseException:
            while len(self._undo) > mark:
                self._set(*self._undo.pop())
            raise
        finally:
            self._depth -= 1

    def _set(self, table: str, key: str, value: Any) -> None:
        self.version += 1
        rows = self._rows[table]
        for key_of, groups in self._indexes[table].items():
            if key in rows:
                del groups[key_of(rows[key])][key]
            if value is not None:
                groups.setdefault(key_of(value), {})[key] = None
        if value is None:
            rows.pop(key, None)
        else:
            rows[key] = value

    def _commit(self) -> None:
        if self._file and self._undo:
            changed = {(table, key): self._rows[table].get(key) for table, key, _ in self._undo}
            kept = ((*place, to_json(row)) for place, row in changed.items() if row is not None)
            removed = (place for place, row in changed.items() if row is None)
            with self._file:
                self._file.executemany("REPLACE INTO rows VALUES (?, ?, ?)", kept)
                self._file.executemany("DELETE FROM rows WHERE name = ? AND key = ?", removed)
        self._undo.clear()


def _saved(file: sqlite3.Connection) -> Iterator[tuple[str, MutableMapping[str, Any]]]:
    for (table,) in file.execute("SELECT DISTINCT name FROM rows").fetchall():
        rows = SavedRows(file, table)
        yield table, rows if len(rows) > _LONG_TABLE else dict(zip(rows, rows.values(), strict=True))


def _open(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, check_same_thread=False)
    connection.executescript(
        """
        PRAGMA journal_mode = WAL;
        PRAGMA synchronous = NORMAL;
        CREATE TABLE IF NOT EXISTS rows (name TEXT, key TEXT, value TEXT, PRIMARY KEY (name, key));
        """
    )
    return connection
