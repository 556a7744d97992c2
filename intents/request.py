"""A request: an intent, and the user's own words bound to its slots."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

VERB = "verb"
NEW = "new"


class Kind(StrEnum):
    AMOUNT = "amount"  # 3k, $12.50, or a bare number
    QUANTITY = "quantity"  # 10 hrs, 3 x, 12 months, 6 times
    RATE = "rate"  # @ 150, 90 each, 1,500/mo
    PERCENT = "percent"
    TERMS = "terms"  # net 30, due on receipt
    DATE = "date"
    PERIOD = "period"  # march, Q2, last month
    NUMBER = "number"  # a document's: 1031, #2001, LD-118
    TAG = "tag"
    EMAIL = "email"
    TEXT = "text"  # free text after a cue, or in quotes
    NAME = "name"  # of a record in a catalog
    NEW_NAME = "new name"  # of a record to be made
    FLAG = "flag"  # the cue is the whole value: "no tax"


FIGURES = frozenset({Kind.AMOUNT, Kind.QUANTITY, Kind.RATE})


class Span(NamedTuple):
    """Characters `start` to `end` of one of a request's messages."""

    message: int
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Value:
    """A quote of the user's words, and what code read it as.

    `cue` is the declared phrase that claimed it. `line` is None for a value of the whole request. A period runs from
    `day` to `last`. With a `doubt` the value is put to the user, with `options`. `leads` marks a whole number that
    stands just before its line's name, as a count would. `picked` is the (catalog, ID or NEW) that a person chose.
    """

    kind: Kind
    quote: str
    span: Span
    slot: str = ""
    cue: str = ""
    line: int | None = None
    number: Decimal | None = None
    is_money: bool = False
    currency: str | None = None
    unit: str = ""
    day: date | None = None
    last: date | None = None
    days_ahead: int | None = None
    is_month_end: bool = False
    doubt: str | None = None
    options: tuple[str, ...] = ()
    leads: bool = False
    picked: tuple[str, str] | None = None

    @property
    def is_whole_number(self) -> bool:
        """Whether it is spelled as a count could be."""
        return self.number is not None and self.number > 0 and not self.is_money and self.number % 1 == 0


@dataclass(frozen=True)
class Request:
    """`unread` words must be asked about, and `unused` ones are shown as left out. `answers` is keyed by question.

    `shown` holds the (entity, ID) of the rows that the thread last displayed, and `files` its latest uploads.
    If its values were read from a `document`, that has the upload's ID, its total, and "text" or "picture".
    """

    intent: str
    values: tuple[Value, ...]
    messages: tuple[str, ...]
    unread: tuple[Span, ...] = ()
    unused: tuple[Span, ...] = ()
    answers: Mapping[str, str] = field(default_factory=dict, hash=False)
    shown: tuple[tuple[str, str], ...] = ()
    files: tuple[str, ...] = ()
    read_by: str = "shorthand"
    document: tuple[str, ...] = ()

    def of(self, slot: str) -> list[Value]:
        return [value for value in self.values if value.slot == slot]

    def quote(self, span: Span) -> str:
        return self.messages[span.message][span.start : span.end]

    def swapping(self, old: Value | None, new: Value | None) -> "Request":
        """Replaces a value, removes one (no `new`) or adds one (no `old`)."""
        values = [new if value == old else value for value in self.values] + ([new] if old is None else [])
        return replace(self, values=tuple(value for value in values if value is not None))

    def answering(self, question: str, answer: str) -> "Request":
        return replace(self, answers={**self.answers, question: answer})
