"""The review queue, across the caller's companies."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel, Field

from app.api.access import Anyone, site_of
from app.api.cards import once_posted
from app.api.shapes import ExactJSON, Id
from app.cards import actions
from app.cards.showing import queued_json
from app.problems import Problem
from app.store import companies, review
from app.store.review import Shelf
from payload_builders.plan import Record

PAGE = 100

router = APIRouter(prefix="/api/review")


class Chosen(BaseModel):
    company: Id
    id: Id
    digest: str


class Confirmations(BaseModel):
    cards: Annotated[list[Chosen], Field(min_length=1, max_length=PAGE)]


@router.get("")
def list_queue(
    caller: Anyone,
    shelf: Shelf = "waiting",
    company: Id = "",
    mine: bool = False,
    text: Annotated[str, Query(max_length=200)] = "",
    after: Id = "",
) -> ExactJSON:
    """`next`, if not null, is the `after` of the next page."""
    company_ids = [caller.member_of(company).company.id] if company else caller.seats.keys()
    wanted = review.Filter(company_ids, caller.person.id if mine else None, text)
    with caller.database.reading() as db:
        listed = {one.id: one for one in companies.listing(db, company_ids)}
        found, counts = review.page(db, wanted, shelf, after, PAGE + 1), review.counts(db, wanted)
    rows = [queued_json(card, listed[card.company_id], caller.person.id) for card in found[:PAGE]]
    return ExactJSON({"cards": rows, "counts": counts, "next": rows[-1]["id"] if len(found) > PAGE else None})


@router.post("/confirm")
async def confirm_many(request: Request, caller: Anyone, chosen: Confirmations) -> ExactJSON:
    """Each card is checked as if it were confirmed alone. One that is refused doesn't hold back the others."""

    def confirm_all() -> ExactJSON:
        results: list[Record] = [{"id": one.id, "status": None, "refusal": None} for one in chosen.cards]
        confirmed = []
        for one, result in zip(chosen.cards, results, strict=True):
            try:
                member = caller.member_of(one.company)
                actions.confirm(member, one.id, one.digest)
                confirmed.append((member, one.id))
            except Problem as problem:
                result["refusal"] = str(problem)
        taken = [result for result in results if not result["refusal"]]
        for result, card in zip(taken, once_posted(caller.service, confirmed), strict=True):
            result["status"] = card["status"]
        return ExactJSON({"results": results})

    return await site_of(request).lanes.run("posting", caller.person.id, confirm_all)
