"""The HTTP API, the MCP endpoint, and the pages that use the API."""

from fastapi import FastAPI

from app.api import (
    account,
    activity,
    assistants,
    cards,
    companies,
    composing,
    documents,
    errors,
    health,
    live,
    people,
    review,
    signing_in,
    sources,
    tables,
    threads,
)
from app.api.access import Site
from app.api.guards import Guards
from app.api.lanes import Lanes
from app.panel import mount
from app.service import Service


def create_api(service: Service, *, url: str | None = None, metrics_token: str | None = None) -> FastAPI:
    """`url` is the address that people use, if a proxy makes it differ from the one that requests name."""
    # FastAPI's documentation pages load their scripts from a CDN, which the content policy forbids.
    api = FastAPI(title="Ledgerhand", docs_url=None, redoc_url=None, openapi_url=None)
    api.state.site = Site(service, Lanes(), url, metrics_token)
    api.add_middleware(Guards)
    errors.install(api)
    for part in (
        threads,
        tables,
        composing,
        sources,
        documents,
        cards,
        review,
        live,
        activity,
        companies,
        people,
        account,
        signing_in,
        health,
        assistants,
    ):
        api.include_router(part.router)
    mount(api)
    return api
