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
        return f"{name[:-2]}q{name[-1]}" if blank.endswith("_typo") else name


@dataclass(frozen=True)
class Feature:
    """The last turn is timed, and its last reply must be of this `kind`. A slow one has `most_runs`."""

    name: str
    turns: tuple[str, ...]
    kind: str = "card"
    most_runs: int | None = None

    def spoken(self, words: Words) -> list[str]:
        return [turn.format_map(words) for turn in self.turns]


def _many(line: str, times: int, join: Callable[[list[str]], str] = "\n".join) -> str:
    return join([line] * times)


INVOICE = Feature("invoice", ("inv {customer} {amount} {item} yesterday, tag [bench]",))
LINES = Feature(
    "invoice, 3 lines", ("bill {customer}: {count} hrs {item} @ 95, {item} {amount}, {count} x {item}, net 15",)
)
EXPENSE = Feature("expense", ("paid {vendor} {amount} office supplies from checking",))
JOURNAL = Feature("journal entry", ("je yesterday dr insurance cr prepaid insurance {amount}",))
FEATURES = (
    INVOICE,
    LINES,
    Feature("invoice, 30 lines", ("invoice {customer}\n" + _many("{count} x {item}", 30),)),
    Feature("10 invoices in a message", (_many("inv {customer} {amount} {item}", 10),)),
    Feature("revision", ("inv {customer} {amount} {item}", "make it {amount}")),
    Feature("misspelt customer", ("inv {customer_typo} {amount} {item}",), "question"),
    Feature(
        "unreadable sentence",
        ("so the thing with {customer} went sideways, invoice whatever {amount} zzz",),
        "question",
    ),
    Feature("estimate", ("quote {customer} {count} hrs {item}",)),
    Feature("sales receipt", ("sales receipt {customer} {amount} {item} into checking",)),
    Feature("credit memo", ("credit memo {customer} {amount} {item}",)),
    Feature("payment", ("mark {open} paid",)),
    EXPENSE,
    Feature("bill", ("bill from {vendor} {amount} subcontractors, due in 20 days",)),
    Feature("transfer", ("xfer {amount} from checking to savings",)),
    JOURNAL,
    Feature(
        "schedule of 12", ("recognize {amount} deferred revenue to service revenue over 12 months starting next month",)
    ),
    Feature("recurring invoice", ("recurring invoice {customer} {amount} {item} monthly starting 7/1",)),
    Feature("new customer", ("new customer Quill {count} Cycles, net 15",)),
    Feature("edit", ("change invoice {open} terms to net 60",)),
    Feature("void", ("void {open}",)),
    Feature("balance", ("{customer} balance",), "answer"),
    Feature("search", ("find {amount}",), "answer"),
    Feature("overdue invoices", ("list overdue invoices",), "answer"),
    Feature("aging", ("a/r aging",), "answer", most_runs=10),
    Feature("profit and loss", ("p&l last month",), "answer", most_runs=10),
    Feature("Stripe payouts not booked", ("which stripe payouts aren't booked yet?",), "answer", most_runs=10),
    Feature("contracts not billed", ("which contracts weren't billed in may?",), "answer", most_runs=10),
    Feature("close checklist", ("close status",), "answer", most_runs=10),
)
ONE_LINERS = (INVOICE, EXPENSE, JOURNAL)
