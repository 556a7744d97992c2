"""Where access tokens come from."""

import threading
import time
from collections.abc import Callable
from typing import Protocol

import httpx2

from connectors.quickbooks.errors import Unauthorized, Unavailable

EXPIRY_MARGIN_SECONDS = 300
REFRESH_TIMEOUT_SECONDS = 15


class TokenSource(Protocol):
    def access_token(self) -> str:
        """A token to use now. Raises Unauthorized or Unavailable."""

    def discard(self, refused: str) -> bool:
        """Hears that QuickBooks refused this token, and says whether another can be had."""


class StaticToken:
    def __init__(self, token: str) -> None:
        self._token = token

    def access_token(self) -> str:
        return self._token

    def discard(self, refused: str) -> bool:
        return False


class RefreshingToken:
    """Trades a refresh token for access tokens, one thread at a time.

    Intuit replaces the refresh token now and then, and the old one stops working. `on_rotate` must store the new
    one: no access token is handed out until it has returned.
    """

    def __init__(
        self, token_url: str, client_id: str, client_secret: str, refresh_token: str, on_rotate: Callable[[str], None]
    ) -> None:
        self._token_url = token_url
        self._credentials = (client_id, client_secret)
        self._refresh_token = self._stored_refresh_token = refresh_token
        self._on_rotate = on_rotate
        self._access_token = ""
        self._good_until = 0.0
        self._lock = threading.Lock()

    def access_token(self) -> str:
        with self._lock:
            if not self._access_token or time.time() >= self._good_until:
                self._refresh()
            if self._refresh_token != self._stored_refresh_token:
                self._store()
            return self._access_token

    def discard(self, refused: str) -> bool:
        with self._lock:
            # Another thread may have replaced it already.
            if refused == self._access_token:
                self._access_token = ""
        return True

    def _store(self) -> None:
        try:
            self._on_rotate(self._refresh_token)
        except Exception:
            # The cause is dropped because a database error quotes its parameters, here the token.
            raise Unavailable(
                "The renewed QuickBooks sign-in could not be saved. Check the database, and try again before "
                "restarting the service."
            ) from None
        self._stored_refresh_token = self._refresh_token

    def _refresh(self) -> None:
        try:
            response = httpx2.post(
                self._token_url,
                auth=self._credentials,
                data={"grant_type": "refresh_token", "refresh_token": self._refresh_token},
                headers={"Accept": "application/json"},
                timeout=REFRESH_TIMEOUT_SECONDS,
            )
            if response.status_code in (400, 401, 403):
                raise Unauthorized(
                    "Intuit no longer accepts this company's sign-in. Check the client ID and secret, then "
                    "reconnect the company to QuickBooks.",
                    intuit_tid=response.headers.get("intuit_tid"),
                )
            grant = response.raise_for_status().json()
            self._refresh_token = grant.get("refresh_token") or self._refresh_token
            self._good_until = time.time() + int(grant["expires_in"]) - EXPIRY_MARGIN_SECONDS
            self._access_token = grant["access_token"]
        except (httpx2.HTTPError, ValueError, LookupError, TypeError, AttributeError):
            raise Unavailable("Intuit's sign-in service is not answering. Try again in a minute.") from None
