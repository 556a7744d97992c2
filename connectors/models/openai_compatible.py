"""Any server with OpenAI's chat completions: OpenAI itself, other labs, llama.cpp."""

import re
from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import httpx2

from connectors.models import errors
from connectors.models.base import REASONING_TOKENS, Completion, json_object
from connectors.models.deadline import within

# OpenAI's reasoning models refuse a temperature.
_REASONING_MODEL = re.compile(r"o\d|gpt-[5-9]")


class OpenAICompatible:
    def __init__(self, model: str, base_url: str, api_key: str) -> None:
        self.name = f"openai:{model}"
        self._model = model
        self._http = httpx2.Client(base_url=base_url, headers={"Authorization": f"Bearer {api_key}"} if api_key else {})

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
        pictures = [
            {"type": "image_url", "image_url": {"url": f"data:image/jpeg;base64,{b64encode(one).decode()}"}}
            for one in images
        ]
        shown = [*pictures, {"type": "text", "text": user}] if images else user
        body: dict[str, Any] = {
            "model": self._model,
            "messages": [{"role": "system", "content": system}, {"role": "user", "content": shown}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "reply", "strict": True, "schema": schema},
            },
            "max_completion_tokens": max_tokens,
        }
        if _REASONING_MODEL.match(self._model):
            body["max_completion_tokens"] += REASONING_TOKENS
        else:
            body["temperature"] = 0
        return within(deadline_seconds, lambda left: self._attempt(body, left))

    def _attempt(self, body: dict[str, Any], seconds: float) -> Completion:
        try:
            response = self._http.post("chat/completions", json=body, timeout=seconds)
            if not response.is_success:
                raise errors.status_error(response.status_code)
            return _completion(response.json())
        except httpx2.TimeoutException:
            raise errors.too_slow() from None
        except httpx2.HTTPError:
            raise errors.unreachable() from None
        except (AttributeError, LookupError, TypeError, ValueError):
            raise errors.not_a_reply() from None


def _completion(reply: dict[str, Any]) -> Completion:
    choice = reply["choices"][0]
    stop_reason = "refusal" if choice["message"].get("refusal") else choice["finish_reason"]
    if stop_reason != "stop":
        raise errors.unfinished(stop_reason)
    usage = reply.get("usage") or {}
    data = json_object(choice["message"]["content"] or "")
    return Completion(data, int(usage.get("prompt_tokens") or 0), int(usage.get("completion_tokens") or 0))
