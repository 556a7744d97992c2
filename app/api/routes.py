"""The routes under /api. Each hands off to the part that does the work."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Response
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from app import chat, exact_json
from app.api.access import Authenticated, Caller, authenticate
from app.cards import actions
from app.cards.showing import card_json
from app.company import Company
from app.store import cards, threads
from app.store.cards import Card

CONFIRM_WAIT_SECONDS = 5.0
_MOST_THREADS = 100

router = APIRouter(prefix="/api", dependencies=[Depends(authenticate)])


class ExactJSON(Response):
    media_type = "application/json"

    def render(self, content: Any) -> bytes:
        return exact_json.dumps(content).encode()


class NewMessage(BaseModel):
    text: str
    thread: Annotated[str, Field(max_length=100)] | None = None


class Confirmation(BaseModel):
    digest: str


@router.post("/companies/{company_id}/messages")
def send_message(caller: Authenticated, company_id: str, message: NewMessage) -> ExactJSON:
    return ExactJSON(chat.handle_message(caller.company(company_id), message.text, message.thread, caller.id))


@router.get("/companies")
def list_companies(caller: Authenticated) -> ExactJSON:
    listed = [
        {
            "id": company.id,
            "name": company.name,
            "currency": (books := company.mirror.last_known) and books.home_currency,
        }
        for company in caller.service.companies.values()
    ]
    return ExactJSON({"companies": listed})


@router.get("/companies/{company_id}/threads")
def list_threads(caller: Authenticated, company_id: str) -> ExactJSON:
    company = caller.company(company_id)
    with company.database.reading() as db:
        return ExactJSON({"threads": threads.recent(db, company.id, _MOST_THREADS)})


@router.get("/companies/{company_id}/threads/{thread_id}")
def read_thread(caller: Authenticated, company_id: str, thread_id: str) -> ExactJSON:
    company = caller.company(company_id)
    with company.database.reading() as db:
        if not threads.find(db, company.id, thread_id):
            raise chat.UnknownThread
        return ExactJSON(chat.thread_json(db, thread_id))


@router.get("/companies/{company_id}/cards/{card_id}")
def read_card(caller: Authenticated, company_id: str, card_id: str) -> ExactJSON:
    company = caller.company(company_id)
    with company.database.reading() as db:
        return ExactJSON(card_json(db, _card(db, company, card_id)))


@router.post("/companies/{company_id}/cards/{card_id}/confirm")
def confirm_card(caller: Authenticated, company_id: str, card_id: str, confirmation: Confirmation) -> ExactJSON:
    company = caller.company(company_id)
    with company.database.writing() as db:
        actions.confirm(db, _card(db, company, card_id), confirmation.digest, caller.id)
    return _once_posted(caller, company_id, card_id)


@router.post("/companies/{company_id}/cards/{card_id}/resume")
def resume_card(caller: Authenticated, company_id: str, card_id: str) -> ExactJSON:
    company = caller.company(company_id)
    with company.database.writing() as db:
        actions.resume(db, _card(db, company, card_id))
    return _once_posted(caller, company_id, card_id)


@router.post("/companies/{company_id}/cards/{card_id}/discard")
def discard_card(caller: Authenticated, company_id: str, card_id: str) -> ExactJSON:
    company = caller.company(company_id)
    with company.database.writing() as db:
        actions.discard(db, _card(db, company, card_id))
    return read_card(caller, company_id, card_id)


@router.post("/companies/{company_id}/cards/{card_id}/undo")
def undo_card(caller: Authenticated, company_id: str, card_id: str) -> ExactJSON:
    company = caller.company(company_id)
    with company.database.reading() as db:
        card = _card(db, company, card_id)
    return ExactJSON(chat.handle_undo(company, card))


def _card(db: Connection, company: Company, card_id: str) -> Card:
    if card := cards.find(db, company.id, card_id):
        return card
    raise HTTPException(404, "There is no such card in this company.")


def _once_posted(caller: Caller, company_id: str, card_id: str) -> ExactJSON:
    caller.service.posters[company_id].wait_for(card_id, CONFIRM_WAIT_SECONDS)
    return read_card(caller, company_id, card_id)
