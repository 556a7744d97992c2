"""For whatever runs the service: is it alive, can it work, and how is it doing?"""

import hmac

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from app.api.access import bearer_token, site_of
from app.api.shapes import ExactJSON
from app.problems import SignedOut
from app.store import cards
from app.store.columns import now
from app.store.companies import State
from app.store.database import EVERY_COMPANY
from app.watching import metrics

router = APIRouter()


@router.get("/healthz")
async def is_alive() -> ExactJSON:
    return ExactJSON({"status": "ok"})


@router.get("/readyz")
def is_ready(request: Request) -> ExactJSON:
    """QuickBooks is left out: another replica would reach it no better."""
    service = site_of(request).service
    with service.database.reading() as db:
        db.exec_driver_sql("SELECT 1 FROM people LIMIT 1")
    if not service.posters.is_running:
        return ExactJSON({"detail": "This replica is not posting cards."}, 503)
    return ExactJSON({"status": "ok"})


@router.get("/metrics")
def read_metrics(request: Request) -> Response:
    site, given = site_of(request), bearer_token(request) or ""
    if not (site.metrics_token and hmac.compare_digest(given.encode(), site.metrics_token.encode())):
        raise SignedOut("Set LEDGERHAND_METRICS_TOKEN, and send it as a bearer token.")
    with site.service.database.within(EVERY_COMPANY).reading() as db:
        count, oldest = cards.backlog(db)
    metrics.BACKLOG.set(count)
    metrics.OLDEST.set((now() - oldest).total_seconds() if oldest else 0)
    states = [company.state for company in site.service.listed()]
    for state in State:
        metrics.COMPANIES.labels(state).set(states.count(state))
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
