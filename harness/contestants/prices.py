"""What tokens cost."""

from collections.abc import Iterable, Mapping
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from harness.errors import BatteryError
from harness.transcript import ModelCall


class Price(NamedTuple):
    """US dollars for a million tokens. Cached input is charged in full, so a cost is an upper estimate."""

    input: Decimal
    output: Decimal

    def of(self, calls: Iterable[ModelCall]) -> Decimal:
        return (
            sum((self.input * one.input_tokens + self.output * one.output_tokens for one in calls), Decimal(0)) / 10**6
        )


_KNOWN = (
    *("none=0/0", "saboteur=0/0", "anthropic:claude-haiku-5-5=0.10/0.50", "anthropic:claude-haiku-4-5=1/5"),
    *("anthropic:claude-sonnet-5-5=2/10", "anthropic:claude-sonnet-5-6=2/10", "anthropic:claude-fable-5-2=8/40"),
    *("anthropic:claude-opus-5-5=4/20", "anthropic:claude-opus-5-6=4/20"),
)


def prices_with(given: Iterable[str]) -> Mapping[str, Price]:
    """By spec. Each of `given` is SPEC=IN/OUT."""
    return dict(map(_parsed, (*_KNOWN, *given)))


def _parsed(text: str) -> tuple[str, Price]:
    spec, _, figures = text.rpartition("=")
    try:
        price = Price(*map(Decimal, figures.split("/")))
        if spec and all(figure.is_finite() and figure >= 0 for figure in price):
            return spec, price
    except (InvalidOperation, TypeError):
        pass
    raise BatteryError(f"{text} is not a price. Give dollars for a million tokens, as in openai:NAME=0.25/2.")
