"""The firm's people, for a firm admin."""

from fastapi import APIRouter, Request
from pydantic import BaseModel

from app.api.access import FirmAdmin, public_url
from app.api.shapes import Email, ExactJSON, Name
from app.firm import staff
from app.store import people
from app.store.people import Person
from payload_builders.plan import Record

router = APIRouter(prefix="/api/people")


class NewPerson(BaseModel):
    email: Email
    name: Name
    is_firm_admin: bool = False


class Changes(BaseModel):
    is_firm_admin: bool | None = None
    is_active: bool | None = None


@router.get("")
def list_people(caller: FirmAdmin) -> ExactJSON:
    with caller.service.database.reading() as db:
        return ExactJSON({"people": list(map(person_json, people.everyone(db)))})


@router.post("")
def add_person(request: Request, caller: FirmAdmin, new: NewPerson) -> ExactJSON:
    person, secret = staff.add_person(caller, new.email, new.name, is_firm_admin=new.is_firm_admin)
    return ExactJSON(person_json(person) | {"link": staff.join_link(public_url(request), secret)})


@router.patch("/{person_id}")
def change_person(caller: FirmAdmin, person_id: str, changes: Changes) -> ExactJSON:
    staff.change_person(caller, person_id, changes.model_dump(exclude_none=True))
    return ExactJSON({})


@router.post("/{person_id}/link")
def new_link(request: Request, caller: FirmAdmin, person_id: str) -> ExactJSON:
    return ExactJSON({"link": staff.join_link(public_url(request), staff.new_link(caller, person_id))})


def person_json(person: Person) -> Record:
    shown = {name: getattr(person, name) for name in ("id", "email", "name", "is_firm_admin", "is_active")}
    return shown | {"has_password": bool(person.password_hash)}
