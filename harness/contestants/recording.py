"""Keeps every call that a model gets."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import simplejson

from connectors.models import Completion, Model, ModelError, ModelUnavailable
from harness.transcript import ModelCall


@dataclass
class Recorded:
    model: Model
    calls: list[ModelCall]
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
        started = time.monotonic()
        try:
            reply = self.model.complete(
                system=system,
                user=user,
                schema=schema,
                max_tokens=max_tokens,
                deadline_seconds=deadline_seconds,
                images=images,
            )
        except ModelError as error:
            # A match check or a preselection that runs out of time is meant to be done without.
            is_late_opinion = len(schema["properties"]) == 1 and time.monotonic() - started >= deadline_seconds - 0.1
            is_outage = isinstance(error, ModelUnavailable) and not is_late_opinion
            self.calls.append(ModelCall(user=user, reply=str(error), is_outage=is_outage))
            raise
        text = simplejson.dumps(reply.data, ensure_ascii=False)
        self.calls.append(
            ModelCall(user=user, reply=text, input_tokens=reply.input_tokens, output_tokens=reply.output_tokens)
        )
        return reply
