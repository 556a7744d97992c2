"""Which of the contracts' periods have been billed, whether by a card from a contract or by hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from intents.menu import MENU
from intents.values.periods import find_periods
from payload_builders.contracts.contracts import Contract, Period
from payload_builders.editing.stored import is_voided
from payload_builders.form import Form
from payload_builders.marks import UNFINISHED, booked_records
from payload_builders.plan import Record, Rule
from payload_builders.records import Transaction, dig, money
from payload_builders.sheets.names import Names, Wanted

MARK = "contract period"
_RULE = ("contract_names", "")
# A contract is with a customer, and for a product, that the books already have.
_CUSTOMER, _ITEM = (replace(MENU["invoice"].slot[name], may_create=False) for name in ("customer", "item"))


@dataclass
class Due:
    """One period of one contract. `billed` says where it is, and `maybe` is a sale that may be it, with its amount."""

    contract: Contract
    period: Period
    ids: tuple[str, str] | None
    billed: str = ""
    record: tuple[str, str] | None = None
    maybe: list[tuple[Transaction, Decimal]] = field(default_factory=list)

    @property
    def key(self) -> str:
        return f"{key_of(self.contract, self.ids or ('', ''))} {self.period.first:%Y-%m}"


def key_of(contract: Contract, ids: tuple[str, str]) -> str:
    return f"{ids[0]} {ids[1]} {contract.identity}"


def saved_names(form: Form) -> Names:
    rule = form.rule(*_RULE)
    return Names(form, dict(rule.value) if rule else {})


def rules_to_save(names: Names) -> tuple[Rule, ...]:
    is_new = names.saved != saved_names(names.form).saved
    return (
        (Rule(*_RULE, dict(names.saved), "Which customers and products the contracts' names stand for."),)
        if is_new
        else ()
    )


def customer_of(text: str) -> Wanted:
    return Wanted(_CUSTOMER, text)


def wanted_by(contract: Contract) -> tuple[Wanted, Wanted]:
    return customer_of(contract.customer), Wanted(_ITEM, contract.item)


def ids_of(contract: Contract, names: Names) -> tuple[str, str] | None:
    customer, item = map(names.known, wanted_by(contract))
    return (customer[1], item[1]) if customer and item else None


def dues_between(form: Form, contracts: Sequence[Contract], names: Names, first: date, last: date) -> list[Due]:
    dues = [Due(one, period, ids_of(one, names)) for one in contracts for period in one.periods(first, last)]
    marked = booked_records(form, MARK)
    keys = {due.key for due in dues}
    # A sale made from a contract is for its own month only. It is free again if that contract's row was rewritten.
    months = {stored.key: key[-7:] for key, stored in marked.items() if stored}
    taken = {stored.key for key, stored in marked.items() if stored and key in keys}
    for due in dues:
        if due.ids and due.key in marked:
            stored = marked[due.key]
            due.billed, due.record = (stored.label, stored.key) if stored else (UNFINISHED, None)
    used: set[tuple[str, str, int]] = set()
    for is_exact in (True, False):
        for due in (one for one in dues if one.ids and not one.billed):
            for sale, at, amount in _sales(form, due, months):
                if sale.key in taken or (*sale.key, at) in used or due.billed:
                    continue
                if is_exact and amount in (due.contract.amount, due.contract.prorated(due.period)):
                    due.billed, due.record = sale.label, sale.key
                    used.add((*sale.key, at))
                elif not is_exact:
                    due.maybe.append((sale, amount))
    return dues


def _sales(form: Form, due: Due, months: dict[tuple[str, str], str]) -> Iterator[tuple[Transaction, int, Decimal]]:
    """Lines that sell the product to the customer for this period, going by their description, or else their date."""
    customer, item = due.ids or ("", "")
    begins, ends = due.period.first.replace(day=1), due.period.last
    for sale in form.books.of_party("Customer", customer):
        if sale.entity not in ("Invoice", "SalesReceipt") or is_voided(sale):
            continue
        for at, line in enumerate(sale.record.get("Line") or ()):
            if dig(line, "SalesItemLineDetail", "ItemRef", "value") == item:
                day = date.fromisoformat(f"{months[sale.key]}-01") if sale.key in months else _day_billed(sale, line)
                if begins <= day <= ends:
                    yield sale, at, money(line.get("Amount"))


def _day_billed(sale: Transaction, line: Record) -> date:
    if served := dig(line, "SalesItemLineDetail", "ServiceDate"):
        return date.fromisoformat(served[:10])
    periods = find_periods(str(line.get("Description", ""))[:200], sale.day)
    return (periods[0].first if len(periods) == 1 and not periods[0].doubt else None) or sale.day
