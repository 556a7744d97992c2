"""Words that may speak for several requests: a list of parties, or one date at the head of a message."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from intents.declaration import Intent
from intents.request import VERB, Kind, Request, Value
from intents.shorthand.clauses import Part

_PERSONAL = (Kind.NUMBER, Kind.EMAIL, Kind.AMOUNT, Kind.TEXT, Kind.NEW_NAME)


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
    requests = [part.readings[0].request for part in parts]
    scan = parts[0].stretch.scan
    is_list = "\n" not in scan.text and any(part.borrows_verb for part in parts)
    found = []
    for request, is_head in ((requests[0], True), (requests[-1], False)) if len(parts) > 1 else ():
        intent = menu[request.intent]
        own = [
            one
            for one in request.values
            if one.slot != VERB and (intent.slot[one.slot].required or one.kind is Kind.AMOUNT)
        ]
        for value in request.values if own and not intent.reads else ():
            if value.slot == VERB or value in own or value.kind in _PERSONAL or intent.slot[value.slot].fans_out:
                continue
            others = [one for one in requests if one is not request and value.slot in menu[one.intent].slot]
            if not others or any(one.of(value.slot) for one in others) or value.kind in (Kind.QUANTITY, Kind.RATE):
                continue
            if is_head:
                is_outside = value.span < min(one.span for one in own) and (
                    is_list or value.span < min(one.span for one in request.of(VERB)) or parts[1].borrows_verb
                )
            else:
                last = max(one.span for one in own)
                between = scan.text[last.end : value.span.start]
                is_outside = value.span > last and (
                    is_list or "\n" in between or ("," in between and "\n" not in scan.text)
                )
            if is_outside:
                found.append(value)
    return found


def sharing(request: Request, intent: Intent, values: Sequence[Value]) -> Request:
    added = [replace(value, line=None) for value in values if value.slot in intent.slot and not request.of(value.slot)]
    return replace(request, values=(*request.values, *added))
