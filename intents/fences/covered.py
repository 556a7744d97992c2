"""Covered: only words that could change nothing may be set aside as chatter, and they are shown as not used."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from intents.declaration import Intent
from intents.names import PARTIES, Tier
from intents.request import VERB, Kind, Request, Span
from intents.scan.lexicon import Lexicon
from intents.scan.marks import Mark, Scan
from intents.shorthand.steps import is_hard
from intents.vocabulary import english

_NEVER_CHATTER = english.MODIFIERS | english.NEGATIONS | english.SUPPOSITIONS | english.CORRECTIONS | english.REJECTIONS
_CUES_REACH = 4


def soft_tokens(scan: Scan, intents: Sequence[Intent], lexicon: Lexicon, filler: frozenset[str]) -> set[int]:
    """The words that nothing can use and that hold no figure, date, name, verb, cue or modifier."""
    catalogs = set(PARTIES).union(*(intent.catalogs for intent in intents))
    meant = _NEVER_CHATTER.union(filler, lexicon.by_verb, *(intent.phrases for intent in intents))
    kept = {at for phrase in scan.phrases if phrase.text in meant for at in range(phrase.first, phrase.stop)}
    kept |= {at for mark in scan.marks if _matters(mark, catalogs) for at in range(mark.first, mark.stop)}
    return {at for at, token in enumerate(scan.tokens) if token.kind == "word" and at not in kept | scan.cancelled}


def _matters(mark: Mark, catalogs: set[str]) -> bool:
    if mark.kind is not Kind.NAME:
        return is_hard(mark) or mark.kind in (Kind.PERIOD, Kind.NUMBER)
    loosest = Tier.EXACT if mark.is_weak else Tier.WORDS
    return not mark.tiers or any(tier <= loosest for kind, tier in mark.tiers.items() if kind in catalogs)


def spans_of(scan: Scan, tokens: Iterable[int]) -> tuple[Span, ...]:
    """Runs of the tokens, joined across the filler between them."""
    wanted = set(tokens)
    blank = {at for phrase in scan.phrases if phrase.text in english.FILLER for at in range(phrase.first, phrase.stop)}
    runs = groupby(range(len(scan.tokens)), key=lambda at: at in wanted or at in blank or scan.is_inside_word(at))
    inside = ([at for at in run if at in wanted] for is_in, run in runs if is_in)
    return tuple(scan.span(run[0], run[-1] + 1) for run in inside if run)


def suspect_chatter(scan: Scan, request: Request, chatter: set[int]) -> set[int]:
    """Chatter that may be the rest of a name, or a cue that we don't know: "deadline July 20", "deduct 50"."""
    suspects: set[int] = set()
    for value in request.values:
        if value.slot == VERB or value.span.message != scan.message or value.kind in (Kind.TEXT, Kind.TAG):
            continue
        first, stop = scan.tokens_in(*value.span[1:])
        reach = 1 if value.kind is Kind.NAME or value.cue not in ("", *english.FILLER) else _CUES_REACH
        suspects |= chatter.intersection(scan.clause_around(first, stop), range(first - reach, stop + reach))
    return suspects
