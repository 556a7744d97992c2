"""Words that may speak for several requests: a list of parties, or one date at the head of a message."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from intents.declaration import Intent
from intents.names import PARTIES
from intents.request import FIGURES, VERB, Kind, Request, Span, Value
from intents.shorthand.clauses import Part

_PERSONAL = (*FIGURES, Kind.NUMBER, Kind.EMAIL, Kind.TEXT, Kind.NEW_NAME)


def fanned_out(request: Request, intent: Intent) -> tuple[list[Request], bool]:
    """One request for each party listed, and whether the words say that each gets the whole of it."""
    parties = [value for value in request.values if value.slot != VERB and intent.slot[value.slot].fans_out]
    if len(parties) < 2:
        return [request], True
    rest = [value for value in request.values if value not in parties and value.slot != "each"]
    is_said = len(rest) + len(parties) < len(request.values)
    for at, value in enumerate(rest):
        has_count = any(one.line == value.line and one.kind in (Kind.QUANTITY, Kind.AMOUNT) for one in rest)
        if value.kind is Kind.RATE and value.cue == "each" and not has_count and "amount" in intent.slot:
            rest[at], is_said = replace(value, kind=Kind.AMOUNT, slot="amount", cue="", is_money=True), True
    return [replace(request, values=(party, *rest)) for party in parties], is_said


def maybe_shared(parts: Sequence[Part], menu: Mapping[str, Intent]) -> list[Value]:
    """Values that only the first or last request has, standing where they could be meant for all."""
    if len(parts) < 2:
        return []
    requests = [part.readings[0].request for part in parts]
    text = parts[0].stretch.scan.text
    is_run_on = "\n" not in text and (";" not in text or any(part.borrows_verb for part in parts))
    first, last = requests[0], requests[-1]
    found = []
    if own := _own_spans(first, menu[first.intent]):
        start = min(own if is_run_on or parts[1].borrows_verb else [*own, *(verb.span for verb in first.of(VERB))])
        found += [value for value in _lacked_by_others(first, requests, menu) if value.span < start]
    if own := _own_spans(last, menu[last.intent]):
        for value in _lacked_by_others(last, requests, menu):
            between = text[max(own).end : value.span.start]
            is_set_apart = "\n" in between or ";" in between or ("," in between and "\n" not in text)
            found += [value] if value.span > max(own) and (is_run_on or is_set_apart) else []
    return found


def _is_personal(value: Value, intent: Intent) -> bool:
    slot = intent.slot[value.slot]
    return value.kind in _PERSONAL or slot.anchor or not set(slot.catalogs).isdisjoint(PARTIES)


def _own_spans(request: Request, intent: Intent) -> list[Span]:
    """Where a request says what only it can be about: its party, its lines and its figures."""
    values = [value for value in request.values if value.slot != VERB and not intent.reads]
    return [value.span for value in values if _is_personal(value, intent) and value.kind is not Kind.TEXT]


def _lacked_by_others(request: Request, requests: Sequence[Request], menu: Mapping[str, Intent]) -> list[Value]:
    found = []
    for value in request.values:
        if value.slot not in (VERB, "each") and not _is_personal(value, menu[request.intent]):
            others = [one for one in requests if one is not request and value.slot in menu[one.intent].slot]
            found += [value] if others and not any(one.of(value.slot) for one in others) else []
    return found


def sharing(request: Request, intent: Intent, values: Sequence[Value]) -> Request:
    added = [replace(value, line=None) for value in values if value.slot in intent.slot and not request.of(value.slot)]
    # The "both" of "both net 15" has done its work.
    return replace(request, values=(*(value for value in request.values if value.slot != "each"), *added))
