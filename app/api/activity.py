"""A company's activity log."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.responses import StreamingResponse

from app.api.access import Viewer
from app.api.shapes import ExactJSON, Id
from app.cards.exporting import as_csv, entry_json
from app.store import activity
from app.store.activity import Filter

_PAGE = 100
Day = Annotated[date | None, Query(gt=date(1970, 1, 1), lt=date(9999, 1, 1))]

router = APIRouter(prefix="/api/companies/{company_id}")


async def _filter(card: Id = "", since: Day = None, until: Day = None, steps: bool = True) -> Filter:
    """Both days are included, and are days in UTC."""
    start = datetime.combine(since, time(), UTC) if since else None
    end = datetime.combine(until + timedelta(days=1), time(), UTC) if until else None
    return Filter(card, start, end, steps)


Wanted = Annotated[Filter, Depends(_filter)]


@router.get("/activity")
def list_activity(member: Viewer, wanted: Wanted, before: Annotated[int, Query(ge=0, lt=2**63)] = 0) -> ExactJSON:
    """`next`, if not null, is the `before` of the next page."""
    with member.company.database.reading() as db:
        entries = [entry_json(row) for row in activity.page(db, member.company.id, wanted, before, _PAGE + 1)]
    return ExactJSON({"entries": entries[:_PAGE], "next": entries[_PAGE - 1]["id"] if len(entries) > _PAGE else None})


@router.get("/activity.csv")
def export_activity(member: Viewer, wanted: Wanted) -> StreamingResponse:
    saved_as = {"Content-Disposition": 'attachment; filename="activity.csv"'}
    return StreamingResponse(as_csv(member.company, wanted), media_type="text/csv", headers=saved_as)
