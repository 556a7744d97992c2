"""What a card says about how its posting went."""

from collections.abc import Sequence

from app.store.cards import Status
from app.store.outbox import Entry, Progress
from payload_builders.records import TEMPLATES, TRANSACTIONS, name_of, number_of
from payload_builders.wording import capitalized

CRASHED = "Something went wrong inside Ledgerhand; the service's log has the details."
UNCOMPARED = "Ledgerhand could not compare the saved records with the card. Check them in QuickBooks."

_NOUNS = {**TRANSACTIONS, TEMPLATES: "recurring template", "Attachable": "attachment"}
_VERBS = {"create": "created", "update": "changed", "void": "voided", "delete": "deleted", "send": "sent"}
_MOST_NAMED = 3


def label(entry: Entry, *, capital: bool = False) -> str:
    """Such as "invoice 1031", or "the journal entry of 2026-05-31" for one that has no number."""
    record = entry.after or entry.before or entry.payload
    noun = _NOUNS.get(entry.entity, entry.entity.lower())
    if name := number_of(record) or name_of(record):
        text = f"{noun} {name}"
    else:
        text = f"the {noun} of {record['TxnDate']}" if record.get("TxnDate") else f"the {noun}"
    return capitalized(text) if capital else text


def outcome(status: Status, entries: Sequence[Entry], problem: str, trying_again: bool) -> str:
    posted = [entry for entry in entries if entry.status == Progress.POSTED]
    reason = problem or next((entry.error for entry in entries if entry.error), "")
    named = f": {_done(posted)}" if 0 < len(posted) <= _MOST_NAMED else ""
    share = f"{len(posted)} of {len(entries)} writes landed{named}."
    match status:
        case Status.POSTED:
            return f"Posted and read back: {_done(posted)}."
        case Status.MISMATCH:
            return (
                "Saved, but QuickBooks holds something other than this card shows. Check the differences, or undo it."
            )
        case Status.PARTIAL:
            return f"{share} The rest did not. {reason} Resume this card to send the rest, or undo what landed."
        case Status.UNKNOWN:
            next_step = "Ledgerhand keeps checking, and will not post it twice." if trying_again else ""
            return " ".join(filter(None, [share if posted else "", reason, next_step]))
    return f"Nothing was saved. {reason} Resume this card to try again."


def unverified(entries: Sequence[Entry], error: Exception) -> str:
    return f"Saved, but not yet read back: {_done(entries)}. Ledgerhand keeps trying. {error}"


def _done(entries: Sequence[Entry]) -> str:
    if len(entries) > _MOST_NAMED:
        return f"all {len(entries)} writes"
    return ", ".join(f"{_VERBS[entry.operation]} {label(entry)}" for entry in entries)
