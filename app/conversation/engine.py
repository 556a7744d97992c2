"""Decides what a message is: a command, an answer, a revision or a new request."""

from collections.abc import Sequence

from app.conversation import requests
from app.conversation.answering import answer_by_choice, answer_by_typing, plain_words
from app.conversation.desk import Desk
from app.conversation.interpreting import interpret
from app.conversation.memory import MEMORY
from app.conversation.revising import drafts_meant, revise
from app.conversation.settling import can_go_on, possible_readings
from app.conversation.turn import Context, Discarded, Refusal, Turn, UndoWanted
from intents.menu import MENU
from intents.request import Kind
from intents.scan.marks import TooInvolvedError
from intents.shorthand import costs
from intents.shorthand.clauses import Part
from intents.vocabulary import english
from payload_builders.plan import Answer, Record, RuleChange

_LONGEST_UNKNOWN_NAME = 3
_FEW_VALUES = 3
TOO_INVOLVED = (
    "That is too long to read reliably, so nothing was staged. Send it in smaller parts, a request to a line."
)


def respond(text: str, memory: Record, context: Context) -> Turn:
    desk = Desk(text, context, MEMORY.validate_python(memory))
    if desk.memory.pending and answer_by_choice(desk):
        return desk.finish()
    if not _obey(desk):
        desk.memory.offered = None
        try:
            _read(desk)
        except TooInvolvedError:
            return Turn((*desk.replies, Refusal(TOO_INVOLVED)), memory, desk.usage.calls)
    return desk.finish()


def _obey(desk: Desk) -> bool:
    said = plain_words(desk.text)
    undoing = [one for one in desk.context.drafts if "undoes" in one.request]
    drafts = tuple(dict.fromkeys(one.id for one in (*desk.open_cards(), *undoing)))
    if said in english.REMEMBER and (rule := desk.memory.offered):
        desk.memory.offered = None
        desk.replies.append(RuleChange(f"Saved: {rule.text}", save=(rule,)))
    elif drafts and said in english.CANCEL | english.UNDO | english.DISCARD:
        desk.replies.append(Discarded("Discarded. Nothing was posted.", drafts))
    elif said in english.UNDO:
        desk.replies.append(UndoWanted())
    elif said in english.CANCEL:
        desk.replies.append(Refusal("Nothing is waiting. To take back what was posted, type `undo`."))
    elif _is_approval(desk.text):
        desk.replies.append(Refusal("Nothing typed here confirms a card. Use its Confirm button, or press Ctrl+Enter."))
    elif said in english.HELP:
        examples = [f"`{intent.examples[0]}`" for intent in MENU.values()]
        desk.replies.append(Answer("Type what happened, in any order. For example:\n" + "\n".join(examples)))
    else:
        return False
    return True


def _is_approval(text: str) -> bool:
    known = {word for phrase in english.APPROVALS for word in phrase.split()}
    words = plain_words(text).split()
    return bool(known.intersection(words) - english.FILLER or words == ["ok"]) and set(words) <= known | english.FILLER


def _read(desk: Desk) -> None:
    try:
        parts = requests.shorthand(requests.whole_of(desk.scan()))
    except TooInvolvedError:
        # With its chatter set aside by a model, it may be simple.
        desk.scan().effort = 0
        if interpret(desk):
            return
        raise
    desk.context.on_read([part.readings[0].request for part in parts])
    is_whole = bool(parts) and all(part.readings[0].is_whole for part in parts)
    if not (is_whole and _stands_alone(desk, parts)) and _continue(desk, allows_unknown=False):
        return
    if not is_whole and not _has_own_subject(parts) and _continue(desk, allows_unknown=True):
        return
    if parts and not MENU[parts[0].readings[0].request.intent].reads:
        # A new request takes the place of the one asked about, which is usually the same one typed again.
        desk.memory.pending = desk.memory.pending[1:]
    refusal = requests.reasons_to_hold(desk, [part.readings[0].request for part in parts])
    if (desk.context.asks_model_first or not (is_whole and _is_plain(parts))) and interpret(desk):
        return
    parts = [] if desk.context.asks_model_first else parts
    if refusal:
        desk.replies.append(refusal)
    elif parts:
        requests.take_up(desk, parts)
    elif not desk.memory.pending:
        requests.guess(desk)


def _continue(desk: Desk, *, allows_unknown: bool) -> bool:
    if desk.memory.pending:
        return answer_by_typing(desk, allows_unknown=allows_unknown)
    return revise(desk, drafts_meant(desk), allows_unknown=allows_unknown)


def _stands_alone(desk: Desk, parts: Sequence[Part]) -> bool:
    """False for "change it to 600" and "invoice date 6/1", which an open draft has the first claim to."""
    request = parts[0].readings[0].request
    intent = MENU[request.intent]
    if not (desk.memory.pending or desk.context.drafts):
        return True
    if intent.edits:
        possible = possible_readings(desk, requests.job_of(desk, parts[0].readings))
        ranks = [value.cue for one in possible for value in one.of("record_rank")]
        return any(one.of("record_number") for one in possible) or not {"that", "this"}.issuperset(ranks)
    if intent.reads:
        return not desk.memory.pending or _has_own_subject(parts)
    if len(parts) > 1:
        return True
    # "check 1042" is no request, though it has a verb and a number.
    is_short = len(request.values) <= _FEW_VALUES and bool(desk.memory.open or desk.memory.pending)
    if is_short and not can_go_on(desk, requests.job_of(desk, parts[0].readings)):
        return False
    return parts[0].fault < costs.MISSING or _has_own_subject(parts)


def _has_own_subject(parts: Sequence[Part]) -> bool:
    return any(
        value.kind is Kind.NUMBER
        or (value.slot in MENU[request.intent].slot and MENU[request.intent].slot[value.slot].is_party)
        for request in (part.readings[0].request for part in parts)
        for value in request.values
    )


def _is_plain(parts: Sequence[Part]) -> bool:
    """Whether a model could read it no better: at worst it has a short name that the catalog lacks."""
    return all(
        part.fault < costs.CLEAN
        or (
            all(
                len(value.quote.split()) <= _LONGEST_UNKNOWN_NAME
                for value in part.readings[0].request.values
                if value.kind is Kind.NAME
            )
            and part.fault < 2 * costs.CLEAN
        )
        for part in parts
    )
