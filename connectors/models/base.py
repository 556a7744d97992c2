"""What every model offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import simplejson

from connectors.models.errors import ModelGarbled

# Hidden reasoning counts against the token limit, so models that always reason get this much more.
REASONING_TOKENS = 4096


@dataclass(frozen=True)
class Completion:
    """`input_tokens` includes those read from or written to a prompt cache."""

    data: dict[str, Any]
    input_tokens: int
    output_tokens: int


class Model(Protocol):
    name: str

    def complete(
        self,
        *,
        system: str,
        user: str,
        schema: dict[str, Any],
        max_tokens: int,
        deadline_seconds: float,
        images: Sequence[bytes] = (),
    ) -> Completion:
        """Returns or raises a ModelError by the deadline. Not every server enforces `schema`: validate the data.

        `images` are JPEGs, shown before the text.
        """


def json_object(text: str) -> dict[str, Any]:
    try:
        data = simplejson.loads(text, use_decimal=True)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        raise ModelGarbled("The model's reply was not the JSON object that was asked for.")
    return data
