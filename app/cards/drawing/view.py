"""The shape of a drawn card. Every value is text, ready to show."""

from typing import Literal, NotRequired, TypedDict

Change = Literal["added", "removed", "changed", "same"]


class Origin(TypedDict):
    kind: Literal["words", "record", "default", "rule"]
    text: str


class Value(TypedDict):
    """`before` is there only when an edit changes the value. An empty text is no value.

    With `edit`, the key of an `Offer`, it can be changed in place.
    """

    text: str
    before: NotRequired[str]
    source: NotRequired[Origin]
    edit: NotRequired[str]


class Offer(TypedDict):
    """A field that can be changed in place, and the slot and lines of the request behind it.

    One that `is_shown` has a `Value` on the card. Any other has the `text` that was typed for it, if it is set.
    A name is one of the `catalogs`. One that `is_optional` can be cleared. `figures` are the line's, for `Target`.
    """

    label: str
    slot: str
    lines: list[int]
    is_shown: NotRequired[bool]
    text: NotRequired[str]
    catalogs: NotRequired[list[str]]
    is_optional: NotRequired[bool]
    figures: NotRequired[list[str | None]]


class Field(Value):
    """`key` is the field's path in the payload. `audience` says who can read free text."""

    key: str
    label: str
    audience: NotRequired[Literal["customer", "private"]]


class Column(TypedDict):
    label: str
    numeric: bool


class Row(TypedDict):
    """`details` are the row's fields that have no column."""

    cells: list[Value]
    details: list[Field]
    change: NotRequired[Change]


class Table(TypedDict):
    columns: list[Column]
    rows: list[Row]


class Section(TypedDict):
    """One write, or a run of like writes. `steps` are their positions in the plan, from 1.

    `kept` holds what an edit sends unchanged. The last of `totals` is the grand total.
    """

    heading: str
    operation: str
    steps: list[int]
    fields: list[Field]
    kept: list[Field]
    table: Table | None
    totals: list[Field]
