"""A real Intuit sandbox company."""

import hashlib
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import httpx2
from pydantic import Field, HttpUrl, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from app.data_folder import write_secret
from connectors.quickbooks import SANDBOX, UNTHROTTLED, Endpoints, Grant, Limits, OAuth, RefreshingToken, TokenSource
from harness.errors import BatteryError
from harness.grading.facts import TEMPLATE, TRANSACTIONS, Snapshot
from harness.rigs import dedicated
from harness.rigs.rig import Rig
from payload_builders.plan import Record

_PREFIX = "LEDGERHAND_EVAL_"
_LOOPBACK = ("127.0.0.1", "localhost")


class _Settings(BaseSettings):
    """Apart from the service's own variables, so that a production company's are never picked up."""

    model_config = SettingsConfigDict(env_prefix=_PREFIX, env_ignore_empty=True, hide_input_in_errors=True)

    realm: Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]+$")]
    client_id: str
    client_secret: SecretStr
    refresh_token: SecretStr
    base_url: HttpUrl = HttpUrl(SANDBOX.api)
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
    if url == SANDBOX.api:
        endpoints = SANDBOX
    elif settings.base_url.host in _LOOPBACK and _is_practice_company(url):
        endpoints = Endpoints.at(url)
    else:
        raise BatteryError(f"{url} may hold a production company, so nothing was sent to it. Use {SANDBOX.api}.")
    oauth = OAuth(endpoints, settings.client_id, settings.client_secret.get_secret_value())
    return LiveCompany(url, settings.realm, RefreshingToken(oauth, _TokenFile(settings)))


def _is_practice_company(url: str) -> bool:
    """A local address could be a tunnel to anywhere."""
    try:
        return httpx2.get(f"{url}/_sandbox/calls", trust_env=False).is_success
    except httpx2.HTTPError:
        return False


class _TokenFile:
    """Intuit replaces refresh tokens, so the latest is kept, until the configured one changes."""

    def __init__(self, settings: _Settings) -> None:
        token = settings.refresh_token.get_secret_value()
        self._path, self._origin = settings.token_file, hashlib.sha256(token.encode()).hexdigest()
        with suppress(FileNotFoundError):
            origin, _, kept = self._path.read_text(encoding="utf-8").partition(" ")
            token = kept if origin == self._origin else token
        self._grant = Grant("", token, expires_at=0)

    def load(self) -> Grant:
        return self._grant

    def alone(self) -> AbstractContextManager[None]:
        return nullcontext()

    def replace(self, old: Grant, new: Grant | None) -> None:
        if new:
            write_secret(self._path, f"{self._origin} {new.refresh_token}")
            self._grant = new


class LiveRig(Rig):
    def __init__(self, company: LiveCompany) -> None:
        super().__init__()
        limits = Limits() if company.base_url == SANDBOX.api else UNTHROTTLED
        self._serve(company.base_url, company.realm, company.tokens, limits)

    def books(self) -> Snapshot:
        """Listed in full, since Intuit's change data capture may lag and leaves some entities out."""
        return self.ledger.snapshot()

    def may_confirm(self, card: Record) -> bool:
        """Only what the sweep would take back."""
        books = self.books()

        def is_ours(write: Record) -> bool:
            target = books.get((write["entity"], str(write.get("target"))), write["payload"])
            is_transaction = write["entity"] in (TEMPLATE, *TRANSACTIONS) and write["operation"] != "send"
            both = {"before": target, "after": write["payload"]}
            return is_transaction and dedicated.is_ours(target, books) and dedicated.is_ours(both, books)

        return all(map(is_ours, card["writes"]))

    def clean_up(self) -> None:
        dedicated.sweep(self.ledger)
        self._company.mirror.refresh([TEMPLATE])
