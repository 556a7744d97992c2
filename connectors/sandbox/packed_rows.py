"""A long table's rows, kept as the JSON that they were saved in, which takes a fifth of the memory."""

from collections.abc import Iterable, Iterator, MutableMapping, ValuesView
from itertools import islice
from typing import Any

from connectors.sandbox.values import from_json

_ROWS_AT_ONCE = 500


class PackedRows(MutableMapping[str, Any]):
    """A row is unpacked each time that it is read, until it is replaced."""

    def __init__(self, packed: Iterable[tuple[str, bytes]]) -> None:
        self._rows: dict[str, Any] = dict(packed)

    def __getitem__(self, key: str) -> Any:
        row = self._rows[key]
        return from_json(row.decode()) if isinstance(row, bytes) else row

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

    def unpacking(self) -> Iterator[Any]:
        rows = iter(self._rows.values())
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            unpacked = iter(from_json(f"[{b','.join(row for row in some if isinstance(row, bytes)).decode()}]"))
            yield from (next(unpacked) if isinstance(row, bytes) else row for row in some)


class _Values(ValuesView[Any]):
    _mapping: PackedRows

    def __iter__(self) -> Iterator[Any]:
        return self._mapping.unpacking()
