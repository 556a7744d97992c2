"""Attached files, and a company's settings for its sources."""

from collections.abc import Callable
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Query, Request, Response
from pydantic import StringConstraints

from app.api.access import Admin, Bookkeeper, Viewer, site_of
from app.api.shapes import ExactJSON, Id
from app.problems import NotFound, Problem
from app.sources import SECTIONS, connecting
from app.sources.provider import Reach
from app.store import uploads
from connectors.quickbooks import QuickBooksError
from payload_builders.plan import Record

Setting = Annotated[str, StringConstraints(max_length=10_000, pattern=r"^[^\x00]*$")]
FileName = Annotated[str, Query(min_length=1, max_length=255, pattern=r"^\P{Cc}*$")]

router = APIRouter(prefix="/api/companies/{company_id}")


@router.post("/uploads")
async def upload_file(request: Request, member: Bookkeeper, name: FileName) -> ExactJSON:
    """The body is the file itself."""
    if not (content := await request.body()):
        raise Problem(f"{name} is empty. Choose another file.")

    def keep() -> ExactJSON:
        with member.company.database.writing() as db:
            kept = uploads.add(db, member.company.id, member.person_id, name, content)
        return ExactJSON({"id": kept.id, "name": kept.name})

    return await site_of(request).lanes.run("messages", member.company.id, keep)


@router.get("/uploads/{upload_id}")
def download_file(member: Viewer, upload_id: str) -> Response:
    with member.company.database.reading() as db:
        found = uploads.find(db, member.company.id, upload_id)
    if found is None:
        raise NotFound("There is no such file in this company.")
    # Never shown in the browser, where a file of markup would be a page of ours.
    disposition = f"attachment; filename*=UTF-8''{quote(found.name, safe='')}"
    return Response(found.content, media_type="application/octet-stream", headers={"Content-Disposition": disposition})


@router.get("/sources")
async def list_sources(request: Request, admin: Admin) -> ExactJSON:
    return await _reaching(
        request, admin, lambda reach: {"sources": [connecting.section_json(reach, one) for one in SECTIONS.values()]}
    )


@router.put("/sources/{source}")
async def connect_source(request: Request, admin: Admin, source: str, settings: dict[Id, Setting]) -> ExactJSON:
    section = connecting.section_named(source)

    def connect(reach: Reach) -> Record:
        found = connecting.connect(reach, section, settings, admin.actor)
        return connecting.section_json(reach, section) | {"found": found}

    return await _reaching(request, admin, connect)


@router.delete("/sources/{source}")
async def disconnect_source(request: Request, admin: Admin, source: str) -> ExactJSON:
    section = connecting.section_named(source)

    def disconnect(reach: Reach) -> Record:
        connecting.disconnect(reach, section, admin.actor)
        return connecting.section_json(reach, section)

    return await _reaching(request, admin, disconnect)


async def _reaching(request: Request, admin: Admin, work: Callable[[Reach], Record]) -> ExactJSON:
    def run() -> ExactJSON:
        try:
            books = admin.company.mirror.last_known or admin.company.mirror.recent()
        except QuickBooksError as error:
            raise Problem(f"The company's books could not be read. {error}") from None
        return ExactJSON(work(admin.company.reach(books)))

    return await site_of(request).lanes.run("connecting", admin.company.id, run)
