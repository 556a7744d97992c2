"""Revisions that point at a value the request holds: `change 500 to 600`, `553 not 552`."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

from rapidfuzz.distance import OSA

from intents.declaration import Intent
from intents.names import Tier
from intents.request import VERB, Kind, Request, Value
from intents.revision.draft import FILLER, Revision, anchors_of, is_only_filler, is_same, said_in
from intents.scan.marks import Mark, Scan
from intents.vocabulary import english

_LONGEST_SCHEDULE = 120
_LONE = (Kind.DATE, Kind.PERCENT, Kind.NUMBER)


def swaps(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    found = {}
    # "from savings to checking" names both ends of a transfer.
    has_ends = "from" in intent.cued and "to" in intent.cued and not intent.edits and "change" not in scan.words
    before_to = [
        mark for mark in scan.marks if scan.word(mark.stop) == "to" and not (has_ends and mark.kind is Kind.NAME)
    ]
    for old, new in product(before_to, scan.marks):
        if new.first != old.stop + 1 or not is_only_filler(scan, range(old.first, new.stop), frozenset({"from"})):
            continue
        for held in request.values:
            if is_same(scan, intent, held, old.value) and (value := _in_place_of(intent, held, new)):
                found[held] = Revision(f"Change {place_of(request, intent, held)}", request.swapping(held, value))
    return list(found.values())


def corrections(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    """Reads "553 not 552", where the old value says which field is meant."""
    start, rejected = scan.rejections[0]
    typed = [mark for mark in scan.marks if mark.first == start]
    typed = [mark for mark in typed if mark.stop == max(one.stop for one in typed)]
    if len(scan.rejections) > 1 or not typed or not is_only_filler(scan, range(start, typed[0].stop)):
        return []
    held = [value for value in request.values if any(is_same(scan, intent, value, one.value) for one in rejected)]
    return _replacing(request, intent, held, typed)


def namesakes(request: Request, intent: Intent, scan: Scan) -> tuple[list[Revision], bool]:
    """A lone date, percentage or document's number in place of one that is held, and whether that is surely meant."""
    lone = [one for one in scan.of_kind(*_LONE) if not one.is_weak and is_only_filler(scan, range(one.first, one.stop))]
    if len(lone) != 1:
        return [], False
    typed = lone[0]
    held = [one for one in request.values if one.slot != VERB and one.kind is typed.kind]
    is_corrected = 0 in scan.cancelled or not said_in(scan).isdisjoint(english.CORRECTIONS)
    if typed.kind is Kind.DATE:
        held, is_sure = _rival_days(request, intent, scan, typed, is_corrected=is_corrected)
    elif typed.kind is Kind.NUMBER:
        held = [one for one in held if intent.slot[one.slot].repeats and "#" not in intent.slot[one.slot].cues]
        is_worded = not said_in(scan).isdisjoint(english.REPLACING - {"make it", "make that", "change", "should be"})
        is_sure = len(held) == 1 and (is_corrected or is_worded) and "make" not in scan.words
        held = held if scan.company.has_document(typed.value.quote) else []
    else:
        is_sure = True
    return _replacing(request, intent, held, [typed]), is_sure


def _rival_days(
    request: Request, intent: Intent, scan: Scan, typed: Mark, *, is_corrected: bool
) -> tuple[list[Value], bool]:
    """The held days other than the document's own, such as its due date, that a day with no cue may replace."""
    days = [one for one in request.values if one.slot != VERB and one.kind is Kind.DATE and one.day]
    own = [one for one in days if intent.slot[one.slot].bare]
    others = [one for one in days if one not in own]
    day, today = typed.value.day, scan.company.today
    if day is None or not said_in(scan).isdisjoint(intent.cued.keys() - FILLER - {"to", "on", "for"}):
        return [], False
    if intent.edits:
        return others, len(others) == 1
    base = next((one.day for one in own if one.day), today)
    nearer = [one for one in others if one.day and abs(one.day - day) <= abs(base - day)]
    return nearer, len(nearer) == 1 and not own and is_corrected


def lookalikes(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    """What else a lone bare number could correct besides the amount: a check's number, a price, an account."""
    numbers = [mark for mark in scan.of_kind(Kind.AMOUNT) if not mark.value.is_money]
    if len(numbers) != 1 or not is_only_filler(scan, range(numbers[0].first, numbers[0].stop)):
        return []
    if not english.ADDITIONS.union(("amount", "price")).isdisjoint(scan.words):
        return []
    typed = [mark for mark in scan.marks if (mark.first, mark.stop) == (numbers[0].first, numbers[0].stop)]
    figures = [value for value in request.values if value.slot == "amount"]
    return _replacing(request, intent, [one for one in request.values if _is_alike(one, typed, figures)], typed)


def _is_alike(held: Value, typed: Sequence[Mark], amounts: Sequence[Value]) -> bool:
    """Whether the number is as long as the held one and the amount isn't, or the held one was typed last."""
    if held.slot == VERB or held in amounts or held.kind in (Kind.DATE, Kind.PERIOD):
        return False
    if held.kind is Kind.NAME:
        return (
            held.line is not None
            and any(Tier.EXACT is mark.tiers.get("account") for mark in typed)
            and all(_digits(one) != len(typed[0].value.quote) for one in amounts)
        )
    if held.kind is Kind.QUANTITY and held.line is None:
        return (typed[0].value.number or 0) <= _LONGEST_SCHEDULE
    length = len(typed[0].value.quote.partition(".")[0])
    is_latest = all(held.span.message > one.span.message for one in amounts)
    is_slip = held.kind is Kind.NUMBER and OSA.distance(held.quote, typed[0].value.quote) == 1
    return _digits(held) == length and (
        is_latest or is_slip or all(one.leads or _digits(one) != length for one in amounts)
    )


def _digits(value: Value) -> int:
    if value.number is not None:
        return len(str(int(value.number)))
    return len(value.quote) if value.quote.isdigit() else 0


def _replacing(request: Request, intent: Intent, held: Iterable[Value], typed: Sequence[Mark]) -> list[Revision]:
    found = []
    for old in held:
        ways = (_in_place_of(intent, old, mark) for mark in sorted(typed, key=lambda mark: mark.kind is not old.kind))
        if value := next(filter(None, ways), None):
            found.append(Revision(f"Change {place_of(request, intent, old)}", request.swapping(old, value)))
    return found


def _in_place_of(intent: Intent, held: Value, new: Mark) -> Value | None:
    """The new value, if it can stand where the held one does. In "change 3 to 4", 4 keeps the unit of "3 hrs"."""
    placed = replace(new.value, slot=held.slot, cue=held.cue, line=held.line, leads=held.leads)
    if held.number is not None and new.kind is Kind.AMOUNT:
        return replace(placed, kind=held.kind, unit=held.unit)
    is_other_catalog = new.kind is Kind.NAME and new.tiers.keys().isdisjoint(intent.slot[held.slot].catalogs)
    return placed if new.kind is held.kind and not is_other_catalog else None


def place_of(request: Request, intent: Intent, value: Value) -> str:
    anchor = anchors_of(request, intent).get(value.line)
    if anchor and anchor != value:
        return f"“{value.quote}” on “{anchor.quote}”"
    return f"“{value.quote}”, the {intent.slot[value.slot].label}"
