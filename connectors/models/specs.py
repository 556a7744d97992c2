"""Turns a model spec and the vendors' usual variables into a model."""

import os
import re

from connectors.models.base import Model

DEFAULT_CLAUDE = "claude-haiku-5-5"
OPENAI_URL = "https://api.openai.com/v1"


def open_model(spec: str | None) -> Model | None:
    """`none`, `anthropic:NAME` or `openai:NAME`. With no spec: the small, fast Claude if a key is set."""
    if spec is None:
        return _claude(DEFAULT_CLAUDE) if _anthropic_key() else None
    match spec.strip().partition(":"):
        case ("none", "", ""):
            return None
        case ("anthropic", ":", name) if name:
            return _claude(name)
        case ("openai", ":", name) if name:
            return _openai_compatible(name)
    raise ValueError(f"{spec!r} is not a model. Use none, anthropic:NAME or openai:NAME.")


def _claude(name: str) -> Model:
    if not _anthropic_key():
        raise ValueError(f"anthropic:{name} needs a key. Set ANTHROPIC_API_KEY, or use the model none.")
    _base_url("ANTHROPIC_BASE_URL")
    # The SDK takes over a second to import.
    from connectors.models.claude import Claude

    return Claude(name)


def _openai_compatible(name: str) -> Model:
    key, base_url = _key("OPENAI_API_KEY"), _base_url("OPENAI_BASE_URL")
    if not (key or base_url):
        raise ValueError(f"openai:{name} needs OPENAI_API_KEY, or OPENAI_BASE_URL for a server that takes no key.")
    from connectors.models.openai_compatible import OpenAICompatible

    return OpenAICompatible(name, base_url or OPENAI_URL, key)


def _anthropic_key() -> str:
    return _key("ANTHROPIC_API_KEY") or _key("ANTHROPIC_AUTH_TOKEN")


def _key(variable: str) -> str:
    key = os.environ.get(variable, "")
    if not re.fullmatch(r"[!-~]*", key):
        raise ValueError(f"{variable} holds a space or a stray character. Set it again.")
    return key


def _base_url(variable: str) -> str:
    url = os.environ.get(variable, "")
    if url and not re.fullmatch(r"https?://\S+", url):
        raise ValueError(f"{variable} must be an address that starts with http:// or https://.")
    return url
