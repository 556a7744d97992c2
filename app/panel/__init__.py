"""The chat panel: one page and its static files. The page holds no data, and reads everything through the API."""

from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from fastapi.templating import Jinja2Templates

from app.api.access import Authenticated
from app.conversation.turn import MAX_MESSAGE_LENGTH
from app.panel.examples import examples_for

_HERE = Path(__file__).parent


def mount(app: FastAPI) -> None:
    templates = Jinja2Templates(_HERE / "templates")

    @app.get("/")
    async def page(request: Request) -> HTMLResponse:
        return templates.TemplateResponse(request, "panel.html", {"limit": MAX_MESSAGE_LENGTH})

    @app.get("/api/companies/{company_id}/examples")
    def examples(caller: Authenticated, company_id: str) -> dict[str, list[dict[str, str]]]:
        books = caller.company(company_id).mirror.last_known
        return {"examples": [{"kind": kind, "text": text} for kind, text in (examples_for(books) if books else ())]}

    app.mount("/static", StaticFiles(directory=_HERE / "static"), name="static")
