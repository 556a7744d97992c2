"""A search of transactions: which types, in what state, and narrowed by what."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from payload_builders.answers.asking import (
    Bound,
    Days,
)
from payload_builders.lookup import Named
from payload_builders.records import TRANSACTIONS

# What each total adds up, and with which sign.
MEASURES = {
    "spent": {"Bill": 1, "Purchase": 1, "VendorCredit": -1},
    "sold": {"Invoice": 1, "SalesReceipt": 1, "CreditMemo": -1, "RefundReceipt": -1},
    "paid": {"BillPayment": 1, "Purchase": 1},
    "received": {"Payment": 1, "SalesReceipt": 1},
}
# Money moves for an account by these too.
CASH_ENTITIES = {"paid": ("Transfer", "JournalEntry"), "received": ("Deposit", "JournalEntry")}
CHARGES = ("Invoice", "Bill")
DIRECTIONS = {"from": -1, "to": 1, "into": 1}
BY_SIZE = ("largest", "smallest")
UNPAID = ("open", "overdue", "due", "current")


@dataclass
class Search:
    """`dated_by` says which date `days` narrows, and `late` bounds the days past due.

    `also` holds any further states. Each account comes with its "from" or "to".
    """

    entities: Sequence[str] = tuple(TRANSACTIONS)
    nouns: list[str] = field(default_factory=list)
    topics: set[str] = field(default_factory=set)
    state: str | None = None
    also: list[str] = field(default_factory=list)
    measure: str | None = None
    parties: list[Named] = field(default_factory=list)
    accounts: list[tuple[Named, str]] = field(default_factory=list)
    item: Named | None = None
    labels: dict[str, dict[str, str]] = field(default_factory=dict)
    numbers: list[str] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)
    days: Days = field(default_factory=Days)
    dated_by: str = "dated"
    amounts: list[Bound] = field(default_factory=list)
    late: Bound | None = None
    order: str | None = None
    count: int | None = None

    @property
    def subjects(self) -> list[Named]:
        """The accounts that say what the money was for. A card is one when the money was paid to it."""
        return [
            one
            for one, way in self.accounts
            if not one.traits & {"bank", "card"} or ("card" in one.traits and way == "to" and self.measure == "paid")
        ]

    @property
    def is_cash(self) -> bool:
        """Whether it asks what money moved for something that a payment itself doesn't name."""
        return self.measure in CASH_ENTITIES and bool(self.subjects or self.item or self.labels.get("ClassRef"))

    @property
    def is_narrowed(self) -> bool:
        """By anything but its type, state and dates."""
        return any((self.parties, self.accounts, self.item, self.numbers, self.texts, self.amounts))
