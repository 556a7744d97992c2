"""The contracts that should have been billed in a period and weren't."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from payload_builders.contracts.billing import Due, dues_between, saved_names
from payload_builders.contracts.contracts import connected
from payload_builders.form import Form
from payload_builders.wording import spell_day, spell_money


@dataclass(frozen=True)
class Unbilled:
    """`amount` is prorated for a partial period. `remark` says what makes it uncertain, if anything does."""

    customer: str
    product: str
    first: date
    last: date
    amount: Decimal
    remark: str


def unbilled(form: Form, first: date, last: date) -> list[Unbilled] | None:
    """None if the company has no contracts connected. Rows that can't be read as contracts are left out."""
    if (found := connected(form)) is None:
        return None
    dues = dues_between(form, found[1], saved_names(form), first, last)
    return [as_unbilled(form, due) for due in dues if not due.billed]


def as_unbilled(form: Form, due: Due) -> Unbilled:
    contract, period, remarks = due.contract, due.period, []
    if due.ids is None:
        remarks.append("Its customer or product isn't in QuickBooks by that name, so it may have been billed.")
    if period.days < period.whole_days:
        remarks.append(f"Only {period.days} of {period.whole_days} days.")
    for sale, amount in due.maybe[:1]:
        spelled = spell_money(amount, contract.currency or form.books.home_currency, form.books.home_currency)
        remarks.append(f"It may be {sale.label} of {spell_day(sale.day)}, for {spelled}.")
    return Unbilled(
        contract.customer, contract.item, period.first, period.last, contract.prorated(period), " ".join(remarks)
    )
