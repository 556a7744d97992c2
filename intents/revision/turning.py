"""Revisions that keep every value and change what they amount to: `make it an estimate`, `other way round`."""

from dataclasses import replace

from intents.declaration import Intent
from intents.request import VERB, Kind, Request, Value
from intents.revision.draft import Revision, is_only_filler, said_in, spotted, tokens_of
from intents.revision.lines import side_of
from intents.scan.lexicon import Lexicon
from intents.scan.marks import Scan
from intents.vocabulary import english, revising


def as_another_kind(request: Request, scan: Scan, lexicon: Lexicon) -> list[Revision]:
    """Where that intent has a slot for every value. Otherwise, leaving the others out is offered."""
    verbs = [one for one in scan.phrases if one.text in english.DOCUMENTS and is_only_filler(scan, range(*one[:2]))]
    if not verbs or said_in(scan).isdisjoint(english.REPLACING) or not all(mark.is_weak for mark in scan.marks):
        return []
    verb = max(verbs, key=lambda one: (one.stop, -one.first))
    typed = scan.value(Kind.FLAG, verb.first, verb.stop, slot=VERB, cue=verb.text)
    values = [value for value in request.values if value.slot != VERB]
    own = lexicon.intents[request.intent]
    whole, partial = [], []
    for intent in lexicon.by_verb.get(verb.text, ()):
        if intent is own or intent.reads or intent.edits:
            continue
        kept = [value for value in values if value.slot in intent.slot]
        lost = [value for value in values if value not in kept]
        turned = replace(request, intent=intent.name, values=(typed, *kept), messages=(*request.messages, scan.text))
        if not lost:
            whole.append(Revision("", turned))
        elif not any(own.slot[one.slot].is_party or own.slot[one.slot].line for one in lost) and _is_complete(
            intent, kept
        ):
            label = f"Make it {intent.label}, without {' and '.join(f'“{one.quote}”' for one in lost)}"
            unused = (*request.unused, *(one.span for one in lost))
            partial.append(Revision(label, replace(turned, unused=unused), is_guess=True))
    return whole or partial


def _is_complete(intent: Intent, values: list[Value]) -> bool:
    return {slot.name for slot in intent.slots if slot.required} <= {value.slot for value in values}


def flips(request: Request, intent: Intent, scan: Scan) -> list[Revision]:
    """Swaps debits with credits, or where money comes from with where it goes."""
    said = spotted(scan, revising.FLIPS)
    if not said or not is_only_filler(scan, tokens_of([*said, *spotted(scan, revising.FLIPPED)])):
        return []
    if intent.side and request.of(intent.side.name):
        values = [
            replace(one, cue=revising.OTHER_SIDE[side_of(one.cue)]) if one.slot == intent.side.name else one
            for one in request.values
        ]
        return [Revision("Swap the debits and credits", replace(request, values=tuple(values)))]
    ends = {slot.cues[0]: request.of(slot.name) for slot in intent.slots if slot.catalogs == ("account",) and slot.cues}
    if len(ends.get("from", ())) != 1 or len(ends.get("to", ())) != 1:
        return []
    (source,), (target,) = ends["from"], ends["to"]
    request = request.swapping(source, replace(source, slot=target.slot, cue="to"))
    return [Revision("Swap the accounts", request.swapping(target, replace(target, slot=source.slot, cue="from")))]
