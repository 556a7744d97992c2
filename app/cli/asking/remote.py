"""Finds a running service and calls its HTTP API."""

import json
import time
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import httpx2

from app import exact_json
from app.cli.asking.text import printable

_REPLY_SECONDS = 120
_POLL_SECONDS = 1
_NO_SERVICE = "Start one with `ledgerhand demo`, or name one with --url and --token."

Json = dict[str, Any]


class RemoteError(Exception):
    """Its text says what to do next."""

    def __init__(self, text: str) -> None:
        super().__init__(printable(text))


class _NotAllowed(RemoteError):
    """Nothing happened."""


def locate(url: str | None, token: str | None, ready_file: Path) -> tuple[str, str]:
    """The saved token goes only to the address that it was saved with."""
    if url and token:
        return url, token
    try:
        ready = json.loads(ready_file.read_text(encoding="utf-8"))
        saved_url, saved_token = str(ready["url"]), str(ready["token"])
    except (OSError, ValueError, KeyError, TypeError):
        saved_url = saved_token = ""
    if url and url.rstrip("/") != saved_url:
        raise RemoteError("That service needs a token. Give --token, or set LEDGERHAND_TOKEN.")
    if not saved_url:
        raise RemoteError(f"No Ledgerhand service is running here. {_NO_SERVICE}")
    return saved_url, token or saved_token


class Remote:
    def __init__(self, url: str, token: str) -> None:
        if not (token.isascii() and token.isprintable()):
            raise RemoteError("That is not a Ledgerhand token. Check --token or LEDGERHAND_TOKEN.")
        self.url = url.rstrip("/")
        self.company = ""
        self._files: list[str] = []
        self._http = httpx2.Client(headers={"Authorization": f"Bearer {token.strip()}"}, timeout=_REPLY_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def choose_company(self, wanted: str | None) -> None:
        companies = self._call("GET")["companies"]
        named = [
            one
            for one in companies
            if not wanted or wanted.casefold() in (one["id"].casefold(), one["name"].casefold())
        ]
        if len(named) != 1:
            listed = ", ".join(f"{one['id']} ({one['name']})" for one in companies)
            raise RemoteError(f"Say which company with --company. This service has: {listed}.")
        self.company = named[0]["id"]

    def attach(self, path: Path) -> None:
        """To the next message."""
        self._files.append(self._call("POST", self.company, "uploads", file=path)["id"])

    def send(self, text: str, thread: str | None) -> Json:
        files, self._files = self._files, []
        return self._call("POST", self.company, "messages", body={"text": text, "thread": thread, "files": files})

    def confirm(self, card: Json) -> Json:
        """Returns the card once posting has ended, one way or another."""
        path = (self.company, "cards", card["id"])
        try:
            if card["status"] == "staged":
                card = self._call("POST", *path, "confirm", body={"digest": card["digest"]})
            while card["status"] == "posting":
                time.sleep(_POLL_SECONDS)
                card = self._call("GET", *path)
        except _NotAllowed:
            raise
        except RemoteError as error:
            raise RemoteError(f"{error} Look at the card in the panel before you enter it again.") from error
        return card

    def csv_of(self, table: Json) -> bytes:
        return self._request("GET", *f"{table['path']}.csv".split("/")[1:]).content

    def _call(self, method: str, *path: str, body: Json | None = None, file: Path | None = None) -> Json:
        return self._json_in(self._request(method, *path, body=body, file=file))

    def _request(self, method: str, *path: str, body: Json | None = None, file: Path | None = None) -> httpx2.Response:
        url = "/".join([f"{self.url}/api/companies", *(quote(part, safe="") for part in path)])
        content = file.read_bytes() if file else exact_json.dumps(body) if body else None
        headers = {"Content-Type": "application/octet-stream" if file else "application/json"}
        try:
            response = self._http.request(
                method, url, params={"name": file.name} if file else None, content=content, headers=headers
            )
        except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
            raise self._no_service() from error
        if response.status_code != 200:
            refusal = _NotAllowed if response.status_code == 403 else RemoteError
            detail = self._json_in(response).get("detail")
            raise refusal(str(detail or f"The service answered with HTTP {response.status_code}."))
        return response

    def _json_in(self, response: httpx2.Response) -> Json:
        try:
            return dict(exact_json.loads(response.text))
        except (ValueError, TypeError) as error:
            raise self._no_service() from error

    def _no_service(self) -> RemoteError:
        return RemoteError(f"No Ledgerhand service answers at {self.url}. {_NO_SERVICE}")
