"""`{"$from": n}` stands for the ID that write n produces."""

from collections.abc import Sequence
from typing import Any


def referred_to(value: Any) -> set[int]:
    if isinstance(value, dict):
        return {value["$from"]} if value.keys() == {"$from"} else referred_to(list(value.values()))
    return set().union(*map(referred_to, value)) if isinstance(value, list) else set()


def filled(value: Any, ids: Sequence[str | None]) -> Any:
    if isinstance(value, list):
        return [filled(item, ids) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() != {"$from"}:
        return {key: filled(item, ids) for key, item in value.items()}
    if not (0 <= value["$from"] < len(ids) and ids[value["$from"]]):
        raise ValueError(f"Write {value['$from']} has not produced an ID.")
    return ids[value["$from"]]
