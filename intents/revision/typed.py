"""Reads the values that a revision types, with the slots of the request that it revises."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from intents.declaration import Intent
from intents.request import FIGURES, Kind, Request, Value
from intents.revision.draft import FILLER, said_in
from intents.scan.marks import Scan
from intents.shorthand.reader import Reading, read, rounds
from intents.shorthand.steps import Stretch, is_hard
from intents.tokens import words_of
from intents.vocabulary import english


def typed_values(scan: Scan, intent: Intent, *, allows_unknown: bool = False) -> list[tuple[Value, ...]]:
    """The readings that use every word, and tie."""
    readings = [
        one
        for one in _read(scan, intent, is_strict=not allows_unknown)
        if one.is_whole and _could_be_names(scan, intent, one.request.values)
    ]
    tied = (one.request.values for one in next(rounds(readings), []))
    return [values for values in tied if not _opens_with_a_document(scan, values)]


def amid_talk(scan: Scan, intent: Intent) -> Request | None:
    """The values of a message whose other words are no name or figure. Those are left unread."""
    firm = {mark.value.span for mark in scan.marks if is_hard(mark) or (mark.whole_in and not mark.is_weak)}
    usable = Stretch(scan, 0, len(scan.tokens), filler=FILLER, needs_verb=False, is_revision=True)
    for reading in read(usable, [intent]):
        spans = {value.span for value in reading.request.values}
        skips = any(span.start <= one.start < span.end for span in reading.request.unread for one in firm)
        if spans and spans <= firm and reading.request.unread and not skips:
            return reading.request
    return None


@cache
def only_lines(intent: Intent) -> Intent:
    return replace(intent, slots=tuple(slot for slot in intent.slots if slot.line))


def _read(scan: Scan, intent: Intent, *, is_strict: bool) -> list[Reading]:
    stretch = Stretch(scan, 0, len(scan.tokens), filler=FILLER, needs_verb=False, is_revision=True)
    return [one for one in read(stretch, [intent], is_strict=is_strict) if one.request.values]


def _could_be_names(scan: Scan, intent: Intent, values: Sequence[Value]) -> bool:
    """Words that no catalog has are a name only where one is expected. "flip it" names nobody."""
    marked = {mark.value.span for mark in scan.marks}
    unknown = [value for value in values if value.kind is Kind.NAME and value.span not in marked]
    if len(unknown) != 1:
        return not unknown
    name, said = unknown[0], said_in(scan)
    if name.cue not in ("", *english.FILLER) or name.quote.istitle():
        return True
    is_priced = intent.slot[name.slot].anchor and any(one.kind in FIGURES and one.line == name.line for one in values)
    is_short = len(words_of(name.quote)) <= 2 and scan.reserved.isdisjoint(words_of(name.quote))
    return is_short and (is_priced or bool(name.cue) or not said.isdisjoint(english.REPLACING | english.ADDITIONS))


def _opens_with_a_document(scan: Scan, values: Sequence[Value]) -> bool:
    """In "change 1207 due date to 3/20", 1207 is a posted invoice and not this card's new amount."""
    first = values[0]
    is_plain = first.kind is Kind.AMOUNT and not first.cue and first.quote.isdigit()
    is_subject = not scan.text[: first.span.start].rstrip().lower().endswith(("to", "it")) and not first.leads
    return len(values) > 1 and is_plain and is_subject and scan.company.has_document(first.quote)
