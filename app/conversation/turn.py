"""What one turn of a conversation takes and gives. The caller stores `memory` and `request` without reading them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, Any

from intents.request import Request
from intents.scan.marks import MOST_EFFORT
from payload_builders.books import Books
from payload_builders.plan import Answer, Filing, Plan, Record, Rule, RuleChange, Write

if TYPE_CHECKING:
    from connectors.models import Model

MAX_MESSAGE_LENGTH = 4000


@dataclass(frozen=True)
class Draft:
    """A card that waits for confirmation. `request` is what it was built from."""

    id: str
    request: Record
    writes: Sequence[Write]


@dataclass(frozen=True)
class Context:
    """`drafts` are this thread's waiting cards, oldest first. `waiting_for(total)` finds the company's own.

    `sources` fetch a builder's facts, by kind, and raise `Refuse` if they can't.
    `files` are the thread's latest uploads.
    The battery sets `asks_model_first`, so that shorthand can't hide how a model reads a request.
    A preview allows less than the `most_effort`, and hears `on_read` of each reading, the last being the one taken.
    """

    books: Books
    today: date
    rules: Sequence[Rule] = ()
    other_companies: Sequence[str] = ()
    drafts: Sequence[Draft] = ()
    waiting_for: Callable[[str], Sequence[Draft]] = lambda _total: ()
    last_posted: Sequence[tuple[str, str]] = ()
    model: "Model | None" = None
    asks_model_first: bool = False
    sources: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    files: Sequence[str] = ()
    on_read: Callable[[Sequence[Request]], None] = lambda _requests: None
    most_effort: int = MOST_EFFORT


@dataclass(frozen=True)
class Segment:
    """A stretch of the user's words. `field` is the one it filled, "unused", or None for filler."""

    text: str
    field: str | None = None


@dataclass(frozen=True)
class Staged:
    """A new card. `replaces` is the draft that it revises. `said` has one row of segments for each message."""

    plan: Plan
    request: Record
    said: tuple[tuple[Segment, ...], ...] = ()
    replaces: str | None = None
    read_by: str = "shorthand"
    totals: tuple[str, ...] = ()


@dataclass(frozen=True)
class Question:
    """Answered by the thread's next message: a choice's text, its number from 1, or other words."""

    text: str
    choices: tuple[str, ...] = ()
    preselected: int | None = None


@dataclass(frozen=True)
class Refusal:
    text: str


@dataclass(frozen=True)
class Failure:
    """Something that we depend on didn't work."""

    text: str


@dataclass(frozen=True)
class Discarded:
    """The user dropped these drafts."""

    text: str
    drafts: tuple[str, ...]


@dataclass(frozen=True)
class UndoWanted:
    """The user asked to undo the thread's latest posted card."""


Reply = Staged | Question | Answer | Refusal | Failure | Discarded | RuleChange | Filing | UndoWanted


@dataclass(frozen=True)
class Turn:
    replies: tuple[Reply, ...]
    memory: Record
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
