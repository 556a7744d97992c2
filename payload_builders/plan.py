"""What a builder gives back: exact writes to stage, or a table that answers a question."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, Literal

from intents.request import Request

Record = dict[str, Any]
Operation = Literal["create", "update", "void", "delete", "send"]
Cell = str | Decimal | date | None


def earlier(index: int) -> Record:
    """Stands for the ID that an earlier write of the same plan will produce."""
    return {"$from": index}


@dataclass(frozen=True)
class Write:
    """`payload` is the body that QuickBooks gets. All but `create` name their record as `target`."""

    entity: str
    operation: Operation
    payload: Record
    target: str | Record | None = None


@dataclass(frozen=True)
class Source:
    """Where a value came from when it wasn't typed, with a few words for the card: "customer's terms"."""

    kind: Literal["record", "default", "rule"]
    detail: str


@dataclass(frozen=True)
class Link:
    """A web page that shows the rows that a plan came from."""

    label: str
    url: str


@dataclass(frozen=True)
class Mark:
    """Says that the write at this index books something of a source's, which `marks.booked` then finds by its key."""

    kind: str
    key: str
    write: int


@dataclass(frozen=True)
class Plan:
    """Ordered writes, and what a reviewer should know about them.

    `sources` is keyed by payload field ("TxnDate"), or by field and line number from zero ("UnitPrice.1").
    `irreversible` says why the writes can't be undone. One `from_document` has figures that nobody typed.
    `places` say where in its source each write is, by index.
    The `preface` is said before the card, and the `rules` are saved when it is staged. The `offer` is one to
    save if the user says so. `pictures` are the addresses of a document's pages, to show beside the card.
    """

    title: str
    writes: tuple[Write, ...]
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    sources: Mapping[str, Source] = field(default_factory=dict)
    irreversible: str | None = None
    from_document: bool = False
    links: tuple[Link, ...] = ()
    marks: tuple[Mark, ...] = ()
    places: Mapping[int, str] = field(default_factory=dict)
    preface: "Answer | None" = None
    rules: "tuple[Rule, ...]" = ()
    offer: "Rule | None" = None
    pictures: tuple[str, ...] = ()


@dataclass(frozen=True)
class Landed:
    """A write that was posted, with its record as it was before (none if created) and after (none if deleted)."""

    write: Write
    before: Record | None
    after: Record | None


@dataclass(frozen=True)
class Row:
    """`record` is the (entity, ID) that the row shows, which the next message may refer to."""

    cells: tuple[Cell, ...]
    record: tuple[str, str] | None = None
    style: Literal["plain", "heading", "total"] = "plain"
    depth: int = 0


@dataclass(frozen=True)
class Series:
    """An amount for each of a chart's labels."""

    name: str
    values: tuple[Decimal, ...]
    is_line: bool = False


@dataclass(frozen=True)
class Chart:
    """`columns` stand in their labels' order, such as months. `bars` lie flat and rank names, by one series."""

    kind: Literal["columns", "bars"]
    title: str
    currency: str
    labels: tuple[str, ...]
    series: tuple[Series, ...]


@dataclass(frozen=True)
class Whole:
    """All the rows of a table that shows only some. They are made only if someone asks for them."""

    count: int
    rows: Callable[[], Iterable[Row]] = field(compare=False, repr=False)


@dataclass(frozen=True)
class Table:
    """A Decimal cell is money."""

    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    title: str = ""
    chart: Chart | None = None
    whole: Whole | None = None


@dataclass(frozen=True)
class Answer:
    """One with a table that is cut says what was `asked`, and on which day, so that it can be worked out again."""

    text: str
    tables: tuple[Table, ...] = ()
    asked: tuple[Request, date] | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Filing:
    """A statement to keep, and the rules that were learnt in reading it."""

    text: str
    statement: Record
    rules: "tuple[Rule, ...]" = ()


@dataclass(frozen=True)
class Several:
    """An answer, and requests that follow from it, each to become a card or a question of its own.

    `known` has facts that were worked out on the way, for those requests to use.
    """

    answer: Answer
    requests: tuple[Request, ...]
    known: Mapping[Any, Any] = field(default_factory=dict)
    filing: Filing | None = None


@dataclass(frozen=True)
class Rule:
    """A company's saved rule. `kind` and `key` identify it, and `text` is how it is listed."""

    kind: str
    key: str
    value: Record
    text: str


@dataclass(frozen=True)
class RuleChange:
    """Rules to save, replacing any of the same kind and key, and rules to forget."""

    text: str
    save: tuple[Rule, ...] = ()
    forget: tuple[Rule, ...] = ()
