"""Who is asking, and what they may do. Every way in to a company's data goes through `Caller.member_of`."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from app.company import Company
from app.problems import Forbidden, NotFound, SignedOut
from app.store import credentials, people
from app.store.activity import Actor
from app.store.credentials import Credential, Kind
from app.store.database import EVERY_COMPANY, Database
from app.store.people import ROLES, Person, Role, Seat

if TYPE_CHECKING:
    from app.service import Service


@dataclass(frozen=True)
class Member:
    """A person at work in one company, whose database shows them nothing else."""

    company: Company
    person_id: str
    actor: Actor
    role: Role

    def may(self, role: Role) -> bool:
        return ROLES.index(self.role) >= ROLES.index(role)

    def require(self, role: Role) -> None:
        if not self.may(role):
            raise Forbidden(
                f"That needs the {role} role in {self.company.name}, and you are acting as {self.role}. "
                "Ask one of the company's admins."
            )


@dataclass(frozen=True)
class Caller:
    """`seats` hold the roles that apply, which a token may have lowered."""

    service: "Service"
    person: Person
    credential: Credential
    seats: Mapping[str, Seat]

    @property
    def actor(self) -> Actor:
        kind, label = self.credential.kind, self.credential.label
        via = "panel" if kind == "session" else f"{'assistant' if kind == 'assistant' else 'token'} “{label}”"
        return Actor(self.person.id, self.person.name, self.person.email, via)

    @property
    def database(self) -> Database:
        """For reading across this person's companies."""
        return self.service.database.within(EVERY_COMPANY, self.person.id)

    def member_of(self, company_id: str, role: Role = "viewer") -> Member:
        if company_id not in self.seats:
            raise NotFound("There is no such company among yours. GET /api/companies lists them.")
        company = replace(
            self.service.company(company_id),
            database=self.service.database.within(company_id, self.person.id),
            other_names=[seat.company_name for other, seat in self.seats.items() if other != company_id],
        )
        member = Member(company, self.person.id, self.actor, self.seats[company_id].role)
        member.require(role)
        return member

    def at_most(self, ceiling: Role) -> "Caller":
        lowered = {
            one: replace(seat, role=min(seat.role, ceiling, key=ROLES.index)) for one, seat in self.seats.items()
        }
        return replace(self, seats=lowered)


def identify(service: "Service", secret: str, kinds: Collection[Kind]) -> Caller:
    with service.database.within(EVERY_COMPANY).reading() as db:
        credential = credentials.identify(db, secret, kinds)
        if credential and credential.person_id:
            person, seats = people.with_seats(db, credential.person_id)
            if person.is_active:
                caller = Caller(service, person, credential, seats)
                return caller.at_most(credential.ceiling) if credential.ceiling else caller
    raise SignedOut("Sign in, or send a valid bearer token.")
