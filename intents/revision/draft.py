"""What every kind of revision needs to know about the request that it revises."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from intents.declaration import Intent
from intents.request import VERB, Kind, Request, Value
from intents.scan.marks import Scan
from intents.tokens import words_of
from intents.vocabulary import english

FILLER = english.REVISION_FILLER | english.ADDITIONS | english.DOCUMENTS | {"line"}


@dataclass(frozen=True)
class Revision:
    """One thing that the message could mean. One that `is_new` leaves the old request standing."""

    label: str
    request: Request
    is_new: bool = False


def anchors_of(request: Request, intent: Intent) -> dict[int | None, Value]:
    return {value.line: value for value in request.values if value.slot != VERB and intent.slot[value.slot].anchor}


def is_only_filler(scan: Scan, used: Iterable[int], also: frozenset[str] = frozenset()) -> bool:
    """Whether the message says nothing outside the `used` tokens."""
    known = FILLER | english.FILLER | also
    passed = {at for phrase in scan.phrases if phrase.text in known for at in range(phrase.first, phrase.stop)}
    left = set(range(len(scan.tokens))) - passed - set(used) - scan.cancelled
    return all(scan.words[at] in english.HARMLESS_MARKS for at in left)


def is_same(scan: Scan, intent: Intent, held: Value, typed: Value) -> bool:
    """Whether newly typed words point at a value that the request already holds."""
    is_bare_number = typed.kind is Kind.AMOUNT and held.number is not None
    if held.slot == VERB or not (typed.kind is held.kind or is_bare_number):
        return False
    if held.kind is Kind.NAME:
        catalogs = intent.slot[held.slot].catalogs
        return not _records(scan, catalogs, held).isdisjoint(_records(scan, catalogs, typed))
    if typed.number or typed.day:
        return (typed.number, typed.day) == (held.number, held.day)
    return typed.quote == held.quote


def names_party_of(request: Request, intent: Intent, scan: Scan) -> bool:
    parties = [value for value in request.values if value.slot != VERB and intent.slot[value.slot].is_party]
    return any(is_same(scan, intent, party, mark.value) for party in parties for mark in scan.marks if not mark.is_weak)


def _records(scan: Scan, catalogs: Sequence[str], value: Value) -> set[tuple[str, str]]:
    if value.picked:
        return {value.picked}
    match = scan.company.catalog.match(catalogs, words_of(value.quote), None, scan.reserved)
    return {(entry.kind, entry.id) for entry in match.entries} if match else set()
