"""The chat panel: one page and its static files. It holds no data, and reads everything through the API."""

from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from fastapi.templating import Jinja2Templates

from app.conversation.turn import MAX_MESSAGE_LENGTH

_HERE = Path(__file__).parent

EXAMPLES = (
    ("Invoice", "inv for ‹customer› 3k ‹item› today, net 30"),
    ("Payment", "‹customer› paid 1,200 by check"),
    ("Bill", "bill from ‹vendor› 450 ‹account› due eom"),
    ("Schedule", "recognize 18k over 12 months from ‹deferred account› to ‹income account› starting ‹month›"),
    ("Question", "overdue invoices"),
)


def mount(app: FastAPI) -> None:
    templates = Jinja2Templates(_HERE / "templates")

    @app.get("/", include_in_schema=False)
    async def page(request: Request) -> HTMLResponse:
        return templates.TemplateResponse(request, "panel.html", {"examples": EXAMPLES, "limit": MAX_MESSAGE_LENGTH})

    app.mount("/static", StaticFiles(directory=_HERE / "static"), name="static")
