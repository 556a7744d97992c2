"""One card, and what can be done with it."""

import time
from collections.abc import Callable, Sequence
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field, StringConstraints

from app import chat
from app.api.access import Bookkeeper, Reviewer, Viewer, site_of
from app.api.shapes import ExactJSON, Note
from app.cards import actions
from app.cards.showing import card_json
from app.conversation.fields import Answered
from app.conversation.turn import MAX_MESSAGE_LENGTH
from app.firm.callers import Member
from app.problems import NotFound
from app.service import Service
from app.store import cards, outbox
from payload_builders.plan import Record

CONFIRM_WAIT_SECONDS = 5.0
_MOST_CHANGES = 20

Key = Annotated[str, StringConstraints(max_length=1000, pattern=r"^[\w.]+$")]
Words = Annotated[str, StringConstraints(max_length=MAX_MESSAGE_LENGTH)]

router = APIRouter(prefix="/api/companies/{company_id}/cards/{card_id}")


class Confirmation(BaseModel):
    digest: str


class Rejection(BaseModel):
    note: Note


class Answer(BaseModel):
    question: Words
    text: Words


class Edit(BaseModel):
    """`changes` has the new words for each field, by its key in the card's `view.edits`."""

    changes: Annotated[dict[Key, Words], Field(min_length=1, max_length=_MOST_CHANGES)]
    answers: Annotated[list[Answer], Field(max_length=_MOST_CHANGES)] = []


@router.get("")
def read_card(member: Viewer, card_id: str) -> ExactJSON:
    return ExactJSON(_shown(member, card_id))


@router.get("/progress")
def read_progress(member: Viewer, card_id: str) -> ExactJSON:
    """For watching a card of thousands of writes, which is too large to read every second."""
    with member.company.database.reading() as db:
        if (status := cards.status_in(db, member.company.id, card_id)) is None:
            raise NotFound(actions.NO_SUCH_CARD)
        return ExactJSON({"status": status, "posted": outbox.count_posted(db, card_id)})


@router.post("/confirm")
async def confirm_card(request: Request, member: Reviewer, card_id: str, confirmation: Confirmation) -> ExactJSON:
    return await _posting(request, member, card_id, lambda: actions.confirm(member, card_id, confirmation.digest))


@router.post("/resume")
async def resume_card(request: Request, member: Reviewer, card_id: str) -> ExactJSON:
    return await _posting(request, member, card_id, lambda: actions.resume(member, card_id))


@router.post("/edit")
async def edit_card(request: Request, member: Bookkeeper, card_id: str, edit: Edit) -> ExactJSON:
    def change() -> ExactJSON:
        answers = [Answered(one.question, one.text) for one in edit.answers]
        return ExactJSON(chat.handle_edit(member, _found(member, card_id), edit.changes, answers))

    return await site_of(request).lanes.run("messages", member.company.id, change)


@router.post("/reject")
def reject_card(member: Reviewer, card_id: str, rejection: Rejection) -> ExactJSON:
    actions.reject(member, card_id, rejection.note)
    return read_card(member, card_id)


@router.post("/accept")
def accept_card(member: Reviewer, card_id: str) -> ExactJSON:
    actions.accept(member, card_id)
    return read_card(member, card_id)


@router.post("/discard")
def discard_card(member: Bookkeeper, card_id: str) -> ExactJSON:
    actions.discard(member, card_id)
    return read_card(member, card_id)


@router.post("/undo")
async def undo_card(request: Request, member: Bookkeeper, card_id: str) -> ExactJSON:
    def undo() -> ExactJSON:
        return ExactJSON(chat.handle_undo(member, _found(member, card_id)))

    return await site_of(request).lanes.run("messages", member.company.id, undo)


def once_posted(service: Service, confirmed: Sequence[tuple[Member, str]]) -> list[Record]:
    """The cards as they are when posting has ended, or after a few seconds."""
    deadline = time.monotonic() + CONFIRM_WAIT_SECONDS
    for company_id in {member.company.id for member, _ in confirmed}:
        service.posters.wake(company_id)
    for member, card_id in confirmed:
        service.posters.wait_for(member.company, card_id, deadline)
    return [_shown(member, card_id) for member, card_id in confirmed]


async def _posting(request: Request, member: Member, card_id: str, action: Callable[[], None]) -> ExactJSON:
    site = site_of(request)

    def act() -> ExactJSON:
        action()
        return ExactJSON(once_posted(site.service, [(member, card_id)])[0])

    return await site.lanes.run("posting", member.company.id, act)


def _found(member: Member, card_id: str) -> cards.Card:
    with member.company.database.reading() as db:
        return actions.found(db, member, card_id)


def _shown(member: Member, card_id: str) -> Record:
    with member.company.database.reading() as db:
        return card_json(db, actions.found(db, member, card_id))
