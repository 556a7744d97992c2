"""Cuts text into words, digits and punctuation. Messages and catalog names are cut the same way, so they compare."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from intents.values.figures import BURMESE, SYLLABLE_END, fold

_LETTERS = rf"(?:[^\W\d_{BURMESE}]|[\u0300-\u036f])+"
_TOKEN = re.compile(
    r"(?P<word>(?<![a-z/])(?:a/[rpc]|w/o|c/o|b/s|s/b|p/l|j/e)(?![a-z/])|(?<![a-z])w/|(?<![a-z])[a-z]{1,2}&[a-z](?![a-z])"
    rf"|[{BURMESE}]+?{SYLLABLE_END}(?<!\u1039)|{_LETTERS}(?:'{_LETTERS})*|&)"
    r"|(?P<digits>[0-9]+)|(?P<possessive>(?<=[0-9])'s(?![a-z]))|(?P<mark>->|=>|\n|[^\s])"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ß": "ss", "ł": "l", "æ": "ae", "œ": "oe", "đ": "d", "ı": "i"})
_APOSTROPHES = str.maketrans("‘ʼ`´", "''''")


class Token(NamedTuple):
    """`text` is folded: lower case, without accents. `is_glued` says that no space stands before it."""

    start: int
    end: int
    text: str
    kind: str
    is_glued: bool

    @property
    def is_word(self) -> bool:
        return self.kind != "mark"


def tokenize(text: str) -> list[Token]:
    """Burmese has no spaces between words, so each of its syllables is a token."""
    tokens = []
    previous_end = -1
    for match in _TOKEN.finditer(fold(text).translate(_APOSTROPHES)):
        start, end = match.span()
        if match.lastgroup == "possessive":
            continue
        tokens.append(Token(start, end, _plain(match[0]), match.lastgroup or "mark", start == previous_end))
        previous_end = end
    return tokens


@lru_cache(1024)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokenize(text) if token.is_word)


def is_burmese(word: str) -> bool:
    return "\u1000" <= word[:1] <= "\u109f"


def _plain(word: str) -> str:
    if word == "&":
        return "and"
    if word.isascii() or is_burmese(word):
        return word
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", word)).translate(_PLAIN_LETTERS) or word
