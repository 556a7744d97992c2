"""Connecting a company through Intuit's OAuth, reconnecting it, and disconnecting it."""

import json
import logging
from contextlib import closing
from typing import TYPE_CHECKING

from app.firm.callers import Caller, Member
from app.firm.staff import has_admin
from app.problems import Conflict, Forbidden
from app.store import activity, cards, companies, credentials, people
from app.store.activity import Actor
from app.store.companies import State
from app.store.database import EVERY_COMPANY
from connectors.quickbooks import Grant, GrantRefused, OAuth, QuickBooks, QuickBooksError, StaticToken

if TYPE_CHECKING:
    from app.service import Service

log = logging.getLogger(__name__)

NO_KEYS = "Ledgerhand has no Intuit app keys. Set LEDGERHAND_CLIENT_ID and LEDGERHAND_CLIENT_SECRET, and restart it."
_AGAIN = "Nothing was connected. Start again from Companies."


def begin(caller: Caller, redirect_uri: str, company_id: str | None = None) -> str:
    """Where to send the browser. The state works once, in this session, and for this company if one is named."""
    oauth = _oauth(caller.service)
    bound_to = json.dumps([caller.credential.id, redirect_uri, company_id])
    with caller.service.database.writing() as db:
        state = credentials.issue(db, "state", caller.person.id, label=bound_to)
    return oauth.authorization_url(redirect_uri, state)


def finish(caller: Caller, state: str, code: str, realm: str) -> str:
    """Takes what Intuit sent back, and gives the company's ID."""
    service = caller.service
    redirect_uri = _redeem(caller, state, realm)
    try:
        grant = _oauth(service).exchange(code, redirect_uri)
        # The realm came through the browser. Reading the company proves that the tokens are for it.
        tokens = StaticToken(grant.access_token)
        with closing(
            QuickBooks(service.intuit.oauth.endpoints.api, realm, tokens, limits=service.intuit.limits)
        ) as quickbooks:
            name = str(quickbooks.company_info().get("CompanyName") or f"Company {realm}")
    except GrantRefused:
        raise Conflict(f"Intuit's authorization was already used, or has expired. {_AGAIN}") from None
    except QuickBooksError as error:
        raise Conflict(f"{error} {_AGAIN}") from None
    company_id = install(service, realm, name, grant, caller.actor)
    service.warm_later([company_id])
    return company_id


def install(service: "Service", realm: str, name: str, grant: Grant, admin: Actor) -> str:
    """Keeps the tokens and makes the person an admin. A known company keeps its cards, members and log."""
    with service.database.within(EVERY_COMPANY).writing() as db:
        company_id = companies.register(db, realm, name)
    stored = service.grant_of(company_id)
    with stored.database.writing() as db:
        stored.keep(db, grant)
        people.set_role(db, company_id, str(admin.id), "admin")
        cards.hasten(db, company_id)
        activity.record(db, company_id, "connection", admin, "Connected to QuickBooks.")
    return company_id


def disconnect(service: "Service", admin: Member) -> bool:
    """Forgets the tokens in any case, and says whether Intuit confirmed that they are revoked."""
    stored = service.grant_of(admin.company.id)
    try:
        service.intuit.oauth.revoke(stored.load().refresh_token)
        is_revoked = True
    except QuickBooksError as error:
        log.warning("Tokens could not be revoked. %s", error, extra={"intuit_tid": error.intuit_tid})
        is_revoked = False
    with admin.company.database.writing() as db:
        stored.forget(db, State.DISCONNECTED)
        activity.record(db, admin.company.id, "connection", admin.actor, "Disconnected.", revoked=is_revoked)
    return is_revoked


def _redeem(caller: Caller, state: str, realm: str) -> str:
    """Uses the state up, checks that this person may connect this realm, and gives the redirect URI."""
    with caller.service.database.within(EVERY_COMPANY).writing() as db:
        found = credentials.identify(db, state, ["state"])
        session_id, redirect_uri, company_id = json.loads(found.label) if found else (None, "", None)
        if not found or session_id != caller.credential.id:
            raise Forbidden(f"This authorization was not started in this session, or took too long. {_AGAIN}")
        credentials.revoke(db, found.id)
        known = companies.by_realm(db, realm)
        is_anothers = known and has_admin(db, known.id)
    if company_id and not (known and known.id == company_id):
        raise Conflict(f"You chose another company at Intuit than the one being reconnected. {_AGAIN}")
    seat = caller.seats.get(known.id) if known else None
    if not (seat and seat.role == "admin") and (is_anothers or not caller.person.is_firm_admin):
        raise Forbidden("That company is already here, and only its own admins can reconnect it. Ask one of them.")
    return str(redirect_uri)


def _oauth(service: "Service") -> OAuth:
    if not service.intuit.has_keys:
        raise Conflict(NO_KEYS)
    return service.intuit.oauth
