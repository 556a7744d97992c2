"""Keeps a company's tokens in memory."""

from contextlib import nullcontext

from connectors.quickbooks import Endpoints, Grant, OAuth, RefreshingToken


class _Store:
    alone = nullcontext

    def __init__(self, grant, on_rotate):
        self._grant, self._on_rotate = grant, on_rotate

    def load(self):
        return self._grant

    def replace(self, old, new):
        if new and new.refresh_token != old.refresh_token:
            self._on_rotate(new.refresh_token)
        self._grant = new or old


def refreshing(token_url, refresh_token, on_rotate):
    oauth = OAuth(Endpoints(token_url, token_url, token_url, token_url), "id", "secret")
    return RefreshingToken(oauth, _Store(Grant("", refresh_token, expires_at=0), on_rotate))
