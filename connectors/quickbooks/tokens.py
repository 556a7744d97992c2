"""Where access tokens come from."""

import threading
import time
from contextlib import AbstractContextManager
from typing import Protocol

from connectors.quickbooks.errors import GrantRefused, Unavailable
from connectors.quickbooks.oauth import Grant, OAuth

EXPIRY_MARGIN_SECONDS = 300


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


class GrantStore(Protocol):
    """Keeps one company's tokens where every process can find them."""

    def load(self) -> Grant:
        """Raises Unauthorized if there are none."""

    def alone(self) -> AbstractContextManager[None]:
        """Keeps other processes from renewing meanwhile. Raises Unavailable."""

    def replace(self, old: Grant, new: Grant | None) -> None:
        """Does nothing unless `old` is still the stored one. None means that Intuit refused it."""


class RefreshingToken:
    """Trades a refresh token for access tokens, one thread of one process at a time.

    Intuit replaces the refresh token now and then, and the old one stops working. So access tokens only ever come out
    of the store: none is used before the refresh token that came with it is safe.
    """

    def __init__(self, oauth: OAuth, store: GrantStore) -> None:
        self._oauth, self._store = oauth, store
        self._refused = ""
        self._unsaved: tuple[Grant, Grant] | None = None
        self._lock = threading.Lock()

    def access_token(self) -> str:
        with self._lock:
            self._save()
            if self._is_usable(grant := self._store.load()):
                return grant.access_token
            with self._store.alone():
                if not self._is_usable(grant := self._store.load()):
                    self._renew(grant)
            return self._store.load().access_token

    def discard(self, refused: str) -> bool:
        self._refused = refused
        return True

    def _is_usable(self, grant: Grant) -> bool:
        return grant.access_token != self._refused and time.time() < grant.expires_at - EXPIRY_MARGIN_SECONDS

    def _renew(self, grant: Grant) -> None:
        try:
            self._unsaved = grant, self._oauth.refresh(grant.refresh_token)
        except GrantRefused:
            self._store.replace(grant, None)
            raise
        self._refused = ""
        self._save()

    def _save(self) -> None:
        try:
            if self._unsaved:
                self._store.replace(*self._unsaved)
        except Exception:
            # The cause is dropped because a database error can quote its parameters.
            raise Unavailable(
                "The renewed QuickBooks sign-in could not be saved. Check the database, and try again before "
                "restarting the service."
            ) from None
        self._unsaved = None
