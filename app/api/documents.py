"""The pages of an attached bill or receipt, as pictures for its card."""

from fastapi import APIRouter, Response

from app.api.access import Viewer
from app.problems import NotFound
from app.store import uploads
from connectors import pdf
from connectors.cells import Unreadable

router = APIRouter(prefix="/api/companies/{company_id}")


@router.get("/uploads/{upload_id}/pages/{page}")
def show_page(member: Viewer, upload_id: str, page: int) -> Response:
    """Drawn anew, so that the browser is never given the file itself to open."""
    with member.company.database.reading() as db:
        found = uploads.find(db, member.company.id, upload_id)
    try:
        if found and 1 <= page <= pdf.count_pages(found.content):
            return Response(pdf.picture(found.content, page - 1), media_type="image/jpeg")
    except Unreadable:
        pass
    raise NotFound("There is no such page of a PDF or a picture in this company.")
