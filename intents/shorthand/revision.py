"""Reads a message as a change to a request: `make it 600`, `net 15`, `add 2 hrs design`, or an answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from intents.declaration import Intent, Slot
from intents.request import FIGURES, VERB, Kind, Request, Value
from intents.scan.lexicon import Lexicon
from intents.scan.marks import Mark, Scan
from intents.shorthand import costs
from intents.shorthand.reader import read, rounds
from intents.shorthand.steps import Stretch
from intents.tokens import words_of
from intents.vocabulary import english

FILLER = english.REVISION_FILLER | english.ADDITIONS | english.DOCUMENTS | {"line"}
_REPLACING = frozenset(
    {
        "change",
        "switch",
        "instead",
        "make it",
        "make that",
        "should be",
        "i meant",
        "supposed to be",
        "meant to be",
        "should have been",
        "meant",
        "sorry",
        "actually",
    }
)


@dataclass(frozen=True)
class Revision:
    """One thing that the message could mean. One that `is_new` leaves the old request standing."""

    label: str
    request: Request
    is_new: bool = False


def revisions(
    request: Request, intent: Intent, scan: Scan, *, allows_unknown: bool = False, ignored: frozenset[int] = frozenset()
) -> list[Revision]:
    """Empty if the message is no revision. More than one is a question."""
    base = replace(_with_one_amount(request, intent, scan), messages=(*request.messages, scan.text))
    if found := _swaps(base, intent, scan) or _removals(base, intent, scan):
        return found
    stretch = Stretch(scan, 0, len(scan.tokens), ignored, FILLER, needs_verb=False, is_revision=True)
    readings = [
        one for one in read(stretch, [intent], is_strict=not allows_unknown) if one.is_whole and one.request.values
    ]
    said = {phrase.text for phrase in scan.phrases}
    return [
        revision
        for one in next(rounds(readings), [])
        for revision in _merged(base, intent, scan, one.request.values, said)
    ]


def as_another_kind(request: Request, scan: Scan, lexicon: Lexicon) -> list[Revision]:
    """Reads "make it an estimate", where that intent has a slot for every value."""
    said = {phrase.text for phrase in scan.phrases}
    verbs = [one for one in scan.phrases if one.text in english.DOCUMENTS and _is_only_filler(scan, range(*one[:2]))]
    if not verbs or said.isdisjoint(_REPLACING):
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
    is_mirrored = "side" in intent.slot and len(_anchors(request, intent)) == len(amounts) == 2
    is_only_amounts = any(scan.of_kind(Kind.AMOUNT)) and all(mark.is_weak for mark in scan.of_kind(Kind.NAME))
    is_equal = is_mirrored and amounts[0].number == amounts[1].number
    return request.swapping(amounts[0], None) if is_equal and is_only_amounts else request


def _is_only_filler(scan: Scan, used: Iterable[int], also: frozenset[str] = frozenset()) -> bool:
    known = FILLER | english.FILLER | also
    passed = {at for phrase in scan.phrases if phrase.text in known for at in range(phrase.first, phrase.stop)}
    left = set(range(len(scan.tokens))) - passed - set(used) - scan.cancelled
    return all(scan.words[at] in english.HARMLESS_MARKS for at in left)


def _is_same(scan: Scan, intent: Intent, value: Value, mark: Mark | Value) -> bool:
    """Whether newly typed words point at a value that the request already has."""
    typed = mark.value if isinstance(mark, Mark) else mark
    if value.slot == VERB or (typed.kind is not value.kind and not {typed.kind, value.kind} <= FIGURES):
        return False
    if value.kind is not Kind.NAME:
        return (typed.number, typed.day) == (value.number, value.day) and bool(
            typed.number or typed.day or typed.quote == value.quote
        )
    catalogs = intent.slot[value.slot].catalogs
    return not _records(scan, catalogs, value).isdisjoint(_records(scan, catalogs, typed))


def _records(scan: Scan, catalogs: Sequence[str], value: Value) -> set[tuple[str, str]]:
    if value.picked:
        return {value.picked}
    match = scan.company.catalog.match(catalogs, words_of(value.quote), None, scan.reserved)
    return {(entry.kind, entry.id) for entry in match.entries} if match else set()


def _swaps(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    """Reads "change 500 to 600"."""
    found = {}
    for old, new in ((old, new) for old in scan.marks for new in scan.marks if new.first == old.stop + 1):
        if scan.word(old.stop) != "to" or not _is_only_filler(scan, range(old.first, new.stop), frozenset({"from"})):
            continue
        for value in request.values:
            slot = intent.slot.get(value.slot)
            fits = (
                slot
                and new.kind is value.kind
                and (new.kind is not Kind.NAME or not new.tiers.keys().isdisjoint(slot.catalogs))
            )
            is_bare_count = value.kind in FIGURES and new.kind is old.kind is Kind.AMOUNT
            if (fits or is_bare_count) and _is_same(scan, intent, value, old):
                kept = {"kind": value.kind, "unit": value.unit} if is_bare_count else {}
                swapped = replace(new.value, slot=value.slot, cue=value.cue, line=value.line, leads=value.leads, **kept)  # type: ignore[arg-type]
                found[value] = Revision(f"Change {_place(request, intent, value)}", request.swapping(value, swapped))
    return list(found.values())


def _removals(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    """Reads "remove the discount" and "drop the design line"."""
    flags = {cue for slot in intent.slots if slot.kind is Kind.FLAG for cue in slot.cues}
    said = {phrase.text for phrase in scan.phrases}
    if said.isdisjoint(english.REMOVALS - {"no"}) and (scan.word(0) != "no" or len(scan.words) != 2):
        return []
    named = [
        (
            one[:2],
            [
                v
                for v in request.values
                if v.slot != VERB and one.text in (intent.slot[v.slot].label, *intent.slot[v.slot].cues)
            ],
        )
        for one in scan.phrases
        if one.text not in english.FILLER
    ]
    named += [
        ((one.first, one.stop), [v for v in request.values if _is_same(scan, intent, v, one)]) for one in scan.marks
    ]
    found = {}
    for tokens, values in named if said.isdisjoint(flags) else ():
        for value in values if _is_only_filler(scan, range(*tokens), english.REMOVALS) else ():
            is_line = intent.slot[value.slot].anchor
            kept = tuple(one for one in request.values if one != value and not (is_line and one.line == value.line))
            found[value] = Revision(f"Remove {_place(request, intent, value)}", replace(request, values=kept))
    return list(found.values())


def _place(request: Request, intent: Intent, value: Value) -> str:
    anchor = _anchors(request, intent).get(value.line)
    return f"“{value.quote}”" + (
        f" on “{anchor.quote}”" if anchor and anchor != value else f", the {intent.slot[value.slot].label}"
    )


def _anchors(request: Request, intent: Intent) -> dict[int | None, Value]:
    return {value.line: value for value in request.values if value.slot != VERB and intent.slot[value.slot].anchor}


def _merged(request: Request, intent: Intent, scan: Scan, typed: Sequence[Value], said: set[str]) -> list[Revision]:
    party = next((value for value in typed if intent.slot[value.slot].fans_out), None)
    is_new_party = party is not None and any(not _is_same(scan, intent, old, party) for old in request.of(party.slot))
    has_line = any(intent.slot[value.slot].anchor or value.kind in FIGURES for value in typed)
    if party and is_new_party and has_line and said.isdisjoint(_REPLACING):
        return [
            Revision("A new card", Request(request.intent, (*request.of(VERB), *typed), request.messages), is_new=True)
        ]
    for value in typed:
        if not intent.slot[value.slot].line:
            request = _with(request, intent, value)
    options = [Revision("", request)]
    for line in dict.fromkeys(value.line for value in typed if intent.slot[value.slot].line):
        values = [value for value in typed if intent.slot[value.slot].line and value.line == line]
        options = [
            Revision(", ".join(filter(None, (option.label, placed.label))), placed.request)
            for option in options[: costs.BEAM]
            for placed in _placed(option.request, intent, scan, values, said)
        ]
    if party and is_new_party and said.isdisjoint(_REPLACING):
        return [
            Revision(f"{label} “{party.quote}” {option.label}".strip(), option.request, is_new)
            for option in options
            for label, is_new in (("Change this card to", False), ("A second card, for", True))
        ]
    return options


def _with(request: Request, intent: Intent, value: Value, *, on_every_line: bool = False) -> Request:
    slot = intent.slot[value.slot]
    gone = {*slot.excludes, *(() if slot.repeats else (slot.name,))}
    old = [one for one in request.values if one.slot in gone and (on_every_line or one.line == value.line)]
    if value.kind is Kind.AMOUNT and len(old) > 1 and old[0].leads:
        old = old[1:]
    if value.kind is Kind.QUANTITY:
        old += [one for one in request.values if one.line == value.line and one.leads and _is_count(request, one)]
    leads = value.leads or (value.is_whole_number and any(one.leads for one in old))
    return replace(request, values=(*(one for one in request.values if one not in old), replace(value, leads=leads)))


def _is_count(request: Request, amount: Value) -> bool:
    """Whether a bare number is the "3" of "3 pumps", which a typed quantity then replaces."""
    figures = [one for one in request.values if one.line == amount.line and one.kind in FIGURES]
    return all(one.kind is not Kind.QUANTITY for one in figures) and (len(figures) > 1 or (amount.number or 0) <= 20)


def _placed(request: Request, intent: Intent, scan: Scan, values: Sequence[Value], said: set[str]) -> list[Revision]:
    """The ways that one typed line could land among the request's lines."""
    anchors = _anchors(request, intent)
    lines = sorted({value.line for value in request.values if value.line is not None}) or [0]
    anchor = next((value for value in values if intent.slot[value.slot].anchor), None)

    def on(line: int | None, label: str, typed: Sequence[Value] = values) -> Revision:
        changed = request
        for value in typed:
            changed = _with(changed, intent, replace(value, line=line), on_every_line=line is None)
        return Revision(label, changed)

    if anchor is None:
        if all(intent.slot[value.slot].trailing in ("all", "ask") for value in values):
            return [on(None, "")]
        figured = [line for line in lines if any(one.line == line and one.kind in FIGURES for one in request.values)]
        is_lone_figure = (
            len(figured) == 1 and all(value.kind in FIGURES for value in values) and "item" not in intent.catalogs
        )
        options = [
            on(line, f"On “{anchors[line].quote}”" if len(lines) > 1 else "")
            for line in (figured if is_lone_figure else lines)
        ]
        counted = _as_quantity(request, intent, values, lines)
        return [*counted, on(lines[0], f"An amount of {values[0].quote}")] if counted else options
    added = on(lines[-1] + bool(anchors), f"Add a line for “{anchor.quote}”")
    sides = {value.cue for value in request.of("side")}
    is_other_side = any(value.slot == "side" and value.cue not in sides for value in values)
    if not anchors or is_other_side or (not said.isdisjoint(english.ADDITIONS) and said.isdisjoint(_REPLACING)):
        return [added]
    same = [line for line, old in anchors.items() if _is_same(scan, intent, old, anchor)]
    if same:
        return [
            on(line, f"Change line {lines.index(line or 0) + 1}", [one for one in values if one != anchor])
            for line in same
        ]
    swaps = [on(line, f"In place of “{old.quote}”") for line, old in anchors.items()]
    return swaps if len(values) == 1 or not said.isdisjoint(_REPLACING) else [added, *swaps]


def _as_quantity(request: Request, intent: Intent, values: Sequence[Value], lines: Sequence[int]) -> list[Revision]:
    """After "6 hrs", "make it 8" may be hours or money."""
    counts = [one for one in request.values if one.kind is Kind.QUANTITY and one.line is not None]
    value = values[0]
    if len(values) > 1 or len(lines) > 1 or not counts or value.kind is not Kind.AMOUNT or value.cue or value.is_money:
        return []
    if (value.number or 0) > 100:
        return []
    counted = replace(value, kind=Kind.QUANTITY, slot=counts[0].slot, unit=counts[0].unit, line=counts[0].line)
    return [Revision(f"A quantity of {value.quote}", _with(request, intent, counted))]
