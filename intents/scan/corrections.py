"""Applies the user's own corrections: `2k, no wait 2.5k` and `900 not 950`. Only this code may cancel a figure."""

from dataclasses import replace
from decimal import Decimal

from intents.declaration import phrases
from intents.names import Tier
from intents.request import Kind, Value
from intents.scan.marks import Mark, Phrase, Scan
from intents.vocabulary import english

_CORRECTABLE = (Kind.AMOUNT, Kind.QUANTITY, Kind.RATE, Kind.PERCENT, Kind.TERMS, Kind.DATE, Kind.PERIOD, Kind.NUMBER)
_PASSED_OVER = frozenset(",.-—…!:(") | frozenset(
    phrases("its, it, is, was, thats, the, for, on, usual, normal, standard")
)
_NUMERIC = (Kind.AMOUNT, Kind.QUANTITY, Kind.RATE)
_NEAR = Decimal(3)
# The largest bare number that could be meant to correct a value of each kind.
_LARGEST = {Kind.DATE: 31, Kind.TERMS: 120, Kind.PERCENT: 100, Kind.QUANTITY: 10**9, Kind.RATE: 10**9}


def apply_corrections(scan: Scan) -> None:
    if scan.message and scan.word(0) in ("no", "nope") and not _opens_phrase(scan):
        # In reply to a card, this only says that a correction follows.
        scan.cancel(0, 1)
    for phrase in sorted(scan.phrases, key=lambda phrase: (phrase.first, -phrase.stop)):
        is_wanted = phrase.text in english.REJECTIONS or phrase.text in english.CORRECTIONS
        if not is_wanted or phrase not in scan.phrases or _is_inside_name(scan, phrase):
            continue
        if phrase.text in english.REJECTIONS:
            _reject(scan, phrase)
        elif _is_correcting(scan, phrase):
            _correct(scan, phrase)
            # What couldn't be corrected is left unread, and never taken for "No. 550".
            scan.phrases = [one for one in scan.phrases if one != phrase or phrase.text != "no"]


def _opens_phrase(scan: Scan) -> bool:
    """Whether a leading "no" goes with what follows: "no tax", "no discount", "No. 5"."""
    is_figure = any(mark.first == 1 for mark in scan.of_kind(*_CORRECTABLE))
    return scan.word(1) not in english.FILLER | english.REVISION_FILLER | {","} and not is_figure


def _is_inside_name(scan: Scan, phrase: Phrase) -> bool:
    return any(mark.whole_in and mark.stop - mark.first > 1 and mark.overlaps(*phrase[:2]) for mark in scan.marks)


def _is_correcting(scan: Scan, phrase: Phrase) -> bool:
    """False for the number in "check no 1042", the flag "no tax", and a "should be" that may belong to an edit."""
    before, after = scan.word(phrase.first - 1), scan.word(phrase.stop)
    if phrase.text == "no":
        is_figure = any(mark.first == phrase.stop for mark in scan.of_kind(*_CORRECTABLE))
        return after in (",", "-", "…") or (is_figure and before not in english.NUMBERED)
    return phrase.text not in ("should be", "s/b", "make it", "make that") or before in (",", ".", "-", "…")


def _value_after(scan: Scan, at: int) -> list[Mark]:
    """Every reading of the longest value that comes next."""
    while at < len(scan.words):
        if stops := [mark.stop for mark in scan.marks if mark.first == at and _is_firm(mark)]:
            return [mark for mark in scan.marks if (mark.first, mark.stop) == (at, max(stops))]
        more = [phrase.stop for phrase in scan.phrases if phrase.first == at and phrase.text in english.CORRECTIONS]
        if not more and scan.words[at] not in _PASSED_OVER:
            break
        at = max(more, default=at + 1)
    return []


def _is_firm(mark: Mark) -> bool:
    if mark.kind is not Kind.NAME:
        return mark.kind in _CORRECTABLE
    # A card's name is also a way to pay.
    is_card = mark.tiers.get("account", Tier.TYPO) <= Tier.WORDS and mark.words[0] in english.CARDS
    return is_card or (not mark.is_weak and min(mark.tiers.values(), default=Tier.TYPO) < Tier.TYPO)


def _are_alike(scan: Scan, one: Mark, other: Mark) -> bool:
    if one.kind is Kind.NAME and other.kind is Kind.NAME:
        shared = _best_catalogs(one) & _best_catalogs(other)
        return bool(shared - {"account"}) or (bool(shared) and not _pays(scan, one).isdisjoint(_pays(scan, other)))
    return one.kind is other.kind


def _pays(scan: Scan, name: Mark) -> set[bool]:
    """For each account that it may be, whether that is one to pay from. In "travel amex, no visa", Travel stays."""
    match = scan.company.catalog.match(("account",), name.words, None, scan.reserved)
    return {not one.traits.isdisjoint(("bank", "card")) for one in match.entries} if match else {True, False}


def _best_catalogs(name: Mark) -> set[str]:
    return {kind for kind, tier in name.tiers.items() if tier <= max(Tier.WORDS, min(name.tiers.values()))}


def _value_before(scan: Scan, at: int, like: list[Mark]) -> Mark | None:
    wholes = [mark for mark in scan.marks if mark.whole_in and mark.stop - mark.first > 1]
    earlier = [
        mark
        for mark in scan.marks
        if mark.stop <= at
        and _is_firm(mark)
        and any(
            _are_alike(scan, mark, other)
            for other in like
            if _is_firm(other) and (other.kind is not Kind.NUMBER or len(like) == 1)
        )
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
    if measure := _measure_meant(scan, phrase, new, old):
        typed = next(mark for mark in new if mark.kind is Kind.AMOUNT)
        value = replace(typed.value, kind=measure.kind, unit=measure.value.unit, cue=measure.value.cue)
        old, new = measure, [replace(typed, value=value)]
    if old is None:
        return
    between = [mark for mark in scan.marks if old.stop <= mark.first < phrase.first]
    is_adjacent = not any(scan.tokens[at].is_word for at in range(old.stop, phrase.first))
    # After "500 consulting due 7/1", a date could be a correction or an addition; after "500 x 3 hrs", so could a 4.
    if not is_adjacent and (
        phrase.text.startswith("make") or any(mark.kind in _NUMERIC for mark in between if old.kind in _NUMERIC)
    ):
        return
    if _restates_a_line(scan, new, is_adjacent=is_adjacent):
        return
    if any(_could_correct(one.value, mark) for one in new for mark in between):
        return
    start = phrase.first
    while start > old.stop and not scan.tokens[start - 1].is_word:
        start -= 1
    scan.cancel(start, new[0].stop)
    scan.forget(old.first, old.stop)
    scan.marks += [replace(mark, first=old.first, stop=old.stop) for mark in new]


def _measure_meant(scan: Scan, phrase: Phrase, new: list[Mark], amount: Mark | None) -> Mark | None:
    """The price or quantity that a bare number corrects, where there is no amount: "5 hrs design, sorry 6"."""
    typed = next((mark.value for mark in new if mark.kind is Kind.AMOUNT), None)
    measures = [mark for mark in scan.of_kind(Kind.QUANTITY, Kind.RATE) if mark.stop <= phrase.first]
    if typed is None or typed.number is None or amount is not None or phrase.text.startswith("make"):
        return None
    # It is the only one that is of about that size.
    near = [one for one in measures if one.value.number and 1 / _NEAR <= typed.number / one.value.number <= _NEAR]
    if len(near) != 1 or (typed.is_money and near[0].kind is Kind.QUANTITY):
        return None
    between = (one for one in scan.marks if near[0].stop <= one.first < phrase.first and one.kind not in _NUMERIC)
    return None if any(_could_correct(typed, one) for one in between) else near[0]


def _restates_a_line(scan: Scan, new: list[Mark], *, is_adjacent: bool) -> bool:
    """Whether this is "sorry, 550 design" or "sorry, design is 550", where no one value takes another's place."""
    names = (mark for mark in scan.of_kind(Kind.NAME) if _is_firm(mark) and mark.whole_in & {"item", "account"})
    if new[0].kind is Kind.NAME:
        return scan.word(new[0].stop) in ("is", "was", "should")
    return (
        not is_adjacent
        and new[0].kind in _NUMERIC
        and any(mark.first == new[0].stop and False in _pays(scan, mark) for mark in names)
    )


def _could_correct(new: Value, nearer: Mark) -> bool:
    """Whether a bare number may be meant for a nearer value of another kind, as in "500 net 30 sorry 45"."""
    is_bare = new.kind is Kind.AMOUNT and not new.is_money and new.number is not None
    return is_bare and (new.number or 0) <= _LARGEST.get(nearer.kind, -1)


def _reject(scan: Scan, phrase: Phrase) -> None:
    rejected = _value_after(scan, phrase.stop)
    if not rejected:
        return
    stop = rejected[0].stop
    following = _value_after(
        scan, stop + (scan.word(stop + (scan.word(stop) == ",")) == "but") * (1 + (scan.word(stop) == ","))
    )
    if following and any(_are_alike(scan, one, other) for one in following for other in rejected):
        scan.rejections.append((following[0].first, rejected))
        scan.cancel(phrase.first, following[0].first)
    elif (
        kept := _figure_beside(scan, phrase, rejected) or _value_before(scan, phrase.first, rejected)
    ) and not _is_ordered(kept, rejected[0], scan, phrase):
        scan.rejections.append((kept.first, rejected))
        scan.cancel(phrase.first, stop)


def _figure_beside(scan: Scan, phrase: Phrase, rejected: list[Mark]) -> Mark | None:
    """The "8 hrs" of "8 hrs not 10", whose unit is said once."""
    stop = phrase.first - (scan.word(phrase.first - 1) == ",")
    figures = (one for one in scan.of_kind(Kind.QUANTITY, Kind.RATE, Kind.TERMS, Kind.PERCENT) if one.stop == stop)
    return next(figures, None) if any(one.kind is Kind.AMOUNT for one in rejected) else None


def _is_ordered(kept: Mark, rejected: Mark, scan: Scan, phrase: Phrase) -> bool:
    """Whether this is "invoice A but not B" or "A, not B yet", which holds something back and corrects nothing."""
    return rejected.kind is Kind.NAME and scan.word(phrase.first - 1) == "but" and kept.stop < phrase.first
