"""An account's entries, from QuickBooks' general ledger. That also lists what its API has no records for: paychecks."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal

from payload_builders.answers.tables import currency_of
from payload_builders.books import Books
from payload_builders.catalog import traits_of
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.postings.accounts import Accounts
from payload_builders.postings.ledger import Ledger
from payload_builders.records import TRANSACTIONS, Transaction, dig, money

_PURCHASES = ("Expense", "Check", "Cheque", "Cash Expense", "Credit Card Expense", "Credit Card Credit")
_ENTITIES = dict.fromkeys(_PURCHASES, "Purchase") | {"Refund": "RefundReceipt"}


@dataclass(frozen=True, eq=False, slots=True)
class Entry:
    """Money in is positive. `kind` is QuickBooks' name for the form, and `other` the ID of the opposite account."""

    day: date
    amount: Decimal
    kind: str
    id: str
    number: str = ""
    name: str = ""
    memo: str = ""
    other: str = ""

    @property
    def entity(self) -> str:
        return _ENTITIES.get(self.kind) or self.kind.partition("(")[0].replace(" ", "")

    @property
    def key(self) -> str:
        return f"{self.entity} {self.id}"

    @property
    def record(self) -> tuple[str, str] | None:
        return (self.entity, self.id) if self.entity in TRANSACTIONS else None

    @property
    def is_check(self) -> bool:
        return self.amount < 0 and ("Check" in self.kind or "Cheque" in self.kind)

    @property
    def label(self) -> str:
        return f"{self.kind} {self.number}".strip() + (f", {self.name}" if self.name else "")


@dataclass
class Register:
    """`beginning` is the balance before the first of the entries."""

    beginning: Decimal = Decimal(0)
    entries: list[Entry] = field(default_factory=list)


def is_card(books: Books, account_id: str) -> bool:
    return "card" in traits_of("Account", books.get("Account", account_id) or {})


def kept_in(books: Books, account_id: str) -> str:
    return currency_of(books, books.get("Account", account_id) or {})


def foreign_register(books: Books, account_id: str) -> Register:
    """The general ledger is in the home currency, so this goes by the transactions' own amounts."""
    register, currency, accounts = Register(), kept_in(books, account_id), Accounts(Ledger(books))
    for entity in TRANSACTIONS.keys() - {"Estimate"}:
        for record in books.all(entity):
            # A revaluation moves only what the balance is worth at home.
            if currency_of(books, record) != currency or record.get("HomeCurrencyAdjustment"):
                continue
            one, legs = Transaction(entity, record), accounts.legs(entity, record | {"ExchangeRate": 1}, True)
            others = {account for account, amount in legs if amount and account != account_id}
            other = others.pop() if len(others) == 1 else None
            kind = _kind_of(entity, record)
            name, memo = books.name(*one.party) if one.party else "", record.get("PrivateNote", "")
            register.entries += [
                Entry(one.day, amount, kind, one.id, one.number, name, memo, other or "")
                for account, amount in legs
                if amount and account == account_id
            ]
    register.entries.sort(key=lambda entry: (entry.day, entry.key))
    return register


def _kind_of(entity: str, record: Record) -> str:
    """As the general ledger calls it."""
    is_check = "Check" in (record.get("PaymentType"), record.get("PayType"))
    if entity == "Purchase":
        return "Check" if is_check else "Expense"
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", entity) + " (Check)" * is_check


def registers_in(report: Record, books: Books, accounts: Collection[str]) -> dict[str, Register]:
    """A sub-account's entries count as its parent's, unless it is one of the `accounts` itself."""
    columns = {_key_of(column): at for at, column in enumerate(dig(report, "Columns", "Column") or ())}
    registers = {account: Register() for account in accounts}
    signs = {account: -1 if is_card(books, account) else 1 for account in accounts}
    for account, cells in _rows(report, None, accounts):
        row = {key: cells[at] for key, at in columns.items() if at < len(cells)}
        text = {key: one.get("value", "") for key, one in row.items()}
        if text.get("tx_date") == "Beginning Balance":
            registers[account].beginning += signs[account] * money(text["rbal_nat_amount"])
            continue
        try:
            day, amount = date.fromisoformat(text["tx_date"]), signs[account] * money(text["subt_nat_amount"])
        except (KeyError, ValueError, ArithmeticError):
            raise Refuse(
                f"QuickBooks' general ledger for {books.name('Account', account)} has a row that can't be read "
                f"(“{cells[0].get('value', '')}”), so nothing was tied out. It may be too long for QuickBooks to list."
            ) from None
        if amount:
            described = (text.get(key, "") for key in ("doc_num", "name", "memo"))
            entry_id, other = row["txn_type"].get("id", ""), dig(row, "split_acc", "id") or ""
            registers[account].entries.append(Entry(day, amount, text["txn_type"], entry_id, *described, other))  # type: ignore[call-arg]
    for register in registers.values():
        register.entries.sort(key=lambda entry: entry.day)
    return registers


def _key_of(column: Record) -> str:
    named = next((one["Value"] for one in column.get("MetaData") or () if one.get("Name") == "ColKey"), None)
    return str(named or column.get("ColType")).replace("_home_", "_")


def _rows(section: Record, account: str | None, accounts: Collection[str]) -> Iterator[tuple[str, list[Record]]]:
    for row in dig(section, "Rows", "Row") or ():
        if "ColData" not in row:
            headed = (dig(row, "Header", "ColData") or [{}])[0].get("id")
            yield from _rows(row, headed if headed in accounts else account, accounts)
        elif account:
            yield account, row["ColData"]
