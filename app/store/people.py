"""The firm's people, and the role that each has in each company."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

from sqlalchemy import ColumnElement, Connection, bindparam, select

from app.store.columns import new_id
from app.store.tables import companies, memberships, people

Role = Literal["viewer", "bookkeeper", "reviewer", "admin"]
# Each role may do all that those before it may.
ROLES: tuple[Role, ...] = get_args(Role)

_WITH_SEATS = (
    select(people, memberships.c.company_id, memberships.c.role, companies.c.name.label("company_name"))
    .select_from(people.outerjoin(memberships).outerjoin(companies))
    .where(people.c.id == bindparam("person_id"))
)


@dataclass(frozen=True)
class Person:
    """A firm admin adds people and connects companies, and still sees only the companies that they are in."""

    id: str
    email: str
    name: str
    password_hash: str | None
    is_firm_admin: bool
    is_active: bool


@dataclass(frozen=True)
class Seat:
    role: Role
    company_name: str


def add(db: Connection, email: str, name: str, *, is_firm_admin: bool = False) -> Person:
    person = Person(new_id(), email, name, None, is_firm_admin, True)
    db.execute(people.insert(), vars(person))
    return person


def change(db: Connection, person_id: str, **values: Any) -> None:
    db.execute(people.update().where(people.c.id == person_id).values(**values))


def find(db: Connection, person_id: str | None) -> Person | None:
    return _one(db, people.c.id == person_id)


def by_email(db: Connection, email: str) -> Person | None:
    return _one(db, people.c.email == email)


def everyone(db: Connection) -> list[Person]:
    return [Person(*row) for row in db.execute(select(people).order_by(people.c.name, people.c.id))]


def any_exist(db: Connection) -> bool:
    return db.scalar(select(people.c.id).limit(1)) is not None


def with_seats(db: Connection, person_id: str) -> tuple[Person, dict[str, Seat]]:
    """The seats are by company ID."""
    rows = db.execute(_WITH_SEATS, {"person_id": person_id}).all()
    seats = {row.company_id: Seat(row.role, row.company_name) for row in rows if row.company_id}
    return Person(*rows[0][: len(people.c)]), seats


def members(db: Connection, company_id: str) -> list[tuple[Person, Role]]:
    query = select(people, memberships.c.role).join(memberships).where(memberships.c.company_id == company_id)
    return [(Person(*row[:-1]), row.role) for row in db.execute(query.order_by(people.c.name, people.c.id))]


def set_role(db: Connection, company_id: str, person_id: str, role: Role | None) -> None:
    """None takes the person out of the company."""
    db.execute(memberships.delete().where(memberships.c.company_id == company_id, memberships.c.person_id == person_id))
    if role:
        db.execute(memberships.insert(), {"company_id": company_id, "person_id": person_id, "role": role})


def _one(db: Connection, condition: ColumnElement[bool]) -> Person | None:
    row = db.execute(select(people).where(condition)).first()
    return Person(*row) if row else None
