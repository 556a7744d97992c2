"""The ways to get a browser session, and to end one."""

from typing import TypeVar

from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel

from app.api.access import SESSION_COOKIE, InPerson, address_of, from_our_page, public_url, site_of
from app.api.shapes import Email, ExactJSON, Name, Secret
from app.firm import accounts
from app.store import credentials

router = APIRouter(prefix="/api")
_FROM_OUR_PAGE = [Depends(from_our_page)]

R = TypeVar("R", bound=Response)


class SignIn(BaseModel):
    email: Email
    password: Secret


class Link(BaseModel):
    secret: Secret


class Joining(Link):
    """The first admin gives an email address and a name. Others were given theirs."""

    password: Secret
    email: Email | None = None
    name: Name | None = None


@router.post("/session", dependencies=_FROM_OUR_PAGE)
async def sign_in(request: Request, given: SignIn) -> ExactJSON:
    site = site_of(request)
    session = await site.lanes.run(
        "passwords",
        "",
        lambda: accounts.sign_in(site.service.database, given.email, given.password, address_of(request)),
    )
    return with_session(request, ExactJSON({}), session)


@router.delete("/session")
def sign_out(caller: InPerson) -> ExactJSON:
    with caller.service.database.writing() as db:
        credentials.revoke(db, caller.credential.id)
    response = ExactJSON({})
    response.delete_cookie(SESSION_COOKIE)
    return response


@router.post("/join/check", dependencies=_FROM_OUR_PAGE)
def check_link(request: Request, link: Link) -> ExactJSON:
    person = accounts.invitee(site_of(request).service.database, link.secret)
    return ExactJSON({"person": person and {"name": person.name, "email": person.email}})


@router.post("/join", dependencies=_FROM_OUR_PAGE)
async def join(request: Request, given: Joining) -> ExactJSON:
    site = site_of(request)
    session = await site.lanes.run(
        "passwords",
        "",
        lambda: accounts.join(site.service.database, given.secret, given.password, given.email, given.name),
    )
    return with_session(request, ExactJSON({}), session)


def with_session(request: Request, response: R, session: str) -> R:
    response.set_cookie(
        SESSION_COOKIE,
        session,
        max_age=int(credentials.LIFETIMES["session"].total_seconds()),
        secure=request.url.scheme == "https" or public_url(request).startswith("https://"),
        httponly=True,
        samesite="strict",
    )
    return response
