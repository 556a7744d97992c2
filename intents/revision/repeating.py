"""Reads `same for acme` and `again on 6/3`: a second request like the first, with what is typed in place."""

from collections.abc import Callable
from dataclasses import replace

from intents.declaration import Intent
from intents.request import VERB, Kind, Request, Value
from intents.revision.draft import (
    FILLER,
    Revision,
    is_only_filler,
    is_same,
    reworded,
    said_in,
    spotted,
    tokens_of,
    without,
)
from intents.revision.lines import pointers
from intents.revision.merging import second_cards
from intents.revision.typed import typed_values
from intents.scan.marks import Phrase, Scan
from intents.vocabulary import english, revising

_ONE_OF_A_KIND = (Kind.NUMBER, Kind.EMAIL)
# Two documents that differ in one of these are two events.
_TELLING = ("date", "period", "class", "location", "billable", "account", "to_account", "paid_from", "from", "to")
_DAYS = (Kind.DATE, Kind.PERIOD)


def repeats(
    request: Request, intent: Intent, scan: Scan, revise: Callable[[Request, Scan], list[Revision]]
) -> list[Revision]:
    """`revise` applies the rest of the message."""
    fresh = spotted(scan, [f"{word} {noun}" for word in revising.FRESH for noun in english.DOCUMENTS & intent.phrases])
    if fresh and not intent.edits and not intent.reads:
        rest = without(scan, tokens_of(fresh))
        if cards := [card for typed in typed_values(rest, intent) for card in second_cards(request, intent, typed)]:
            return cards
    again, another = spotted(scan, revising.AGAIN), fresh or spotted(scan, revising.ANOTHER)
    if not another and not intent.edits and _is_only_a_day_and_a_sum(scan):
        another = [
            one for one in spotted(scan, (*revising.ALSO, "and", "plus")) if not one.first or one.text in revising.ALSO
        ]
    said = again or another or spotted(scan, revising.ALSO)
    if not said or intent.reads or request.document or _is_about_something_else(intent, scan, said):
        return []
    # Each document has its own number, and each customer their own address.
    bare = replace(request, values=tuple(one for one in request.values if one.kind not in _ONE_OF_A_KIND))
    if again and not intent.edits and is_only_filler(scan, tokens_of(said)):
        return [Revision("A second card, the same", bare, is_new=True, is_guess=True)]
    found, is_numbered = [], any(not mark.is_weak for mark in scan.of_kind(Kind.NUMBER))
    for one in revise(bare, reworded(scan, said, "instead")):
        typed = [value for value in one.request.values if value.span.message == scan.message]
        has_party = any(intent.slot[value.slot].is_party for value in typed)
        if one.is_new or not _is_a_repeat(intent, scan, said[0], typed):
            continue
        is_about_a_line = bool(pointers(request, intent, scan)) or any(intent.slot[one.slot].anchor for one in typed)
        if not again and not has_party and (not another or not typed or is_about_a_line):
            continue
        is_vague = not again and not has_party and "one" not in said[0].text
        # "invoice acme again" may mean Acme's own last invoice.
        is_vague = is_vague or (has_party and said[0].text in ("again", "repeat"))
        is_elsewhere = has_party or is_numbered or any(value.kind in _DAYS for value in typed)
        is_guess = is_vague or (bool(again) and not is_elsewhere) or _leaves_a_day_behind(one.request, typed)
        label = " ".join(filter(None, (f"A second card, with “{scan.text.strip()}”.", one.label))).rstrip(".")
        found.append(Revision(label, one.request, is_new=True, is_guess=is_guess))
        is_redated = is_vague and [value.kind for value in typed] == [Kind.DATE]
        if is_redated or (again and not is_elsewhere and one.request.values != bare.values):
            # "same but 600" may only be saying what stays.
            own = tuple(value for value in request.values if value not in bare.values)
            changed = replace(one.request, values=(*one.request.values, *own))
            found.append(Revision(" ".join(filter(None, ("Change this card.", one.label))).rstrip("."), changed))
    return found


def beside_or_instead(request: Request, intent: Intent, scan: Scan, changes: list[Revision]) -> list[Revision]:
    """After "december", "january too" asks for more, so the card never silently loses what it had."""
    opens_with_and = scan.word(0) in ("and", "plus") and any(scan.of_kind(Kind.PERIOD))
    is_restated = not said_in(scan).isdisjoint(english.REPLACING) or not revising.COPULAS.isdisjoint(scan.words)
    if not (opens_with_and or spotted(scan, revising.ALSO)) or is_restated or intent.edits or intent.reads:
        return changes
    found = []
    for one in changes:
        kept = {value.span for value in one.request.values}
        lost = [
            value
            for value in request.values
            if value.slot in _TELLING and value.span not in kept
            if not any(is_same(scan, intent, value, other) for other in one.request.of(value.slot))
        ]
        if one.is_new or not lost:
            found.append(one)
            continue
        second = replace(one.request, values=tuple(it for it in one.request.values if it.kind not in _ONE_OF_A_KIND))
        if not request.document:
            found.append(Revision(f"A second card, with “{scan.text.strip()}”", second, is_new=True, is_guess=True))
        found.append(replace(one, label=f"Change this card, in place of “{lost[0].quote}”", is_guess=True))
    return found


def _is_only_a_day_and_a_sum(scan: Scan) -> bool:
    """As in "also on 6/3" and "and 50 yesterday"."""
    inside = {at for mark in scan.of_kind(Kind.DATE, Kind.AMOUNT) for at in range(mark.first, mark.stop)}
    others = {word for at, word in enumerate(scan.words) if at not in inside and word.isalpha()}
    return any(scan.of_kind(Kind.DATE)) and others <= {"and", "plus", "also", "too", "as", "well", "on"}


def _is_about_something_else(intent: Intent, scan: Scan, said: list[Phrase]) -> bool:
    """True of "same as 1031", and of "invoice acme the same" after an estimate."""
    nouns = [one for one in scan.phrases if one.text in english.DOCUMENTS]
    is_other_kind = bool(nouns) and not any(one.text in intent.phrases for one in nouns)
    return is_other_kind or "add" in scan.words[: said[0].first] or any(scan.word(one.stop) == "as" for one in said)


def _is_a_repeat(intent: Intent, scan: Scan, said: Phrase, typed: list[Value]) -> bool:
    slots = [intent.slot[value.slot] for value in typed]
    if intent.edits:
        return any(slot.is_listed for slot in slots)
    if any(slot.is_party and slot.repeats for slot in slots):
        return False
    # "acme 300 design again" has its own lines, and inherits nothing.
    is_whole = any(slot.is_party for slot in slots) and any(slot.anchor for slot in slots)
    opens = all(word in FILLER or word in english.FILLER or not word.isalnum() for word in scan.words[: said.first])
    return not is_whole or (opens and said.text in revising.AGAIN)


def _leaves_a_day_behind(request: Request, typed: list[Value]) -> bool:
    """Whether a new date or period stands beside an old one, such as a due date, that may need to move with it."""
    old = [one for one in request.values if one.slot != VERB and one.kind in _DAYS and one not in typed]
    return bool(old) and any(one.kind in _DAYS for one in typed)
