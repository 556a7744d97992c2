"""Tells a request from a question, a negation, a supposition, or someone else's words."""

import re
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from intents.request import Kind, Request
from intents.scan.marks import Phrase, Scan
from intents.vocabulary import english

_FORWARDED = re.compile(r"^[ \t]*(?:>|-+ ?(?:forwarded|original) message|fwd?:|from:.*@)", re.IGNORECASE | re.MULTILINE)


class Stance(Enum):
    NEGATION = "is about something that didn't or shouldn't happen"
    SUPPOSITION = "is about something that hasn't happened"
    QUESTION = "asks a question"
    FORWARDED = "quotes someone else"


class Hesitation(NamedTuple):
    stance: Stance
    quote: str


def hesitation(scan: Scan, requests: Sequence[Request], filler: frozenset[str] = english.FILLER) -> Hesitation | None:
    """Why the message should stage nothing, if it shouldn't. Words that fill a slot are not weighed."""
    if forwarded := _FORWARDED.search(scan.text):
        return Hesitation(Stance.FORWARDED, forwarded[0].strip())
    claimed = {value.cue for request in requests for value in request.values}
    stances = [(one, stance) for one in _weighed(scan, filler, claimed) if (stance := _stance_of(scan, one))]
    if not stances:
        return None
    used = {
        at
        for request in requests
        for value in request.values
        if value.span.message == scan.message and not (value.kind is Kind.NAME and _is_guess(scan, value.span[1:]))
        for at in range(*scan.tokens_in(*value.span[1:]))
    }
    acting = used - {at for mark in scan.of_kind(Kind.NAME) if not mark.is_weak for at in range(mark.first, mark.stop)}
    asked = {
        at
        for request in requests
        for span in request.unread
        if span.message == scan.message
        for at in range(*scan.tokens_in(span.start, span.end))
    }
    for phrase, stance in stances:
        clause = scan.clause_around(phrase.first, phrase.stop)
        # A clause that only tells of someone is put to the user with the other unread words.
        if phrase.first not in used and (not acting.isdisjoint(clause) or phrase.first not in asked):
            return Hesitation(stance, scan.quote(phrase.first, phrase.stop))
    return None


def opens_question(scan: Scan) -> bool:
    return any(_stance_of(scan, phrase) is Stance.QUESTION for phrase in _weighed(scan, english.FILLER, set()))


def _weighed(scan: Scan, filler: frozenset[str], claimed: set[str]) -> list[Phrase]:
    """The phrases that aren't part of a politeness ("if you can") or of a cue ("not taxable")."""
    harmless = [one for one in scan.phrases if one.text in claimed or (one.text in filler and one.stop - one.first > 1)]
    return [
        phrase
        for phrase in scan.phrases
        if not any(one.first <= phrase.first and phrase.stop <= one.stop for one in harmless)
    ]


def ends_in_question_mark(scan: Scan) -> bool:
    """True for "inv acme 500 design?", and false for a polite request."""
    is_polite = any(phrase.text in english.POLITE for phrase in scan.phrases)
    in_text = {at for mark in scan.of_kind(Kind.TEXT, Kind.TAG) for at in range(mark.first, mark.stop)}
    return not is_polite and any(word == "?" and at not in in_text for at, word in enumerate(scan.words))


def _is_guess(scan: Scan, characters: tuple[int, int]) -> bool:
    tokens = scan.tokens_in(*characters)
    return not any((mark.first, mark.stop) == tokens for mark in scan.of_kind(Kind.NAME))


def _stance_of(scan: Scan, phrase: Phrase) -> Stance | None:
    if phrase.text in english.NEGATIONS:
        return Stance.NEGATION
    if phrase.text in english.QUESTION_OPENERS and _opens_sentence(scan, phrase.first):
        return Stance.QUESTION
    if phrase.text == "whether":
        return Stance.QUESTION
    return Stance.SUPPOSITION if phrase.text in english.SUPPOSITIONS else None


def _opens_sentence(scan: Scan, at: int) -> bool:
    preambles = {one.stop: one.first for one in scan.phrases if one.text in english.PREAMBLES}
    while at in preambles:
        at = preambles[at]
    return at == 0 or (scan.break_at(at - 1) > 0 and not scan.tokens[at - 1].is_word)
