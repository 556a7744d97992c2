"""Cuts a message into figures, words and marks, leaving out the digits that belong to something else."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from intents.values.figures import (
    BURMESE,
    COUNT_UNIT,
    DATE_CUE,
    LETTER,
    NUMERIC_DATE,
    SYLLABLE_END,
    any_of,
    comes_after,
    fold,
)
from intents.vocabulary import numbers as words


class Token(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_figure(self) -> bool:
        return "0" <= self.text[-1:] <= "9" and "/" not in self.text


HIDDEN = "\0"
_NOTHING = Token("", -1, -1)

_NOT_A_NUMBER = re.compile(
    r"(?<![\w.+-])(?:"
    r"[\w.+-]{1,64}@[a-z0-9-]{0,63}[a-z][a-z0-9-]{0,63}\.[a-z][a-z0-9.-]*"
    r"|(?:https?://|www\.)\S+"
    r"|\(?[0-9]{3}(?:\) ?|[-.])[0-9]{3}[-.][0-9]{4}(?![0-9])"
    rf"|(?<!\$){any_of(words.NOT_AMOUNTS)}(?!\w)"
    r")|(?=[0-9])(?<![0-9])(?<![0-9][.,])(?:"
    r"(?:[01]?[0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9])?(?![0-9]|[.,][0-9])(?: ?[ap]m\b)?"
    r"|(?:1[0-2]|[1-9])(?:\.[0-5][0-9])? ?[ap]m\b(?! ?ex)"
    r"|[0-9]+(?:st|nd|rd|th)(?![a-z])"
    r")"
)
_DASHED_PAIR = re.compile(r"(?<![0-9.,-])[0-3]?[0-9]-[0-3]?[0-9](?![0-9a-z]|[.,-][0-9])")
_COMPOUND = re.compile(r"(?<![a-z0-9])(?=[a-z-]{0,40}[0-9])[a-z0-9]+(?:-[a-z0-9]+)*")
_LETTERS_THEN_DIGIT = re.compile(r"([a-z]+)(-?)(?=[0-9])")
_MONEY_SPELLING = re.compile(r"[0-9]+(?:,[0-9]{3}|\.[0-9]{2}(?![0-9.])|(?:\.[0-9])?k\b)")
_UNIT_FOLLOWS = re.compile(COUNT_UNIT)
_WHOLE_PART = re.compile(r"(?<![0-9.,/$#])[0-9]{1,2}[ -]\Z")
_TOKEN = re.compile(
    r"[0-9]/[0-9](?![0-9.,/])"
    r"|[0-9]{4,}(?=,[0-9]{4})"
    r"|[0-9]+(?:[.,][0-9]+|'[0-9]{3})*"
    r"|(?<![\w.\0])\.[0-9]+"
    rf"|{any_of(mark for mark in words.CURRENCY_MARKS if mark.endswith('$'))}"
    rf"|{LETTER}+(?:'{LETTER}+)?|[{BURMESE}]+|\0+|[^ ]"
)

_BURMESE_UNITS = [unit for unit in words.COUNT_UNITS if unit >= "က"]
_BURMESE_CURRENCIES = [mark for mark in words.CURRENCY_MARKS if "က" <= mark <= "႟"]
_BURMESE_WORD = re.compile(
    any_of(
        [
            *words.BURMESE_NUMBERS,
            *words.BURMESE_SCALES,
            *words.BURMESE_HEDGES,
            *words.BURMESE_LOOKALIKES,
            *_BURMESE_CURRENCIES,
            *_BURMESE_UNITS,
            words.BURMESE_HALF,
        ]
    )
    + SYLLABLE_END
)
_BURMESE_PHRASE = re.compile(f"(?<!\u1039)(?:{_BURMESE_WORD.pattern})+")


class Tokens:
    """A message's tokens. Looking past either end gives an empty token."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.items: list[Token] = []
        for match in _TOKEN.finditer(_hide_other_digits(typed)):
            token = Token(match[0], *match.span())
            if "က" <= token.text[0] <= "႟":
                self.items.extend(list(_split_burmese(token, self[len(self.items) - 1])))
            else:
                self.items.append(token)
        self.words = [token.text for token in self.items]
        self.has_debit = not words.DEBIT_WORDS.isdisjoint(self.words)

    def __getitem__(self, index: int) -> Token:
        return self.items[index] if 0 <= index < len(self.items) else _NOTHING

    def word(self, index: int) -> str:
        return self.words[index] if 0 <= index < len(self.words) else ""

    def is_glued(self, index: int) -> bool:
        """Whether no space stands between this token and the one before."""
        return 0 < index < len(self.items) and self.items[index - 1].end == self.items[index].start

    def ends_clause(self, index: int) -> bool:
        return self.word(index) in ("", ",", ".", ";", "!", "?", ")", "\n", "။", "၊")


def is_fraction(text: str, start: int, end: int) -> bool:
    """Whether the "1/2" at this place is surely a fraction and not the second of January."""
    if text[start:end] not in words.FRACTIONS:
        return False
    whole = _WHOLE_PART.search(text, max(0, start - 3), start)
    unit = _UNIT_FOLLOWS.match(text, end)
    if whole:
        return bool(unit) or (len(text) < 16 and text[whole.start() : end] == text.strip())
    return unit is not None and unit[0].strip().isalpha() and unit[0].strip() != "x"


def _hide_other_digits(typed: str) -> str:
    def hidden(match: re.Match[str]) -> str:
        return HIDDEN * len(match[0])

    def date_hidden(match: re.Match[str]) -> str:
        text, (start, end) = match.string, match.span()
        may_be_fraction = match[0] in words.FRACTIONS and _WHOLE_PART.search(text, max(0, start - 3), start)
        return match[0] if may_be_fraction or is_fraction(text, start, end) else hidden(match)

    def cued_hidden(match: re.Match[str]) -> str:
        return hidden(match) if comes_after(DATE_CUE, match.string, match.start()) else match[0]

    text = _NOT_A_NUMBER.sub(hidden, fold(typed))
    text = NUMERIC_DATE.sub(date_hidden, text)
    if "-" in text:
        text = _DASHED_PAIR.sub(cued_hidden, text)
    return _COMPOUND.sub(lambda match: hidden(match) if _is_code(match, typed) else match[0], text)


def _is_code(compound: re.Match[str], typed: str) -> bool:
    """Whether letters run into digits as in "SJ-906" or "A1", unlike "net30", "2x120" or "consulting-200"."""
    text = compound.string
    for match in _LETTERS_THEN_DIGIT.finditer(text, *compound.span()):
        letters, dash = match.groups()
        follows_digit = text[match.start() - 1 : match.start()].isdigit()
        if letters in words.CURRENCY_MARKS or _MONEY_SPELLING.match(text, match.end()):
            continue
        if not dash:
            is_number = letters in words.NUMBER_PREFIXES or (follows_digit and letters.endswith("x"))
        elif follows_digit:
            is_number = letters in words.CLOSING_SCALES or letters in words.COUNT_UNITS
        else:
            is_shouted = typed[match.start() : match.end(1)].isupper()
            is_word = len(letters) > 2 and not is_shouted and letters != "inv" and bool(set(letters) & set("aeiou"))
            is_number = (is_word or len(letters) > 5 or letters == "net") and text[match.end()] != "0"
        if not is_number:
            return True
    return False


def _split_burmese(run: Token, previous: Token) -> Iterator[Token]:
    """The number words in a run of Burmese letters. The rest of the run is hidden."""
    done = 0
    for phrase in _BURMESE_PHRASE.finditer(run.text):
        parts = list(_BURMESE_WORD.finditer(run.text, *phrase.span()))
        continues = phrase.start() == 0 and (
            previous.is_figure or previous.text in words.SCALES or previous.text in words.BURMESE_NUMBERS
        )
        before = run.text[max(0, phrase.start() - 12) : phrase.start()]
        after = run.text[phrase.end() : phrase.end() + 12]
        if not _is_burmese_number([part[0] for part in parts], before, after, continues):
            continue
        if done < phrase.start():
            yield Token(HIDDEN, run.start + done, run.start + phrase.start())
        yield from (Token(part[0], run.start + part.start(), run.start + part.end()) for part in parts)
        done = phrase.end()
    if done < len(run.text):
        yield Token(HIDDEN, run.start + done, run.end)


def _is_burmese_number(parts: list[str], before: str, after: str, continues: bool) -> bool:
    ends_cleanly = not after or after.startswith(words.BURMESE_AFTER_NUMBER)
    first = parts[0]
    if continues and first not in words.BURMESE_NUMBERS:
        # "ကျော်" after a figure is "more than", unless it starts a name.
        return ends_cleanly or first not in words.BURMESE_HEDGES
    if before.endswith(words.BURMESE_TITLES) and (before in words.BURMESE_TITLES or first == "လေး"):
        return False
    starts_cleanly = not before or before.endswith(words.BURMESE_MONEY_WORDS)
    if len(parts) == 1:
        return starts_cleanly and not after
    if first in words.BURMESE_NUMBERS and parts[1] in words.BURMESE_SCALES:
        return ends_cleanly or (starts_cleanly and len(parts) > 2)
    return starts_cleanly and ends_cleanly
