"""What a message, an undo, an edit and a preview share: who may act in a thread, when, and what a failure says."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import Connection

from app.conversation.turn import (
    Failure,
    Question,
    Refusal,
    Turn,
)
from app.firm.callers import Member
from app.problems import Conflict, Forbidden, NotFound
from app.store import threads
from app.store.leases import Busy, Lease, LeaseLost
from app.store.threads import Thread
from connectors.quickbooks import QuickBooksError
from payload_builders.plan import Answer

log = logging.getLogger(__name__)

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_CRASHED = "Something went wrong inside Ledgerhand, and nothing was staged. Try again, or put it another way."
_ONLY_QUESTIONS = (
    "As a viewer you can ask questions, and can't stage or change anything. Ask an admin for another role."
)
_HARMLESS = (Answer, Question, Refusal, Failure)
PATIENCE_SECONDS = 60
NO_SUCH_THREAD = "There is no such thread in this company. Leave `thread` out to start one."


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)


@contextmanager
def turn_in(member: Member, thread_id: str) -> Iterator[Lease]:
    """A thread's messages are handled one at a time, whichever replicas they reach."""
    company = member.company
    try:
        with company.leases.on(company.database, company.id, f"thread {thread_id}") as lease:
            yield lease
    except (Busy, LeaseLost):
        raise Conflict(
            "Another message is being handled in this thread, so nothing was staged. Send it again."
        ) from None


def continued(db: Connection, member: Member, thread_id: str) -> Thread:
    if not (thread := threads.find(db, member.company.id, thread_id)):
        raise NotFound(NO_SUCH_THREAD)
    if thread.started_by != member.person_id and not member.may("bookkeeper"):
        raise Forbidden("As a viewer you can write only in your own threads. Start a new one.")
    return thread


def failure_of(error: Exception) -> Failure:
    if isinstance(error, QuickBooksError):
        return Failure(f"Nothing was staged, since the books could not be read. {error}")
    log.error("A request could not be handled.", exc_info=error)
    return Failure(_CRASHED)


def within_role(member: Member, turn: Turn) -> Turn:
    if member.may("bookkeeper") or all(isinstance(reply, _HARMLESS) for reply in turn.replies):
        return turn
    return replace(turn, replies=(Refusal(_ONLY_QUESTIONS),), memory={})
