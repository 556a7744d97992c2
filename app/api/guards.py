"""What holds for every request: a bounded body in, protective headers out, a line in the log, and a metric."""

import logging
import secrets
import time
from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from structlog.contextvars import bound_contextvars

from app.watching import metrics

log = logging.getLogger(__name__)

_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
_QUIET = ("/healthz", "/readyz", "/metrics", "/api/live", "other")
_KEYSTROKES = ("/preview", "/completions")
MAX_BODY_BYTES = 1_048_576
MAX_FILE_BYTES = 20_000_000
MAX_FILES = 20
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received, status, started, request_id = 0, 500, time.perf_counter(), secrets.token_hex(8)

        async def receive_bounded() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_FILE_BYTES:
                raise HTTPException(413, "The file is larger than 20 MB. Split it into smaller files.")
            if received > MAX_BODY_BYTES and not scope["path"].endswith("/uploads"):
                raise HTTPException(413, "The request is larger than 1 MB. Send less at a time.")
            return message

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS | {"X-Request-Id": request_id})
                # Static files carry a validator, and are checked again at each use.
                headers.setdefault("Cache-Control", "no-cache" if "etag" in headers else "no-store")
            await send(message)

        # PostgreSQL can't hold or compare this character.
        has_null = "\x00" in scope["path"] or b"%00" in scope["query_string"]
        app = JSONResponse({"detail": "The address holds a null character."}, 400) if has_null else self._app
        with bound_contextvars(request=request_id):
            try:
                await app(scope, receive_bounded, send_with_headers)
            finally:
                _observe(scope, status, time.perf_counter() - started)


def _observe(scope: Scope, status: int, seconds: float) -> None:
    """Only the route's pattern is kept, since an address can hold a secret."""
    route = scope["route"].path if "route" in scope else "other"
    method = scope["method"] if scope["method"] in _METHODS else "other"
    metrics.REQUESTS.labels(method, route, status).observe(seconds)
    if route not in _QUIET and not (route.endswith(_KEYSTROKES) and status == HTTPStatus.OK):
        who = {"person": scope.get("state", {}).get("person"), "company": scope["path_params"].get("company_id")}
        log.info(
            "Request.", extra={"method": method, "route": route, "status": status, "seconds": round(seconds, 4)} | who
        )
