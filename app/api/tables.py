"""All the rows of an answer's table or of a card's schedule, as JSON or as CSV."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Request, Response

from app.api.access import Viewer, site_of
from app.api.shapes import ExactJSON, Id
from app.problems import NotFound
from app.reports.keeping import whole_table
from app.reports.tables import table_csv
from app.store import cards
from payload_builders.plan import Record

Form = Literal["json", "csv"]
Place = Annotated[str, Path(pattern=r"^[0-9]{1,9}-[0-9]{1,5}-[0-9]{1,5}$")]

router = APIRouter(prefix="/api/companies/{company_id}")


@router.get("/threads/{thread_id}/tables/{place}.{form}")
async def read_table(request: Request, member: Viewer, thread_id: Id, place: Place, form: Form) -> Response:
    def read() -> Response:
        return _in_form(whole_table(member.company, thread_id, *map(int, place.split("-"))), form)

    return await site_of(request).lanes.run("tables", member.company.id, read)


@router.get("/cards/{card_id}/schedule.{form}")
def read_schedule(member: Viewer, card_id: Id, form: Form) -> Response:
    with member.company.database.reading() as db:
        card = cards.find(db, member.company.id, card_id)
    if not card or not card.view.get("schedule"):
        raise NotFound("There is no such card with a schedule in this company.")
    return _in_form(card.view["schedule"], form)


def _in_form(table: Record, form: Form) -> Response:
    if form == "json":
        return ExactJSON(table)
    saved_as = {"Content-Disposition": 'attachment; filename="table.csv"'}
    return Response(table_csv(table), media_type="text/csv", headers=saved_as)
