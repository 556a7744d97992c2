"""Revisions that point at a value the request holds: `change 500 to 600`, `remove the discount`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from intents.declaration import Intent
from intents.names import Tier
from intents.request import VERB, Kind, Request, Value
from intents.revision.draft import Revision, anchors_of, is_only_filler, is_same
from intents.scan.marks import Mark, Scan
from intents.vocabulary import english


def swaps(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    found = {}
    before_to = [mark for mark in scan.marks if scan.word(mark.stop) == "to"]
    for old, new in product(before_to, scan.marks):
        if new.first != old.stop + 1 or not is_only_filler(scan, range(old.first, new.stop), frozenset({"from"})):
            continue
        for held in request.values:
            if is_same(scan, intent, held, old.value) and (value := _in_place_of(intent, held, new)):
                found[held] = Revision(f"Change {_place(request, intent, held)}", request.swapping(held, value))
    return list(found.values())


def corrections(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    """Reads "553 not 552", where the old value says which field is meant."""
    start, rejected = scan.rejections[0]
    typed = [mark for mark in scan.marks if mark.first == start]
    if len(scan.rejections) > 1 or not typed or not is_only_filler(scan, range(start, max(one.stop for one in typed))):
        return []
    held = [value for value in request.values if any(is_same(scan, intent, value, one.value) for one in rejected)]
    return _replacing(request, intent, held, typed)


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
    length = len(typed[0].value.quote.partition(".")[0])
    is_latest = all(held.span.message > one.span.message for one in amounts)
    return _digits(held) == length and (is_latest or all(one.leads or _digits(one) != length for one in amounts))


def _digits(value: Value) -> int:
    if value.number is not None:
        return len(str(int(value.number)))
    return len(value.quote) if value.quote.isdigit() else 0


def _replacing(request: Request, intent: Intent, held: Iterable[Value], typed: Sequence[Mark]) -> list[Revision]:
    found = []
    for old in held:
        ways = (_in_place_of(intent, old, mark) for mark in sorted(typed, key=lambda mark: mark.kind is not old.kind))
        if value := next(filter(None, ways), None):
            found.append(Revision(f"Change {_place(request, intent, old)}", request.swapping(old, value)))
    return found


def removals(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    said = {phrase.text for phrase in scan.phrases}
    flags = {cue for slot in intent.slots if slot.kind is Kind.FLAG for cue in slot.cues}
    is_no_and_a_word = scan.word(0) == "no" and len(scan.words) == 2
    if (said.isdisjoint(english.REMOVALS - {"no"}) and not is_no_and_a_word) or not said.isdisjoint(flags):
        return []
    found = {}
    for tokens, held in _mentioned(request, intent, scan):
        if is_only_filler(scan, tokens, english.REMOVALS):
            is_line = intent.slot[held.slot].anchor
            kept = tuple(one for one in request.values if one != held and not (is_line and one.line == held.line))
            found[held] = Revision(f"Remove {_place(request, intent, held)}", replace(request, values=kept))
    return list(found.values())


def _in_place_of(intent: Intent, held: Value, new: Mark) -> Value | None:
    """The new value, if it can stand where the held one does. In "change 3 to 4", 4 keeps the unit of "3 hrs"."""
    placed = replace(new.value, slot=held.slot, cue=held.cue, line=held.line, leads=held.leads)
    if held.number is not None and new.kind is Kind.AMOUNT:
        return replace(placed, kind=held.kind, unit=held.unit)
    is_other_catalog = new.kind is Kind.NAME and new.tiers.keys().isdisjoint(intent.slot[held.slot].catalogs)
    return placed if new.kind is held.kind and not is_other_catalog else None


def _mentioned(request: Request, intent: Intent, scan: Scan) -> Iterator[tuple[range, Value]]:
    """Each held value that some tokens name, by its slot or by itself."""
    for held in (value for value in request.values if value.slot != VERB):
        slot = intent.slot[held.slot]
        names = {slot.label, *slot.cues} - english.FILLER
        yield from ((range(one.first, one.stop), held) for one in scan.phrases if one.text in names)
        yield from ((range(one.first, one.stop), held) for one in scan.marks if is_same(scan, intent, held, one.value))


def _place(request: Request, intent: Intent, value: Value) -> str:
    anchor = anchors_of(request, intent).get(value.line)
    if anchor and anchor != value:
        return f"“{value.quote}” on “{anchor.quote}”"
    return f"“{value.quote}”, the {intent.slot[value.slot].label}"
