"""Completes the name that is being typed, with the kinds of record that the sentence has room for."""

import heapq
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from intents.assisting.openings import Opening, Setting, is_in_free_text, open_slots
from intents.declaration import Slot
from intents.menu import LEXICON
from intents.names import Entry, Tier, Words
from intents.request import Kind
from intents.scan.lexicon import standard
from intents.scan.marks import Company, TooInvolvedError
from intents.scan.scanner import scan_message
from intents.tokens import Token, is_burmese, tokenize, words_of
from intents.vocabulary import english

MOST_COMPLETIONS = 8
_MOST_WORDS = 8
_MOST_FRAGMENTS = 3
_SHORTEST_START = 2
_LONGEST_CLAUSE, _LONGEST_ROW = 120, 400
_ROW_END, _CLAUSE_END = re.compile(r"[;\n]"), re.compile(r", ")


@dataclass(frozen=True)
class Completion:
    """`text` takes the place of the characters from `start` up to the caret."""

    entry: Entry
    text: str
    start: int


@dataclass(frozen=True)
class _Fragment:
    """The last words before the caret. Unless a space follows, the last of them `is_open`: only begun."""

    start: int
    words: Words
    marks: frozenset[str]
    is_open: bool
    takes_verb: bool

    def fits(self, name: Words) -> bool:
        """Each typed word starts a word of the name, in order. A word that has a meaning of its own must be whole."""
        if is_burmese(self.words[0]):
            # A syllable that is half typed is cut differently from the whole one.
            return "".join(self.words) in "".join(name)
        rest = (word.replace("'", "") for word in name)
        for at, typed in enumerate(self.words):
            is_last = self.is_open and at == len(self.words) - 1
            is_whole = not is_last and (_is_spoken_for(typed) or (at == 0 and self.takes_verb))
            if not any(word == typed if is_whole else word.startswith(typed) for word in rest):
                return False
        return True


def complete(text: str, caret: int, company: Company, setting: Setting) -> list[Completion]:
    """Best first: longer fragments, then what the sentence needs next, then names that start with the fragment."""
    if text[caret : caret + 1].isalnum():
        return []
    found: dict[Entry, Completion] = {}
    try:
        if is_in_free_text(text[:caret].rpartition("\n")[2][-_LONGEST_ROW:], company):
            return []
        for fragment, fitting in islice(_with_hits(text, caret, company), _MOST_FRAGMENTS):
            before, after = _context(text, fragment.start, caret)
            openings = open_slots(before, after, company, setting)
            offered = list(islice(_offers(fragment, fitting, openings, company), MOST_COMPLETIONS))
            if _is_finished(fragment, text[fragment.start : caret], offered):
                break
            found |= {one.entry: one for one in offered if one.entry not in found}
            if len(found) >= MOST_COMPLETIONS:
                break
    except TooInvolvedError:
        pass
    return list(found.values())[:MOST_COMPLETIONS]


def _is_finished(fragment: _Fragment, typed: str, offered: Sequence[Completion]) -> bool:
    """Whether the words already name one record, so that a list would only be in the way."""
    is_exact = bool(offered) and words_of(offered[0].text) == words_of(typed)
    return (is_exact or not fragment.is_open) if len(offered) == 1 else is_exact and not fragment.is_open


def _with_hits(text: str, caret: int, company: Company) -> Iterator[tuple[_Fragment, list[tuple[Entry, Words]]]]:
    for fragment in _fragments(text, caret):
        indexes = company.catalog.indexes.values()
        start = fragment.words[0] if is_burmese(fragment.words[0]) else max(fragment.words, key=len)
        if fitting := [
            (entry, words)
            for index in indexes
            for entry, words in index.beginning(start)
            if entry.is_active and fragment.fits(words) and fragment.marks.issubset(entry.name)
        ]:
            yield fragment, fitting


def _fragments(text: str, caret: int) -> list[_Fragment]:
    """Longest first, but one that would swallow the opening verb comes last: the "bill mar" of Bill Marton."""
    offset = max(text.rfind("\n", 0, caret) + 1, caret - _LONGEST_CLAUSE)
    tokens = tokenize(text[offset:caret])
    firsts = [at for at, token in enumerate(tokens) if _starts_word(tokens, at)][-_MOST_WORDS:]
    fragments = []
    for first in firsts:
        words = tuple(token.text.replace("'", "") for token in tokens[first:] if token.is_word)
        marks = frozenset(token.text for token in tokens[first:] if not token.is_word) - {"'"}
        is_open, takes_verb = not text[caret - 1].isspace(), first == 0 and standard(words[0]) in LEXICON.by_verb
        if _could_start_a_name(words):
            fragments.append(_Fragment(offset + tokens[first].start, words, marks, is_open, takes_verb))
    return sorted(fragments, key=lambda fragment: fragment.takes_verb)


def _starts_word(tokens: Sequence[Token], at: int) -> bool:
    """False for the "k" of "3k" and the "com" of "acme.com"."""
    token = tokens[at]
    is_inside = token.is_glued and tokens[at - 1].text not in ",:;(" and not is_burmese(token.text)
    return token.is_word and not is_inside


def _could_start_a_name(words: Words) -> bool:
    """A figure, or a word such as "for" or "inv", more likely means itself."""
    if len(words) == 1:
        return len(words[0]) >= _SHORTEST_START and not (_is_spoken_for(words[0]) or _opens_with_verb(words[0]))
    is_figure = words[0].isdigit() and len("".join(words[1:])) < _SHORTEST_START
    return not is_figure and not all(map(str.isdigit, words))


def _is_spoken_for(word: str) -> bool:
    return word.isdigit() or word in english.FILLER or word in LEXICON.by_cue


def _context(text: str, start: int, caret: int) -> tuple[str, str]:
    """The text around the fragment: its own clause, and the one with its request's verb. The rest only costs time."""
    rows = _ROW_END.split(text[:start])
    first = next((at for at in range(len(rows) - 1, 0, -1) if _opens_with_verb(rows[at])), 0)
    clauses = [clause for row in rows[first:] for clause in _CLAUSE_END.split(row)]
    opening = f"{clauses[0][:_LONGEST_CLAUSE]}, " if len(clauses) > 1 else ""
    before = opening + clauses[-1][-_LONGEST_CLAUSE:]
    return before, _ROW_END.split(text[caret : caret + _LONGEST_CLAUSE])[0]


def _opens_with_verb(row: str) -> bool:
    return any(standard(word) in LEXICON.by_verb for word in words_of(row[:_LONGEST_CLAUSE])[:1])


def _offers(
    fragment: _Fragment, fitting: Sequence[tuple[Entry, Words]], openings: Sequence[Opening], company: Company
) -> Iterator[Completion]:
    places: dict[tuple[str, frozenset[str]], int | None] = {}
    ranked = []
    for entry, words in fitting:
        if (sort := (entry.kind, entry.traits)) not in places:
            suiting = (at for at, one in enumerate(openings) if one.kind == entry.kind and one.slot.suits(entry))
            places[sort] = next(suiting, None)
        if (place := places[sort]) is not None:
            is_inner = not words[0].replace("'", "").startswith(fragment.words[0])
            ranked.append((words != fragment.words, openings[place].rank, is_inner, place, words, entry.id, entry))
    for *_, place, _, _, entry in heapq.nsmallest(2 * MOST_COMPLETIONS, ranked):
        if spelling := _spelling(entry, openings[place].slot, company):
            yield Completion(entry, spelling, fragment.start)


def _spelling(entry: Entry, slot: Slot, company: Company) -> str | None:
    """The first way to write the name that the reader takes for this record and no other."""
    bare = " ".join(words_of(entry.name))
    ways = (entry.name, bare, *([f"{entry.number} {entry.own_name}"] if entry.number else []))
    return next((way for way in ways if _names_only(way, entry, slot, company)), None)


def _names_only(text: str, entry: Entry, slot: Slot, company: Company) -> bool:
    words = words_of(text)
    match = company.catalog.match(slot.catalogs, words, slot.suits, LEXICON.reserved)
    if not match or (match.tier, match.entries) != (Tier.EXACT, (entry,)):
        return False
    if company.aliases.get(words, (entry.kind, entry.id)) != (entry.kind, entry.id):
        return False
    # Only punctuation, figures and cues can make the scanner cut a name.
    if text.replace(" ", "").isalpha() and LEXICON.reserved.isdisjoint(words) and len(words) <= _MOST_WORDS:
        return True
    return any(words_of(mark.value.quote) == words for mark in scan_message(text, company, LEXICON).of_kind(Kind.NAME))
