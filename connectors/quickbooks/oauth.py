"""Intuit's OAuth 2.0: where to send a person to authorize, and getting, renewing and revoking tokens."""

import time
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

import httpx2

from connectors.quickbooks.errors import GrantRefused, Unauthorized, Unavailable
from connectors.quickbooks.tls import trusted_certificates

SCOPE = "com.intuit.quickbooks.accounting"
TIMEOUT_SECONDS = 15
_NOT_ANSWERING = "Intuit's sign-in service is not answering. Try again in a minute."


@dataclass(frozen=True)
class Endpoints:
    api: str
    authorize: str = "https://appcenter.intuit.com/connect/oauth2"
    token: str = "https://oauth.platform.intuit.com/oauth2/v1/tokens/bearer"
    revoke: str = "https://developer.api.intuit.com/v2/oauth2/tokens/revoke"

    @classmethod
    def at(cls, url: str) -> "Endpoints":
        """One server that answers at Intuit's paths."""
        url = url.rstrip("/")
        return cls(url, f"{url}/connect/oauth2", f"{url}/oauth2/v1/tokens/bearer", f"{url}/v2/oauth2/tokens/revoke")


SANDBOX = Endpoints("https://sandbox-quickbooks.api.intuit.com")
PRODUCTION = Endpoints("https://quickbooks.api.intuit.com")


@dataclass(frozen=True)
class Grant:
    """The times are in seconds since 1970."""

    access_token: str = field(repr=False)
    refresh_token: str = field(repr=False)
    expires_at: int
    refresh_expires_at: int | None = None


@dataclass(frozen=True)
class OAuth:
    """Each call raises Unavailable, Unauthorized for wrong keys, or GrantRefused for a dead code or token."""

    endpoints: Endpoints
    client_id: str
    client_secret: str = field(repr=False)

    def authorization_url(self, redirect_uri: str, state: str) -> str:
        asked = {"client_id": self.client_id, "response_type": "code", "scope": SCOPE}
        return f"{self.endpoints.authorize}?{urlencode(asked | {'redirect_uri': redirect_uri, 'state': state})}"

    def exchange(self, code: str, redirect_uri: str) -> Grant:
        return self._grant({"grant_type": "authorization_code", "code": code, "redirect_uri": redirect_uri})

    def refresh(self, refresh_token: str) -> Grant:
        return self._grant({"grant_type": "refresh_token", "refresh_token": refresh_token})

    def revoke(self, refresh_token: str) -> None:
        self._post(self.endpoints.revoke, json={"token": refresh_token})

    def _grant(self, form: dict[str, str]) -> Grant:
        asked_at = int(time.time())
        response = self._post(self.endpoints.token, data=form)
        try:
            given = response.json()
            lasts = given.get("x_refresh_token_expires_in")
            return Grant(
                given["access_token"],
                given.get("refresh_token") or form["refresh_token"],
                asked_at + int(given["expires_in"]),
                asked_at + int(lasts) if lasts else None,
            )
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Unavailable(_NOT_ANSWERING) from None

    def _post(self, url: str, **body: Any) -> httpx2.Response:
        try:
            response = httpx2.post(
                url,
                auth=(self.client_id, self.client_secret),
                headers={"Accept": "application/json"},
                timeout=TIMEOUT_SECONDS,
                verify=trusted_certificates(),
                **body,
            )
        except httpx2.HTTPError:
            raise Unavailable(_NOT_ANSWERING) from None
        trace = response.headers.get("intuit_tid")
        if response.status_code == 400 and "invalid_grant" in response.text:
            raise GrantRefused(
                "Intuit no longer accepts this company's sign-in. Reconnect the company to QuickBooks.",
                intuit_tid=trace,
            )
        if response.status_code in (400, 401, 403):
            raise Unauthorized("Intuit refused the app's keys. Check the client ID and secret.", intuit_tid=trace)
        if not response.is_success:
            raise Unavailable(_NOT_ANSWERING, intuit_tid=trace)
        return response
