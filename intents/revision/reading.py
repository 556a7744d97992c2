"""Tells which kind of revision a message is."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from intents.declaration import Intent, Slot
from intents.request import FIGURES, Kind, Request, Span, Value
from intents.revision.clauses import clauses, gives_an_order, only
from intents.revision.draft import (
    Revision,
    adds,
    anchors_of,
    is_only_filler,
    is_same,
    lines_of,
    records_of,
    said_in,
    spotted,
    tokens_of,
    without,
)
from intents.revision.flipping import flips
from intents.revision.lines import pointers
from intents.revision.merging import merged
from intents.revision.placing import on_one_of
from intents.revision.plain_words import without_kept
from intents.revision.pointing import corrections, lookalikes, namesakes, swaps
from intents.revision.removing import keepings, removals
from intents.revision.repeating import beside_or_instead, repeats
from intents.revision.sides import on_a_side
from intents.revision.stepping import steps, with_target
from intents.revision.typed import amid_talk, only_lines, typed_values
from intents.scan.marks import Scan
from intents.shorthand.reader import read
from intents.shorthand.steps import Stretch
from intents.vocabulary import english, revising

_MOST_CLAUSES = 6
_MOST_WAYS = 8


def revisions(request: Request, intent: Intent, scan: Scan, *, allows_unknown: bool = False) -> list[Revision]:
    """Empty if the message is no revision. More than one is a question."""
    nouns = said_in(scan) & english.DOCUMENTS
    if nouns and nouns.isdisjoint(intent.phrases) and not intent.edits:
        # It is about another kind of document.
        return []
    request = without_kept(request, intent, scan)
    if scan.message == 0:
        # The request is the start of this same message, so there is no card for a second one to stand beside.
        found = _changes(_extended(request, intent, scan), intent, scan, allows_unknown)
        return [] if any(one.is_new for one in found) else found
    return _repeats(request, intent, scan, allows_unknown) or beside_or_instead(
        request, intent, scan, _changes(_extended(request, intent, scan), intent, scan, allows_unknown)
    )


def repetitions(request: Request, intent: Intent, scan: Scan, *, allows_unknown: bool = False) -> list[Revision]:
    """The meanings that make a second request like this one."""
    found = _repeats(request, intent, scan, allows_unknown)
    if not found and spotted(scan, revising.ALSO):
        changes = _changes(_extended(request, intent, scan), intent, scan, allows_unknown)
        found = beside_or_instead(request, intent, scan, [one for one in changes if not one.is_new])
    return [one for one in found if one.is_new]


def _repeats(request: Request, intent: Intent, scan: Scan, allows_unknown: bool) -> list[Revision]:
    return repeats(
        _extended(request, intent, scan), intent, scan, lambda one, rest: _changes(one, intent, rest, allows_unknown)
    )


def partial_revisions(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    """Those that leave words unread, to be asked about."""
    found = amid_talk(scan, intent)
    if found is None:
        return []
    talk = {at for span in found.unread for at in range(*scan.tokens_in(span.start, span.end))}
    request = replace(_extended(request, intent, scan), unread=(*request.unread, *found.unread))
    return [one for one in _changes(request, intent, without(scan, talk), allows_unknown=False) if not one.is_new]


def _extended(request: Request, intent: Intent, scan: Scan) -> Request:
    """With the new message. The 20 of "20 postage" can't be a count, as postage is no product."""
    accounts = {
        line
        for line, name in anchors_of(request, intent).items()
        if {kind for kind, _ in records_of(scan, intent.slot[name.slot].catalogs, name)} == {"account"}
    }
    values = (replace(one, leads=False) if one.leads and one.line in accounts else one for one in request.values)
    return replace(request, values=tuple(values), messages=(*request.messages[: scan.message], scan.text))


def _changes(request: Request, intent: Intent, scan: Scan, allows_unknown: bool) -> list[Revision]:
    """As one change, or else as one for each clause. "add A and remove B" is never one."""
    parts = clauses(scan)
    orders = [part.start for part in parts if gives_an_order(only(scan, part))]
    if len(orders) > 1:
        parts = [range(*ends) for ends in pairwise([0, *orders[1:], len(scan.tokens)])]
    elif found := _one_change(request, intent, scan, allows_unknown):
        return found
    if not 1 < len(parts) <= _MOST_CLAUSES:
        return []
    ways, is_changed = [Revision("", request)], False
    for part in (only(scan, part) for part in parts):
        if not is_only_filler(part, ()):
            is_changed = True
            ways = [
                Revision(
                    "; ".join(filter(None, (way.label, one.label))), one.request, is_guess=way.is_guess or one.is_guess
                )
                for way in ways[:_MOST_WAYS]
                for one in _one_change(way.request, intent, part, allows_unknown)
                if not one.is_new and _typed_in(scan, way.request) <= _typed_in(scan, one.request)
            ]
    return ways if is_changed else []


def _typed_in(scan: Scan, request: Request) -> set[Span]:
    """One clause never undoes another: "300 and 200" isn't 200."""
    return {value.span for value in request.values if value.span.message == scan.message > 0}


def _one_change(request: Request, intent: Intent, scan: Scan, allows_unknown: bool) -> list[Revision]:
    request, scan = _with_one_amount(request, intent, scan), with_target(scan)
    if scan.rejections:
        rejected = [mark.value for _, marks in scan.rejections for mark in marks]
        old = {held for held in request.values if any(is_same(scan, intent, held, value) for value in rejected)}
        # The value to be put right must be on this card, and must go.
        return corrections(request, intent, scan) or [
            one for one in _typed_anew(request, intent, scan, allows_unknown) if old.difference(one.request.values)
        ]
    for kind in (flips, on_a_side, steps, removals, keepings, swaps):
        if found := kind(request, intent, scan):
            return found
    if found := _at_a_line(request, intent, scan, allows_unknown) or _at_every_line(request, intent, scan):
        return found
    if adds(scan):
        return _typed_anew(request, intent, scan, allows_unknown)
    rivals, is_sure = namesakes(request, intent, scan)
    if rivals and is_sure:
        return rivals
    found = _typed_anew(request, intent, scan, allows_unknown)
    others = [
        one
        for one in rivals or (lookalikes(request, intent, scan) if found else [])
        if not any(_is_alike(one.request, other.request) for other in found)
    ]
    if not (found and others):
        return found or others
    return [replace(one, label=one.label or _what_changes(intent, scan, one.request)) for one in found] + others


def _is_alike(one: Request, other: Request) -> bool:
    gists = [{(value.slot, value.line, value.span) for value in request.values} for request in (one, other)]
    return gists[0] == gists[1]


def _what_changes(intent: Intent, scan: Scan, request: Request) -> str:
    typed = (intent.slot[one.slot].label for one in request.values if one.span.message == scan.message > 0)
    return f"Change the {next(typed, 'card')}"


def _typed_anew(request: Request, intent: Intent, scan: Scan, allows_unknown: bool) -> list[Revision]:
    """Where a line is named, the rest is about that line if it can be: "interest was 245"."""
    is_named = any(one.is_name for one in pointers(request, intent, scan))
    tied = typed_values(scan, only_lines(intent)) if is_named else []
    tied = tied or typed_values(scan, intent, allows_unknown=allows_unknown)
    return [revision for values in tied for revision in merged(request, intent, scan, values)]


def _at_a_line(request: Request, intent: Intent, scan: Scan, allows_unknown: bool) -> list[Revision]:
    """Reads "line 2 is 450", "the credit should be checking" and "swap design for training"."""
    pointed, swapping = pointers(request, intent, scan), spotted(scan, revising.SWAPS)
    if not pointed or adds(scan) or (len(pointed) > 1 and not swapping):
        return []
    pointer, said = pointed[0], said_in(scan)
    is_restated = (
        bool(swapping) or not said.isdisjoint(english.REPLACING) or not revising.COPULAS.isdisjoint(scan.words)
    )
    rest = without(scan, {*pointer.tokens, *tokens_of(swapping)})
    found = []
    for values in typed_values(rest, only_lines(intent), allows_unknown=allows_unknown):
        anchors = [value for value in values if intent.slot[value.slot].anchor]
        is_after = all(value.span.start > scan.tokens[pointer.tokens.start].start for value in values)
        if len({value.line for value in values}) > 1 or (
            pointer.is_name and not (anchors and is_after and is_restated)
        ):
            continue
        if pointer.is_name and not _is_linked(scan, pointer.tokens.stop, values):
            continue
        # "dr postage 50" may as well be another line.
        is_side = scan.word(pointer.tokens.start) in revising.OTHER_SIDE
        if not (is_side and anchors and any(value.kind in FIGURES for value in values) and not is_restated):
            found += on_one_of(request, intent, pointer.lines, values)
    return found


def _at_every_line(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    """Reads "both at 100" and "for may on all of them"."""
    figures = {at for mark in scan.of_kind(*FIGURES) for at in range(mark.first, mark.stop)}
    said, lines = [one for one in spotted(scan, revising.EVERY_ONE) if one.first not in figures], lines_of(request)
    tied = typed_values(without(scan, tokens_of(said)), only_lines(intent)) if said and len(lines) > 1 else []
    if len(tied) != 1 or adds(scan) or ("both" in scan.words and len(lines) != 2):
        return []
    slots = [intent.slot[value.slot] for value in tied[0]]
    # "500 for both" may be one sum.
    if any(
        slot.anchor or slot.trailing in ("all", "ask") or (slot.bare and slot.kind is Kind.AMOUNT) for slot in slots
    ):
        return []
    for line in lines:
        request = on_one_of(request, intent, [line], tied[0])[0].request
    return [Revision("On every line", request)]


def _is_linked(scan: Scan, first: int, values: Sequence[Value]) -> bool:
    """Whether a word such as "for" leads from the old name to the new one."""
    between = scan.words[first : scan.tokens_in(*min(value.span for value in values)[1:])[0]]
    return (
        not {"for", "with", "to", "be", "s/b", "is", "was", "under", "in"}.isdisjoint(between) and "and" not in between
    )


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
