"""What every kind of revision needs to know about the request that it revises."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from intents.declaration import Intent
from intents.request import VERB, Kind, Request, Value
from intents.scan.marks import Phrase, Scan
from intents.tokens import words_of
from intents.vocabulary import english, revising

FILLER = english.REVISION_FILLER | english.ADDITIONS | english.DOCUMENTS | {"line"}


@dataclass(frozen=True)
class Revision:
    """One thing that the message could mean. One that `is_new` leaves the old request standing.

    A `guess` is put as a question even if it is the only meaning.
    """

    label: str
    request: Request
    is_new: bool = False
    is_guess: bool = False


def anchors_of(request: Request, intent: Intent) -> dict[int | None, Value]:
    return {value.line: value for value in request.values if value.slot != VERB and intent.slot[value.slot].anchor}


def lines_of(request: Request) -> list[int]:
    return sorted({value.line for value in request.values if value.line is not None}) or [0]


def said_in(scan: Scan) -> set[str]:
    return {phrase.text for phrase in scan.phrases}


def spotted(scan: Scan, spellings: Iterable[str]) -> list[Phrase]:
    """Where these stand outside any full name, longest first. None overlap."""
    taken = {at for one in scan.marks if one.whole_in and not one.is_weak for at in range(one.first, one.stop)}
    taken |= {at for one in scan.of_kind(Kind.TEXT, Kind.TAG) for at in range(one.first, one.stop)} | scan.cancelled
    present, found = set(scan.words), []
    for words in sorted(
        (words for one in spellings if present.issuperset(words := one.split())), key=len, reverse=True
    ):
        for first in range(len(scan.words)):
            tokens = range(first, first + len(words))
            if scan.words[first : tokens.stop] == words and taken.isdisjoint(tokens):
                found.append(Phrase(first, tokens.stop, " ".join(words)))
                taken.update(tokens)
    return found


def adds(scan: Scan) -> bool:
    """An "and" adds only where it opens the message, and not in "and it was 600"."""
    said = said_in(scan)
    opener = next((word for word in scan.words if word.isalnum() or word == "+"), "")
    is_joined = opener in english.ADDITIONS | {"+"} or bool(spotted(scan, revising.ALSO))
    is_sure = not said.isdisjoint(revising.SURE_ADDITIONS)
    is_excused = is_sure or bool(spotted(scan, revising.ALSO))
    replacing = english.REPLACING - {"sorry", "actually"} if is_excused else english.REPLACING
    return said.isdisjoint(replacing) and (is_sure or (is_joined and revising.COPULAS.isdisjoint(scan.words)))


def tokens_of(parts: Iterable[Phrase]) -> set[int]:
    return {at for part in parts for at in range(part.first, part.stop)}


def without(scan: Scan, tokens: Iterable[int]) -> Scan:
    """The scan as if these tokens hadn't been typed."""
    gone = set(tokens)
    return replace(
        scan,
        words=["" if at in gone else word for at, word in enumerate(scan.words)],
        phrases=[one for one in scan.phrases if gone.isdisjoint(range(one.first, one.stop))],
        marks=[one for one in scan.marks if gone.isdisjoint(range(one.first, one.stop))],
        cancelled=scan.cancelled | gone,
        rejections=[one for one in scan.rejections if one[0] not in gone],
    )


def reworded(scan: Scan, parts: Sequence[Phrase], word: str) -> Scan:
    """The scan with a plain word in place of each of these."""
    rest = without(scan, tokens_of(parts))
    return replace(rest, phrases=[*rest.phrases, *(one._replace(text=word) for one in parts)], cancelled=scan.cancelled)


def is_only_filler(scan: Scan, used: Iterable[int], also: frozenset[str] = frozenset()) -> bool:
    """Whether the message says nothing outside the `used` tokens."""
    known = FILLER | english.FILLER | also
    passed = {at for phrase in scan.phrases if phrase.text in known for at in range(phrase.first, phrase.stop)}
    left = set(range(len(scan.tokens))) - passed - set(used) - scan.cancelled
    return all(scan.words[at] in english.HARMLESS_MARKS or scan.words[at] in also for at in left)


def is_same(scan: Scan, intent: Intent, held: Value, typed: Value) -> bool:
    """Whether newly typed words point at a value that the request already holds."""
    is_bare_number = typed.kind is Kind.AMOUNT and held.number is not None
    if held.slot == VERB or not (typed.kind is held.kind or is_bare_number):
        return False
    if held.kind is Kind.NAME:
        catalogs = intent.slot[held.slot].catalogs
        return not records_of(scan, catalogs, held).isdisjoint(records_of(scan, catalogs, typed))
    if held.kind is Kind.NUMBER:
        return typed.quote.casefold() in (held.quote.casefold(), *held.quote.casefold().split()[1:2])
    if typed.number or typed.day:
        return (typed.number, typed.day) == (held.number, held.day)
    return typed.quote == held.quote


def names_party_of(request: Request, intent: Intent, scan: Scan) -> bool:
    parties = [value for value in request.values if value.slot != VERB and intent.slot[value.slot].is_party]
    return any(is_same(scan, intent, party, mark.value) for party in parties for mark in scan.marks if not mark.is_weak)


def records_of(scan: Scan, catalogs: Sequence[str], value: Value) -> set[tuple[str, str]]:
    if value.picked:
        return {value.picked}
    match = scan.company.catalog.match(catalogs, words_of(value.quote), None, scan.reserved)
    return {(entry.kind, entry.id) for entry in match.entries} if match else set()


def traits_of(scan: Scan, catalogs: Sequence[str], value: Value) -> set[str]:
    """Those of any record that the value may name."""
    records, indexes = records_of(scan, catalogs, value), scan.company.catalog.indexes
    entries = (one for kind in catalogs for one in indexes[kind].entries if (kind, one.id) in records)
    return {trait for entry in entries for trait in entry.traits}
