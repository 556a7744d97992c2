"""Makes a model call, and counts it."""

from typing import Any

from app.conversation.desk import Desk
from connectors.models import ModelUnavailable


def consult(
    desk: Desk, system: str, user: str, schema: dict[str, Any], max_tokens: int, seconds: float
) -> dict[str, Any]:
    model = desk.context.model
    if model is None:
        raise ModelUnavailable("No model is configured.")
    desk.usage.calls += 1
    completion = model.complete(
        system=system, user=user, schema=schema, max_tokens=max_tokens, deadline_seconds=seconds
    )
    desk.usage.input_tokens += completion.input_tokens
    desk.usage.output_tokens += completion.output_tokens
    return completion.data
