"""Things to type into the built-in practice company. Each number gives an amount that no other does."""

import random
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

QUESTIONS = ("overdue invoices", "open bills", "how much does bluth owe")

_KINDS = (
    (5, "inv for bluth {amount} recurring services", {"Invoice": 1}),
    (2, "bill from paperclip depot {amount} office supplies", {"Bill": 1}),
    (1, "transfer {amount} from checking to savings", {"Transfer": 1}),
    (
        2,
        "recognize {amount}/mo for 3 months starting {start} from deferred revenue to service revenue",
        {"JournalEntry": 3},
    ),
)


@dataclass(frozen=True)
class Entry:
    """`records` says how many of each entity it should leave in the ledger, each for `amount`."""

    text: str
    amount: Decimal
    records: dict[str, int]


def entry(number: int, dice: random.Random, today: date) -> Entry:
    amount = Decimal(100_001 + 7 * number).scaleb(-2)
    ((_, text, records),) = dice.choices(_KINDS, [weight for weight, _, _ in _KINDS])
    return Entry(text.format(amount=f"${amount}", start=today.isoformat()), amount, records)
