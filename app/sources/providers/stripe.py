"""Stripe as a source: its facts, its part of the Sources page, and its exports."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any
from zoneinfo import available_timezones

from app.sources.provider import Field, Provider, Reach, Section, Settings
from app.sources.providers.kept import marked
from app.sources.stripe_reader import StripeReader
from app.store import rules
from connectors.cells import Unreadable, read_tabs
from connectors.sandbox.stripe import key_for
from connectors.stripe import API_URL, DASHBOARD_URL, Stripe, StripeUnavailable
from payload_builders.answers.tables import spell_sums
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.records import name_of
from payload_builders.stripe import accounts
from payload_builders.stripe.booked import MARK, Booked
from payload_builders.stripe.export import from_headings
from payload_builders.stripe.facts import UNCONNECTED
from payload_builders.stripe.objects import Movement, Payout
from payload_builders.stripe.questions import unbooked
from payload_builders.uploads import Upload
from payload_builders.wording import capitalized

NAME = "stripe"
_READ_AFRESH = ("payout", "payouts", "activity", "sales", "balance", "listing", "customers", "invoice")
_LISTS_READ = (
    *("balance_transactions", "payouts", "charges", "refunds", "disputes"),
    *("invoices", "invoice_payments", "subscriptions", "checkout/sessions"),
)
_MEMBERS_KEPT_SECONDS = 900


def _key(reach: Reach) -> str:
    return (reach.settings(NAME) or {}).get("key", "")


@contextmanager
def _plainly() -> Iterator[None]:
    try:
        yield
    except StripeUnavailable as fault:
        raise Refuse(str(fault)) from None


def _reader(key: str, practice_url: str | None, realm: str) -> StripeReader:
    if not key:
        raise Refuse(UNCONNECTED)
    pages = f"{practice_url}/stripe/{realm}" if practice_url else DASHBOARD_URL + "/test" * ("_test_" in key)
    return StripeReader(Stripe(key, practice_url or API_URL), pages)


def _afresh(method: str, reach: Reach, **params: str) -> Any:
    with _plainly():
        reader = _reader(_key(reach), reach.surroundings.practice_url, reach.books.info.get("Id", ""))
        return getattr(reader, method)(**params)


@lru_cache(maxsize=64)
def _kept_members(key: str, practice_url: str | None, payout: str, _era: int) -> tuple[Movement, ...]:
    return tuple(_reader(key, practice_url, "").members(payout))


def members(reach: Reach, payout: str) -> tuple[Movement, ...]:
    """An itemized payout's rows never change, and each question and the confirmation would read them all again."""
    with _plainly():
        era = int(time.monotonic()) // _MEMBERS_KEPT_SECONDS
        return _kept_members(_key(reach), reach.surroundings.practice_url, payout, era)


def settings(reach: Reach) -> dict[str, str]:
    """Builders never see the key."""
    saved = {name: value for name, value in (reach.settings(NAME) or {}).items() if value}
    has_key = bool(saved.pop("key", None))
    return saved | ({"connected": "yes"} if has_key else {})


def unbooked_payouts(reach: Reach, first: str, last: str) -> tuple[Payout, ...] | None:
    """By arrival date, oldest first. None if the company has no Stripe connection."""
    if not _key(reach):
        return None
    booked = Booked(reach.books, marked(reach, MARK))
    return tuple(unbooked(booked, _afresh("payouts", reach, first=first, last=last), partial(members, reach)))


def _suggestions(reach: Reach) -> dict[str, str]:
    with reach.database.reading() as db:
        agreed = accounts.usable(reach.books, accounts.remembered(rules.of_company(db, reach.company_id)))
    found = {role: agreed.get(role) or accounts.suggested(reach.books, role) for role in accounts.ROLES}
    return {role: account["Id"] for role, account in found.items() if account}


def _fields(reach: Reach) -> list[Field]:
    suggestions = _suggestions(reach)
    hint = (
        "A restricted key that can read the balance, payouts, charges, refunds, disputes, customers, invoices, "
        "subscriptions and Checkout sessions. Leave it empty to book from exports only."
    )
    zones = [(name, name) for name in sorted(available_timezones())]
    zone = str(accounts.usual_zone(reach.books))
    return [
        Field("key", "API key", "secret", hint),
        Field("zone", "Time zone", "choice", "Decides which month a charge falls in.", zones, zone),
        *(
            Field(
                name,
                f"{capitalized(role.label)} account",
                "choice",
                "" if name in suggestions else "If this is empty, the chat asks when it is first needed.",
                [(one["Id"], name_of(one)) for one in accounts.fitting(reach.books, name)],
                suggestions.get(name, ""),
            )
            for name, role in accounts.ROLES.items()
        ),
    ]


def _check(reach: Reach) -> str:
    """Reads one of each list, so that a missing permission shows now and not at month end."""
    accounts.check_apart(accounts.usable(reach.books, settings(reach)))
    if not _key(reach):
        return "There is no key, so payouts are booked from attached exports."
    with _plainly():
        stripe = Stripe(_key(reach), reach.surroundings.practice_url or API_URL)
        for path in _LISTS_READ:
            stripe.get(path, limit=1)
    held = _afresh("balance", reach)
    total = spell_sums((currency, amount) for currency, parts in held.items() for amount in parts.values())
    return f"Stripe's balance is {total or 'zero'}."


def _demo(reach: Reach, company: Record) -> Settings | None:
    return {"key": key_for(company["CompanyInfo"]["Id"])} | _suggestions(reach) if "Stripe" in company else None


def _words_for(upload: Upload) -> str | None:
    try:
        (tab, *_) = read_tabs(upload.content)
    except Unreadable:
        return None
    return "book stripe export" if from_headings(tab.rows) else None


_FACTS: dict[str, Callable[..., Any]] = {f"stripe_{method}": partial(_afresh, method) for method in _READ_AFRESH}
PROVIDER = Provider(
    _FACTS | {"stripe_members": members, "stripe_settings": settings, "stripe_unbooked_payouts": unbooked_payouts},
    Section(NAME, "Stripe", "Books payouts through a clearing account. Stripe is only read.", _fields, _check, _demo),
    _words_for,
)
