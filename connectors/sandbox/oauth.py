"""Access tokens, and the OAuth refresh that issues them."""

import secrets
import time
from pathlib import Path

from connectors.sandbox.tables import Tables
from connectors.sandbox.values import Record

TOKEN = "sandbox"
FIRST_REFRESH_TOKEN = "sandbox-refresh"

_ACCESS_SECONDS = 3600
_REFRESH_SECONDS = 8726400
_GRACE_SECONDS = 24 * 3600


class Tokens:
    """Each table maps a token to the second at which it expires. Any token opens any company."""

    def __init__(self, path: Path | None) -> None:
        self._tables = Tables(path)

    def accepts(self, access_token: str) -> bool:
        return access_token == TOKEN or time.time() < self._tables.rows("access").get(access_token, 0)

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
        access, renewed = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        with self._tables.atomic():
            self._tables.put("refresh", refresh_token, min(expiry, second + _GRACE_SECONDS) if with_grace else 0)
            self._tables.put("refresh", renewed, second + _REFRESH_SECONDS)
            self._tables.put("access", access, second + _ACCESS_SECONDS)
        return {
            "access_token": access,
            "refresh_token": renewed,
            "token_type": "bearer",
            "expires_in": _ACCESS_SECONDS,
            "x_refresh_token_expires_in": _REFRESH_SECONDS,
        }
