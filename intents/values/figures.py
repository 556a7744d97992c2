"""What the amount, date and period readers must agree on: how text is folded, and which digits are a date."""

import re
from collections.abc import Iterable
from itertools import groupby

from intents.vocabulary.calendar import DATE_CUES
from intents.vocabulary.numbers import COUNT_UNITS, SYMBOLS

BURMESE = "\u1000-\u103f\u104c-\u109f"
# True where a Burmese syllable has ended: no vowel sign or closing consonant follows.
SYLLABLE_END = "(?![\u102b-\u103e]|[\u1000-\u1021]\u1037?[\u1039\u103a])"
LETTER = "[a-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f]"
WORD_START = rf"(?<!{LETTER})"
WORD_END = rf"(?!{LETTER}){SYLLABLE_END}"
GAP = " {1,3}"
ANY_GAP = " {0,3}"
SYMBOL = f"[{''.join(SYMBOLS)}]"

_PLAIN = str.maketrans(
    {chr(zero + digit): str(digit) for zero in (0x1040, 0xFF10, 0x0660, 0x0966, 0x0E50) for digit in range(10)}
    | dict.fromkeys("\t\u00a0\u2009\u202f\u200b", " ")
    | dict.fromkeys("‐‑–−", "-")
    | {"’": "'", "İ": "i", "＄": "$", "⁄": "/"}
)
# The letter wa looks like a Burmese zero, and is often typed for one.
_WA_AS_ZERO = re.compile(rf"(?<=[0-9])(?:[,.]?ဝ{SYLLABLE_END}[0-9]*)+")


def fold(text: str) -> str:
    """Lower case with plain digits, spaces and dashes. Every character keeps its offset."""
    folded = text.translate(_PLAIN).lower()
    if folded.isascii():
        return folded
    # Keyboards disagree on the order of these two marks.
    folded = folded.replace("\u103a\u1037", "\u1037\u103a")
    return _WA_AS_ZERO.sub(lambda zeros: zeros[0].replace("ဝ", "0"), folded)


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words that fits, grouped by first letter so that a miss is quick."""
    branches = []
    for initial, group in groupby(sorted(words), key=lambda word: word[0]):
        rests = sorted((re.escape(word[1:]) for word in group), key=len, reverse=True)
        branches.append(f"{re.escape(initial)}(?:{'|'.join(rests)})")
    return f"(?:{'|'.join(branches)})"


def ending_in(words: Iterable[str]) -> re.Pattern[str]:
    return re.compile(rf"{WORD_START}{any_of(words)}:?{ANY_GAP}\Z")


def comes_after(cue: re.Pattern[str], text: str, position: int) -> bool:
    """Whether a pattern from `ending_in` stands just before the position."""
    return cue.search(text, max(0, position - 24), position) is not None


DATE_CUE = ending_in(DATE_CUES)
COUNT_UNIT = rf"{ANY_GAP}{any_of(COUNT_UNITS)}(?![a-z&/'-])"

_OWN_START = rf"(?<![0-9])(?<![0-9][./])(?<!{SYMBOL})"
NUMERIC_DATE = re.compile(
    rf"(?=[0-9]){_OWN_START}(?:"
    r"(?P<iso>[0-9]{4}(?P<iso_mark>[-/.])[0-9]{1,2}(?P=iso_mark)[0-9]{1,2})(?![0-9])"
    r"|(?P<full>[0-9]{1,2}(?P<mark>[-/.])[0-9]{1,2}(?P=mark)[0-9]{1,5})(?![0-9]|(?P=mark)[0-9])"
    r"|(?P<month>[0-9]{1,2}/20[0-9]{2})(?![0-9]|[./][0-9])"
    r"|(?P<short>[0-9]{1,2}/[0-9]{1,2})(?![0-9]|[./][0-9])"
    r")"
)


def trimmed_span(text: str) -> tuple[int, int]:
    """Where a text starts and ends without its surrounding space and closing full stop."""
    return len(text) - len(text.lstrip()), len(text.rstrip().removesuffix(".").removesuffix("။"))
