"""The whole card: the user's words, each write, the debits and credits, and the risk."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from app.cards.drawing.batch import SMALLEST_BATCH, draw_batch
from app.cards.drawing.offers import offer_edits, offer_total
from app.cards.drawing.own import HEADINGS, draw_own
from app.cards.drawing.section import Drawn, draw_write
from app.cards.drawing.values import figure, name
from app.cards.drawing.view import Section
from app.conversation.turn import Segment
from app.reports.tables import table_json
from intents.request import Request
from payload_builders.answers.schedule import schedule_of
from payload_builders.books import Books
from payload_builders.plan import Plan
from payload_builders.postings import left_to_quickbooks, net_postings
from payload_builders.postings.ledger import ZERO, Ledger
from payload_builders.statements.keeping import KEPT_HERE

_SMALLEST_COMPOUND_BATCH = 100
_WEB = ("https://", "http://", "api/")


def draw_card(
    plan: Plan, books: Books, said: Sequence[Sequence[Segment]], request: Request | None = None
) -> dict[str, Any]:
    """JSON-ready. `books` must be as they were before the plan is posted. With its `request`, it offers edits."""
    ledger = Ledger(books, plan.writes)
    drawn = _drawn(plan, ledger, is_typed=bool(said) and not plan.from_document)
    # A payout's or a sheet's figures are in no request, though those read from a bill are.
    is_editable = request is not None and (not plan.from_document or bool(request.document))
    edits = offer_edits(request, ledger, [one.section for one in drawn]) if request and is_editable else {}
    sections = _sections(plan, drawn, books.home_currency)
    if request:
        offer_total(request, edits, sections)
    unused = [one.text.strip() for message in said for one in message if one.field == "unused"]
    return {
        "company": books.company_name,
        "title": plan.title,
        "said": [[{"text": one.text, "field": one.field} for one in message] for message in said],
        "unused": unused,
        "sections": sections,
        "intent": request.intent if request else None,
        "edits": edits,
        "schedule": (schedule := schedule_of(plan.writes, books)) and table_json(schedule),
        "postings": _postings(ledger),
        "warnings": list(plan.warnings),
        "notes": list(plan.notes),
        "links": [{"label": one.label, "url": one.url} for one in plan.links if one.url.startswith(_WEB)],
        "pictures": list(plan.pictures),
        "is_kept_here": plan.writes[0].entity in KEPT_HERE,
        "irreversible": plan.irreversible,
        "risk": _risk(plan, has_unused_words=bool(unused)),
    }


def _drawn(plan: Plan, ledger: Ledger, is_typed: bool) -> list[Drawn]:
    drawn = [
        draw_own(ledger, step) if write.entity in HEADINGS else draw_write(ledger, step, plan.sources, is_typed)
        for step, write in enumerate(plan.writes)
    ]
    for step, place in plan.places.items():
        drawn[step].section["fields"].insert(0, {"key": "Place", "label": "Source", "text": place})
    return drawn


def _sections(plan: Plan, drawn: Sequence[Drawn], home: str) -> list[Section]:
    pairs = zip(plan.writes, drawn, strict=True)
    sections = []
    for (entity, *_), run in groupby(pairs, lambda pair: (pair[0].entity, pair[0].operation, pair[1].currency)):
        entries = [entry for _, entry in run]
        is_batch = len(entries) >= (_SMALLEST_COMPOUND_BATCH if _are_compound(entity, entries) else SMALLEST_BATCH)
        sections += [draw_batch(entity, entries, home)] if is_batch else [entry.section for entry in entries]
    return sections


def _are_compound(entity: str, entries: Sequence[Drawn]) -> bool:
    """Journal entries of several lines that differ in shape or subject make a table that nobody can read."""
    sizes = {len(table["rows"]) for entry in entries if (table := entry.section["table"])}
    fields = (field for entry in entries for field in entry.section["fields"])
    subjects = {field["text"] for field in fields if field["key"] in ("PrivateNote", "Place")}
    return entity == "JournalEntry" and (len(sizes) > 1 or (max(sizes, default=0) > 2 and len(subjects) > 1))


def _postings(ledger: Ledger) -> dict[str, Any]:
    """The net effect of all the writes together."""
    net = net_postings(ledger.writes, ledger)
    notes = (note for write in ledger.writes for note in left_to_quickbooks(write, ledger))
    rows = [
        {
            "account": name(ledger, "Account", one.account_id) if one.account_id else "An account QuickBooks chooses",
            "account_id": one.account_id,
            "debit": figure(one.debit) if one.debit else "",
            "credit": figure(one.credit) if one.credit else "",
        }
        for one in net
    ]
    return {
        "currency": ledger.books.home_currency,
        "rows": rows,
        "debit": figure(sum((one.debit for one in net), ZERO)),
        "credit": figure(sum((one.credit for one in net), ZERO)),
        "notes": list(dict.fromkeys(notes)),
    }


def _risk(plan: Plan, has_unused_words: bool) -> dict[str, str]:
    """The gravest thing that is true of the plan."""
    operations = {write.operation for write in plan.writes}
    if plan.irreversible:
        return {"level": "high", "text": "Can’t be undone"}
    if operations & {"void", "delete"}:
        return {"level": "high", "text": "Removes from the books"}
    if plan.warnings or has_unused_words:
        return {"level": "medium", "text": "Has warnings"}
    if "update" in operations:
        return {"level": "medium", "text": "Changes existing records"}
    return {"level": "low", "text": "Can be undone"}
