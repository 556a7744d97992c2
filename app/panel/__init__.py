"""The pages and their static files. A page holds no data, and reads everything through the API."""

from collections.abc import Callable
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from fastapi.staticfiles import StaticFiles
from fastapi.templating import Jinja2Templates

from app.api.access import site_of
from app.api.guards import MAX_FILE_BYTES, MAX_FILES
from app.api.signing_in import with_session
from app.conversation.turn import MAX_MESSAGE_LENGTH
from app.firm import accounts, passwords
from app.store import people

_HERE = Path(__file__).parent
_PAGES = {"/": "panel"} | {
    f"/{name}": name
    for name in ("review", "activity", "companies", "sources", "people", "account", "join", "connected")
}


def mount(app: FastAPI) -> None:
    templates = Jinja2Templates(_HERE / "templates")

    def render(request: Request, name: str, status: int = 200, **facts: object) -> Response:
        facts |= {"page": name, "limit": MAX_MESSAGE_LENGTH, "shortest_password": passwords.SHORTEST}
        facts |= {"most_bytes": MAX_FILE_BYTES, "most_files": MAX_FILES}
        return templates.TemplateResponse(request, f"{name}.html", facts, status)

    def page(name: str) -> Callable[[Request], Response]:
        def show(request: Request) -> Response:
            return render(request, name)

        return show

    for path, name in _PAGES.items():
        app.add_api_route(path, page(name), name=name)

    @app.get("/signin")
    def sign_in_page(request: Request, token: str | None = None) -> Response:
        """With `token`, this is the demo's one-click link."""
        database = site_of(request).service.database
        if token and (session := accounts.sign_in_by_link(database, token)):
            return with_session(request, RedirectResponse("./", 303), session)
        with database.reading() as db:
            is_empty = not people.any_exist(db)
        is_dead_link = token is not None
        return render(request, "signin", 401 if is_dead_link else 200, is_empty=is_empty, is_dead_link=is_dead_link)

    app.mount("/static", StaticFiles(directory=_HERE / "static"), name="static")
