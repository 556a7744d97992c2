"""Cuts a revision into clauses, each of which may be a change of its own."""

from itertools import pairwise

from intents.request import Kind
from intents.revision.draft import said_in, spotted, without
from intents.scan.marks import Phrase, Scan
from intents.vocabulary import english, revising

_ORDERS = (revising.SURE_ADDITIONS | english.REMOVALS | english.REPLACING) - {"no", "sorry", "actually"} | {"plus"}
_OPENERS = ("plus", "without")


def clauses(scan: Scan) -> list[range]:
    """Each but the first starts after its separator."""
    whole = [mark for mark in scan.marks if mark.kind is not Kind.NAME or mark.whole_in]
    inside = {at for mark in whole for at in range(mark.first, mark.stop)}
    cuts = [
        at
        for at, word in enumerate(scan.words)
        if at not in inside and (scan.break_at(at) > 1 or word == "but") and any(scan.words[:at])
    ]
    values = {one.first for one in scan.phrases if one.text.endswith((" tax", " vat", " gst"))}
    openers = {at for at in (*cuts, *(one.first for one in scan.phrases)) if at and _opens(scan, at)} - values
    starts = sorted({*(at + 1 for at in cuts if not _opens(scan, at)), *openers})
    return [range(*ends) for ends in pairwise([0, *starts, len(scan.tokens)]) if ends[0] < ends[1]]


def _opens(scan: Scan, at: int) -> bool:
    """Whether the word says what to do with the clause that it begins."""
    return scan.words[at] in _OPENERS or (scan.words[at] == "except" and Phrase(at, at + 1, "remove") in scan.phrases)


def only(scan: Scan, tokens: range) -> Scan:
    """The scan of one clause, without the separator that ends it."""
    stop = tokens.stop
    while tokens.start < stop < len(scan.tokens) and (scan.break_at(stop - 1) > 1 or scan.word(stop - 1) == "but"):
        stop -= 1
    return without(scan, [*range(tokens.start), *range(stop, len(scan.tokens))])


def gives_an_order(scan: Scan) -> bool:
    """Whether it says by itself what to do with its values."""
    is_worded = not said_in(scan).isdisjoint(_ORDERS) or bool(spotted(scan, (*revising.COPULAS, *revising.SWAPS)))
    return is_worded and bool(scan.marks)
