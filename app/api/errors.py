"""Every HTTP error is `{"detail": "plain text"}`."""

import logging

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from app.api.guards import HEADERS
from app.problems import Problem, SignedOut, TooMany
from app.store.database import DATABASE_OUTAGES

log = logging.getLogger(__name__)


def install(api: FastAPI) -> None:
    @api.exception_handler(RequestValidationError)
    async def _malformed(_request: Request, error: RequestValidationError) -> JSONResponse:
        problems = "; ".join(
            f"{one['loc'][-1]}: {'Not in a usable form' if 'pattern' in one['type'] else one['msg']}"
            for one in error.errors()
        )
        is_shapeless = any(one["type"] in ("missing", "json_invalid") or len(one["loc"]) < 2 for one in error.errors())
        if is_shapeless:
            return _detail(422, f"Send a JSON object, as application/json, with this route's fields ({problems}).")
        return _detail(422, f"Correct this, and try again ({problems}).")

    @api.exception_handler(Problem)
    async def _refused(_request: Request, error: Problem) -> JSONResponse:
        response = _detail(error.status, str(error))
        if isinstance(error, SignedOut):
            response.headers["WWW-Authenticate"] = "Bearer"
        if isinstance(error, TooMany):
            response.headers["Retry-After"] = str(error.retry_after_seconds)
        return response

    async def _no_database(_request: Request, error: Exception) -> JSONResponse:
        log.error("The database did not answer.", exc_info=error)
        return _detail(503, "Ledgerhand's database is not answering. Try again in a minute.")

    for outage in DATABASE_OUTAGES:
        api.add_exception_handler(outage, _no_database)

    @api.exception_handler(Exception)
    async def _crashed(_request: Request, _error: Exception) -> JSONResponse:
        return _detail(500, "Something went wrong inside Ledgerhand. Try again; the service's log has the details.")


def _detail(status: int, text: str) -> JSONResponse:
    # A crash is answered from outside the middleware that adds these headers.
    return JSONResponse({"detail": text}, status, HEADERS)
