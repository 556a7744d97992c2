"""A person's own account: the first admin, joining by link, signing in, passwords and API tokens."""

import logging
from datetime import timedelta

from sqlalchemy import Connection

from app.firm import passwords
from app.firm.callers import Caller
from app.problems import Conflict, Forbidden, NotFound, Problem, SignedOut, TooMany
from app.store import attempts, credentials, people
from app.store.credentials import TOKENS, Kind
from app.store.database import Database
from app.store.people import Person, Role

log = logging.getLogger(__name__)

# Wrong passwords in a window. The first limit stops a guesser without locking the owner out from elsewhere.
PER_ACCOUNT_AND_ADDRESS, PER_ACCOUNT, PER_ADDRESS = 5, 25, 50
LOCAL_EMAIL = "demo@example.com"
_MOST_TOKENS = 50
_DEAD_LINK = "This link is wrong, used or expired. Ask a firm admin, or whoever runs the service, for a new one."


def setup_secret(database: Database) -> str | None:
    """For the link that makes the first admin, while there is nobody. Otherwise the first visitor could take over."""
    with database.writing() as db:
        return None if people.any_exist(db) else credentials.issue(db, "setup", None)


def invitee(database: Database, secret: str) -> Person | None:
    """Whom a link is for. The first admin's is for nobody yet."""
    with database.reading() as db:
        return _invitee(db, secret)


def join(database: Database, secret: str, password: str, email: str | None, name: str | None) -> str:
    """Uses the link up, sets the password, and gives a session."""
    if known := invitee(database, secret):
        email, name = known.email, name or known.name
    if not (email and name):
        raise Problem("Give your name and your email address.")
    password_hash = passwords.hash_new(password, email)
    with database.writing() as db:
        person = _invitee(db, secret) or people.add(db, email, name, is_firm_admin=True)
        credentials.revoke_all(db, person.id)
        people.change(db, person.id, password_hash=password_hash, name=name)
        session = credentials.issue(db, "session", person.id)
    log.info("Password set by link.", extra={"person": person.id})
    return session


def sign_in(database: Database, email: str, password: str, address: str) -> str:
    if not (person := _checked(database, email, password, address)):
        raise SignedOut("That email address and password don't match an account. Check both, and try again.")
    log.info("Signed in.", extra={"person": person.id, "address": address})
    with database.writing() as db:
        if people.find(db, person.id) != person:
            raise SignedOut("This account has just changed. Sign in again.")
        return credentials.issue(db, "session", person.id)


def local_admin(db: Connection) -> Person:
    """The demo's person, who has no password. `ledgerhand serve` never makes one."""
    person = people.by_email(db, LOCAL_EMAIL) or people.add(db, LOCAL_EMAIL, "Demo admin")
    people.change(db, person.id, is_firm_admin=True, is_active=True)
    return person


def local_token(db: Connection, admin: Person) -> str:
    """Each start makes one, and only the newest few are kept."""
    for old in credentials.of_person(db, admin.id, ["demo"])[:-4]:
        credentials.revoke(db, old.id)
    return credentials.issue(db, "demo", admin.id, label="Ready file")


def sign_in_by_link(database: Database, secret: str) -> str | None:
    """Only the demo makes such links."""
    with database.writing() as db:
        link = credentials.identify(db, secret, ["link", "demo"])
        return credentials.issue(db, "session", link.person_id) if link else None


def change_password(caller: Caller, current: str, new: str, address: str) -> str:
    """Ends every session, and gives a new one."""
    database, person = caller.service.database, caller.person
    if person.password_hash and not _checked(database, person.email, current, address):
        raise Forbidden("That is not your present password.")
    password_hash = passwords.hash_new(new, person.email)
    with database.writing() as db:
        people.change(db, person.id, password_hash=password_hash)
        credentials.revoke_all(db, person.id, ["session", "invitation"])
        session = credentials.issue(db, "session", person.id)
    log.info("Password changed.", extra={"person": person.id})
    return session


def new_token(caller: Caller, name: str, role: Role | None, days: int) -> str:
    """With no role, the token is an assistant's."""
    kind: Kind = "token" if role else "assistant"
    with caller.service.database.writing() as db:
        if len(credentials.of_person(db, caller.person.id, TOKENS)) >= _MOST_TOKENS:
            raise Conflict(f"You have {_MOST_TOKENS} tokens, which is the limit. Revoke one first.")
        secret = credentials.issue(db, kind, caller.person.id, label=name, ceiling=role, lifetime=timedelta(days=days))
    log.info("Token made.", extra={"person": caller.person.id, "role": role or kind})
    return secret


def revoke_token(caller: Caller, token_id: str) -> None:
    with caller.service.database.writing() as db:
        if token_id not in [token.id for token in credentials.of_person(db, caller.person.id, TOKENS)]:
            raise NotFound("You have no such token.")
        credentials.revoke(db, token_id)
    log.info("Token revoked.", extra={"person": caller.person.id})


def _invitee(db: Connection, secret: str) -> Person | None:
    if not (link := credentials.identify(db, secret, ["invitation" if people.any_exist(db) else "setup"])):
        raise SignedOut(_DEAD_LINK)
    return people.find(db, link.person_id)


def _checked(database: Database, email: str, password: str, address: str) -> Person | None:
    # People type passwords into the email box, so what was typed there is kept only as a hash.
    account = credentials.hashed(email)
    limits = {f"{account} {address}": PER_ACCOUNT_AND_ADDRESS, account: PER_ACCOUNT, f"from {address}": PER_ADDRESS}
    with database.writing() as db:
        attempt_id, person = attempts.begin(db, limits), people.by_email(db, email)
    if not attempt_id:
        seconds = int(attempts.WINDOW.total_seconds())
        raise TooMany(f"Too many wrong passwords. Wait {seconds // 60} minutes, then try again.", seconds)
    if not passwords.matches(password, person.password_hash if person and person.is_active else None):
        log.warning("Wrong password.", extra={"person": person and person.id, "address": address})
        return None
    with database.writing() as db:
        attempts.forgive(db, attempt_id)
    return person
