"""Grounded: a quote is a run of the user's whole words, and cuts no number, date or name."""

from collections.abc import Iterable, Iterator

from intents.declaration import Slot
from intents.proposal import Proposed
from intents.request import Kind
from intents.scan.marks import Mark, Scan
from intents.shorthand.steps import Role, Step, Steps, is_hard
from intents.tokens import words_of

_FREE_KINDS = (Kind.NAME, Kind.NEW_NAME, Kind.TEXT)


class UngroundedError(ValueError):
    def __init__(self, quote: str) -> None:
        super().__init__(f"“{quote[:80]}” is not in the message. Copy its words exactly.")


def places(scan: Scan, quote: str) -> Iterator[tuple[int, int]]:
    """Each run of tokens that spells the quote, whatever its case and punctuation."""
    wanted = words_of(quote)
    words = [at for at, token in enumerate(scan.tokens) if token.is_word]
    for start in range(len(words) - len(wanted) + 1 if wanted else 0):
        run = words[start : start + len(wanted)]
        if all(scan.tokens[at].text == word for at, word in zip(run, wanted, strict=True)):
            yield run[0], run[-1] + 1


def tokens_of(scan: Scan, quotes: Iterable[str]) -> set[int]:
    return {at for quote in quotes for place in places(scan, quote) for at in range(*place)}


def grounded(options: Steps, proposed: Proposed, taken: set[int]) -> list[Step]:
    """A step for each quote that is a value of its slot. Code reads the value; the rest is left for code to place.

    `taken` holds the tokens that earlier quotes claimed, so that two equal quotes get two places.
    """
    steps = []
    for name, quote in proposed.quotes:
        found = list(places(options.scan, quote))
        if not found and words_of(quote):
            raise UngroundedError(quote)
        slot = options.intent.slot.get(name)
        stand_ins = [options.intent.slot[one] for one in slot.excludes if one in options.intent.slot] if slot else []
        fitting = (_step(options, one, *place) for place in found for one in ([slot, *stand_ins] if slot else ()))
        if step := next((one for one in fitting if one and taken.isdisjoint(range(one.first, one.stop))), None):
            taken.update(range(step.first, step.stop))
            steps.append(step)
    return steps


def _step(options: Steps, slot: Slot, first: int, stop: int) -> Step | None:
    """The longest fitting mark that the quote touches, so that "5" is all of "5 lakh"."""
    touched = [mark for mark in options.marks if mark.overlaps(first, stop)]
    fits = [fit for mark in touched if mark.kind in slot.kinds and (fit := options.fit(slot, mark))]
    if slot.kind in _FREE_KINDS:
        fits = [fit for fit in fits if _spans_quote(options, fit[0], first, stop)]
    if fits:
        mark = max((mark for mark, *_ in fits), key=lambda mark: mark.stop - mark.first)
    elif slot.kind in _FREE_KINDS and not any(is_hard(mark) or _is_cut(mark, first, stop) for mark in touched):
        mark = options.scan.mark(slot.kind, first, stop)
    else:
        return None
    is_corrected = not options.scan.cancelled.isdisjoint(range(mark.first, mark.stop))
    return None if is_corrected else Step(mark.first, mark.stop, Role.BIND, slot, mark)


def _spans_quote(options: Steps, mark: Mark, first: int, stop: int) -> bool:
    """Whether the quote adds only filler and cues to the mark. "Northgate Dental" is not Northgate."""
    passed = {at for start, end in options.skips for at in range(start, end)}
    passed |= {at for one in options.phrases if one.text in options.intent.phrases for at in range(one.first, one.stop)}
    return passed.union(range(mark.first, mark.stop)).issuperset(range(first, stop))


def _is_cut(mark: Mark, first: int, stop: int) -> bool:
    return bool(mark.whole_in) and (mark.first < first or stop < mark.stop)
