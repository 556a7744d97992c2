"""The HTTP API, and the panel that uses it."""

from fastapi import FastAPI

from app.api import errors, routes, signing_in
from app.api.guards import Guards
from app.panel import mount
from app.service import Service


def create_api(service: Service) -> FastAPI:
    # FastAPI's documentation pages load their scripts from a CDN, which the content policy forbids.
    api = FastAPI(title="Ledgerhand", docs_url=None, redoc_url=None, openapi_url=None)
    api.state.service = service
    api.add_middleware(Guards)
    errors.install(api)
    api.include_router(routes.router)
    api.include_router(signing_in.router)
    api.add_api_route("/healthz", _healthz)
    mount(api)
    return api


async def _healthz() -> dict[str, str]:
    return {"status": "ok"}
