"""The HTTP face of the practice company.

Handlers never await while they touch the books, so calls are served one at a time and need no locks.
"""

import logging
import uuid
from collections import deque
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse

from connectors.sandbox.api import Call, answer, enveloped
from connectors.sandbox.authorizing import Authorizer
from connectors.sandbox.company import Company
from connectors.sandbox.company_file import CompanyFileError, fill, realm_of
from connectors.sandbox.errors import SYSTEM_FAILURE, Fault, gateway_fault
from connectors.sandbox.oauth import Tokens
from connectors.sandbox.planned_faults import (
    REQUEST_FAULTS,
    FaultPlan,
    LostReply,
    PlannedFault,
    fail,
    planned_refusal,
    unauthenticated,
)
from connectors.sandbox.sheets import SPREADSHEETS, serve_sheets
from connectors.sandbox.stripe import StripeApi
from connectors.sandbox.values import Record, from_json, to_json

_CALLS_KEPT = 200_000
_JSON = "application/json;charset=UTF-8"

log = logging.getLogger(__name__)


class _Sandbox:
    def __init__(self, companies: dict[str, Company], tokens: Tokens, faults: FaultPlan) -> None:
        self._companies = companies
        self._tokens = tokens
        self._faults = faults
        self._calls: deque[Record] = deque(maxlen=_CALLS_KEPT)

    async def accounting(self, request: Request) -> Response:
        body = await request.body()
        self._calls.append({"method": request.method, "path": request.url.path})
        fault = self._due(request, *REQUEST_FAULTS)
        try:
            response = self._serve(request, body, fault)
        except Fault as refusal:
            response = _refused(refusal)
        except Exception:
            log.exception("The practice company failed on %s %s", request.method, request.url.path)
            response = _refused(Fault(SYSTEM_FAILURE, "System Failure Error: see the server's log.", status=500))
        response.headers["intuit_tid"] = str(uuid.uuid4())
        return LostReply() if fault == "lost_reply" else response

    async def calls(self) -> Response:
        return JSONResponse(list(self._calls))

    async def plan_fault(self, planned: PlannedFault) -> list[PlannedFault]:
        self._faults.waiting.append(planned)
        return self._faults.waiting

    async def clear_faults(self) -> list[PlannedFault]:
        self._faults.waiting = []
        return self._faults.waiting

    def noting(self, request: Request, faults: Sequence[str]) -> str | None:
        """Logs a request to another service's stand-in, and gives the planned fault that it meets."""
        self._calls.append({"method": request.method, "path": request.url.path})
        return self._due(request, *faults)

    def _due(self, request: Request, *faults: str) -> str | None:
        return self._faults.take(faults, request.method, request.url.path)

    def _serve(self, request: Request, body: bytes, fault: str | None) -> Response:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if fault == "expire_token":
            self._tokens.expire(token)
        if fault and fault != "lost_reply":
            return fail(fault)
        if scheme.lower() != "bearer" or not self._tokens.accepts(token):
            return unauthenticated()
        company = self._companies.get(request.path_params["realm"])
        if company is None or not self._tokens.opens(token, request.path_params["realm"]):
            return JSONResponse(
                gateway_fault(403, 3100, "ApplicationAuthorizationFailed", "SERVICE", "No such company"), 403
            )

        def before_item() -> None:
            if self._due(request, "batch_item"):
                raise planned_refusal()

        content_type = request.headers.get("content-type", "")
        call = Call(request.method, request.path_params["path"], request.query_params, body, before_item, content_type)
        return Response(answer(company, call), media_type=_JSON)


def create_app(companies: Sequence[Record], *, today: Callable[[], date], state_dir: Path | None = None) -> FastAPI:
    """With `state_dir`, a company's saved state wins over the given company of the same realm."""
    books: dict[str, Company] = {}
    for data in companies:
        realm = realm_of(data)
        if realm in books:
            raise CompanyFileError(f"Two companies have the realm {realm}. Give each its own CompanyInfo.Id.")
        books[realm] = _opened(data, today, state_dir / f"company-{realm}.sqlite" if state_dir else None)
    tokens, faults = Tokens(state_dir / "tokens.sqlite" if state_dir else None), FaultPlan()
    sandbox, authorizer = _Sandbox(books, tokens, faults), Authorizer(books, tokens, faults)
    app = FastAPI(openapi_url=None)
    app.add_route("/v3/company/{realm}/{path:path}", sandbox.accounting, ["GET", "POST", "PUT", "PATCH", "DELETE"])
    app.add_route("/connect/oauth2", authorizer.consent)
    app.add_route("/oauth2/v1/tokens/bearer", authorizer.grant, ["POST"])
    app.add_route("/v2/oauth2/tokens/revoke", authorizer.revoke, ["POST"])
    app.add_route("/.well-known/openid-configuration", authorizer.discovery)
    serve_sheets(app, {key: one for data in companies for key, one in data.get(SPREADSHEETS, {}).items()}, faults)
    app.get("/_sandbox/calls")(sandbox.calls)
    app.post("/_sandbox/faults")(sandbox.plan_fault)
    app.delete("/_sandbox/faults")(sandbox.clear_faults)
    StripeApi(companies, state_dir, sandbox.noting).add_to(app)
    return app


def _opened(data: Record, today: Callable[[], date], path: Path | None) -> Company:
    company = Company(today, path)
    if company.rows("CompanyInfo"):
        return company
    if not path:
        # The round trip makes a private copy.
        fill(company, from_json(to_json(data)))
        return company
    fill(company, data)
    # What was saved takes far less memory than what was built.
    company.close()
    return Company(today, path)


def _refused(fault: Fault) -> Response:
    return Response(enveloped(fault.body()), fault.status, media_type=_JSON)
