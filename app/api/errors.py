"""Every HTTP error is `{"detail": "plain text"}`."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from app.api.guards import HEADERS
from app.cards.actions import Conflict
from app.chat import UnknownThread


def install(api: FastAPI) -> None:
    @api.exception_handler(RequestValidationError)
    async def _malformed(_request: Request, error: RequestValidationError) -> JSONResponse:
        problems = "; ".join(f"{problem['loc'][-1]}: {problem['msg']}" for problem in error.errors())
        return _detail(
            422, f"Send a JSON object, as application/json, with the fields that this route takes ({problems})."
        )

    @api.exception_handler(Conflict)
    async def _conflict(_request: Request, error: Conflict) -> JSONResponse:
        return _detail(409, str(error))

    @api.exception_handler(UnknownThread)
    async def _unknown_thread(_request: Request, _error: UnknownThread) -> JSONResponse:
        return _detail(404, "There is no such thread in this company. Leave `thread` out to start one.")

    @api.exception_handler(Exception)
    async def _crashed(_request: Request, _error: Exception) -> JSONResponse:
        return _detail(500, "Something went wrong inside Ledgerhand. Try again; the service's log has the details.")


def _detail(status: int, text: str) -> JSONResponse:
    # A crash is answered from outside the middleware that adds these headers.
    return JSONResponse({"detail": text}, status, HEADERS)
