"""What differs between two drawn cards, so that an edit shows all that followed from it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from app.cards.drawing.view import Section, Value


class Place(NamedTuple):
    """`row` counts from 1, and is 0 outside the table."""

    section: int
    row: int
    label: str


def values_of(view: dict[str, Any]) -> dict[Place, Value]:
    return {
        Place(number, row, label): value
        for number, section in enumerate(view["sections"])
        for row, label, value in _values(section)
        if value["text"]
    }


def changes_between(old: dict[str, Any], new: dict[str, Any]) -> list[dict[str, str]]:
    before, after = ({place: one["text"] for place, one in values_of(view).items()} for view in (old, new))
    # A customer that is now to be created comes before its invoice, which is still the same write.
    shift = _headings(new).index(_headings(old)[0]) if _headings(old)[0] in _headings(new) else 0
    shift = shift or -(_headings(old).index(_headings(new)[0]) if _headings(new)[0] in _headings(old) else 0)
    before = {place._replace(section=place.section + shift): text for place, text in before.items()}
    has_rows = any(place.row > 1 for place in (*before, *after))
    return [
        {
            "label": f"{place.label}, row {place.row}" if place.row and has_rows else place.label,
            "before": before.get(place, ""),
            "text": after.get(place, ""),
        }
        for place in {**after, **before}
        if before.get(place) != after.get(place)
    ]


def _headings(view: dict[str, Any]) -> list[str]:
    return [section["heading"] for section in view["sections"]]


def _values(section: Section) -> Iterator[tuple[int, str, Value]]:
    yield from ((0, field["label"], field) for field in section["fields"])
    table = section["table"]
    for number, row in enumerate(table["rows"] if table else (), 1):
        assert table is not None
        yield from (
            (number, column["label"], cell) for column, cell in zip(table["columns"], row["cells"], strict=True)
        )
        yield from ((number, field["label"], field) for field in row["details"])
    yield from (
        (0, "Total" if field["key"] == "Total" else field["label"], field)
        for field in section["totals"]
        if field["key"] != "Tax"
    )
    yield from ((0, "Tax in all", field) for field in section["totals"] if field["key"] == "Tax")
