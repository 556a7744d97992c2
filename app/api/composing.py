"""What the message box asks for as someone types. None of it stores anything or calls another service."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import AfterValidator, BaseModel, Field

from app.api.access import Anyone, Viewer, site_of
from app.api.shapes import ExactJSON, Id
from app.chat import completing, previewing
from app.chat.admission import storable
from app.panel.examples import examples_for
from app.store import threads
from intents.menu import MENU
from payload_builders.wording import capitalized

_MOST_RECALLED = 100

router = APIRouter(prefix="/api")


class Typed(BaseModel):
    text: Annotated[str, AfterValidator(storable)]
    thread: Id | None = None


class OneField(BaseModel):
    intent: Id
    slot: Id


class TypedUpTo(Typed):
    """`caret` counts code points, and is the end of the text if left out. With `field`, the text is that one value."""

    field: OneField | None = None
    caret: Annotated[int, Field(ge=0)] | None = None


@router.post("/companies/{company_id}/preview")
async def preview(request: Request, member: Viewer, typed: Typed) -> ExactJSON:
    def work() -> ExactJSON:
        return ExactJSON(previewing.preview(member, typed.text, typed.thread))

    return await site_of(request).lanes.run("typing", member.person_id, work)


@router.post("/companies/{company_id}/completions")
async def completions(request: Request, member: Viewer, typed: TypedUpTo) -> ExactJSON:
    def work() -> ExactJSON:
        caret = len(typed.text) if typed.caret is None else typed.caret
        field = completing.setting_of_field(typed.field.intent, typed.field.slot) if typed.field else None
        return ExactJSON({"completions": completing.completions(member, typed.text, caret, typed.thread, field)})

    return await site_of(request).lanes.run("typing", member.person_id, work)


@router.get("/companies/{company_id}/history")
def history(member: Viewer) -> ExactJSON:
    """The caller's own latest messages, newest first, each once."""
    with member.company.database.reading() as db:
        texts = threads.latest_texts(db, member.company.id, member.person_id, _MOST_RECALLED)
    return ExactJSON({"messages": texts})


@router.get("/companies/{company_id}/examples")
def own_examples(member: Viewer) -> ExactJSON:
    return ExactJSON({"examples": [{"kind": kind, "text": text} for kind, text in examples_for(member)]})


@router.get("/examples")
def general_examples(_caller: Anyone) -> ExactJSON:
    """Every intent's own examples, whose names are made up. The everyday ones come first."""
    first = ("invoice", "payment", "expense", "bill", "journal", "balance", "find", "report")
    intents = [MENU[name] for name in dict.fromkeys((*first, *MENU))]
    examples = [{"kind": capitalized(one.label), "text": text} for one in intents for text in one.examples]
    return ExactJSON({"examples": examples})
