"""Tells which kind of revision a message is."""

from collections.abc import Sequence
from dataclasses import replace

from intents.declaration import Intent, Slot
from intents.request import VERB, Kind, Request, Value
from intents.revision.draft import FILLER, Revision, anchors_of, is_only_filler, is_same
from intents.revision.merging import merged
from intents.revision.pointing import corrections, lookalikes, removals, swaps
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
    if scan.rejections:
        rejected = [mark.value for _, marks in scan.rejections for mark in marks]
        old = {held for held in base.values if any(is_same(scan, intent, held, value) for value in rejected)}
        # The value to be put right must be on this card, and must go.
        return corrections(base, intent, scan) or [
            one
            for one in _typed_anew(base, intent, scan, ignored, allows_unknown)
            if old.difference(one.request.values)
        ]
    if found := swaps(base, intent, scan) or removals(base, intent, scan):
        return found
    found = _typed_anew(base, intent, scan, ignored, allows_unknown)
    others = [
        one
        for one in lookalikes(base, intent, scan)
        if all(set(one.request.values) != set(other.request.values) for other in found)
    ]
    return (
        [replace(one, label=one.label or "Change the amount") for one in found] + others if found and others else found
    )


def _typed_anew(
    request: Request, intent: Intent, scan: Scan, ignored: frozenset[int], allows_unknown: bool
) -> list[Revision]:
    stretch = Stretch(scan, 0, len(scan.tokens), ignored, FILLER, needs_verb=False, is_revision=True)
    readings = [
        one for one in read(stretch, [intent], is_strict=not allows_unknown) if one.is_whole and one.request.values
    ]
    said = {phrase.text for phrase in scan.phrases}
    return [
        revision
        for one in next(rounds(readings), [])
        if not _opens_with_a_document(scan, one.request.values)
        for revision in merged(request, intent, scan, one.request.values, said)
    ]


def _opens_with_a_document(scan: Scan, values: Sequence[Value]) -> bool:
    """In "change 1207 due date to 3/20", 1207 is a posted invoice and not this card's new amount."""
    first = values[0]
    is_plain = first.kind is Kind.AMOUNT and not first.cue and first.quote.isdigit()
    is_subject = not scan.text[: first.span.start].rstrip().lower().endswith(("to", "it")) and not first.leads
    return len(values) > 1 and is_plain and is_subject and scan.company.has_document(first.quote)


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
    is_mirrored = intent.side and len(anchors_of(request, intent)) == len(amounts) == 2
    is_only_amounts = any(scan.of_kind(Kind.AMOUNT)) and all(mark.is_weak for mark in scan.of_kind(Kind.NAME))
    is_equal = is_mirrored and amounts[0].number == amounts[1].number
    return request.swapping(amounts[0], None) if is_equal and is_only_amounts else request
