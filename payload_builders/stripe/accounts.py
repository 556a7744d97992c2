"""The account for each part of Stripe's activity: as saved, else as suggested and agreed to."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NoReturn
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from intents.request import NEW, Request
from intents.tokens import words_of
from payload_builders.answers.tables import currency_of
from payload_builders.books import Books
from payload_builders.catalog import traits_of
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.outcomes import Choice, Refuse
from payload_builders.plan import Record, Rule, Write
from payload_builders.records import name_of
from payload_builders.stripe import facts

_RULE = ("stripe", "accounts")
_KEY = "Stripe account: {}"
_ONE_BY_ONE = "Let me choose each one"
_MOST_OFFERED = 12


@dataclass(frozen=True)
class Role:
    """An account of one of the `types` is suggested if its name has all the words of a hint, the earliest winning.

    Failing that, a new account called `new_name` is, of the first type.
    """

    label: str
    types: tuple[str, ...]
    hints: tuple[str, ...]
    new_name: str | None


_ASSETS, _COSTS = ("Other Current Asset", "Bank", "Other Asset"), ("Expense", "Cost of Goods Sold", "Other Expense")
_DEBTS = ("Other Current Liability", "Long Term Liability")
ROLES = {
    "clearing": Role("clearing", _ASSETS[:2], ("stripe clearing", "stripe balance", "stripe"), "Stripe Clearing"),
    "bank": Role("bank", ("Bank",), ("operating", "checking", "current"), None),
    "sales": Role("sales", ("Income", "Other Income"), ("stripe", "online", "subscription"), "Stripe Sales"),
    "tax": Role("sales tax", _DEBTS[:1], ("stripe tax", "sales tax", "vat", "gst"), "Stripe Sales Tax"),
    "refunds": Role("refunds", ("Income", *_COSTS), ("stripe refund", "refund", "returns"), "Stripe Refunds"),
    "disputes": Role("disputes", (*_COSTS, "Income", _ASSETS[0]), ("dispute", "chargeback"), "Stripe Disputes"),
    "fees": Role("fees", _COSTS, ("stripe fee", "merchant", "processing", "bank fee", "bank charge"), "Stripe Fees"),
    "reserve": Role("reserves", _ASSETS, ("stripe reserve", "merchant reserve"), "Stripe Reserve"),
    "loan": Role("loan", _DEBTS, ("stripe capital", "stripe loan"), "Stripe Capital Loan"),
    "deferred": Role("deferred revenue", _DEBTS, ("deferred rev", "deferred inc", "unearned"), "Deferred Revenue"),
}


def fitting(books: Books, role: str) -> list[Record]:
    """The accounts that could serve, by name."""
    found = [
        one
        for one in books.active("Account")
        if one["AccountType"] in ROLES[role].types
        and currency_of(books, one) == books.home_currency
        and traits_of("Account", one).isdisjoint(("undeposited", "cash"))
    ]
    return sorted(found, key=lambda one: name_of(one).casefold())


def suggested(books: Books, role: str) -> Record | None:
    """Never an account whose name speaks of a narrower role, such as Stripe Reserve for clearing."""
    rivals = {"clearing": ("reserve",), "sales": ("refunds", "disputes"), "bank": ("clearing", "reserve")}.get(role, ())
    others = [hint for rival in rivals for hint in ROLES[rival].hints]
    accounts = [one for one in fitting(books, role) if not any(_has(one, hint) for hint in others)]
    for hint in ROLES[role].hints:
        if found := [one for one in accounts if _has(one, hint)]:
            return found[0] if len(found) == 1 or role != "bank" else None
    return accounts[0] if len(accounts) == 1 and role in ("bank", "sales") else None


def remembered(rules: Iterable[Rule]) -> Record:
    """The account IDs that were agreed to in the chat, by role."""
    return next((rule.value for rule in rules if (rule.kind, rule.key) == _RULE), {})


def usable(books: Books, ids: Mapping[str, str]) -> dict[str, Record]:
    """Leaves out an account that has since been made inactive or changed its type."""
    return {role: one for role in ROLES if ids.get(role) for one in fitting(books, role) if one["Id"] == ids[role]}


def saved(form: Form) -> dict[str, Record]:
    """The Sources page wins over the chat."""
    return usable(form.books, remembered(form.rules)) | usable(form.books, facts.settings(form))


def check_apart(accounts: Mapping[str, Record]) -> None:
    for role, account in accounts.items():
        if role != "clearing" and account == accounts.get("clearing"):
            raise Refuse(f"{name_of(account)} can't be both the clearing account and the one for {ROLES[role].label}.")


def zone_named(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return None


def usual_zone(books: Books) -> ZoneInfo:
    return zone_named(books.info.get("DefaultTimeZone") or "UTC") or ZoneInfo("UTC")


def zone_of(form: Form) -> ZoneInfo:
    """The zone that decides which day, and so which month, a charge falls in."""
    name = facts.settings(form).get("zone")
    return (zone_named(name) if name else None) or usual_zone(form.books)


class Chart:
    """Asks once for all the roles that aren't saved. An account that doesn't exist is made when first used."""

    def __init__(self, form: Form, roles: Collection[str]) -> None:
        self._form = form
        self._saved = saved(form)
        self._agreed = self._ask([role for role in ROLES if role in roles and role not in self._saved])
        self._accounts = self._saved | self._agreed
        check_apart(self._accounts)
        if self._saved:
            form.note("The accounts follow the saved Stripe mapping, which the Sources page can change.")

    def __getitem__(self, role: str) -> Named:
        account = self._accounts[role]
        if "Id" not in account:
            account = self._accounts[role] = account | {"Id": self._form.add(Write("Account", "create", account))}
        return Named("Account", account)

    def id(self, role: str) -> str:
        """Empty for an account that is yet to be made."""
        account_id = self._accounts[role].get("Id")
        return account_id if isinstance(account_id, str) else ""

    @property
    def rules(self) -> tuple[Rule, ...]:
        agreed = {role: account for role, account in self._agreed.items() if "Id" in account}
        accounts = usable(self._form.books, remembered(self._form.rules)) | agreed
        ids = {role: account["Id"] for role, account in accounts.items()}
        return (Rule(*_RULE, ids, f"Stripe is booked with {_spell(accounts)}."),) if agreed else ()

    def _ask(self, roles: Sequence[str]) -> dict[str, Record]:
        """Answers are kept by role, since the question shrinks once some of them have been saved."""
        form, books = self._form, self._form.books
        answers = {role: form.request.answers.get(_KEY.format(role), "") for role in roles}
        agreed = usable(books, answers)
        agreed |= {role: new for role in roles if answers[role] == NEW and (new := _new(books, role))}
        offered = {role: suggested(books, role) or _new(books, role) for role in roles if role not in agreed}
        known = {role: account for role, account in offered.items() if account}
        if known and _ONE_BY_ONE not in form.request.answers:
            choices = [
                Choice("Yes, and remember them", self._agreeing(known)),
                Choice(_ONE_BY_ONE, form.request.answering(_ONE_BY_ONE, "yes")),
                Choice("Cancel", None),
            ]
            form.ask(f"Book Stripe with {_spell(known)}?", None, choices, 0)
        for role, account in offered.items():
            self._ask_one(role, account)
        return agreed

    def _ask_one(self, role: str, offered: Record | None) -> NoReturn:
        books = self._form.books
        accounts = [one for one in (offered, *fitting(books, role), _new(books, role)) if one]
        choices = [Choice(label, self._agreeing({role: one})) for label, one in _labelled(accounts).items()]
        if not choices:
            raise Refuse(f"This company has no {ROLES[role].label} account in {books.home_currency}. Add one first.")
        more = " The Sources page lists the rest." if len(choices) > _MOST_OFFERED else ""
        what = "does Stripe pay into" if role == "bank" else f"takes Stripe's {ROLES[role].label}"
        self._form.ask(f"Which account {what}?{more}", None, choices[:_MOST_OFFERED], 0 if offered else None)

    def _agreeing(self, accounts: Mapping[str, Record]) -> Request:
        answers = {_KEY.format(role): account.get("Id", NEW) for role, account in accounts.items()}
        return replace(self._form.request, answers={**self._form.request.answers, **answers})


def _new(books: Books, role: str) -> Record | None:
    name = ROLES[role].new_name
    if name is None or any(one["Name"].casefold() == name.casefold() for one in books.active("Account")):
        return None
    return {"Name": name, "AccountType": ROLES[role].types[0]}


def _has(account: Record, hint: str) -> bool:
    words = words_of(account["Name"])
    return all(any(word.startswith(part) for word in words) for part in hint.split())


def _labelled(accounts: Iterable[Record]) -> dict[str, Record]:
    return {name_of(one) if "Id" in one else f"Create “{name_of(one)}”": one for one in accounts}


def _spell(accounts: Mapping[str, Record]) -> str:
    return "; ".join(
        f"{name_of(account)}{'' if 'Id' in account else ' (new)'} for {ROLES[role].label}"
        for role, account in accounts.items()
    )
