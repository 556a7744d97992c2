"""Covered: the model accounts for every value, and only words that could change nothing may be set aside."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from intents.declaration import Intent
from intents.fences.grounded import tokens_of
from intents.menu import LEXICON, MENU
from intents.names import PARTIES, Tier
from intents.proposal import Proposal
from intents.request import FIGURES, VERB, Kind, Request, Span
from intents.scan.marks import Mark, Scan
from intents.shorthand.steps import is_hard
from intents.vocabulary import calendar, english, numbers

_NEVER_CHATTER = english.MODIFIERS.union(
    *(english.NEGATIONS, english.SUPPOSITIONS, english.CORRECTIONS, english.REJECTIONS),
    *(english.REVISION_FILLER, english.ADDITIONS, english.REMOVALS),
)
# A time or a sum that the scanner couldn't read is still a time or a sum.
_MEASURES = frozenset({*calendar.MONTHS, *calendar.WEEKDAYS, *calendar.UNITS, *numbers.CURRENCY_WORDS})
_MEASURES |= {*numbers.DOLLAR_COUNTRIES, *numbers.SCALES, *english.UNITS, *english.PERCENT}
_POINTED_AT = (*FIGURES, Kind.DATE, Kind.NAME, Kind.NUMBER, Kind.PERCENT)
_POINTERS = frozenset({"it", "its", "they", "theyre", "them", "their", "this", "these"})
_CUES_REACH = 4


def is_covered(scan: Scan, request: Request, pointed: set[int]) -> bool:
    """Whether the model pointed at each figure, date and name. One that missed any isn't believed about the rest."""
    values = (one for one in request.values if one.kind in _POINTED_AT and one.span.message == scan.message)
    return not any(pointed.isdisjoint(range(*scan.tokens_in(*value.span[1:]))) for value in values)


def set_aside(
    proposal: Proposal, scan: Scan, intents: Sequence[str], filler: frozenset[str] = english.FILLER
) -> set[int]:
    """The tokens that may go unused: those that could change nothing, in a clause that the model accounted for."""
    quoted = tokens_of(scan, [*proposal.chatter, *(quote for one in proposal.intents for _, quote in one.quotes)])
    soft = soft_tokens(scan, [MENU[name] for name in intents], filler) - tokens_of(scan, proposal.unhandled)
    return {at for at in soft if not quoted.isdisjoint(scan.clause_around(at, at + 1))}


def soft_tokens(scan: Scan, intents: Sequence[Intent], filler: frozenset[str]) -> set[int]:
    """The words that nothing can use and that hold no figure, date, name, verb, cue or modifier."""
    catalogs = set(PARTIES).union(*(intent.catalogs for intent in intents))
    meant = _NEVER_CHATTER.union(filler, LEXICON.by_verb, *(intent.phrases for intent in intents))
    kept = {at for phrase in scan.phrases if phrase.text in meant for at in range(phrase.first, phrase.stop)}
    kept |= {at for mark in scan.marks if _matters(mark, catalogs) for at in range(mark.first, mark.stop)}
    weighty = meant - filler
    kept |= {at for at, word in enumerate(scan.words) if word in _MEASURES or _inflects(word, weighty)}
    return {at for at, token in enumerate(scan.tokens) if token.kind == "word" and at not in kept | scan.cancelled}


def _inflects(word: str, known: frozenset[str]) -> bool:
    """Whether it is "pricing" or "doubled", which mean as much as "price" and "double"."""
    stems = (word.removesuffix(ending) for ending in ("s", "ed", "ing") if word.endswith(ending))
    return any(len(stem) > 2 and not known.isdisjoint((stem, f"{stem}e")) for stem in stems)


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
    """Chatter that may be the rest of a name, or a cue that we don't know: "deadline July 20", "deduct 50".

    So is a clause that follows the request or speaks of "it" or "them", since that is how a condition gets added.
    In a question, any word beside the rest may narrow what is asked.
    """
    said = [value.span.start for value in request.values if value.span.message == scan.message]
    opening = scan.clause_around(*scan.tokens_in(min(said, default=0), min(said, default=0) + 1))
    suspects = {
        at
        for at in chatter
        if at >= opening.stop or any(scan.words[near] in _POINTERS for near in scan.clause_around(at, at + 1))
    }
    for value in request.values:
        if value.span.message != scan.message or value.kind in (Kind.TEXT, Kind.TAG):
            continue
        first, stop = scan.tokens_in(*value.span[1:])
        clause = chatter.intersection(scan.clause_around(first, stop))
        if MENU[request.intent].reads:
            suspects |= clause
        elif value.slot != VERB:
            reach = 1 if value.kind is Kind.NAME or value.cue not in ("", *english.FILLER) else _CUES_REACH
            suspects |= clause.intersection(range(first - reach, stop + reach))
    return suspects
