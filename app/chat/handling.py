"""One turn: keep the words, ask the conversation, then keep all that it decided in one transaction."""

import copy
import logging
import re
import threading
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from app.cards.showing import card_json
from app.cards.staging import new_card
from app.cards.undoing import add_undo, prepare_undo
from app.chat.replies import Spoken, reply_json
from app.company import Company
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
from app.store import cards, rules, threads
from app.store.cards import Card, Status
from app.store.threads import Message, Thread
from connectors.quickbooks import QuickBooksError
from payload_builders.plan import Record, RuleChange

log = logging.getLogger(__name__)

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CRASHED = "Something went wrong inside Ledgerhand, and nothing was staged. Try again, or put it another way."
_TOO_LATE = "That card was confirmed or discarded meanwhile, so it was left as it is. Check its status above."

_thread_locks: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
_thread_locks_guard = threading.Lock()


class UnknownThread(Exception):
    """The company has no thread of that ID."""


@dataclass(frozen=True)
class _NewCard:
    card: Card
    staged: Staged


def handle_message(company: Company, text: str, thread_id: str | None, sent_by: str) -> Record:
    text = _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)
    with _lock_for(thread_id):
        with company.database.writing() as db:
            thread = threads.find(db, company.id, thread_id) if thread_id else threads.start(db, company.id, text)
            if not thread:
                raise UnknownThread
            message_id = threads.add_message(db, company.id, thread.id, Message(text, None), sent_by)
        try:
            return _keep_turn(company, thread, message_id, *_take_turn(company, thread, text))
        except Exception as error:
            failure = _failure(error)
            return _keep_turn(company, thread, message_id, Turn((), thread.memory), [failure])


def handle_undo(company: Company, card: Card) -> Record:
    """Undo by the card's own button, which adds its reply to the thread."""
    with _lock_for(card.thread_id):
        try:
            prepared = _undo(company, card, company.context(company.mirror.refresh(), card.thread_id, ()))
        except Exception as error:
            prepared = _failure(error)
        with company.database.writing() as db:
            reply = _carry_out(db, company, prepared, set())
            threads.announce(db, company.id, card.thread_id, reply)
        return reply


def _lock_for(thread_id: str | None) -> threading.Lock:
    lock = threading.Lock()
    with _thread_locks_guard:
        return _thread_locks.setdefault(thread_id, lock) if thread_id else lock


def _failure(error: Exception) -> Failure:
    if isinstance(error, QuickBooksError):
        return Failure(f"Nothing was staged, since the books could not be read. {error}")
    log.error("A request could not be handled.", exc_info=error)
    return Failure(_CRASHED)


def _take_turn(company: Company, thread: Thread, text: str) -> tuple[Turn, list[Spoken | _NewCard]]:
    if problem := _unreadable(text):
        return Turn((), thread.memory), [Failure(problem)]
    context = company.context(company.mirror.recent(), thread.id, thread.last_posted)
    turn = company.engine.respond(text, copy.deepcopy(thread.memory), context)
    return turn, [_prepare(company, thread, reply, context) for reply in turn.replies]


def _unreadable(text: str) -> str | None:
    if not text.strip():
        return "The message is empty. Type what to record, or ask a question about the books."
    if len(text) > MAX_MESSAGE_LENGTH:
        return (
            f"The message has {len(text):,} characters, and the limit is {MAX_MESSAGE_LENGTH:,}. "
            "Nothing was staged. Send it in shorter parts."
        )
    return None


def _prepare(company: Company, thread: Thread, reply: Reply, context: Context) -> Spoken | _NewCard:
    if isinstance(reply, Staged):
        return _NewCard(new_card(company.id, thread.id, reply, context), reply)
    if isinstance(reply, UndoWanted):
        with company.database.reading() as db:
            card = cards.latest_sent(db, thread.id)
        if not card:
            return Refusal("Nothing has been posted from this thread, so there is nothing to undo.")
        return _undo(company, card, replace(context, books=company.mirror.refresh()))
    return reply


def _undo(company: Company, card: Card, context: Context) -> Spoken | _NewCard:
    prepared = prepare_undo(company, card, context)
    return prepared if isinstance(prepared, Refusal) else _NewCard(*prepared)


def _keep_turn(
    company: Company, thread: Thread, message_id: int, turn: Turn, prepared: list[Spoken | _NewCard]
) -> Record:
    usage = {"model_calls": turn.model_calls, "input_tokens": turn.input_tokens, "output_tokens": turn.output_tokens}
    replaced: set[str] = set()
    with company.database.writing() as db:
        replies = [_carry_out(db, company, one, replaced) for one in prepared]
        threads.answer(db, message_id, replies, usage)
        threads.change(db, thread.id, memory=turn.memory)
    return {"thread": thread.id, "usage": usage, "replies": replies}


def _carry_out(db: Connection, company: Company, reply: Spoken | _NewCard, replaced: set[str]) -> Record:
    if isinstance(reply, _NewCard):
        added = add_undo(db, reply.card, reply.staged) if reply.card.undoes else _add(db, reply, replaced)
        return reply_json(added) if isinstance(added, Refusal) else card_json(db, added)
    if isinstance(reply, RuleChange):
        rules.change(db, company.id, reply)
    if isinstance(reply, Discarded):
        dropped = [cards.move(db, one, [Status.STAGED, Status.DISCARDED], Status.DISCARDED) for one in reply.drafts]
        if not all(dropped):
            return reply_json(Refusal(_TOO_LATE))
    return reply_json(reply)


def _add(db: Connection, new: _NewCard, replaced: set[str]) -> Card | Refusal:
    draft = new.card.replaces
    if draft and draft not in replaced:
        # Staging the revision of a card that has just been confirmed would invite posting both.
        if not cards.move(db, draft, [Status.STAGED], Status.SUPERSEDED):
            return Refusal(_TOO_LATE)
        replaced.add(draft)
    cards.add(db, new.card, new.staged.totals)
    return new.card
