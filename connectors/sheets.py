"""Reads Google Sheets through gspread, as a service account whose token can't write."""

import json
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import gspread
import requests
from google.auth.exceptions import RefreshError, TransportError
from google.auth.transport.requests import Request
from google.oauth2.service_account import Credentials
from gspread.utils import absolute_range_name

from connectors.cells import Row, Unreadable, numbered

_SCOPE = "https://www.googleapis.com/auth/spreadsheets.readonly"
_TOKEN_URL = "https://oauth2.googleapis.com/token"
_SECONDS = (5, 30)
_PAUSES = (0.5, 1.5)
_VALUES: dict[str, Any] = {"valueRenderOption": "UNFORMATTED_VALUE", "dateTimeRenderOption": "SERIAL_NUMBER"}
_DOWN = "Google Sheets isn't answering. Try again in a few minutes."


class SheetsError(Exception):
    """The text says what went wrong, and what to do."""


class TabInfo(NamedTuple):
    id: str
    title: str


class Spreadsheet(NamedTuple):
    title: str
    tabs: tuple[TabInfo, ...]


class _Session(requests.Session):
    """gspread and google-auth have no setting for the server, so with a `base_url` every address is changed here."""

    def __init__(self, base_url: str | None) -> None:
        super().__init__()
        self._base_url = base_url
        self.trust_env = base_url is None

    def request(self, method: Any, url: Any, *args: Any, **options: Any) -> requests.Response:
        address = self._base_url + urlsplit(url).path if self._base_url else url
        options["timeout"] = _SECONDS
        return super().request(method, address, *args, **options)


class Sheets:
    """`key` is the text of a service account's JSON key."""

    def __init__(self, key: str, base_url: str | None = None, pause: Callable[[float], None] = time.sleep) -> None:
        try:
            info = json.loads(key)
            self.email = str(info["client_email"])
            # The key's own addresses are left out, so that it can't send requests anywhere else.
            trusted = {"client_email": self.email, "private_key": info["private_key"], "token_uri": _TOKEN_URL}
            self._credentials = Credentials.from_service_account_info(trusted, scopes=[_SCOPE])  # type: ignore[no-untyped-call]
        except (ValueError, KeyError, TypeError, AttributeError):
            raise SheetsError("That isn't a service account's key. Paste the whole of its JSON file.") from None
        self._session, self._pause, self._lock = _Session(base_url), pause, threading.Lock()
        self._client = gspread.Client(None, session=self._session).http_client  # type: ignore[arg-type]

    def spreadsheet(self, spreadsheet_id: str) -> Spreadsheet:
        """Hidden tabs, and those that hold only a chart, are left out."""
        params: dict[str, Any] = {"fields": "properties.title,sheets.properties"}
        found = self._called(lambda: self._client.fetch_sheet_metadata(spreadsheet_id, params))
        tabs = (
            TabInfo(str(one.get("sheetId", 0)), one["title"])
            for one in (sheet["properties"] for sheet in found["sheets"])
            if not one.get("hidden") and one.get("sheetType", "GRID") == "GRID"
        )
        return Spreadsheet(found["properties"]["title"], tuple(tabs))

    def rows(self, spreadsheet_id: str, tab_title: str) -> tuple[Row, ...]:
        """Unformatted, so a number is exact whatever the sheet's locale, and a date is its serial number."""
        found = self._called(lambda: self._client.values_get(spreadsheet_id, absolute_range_name(tab_title), _VALUES))
        try:
            return numbered(found.get("values", ()))
        except Unreadable as fault:
            raise SheetsError(f"{tab_title} can't be read. {fault}") from None

    def _called(self, call: Callable[[], Any]) -> Any:
        for pause in (*_PAUSES, None):
            try:
                with self._lock:
                    self._sign_in()
                    return call()
            except gspread.exceptions.APIError as error:
                status = error.response.status_code
                if status == 401:
                    self._credentials.token = None
                if pause is None or status not in (401, 429, 500, 502, 503, 504):
                    raise SheetsError(self._explained(status, str(error))) from None
                self._pause(pause)
            except RefreshError as error:
                refused = f"Google refused the key of {self.email}. An admin can enter a new one on the Sources page."
                raise SheetsError(_DOWN if error.retryable else refused) from None
            except (requests.RequestException, TransportError):
                break
        raise SheetsError(_DOWN)

    def _sign_in(self) -> None:
        if not self._credentials.valid:
            self._session.headers.pop("Authorization", None)
            self._credentials.refresh(Request(self._session))
            self._session.headers["Authorization"] = f"Bearer {self._credentials.token}"

    def _explained(self, status: int, detail: str) -> str:
        if status == 403 and "disabled" in detail:
            return f"The Google Sheets API is turned off for the project of {self.email}. Turn it on in Google Cloud."
        return {
            400: "Google can't read that as a sheet. If the tab was renamed, try again. If it is an Excel file in "
            "Drive, save it as a Google Sheet.",
            401: f"Google no longer accepts {self.email}. An admin can enter a new key on the Sources page.",
            403: f"The spreadsheet isn't shared with {self.email}. Share it with that address, as a viewer.",
            404: "Google has no such spreadsheet. An admin can check its address on the Sources page.",
            429: "Google Sheets is limiting how often it is read. Try again in a minute.",
        }.get(status, _DOWN)
