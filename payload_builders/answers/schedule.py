"""A plan of like journal entries on later and later days, as a schedule with what remains after each."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from itertools import accumulate, pairwise

from payload_builders.answers.charts import columns
from payload_builders.answers.tables import currency_of
from payload_builders.books import Books
from payload_builders.plan import Row, Series, Table, Write
from payload_builders.postings.ledger import detail_of, ref_id
from payload_builders.records import total_of
from payload_builders.wording import spell_day

_FEWEST_ENTRIES = 3


def schedule_of(writes: Sequence[Write], books: Books) -> Table | None:
    entries = [write for write in writes if write.entity == "JournalEntry"]
    if len(entries) < _FEWEST_ENTRIES or any(write.operation != "create" for write in entries):
        return None
    texts = [write.payload.get("TxnDate", "") for write in entries]
    if not texts[0] or any(one >= other for one, other in pairwise(texts)) or len(set(map(_shape, entries))) > 1:
        return None
    days, amounts = [date.fromisoformat(text) for text in texts], [total_of(write.payload) for write in entries]
    total = sum(amounts, Decimal(0))
    left = tuple(total - posted for posted in accumulate(amounts))
    rows = [Row((day, amount, total - rest, rest)) for day, amount, rest in zip(days, amounts, left, strict=True)]
    is_monthly = len({text[:7] for text in texts}) == len(texts)
    chart = columns(
        "Left to post after each entry",
        [f"{day:%b %Y}" if is_monthly else spell_day(day) for day in days],
        (Series("Remaining", left), Series("Entry", tuple(amounts), is_line=True)),
        currency_of(books, entries[0].payload),
    )
    closing = Row(("Total", total, None, None), style="total")
    return Table(("Date", "Entry", "To date", "Remaining"), (*rows, closing), "Schedule", chart) if chart else None


def _shape(entry: Write) -> tuple[object, ...]:
    details = [detail_of(line) for line in entry.payload["Line"]]
    sides = [(one.get("PostingType"), ref_id(one, "AccountRef"), ref_id(one, "Entity", "EntityRef")) for one in details]
    return ref_id(entry.payload, "CurrencyRef"), *sides
