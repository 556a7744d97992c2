"""Claude, through Anthropic's SDK."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import anthropic
from anthropic.types import ImageBlockParam, Message, OutputConfigParam, TextBlockParam

from connectors.models import errors
from connectors.models.base import REASONING_TOKENS, Completion, json_object
from connectors.models.deadline import within

_Content = str | list[ImageBlockParam | TextBlockParam]


class Claude:
    def __init__(self, model: str) -> None:
        self.name = f"anthropic:{model}"
        self._model = model
        self._client = anthropic.Anthropic(max_retries=0)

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
        shown: _Content = [*map(_image, images), {"type": "text", "text": user}] if images else user
        return within(deadline_seconds, lambda left: self._attempt(system, shown, schema, max_tokens, left))

    def _attempt(
        self, system: str, user: _Content, schema: dict[str, Any], max_tokens: int, seconds: float
    ) -> Completion:
        output: OutputConfigParam = {"format": {"type": "json_schema", "schema": schema}}
        # Haiku can turn thinking off. The larger models refuse that, so they think as little as they can.
        thinks = "haiku" not in self._model
        if thinks:
            output["effort"] = "low"
        try:
            return _completion(
                self._client.messages.create(
                    model=self._model,
                    max_tokens=max_tokens + (REASONING_TOKENS if thinks else 0),
                    system=[{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
                    messages=[{"role": "user", "content": user}],
                    output_config=output,
                    thinking=anthropic.omit if thinks else {"type": "disabled"},
                    timeout=seconds,
                )
            )
        except anthropic.APIStatusError as error:
            raise errors.status_error(error.status_code) from None
        except anthropic.APITimeoutError:
            raise errors.too_slow() from None
        except anthropic.APIConnectionError:
            raise errors.unreachable() from None
        except (anthropic.AnthropicError, AttributeError, TypeError, ValueError):
            # The SDK doesn't check a reply's shape, so a stranger's page surfaces as one of these.
            raise errors.not_a_reply() from None


def _image(jpeg: bytes) -> ImageBlockParam:
    return {"type": "image", "source": {"type": "base64", "media_type": "image/jpeg", "data": b64encode(jpeg).decode()}}


def _completion(message: Message) -> Completion:
    # Text that parses is still untrustworthy after any other stop, `schema_enforcement_failed` above all.
    if message.stop_reason != "end_turn":
        raise errors.unfinished(message.stop_reason)
    text = "".join(block.text for block in message.content if block.type == "text")
    usage = message.usage
    cached = (usage.cache_creation_input_tokens or 0) + (usage.cache_read_input_tokens or 0)
    return Completion(json_object(text), usage.input_tokens + cached, usage.output_tokens)
