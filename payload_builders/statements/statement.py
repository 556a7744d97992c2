"""A statement. Money in is positive, so the balance of a card that is owed on is negative."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import NamedTuple

# What a person has said about a file, by the topic of each `Unsettled`.
Told = Mapping[str, str]


class Line(NamedTuple):
    """`place` is its row in a spreadsheet, and otherwise its position among the file's transactions."""

    place: int
    day: date
    amount: Decimal
    text: str
    check: str = ""
    balance: Decimal | None = None


@dataclass(frozen=True)
class Reading:
    """What a file says, oldest line first. Whatever it doesn't say is None.

    `closing_day` is the day of the closing balance, where the file gives that apart from its period.
    """

    format: str
    lines: tuple[Line, ...]
    opening: Decimal | None = None
    closing: Decimal | None = None
    first: date | None = None
    last: date | None = None
    closing_day: date | None = None
    currency: str | None = None
    account_number: str | None = None
    is_card: bool | None = None
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Statement:
    """One that has been imported for an account. `file` is the upload that it came from."""

    id: str
    account: str
    first: date
    last: date
    opening: Decimal
    closing: Decimal
    lines: tuple[Line, ...]
    file: str = ""


@dataclass(eq=False)
class Unsettled(Exception):
    """The file can be read in several ways. `options` maps what could be told on this topic to a label for it."""

    topic: str
    question: str
    options: Mapping[str, str]


def total(amounts: Iterable[Decimal]) -> Decimal:
    return sum(amounts, Decimal("0.00"))
