"""A printed line: words, each with its left and right edge."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from payload_builders.statements.reading.figures import CODES, Figure, figure

Words = Sequence[tuple[str, float, float]]

_HAS_CENTS = re.compile(r"\d[.,]\d\d(?!\d)")
_HAS_SYMBOL = re.compile(r"[$£€₹]\d")
_BEFORE = re.compile(rf"[-+−(]?[$£€₹]|[-+−]|{CODES}")
_AFTER = re.compile(rf"CR|DR|OD|Cr|Dr|[-€]|{CODES}")
_THOUSANDS = re.compile(r"[-+−]?[$£€]?\d{1,3}")
_WIDEST_SPACE = 4


class Placed(NamedTuple):
    figure: Figure
    left: float
    right: float


def text_of(line: Words) -> str:
    return " ".join(word[0] for word in line)


def split_figures(line: Words, *, may_be_whole: bool = False) -> tuple[Words, list[Placed]]:
    """The words before the amounts that end the line, and those amounts. One without cents needs a currency's sign."""
    figures: list[Placed] = []
    while line:
        last = len(line) - 1 - (len(line) > 1 and bool(_AFTER.fullmatch(line[-1][0])))
        if not (_HAS_CENTS.search(line[last][0]) or (may_be_whole and _HAS_SYMBOL.search(line[last][0]))):
            break
        first = last
        while first and _is_joined(line[first - 1], line[first]):
            first -= 1
        found = figure(text_of(line[first:]))
        if found is None:
            break
        figures.insert(0, Placed(found, line[first][1], line[last][2]))
        line = line[:first]
    return line, figures


def _is_joined(before: tuple[str, float, float], word: tuple[str, float, float]) -> bool:
    is_close = word[1] - before[2] <= _WIDEST_SPACE
    is_grouped = _THOUSANDS.fullmatch(before[0]) and re.fullmatch(r"\d{3}(?:,\d\d)?", word[0])
    return before[0] in "$£€₹" or (is_close and bool(_BEFORE.fullmatch(before[0]) or is_grouped))
