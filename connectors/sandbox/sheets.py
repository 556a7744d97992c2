"""A stand-in for the part of Google Sheets that reads, and for the sign-in of a service account."""

import base64
import json
import re
import secrets
from collections.abc import Mapping
from datetime import date
from functools import cache
from typing import Any
from urllib.parse import parse_qsl

import simplejson
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from fastapi import FastAPI, Request, Response
from pydantic import BaseModel

from connectors.sandbox.planned_faults import FaultPlan

# A company file's spreadsheets, by ID.
SPREADSHEETS = "GoogleSheets"
ACCOUNT = "ledgerhand@practice.example.com"

_READ_ONLY = "https://www.googleapis.com/auth/spreadsheets.readonly"
_ISO_DAY = re.compile(r"\d{4}-(?:0[1-9]|1[0-2])-[0-3]\d")
_SERIAL_ZERO = date(1899, 12, 30)
_ERRORS = {
    400: ("INVALID_ARGUMENT", "Unable to parse range."),
    401: ("UNAUTHENTICATED", "Request had invalid authentication credentials."),
    403: ("PERMISSION_DENIED", "The caller does not have permission"),
    404: ("NOT_FOUND", "Requested entity was not found."),
    429: ("RESOURCE_EXHAUSTED", "Quota exceeded for quota metric 'Read requests'."),
    500: ("INTERNAL", "Internal error encountered."),
    503: ("UNAVAILABLE", "The service is currently unavailable."),
}


class Spreadsheet(BaseModel):
    """`tabs` are rows of cells. Text such as 2026-06-01 is a date, as it would be once typed into a cell."""

    title: str
    tabs: dict[str, list[list[Any]]]
    shared_with: list[str] = [ACCOUNT]


@cache
def dummy_key(email: str = ACCOUNT) -> str:
    """Shaped like a service account's key. The stand-in reads who signed with it, and checks no signature."""
    pem = rsa.generate_private_key(65537, 1024).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return json.dumps({"type": "service_account", "client_email": email, "private_key": pem.decode()})


class _Sheets:
    def __init__(self, spreadsheets: dict[str, Spreadsheet], faults: FaultPlan) -> None:
        self._spreadsheets, self._faults = spreadsheets, faults
        self._accounts: dict[str, str] = {}

    async def token(self, request: Request) -> Response:
        try:
            assertion = dict(parse_qsl((await request.body()).decode()))["assertion"]
            claims = json.loads(base64.urlsafe_b64decode(assertion.split(".")[1] + "=="))
        except (KeyError, IndexError, ValueError):
            return _json({"error": "invalid_request"}, 400)
        if claims.get("scope") != _READ_ONLY:
            return _json({"error": "invalid_scope"}, 400)
        if self._faults.take(("kill_refresh_token",), "POST", request.url.path):
            return _json({"error": "invalid_grant", "error_description": "Invalid JWT Signature."}, 400)
        self._accounts[token := secrets.token_hex()] = claims.get("iss")
        return _json({"access_token": token, "expires_in": 3599, "token_type": "Bearer"})

    async def read(self, request: Request) -> Response:
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        fault = self._faults.take(("429", "500", "503", "expire_token"), "GET", request.url.path)
        if fault == "expire_token":
            self._accounts.pop(token, None)
        elif fault:
            return _error(int(fault))
        found = self._spreadsheets.get(request.path_params["id"])
        if token not in self._accounts:
            return _error(401)
        if found is None or self._accounts[token] not in found.shared_with:
            return _error(403 if found else 404)
        if "range" in request.path_params:
            return _values(found, request.path_params["range"], request.query_params)
        tabs = [{"properties": _properties(at, *tab)} for at, tab in enumerate(found.tabs.items())]
        return _json({"spreadsheetId": request.path_params["id"], "properties": {"title": found.title}, "sheets": tabs})

    async def put(self, spreadsheet_id: str, spreadsheet: Spreadsheet) -> None:
        self._spreadsheets[spreadsheet_id] = spreadsheet


def serve_sheets(app: FastAPI, spreadsheets: Mapping[str, Any], faults: FaultPlan) -> None:
    sheets = _Sheets({key: Spreadsheet.model_validate(one) for key, one in spreadsheets.items()}, faults)
    app.add_route("/token", sheets.token, ["POST"])
    app.add_route("/v4/spreadsheets/{id}", sheets.read)
    app.add_route("/v4/spreadsheets/{id}/values/{range:path}", sheets.read)
    app.put("/_sandbox/sheets/{spreadsheet_id}")(sheets.put)


def _properties(index: int, title: str, rows: list[list[Any]]) -> dict[str, Any]:
    size = {"rowCount": max(1000, len(rows)), "columnCount": 26}
    return {"sheetId": index * 1009, "title": title, "index": index, "sheetType": "GRID", "gridProperties": size}


def _values(spreadsheet: Spreadsheet, wanted: str, params: Mapping[str, str]) -> Response:
    """Whole tabs only. Empty cells and rows at the end are left off, and an empty tab has no `values`."""
    title = wanted[1:-1].replace("''", "'") if wanted.startswith("'") else wanted
    if title not in spreadsheet.tabs:
        return _error(400)
    is_raw = params.get("valueRenderOption") == "UNFORMATTED_VALUE"
    rows = _trimmed([_trimmed([_rendered(cell, is_raw) for cell in row]) for row in spreadsheet.tabs[title]])
    return _json({"range": f"{wanted}!A1:Z1000", "majorDimension": "ROWS"} | ({"values": rows} if rows else {}))


def _rendered(cell: Any, is_raw: bool) -> Any:
    if isinstance(cell, str) and _ISO_DAY.fullmatch(cell):
        day = date.fromisoformat(cell)
        return (day - _SERIAL_ZERO).days if is_raw else f"{day.month}/{day.day}/{day.year}"
    return "" if cell is None else cell if is_raw else str(cell)


def _trimmed(values: list[Any]) -> list[Any]:
    while values and values[-1] in ("", []):
        values.pop()
    return values


def _json(body: Any, status: int = 200) -> Response:
    return Response(simplejson.dumps(body, use_decimal=True), status, media_type="application/json")


def _error(code: int) -> Response:
    status, message = _ERRORS[code]
    return _json({"error": {"code": code, "message": message, "status": status}}, code)
