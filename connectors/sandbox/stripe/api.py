"""The HTTP face of the Stripe stand-in, and the pages that a card's links lead to."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from html import escape
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse

from connectors.sandbox.stripe.listing import Objects, StripeFault
from connectors.sandbox.values import Record, from_json, to_json

_NO_PERMISSION = "The provided key does not have the required permissions for this endpoint."
_FAULTS = {
    "403": _NO_PERMISSION,
    "429": "Too many requests.",
    "500": "An unknown error occurred.",
    "503": "Stripe is unavailable.",
}
_MOST_ROWS = 1000


def key_for(realm: str) -> str:
    return f"rk_test_practice_{realm}"


class StripeApi:
    """Serves the "Stripe" object of each company that has one. With `state_dir`, the first one given is kept.

    `due` notes a request, and says which of the given planned faults it should meet.
    """

    def __init__(
        self, companies: Iterable[Record], state_dir: Path | None, due: Callable[[Request, Sequence[str]], str | None]
    ) -> None:
        self._due = due
        self._accounts: dict[str, Objects] = {}
        for company in companies:
            realm, data = company["CompanyInfo"]["Id"], company.get("Stripe")
            if data is not None:
                self.load(realm, _kept(state_dir / f"stripe-{realm}.json", data) if state_dir else data)

    def load(self, realm: str, data: Record) -> None:
        self._accounts[key_for(realm)] = Objects(data)

    def add_to(self, app: FastAPI) -> None:
        app.add_route("/v1/{path:path}", self._api, ["GET", "POST", "DELETE"])
        app.add_route("/stripe/{realm}/{page:path}", self._dashboard)

    async def _api(self, request: Request) -> Response:
        try:
            status, body = 200, self._answer(request)
        except StripeFault as fault:
            status, body = fault.status, fault.body
        return Response(to_json(body), status, media_type="application/json")

    def _answer(self, request: Request) -> Record:
        if fault := self._due(request, tuple(_FAULTS)):
            raise StripeFault(int(fault), _FAULTS[fault], "rate_limit" if fault == "429" else None)
        account = self._accounts.get(request.headers.get("authorization", "").removeprefix("Bearer "))
        if account is None:
            raise StripeFault(401, "Invalid API Key provided.")
        if request.method != "GET":
            raise StripeFault(403, _NO_PERMISSION)
        return account.get(request.path_params["path"], request.query_params)

    async def _dashboard(self, request: Request) -> Response:
        """A payout's rows, an invoice's lines, or with no ID all the rows."""
        account = self._accounts.get(key_for(request.path_params["realm"]))
        object_id = request.path_params["page"].partition("/")[2]
        if account is None or (object_id and object_id not in account.by_id):
            return HTMLResponse("The practice Stripe account has no such page.", 404)
        shown = account.by_id.get(object_id, {})
        if "lines" in shown:
            rows = [line | line["period"] for line in shown["lines"]["data"]]
            return _table(object_id, ("id", "description", "start", "end", "amount"), rows)
        ids = account.members.get(object_id, [shown.get("balance_transaction", "")]) if shown else account.by_id
        rows = [row for one in ids if (row := account.by_id.get(one, {})).get("object") == "balance_transaction"]
        columns = ("id", "created", "reporting_category", "description", "amount", "fee", "net")
        return _table(object_id or "Balance transactions", columns, rows[-_MOST_ROWS:])


def _kept(path: Path, data: Record) -> Record:
    """The books remember what was booked, so the history must not move with today's date."""
    if not path.exists():
        draft = path.with_suffix(".new")
        draft.write_text(to_json(data), encoding="utf-8")
        draft.replace(path)
    return dict(from_json(path.read_text(encoding="utf-8")))


def _table(title: str, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> Response:
    def cell(name: str, value: object) -> str:
        if name in ("created", "start", "end") and isinstance(value, int):
            return f"{datetime.fromtimestamp(value, UTC):%Y-%m-%d %H:%M} UTC"
        return escape("" if value is None else str(value))

    head = "".join(f"<th align=left>{name}</th>" for name in columns)
    body = "".join("<tr>" + "".join(f"<td>{cell(name, row.get(name))}" for name in columns) for row in rows)
    return HTMLResponse(
        f"<!doctype html><html lang=en><title>{escape(title)}</title><body style='font:14px sans-serif'>"
        f"<h1>{escape(title)}</h1><p>The practice Stripe account. Amounts are in minor units, such as cents.</p>"
        f"<table cellpadding=6><tr>{head}{body}</table>"
    )
