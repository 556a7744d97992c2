"""Random sentences for each feature, from a company's own names."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from payload_builders.plan import Record

_FIRST_GROWN_ID = 100_000


class Words:
    """Draws new names and figures on each use, so that no cache is flattered."""

    def __init__(self, company: Record, seed: int) -> None:
        self._random = Random(seed)
        self._records = {
            entity: [one for one in company[entity] if int(one["Id"]) >= _FIRST_GROWN_ID]
            for entity in ("Customer", "Vendor", "Item", "Invoice")
        }
        self._open = [invoice for invoice in self._records["Invoice"] if invoice["Balance"]]

    def __getitem__(self, blank: str) -> str:
        if blank == "amount":
            return f"${self._random.randrange(25_000, 900_000) / 100:,.2f}"
        if blank == "count":
            return str(self._random.randrange(2, 12))
        if blank == "open":
            return str(self._random.choice(self._open)["DocNumber"])
        record = self._random.choice(self._records[blank.removesuffix("_typo").title()])
        name = str(record.get("DisplayName") or record["Name"]).lower()
        return name[:-3] + name[-2] + name[-3] + name[-1] if blank.endswith("_typo") else name


@dataclass(frozen=True)
class Feature:
    """The last turn is timed, and its reply must be of this `kind`."""

    name: str
    turns: tuple[str, ...]
    kind: str = "card"

    def spoken(self, words: Words) -> list[str]:
        return [turn.format_map(words) for turn in self.turns]


def _many(line: str, times: int, join: Callable[[list[str]], str] = "\n".join) -> str:
    return join([line] * times)


INVOICE = Feature("invoice", ("inv {customer} {amount} {item} yesterday, tag [bench]",))
FEATURES = (
    INVOICE,
    Feature(
        "invoice, 3 lines", ("bill {customer}: {count} hrs {item} @ 95, {item} {amount}, {count} x {item}, net 15",)
    ),
    Feature("invoice, 30 lines", ("invoice {customer}\n" + _many("{count} x {item}", 30),)),
    Feature("10 invoices in a message", (_many("inv {customer} {amount} {item}", 10),)),
    Feature("revision", ("inv {customer} {amount} {item}", "make it {amount}")),
    Feature("misspelt customer", ("inv {customer_typo} {amount} {item}",), "question"),
    Feature(
        "unreadable sentence",
        ("so the thing with {customer} went sideways, invoice whatever {amount} zzz",),
        "question",
    ),
    Feature("payment", ("mark {open} paid",)),
    Feature("expense", ("paid {vendor} {amount} office supplies from checking",)),
    Feature("bill", ("bill from {vendor} {amount} subcontractors, due in 20 days",)),
    Feature("journal entry", ("je yesterday dr insurance cr prepaid insurance {amount}",)),
    Feature(
        "schedule of 12", ("recognize {amount} deferred revenue to service revenue over 12 months starting next month",)
    ),
    Feature("edit", ("change invoice {open} terms to net 60",)),
    Feature("balance", ("{customer} balance",), "answer"),
    Feature("overdue invoices", ("list overdue invoices",), "answer"),
    Feature("aging", ("a/r aging",), "answer"),
)
