"""Failures on demand, as asked for through `POST /_sandbox/faults`."""

from collections.abc import Collection
from typing import Literal

from fastapi import Response
from fastapi.responses import HTMLResponse, JSONResponse
from pydantic import BaseModel, ConfigDict, Field
from starlette.types import Receive, Scope, Send

from connectors.sandbox.errors import SYSTEM_FAILURE, Fault, broken_rule, gateway_fault

REQUEST_FAULTS = ("425", "429", "500", "503", "expire_token", "fault_in_200", "lost_reply", "validation")


class PlannedFault(BaseModel):
    """Lets `skip` matching requests through, then fails the next `times`. `path` matches any part of the path."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    fault: Literal[
        "425",
        "429",
        "500",
        "503",
        "expire_token",
        "fault_in_200",
        "lost_reply",
        "validation",
        "batch_item",
        "kill_refresh_token",
    ]
    times: int = Field(default=1, ge=1)
    skip: int = Field(default=0, ge=0)
    method: str | None = None
    path: str | None = None


class FaultPlan:
    def __init__(self) -> None:
        self.waiting: list[PlannedFault] = []

    def take(self, kinds: Collection[str], method: str, path: str) -> str | None:
        """The fault that is due for this request, if any. The earliest planned goes first."""
        for planned in self.waiting:
            if planned.fault not in kinds or (planned.method or method).upper() != method:
                continue
            if (planned.path or "").lower() not in path.lower():
                continue
            if planned.skip:
                planned.skip -= 1
                continue
            planned.times -= 1
            self.waiting = [other for other in self.waiting if other.times]
            return planned.fault
        return None


class LostReply(Response):
    """Promises a body and never sends it, so the server drops the connection."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-length", b"1024")]})


def planned_refusal() -> Fault:
    return broken_rule("This request was refused on demand.")


def unauthenticated() -> Response:
    body = gateway_fault(401, 3200, "AuthenticationFailed", "AUTHENTICATION", "Token expired")
    return JSONResponse(body, 401, {"www-authenticate": 'Bearer realm="Intuit", error="invalid_token"'})


def fail(fault: str) -> Response:
    """Returns the gateway's reply, or raises the Fault that QuickBooks itself would give."""
    match fault:
        case "425":
            return Response(status_code=425, media_type="text/xml")
        case "429":
            body = gateway_fault(429, 3001, "ThrottleExceeded", "SERVICE", "The request limit was reached.")
            return JSONResponse(body, 429, {"retry-after": "1"})
        case "503":
            return HTMLResponse("<html><body><h1>503 Service Temporarily Unavailable</h1></body></html>", 503)
        case "expire_token":
            return unauthenticated()
        case "validation":
            raise planned_refusal()
    detail = "System Failure Error: this request failed on demand."
    raise Fault(SYSTEM_FAILURE, detail, "SystemFailureError", status=500 if fault == "500" else 200)
