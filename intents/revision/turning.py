"""Makes a request into another kind of document: `make it an estimate`."""

from dataclasses import replace

from intents.declaration import Intent
from intents.request import VERB, Kind, Request, Value
from intents.revision.draft import Revision, is_only_filler, said_in, tokens_of, without
from intents.revision.reading import revisions
from intents.scan.lexicon import Lexicon
from intents.scan.marks import Phrase, Scan
from intents.vocabulary import english, revising


def as_another_kind(request: Request, scan: Scan, lexicon: Lexicon) -> list[Revision]:
    """Reads "make it an estimate", and any further change that the message makes to that estimate."""
    if unvoided := [one for one in scan.phrases if one.text == revising.UNVOIDED]:
        return _as_an_edit(request, without(scan, tokens_of(unvoided)), lexicon.intents["edit"])
    nouns = [one for one in scan.phrases if one.text in english.DOCUMENTS]
    if not nouns or said_in(scan).isdisjoint(english.REPLACING):
        return []
    verb = max(nouns, key=lambda one: (one.stop, -one.first))
    rest, turned = without(scan, range(verb.first, verb.stop)), _turned(request, scan, verb, lexicon)
    if is_only_filler(rest, ()) and all(mark.is_weak for mark in scan.marks):
        return turned
    if scan.word(verb.first - 1) not in ("a", "an") or verb.text in lexicon.intents[request.intent].verbs:
        return []
    return [
        replace(one, label="; ".join(filter(None, (kind.label, one.label))), is_guess=kind.is_guess or one.is_guess)
        for kind in turned
        for one in revisions(kind.request, lexicon.intents[kind.request.intent], rest)
    ]


def _as_an_edit(request: Request, rest: Scan, edit: Intent) -> list[Revision]:
    """Reads "don't void it, just change it to 500", of the same record."""
    record = tuple(value for value in request.values if value.slot.startswith("record_"))
    return (
        revisions(replace(request, intent=edit.name, values=record), edit, rest) if request.intent != edit.name else []
    )


def _turned(request: Request, scan: Scan, verb: Phrase, lexicon: Lexicon) -> list[Revision]:
    """Each intent of the verb that has a slot for every value. If none has, leaving the others out is offered."""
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
