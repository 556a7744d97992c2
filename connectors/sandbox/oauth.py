"""Authorization codes, and the access and refresh tokens that they lead to."""

import secrets
import time
from pathlib import Path

from connectors.sandbox.tables import Tables
from connectors.sandbox.values import Record

TOKEN = "sandbox"
FIRST_REFRESH_TOKEN = "sandbox-refresh"

_CODE_SECONDS = 600
_ACCESS_SECONDS = 3600
_REFRESH_SECONDS = 8726400
_GRACE_SECONDS = 24 * 3600


class Tokens:
    """`access` and `refresh` map a token to the second at which it expires.

    A token that descends from an authorization opens only its company. The two built-in ones open any.
    """

    def __init__(self, path: Path | None) -> None:
        self._tables = Tables(path)

    def accepts(self, access_token: str) -> bool:
        return access_token == TOKEN or time.time() < self._tables.rows("access").get(access_token, 0)

    def opens(self, token: str, realm: str) -> bool:
        return bool(self._tables.rows("realms").get(token, realm) == realm)

    def authorize(self, realm: str, redirect_uri: str) -> str:
        code = secrets.token_urlsafe(24)
        with self._tables.atomic():
            self._tables.put("codes", code, [realm, redirect_uri, int(time.time()) + _CODE_SECONDS])
        return code

    def exchange(self, code: str, redirect_uri: str) -> Record | None:
        """A code works once, and only with the address that it was sent to."""
        realm, sent_to, expiry = self._tables.rows("codes").get(code, (None, None, 0))
        if sent_to != redirect_uri or expiry <= time.time():
            return None
        with self._tables.atomic():
            self._tables.put("codes", code, None)
            return self._issue(realm)

    def revoke(self, token: str) -> None:
        """Ends every token of the same company, as disconnecting an app does."""
        realms = self._tables.rows("realms")
        related = [other for other, realm in realms.items() if realm == realms.get(token)]
        with self._tables.atomic():
            for one in {token, *related} - {FIRST_REFRESH_TOKEN}:
                self._tables.put("access", one, None)
                self._tables.put("refresh", one, None)

    def expire(self, access_token: str) -> None:
        with self._tables.atomic():
            self._tables.put("access", access_token, None)

    def refresh(self, refresh_token: str, *, with_grace: bool) -> Record | None:
        """Issues new tokens. The old refresh token lasts another day, or ends at once without grace."""
        second = int(time.time())
        unused = second + _REFRESH_SECONDS if refresh_token == FIRST_REFRESH_TOKEN else 0
        expiry = self._tables.rows("refresh").get(refresh_token, unused)
        if expiry <= second:
            return None
        with self._tables.atomic():
            self._tables.put("refresh", refresh_token, min(expiry, second + _GRACE_SECONDS) if with_grace else 0)
            return self._issue(self._tables.rows("realms").get(refresh_token))

    def _issue(self, realm: str | None) -> Record:
        second = int(time.time())
        access, renewed = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        self._tables.put("refresh", renewed, second + _REFRESH_SECONDS)
        self._tables.put("access", access, second + _ACCESS_SECONDS)
        if realm:
            self._tables.put("realms", access, realm)
            self._tables.put("realms", renewed, realm)
        return {
            "access_token": access,
            "refresh_token": renewed,
            "token_type": "bearer",
            "expires_in": _ACCESS_SECONDS,
            "x_refresh_token_expires_in": _REFRESH_SECONDS,
        }
