"""The MCP endpoint. Whatever the token allows elsewhere, here it can at most stage."""

from importlib import import_module

from fastapi import APIRouter, Request, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from app.api.access import bearer_token, site_of
from app.firm import callers
from app.store.credentials import TOKENS

router = APIRouter()


class _HandedOver(Response):
    def __init__(self, app: ASGIApp) -> None:
        super().__init__()
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)


@router.post("/mcp")
def model_context_protocol(request: Request) -> Response:
    """Streamable HTTP, with no sessions, so that any replica can take any request."""
    caller = callers.identify(site_of(request).service, bearer_token(request) or "", TOKENS)
    request.state.person, request.state.assistant = caller.person.id, caller.at_most("bookkeeper")
    # The SDK takes a second to import, which a service with no assistant needn't spend.
    return _HandedOver(import_module("app.api.mcp_tools").answer)
