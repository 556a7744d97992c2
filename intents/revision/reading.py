"""Tells which kind of revision a message is."""

from dataclasses import replace

from intents.declaration import Intent, Slot
from intents.request import VERB, Kind, Request, Value
from intents.revision.draft import FILLER, Revision, anchors_of, is_only_filler
from intents.revision.merging import merged
from intents.revision.pointing import removals, swaps
from intents.scan.lexicon import Lexicon
from intents.scan.marks import Scan
from intents.shorthand.reader import read, rounds
from intents.shorthand.steps import Stretch
from intents.vocabulary import english


def revisions(
    request: Request, intent: Intent, scan: Scan, *, allows_unknown: bool = False, ignored: frozenset[int] = frozenset()
) -> list[Revision]:
    """Empty if the message is no revision. More than one is a question."""
    base = replace(_with_one_amount(request, intent, scan), messages=(*request.messages, scan.text))
    if found := swaps(base, intent, scan) or removals(base, intent, scan):
        return found
    stretch = Stretch(scan, 0, len(scan.tokens), ignored, FILLER, needs_verb=False, is_revision=True)
    readings = [
        one for one in read(stretch, [intent], is_strict=not allows_unknown) if one.is_whole and one.request.values
    ]
    said = {phrase.text for phrase in scan.phrases}
    return [
        revision
        for one in next(rounds(readings), [])
        for revision in merged(base, intent, scan, one.request.values, said)
    ]


def as_another_kind(request: Request, scan: Scan, lexicon: Lexicon) -> list[Revision]:
    """Reads "make it an estimate", where that intent has a slot for every value."""
    said = {phrase.text for phrase in scan.phrases}
    verbs = [one for one in scan.phrases if one.text in english.DOCUMENTS and is_only_filler(scan, range(*one[:2]))]
    if not verbs or said.isdisjoint(english.REPLACING):
        return []
    verb = max(verbs, key=lambda one: (one.stop, -one.first))
    values = [value for value in request.values if value.slot != VERB]
    typed = scan.value(Kind.FLAG, verb.first, verb.stop, slot=VERB, cue=verb.text)
    kept = replace(request, values=(typed, *values), messages=(*request.messages, scan.text))
    return [
        Revision("", replace(kept, intent=intent.name))
        for intent in lexicon.by_verb.get(verb.text, ())
        if intent.name != request.intent
        and not intent.reads
        and not intent.edits
        and all(mark.is_weak for mark in scan.marks)
        if all(value.slot in intent.slot for value in values)
    ]


def answered(
    request: Request, slot: Slot, scan: Scan, where: tuple[int | None, Value | None], *, allows_unknown: bool
) -> Request | None:
    """The request with the whole message as one slot's value. `where` is its line, and the value that it replaces."""
    line, old = where
    alone = replace(slot, bare=True, required=True, line=False, anchor=False, fans_out=False)
    stretch = Stretch(scan, 0, len(scan.tokens), filler=english.REVISION_FILLER, needs_verb=False, is_revision=True)
    readings = read(stretch, [Intent("", "", "", (), (alone,), ())], is_strict=not allows_unknown)
    values = next((one.request.values for one in readings if one.is_whole and one.request.values), None)
    if values is None and slot.kind in (Kind.TEXT, Kind.NEW_NAME) and allows_unknown:
        values = (scan.value(slot.kind, 0, len(scan.tokens), slot=slot.name),)
    if values is None:
        return None
    # Asked for an amount, a bare number is one, and not a count.
    is_money = values[0].is_money or (slot.name == "amount" and old is None)
    new = replace(
        values[0], line=line, is_money=is_money, cue=old.cue if old and old.kind is not Kind.FLAG else values[0].cue
    )
    return replace(request, messages=(*request.messages, scan.text)).swapping(old, new)


def _with_one_amount(request: Request, intent: Intent, scan: Scan) -> Request:
    """Both sides of a two-line entry change together, so a new amount first leaves one to serve for both."""
    amounts = request.of("amount")
    is_mirrored = "side" in intent.slot and len(anchors_of(request, intent)) == len(amounts) == 2
    is_only_amounts = any(scan.of_kind(Kind.AMOUNT)) and all(mark.is_weak for mark in scan.of_kind(Kind.NAME))
    is_equal = is_mirrored and amounts[0].number == amounts[1].number
    return request.swapping(amounts[0], None) if is_equal and is_only_amounts else request
