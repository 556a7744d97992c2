"""A long table whose rows stay on disk, so that a large practice company starts quickly and takes little memory."""

import sqlite3
from collections.abc import Iterator, MutableMapping, ValuesView
from itertools import islice
from typing import Any

from connectors.sandbox.values import from_json, to_json

_ROWS_AT_ONCE = 500
_ON_DISK = object()
_CHOSEN = "FROM rows WHERE name = :table AND key IN (SELECT value FROM json_each(:keys))"
_ROWS = f"SELECT key, value {_CHOSEN}"
_FIELD_OF_ROWS = f"SELECT key, json_object(:field, json_extract(value, '$.' || :field)) {_CHOSEN}"


class SavedRows(MutableMapping[str, Any]):
    """A row is read from the file each time, until it is replaced."""

    def __init__(self, file: sqlite3.Connection, table: str) -> None:
        self._file, self._table = file, table
        keys = file.execute("SELECT key FROM rows WHERE name = ? ORDER BY rowid", [table])
        self._rows: dict[str, Any] = {key: _ON_DISK for (key,) in keys}

    def __getitem__(self, key: str) -> Any:
        if (row := self._rows[key]) is not _ON_DISK:
            return row
        query = "SELECT value FROM rows WHERE name = ? AND key = ?"
        return from_json(self._file.execute(query, [self._table, key]).fetchone()[0])

    def __setitem__(self, key: str, row: Any) -> None:
        self._rows[key] = row

    def __delitem__(self, key: str) -> None:
        del self._rows[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def values(self) -> ValuesView[Any]:
        return _Values(self)

    def each(self, field: str | None = None) -> Iterator[Any]:
        """The rows in order. With a `field`, a row may hold only that, which is far quicker to read."""
        query = _FIELD_OF_ROWS if field else _ROWS
        rows = iter(self._rows.items())
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            keys = [key for key, row in some if row is _ON_DISK]
            texts = dict(self._file.execute(query, {"table": self._table, "keys": to_json(keys), "field": field}))
            read = iter(from_json(f"[{','.join(texts[key] for key in keys)}]"))
            yield from (next(read) if row is _ON_DISK else row for _, row in some)


class _Values(ValuesView[Any]):
    _mapping: SavedRows

    def __iter__(self) -> Iterator[Any]:
        return self._mapping.each()
