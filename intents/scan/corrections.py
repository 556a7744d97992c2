"""Applies the user's own corrections: `2k, no wait 2.5k` and `900 not 950`. Only this code may cancel a figure."""

from dataclasses import replace

from intents.names import Tier
from intents.request import Kind
from intents.scan.marks import Mark, Phrase, Scan
from intents.vocabulary import english

_CORRECTABLE = (Kind.AMOUNT, Kind.QUANTITY, Kind.RATE, Kind.PERCENT, Kind.TERMS, Kind.DATE, Kind.PERIOD, Kind.NUMBER)
_PASSED_OVER = frozenset(
    {
        ",",
        ".",
        "-",
        "—",
        "…",
        "!",
        ":",
        "(",
        "its",
        "it",
        "is",
        "was",
        "thats",
        "usual",
        "normal",
        "standard",
        "the",
        "for",
        "on",
    }
)
_NUMERIC = (Kind.AMOUNT, Kind.QUANTITY, Kind.RATE)


def apply_corrections(scan: Scan) -> None:
    if scan.words[:2] in (["no", ","], ["nope", ","]) and scan.message:
        # In reply to a card, this only says that a correction follows.
        scan.cancel(0, 2)
    for phrase in sorted(scan.phrases, key=lambda phrase: (phrase.first, -phrase.stop)):
        is_wanted = phrase.text in english.REJECTIONS or phrase.text in english.CORRECTIONS
        if not is_wanted or phrase not in scan.phrases or _is_inside_name(scan, phrase):
            continue
        if phrase.text in english.REJECTIONS:
            _reject(scan, phrase)
        elif _is_correcting(scan, phrase):
            _correct(scan, phrase)


def _is_inside_name(scan: Scan, phrase: Phrase) -> bool:
    return any(mark.whole_in and mark.stop - mark.first > 1 and mark.overlaps(*phrase[:2]) for mark in scan.marks)


def _is_correcting(scan: Scan, phrase: Phrase) -> bool:
    """ "no 1042" is a number, "no tax" is a flag, and "should be" may belong to an edit."""
    if phrase.text == "no":
        beside = [
            mark
            for mark in scan.of_kind(Kind.DATE, Kind.QUANTITY, Kind.RATE)
            if phrase.first == mark.stop or phrase.stop == mark.first
        ]
        if len(beside) == 2 and beside[0].kind is beside[1].kind:
            return True
        return scan.word(phrase.stop) in (",", "-", "…") or (
            scan.word(phrase.first - 1) == ","
            and any(mark.first == phrase.stop for mark in scan.of_kind(*_NUMERIC, Kind.DATE))
        )
    return phrase.text not in ("should be", "make it", "make that") or scan.word(phrase.first - 1) in (
        ",",
        ".",
        "-",
        "…",
    )


def _value_after(scan: Scan, at: int) -> list[Mark]:
    """Every reading of the longest value that comes next."""
    while at < len(scan.words):
        marks = [mark for mark in scan.marks if mark.first == at and _is_firm(mark)]
        if marks:
            return [mark for mark in marks if mark.stop == max(other.stop for other in marks)]
        more = [phrase.stop for phrase in scan.phrases if phrase.first == at and phrase.text in english.CORRECTIONS]
        if not more and scan.words[at] not in _PASSED_OVER:
            break
        at = max(more, default=at + 1)
    return []


def _is_firm(mark: Mark) -> bool:
    is_name = mark.kind is Kind.NAME and not mark.is_weak and min(mark.tiers.values(), default=Tier.TYPO) < Tier.TYPO
    return is_name or mark.kind in _CORRECTABLE


def _are_alike(one: Mark, other: Mark) -> bool:
    if one.kind is Kind.NAME and other.kind is Kind.NAME:
        return not _best_catalogs(one).isdisjoint(_best_catalogs(other))
    return one.kind is other.kind


def _best_catalogs(name: Mark) -> set[str]:
    return {kind for kind, tier in name.tiers.items() if tier <= max(Tier.WORDS, min(name.tiers.values()))}


def _value_before(scan: Scan, at: int, like: list[Mark]) -> Mark | None:
    wholes = [mark for mark in scan.marks if mark.whole_in and mark.stop - mark.first > 1]
    earlier = [
        mark
        for mark in scan.marks
        if mark.stop <= at
        and _is_firm(mark)
        and any(_are_alike(mark, other) for other in like if other.kind is not Kind.NUMBER or len(like) == 1)
        and not any(
            whole.overlaps(mark.first, mark.stop) and whole.stop - whole.first > mark.stop - mark.first
            for whole in wholes
        )
    ]
    return max(earlier, key=lambda mark: (mark.stop, -mark.first), default=None)


def _correct(scan: Scan, phrase: Phrase) -> None:
    """The new value takes the old one's place, so that it keeps that one's cue and line."""
    new = _value_after(scan, phrase.stop)
    old = _value_before(scan, phrase.first, new)
    if old is None:
        return
    between = [mark for mark in scan.marks if old.stop <= mark.first < phrase.first]
    is_adjacent = not any(scan.tokens[at].is_word for at in range(old.stop, phrase.first))
    # After "500 consulting due 7/1", a date could be a correction or an addition; after "500 x 3 hrs", so could a 4.
    if not is_adjacent and (
        phrase.text.startswith("make") or any(mark.kind in _NUMERIC for mark in between if old.kind in _NUMERIC)
    ):
        return
    start = phrase.first
    while start > old.stop and not scan.tokens[start - 1].is_word:
        start -= 1
    scan.cancel(start, new[0].stop)
    scan.forget(old.first, old.stop)
    scan.marks += [replace(mark, first=old.first, stop=old.stop) for mark in new]


def _reject(scan: Scan, phrase: Phrase) -> None:
    rejected = _value_after(scan, phrase.stop)
    if not rejected:
        return
    stop = rejected[0].stop
    following = _value_after(
        scan, stop + (scan.word(stop + (scan.word(stop) == ",")) == "but") * (1 + (scan.word(stop) == ","))
    )
    if following and any(_are_alike(one, other) for one in following for other in rejected):
        scan.cancel(phrase.first, following[0].first)
    elif (kept := _value_before(scan, phrase.first, rejected)) and not _is_ordered(kept, rejected[0], scan, phrase):
        scan.cancel(phrase.first, stop)


def _is_ordered(kept: Mark, rejected: Mark, scan: Scan, phrase: Phrase) -> bool:
    """Whether this is "invoice A but not B" or "A, not B yet", which holds something back and corrects nothing."""
    return rejected.kind is Kind.NAME and scan.word(phrase.first - 1) == "but" and kept.stop < phrase.first
