"""What a route asks of its caller. Each route names one of these as a parameter."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from app.api.lanes import Lanes
from app.firm import callers
from app.firm.callers import Caller, Member
from app.problems import Forbidden
from app.service import Service
from app.store.people import Role

SESSION_COOKIE = "ledgerhand_session"


@dataclass(frozen=True)
class Site:
    service: Service
    lanes: Lanes
    url: str | None
    metrics_token: str | None


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def public_url(request: Request) -> str:
    return site_of(request).url or str(request.base_url).rstrip("/")


def address_of(request: Request) -> str:
    return request.client.host if request.client else "unknown"


def bearer_token(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def from_our_page(request: Request) -> None:
    """Other ports of this host count as the same site, so the cookie's SameSite is not enough."""
    origin = request.headers.get("origin", "")
    is_ours = origin == site_of(request).url or origin.partition("://")[2] == request.headers.get("host")
    if not (is_ours and request.headers.get("x-ledgerhand") == "1"):
        raise Forbidden("From a browser, send the header X-Ledgerhand: 1 from the service's own origin.")


def _caller(request: Request) -> Caller:
    service, token = site_of(request).service, bearer_token(request)
    if token is not None:
        caller = callers.identify(service, token, ["token", "demo"])
    else:
        caller = callers.identify(service, request.cookies.get(SESSION_COOKIE, ""), ["session"])
        if request.method not in ("GET", "HEAD"):
            from_our_page(request)
    request.state.person = caller.person.id
    return caller


def _in_person(request: Request) -> Caller:
    """A token can't be used to get more tokens, or a password."""
    caller = _caller(request)
    if caller.credential.kind != "session":
        raise Forbidden("An API token can't do that. Sign in to the panel.")
    return caller


def _firm_admin(request: Request) -> Caller:
    caller = _in_person(request)
    if not caller.person.is_firm_admin:
        raise Forbidden("Only a firm admin can do that.")
    return caller


def _member(role: Role) -> Callable[[Request, str], Member]:
    def check(request: Request, company_id: str) -> Member:
        return _caller(request).member_of(company_id, role)

    return check


Anyone = Annotated[Caller, Depends(_caller)]
InPerson = Annotated[Caller, Depends(_in_person)]
FirmAdmin = Annotated[Caller, Depends(_firm_admin)]
Viewer = Annotated[Member, Depends(_member("viewer"))]
Bookkeeper = Annotated[Member, Depends(_member("bookkeeper"))]
Reviewer = Annotated[Member, Depends(_member("reviewer"))]
Admin = Annotated[Member, Depends(_member("admin"))]
