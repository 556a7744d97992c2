"""Matches typed words to catalog names through a word index: exact, then whole words, prefixes, one typo."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from intents.tokens import is_burmese, words_of
from intents.vocabulary.naming import ABBREVIATIONS, CLIPPED, CLIPPED_IN_ACCOUNTS, JOINERS, LEGAL_SUFFIXES, NEGATORS

PARTIES = ("customer", "vendor", "employee")
_SHORTEST_PREFIX = 3
_SHORTEST_TYPO = 5
_MOST_NEAR_CANDIDATES = 300

Words = tuple[str, ...]
Accept = Callable[["Entry"], bool]


class Tier(IntEnum):
    EXACT = 0
    WORDS = 1
    PREFIX = 2
    TYPO = 3


_LOOSE_TIERS = (Tier.WORDS, Tier.PREFIX, Tier.TYPO)


@dataclass(frozen=True)
class Entry:
    """`name` includes its parents, and `own_name` doesn't. `number` is an account number or a SKU."""

    kind: str
    id: str
    name: str
    own_name: str
    parent: str | None = None
    is_active: bool = True
    traits: frozenset[str] = frozenset()
    number: str | None = None


@dataclass(frozen=True)
class Match:
    """The entries that fit best. More than one is a tie."""

    tier: Tier
    entries: tuple[Entry, ...]


def singular(word: str) -> str:
    if len(word) < 4 or not word.endswith("s") or word.endswith(("ss", "us", "is", "'s")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("xes", "ches", "shes", "sses")) else word[:-1]


def _joined(words: Iterable[str]) -> str:
    return "".join(words).replace("'", "").replace("&", "").replace("/", "")


def _without_joiners(words: Words) -> Words:
    return words if JOINERS.isdisjoint(words) else tuple(word for word in words if word not in JOINERS) or words


def _without_suffix(words: Words) -> Words:
    while len(words) > 1 and words[-1] in LEGAL_SUFFIXES:
        words = words[:-1]
    return words


class Keys(NamedTuple):
    """The keys of typed words as a full name: all of them, those that count, and those that count for a party."""

    literal: str
    plain: str
    party: str

    @staticmethod
    def of(words: Words) -> "Keys":
        plain = _without_joiners(words)
        return Keys(_joined(words), _joined(plain), _joined(_without_suffix(plain)))


@lru_cache(1024)
def _forms(word: str, is_of_party: bool) -> frozenset[str]:
    forms = {_joined([word]), word.removesuffix("'s").replace("'", "")}
    if len(spelled := ABBREVIATIONS.get(word, ())) == 1:
        forms |= {spelled[0], spelled[0] + "s"}
    return frozenset(forms if is_of_party else forms.union(map(singular, forms)))


def _name_words(name: str) -> Words:
    return words_of(name.removesuffix(" (deleted)"))


class NameIndex:
    """One kind of name, such as a company's customers."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        # Only a party has a legal suffix, and "Williams" is not the plural of one called William.
        self._is_of_parties = bool(self.entries) and self.entries[0].kind in PARTIES
        self._clipped = CLIPPED_IN_ACCOUNTS if self.entries and self.entries[0].kind == "account" else CLIPPED
        self._literal: dict[str, list[int]] = {}
        self._exact: dict[str, list[int]] = {}
        self._loose: dict[str, list[int]] = {}
        self._anywhere: dict[str, set[int]] = {}
        self._own: dict[str, set[int]] = {}
        self._initials: dict[str, set[int]] = {}
        self._burmese_words: dict[str, set[int]] = {}
        self._negated: dict[int, set[str]] = {}
        self._children: dict[str, list[str]] = {}
        self._words: list[Words] = []
        for position, entry in enumerate(self.entries):
            self._add(position, entry)
        self._vocabulary = sorted(self._anywhere)
        self._by_length: dict[int, list[str]] = {}
        for word in self._vocabulary:
            self._by_length.setdefault(len(word), []).append(word)
        self.longest = max(map(len, self._words), default=0) + 1
        self._postings = lru_cache(4096)(self._find_postings)
        self._match = lru_cache(1024)(self._find_match)
        self._fit = lru_cache(1024)(self._find_fit)
        self.tier = lru_cache(4096)(self._find_tier)
        self.active = lru_cache(32)(self._find_active)

    def match(self, words: Words, accept: Accept | None = None, whole: frozenset[str] = frozenset()) -> Match | None:
        """The best fit among the entries that `accept` lets through. Words in `whole` are never prefixes or typos."""
        return self._match(words, accept, whole) if accept is None else self._find_match(words, accept, whole)

    def _find_match(self, words: Words, accept: Accept | None, whole: frozenset[str]) -> Match | None:
        for tier in Tier:
            found = self._exact_positions(words, accept) if tier is Tier.EXACT else self._fit(words, tier, whole)
            entries = [self.entries[at] for at in sorted(found) if accept is None or accept(self.entries[at])]
            if entries:
                return Match(tier, tuple([entry for entry in entries if entry.is_active] or entries))
        return None

    def knows(self, word: str, whole: frozenset[str] = frozenset()) -> bool:
        """Whether the word could be part of a name."""
        is_word = not self._anywhere.keys().isdisjoint(_forms(word, self._is_of_parties))
        return is_word or (bool(self.entries) and word not in whole and bool(self._postings(word, Tier.TYPO)[0]))

    def is_exact(self, words: Words) -> bool:
        return self.has(Keys.of(words))

    def has(self, keys: Keys) -> bool:
        return keys.literal in self._literal or (keys.party if self._is_of_parties else keys.plain) in self._exact

    def is_literal(self, words: Words) -> bool:
        return _joined(words) in self._literal

    def nearest(self, words: Words, accept: Accept | None = None, limit: int = 4) -> list[Entry]:
        """Active entries that share a word, or nearly, best first."""
        positions: dict[int, None] = {}
        near_words = [
            [found for found, *_ in process.extract(word, self._vocabulary, scorer=fuzz.ratio, score_cutoff=70)]
            for word in self._significant(words)
        ]
        postings = [self._anywhere[word] for group in near_words for word in group]
        postings += [self._postings(word, Tier.PREFIX)[0] for word in self._significant(words)]
        postings.append(self._initials.get(_joined(words), set()))
        for posting in sorted(postings, key=len):
            positions |= dict.fromkeys(sorted(posting)[: max(0, _MOST_NEAR_CANDIDATES - len(positions))])
        fitting = {
            at: " ".join(self._words[at])
            for at in positions
            if self.entries[at].is_active and (accept is None or accept(self.entries[at]))
        }
        return [self.entries[at] for *_, at in process.extract(" ".join(words), fitting, limit=limit)]

    def beginning(self, start: str) -> list[tuple[Entry, Words]]:
        """The entries, with their words, that have a word with this beginning."""
        first, stop = (bisect_left(self._vocabulary, start + end) for end in ("", "\uffff"))
        positions = set().union(*(self._anywhere[word] for word in self._vocabulary[first:stop]))
        return [(self.entries[at], self._words[at]) for at in positions]

    def family(self, entry_id: str) -> list[str]:
        found = [entry_id]
        for member in found:
            found += [child for child in self._children.get(member, ()) if child not in found]
        return found

    def _find_tier(self, words: Words, whole: frozenset[str] = frozenset()) -> Tier | None:
        """How well the words fit any entry at all."""
        if self._exact_positions(words, None):
            return Tier.EXACT
        return next((tier for tier in _LOOSE_TIERS if self._fit(words, tier, whole)), None)

    def _find_active(self, accept: Accept) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if entry.is_active and accept(entry))

    def _add(self, position: int, entry: Entry) -> None:
        full = _name_words(entry.name)
        own = full if entry.own_name == entry.name else _name_words(entry.own_name)
        number = words_of(entry.number) if entry.number else ()
        self._words.append(full)
        self._literal.setdefault(_joined(full), []).append(position)
        for key in {_joined(self._significant(words)) for words in {full, own} if words}:
            self._exact.setdefault(key, []).append(position)
        for key in {self._loose_key(words) for words in {full, own, number, number + own} if words}:
            self._loose.setdefault(key, []).append(position)
        for postings, words in ((self._anywhere, full + number), (self._own, own + number)):
            for word in words:
                for form in _forms(word, self._is_of_parties):
                    postings.setdefault(form, set()).add(position)
        if (
            entry.kind == "account"
            and len(own) == 3
            and own[1] == "and"
            and (short := f"{own[0][0]}&{own[2][0]}") != "p&l"
        ):
            # Repairs & Maintenance is "r&m".
            for postings in (self._anywhere, self._own):
                postings.setdefault(short, set()).add(position)
        if negated := {word for before, word in pairwise(full) if before in NEGATORS}:
            self._negated[position] = negated
        if len(own) > 2:
            self._initials.setdefault("".join(word[0] for word in self._significant(own)), set()).add(position)
        # Syllables are too short to match on, but a name may be written as several words.
        for word in filter(is_burmese, entry.own_name.split()):
            self._burmese_words.setdefault(_joined(words_of(word)), set()).add(position)
        if entry.parent:
            self._children.setdefault(entry.parent, []).append(entry.id)

    def _significant(self, words: Words) -> Words:
        return _without_suffix(_without_joiners(words)) if self._is_of_parties else _without_joiners(words)

    def _loose_key(self, words: Words) -> str:
        spelled = [part for word in words for part in ABBREVIATIONS.get(word, (word,))]
        # "Accounts Payable (A/P)" says the same thing twice.
        half = len(spelled) // 2
        kept = self._significant(tuple(spelled[:half] if half > 1 and spelled[:half] == spelled[half:] else spelled))
        return _joined(singular(word) if not self._is_of_parties else word.removesuffix("'s") for word in kept)

    def _exact_positions(self, words: Words, accept: Accept | None) -> list[int]:
        def accepted(positions: Iterable[int]) -> list[int]:
            return [at for at in positions if accept is None or accept(self.entries[at])]

        exact = accepted(self._exact.get(_joined(self._significant(words)), ()))
        literal = accepted(self._literal.get(_joined(words), ()))
        if literal and (any(self.entries[at].is_active for at in literal) or not exact):
            return literal
        if exact:
            return exact
        loose = accepted(self._loose.get(self._loose_key(words), ()))
        # "rock" is no more Rocks than it is Rock Fountain.
        rivals = loose and accepted(self._fit(words, Tier.WORDS, frozenset()).difference(loose))
        return [] if any(set(words) <= set(self._words[at]) for at in rivals) else loose

    def _find_fit(self, words: Words, tier: Tier, whole: frozenset[str]) -> set[int]:
        typed = self._significant(words)
        if any(map(is_burmese, typed)):
            return set(self._burmese_words.get(_joined(typed), ()))
        if len(set(typed)) < len(typed):
            return set()
        whole = whole - self._clipped if len(typed) > 1 and not self._clipped.isdisjoint(typed) else whole
        initials = [word for word in typed if len(word) == 1 and word.isalpha()]
        if self._is_of_parties and tier >= Tier.PREFIX and 0 < len(initials) < len(typed):
            rest = tuple(word for word in typed if word not in initials)
            return {at for at in self._fit(rest, tier, whole) if self._has_initials(at, initials, rest)}
        postings = [self._postings(word, Tier.WORDS if word in whole else tier) for word in typed]
        if tier is Tier.TYPO:
            postings = self._with_one_typo(typed, postings, whole)
        found = set.intersection(*sorted((anywhere for anywhere, _ in postings), key=len)) if postings else set()
        if not found:
            return found
        found = set().union(*(found & own for _, own in postings))
        if not NEGATORS.intersection(typed):
            found -= {at for at in found & self._negated.keys() if self._negates(at, typed)}
        return found

    def _has_initials(self, position: int, initials: list[str], typed: Words) -> bool:
        """Whether the name's other words start with these letters, as Priya Patel's do for "p. patel"."""
        return {word[0] for word in self._words[position] if word not in typed}.issuperset(initials)

    def _with_one_typo(
        self, typed: Words, postings: list[tuple[set[int], set[int]]], whole: frozenset[str]
    ) -> list[tuple[set[int], set[int]]]:
        """The same postings, with the first narrowed to the entries that need no second typo."""
        sure = [self._postings(word, Tier.WORDS if word in whole else Tier.PREFIX)[0] for word in typed]
        fitting = {at for at in min((one for one, _ in postings), key=len) if sum(at not in one for one in sure) <= 1}
        return [(postings[0][0] & fitting, postings[0][1]), *postings[1:]]

    def _negates(self, position: int, typed: Words) -> bool:
        return any(
            fuzz.partial_ratio(word, negated) > 80 and len(word) >= _SHORTEST_PREFIX
            for negated in self._negated[position]
            for word in typed
        )

    def _find_postings(self, word: str, tier: Tier) -> tuple[set[int], set[int]]:
        """The entries with such a word anywhere in their name, and those with it in their own part."""
        forms = set(_forms(word, self._is_of_parties))
        plain = word.replace("'", "")
        if tier >= Tier.PREFIX and len(plain) >= _SHORTEST_PREFIX and plain.isalpha():
            forms.update(
                self._vocabulary[bisect_left(self._vocabulary, plain) : bisect_left(self._vocabulary, plain + "~")]
            )
        if tier is Tier.TYPO and len(plain) >= _SHORTEST_TYPO and plain.isalpha():
            for alike in filter(None, map(self._by_length.get, range(len(plain) - 1, len(plain) + 2))):
                near = process.extract(plain, alike, scorer=OSA.distance, score_cutoff=1, limit=None)
                forms.update(found for found, *_ in near)
        anywhere: set[int] = set()
        own: set[int] = set()
        for form in forms & self._anywhere.keys():
            anywhere |= self._anywhere[form]
        for form in forms & self._own.keys():
            own |= self._own[form]
        return anywhere, own


@dataclass(frozen=True)
class Catalog:
    """A company's name indexes, by kind."""

    indexes: Mapping[str, NameIndex]

    def match(
        self, kinds: Iterable[str], words: Words, accept: Accept | None = None, whole: frozenset[str] = frozenset()
    ) -> Match | None:
        found = [match for kind in kinds if (match := self.indexes[kind].match(words, accept, whole))]
        if not found:
            return None
        tier = min(match.tier for match in found)
        entries = [entry for match in found if match.tier is tier for entry in match.entries]
        return Match(tier, tuple([entry for entry in entries if entry.is_active] or entries))
