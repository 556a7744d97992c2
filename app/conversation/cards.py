"""Turns a plan into a card to stage, and builds a stored card again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from uuid import uuid4

from app.conversation.building import allowed, build_in
from app.conversation.memory import ORIGIN, Origin, as_json, frozen, thawed
from app.conversation.turn import Context, Refusal, Segment, Staged
from intents.request import VERB, Request
from payload_builders.duplicates import duplicate_warnings, totals
from payload_builders.outcomes import Ask, Refuse
from payload_builders.plan import Landed, Plan, Record, Write
from payload_builders.records import dig
from payload_builders.undo import plan_undo


def staged(plan: Plan, origin: Origin, context: Context, replaces: str | None = None) -> Staged:
    def waiting(total: str) -> Iterator[Sequence[Write]]:
        return (draft.writes for draft in context.waiting_for(total) if draft.id != replaces)

    request = origin.request
    if request:
        plan = replace(plan, warnings=(*plan.warnings, *duplicate_warnings(plan, context.books, waiting)))
    said = _marked_words(request, plan) if request else ()
    return Staged(plan, as_json(origin), said, replaces, request.read_by if request else "undo", totals(plan))


def new_origin(request: Request) -> Origin:
    return Origin(uuid4().hex, request)


def rebuild(request: Record, context: Context) -> Staged | Refusal:
    """The card as its words would build it now."""
    return _built(ORIGIN.validate_python(request), context)


def stage_undo(landed: Sequence[Landed], context: Context) -> Staged | Refusal:
    return _built(Origin(uuid4().hex, undoes=frozen(list(landed))), context)


def _built(origin: Origin, context: Context) -> Staged | Refusal:
    try:
        if origin.request is None:
            undo = plan_undo(thawed(origin.undoes or "[]"), context.books, context.today)
            return staged(allowed(undo, context), origin, context)
        plan = build_in(context, origin.request, {})
    except Refuse as refusal:
        return Refusal(str(refusal))
    except Ask as ask:
        return Refusal(f"The books have changed, and the request now leaves a question: {ask.question} Send it again.")
    return staged(plan, origin, context) if isinstance(plan, Plan) else Refusal("There is no longer anything to post.")


def _marked_words(request: Request, plan: Plan) -> tuple[tuple[Segment, ...], ...]:
    fields = {value.span: "action" if value.slot == VERB else value.slot.replace("_", " ") for value in request.values}
    lines = [line for write in plan.writes for line in write.payload.get("Line") or ()]
    counts = {dig(line, "SalesItemLineDetail", "Qty") for line in lines} - {line.get("Amount") for line in lines}
    fields |= {value.span: "quantity" for value in request.of("amount") if value.number in counts}
    fields |= dict.fromkeys(request.unused, "unused")
    rows = []
    for number, text in enumerate(request.messages):
        row, position = [], 0
        for span in sorted(span for span in fields if span.message == number and span.start < span.end):
            if span.start >= position:
                row += [Segment(text[position : span.start]), Segment(text[span.start : span.end], fields[span])]
                position = span.end
        rows.append(tuple(segment for segment in (*row, Segment(text[position:])) if segment.text))
    return tuple(rows)
