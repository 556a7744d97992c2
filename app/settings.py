"""The LEDGERHAND_* variables that configure `ledgerhand serve` and the commands that look after it."""

from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from connectors.quickbooks import PRODUCTION, SANDBOX, Endpoints, OAuth

_PREFIX = "LEDGERHAND_"
_LOOPBACK = {"127.0.0.1", "localhost", "::1"}
_INTUIT = {"sandbox": SANDBOX, "production": PRODUCTION}
_SHORTEST_KEY = 32


def _origin(url: str) -> str:
    parts = urlsplit(url)
    if not parts.hostname or parts.scheme not in ("https", "http" if parts.hostname in _LOOPBACK else "https"):
        raise ValueError("it must start with https://, since secrets are sent to it")
    if parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ValueError("it must be only a scheme, a host and perhaps a port")
    return f"{parts.scheme}://{parts.netloc.lower()}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, hide_input_in_errors=True)

    client_id: str = ""
    client_secret: SecretStr = SecretStr("")
    # Nobody reaches a real company by leaving something out.
    quickbooks: str = "sandbox"
    url: Annotated[str, AfterValidator(_origin)] | None = None
    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    data: Path | None = None
    database_url: SecretStr | None = None
    secret_key: SecretStr | None = None
    metrics_token: SecretStr | None = None
    log_level: Literal["info", "warning", "error"] = "info"
    model: str | None = None

    @property
    def oauth(self) -> OAuth:
        endpoints = _INTUIT.get(self.quickbooks) or Endpoints.at(self.quickbooks)
        return OAuth(endpoints, self.client_id, self.client_secret.get_secret_value())

    @property
    def keys(self) -> list[str]:
        return [key.strip() for key in self.secret_key.get_secret_value().split(",")] if self.secret_key else []

    @field_validator("quickbooks")
    @classmethod
    def _is_a_place(cls, value: str) -> str:
        if value not in _INTUIT and "://" not in value:
            raise ValueError("it must be sandbox, production, or the address of `ledgerhand sandbox`")
        return value if value in _INTUIT else _origin(value)

    @field_validator("database_url")
    @classmethod
    def _is_postgresql(cls, value: SecretStr | None) -> SecretStr | None:
        if value and not value.get_secret_value().startswith(("postgresql://", "postgres://", "postgresql+psycopg://")):
            raise ValueError("it must start with postgresql://. Leave it out to use SQLite")
        return value

    @model_validator(mode="after")
    def _has_usable_keys(self) -> Self:
        if any(len(key) < _SHORTEST_KEY for key in self.keys) or (self.database_url and not self.keys):
            raise ValueError(
                f"Set {_PREFIX}SECRET_KEY to at least {_SHORTEST_KEY} random characters, the same on every replica. "
                "`openssl rand -hex 32` makes one"
            )
        return self


def revealed(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None


def read_settings() -> Settings:
    """Raises ValueError with a message for a person."""
    try:
        return Settings()
    except ValidationError as error:
        problems = [(one["loc"], one["msg"].removeprefix("Value error, ")) for one in error.errors()]
    lines = [f"{_PREFIX}{str(at[0]).upper()} is not usable: {why}." if at else f"{why}." for at, why in problems]
    raise ValueError("\n".join(lines))
