"""Tells a record that a card's own writes moved on from one that someone else changed.

Applying or removing a payment raises the `SyncToken` of what it pays, though nobody edited that.
"""

from collections.abc import Collection, Sequence
from typing import Any

from app.posting import wording
from app.store.outbox import Entry, Progress
from connectors.quickbooks.records import unwrapped
from payload_builders.books import Books
from payload_builders.plan import Record

# What QuickBooks keeps up to date by itself as other records change.
_DERIVED = {
    *("SyncToken", "MetaData", "sparse", "domain", "LineEx", "LineNum", "name", "TxnStatus", "QtyOnHand"),
    *("Balance", "HomeBalance", "RemainingCredit", "UnappliedAmt"),
    *("BalanceWithJobs", "CurrentBalance", "CurrentBalanceWithSubAccounts"),
}


def version_of(entity: str, record: Record) -> str | None:
    return unwrapped(entity, record).get("SyncToken")


def moved_only_by_us(earlier: Record, live: Record, entries: Sequence[Entry]) -> bool:
    ours = {entry.record_id for entry in entries if entry.status == Progress.POSTED}
    return bool(ours and _substance(earlier, ours) == _substance(live, ours))


def aimed_at_live_record(entry: Entry, entries: Sequence[Entry], books: Books) -> str | None:
    """Gives the write its record's present `SyncToken` if only this card moved it, or says why it can't be sent.

    QuickBooks can't be left to notice: it deletes an invoice whatever the token says.
    """
    live = books.get(entry.entity, str(entry.target))
    ours = [one.after for one in entries if one.status == Progress.POSTED and one.key == (entry.entity, entry.target)]
    known = ours[-1] if ours else entry.before
    if not live:
        return f"{wording.label(entry, capital=True)} is no longer in QuickBooks."
    sent, present = version_of(entry.entity, entry.payload), version_of(entry.entity, live)
    if sent is not None and sent != present:
        if not (known and moved_only_by_us(known, live, entries)):
            return (
                f"Someone changed {wording.label(entry)} in QuickBooks after this card was staged, so it was left "
                "alone. Ask again to start from the new version."
            )
        unwrapped(entry.entity, entry.payload)["SyncToken"] = present
    entry.before = live
    return None


def _substance(value: Any, ours: Collection[str | None]) -> Any:
    """A record without its derived fields, and without its links to the records in `ours`."""
    if isinstance(value, list):
        return [_substance(item, ours) for item in value if not _links_to(item, ours)]
    if isinstance(value, dict):
        kept = {key: _substance(item, ours) for key, item in value.items() if key not in _DERIVED}
        return {key: item for key, item in kept.items() if item != []}
    return value


def _links_to(item: Any, ours: Collection[str | None]) -> bool:
    if not isinstance(item, dict):
        return False
    # A payment's line is nothing but a link and an amount.
    links = [item] if "DetailType" in item else item.get("LinkedTxn") or [item]
    return any("TxnId" in link and link["TxnId"] in ours for link in links)
