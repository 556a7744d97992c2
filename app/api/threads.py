"""Messages and threads."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from app import chat
from app.api.access import Viewer, site_of
from app.api.cards import once_posted
from app.api.guards import MAX_FILES
from app.api.shapes import ExactJSON, Id
from app.cards import actions
from app.problems import NotFound
from app.store import threads

_MOST_THREADS = 100

router = APIRouter(prefix="/api/companies/{company_id}")


class NewMessage(BaseModel):
    text: str
    files: Annotated[list[Id], Field(max_length=MAX_FILES)] = []
    thread: Id | None = None


@router.post("/messages")
async def send_message(request: Request, member: Viewer, message: NewMessage) -> ExactJSON:
    site = site_of(request)

    def converse() -> ExactJSON:
        turn = chat.handle_message(member, message.text, message.thread, files=message.files)
        if staged := [reply["id"] for reply in turn["replies"] if reply["kind"] == "card"]:
            approved = actions.auto_approve(member, staged)
            posted = {card["id"]: card for card in once_posted(site.service, [(member, one) for one in approved])}
            turn["replies"] = [posted.get(reply.get("id"), reply) for reply in turn["replies"]]
        return ExactJSON(turn)

    return await site.lanes.run("messages", member.company.id, converse)


@router.get("/threads")
def list_threads(member: Viewer) -> ExactJSON:
    """The caller's own."""
    with member.company.database.reading() as db:
        return ExactJSON({"threads": threads.recent(db, member.company.id, member.person_id, _MOST_THREADS)})


@router.get("/threads/{thread_id}")
def read_thread(member: Viewer, thread_id: str) -> ExactJSON:
    with member.company.database.reading() as db:
        if not threads.find(db, member.company.id, thread_id):
            raise NotFound(chat.NO_SUCH_THREAD)
        return ExactJSON(chat.thread_json(db, member.company.id, thread_id))
