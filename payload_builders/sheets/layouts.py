"""The kinds of document that rows can be, and what their columns can hold."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from payload_builders.families.journals.journals import journal
from payload_builders.families.money.bills import bill
from payload_builders.families.money.expenses import expense
from payload_builders.families.sales.invoices import invoice
from payload_builders.form import Form
from payload_builders.plan import Plan

FIGURES = ("amount", "debit", "credit", "quantity", "rate")
DAYS = ("date", "due_date")
# The slot that takes each column of names.
NAMES = {name: name for name in ("customer", "vendor", "party", "item", "account", "paid_from", "class", "location")}
NAMES |= {"tax_code": "tax_code", "debit_account": "account", "credit_account": "account"}
LABELS = {"party": "name", "item": "product or service", "check": "check number", "message": "message to the customer"}


@dataclass(frozen=True)
class Layout:
    """`header` fields are the same on each of a document's rows. It `needs` every field of one of those sets."""

    intent: str
    entity: str
    noun: str
    builder: Callable[[Form], Plan]
    party: str | None
    header: tuple[str, ...]
    line: tuple[str, ...]
    needs: tuple[tuple[str, ...], ...]

    @property
    def fields(self) -> tuple[str, ...]:
        return *self.header, *self.line

    @property
    def plural(self) -> str:
        return "journal entries" if self.intent == "journal" else f"{self.noun}s"

    def lacks(self, columns: Mapping[str, int]) -> list[str]:
        return min(([field for field in fields if field not in columns] for fields in self.needs), key=len)


def label_of(field: str) -> str:
    return LABELS.get(field, field.replace("_", " "))


_COMMON = ("date", "number", "memo", "currency")
_COST_LINE = ("account", "amount", "quantity", "rate", "description", "class", "tax_code")
LAYOUTS = {
    layout.intent: layout
    for layout in (
        Layout(
            *("invoice", "Invoice", "invoice", invoice, "customer"),
            header=("customer", *_COMMON, "due_date", "terms", "location", "message", "email"),
            line=("item", "amount", "quantity", "rate", "description", "class", "taxable", "tax_code"),
            needs=(("customer", "amount"), ("customer", "quantity"), ("customer", "rate")),
        ),
        Layout(
            *("bill", "Bill", "bill", bill, "vendor"),
            header=("vendor", *_COMMON, "due_date", "terms", "location"),
            line=_COST_LINE,
            needs=(("vendor", "amount"), ("vendor", "quantity", "rate")),
        ),
        Layout(
            *("expense", "Purchase", "expense", expense, "vendor"),
            header=("vendor", *_COMMON, "paid_from", "check", "location"),
            line=_COST_LINE,
            needs=(("amount",), ("quantity", "rate")),
        ),
        Layout(
            *("journal", "JournalEntry", "journal entry", journal, None),
            header=("date", "number", "currency"),
            line=(
                *("debit_account", "credit_account", "account", "debit", "credit", "amount"),
                *("party", "description", "memo", "class", "location"),
            ),
            needs=(
                ("account", "debit", "credit"),
                ("debit_account", "credit_account", "amount"),
                ("account", "amount"),
            ),
        ),
    )
}
