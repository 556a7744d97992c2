"""Who is asking, and about which company."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from app.company import Company
from app.service import Service
from app.store import credentials

SESSION_COOKIE = "ledgerhand_session"


@dataclass(frozen=True)
class Caller:
    """`id` is that of the token or session that was shown."""

    id: str
    service: Service

    def company(self, company_id: str) -> Company:
        if company := self.service.companies.get(company_id):
            return company
        raise HTTPException(404, "There is no such company. GET /api/companies lists them.")


def authenticate(request: Request) -> Caller:
    service: Service = request.app.state.service
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    by_token = scheme.lower() == "bearer"
    secret = token.strip() if by_token else request.cookies.get(SESSION_COOKIE, "")
    with service.database.reading() as db:
        credential_id = credentials.identify(db, secret, ["token" if by_token else "session"])
    if not credential_id:
        detail = "Sign in with the link that Ledgerhand printed when it started, or send a valid bearer token."
        raise HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
    if not by_token and request.method not in ("GET", "HEAD") and not _is_from_our_page(request):
        raise HTTPException(403, "With a session cookie, send the header X-Ledgerhand: 1 from the panel's own origin.")
    return Caller(credential_id, service)


def _is_from_our_page(request: Request) -> bool:
    """Other ports of this host count as the same site, so the cookie's SameSite is not enough."""
    origin = request.headers.get("origin", "").partition("://")[2]
    return request.headers.get("x-ledgerhand") == "1" and origin == request.headers.get("host")


Authenticated = Annotated[Caller, Depends(authenticate)]
