"""One turn: keep the words, ask the conversation, then keep all that it decided in one transaction."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from app.cards.showing import card_json
from app.cards.staging import Asked, add_revision, new_card
from app.cards.undoing import add_undo, prepare_undo
from app.chat.admission import PATIENCE_SECONDS, continued, failure_of, storable, turn_in, within_role
from app.chat.attachments import with_files
from app.chat.replies import Spoken, reply_json
from app.conversation.turn import (
    MAX_MESSAGE_LENGTH,
    Context,
    Discarded,
    Failure,
    Refusal,
    Reply,
    Staged,
    Turn,
    UndoWanted,
)
from app.firm.callers import Member
from app.reports.keeping import as_sent
from app.store import activity, cards, closing, rules, threads
from app.store.cards import Card, Status
from app.store.columns import new_id
from app.store.leases import Lease, LeaseLost
from app.store.threads import Message, Thread
from app.watching import metrics
from payload_builders.plan import Filing, Record, RuleChange

_TOO_LATE = "That card was confirmed or discarded meanwhile, so it was left as it is. Check its status above."
_IMPORTED_MEANWHILE = "Someone has just imported a statement that overlaps this one, so this one was not kept."


@dataclass(frozen=True)
class _NewCard:
    card: Card
    staged: Staged


def handle_message(
    member: Member, text: str, thread_id: str | None, *, files: Sequence[str] = (), from_document: bool = False
) -> Record:
    text, attached = with_files(member, storable(text), files)
    message = Message(text, None, [{"id": file.id, "name": file.name} for file in attached] or None)
    company, chosen_id = member.company, thread_id or new_id()
    with turn_in(member, chosen_id) as lease:
        with lease.beginning(PATIENCE_SECONDS) as db:
            thread = continued(db, member, thread_id) if thread_id else None
            thread = thread or threads.start(db, company.id, chosen_id, member.person_id, text)
            message_id = threads.add_message(db, company.id, thread.id, message, member.person_id)
            latest_files = threads.latest_files(db, thread.id)
        asked = Asked(member.person_id, member.actor.name, text, from_document)
        try:
            return _keep_turn(member, lease, thread, message_id, *_take_turn(member, thread, asked, latest_files))
        except LeaseLost:
            raise
        except Exception as error:
            return _keep_turn(member, lease, thread, message_id, Turn((), thread.memory), [failure_of(error)])


def handle_undo(member: Member, card: Card) -> Record:
    """Undo by the card's own button, which adds its reply to the thread."""
    member.require("bookkeeper")
    company, asked = member.company, Asked(member.person_id, member.actor.name, f"Undo “{card.title}”")
    with turn_in(member, card.thread_id) as lease:
        lease.take(PATIENCE_SECONDS)
        try:
            prepared = _undo(member, card, company.context(company.mirror.refresh(), card.thread_id, ()), asked)
        except Exception as error:
            prepared = failure_of(error)
        with lease.finishing() as db:
            reply = _carry_out(db, member, prepared, set())
            threads.announce(db, company.id, card.thread_id, reply)
        return reply


def _take_turn(
    member: Member, thread: Thread, asked: Asked, files: Sequence[str]
) -> tuple[Turn, list[Spoken | _NewCard]]:
    if problem := _unreadable(asked.text):
        return Turn((), thread.memory), [Failure(problem)]
    company = member.company
    context = replace(company.context(company.mirror.recent(), thread.id, thread.last_posted), files=files)
    turn = within_role(member, company.engine.respond(asked.text, copy.deepcopy(thread.memory), context))
    return turn, [_prepare(member, thread, reply, context, asked) for reply in turn.replies]


def _unreadable(text: str) -> str | None:
    if not text.strip():
        return "The message is empty. Type what to record, or ask a question about the books."
    if len(text) > MAX_MESSAGE_LENGTH:
        return (
            f"The message has {len(text):,} characters, and the limit is {MAX_MESSAGE_LENGTH:,}. "
            "Nothing was staged. Send it in shorter parts."
        )
    return None


def _prepare(member: Member, thread: Thread, reply: Reply, context: Context, asked: Asked) -> Spoken | _NewCard:
    company = member.company
    if isinstance(reply, Staged):
        return _NewCard(new_card(company.id, thread.id, reply, context, asked), reply)
    if isinstance(reply, UndoWanted):
        with company.database.reading() as db:
            card = cards.latest_sent(db, thread.id)
        if not card:
            return Refusal("Nothing has been posted from this thread, so there is nothing to undo.")
        return _undo(member, card, replace(context, books=company.mirror.refresh()), asked)
    return reply


def _undo(member: Member, card: Card, context: Context, asked: Asked) -> Spoken | _NewCard:
    prepared = prepare_undo(member.company, card, context, asked)
    return prepared if isinstance(prepared, Refusal) else _NewCard(*prepared)


def _keep_turn(
    member: Member, lease: Lease, thread: Thread, message_id: int, turn: Turn, prepared: list[Spoken | _NewCard]
) -> Record:
    usage = {"model_calls": turn.model_calls, "input_tokens": turn.input_tokens, "output_tokens": turn.output_tokens}
    replaced: set[str] = set()
    with lease.finishing() as db:
        replies = [_carry_out(db, member, one, replaced) for one in prepared]
        threads.answer(db, message_id, replies, usage)
        threads.change(db, thread.id, memory=turn.memory)
    metrics.MODEL_CALLS.inc(turn.model_calls)
    for reply in replies:
        metrics.REPLIES.labels(reply["kind"]).inc()
    return {"thread": thread.id, "usage": usage, "replies": as_sent(replies, thread.company_id, thread.id, message_id)}


def _carry_out(db: Connection, member: Member, reply: Spoken | _NewCard, replaced: set[str]) -> Record:
    if isinstance(reply, _NewCard):
        if reply.card.undoes:
            added = add_undo(db, reply.card, reply.staged, member.actor)
        else:
            added = add_revision(db, reply.card, reply.staged, member.actor, replaced) or Refusal(_TOO_LATE)
        return reply_json(added) if isinstance(added, Refusal) else card_json(db, added)
    if isinstance(reply, RuleChange):
        rules.change(db, member.company.id, reply)
        activity.record(db, member.company.id, "rule", member.actor, reply.text)
    if isinstance(reply, Filing):
        if not closing.add_statement(db, member.company.id, reply.statement):
            return reply_json(Refusal(_IMPORTED_MEANWHILE))
        rules.change(db, member.company.id, RuleChange(reply.text, save=reply.rules))
        activity.record(db, member.company.id, "statement", member.actor, reply.text)
    if isinstance(reply, Discarded):
        dropped = [_drop(db, member, draft) for draft in reply.drafts]
        if not all(dropped):
            return reply_json(Refusal(_TOO_LATE))
    return reply_json(reply)


def _drop(db: Connection, member: Member, draft: str) -> bool:
    if cards.move(db, draft, [Status.STAGED], Status.DISCARDED):
        activity.record(db, cards.get(db, draft), "discarded", member.actor)
    return cards.status_of(db, draft) == Status.DISCARDED
