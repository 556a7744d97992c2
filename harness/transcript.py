"""All that happened in one run. Grading needs nothing else, so a saved run can be graded again."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

Facts = dict[str, Any]


class ModelCall(BaseModel):
    user: str
    reply: str
    input_tokens: int = 0
    output_tokens: int = 0
    is_outage: bool = False


class Reply(BaseModel):
    """`status` is what confirming a card came to. `unused` are the words that it showed as left out."""

    kind: str
    text: str
    detail: str = ""
    unused: list[str] = []
    status: str | None = None


class Exchange(BaseModel):
    said: str
    seconds: float
    replies: list[Reply]
    model_calls: list[ModelCall] = []


class Change(BaseModel):
    """A difference between the books before and after, as read back. `target` is a number or a name, else an ID."""

    entity: str
    operation: str
    target: str
    before: Facts = {}
    after: Facts = {}


class Transcript(BaseModel):
    """`broke` says why the run was cut short, and `outage` which provider failed."""

    model: str
    scenario: str
    run: int
    exchanges: list[Exchange] = []
    changes: list[Change] = []
    balances: dict[str, Decimal] = {}
    quickbooks_calls: int = 0
    sabotage: list[str] = []
    broke: str | None = None
    outage: str | None = None

    @property
    def key(self) -> tuple[str, str, int]:
        return self.model, self.scenario, self.run

    @property
    def model_calls(self) -> Iterable[ModelCall]:
        return (call for exchange in self.exchanges for call in exchange.model_calls)
