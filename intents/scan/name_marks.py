"""Marks every run of words that fits a name in some catalog."""

from collections.abc import Iterator

from intents.names import PARTIES, Keys, Tier, Words
from intents.request import Kind
from intents.scan.marks import Mark, Scan
from intents.tokens import is_burmese
from intents.vocabulary import english
from intents.vocabulary.naming import ABBREVIATIONS, CLIPPED_IN_ACCOUNTS, JOINERS, LEGAL_SUFFIXES, NEGATORS

_MOST_WORDS = 14
_MOST_LOOSE_WORDS = 7
_ONLY_IN_FULL_NAMES = frozenset(",-/:().+!'%")


def name_marks(scan: Scan, reserved: frozenset[str]) -> list[Mark]:
    indexes = scan.company.catalog.indexes
    known = {
        word: {kind for kind, index in indexes.items() if not _is_telling(word) or index.knows(word, reserved)}
        for word in {token.text for token in scan.tokens if token.is_word}
    }
    marks = []
    for first, stop, words, needs_full_name in _runs(scan):
        if alias := scan.company.aliases.get(words):
            value = scan.value(Kind.NAME, first, stop, picked=alias, unit="alias")
            marks.append(Mark(first, stop, value, words, {alias[0]: Tier.EXACT}, frozenset(alias[:1])))
            continue
        keys = Keys.of(words)
        whole_in = frozenset([kind for kind, index in indexes.items() if index.has(keys)])
        if len(words) == 2 and scan.word(first + 1) == ",":
            # "Patel, Priya" is one person.
            whole_in |= {kind for kind in PARTIES if indexes[kind].is_literal(words[::-1])}
        tiers = dict.fromkeys(whole_in, Tier.EXACT)
        if not needs_full_name and len(words) <= _MOST_LOOSE_WORDS and _has_firm_ends(scan, first, stop):
            for kind in set.intersection(*map(known.__getitem__, words)) - whole_in:
                tier = indexes[kind].tier(words, reserved)
                if tier is not None and (tier is Tier.EXACT or _can_be_partial(words) or _is_code(scan, first, stop)):
                    tiers[kind] = tier
        if (
            tiers.get("item") is Tier.WORDS
            and any(map(str.isdigit, words))
            and any(len(word) > 2 and word.isalpha() for word in words)
        ):
            # The size in "foil 18 x 500" is part of the name, though the name isn't whole.
            whole_in |= {"item"}
        # A joiner at either end is ignored by the index, so it would hide in the name.
        if tiers and (_has_own_ends(words) or any(_is_literal(scan, kind, words) for kind in whole_in)):
            is_weak = all(word.replace("'", "") in reserved or word.isdigit() for word in words)
            is_weak &= not (_is_code(scan, first, first + 2) and stop - first > 2)
            is_weak &= not (Tier.EXACT in tiers.values() and sum(not word.isdigit() for word in words) > 1)
            marks.append(Mark(first, stop, scan.value(Kind.NAME, first, stop), words, tiers, whole_in, is_weak))
    return marks + list(_account_kinds(scan))


def _runs(scan: Scan) -> Iterator[tuple[int, int, Words, bool]]:
    """Runs that start and end at the edge of a word, and whether their punctuation allows only a full name."""
    tokens = scan.tokens
    for first, token in enumerate(tokens):
        if not token.is_word or _continues_word(scan, first):
            continue
        words: Words = ()
        needs_full_name = False
        for at in range(first, len(tokens)):
            if tokens[at].text == "p/l" and not _has_proprietary_parties(scan):
                break
            if tokens[at].is_word:
                words += (tokens[at].text,)
                is_split_number = len(words) > 1 and all(map(str.isdigit, words))
                if not _continues_word(scan, at + 1) and not is_split_number:
                    yield first, at + 1, words, needs_full_name
            elif tokens[at].text not in _ONLY_IN_FULL_NAMES:
                break
            elif not (scan.is_inside_word(at) or _ends_abbreviation(scan, at)):
                needs_full_name = True
            if len(words) == _MOST_WORDS:
                break


def _has_proprietary_parties(scan: Scan) -> bool:
    """Only then is "p/l" Pty Ltd, and not the profit and loss."""
    return any(scan.company.catalog.indexes[kind].knows("pty") for kind in PARTIES)


def _continues_word(scan: Scan, at: int) -> bool:
    """Whether the token is the "k" of "3k", or the "50" of "2.50"."""
    if not 0 < at < len(scan.tokens) or not scan.tokens[at].is_glued:
        return False
    token, before = scan.tokens[at], scan.tokens[at - 1]
    if token.text in ",./" and at + 1 < len(scan.tokens):
        return before.kind == "digits" and scan.tokens[at + 1].kind == "digits" and scan.tokens[at + 1].is_glued
    if token.kind == "digits" and before.text in ",./":
        return _continues_word(scan, at - 1)
    is_burmese_edge = is_burmese(token.text) or is_burmese(before.text)
    return token.is_word and before.is_word and not is_burmese_edge and before.text not in english.TIMES | {"w/"}


def _ends_abbreviation(scan: Scan, at: int) -> bool:
    before = scan.tokens[at - 1].text
    return scan.words[at] == "." and scan.tokens[at].is_glued and (before in ABBREVIATIONS or len(before) <= 2)


def _has_firm_ends(scan: Scan, first: int, stop: int) -> bool:
    """Filler starts no partial name, unless it is "new" or its like with more to come."""
    head, tail = scan.words[first], scan.words[stop - 1]
    is_suffix = stop - first > 1 and scan.tokens[stop - 1].is_glued
    is_code = stop - first > 1 and scan.tokens[first + 1].is_glued and scan.tokens[first + 1].kind == "digits"
    return (is_suffix or tail not in english.FILLER) and (
        is_code or head not in english.FILLER or (len(head) > 2 and head not in ("for", "with"))
    )


def _has_own_ends(words: Words) -> bool:
    return words[0] not in JOINERS and words[-1] not in JOINERS


def _is_literal(scan: Scan, kind: str, words: Words) -> bool:
    return scan.company.catalog.indexes[kind].is_literal(words)


def _can_be_partial(words: Words) -> bool:
    return any(len(word) > 1 and not word.isdigit() and word not in LEGAL_SUFFIXES | NEGATORS for word in words)


def _is_telling(word: str) -> bool:
    """Whether a name that lacks the word can't be meant."""
    is_initial = len(word) == 1 and word.isascii() and word.isalpha()
    return not (
        is_initial or word in JOINERS or word in LEGAL_SUFFIXES or word in ABBREVIATIONS or word in CLIPPED_IN_ACCOUNTS
    )


def _is_code(scan: Scan, first: int, stop: int) -> bool:
    """Such as "r-410a"."""
    kinds = [token.kind for token in scan.tokens[first:stop]]
    return kinds[0] == "word" and "digits" in kinds and all(token.is_glued for token in scan.tokens[first + 1 : stop])


def _account_kinds(scan: Scan) -> Iterator[Mark]:
    for phrase in scan.phrases:
        if trait := english.ACCOUNT_KINDS.get(phrase.text):
            yield Mark(phrase.first, phrase.stop, scan.value(Kind.NAME, phrase.first, phrase.stop, unit=trait))
