"""Checks a service's configuration, its database and each company's connection."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection

from app.api.companies import RETURN_PATH
from app.firm.connecting import NO_KEYS
from app.firm.staff import has_admin
from app.service import Service
from app.settings import Settings
from app.store import people, review
from app.store.companies import Listed, State
from app.store.database import EVERY_COMPANY
from connectors.models import open_model
from connectors.quickbooks import QuickBooksError

_DAY_SECONDS = 86_400
_FEW_DAYS = 14


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "warning", "problem"]
    subject: str
    text: str


def examine(settings: Settings, service: Service) -> Iterator[Finding]:
    yield from _configuration(settings, service)
    with service.database.within(EVERY_COMPANY).reading() as db:
        of_database = [_database(db, is_sqlite=service.database.is_sqlite), _people(db)]
    yield from of_database
    if not (listed := service.listed()):
        yield Finding("warning", "Companies", "None is connected. Sign in, and choose Connect QuickBooks.")
    for company in listed:
        yield _connection(service, company)
        yield from _upkeep(service, company)


def _configuration(settings: Settings, service: Service) -> Iterator[Finding]:
    if service.intuit.has_keys:
        yield Finding("ok", "Intuit", f"The app's keys are set, for {settings.quickbooks}.")
    else:
        yield Finding("problem", "Intuit", NO_KEYS)
    url = settings.url or f"http://localhost:{settings.port}"
    if settings.quickbooks == "production" and not url.startswith("https://"):
        yield Finding("problem", "Address", "Intuit returns production users only to https. Set LEDGERHAND_URL.")
    elif not settings.url and settings.host not in ("127.0.0.1", "localhost", "::1"):
        yield Finding("warning", "Address", "It listens beyond loopback. Put TLS in front, and set LEDGERHAND_URL.")
    else:
        yield Finding("ok", "Address", f"The Intuit app must list the redirect URI {url}{RETURN_PATH}")
    try:
        model = open_model(settings.model)
        yield Finding("ok", "Model", f"{model.name} is configured (not called)." if model else "None: shorthand only.")
    except ValueError as error:
        yield Finding("problem", "Model", str(error))


def _database(db: Connection, *, is_sqlite: bool) -> Finding:
    if is_sqlite:
        if (result := db.exec_driver_sql("PRAGMA quick_check").scalar()) != "ok":
            return Finding("problem", "Database", f"SQLite found damage ({result}). Restore a backup.")
        return Finding("ok", "Database", "SQLite, intact and up to date.")
    if not is_row_security_on(db):
        return Finding("problem", "Database", NO_ROW_SECURITY)
    return Finding("ok", "Database", "PostgreSQL, up to date, with row-level security.")


NO_ROW_SECURITY = "This PostgreSQL role bypasses row-level security. Use one that is neither superuser nor BYPASSRLS."


def is_row_security_on(db: Connection) -> bool:
    return bool(db.exec_driver_sql("SELECT row_security_active('cards')").scalar())


def _people(db: Connection) -> Finding:
    active = [person for person in people.everyone(db) if person.is_active]
    if not any(person.is_firm_admin and person.password_hash for person in active):
        return Finding("warning", "People", "No firm admin can sign in yet. `ledgerhand serve` prints a set-up link.")
    return Finding("ok", "People", f"{len(active)} active.")


def _connection(service: Service, company: Listed) -> Finding:
    if company.state == State.DISCONNECTED:
        return Finding("warning", company.name, "Disconnected by an admin.")
    try:
        service.company(company.id).quickbooks.company_info()
        expiry = service.grant_of(company.id).load().refresh_expires_at
    except QuickBooksError as error:
        return Finding(
            "problem", company.name, f"{error}{f' (intuit_tid {error.intuit_tid})' if error.intuit_tid else ''}"
        )
    if expiry and (days := int(expiry - time.time()) // _DAY_SECONDS) < _FEW_DAYS:
        return Finding("warning", company.name, f"Connected, but Intuit ends the sign-in in {days} days. Reconnect it.")
    return Finding("ok", company.name, "Connected, and QuickBooks answers.")


def _upkeep(service: Service, company: Listed) -> Iterator[Finding]:
    with service.database.within(company.id).reading() as db:
        is_led, troubled = has_admin(db, company.id), review.counts(db, review.Filter([company.id]))["attention"]
    if not is_led:
        yield Finding(
            "warning", company.name, "It has no active admin. A firm admin becomes one by connecting it again."
        )
    if troubled:
        yield Finding("warning", company.name, f"Cards that need attention in the review queue: {troubled}.")
