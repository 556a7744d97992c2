"""How a builder stops short of a plan."""

from dataclasses import dataclass
from typing import NamedTuple

from intents.request import Request, Value
from payload_builders.plan import Rule


@dataclass(frozen=True)
class Choice:
    """Picking it goes on with `request`, or drops it if that is None. `rule` is then offered for saving."""

    label: str
    request: Request | None
    rule: Rule | None = None


@dataclass(eq=False)
class Ask(Exception):
    """One short question. A typed answer fills `slot` on `line`, in place of the value `about` if there is one.

    With a `phrase`, a model may preselect the choice that it most likely means, or one of the `further` ones.
    """

    question: str
    choices: tuple[Choice, ...] = ()
    preselected: int | None = None
    slot: str | None = None
    line: int | None = None
    about: Value | None = None
    phrase: str | None = None
    further: tuple[Choice, ...] = ()


class Fact(NamedTuple):
    """Names something outside QuickBooks, such as one Stripe payout or an uploaded file's rows."""

    kind: str
    params: tuple[tuple[str, str], ...]


@dataclass(eq=False)
class FactWanted(Exception):
    """The caller fetches the fact and builds again."""

    fact: Fact
    if_unconnected: str


class Refuse(Exception):
    """The request can't be done. The text says why, and what to do instead."""


class Misread(Refuse):
    """The words can't mean this on these books, so another reading of them should be tried."""


class TwoWays(Misread):
    """If no other reading can stand, the text is put as a question with these choices."""

    def __init__(self, question: str, *choices: Choice) -> None:
        super().__init__(question)
        self.choices = choices
