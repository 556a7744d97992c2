"""Companies: their connection to QuickBooks, their members and their settings."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from app.api.access import Admin, Anyone, FirmAdmin, InPerson, public_url, site_of
from app.api.shapes import Email, ExactJSON, Secret
from app.cards.approval import Policy, policy_of
from app.firm import connecting, staff
from app.store import activity, companies, people
from app.store.people import Role
from connectors.quickbooks import pages

RETURN_PATH = "/connected"

router = APIRouter(prefix="/api")


class Authorization(BaseModel):
    state: Secret
    code: Secret
    realm: Annotated[str, Field(pattern=r"^[0-9A-Za-z_-]{1,64}$")]


class Seating(BaseModel):
    email: Email
    role: Role


@router.get("/companies")
def list_companies(caller: Anyone) -> ExactJSON:
    with caller.database.reading() as db:
        found = companies.listing(db, caller.seats.keys())
    listed = [
        {
            "id": one.id,
            "name": one.name,
            "realm": one.realm,
            "site": pages.site_of(caller.service.intuit.oauth.endpoints, one.realm),
            "currency": one.currency,
            "role": caller.seats[one.id].role,
            "connection": one.state,
            "connection_since": one.state_since.isoformat(timespec="seconds"),
            "settings": policy_of(one).model_dump(mode="json"),
        }
        for one in found
    ]
    return ExactJSON({"companies": listed})


@router.post("/connections")
def begin_connecting(request: Request, caller: FirmAdmin) -> ExactJSON:
    return ExactJSON({"url": connecting.begin(caller, public_url(request) + RETURN_PATH)})


@router.post("/connections/finish")
async def finish_connecting(request: Request, caller: InPerson, given: Authorization) -> ExactJSON:
    """Intuit returns to a page that calls this, since a redirect from another site carries no session cookie."""
    company_id = await site_of(request).lanes.run(
        "connecting", caller.person.id, lambda: connecting.finish(caller, given.state, given.code, given.realm)
    )
    return ExactJSON({"company": company_id})


@router.post("/companies/{company_id}/reconnect")
def begin_reconnecting(request: Request, admin: Admin, caller: InPerson) -> ExactJSON:
    return ExactJSON({"url": connecting.begin(caller, public_url(request) + RETURN_PATH, admin.company.id)})


@router.post("/companies/{company_id}/disconnect")
async def disconnect(request: Request, admin: Admin) -> ExactJSON:
    site = site_of(request)
    revoked = await site.lanes.run("connecting", admin.company.id, lambda: connecting.disconnect(site.service, admin))
    return ExactJSON({"revoked": revoked})


@router.put("/companies/{company_id}/settings")
def change_settings(admin: Admin, policy: Policy) -> ExactJSON:
    second, cap = policy.second_person_above, policy.auto_approve_up_to
    summary = (
        f"Second person: {'off' if second is None else f'above {second:,.2f}'}. "
        f"Auto-approve: {'off' if cap is None else f'up to {cap:,.2f}'}."
    )
    with admin.company.database.writing() as db:
        companies.change(db, admin.company.id, policy=policy.model_dump_json())
        activity.record(db, admin.company.id, "settings", admin.actor, summary)
    return ExactJSON(policy.model_dump(mode="json"))


@router.get("/companies/{company_id}/members")
def list_members(admin: Admin) -> ExactJSON:
    with admin.company.database.reading() as db:
        found = people.members(db, admin.company.id)
    members = [
        {"id": one.id, "name": one.name, "email": one.email, "is_active": one.is_active, "role": role}
        for one, role in found
    ]
    return ExactJSON({"members": members})


@router.put("/companies/{company_id}/members")
def give_role(admin: Admin, seating: Seating) -> ExactJSON:
    staff.give_role(admin, seating.email, seating.role)
    return ExactJSON({})


@router.delete("/companies/{company_id}/members/{person_id}")
def remove_member(admin: Admin, person_id: str) -> ExactJSON:
    staff.remove_member(admin, person_id)
    return ExactJSON({})
