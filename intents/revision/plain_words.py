"""Puts a reply to a card into the few plain words that the kinds of revision know."""

from dataclasses import replace

from dateutil.relativedelta import relativedelta

from intents.declaration import Intent
from intents.menu import MENU
from intents.request import FIGURES, Kind, Request
from intents.revision.draft import FILLER, is_only_filler, reworded, spotted, traits_of, without
from intents.scan.marks import Phrase, Scan
from intents.vocabulary import english, revising

_KEPT = "kept: "
_MEANINGS = {spelling: word for word, spellings in revising.PARAPHRASES.items() for spelling in spellings}


def in_plain_words(scan: Scan, request: Request) -> Scan:
    """With "leave out" as "remove", and "wrong bill" or the end of "weekly, not monthly" as "instead"."""
    intent = MENU[request.intent]
    flags = {value.cue for value in request.values if value.kind is Kind.FLAG and value.slot in intent.slot}
    rejected = spotted(scan, [f"{word} {flag}" for flag in flags for word in english.REJECTIONS])
    has_other = bool(rejected) and any(
        one.stop <= rejected[0].first and one.text not in english.FILLER | FILLER for one in scan.phrases
    )
    scan = reworded(scan, rejected, "instead") if has_other else scan
    scan = _without_what_stays(scan, request, intent)

    if intent.edits:
        scan = reworded(scan, spotted(scan, revising.NOT_VOIDING), revising.UNVOIDED)

    found = [*spotted(scan, _MEANINGS), *_lessenings(scan, intent)]
    if scan.word(0) == "no" and any(one.first == 1 for one in found):
        scan = without(scan, [0])
    for phrase in found:
        scan = reworded(scan, [phrase], _MEANINGS.get(phrase.text, "instead"))
    return _in_the_held_month(_without_the_same_account(scan, request, intent), request, intent)


def _lessenings(scan: Scan, intent: Intent) -> list[Phrase]:
    """The "only" of "only 500", with the card's own verb if that follows: "only pay 500"."""
    figures = {mark.first for mark in scan.of_kind(*FIGURES)}
    verbs = [one for one in scan.phrases if one.text in intent.verbs and one.stop in figures]
    found = []
    for word in spotted(scan, ("only", "just")):
        stops = [one.stop for one in verbs if one.first == word.stop]
        if stops or (word.stop in figures and word.text == "only"):
            found.append(word._replace(stop=max(stops, default=word.stop)))
    return found


def _without_what_stays(scan: Scan, request: Request, intent: Intent) -> Scan:
    """Passes over "leave the amount alone", where the rest of the message couldn't move the amount."""
    kinds = {mark.kind for mark in scan.marks if not mark.is_weak}
    for noun in revising.FIELDS.intersection(scan.words):
        is_safe = kinds == {Kind.AMOUNT if noun == "date" else Kind.DATE} and (request.of(noun) or not intent.edits)
        for kept in spotted(scan, [way.format(noun) for way in revising.KEEPING]) if is_safe else ():
            if all(scan.word(at) in ("", "but") or scan.break_at(at) for at in (kept.first - 1, kept.stop)):
                scan = without(scan, range(kept.first, kept.stop))
                scan.phrases.append(kept._replace(text=_KEPT + noun))
    return scan


def without_kept(request: Request, intent: Intent, scan: Scan) -> Request:
    """On an edit that would change the amount, leaving it alone takes that change off the card."""
    kept = {one.text.removeprefix(_KEPT) for one in scan.phrases if intent.edits and one.text.startswith(_KEPT)}
    values = (one for one in request.values if (one.cue if one.slot == "field" else one.slot) not in kept)
    return replace(request, values=tuple(values)) if kept else request


def _without_the_same_account(scan: Scan, request: Request, intent: Intent) -> Scan:
    """In "it went to the bank on 6/3", the bank is the one that the card has already."""
    kinds = [one for one in scan.of_kind(Kind.NAME) if one.value.unit in english.ACCOUNT_KINDS.values()]
    if len(kinds) != 1 or not any(scan.of_kind(Kind.DATE)):
        return scan
    kind = kinds[0]
    is_part = any(one.overlaps(kind.first, kind.stop) and not one.is_weak and one.tiers for one in scan.marks)
    slots = [slot for slot in intent.slots if kind.value.unit in slot.traits]
    held = request.of(slots[0].name) if len(slots) == 1 and not slots[0].line else []
    is_held = any(kind.value.unit in traits_of(scan, ("account",), one) for one in held)
    return without(scan, range(kind.first, kind.stop)) if is_held and not is_part else scan


def _in_the_held_month(scan: Scan, request: Request, intent: Intent) -> Scan:
    """After "due february 15", "make it the 20th" is in February."""
    held = {one.day: intent.slot[one.slot] for one in request.values if one.kind is Kind.DATE and one.day}
    # Beside a due date alone, it may be the document's own date, in this month.
    is_own = len(held) == 1 and all(slot.bare or intent.edits for slot in held.values())
    typed = next(scan.of_kind(Kind.DATE), None) if is_own else None
    digits = revising.DAY_ALONE.fullmatch(typed.value.quote) if typed else None
    if not (typed and digits and is_only_filler(scan, range(typed.first, typed.stop))):
        return scan
    (old,) = held
    days = [old + relativedelta(months=step, day=int(digits[1])) for step in (0, -1, 1)]
    nearest = min(days, key=lambda day: abs(day - old))
    meant = sorted({days[0], nearest})
    if any(day.day != int(digits[1]) for day in meant):
        return scan
    is_sure = len(meant) == 1
    value = replace(
        typed.value,
        day=nearest if is_sure else None,
        doubt=None if is_sure else f"Which day is “{typed.value.quote}”?",
        options=() if is_sure else tuple(day.isoformat() for day in meant),
    )
    return replace(scan, marks=[replace(one, value=value) if one is typed else one for one in scan.marks])
