"""Decides what a message is: a command, an answer, a revision or a new request."""

from collections.abc import Sequence

from app.conversation import requests
from app.conversation.answering import answer_by_choice, answer_by_typing
from app.conversation.commands import obey
from app.conversation.desk import Desk
from app.conversation.following import ask_again
from app.conversation.guessing import guess, guess_loosely
from app.conversation.interpreting import interpret
from app.conversation.memory import MEMORY
from app.conversation.referring import with_references
from app.conversation.revising import (
    follow_up,
    names_an_open_line,
    revise_amid_talk,
    revise_in_passing,
    revise_with_a_reason,
)
from app.conversation.settling import can_go_on, is_misread, possible_readings
from app.conversation.subjects import parties_in
from app.conversation.turn import Context, Refusal, Turn
from intents.menu import LEXICON, MENU
from intents.request import FIGURES, VERB, Kind
from intents.scan.marks import TooInvolvedError
from intents.shorthand import costs
from intents.shorthand.clauses import Part
from intents.stance import opens_question
from intents.vocabulary import english
from payload_builders.plan import Record

_LONGEST_UNKNOWN_NAME = 3
_FEW_VALUES = 3
TOO_INVOLVED = (
    "That is too long to read reliably, so nothing was staged. Send it in smaller parts, a request to a line."
)


def respond(text: str, memory: Record, context: Context) -> Turn:
    desk = Desk(text, context, MEMORY.validate_python(memory))
    if desk.memory.pending and answer_by_choice(desk):
        return desk.finish()
    if not obey(desk):
        desk.memory.offered = None
        try:
            _read(desk)
        except TooInvolvedError:
            return Turn((*desk.replies, Refusal(TOO_INVOLVED)), memory, desk.usage.calls)
    return desk.finish()


def _read(desk: Desk) -> None:
    if ask_again(desk):
        return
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
    if not is_whole and not _has_own_subject(desk, parts) and _continue(desk, allows_unknown=True):
        return
    parts = with_references(desk, parts)
    is_whole = bool(parts) and all(part.readings[0].is_whole for part in parts)
    if parts and not MENU[parts[0].readings[0].request.intent].reads:
        # A new request takes the place of the one asked about, which is usually the same one typed again.
        desk.memory.pending = desk.memory.pending[1:]
    refusal = requests.reasons_to_hold(desk, [part.readings[0].request for part in parts])
    if (desk.context.asks_model_first or not (is_whole and _is_plain(parts))) and interpret(desk):
        return
    parts = [] if desk.context.asks_model_first else parts
    if refusal:
        desk.replies.append(refusal)
    elif not desk.memory.pending and _is_far_fetched(desk, parts) and _read_loosely(desk):
        return
    elif parts:
        _turn_away_from_drafts(desk, parts)
        requests.take_up(desk, parts)
    elif not (desk.memory.pending or guess_loosely(desk)):
        requests.ask_to_retype(desk, "What would you like done? Could you say what it is")


def _is_far_fetched(desk: Desk, parts: Sequence[Part]) -> bool:
    """Whether what was taken for a verb may be just a word, as "put" is in "put 50 of fuel on the visa"."""
    if len(parts) != 1:
        return all(part.fault >= costs.CLEAN for part in parts) or is_misread(
            desk, requests.job_of(desk, parts[-1].readings)
        )
    request = parts[0].readings[0].request
    if any(desk.company.has_document(value.quote) for value in request.of("record_number")):
        return False
    is_edit = MENU[request.intent].edits
    return parts[0].fault >= costs.CLEAN or (is_edit and is_misread(desk, requests.job_of(desk, parts[0].readings)))


def _read_loosely(desk: Desk) -> bool:
    opens_with_verb = any(one.first == 0 and one.text in LEXICON.by_verb for one in desk.scan().phrases)
    if guess(desk) or revise_in_passing(desk):
        return True
    return not opens_with_verb and (revise_with_a_reason(desk) or revise_amid_talk(desk))


def _turn_away_from_drafts(desk: Desk, parts: Sequence[Part]) -> None:
    """After a new request, "make it 600" is never about an earlier card, even if the request comes to nothing."""
    request = parts[0].readings[0].request
    intent = MENU[request.intent]
    if not (intent.reads or intent.edits) and request.of(VERB) and parties_in(request) and len(request.values) > 2:
        desk.memory.open, desk.memory.last, desk.memory.was_refused = [], None, False


def _continue(desk: Desk, *, allows_unknown: bool) -> bool:
    if desk.memory.pending:
        return answer_by_typing(desk, allows_unknown=allows_unknown)
    return follow_up(desk, allows_unknown=allows_unknown)


def _stands_alone(desk: Desk, parts: Sequence[Part]) -> bool:
    """False for "change it to 600" and "invoice date 6/1", which an open draft has the first claim to."""
    request = parts[0].readings[0].request
    intent = MENU[request.intent]
    if not (desk.memory.pending or desk.context.drafts or desk.memory.last):
        return True
    # "1042, it came in on 6/3" opens with the answer to what was asked.
    if (
        desk.memory.pending
        and desk.scan().word(1) == ","
        and any(one.stop == 1 for one in desk.scan().of_kind(Kind.NUMBER))
    ):
        return False
    is_joined = desk.scan().word(0) in english.ADDITIONS and not _has_own_subject(desk, parts)
    if is_joined or max(part.fault for part in parts) >= costs.CLEAN:
        return False
    if intent.edits:
        possible = possible_readings(desk, requests.job_of(desk, parts[0].readings))
        ranks = [value.cue for one in possible for value in one.of("record_rank")]
        is_a_row = bool(desk.rows_in_view()) and "line" not in desk.scan().words
        return any(one.of("record_number") for one in possible) or (is_a_row and not {"that", "this"}.issuperset(ranks))
    if intent.reads:
        is_statement = (
            not request.of(VERB) and not opens_question(desk.scan()) and bool({"is", "was"} & {*desk.scan().words})
        )
        return not (desk.memory.pending or is_statement) or _has_own_subject(desk, parts)
    if len(parts) > 1:
        return _has_own_subject(desk, parts)
    # "put the postage under supplies" moves a line, and not an account in the chart.
    if not any(value.kind in FIGURES for value in request.values) and names_an_open_line(desk):
        return _has_own_subject(desk, parts)
    # "check 1042" is no request, though it has a verb and a number.
    is_short = len(request.values) <= _FEW_VALUES and bool(desk.memory.last or desk.memory.open or desk.memory.pending)
    if is_short and not can_go_on(desk, requests.job_of(desk, parts[0].readings)):
        return False
    return parts[0].fault < costs.MISSING or _has_own_subject(desk, parts)


def _has_own_subject(desk: Desk, parts: Sequence[Part]) -> bool:
    return any(
        (value.kind is Kind.NUMBER and (not value.quote.isdigit() or desk.company.has_document(value.quote)))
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
