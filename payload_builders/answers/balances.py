"""Balances as QuickBooks keeps them on its customers, vendors and accounts."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from intents.request import Value
from intents.tokens import words_of
from intents.vocabulary.questions import ACCOUNT_WORDS, OWING, SIDES
from payload_builders.answers.asking import UNCLEAR, Bound, Days, amount_bounds, days_of, said, spell_bounds, we_do
from payload_builders.answers.charts import ranking
from payload_builders.answers.documents import kind_of
from payload_builders.answers.statements import account_figure, statement
from payload_builders.answers.tables import (
    counted,
    currency_of,
    cut,
    cut_note,
    due_day,
    joined,
    spell_sum,
    status_of,
    table_of,
)
from payload_builders.books import Books
from payload_builders.catalog import traits_of
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.naming import fits, listed_values, preferring, words_between
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Answer, Record, Row, Table
from payload_builders.records import Transaction, money, name_of
from payload_builders.wording import capitalized

PROFIT_AND_LOSS = frozenset({"income", "expense"})
_CREDIT_BALANCES = frozenset({"liability", "equity"})


def balance(form: Form) -> Answer:
    cues = {value.cue for value in said(form)}
    side, days = _side(form), days_of(form)
    groups = {ACCOUNT_WORDS[cue] for cue in cues if cue in ACCOUNT_WORDS}
    values = listed_values(form, "name")
    is_about_balance = not cues.isdisjoint(("balance", "balances", *OWING))
    if not (form.verbs or values or groups or is_about_balance):
        raise Misread(UNCLEAR)
    if not is_about_balance and any(_is_for_another(form, value, days) for value in values):
        raise Misread(UNCLEAR)
    bounds = amount_bounds(form)
    if bounds and (values or groups or side not in ("customer", "vendor") or days):
        raise Misread(UNCLEAR)
    catalogs = {"customer": ["customer"], "vendor": ["vendor", "account"], "account": ["account"], None: []}[side]
    names = [preferring(form, value, catalogs) for value in values]
    is_now = days.last is None or days.last >= form.today
    if any(one.entity != "Account" for one in names) and not is_about_balance and (days or not form.verbs):
        raise Misread(UNCLEAR)
    if len(names) == 1 and names[0].entity == "Account" and (names[0].traits & PROFIT_AND_LOSS or not is_now):
        return account_figure(form, names[0], days)
    if not is_now:
        return _in_the_past(form, names, side, days)
    if names:
        return _of_names(form, names)
    if groups or side == "account":
        return _of_accounts(form, groups)
    if (side is None and not is_about_balance) or (side and not form.verbs and not is_about_balance):
        raise Misread(UNCLEAR)
    if side is None and cues.isdisjoint(OWING):
        return _of_accounts(form, {"bank", "card"})
    return joined([_of_everyone(form, one, bounds) for one in ([side] if side else ["customer", "vendor"])])


def account_balance(account: Record) -> Decimal | None:
    """With its sub-accounts, and positive on its normal side. QuickBooks gives what is owed as a negative."""
    traits = traits_of("Account", account)
    if traits & PROFIT_AND_LOSS:
        return None
    held = money(account.get("CurrentBalanceWithSubAccounts", account.get("CurrentBalance")))
    return -held if traits & _CREDIT_BALANCES else held


def party_balance(books: Books, party: Named) -> Decimal:
    return sum((money((books.get(*key) or {}).get("Balance")) for key in members(books, party)), Decimal(0))


def members(books: Books, named: Named) -> list[tuple[str, str]]:
    """The record, and everything under it."""
    return [(named.entity, one) for one in books.catalog.indexes[named.entity.lower()].family(named.id)]


def standing(books: Books, named: Named) -> str:
    """One sentence on where the record stands now."""
    is_parent = len(members(books, named)) > 1
    if named.entity == "Account":
        held = spell_sum(books, [(named.record, account_balance(named.record) or Decimal(0))])
        name = f"{named.name}, with its sub-accounts," if is_parent else named.name
        is_owed = "liability" in named.traits and (account_balance(named.record) or 0) > 0
        return f"{name} has a balance of {held}{', which we owe' if is_owed else ''}."
    owed = party_balance(books, named)
    amount = spell_sum(books, [(named.record, abs(owed))])
    if named.entity == "Vendor":
        return f"We have {amount} of credit with {named.name}." if owed < 0 else f"We owe {named.name} {amount}."
    name = f"{named.name}, with its sub-customers," if is_parent else named.name
    return f"{name} has {amount} of credit with us." if owed < 0 else f"{name} owes us {amount}."


def _is_for_another(form: Form, name: Value, days: Days) -> bool:
    """With no word for a balance, only an account is sure to be asked about for one, and an item for its price."""
    if not form.verbs or days:
        return not fits(form, name, ["account"])
    indexes, words = form.books.catalog.indexes, words_of(name.quote)
    return indexes["item"].is_exact(words) and not indexes["account"].is_exact(words)


def _side(form: Form) -> str | None:
    words = said(form)
    for value in words:
        if value.cue in OWING and (is_ours := we_do(form, value)) is not None:
            return "vendor" if is_ours else "customer"
    if sides := [SIDES[value.cue] for value in words if value.cue in SIDES]:
        return sides[0]
    for value in words:
        if value.cue in ("owed", "owing") and words_between(form, value, None)[:1] == ["to"]:
            return "vendor"
        is_after_name = any(name.span < value.span for name in form.peek("name"))
        if value.cue == "owes" or (value.cue == "owe" and is_after_name):
            return "customer"
    return None


def _in_the_past(form: Form, names: Sequence[Named], side: str | None, days: Days) -> Answer:
    entities = {one.entity for one in names} or {capitalized(side or "account")}
    if entities not in ({"Customer"}, {"Vendor"}):
        raise Refuse("For an earlier date, ask about one account at a time, or type `balance sheet` and the date.")
    return statement(form, "AgedReceivables" if entities == {"Customer"} else "AgedPayables", days, names)


def _of_names(form: Form, names: Sequence[Named]) -> Answer:
    if any(one.traits & PROFIT_AND_LOSS for one in names):
        raise Refuse("Ask about one income or expense account at a time, or type `p&l` for all of them.")
    return joined([_of_account(form, one) if one.entity == "Account" else _of_party(form, one) for one in names])


def _of_account(form: Form, account: Named) -> Answer:
    family = [form.books.get(*key) or {} for key in members(form.books, account)]
    return Answer(standing(form.books, account), (_account_table(form.books, family),))


def _of_party(form: Form, party: Named) -> Answer:
    books = form.books
    found = [(one, _open_part(one)) for key in members(books, party) for one in books.of_party(*key)]
    found = sorted((pair for pair in found if pair[1]), key=lambda pair: pair[0].day)
    rows = [
        Row((one.day, kind_of(one), one.number, due_day(one), status_of(one, form.today), part), one.key)
        for one, part in found
    ]
    owed = party_balance(books, party)
    rest = owed - sum(part for _, part in found)
    closing = [Row((None, "Journal entries and other", None, None, None, rest))] if rest else []
    closing.append(Row(("Balance", None, None, None, None, owed), style="total"))
    text = standing(books, party)
    if late := [(one.record, part) for one, part in found if part > 0 and due_day(one) < form.today]:
        text += f" {spell_sum(books, late)} is overdue"
        unapplied = [(one.record, -part) for one, part in found if part < 0]
        text += f", before {spell_sum(books, unapplied)} of credit that isn't applied." if unapplied else "."
    table = cut(Table(("Date", "Type", "Number", "Due", "Status", "Open"), tuple(rows), party.name), closing)
    return Answer(text + cut_note(len(found), "oldest", "Ask for a period to see others."), (table,) if found else ())


def _open_part(one: Transaction) -> Decimal:
    if one.entity in ("Invoice", "Bill"):
        return one.balance
    if one.entity in ("CreditMemo", "VendorCredit"):
        return -one.balance
    return -money(one.record.get("UnappliedAmt"))


def _of_everyone(form: Form, side: str, bounds: Sequence[Bound]) -> Answer:
    books, entity = form.books, capitalized(side)
    owing = [(record, money(record["Balance"])) for record in books.all(entity) if record.get("Balance")]
    owing = [pair for pair in owing if all(holds(pair[1], bound) for _, holds, bound in bounds)]
    owing.sort(key=lambda pair: -pair[1])
    total, count = spell_sum(books, owing), counted(len(owing), side)
    count += f" with a balance {spell_bounds(form, bounds)}" if bounds else ""
    text = f"We are owed {total} by {count}." if side == "customer" else f"We owe {total} to {count}."
    if in_credit := sum(amount < 0 for _, amount in owing):
        text += f" That is net of {counted(in_credit, 'credit balance')}."
    text += cut_note(len(owing), "largest", "Name one to see it.")
    table = table_of(
        (entity, "Balance"), owing, lambda pair: Row((_with_currency(books, pair[0]), pair[1]), (entity, pair[0]["Id"]))
    )
    if len(currencies := {currency_of(books, record) for record, _ in owing}) == 1:
        table = replace(table, chart=ranking(f"{entity} balances", "Balance", owing, currencies.pop(), name_of))
    return Answer(text, (table,) if owing else ())


def _of_accounts(form: Form, groups: set[str]) -> Answer:
    books = form.books
    if groups & PROFIT_AND_LOSS:
        raise Misread("Income and expense accounts have a figure only for a period. Type `p&l`.")
    wanted = groups or {"asset", "liability", "equity"}
    accounts = [one for one in books.active("Account") if traits_of("Account", one) & wanted]
    sentences = []
    for group in sorted(wanted):
        own = [one for one in accounts if group in traits_of("Account", one)]
        total = spell_sum(books, ((one, _own_balance(one)) for one in own))
        sentences.append(f"{capitalized(counted(len(own), f'{group} account'))}: {total}{' owed' * (group == 'card')}.")
    text = " ".join(sentences) + cut_note(len(accounts), "first", "Name one to see it.")
    return Answer(text, (_account_table(books, accounts),) if accounts else ())


def _own_balance(account: Record) -> Decimal:
    return account_balance({**account, "CurrentBalanceWithSubAccounts": account.get("CurrentBalance")}) or Decimal(0)


def _account_table(books: Books, accounts: Sequence[Record]) -> Table:
    def row_of(one: Record) -> Row:
        return Row((_with_currency(books, one), one.get("AccountType"), _own_balance(one)), ("Account", one["Id"]))

    return table_of(("Account", "Type", "Balance"), accounts, row_of)


def _with_currency(books: Books, record: Record) -> str:
    currency = currency_of(books, record)
    return name_of(record) + (f" ({currency})" if currency != books.home_currency else "")
