"""What a scan produces."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from operator import attrgetter
from typing import Any, NamedTuple

from intents.names import Catalog, Tier, Words
from intents.request import Kind, Span, Value
from intents.tokens import Token
from intents.vocabulary import english

# About a second's work. A journal entry of 100 lines takes less.
MOST_EFFORT = 600_000
_START, _END = attrgetter("start"), attrgetter("end")


class TooInvolvedError(Exception):
    """The message has more ways to be read than are worth trying."""


@dataclass(frozen=True)
class Company:
    """All that reading a message may know about the company. `aliases` give a (catalog, ID)."""

    catalog: Catalog
    today: date
    day_first: bool = False
    has_document: Callable[[str], bool] = lambda _number: False
    aliases: Mapping[Words, tuple[str, str]] = field(default_factory=dict)
    most_effort: int = MOST_EFFORT
    first_month: int = 1


class Phrase(NamedTuple):
    """Known words at tokens `first` up to `stop`. One that `trails` governs the value before it."""

    first: int
    stop: int
    text: str
    trails: bool = False


@dataclass(frozen=True, eq=False)
class Mark:
    """A possible value at tokens `first` up to `stop`.

    A name has the `tiers` at which it fits each catalog, and `whole_in` lists those where it is a full name.
    A weak mark is a reading to take only where a slot needs it: a cue word as a name, an unknown document number.
    """

    first: int
    stop: int
    value: Value
    words: Words = ()
    tiers: Mapping[str, Tier] = field(default_factory=dict)
    whole_in: frozenset[str] = frozenset()
    is_weak: bool = False

    @property
    def kind(self) -> Kind:
        return self.value.kind

    def overlaps(self, first: int, stop: int) -> bool:
        return self.first < stop and first < self.stop


@dataclass
class Scan:
    """`words` holds each token in its standard spelling. `cancelled` tokens were corrected away, or are layout.

    For each `X not Y`, `rejections` holds the token where X starts and the readings of Y.
    """

    text: str
    message: int
    company: Company
    tokens: list[Token]
    words: list[str]
    reserved: frozenset[str]
    phrases: list[Phrase] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    cancelled: set[int] = field(default_factory=set)
    rejections: list[tuple[int, list[Mark]]] = field(default_factory=list)
    effort: int = 0

    def spend(self, effort: int) -> None:
        """Counts work in steps, not seconds, so that a message is read alike on every machine."""
        self.effort += effort
        if self.effort > self.company.most_effort:
            raise TooInvolvedError

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def span(self, first: int, stop: int) -> Span:
        return Span(self.message, self.tokens[first].start, self.tokens[stop - 1].end)

    def quote(self, first: int, stop: int) -> str:
        return self.text[self.tokens[first].start : self.tokens[stop - 1].end]

    def value(self, kind: Kind, first: int, stop: int, **read: Any) -> Value:
        return Value(kind, self.quote(first, stop), self.span(first, stop), **read)

    def mark(self, kind: Kind, first: int, stop: int, **read: Any) -> Mark:
        return Mark(first, stop, self.value(kind, first, stop, **read))

    def tokens_in(self, start: int, end: int) -> tuple[int, int]:
        """The tokens that characters `start` to `end` touch."""
        first = bisect_left(self.tokens, start + 1, key=_END)
        return first, bisect_left(self.tokens, end, key=_START)

    def of_kind(self, *kinds: Kind) -> Iterator[Mark]:
        return (mark for mark in self.marks if mark.kind in kinds)

    def break_at(self, at: int) -> int:
        """How hard a separator this token is, or zero."""
        strength = english.BREAKS.get(self.words[at], 0) if at >= 0 else 0
        return 0 if not strength or at in self.cancelled or self.is_inside_word(at) else strength

    def clause_around(self, first: int, stop: int, ends: str = "\n;.!?,") -> range:
        """The tokens from the punctuation before these to the punctuation after."""
        in_marks = {
            at
            for mark in self.marks
            if mark.kind is not Kind.NAME or mark.whole_in
            for at in range(mark.first, mark.stop)
        }

        def is_end(at: int) -> bool:
            return self.words[at] in ends and self.break_at(at) > 0 and at not in in_marks

        while first > 0 and not is_end(first - 1):
            first -= 1
        while stop < len(self.words) and not is_end(stop):
            stop += 1
        return range(first, stop)

    def is_inside_word(self, at: int) -> bool:
        """Whether this is the hyphen of "non-profit" or the point of "acme.com"."""
        is_between = self.tokens[at].is_glued and at + 1 < len(self.tokens) and self.tokens[at + 1].is_glued
        return is_between and self.words[at] in "-./:"

    def claim(self, mark: Mark) -> None:
        """Adds a mark that has no other reading: whatever it overlaps is forgotten."""
        self.forget(mark.first, mark.stop)
        self.marks.append(mark)

    def forget(self, first: int, stop: int) -> None:
        self.marks = [other for other in self.marks if not other.overlaps(first, stop)]
        self.phrases = [phrase for phrase in self.phrases if phrase.stop <= first or stop <= phrase.first]

    def cancel(self, first: int, stop: int) -> None:
        self.forget(first, stop)
        self.cancelled.update(range(first, stop))
