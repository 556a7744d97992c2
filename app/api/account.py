"""The caller's own account."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from app.api.access import Anyone, InPerson, address_of, public_url, site_of
from app.api.companies import RETURN_PATH
from app.api.people import person_json
from app.api.shapes import ExactJSON, Name, Secret
from app.api.signing_in import with_session
from app.firm import accounts
from app.store import credentials
from app.store.people import Role

router = APIRouter(prefix="/api")


class PasswordChange(BaseModel):
    current: Secret
    new: Secret


class NewToken(BaseModel):
    """`role` is the most that the token may do. An assistant's token opens only the MCP endpoint."""

    name: Name
    role: Role | Literal["assistant"]
    days: Annotated[int, Field(ge=1, le=366)] = 90


@router.get("/me")
async def read_account(request: Request, caller: Anyone) -> ExactJSON:
    intuit = {"has_keys": caller.service.intuit.has_keys, "redirect_uri": public_url(request) + RETURN_PATH}
    return ExactJSON(person_json(caller.person) | {"intuit": intuit})


@router.post("/me/password")
async def change_password(request: Request, caller: InPerson, change: PasswordChange) -> ExactJSON:
    session = await site_of(request).lanes.run(
        "passwords", "", lambda: accounts.change_password(caller, change.current, change.new, address_of(request))
    )
    return with_session(request, ExactJSON({}), session)


@router.get("/me/tokens")
def list_tokens(caller: InPerson) -> ExactJSON:
    with caller.service.database.reading() as db:
        found = credentials.of_person(db, caller.person.id, credentials.TOKENS)
    tokens = [
        {
            "id": token.id,
            "name": token.label,
            "role": "assistant" if token.kind == "assistant" else token.ceiling or "admin",
            "created": token.created_at.isoformat(timespec="seconds"),
            "expires": token.expires_at.isoformat(timespec="seconds"),
        }
        for token in found
    ]
    return ExactJSON({"tokens": tokens})


@router.post("/me/tokens")
def make_token(caller: InPerson, new: NewToken) -> ExactJSON:
    """The only time that the token is shown."""
    role = None if new.role == "assistant" else new.role
    return ExactJSON({"token": accounts.new_token(caller, new.name, role, new.days)})


@router.delete("/me/tokens/{token_id}")
def revoke_token(caller: InPerson, token_id: str) -> ExactJSON:
    accounts.revoke_token(caller, token_id)
    return ExactJSON({})


@router.get("/openapi.json")
def read_openapi(request: Request, _caller: Anyone) -> dict[str, Any]:
    return dict(request.app.openapi())
