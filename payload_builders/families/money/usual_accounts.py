"""The account that pays, receives or bears a cost. A saved rule decides, and history only preselects."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NoReturn

from intents.menu.costs import BY_BANK
from intents.names import Entry
from intents.tokens import is_burmese, words_of
from payload_builders.form import Form
from payload_builders.lookup import MOST_CHOICES, Named, candidates, find
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Record, Rule
from payload_builders.records import Transaction, dig

VENDOR_ACCOUNT = "vendor_account"
PAYING_ACCOUNT = "paying_account"


def accounts(form: Form, fits: Callable[[Named], bool]) -> list[Named]:
    return [account for record in form.books.active("Account") if fits(account := Named("Account", record))]


def is_for_bank_fees(account: Named) -> bool:
    return "expense" in account.traits and "bank" in words_of(account.name)


def the_account(form: Form, fitting: list[Named], purpose: str) -> Named:
    """The account for something that the words name only by its purpose, such as "interest"."""
    if not fitting:
        raise Refuse(f"This company has no account for {purpose}. Add one, or name the account to use.")
    if len(fitting) == 1:
        return fitting[0]
    return form.choose(f"Which account is for {purpose}?", {account.name: account for account in fitting})


def cost_account(line: Form, vendor: Named | None) -> Named:
    """The account or product of a cost's line."""
    if typed := find(line, "account"):
        return typed
    is_known = vendor is not None and vendor.entity == "Vendor" and not vendor.is_new
    if vendor and is_known and (saved := _saved(line, VENDOR_ACCOUNT, vendor.id)):
        line.note(f"{vendor.name}'s costs go to {saved.name}, by a saved rule.")
        return saved
    return _ask(
        line,
        f"Which account does this {vendor.name} cost go to?" if vendor else "Which account does it go to?",
        "account",
        [entry for entry in candidates(line, line.intent.slot["account"]) if entry.kind == "account"],
        (one for past in _history(line, vendor) for one in cost_account_ids(past.record)),
        lambda entry: _rule(VENDOR_ACCOUNT, vendor, entry, "{vendor}'s costs go to {account}.") if is_known else None,
    )


def paying_account(
    form: Form, vendor: Named | None, how: str | None = None, question: str = "", *, by_rule: bool = True
) -> Named:
    """`how` is "check", "cash" or a way of paying by bank, and narrows the accounts that could have paid."""
    for said in form.peek("how") if how == "cash" and not form.peek("paid_from") else ():
        if is_burmese(said.quote) and form.books.catalog.indexes["account"].is_exact(words_of(said.quote)):
            raise Misread(f"“{said.quote}” is an account's name. Type `from` before it.")
    currencies = (form.books.home_currency, form.work.currency)
    entries = [
        entry
        for entry in candidates(form, form.intent.slot["paid_from"])
        if _can_pay(entry.traits, how) and currency_of(form, form.books.get("Account", entry.id) or {}) in currencies
    ]
    if typed := find(form, "paid_from"):
        if how and "card" in typed.traits:
            choices = [
                form.changing(entry.name, form.values("paid_from")[0], picked=(entry.kind, entry.id), unit="")
                for entry in entries[:MOST_CHOICES]
            ]
            question = f"{typed.name} is a credit card, which doesn't pay by {how}. Which account paid?"
            form.ask_about(form.values("paid_from")[0], question, choices)
        return in_currency(form, typed)
    vendor = vendor if vendor and vendor.entity == "Vendor" and not vendor.is_new else None
    for key in (vendor.id, "") if vendor else ("",):
        if by_rule and (saved := _saved(form, PAYING_ACCOUNT, key)) and _can_pay(saved.traits, how):
            form.note(f"It is paid from {saved.name}, by a saved rule.")
            return in_currency(form, saved)
    if len(entries) == 1:
        return in_currency(form, _only(form, entries[0]))
    return _ask(
        form,
        question or "Which account paid it?",
        "paid_from",
        entries or [entry for entry in candidates(form, form.intent.slot["paid_from"]) if "bank" in entry.traits],
        (one for past in _history(form, vendor) if (one := _paid_from(past))),
        lambda entry: _rule(
            PAYING_ACCOUNT,
            vendor,
            entry,
            "{vendor} is paid from {account}." if vendor else "Costs are paid from {account}.",
        ),
    )


def bank_account(form: Form, slot: str, question: str, besides: Named | None = None) -> Named:
    """The typed account, or the company's only bank account."""
    if typed := find(form, slot):
        return typed
    entries = [entry for entry in candidates(form, form.intent.slot[slot]) if not besides or entry.id != besides.id]
    banks = [entry for entry in entries if _can_pay(entry.traits, "check")]
    if len(banks) == 1:
        return _only(form, banks[0])
    return _ask(form, question, slot, banks or entries, (), lambda _: None)


def cost_account_ids(record: Record) -> Iterator[str]:
    for line in record.get("Line") or ():
        if account_id := dig(line, "AccountBasedExpenseLineDetail", "AccountRef", "value"):
            yield account_id


def currency_of(form: Form, record: Record) -> str:
    return str(dig(record, "CurrencyRef", "value") or form.books.home_currency)


def in_currency(form: Form, account: Named) -> Named:
    kept_in = currency_of(form, account.record)
    if kept_in not in (form.books.home_currency, form.work.currency):
        raise Refuse(f"{account.name} is kept in {kept_in}, and this is in {form.work.currency}. Name another account.")
    if kept_in != form.work.currency and not form.peek("exchange_rate"):
        _check_figures_are_foreign(form, account)
    return account


def _check_figures_are_foreign(form: Form, account: Named) -> None:
    """Beside an account in the home currency, a bare figure may be what the bank moved, unless it is what is owed."""
    foreign, home = form.work.currency, form.books.home_currency
    unpaid = (one for entity in ("Invoice", "Bill") for one in form.books.unpaid(entity))
    owed = {one.balance for one in unpaid if currency_of(form, one.record) == foreign}
    for value in form.request.of("amount")[:1]:
        is_bare = value.currency is None or (value.currency == "$" and home.endswith("D"))
        if value.number and is_bare and value.number not in owed:
            question = f"{account.name} is kept in {home}, and this is in {foreign}. Is “{value.quote}” in {foreign}?"
            otherwise = f"No, I'll type the amount in {foreign}"
            form.agree(question, f"Yes, {form.spell(value.number)}", otherwise=otherwise, about=value)


def _can_pay(traits: frozenset[str], how: str | None) -> bool:
    if how == "cash":
        return "cash" in traits
    return "bank" in traits and "cash" not in traits if how == "check" or how in BY_BANK else True


def _only(form: Form, entry: Entry) -> Named:
    form.note(f"No account was named, and {entry.name} is the only one that fits.")
    return Named("Account", form.books.get("Account", entry.id) or {})


def _saved(form: Form, kind: str, key: str) -> Named | None:
    rule = form.rule(kind, key)
    record = form.books.get("Account", rule.value["account"]) if rule else None
    return Named("Account", record) if record and record.get("Active", True) else None


def _rule(kind: str, vendor: Named | None, entry: Entry, text: str) -> Rule:
    spelled = text.format(vendor=vendor.name if vendor else "", account=entry.name)
    return Rule(kind, vendor.id if vendor else "", {"account": entry.id}, spelled)


def _history(form: Form, vendor: Named | None) -> list[Transaction]:
    return form.books.of_party(vendor.entity, vendor.id)[::-1] if vendor else []


def _paid_from(past: Transaction) -> str | None:
    paths = (("AccountRef",), ("CheckPayment", "BankAccountRef"), ("CreditCardPayment", "CCAccountRef"))
    return next(filter(None, (dig(past.record, *path, "value") for path in paths)), None)


def _ask(
    form: Form,
    question: str,
    slot: str,
    entries: list[Entry],
    usual: Iterable[str],
    rule_for: Callable[[Entry], Rule | None],
) -> NoReturn:
    by_id = {entry.id: entry for entry in entries}
    first = [by_id[one] for one in dict.fromkeys(usual) if one in by_id]
    rest = [entry for entry in entries if entry not in first] if len(entries) <= MOST_CHOICES else []
    choices = [
        replace(form.adding(entry.name, slot, picked=(entry.kind, entry.id)), rule=rule_for(entry))
        for entry in (*first, *rest)[:MOST_CHOICES]
    ]
    form.ask(question, slot, choices, 0 if first else None)
