"""The LEDGERHAND_* variables that configure `ledgerhand serve`."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

_PREFIX = "LEDGERHAND_"
_LOOPBACK = {"127.0.0.1", "localhost", "[::1]"}


def _encrypted(url: HttpUrl) -> HttpUrl:
    if url.scheme != "https" and url.host not in _LOOPBACK:
        raise ValueError("it must start with https://, since secrets are sent to it")
    return url


SecretsUrl = Annotated[HttpUrl, AfterValidator(_encrypted)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, hide_input_in_errors=True)

    realm: Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]+$")]
    client_id: str
    client_secret: SecretStr
    refresh_token: SecretStr
    # It has no default, so that nobody reaches a real company by leaving something out.
    base_url: SecretsUrl
    token_url: SecretsUrl = HttpUrl("https://oauth.platform.intuit.com/oauth2/v1/tokens/bearer")
    host: str = "127.0.0.1"
    port: Annotated[int, Field(ge=0, le=65535)] = 8000
    data: Path | None = None
    model: str | None = None


def read_settings() -> Settings:
    """Raises ValueError with a message for a person."""
    try:
        return Settings()  # type: ignore[call-arg]
    except ValidationError as error:
        problems = {f"{_PREFIX}{one['loc'][0]}".upper(): one for one in error.errors()}
    missing = [name for name, problem in problems.items() if problem["type"] == "missing"]
    lines = [
        f"{name} is not usable: {problem['msg'].removeprefix('Value error, ')}."
        for name, problem in problems.items()
        if name not in missing
    ]
    if missing:
        lines.append(f"Ledgerhand is not connected to QuickBooks yet. Set {', '.join(missing)}.")
        lines.append("docs/running.md says where each comes from. To try it with no account, run `ledgerhand demo`.")
    raise ValueError("\n".join(lines))
