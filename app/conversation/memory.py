"""What a thread remembers between messages, and a card of its request, as plain JSON."""

from dataclasses import dataclass, field

import simplejson
from pydantic import TypeAdapter

from intents.request import Request, Value
from payload_builders.plan import Landed, Record, Rule


@dataclass(frozen=True)
class Job:
    """One thing asked for. Each round holds readings that tie; the next is tried if the books rule them all out.

    A model's `favourite` is preselected in a tie.
    """

    rounds: tuple[tuple[Request, ...], ...]
    replaces: str | None = None
    favourite: Request | None = None

    @staticmethod
    def of(request: Request, replaces: str | None = None) -> "Job":
        return Job(((request,),), replaces)


@dataclass(frozen=True)
class Option:
    """With no jobs, picking it drops the request. `rule` is what could be remembered of it."""

    label: str
    jobs: tuple[Job, ...] = ()
    rule: Rule | None = None


@dataclass(frozen=True)
class Pending:
    """A question that waits. Typed words revise `requests`, filling `slot` in place of `about` if they fit it."""

    question: str
    options: tuple[Option, ...] = ()
    preselected: int | None = None
    requests: tuple[Request, ...] = ()
    replaces: str | None = None
    slot: str | None = None
    line: int | None = None
    about: Value | None = None
    held: tuple[Job, ...] = ()


@dataclass
class Memory:
    """`open` holds the keys of the cards that the latest request staged. `shown` are the rows last displayed.

    `last` is the latest request to write, which "same for acme" repeats. If it `was_refused`, it may be put right.
    `subject` is the (entity, ID) of the customer or vendor that "they" would be. `question` is the one just answered,
    which "and october?" asks again.
    """

    pending: list[Pending] = field(default_factory=list)
    open: list[str] = field(default_factory=list)
    shown: tuple[tuple[str, str], ...] | None = None
    offered: Rule | None = None
    last: Request | None = None
    was_refused: bool = False
    subject: tuple[str, str] | None = None
    question: Request | None = None


@dataclass(frozen=True)
class Origin:
    """What a card was built from: a request, or the posted writes that it undoes."""

    key: str
    request: Request | None = None
    undoes: str | None = None


MEMORY = TypeAdapter(Memory)
ORIGIN = TypeAdapter(Origin)
_LANDED = TypeAdapter(list[Landed])


def frozen(landed: list[Landed]) -> str:
    """As text, since a payload's Decimals must come back as Decimals."""
    return simplejson.dumps(_LANDED.dump_python(landed))


def thawed(text: str) -> list[Landed]:
    return _LANDED.validate_python(simplejson.loads(text, use_decimal=True))


def as_json(origin: Origin) -> Record:
    return dict(ORIGIN.dump_python(origin, mode="json", exclude_defaults=True))
