"""A real Intuit sandbox company."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import httpx2
from pydantic import Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.data_folder import write_secret
from connectors.quickbooks import UNTHROTTLED, Limits, RefreshingToken, TokenSource
from harness.errors import BatteryError
from harness.grading.facts import TEMPLATE, TRANSACTIONS, Snapshot
from harness.rigs import dedicated
from harness.rigs.rig import Rig
from payload_builders.plan import Record

SANDBOX_URL = "https://sandbox-quickbooks.api.intuit.com"
_PREFIX = "LEDGERHAND_EVAL_"
_LOOPBACK = ("127.0.0.1", "localhost")


class _Settings(BaseSettings):
    """Apart from the service's own variables, so that a production company's are never picked up."""

    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, hide_input_in_errors=True)

    realm: Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]+$")]
    client_id: str
    client_secret: SecretStr
    refresh_token: SecretStr
    base_url: HttpUrl = HttpUrl(SANDBOX_URL)
    token_file: Path = Path(".ledgerhand-eval-token")


@dataclass(frozen=True)
class LiveCompany:
    base_url: str
    realm: str
    tokens: TokenSource


def connect() -> LiveCompany:
    """Refuses anything but Intuit's sandbox host, which serves no production company, or a practice company."""
    try:
        settings = _Settings()  # type: ignore[call-arg]
    except ValidationError as error:
        names = ", ".join(f"{_PREFIX}{one['loc'][0]}".upper() for one in error.errors())
        raise BatteryError(f"Set or correct {names}. docs/battery.md says what each holds.") from None
    url = str(settings.base_url).rstrip("/")
    if url == SANDBOX_URL:
        token_url = "https://oauth.platform.intuit.com/oauth2/v1/tokens/bearer"
    elif settings.base_url.host in _LOOPBACK and _is_practice_company(url):
        token_url = f"{url}/oauth2/v1/tokens/bearer"
    else:
        raise BatteryError(f"{url} may hold a production company, so nothing was sent to it. Use {SANDBOX_URL}.")
    return LiveCompany(url, settings.realm, _tokens(settings, token_url))


def _is_practice_company(url: str) -> bool:
    """A local address could be a tunnel to anywhere."""
    try:
        return httpx2.get(f"{url}/_sandbox/calls", trust_env=False).is_success
    except httpx2.HTTPError:
        return False


def _tokens(settings: _Settings, token_url: str) -> TokenSource:
    """Intuit replaces refresh tokens, so the latest is kept, until the configured one changes."""
    token = settings.refresh_token.get_secret_value()
    origin = hashlib.sha256(token.encode()).hexdigest()
    with suppress(FileNotFoundError):
        kept_origin, _, kept = settings.token_file.read_text(encoding="utf-8").partition(" ")
        token = kept if kept_origin == origin else token
    secret = settings.client_secret.get_secret_value()
    return RefreshingToken(
        token_url, settings.client_id, secret, token, lambda new: write_secret(settings.token_file, f"{origin} {new}")
    )


class LiveRig(Rig):
    def __init__(self, company: LiveCompany) -> None:
        super().__init__()
        limits = Limits() if company.base_url == SANDBOX_URL else UNTHROTTLED
        self._serve(company.base_url, company.realm, company.tokens, limits)

    def books(self) -> Snapshot:
        """Listed in full, since Intuit's change data capture may lag and leaves some entities out."""
        return self.ledger.snapshot()

    def may_confirm(self, card: Record) -> bool:
        """Only what the sweep would take back."""
        books = self.books()
        return all(
            write["entity"] in (TEMPLATE, *TRANSACTIONS)
            and write["operation"] != "send"
            and dedicated.is_ours(
                target := books.get((write["entity"], str(write.get("target"))), write["payload"]), books
            )
            and dedicated.is_ours({"before": target, "after": write["payload"]}, books)
            for write in card["writes"]
        )

    def clean_up(self) -> None:
        dedicated.sweep(self.ledger)
        self._company.mirror.refresh([TEMPLATE])
