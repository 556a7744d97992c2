"""What admins do to other people: add them, send a new link, switch them off, and give them roles."""

import logging

from sqlalchemy import Connection

from app.firm.callers import Caller, Member
from app.problems import Conflict, NotFound
from app.store import activity, credentials, people
from app.store.people import Person, Role

log = logging.getLogger(__name__)


def add_person(caller: Caller, email: str, name: str, *, is_firm_admin: bool) -> tuple[Person, str]:
    """The person, and the secret of the link with which they choose a password."""
    with caller.service.database.writing() as db:
        if people.by_email(db, email):
            raise Conflict(f"{email} is already here. Make a new link for them if they can't sign in.")
        person = people.add(db, email, name, is_firm_admin=is_firm_admin)
        secret = invite(db, person)
    log.info("Person added.", extra={"person": caller.person.id, "subject": person.id})
    return person, secret


def invite(db: Connection, person: Person) -> str:
    """Ends any earlier link. The present password works until this one is used."""
    if not person.is_active:
        raise Conflict(f"{person.name} is switched off. Switch them on first.")
    credentials.revoke_all(db, person.id, ["invitation"])
    return credentials.issue(db, "invitation", person.id)


def join_link(url: str, secret: str) -> str:
    # Browsers don't send what follows the #, so the secret reaches no proxy's log.
    return f"{url}/join#{secret}"


def new_link(caller: Caller, person_id: str) -> str:
    with caller.service.database.writing() as db:
        secret = invite(db, _person(db, person_id))
    log.info("Password link made.", extra={"person": caller.person.id, "subject": person_id})
    return secret


def change_person(caller: Caller, person_id: str, changes: dict[str, bool]) -> None:
    with caller.service.database.writing() as db:
        _person(db, person_id)
        if changes:
            people.change(db, person_id, **changes)
        if not any(one.is_firm_admin and one.is_active for one in people.everyone(db)):
            raise Conflict("The firm needs an admin. Make someone else one first.")
        if changes.get("is_active") is False:
            credentials.revoke_all(db, person_id)
    log.info("Person changed.", extra={"person": caller.person.id, "subject": person_id, **changes})


def give_role(admin: Member, email: str, role: Role) -> None:
    with admin.company.database.writing() as db:
        if not (person := people.by_email(db, email)):
            raise NotFound(f"Nobody here has the address {email}. A firm admin adds people, under People.")
        _set_role(db, admin, person, role)


def remove_member(admin: Member, person_id: str) -> None:
    with admin.company.database.writing() as db:
        listed = {person.id: person for person, _ in people.members(db, admin.company.id)}
        if person_id not in listed:
            raise NotFound("That person is not in this company.")
        _set_role(db, admin, listed[person_id], None)


def has_admin(db: Connection, company_id: str) -> bool:
    return any(role == "admin" and person.is_active for person, role in people.members(db, company_id))


def _set_role(db: Connection, admin: Member, person: Person, role: Role | None) -> None:
    # Logged first, since an admin who leaves can no longer write to the company.
    summary = f"{person.name} is now {role}." if role else f"{person.name} was taken out of the company."
    activity.record(db, admin.company.id, "role", admin.actor, summary, email=person.email, role=role)
    people.set_role(db, admin.company.id, person.id, role)
    if not has_admin(db, admin.company.id):
        raise Conflict("The company needs an admin. Make someone else one first.")


def _person(db: Connection, person_id: str) -> Person:
    if person := people.find(db, person_id):
        return person
    raise NotFound("There is no such person.")
