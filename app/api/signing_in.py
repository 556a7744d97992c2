"""Trades a sign-in link, or an API token, for a browser session."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import RedirectResponse

from app.api.access import SESSION_COOKIE
from app.service import Service
from app.store import credentials

router = APIRouter()


@router.get("/signin")
def sign_in(request: Request, token: str = "") -> RedirectResponse:
    service: Service = request.app.state.service
    with service.database.reading() as db:
        if not credentials.identify(db, token, ["link", "token"]):
            raise HTTPException(401, "This sign-in link is wrong or has expired. Restart Ledgerhand for a new one.")
    response = RedirectResponse("/", 303)
    response.set_cookie(
        SESSION_COOKIE,
        service.issue("session"),
        max_age=int(credentials.LIFETIMES["session"].total_seconds()),
        secure=request.url.scheme == "https",
        httponly=True,
        samesite="strict",
    )
    return response
