"""How an intent is declared. The shorthand reader, the fences, the model's menu and the manual all derive from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from intents.names import PARTIES, Entry
from intents.request import Kind

Phrases = tuple[str, ...]

# Slots whose names don't fit in "Which … is it?".
_LABELS = {
    "paid_from": "paying account",
    "from": "account it comes from",
    "to": "account it goes to",
    "to_account": "account it goes to",
    "record_party": "customer or vendor",
    "party": "customer or vendor",
    "billable": "customer to bill",
    "named_terms": "terms",
    "count": "quantity",
}


def phrases(listed: str) -> Phrases:
    """From "due, due date". Write the words that `vocabulary.english.SYNONYMS` maps to, without articles."""
    return tuple(filter(None, (" ".join(phrase.split()) for phrase in listed.split(","))))


@dataclass(frozen=True, eq=False)
class Slot:
    """One thing that a request can say.

    A value fills it after one of its `cues`, before one of its `after` cues, or with neither if it is `bare`.
    A cue that is also filler ("to", "on") forbids the value that follows to fill another slot bare.

    A name is looked up in `catalogs`. One with none of the `traits`, or with any to `avoid`, is a last resort that
    the builder asks about. With `may_create`, making it is a choice when the name is unknown.
    `units` narrows quantities and rates, where "" is a plain count or a price each.

    A `line` slot repeats, once for each line; each line has one `anchor`. `trailing` says whether a single value
    that ends the last of several lines, with no separator, is that line's `own`, is for `all`, or is to `ask`.
    A slot that `fans_out` takes a list of names, and makes one request for each. In a revision, a value removes
    those of the slots that it `excludes`. Text that `is_public` reaches the customer.

    With no cue, one that `sums_lines` comes before their figures, and plain digits fill one that `follows_verb` only
    there. The values of one that `is_listed` stand together. `is_side` is a line's debit or credit, and one that
    `deducts` takes money off. One that `settles` an entity names the open documents that are paid.
    """

    name: str
    kind: Kind
    cues: Phrases = ()
    after: Phrases = ()
    bare: bool = False
    required: bool = False
    repeats: bool = False
    also: tuple[Kind, ...] = ()
    catalogs: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    avoid: tuple[str, ...] = ()
    units: tuple[str, ...] | None = None
    line: bool = False
    anchor: bool = False
    trailing: Literal["own", "all", "ask"] | None = None
    fans_out: bool = False
    excludes: tuple[str, ...] = ()
    is_public: bool = False
    may_create: bool = False
    sums_lines: bool = False
    follows_verb: bool = False
    is_listed: bool = False
    is_side: bool = False
    deducts: bool = False
    settles: str = ""

    @property
    def label(self) -> str:
        return _LABELS.get(self.name, self.name.replace("_", " "))

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        return self.kind, *self.also

    @property
    def is_party(self) -> bool:
        """Whether it names who the whole request is with."""
        return self.bare and not self.line and not set(self.catalogs).isdisjoint(PARTIES)

    def suits(self, entry: Entry) -> bool:
        return self.allows(entry.traits)

    def allows(self, traits: frozenset[str]) -> bool:
        return (not self.traits or not traits.isdisjoint(self.traits)) and traits.isdisjoint(self.avoid)


@dataclass(frozen=True, eq=False)
class Intent:
    """`label` finishes "Do you mean …?", and `about` is its line in the model's menu and the manual.

    One of the `verbs` must be typed, unless a slot that it is `implied_by` is filled or a cue is also a verb.
    `words` may be typed and mean nothing more. An intent that only `reads` may be
    put as a question. One that `edits` a posted record gives way to a revision of the open draft.
    `not_filler` is filler elsewhere, and here would make it another request.
    One that `is_shorthand_only` is left off the model's menu, and its cues start free text only after its verb.
    """

    name: str
    label: str
    about: str
    verbs: Phrases
    slots: tuple[Slot, ...]
    examples: tuple[str, ...]
    words: Phrases = ()
    reads: bool = False
    edits: bool = False
    implied_by: tuple[str, ...] = ()
    not_filler: Phrases = ()
    is_shorthand_only: bool = False

    @cached_property
    def slot(self) -> dict[str, Slot]:
        return {slot.name: slot for slot in self.slots}

    @cached_property
    def catalogs(self) -> frozenset[str]:
        return frozenset(catalog for slot in self.slots for catalog in slot.catalogs)

    @cached_property
    def side(self) -> Slot | None:
        return next((slot for slot in self.slots if slot.is_side), None)

    @cached_property
    def cued(self) -> dict[str, list[Slot]]:
        """The slots that each leading cue can claim a value for."""
        return _by_phrase((cue, slot) for slot in self.slots for cue in slot.cues)

    @cached_property
    def phrases(self) -> frozenset[str]:
        return frozenset((*self.verbs, *self.words, *self.cued, *(cue for slot in self.slots for cue in slot.after)))


def _by_phrase(pairs: Iterable[tuple[str, Slot]]) -> dict[str, list[Slot]]:
    grouped: dict[str, list[Slot]] = {}
    for phrase, slot in pairs:
        grouped.setdefault(phrase, []).append(slot)
    return grouped
