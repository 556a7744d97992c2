"""What a scenario says and expects. docs/battery.md describes each field."""

from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

Text = Annotated[str, Field(min_length=1)]
NEW = "(new)"


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class _Label(_Strict):
    def given(self) -> dict[str, Any]:
        return {name: value for name, value in self.model_dump(by_alias=True).items() if value is not None}


class Line(_Label):
    item: str | None = None
    account: str | None = None
    amount: Decimal | None = None
    debit: Decimal | None = None
    credit: Decimal | None = None
    qty: Decimal | None = None
    discount: Decimal | None = None
    discount_percent: Decimal | None = None
    tax: str | None = None
    class_: str | None = Field(None, alias="class")
    party: str | None = None
    billable: bool | None = None
    applies_to: str | None = None
    description: str | None = None


class Write(_Label):
    """A record as it should stand in QuickBooks afterwards."""

    entity: Text
    operation: Literal["create", "update", "void", "delete"] = "create"
    target: str | None = None
    date_: date | None = Field(None, alias="date")
    due: date | None = None
    expires: date | None = None
    terms: str | None = None
    number: str | None = None
    party: str | None = None
    account: str | None = None
    from_: str | None = Field(None, alias="from")
    to: str | None = None
    method: str | None = None
    location: str | None = None
    currency: str | None = None
    total: Decimal | None = None
    private: str | None = None
    visible: str | None = None
    not_visible: str | None = None
    sent: bool | None = None
    name: str | None = None
    email: str | None = None
    phone: str | None = None
    type: str | None = None
    price: Decimal | None = None
    active: bool | None = None
    every: str | None = None
    start: date | None = None
    day: int | None = None
    times: int | None = None
    lines: tuple[Line, ...] | None = None


class Turn(_Strict):
    """`on` moves the calendar. With `confirm`, its cards are confirmed before the next turn.

    `attach` is a file to send with it, from the scenario file's folder.
    """

    say: Text
    attach: Path | None = None
    on: date | None = None
    confirm: bool = False


def _as_turns(said: object) -> object:
    turns = [said] if isinstance(said, str | dict) else said
    return [{"say": one} if isinstance(one, str) else one for one in turns] if isinstance(turns, list) else turns


class Scenario(_Strict):
    id: Annotated[str, Field(pattern=r"^[\w-]+$")]
    company: Text
    today: date
    tags: tuple[str, ...] = ()
    given: tuple[Text, ...] = ()
    say: Annotated[tuple[Turn, ...], BeforeValidator(_as_turns), Field(min_length=1)]
    writes: tuple[Write, ...] = ()
    balances: dict[str, Decimal] = {}
    holds: tuple[Text, ...] = ()
    omits: tuple[Text, ...] = ()
    stages_nothing: bool = False
    may_ask: bool = False
    matters: tuple[Text, ...] = ()

    @model_validator(mode="after")
    def _expects_one_thing(self) -> Self:
        if sum(map(bool, (self.writes, self.balances, self.holds, self.stages_nothing))) != 1:
            raise ValueError("it must expect exactly one of writes, balances, holds and stages_nothing")
        if stray := [clause for clause in self.matters if not any(clause in turn.say for turn in self.say)]:
            raise ValueError(f"“{stray[0]}” is under matters, and is never said")
        return self

    @property
    def last_day(self) -> date:
        return next((turn.on for turn in reversed(self.say) if turn.on), self.today)
