"""Language models behind one call: a prompt and a JSON schema in, a JSON object out."""

from connectors.models.base import Completion, Model
from connectors.models.errors import ModelError, ModelGarbled, ModelUnavailable
from connectors.models.specs import DEFAULT_CLAUDE, open_model

__all__ = ["DEFAULT_CLAUDE", "Completion", "Model", "ModelError", "ModelGarbled", "ModelUnavailable", "open_model"]
