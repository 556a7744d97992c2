"""A card as the API gives it."""

from sqlalchemy import Connection

from app.cards.approval import cautions_of, policy_of
from app.store import cards, outbox
from app.store.cards import Card
from app.store.companies import Listed
from app.store.outbox import Entry
from connectors.quickbooks.pages import page_of
from payload_builders.plan import Record
from payload_builders.records import number_of


def card_json(db: Connection, card: Card) -> Record:
    return {
        "kind": "card",
        "text": card.title,
        "id": card.id,
        "digest": card.digest,
        "status": card.status,
        "writes": card.writes,
        "warnings": card.warnings,
        "irreversible": card.irreversible,
        "replaces": card.replaces,
        "read_by": card.read_by,
        "company": card.company_id,
        "thread": card.thread_id,
        "asked_by": {"id": card.asked_by, "name": card.asker_name},
        "confirmed_by": card.confirmed_by,
        "amount": None if card.amount is None else f"{card.amount:f}",
        "from_document": card.from_document,
        "view": card.view,
        "outcome": _outcome(db, card) if card.outcome else None,
        "fresh": card_json(db, cards.get(db, card.fresh_id)) if card.fresh_id else None,
    }


def queued_json(card: Card, company: Listed, person_id: str) -> Record:
    """A row of the review queue."""
    return {
        "id": card.id,
        "company": {"id": company.id, "name": company.name, "currency": company.currency},
        "text": card.title,
        "status": card.status,
        "digest": card.digest,
        "amount": None if card.amount is None else f"{card.amount:f}",
        "total": next((one["totals"][-1]["text"] for one in card.view["sections"] if one["totals"]), None),
        "words": card.words,
        "replaces": card.replaces,
        "asked_by": {"id": card.asked_by, "name": card.asker_name},
        "at": card.created_at.isoformat(timespec="seconds"),
        "cautions": cautions_of(card),
        "needs_someone_else": card.asked_by == person_id and policy_of(company).needs_second_person(card),
    }


def _outcome(db: Connection, card: Card) -> Record:
    writes = [_write_outcome(entry) for entry in outbox.of_card(db, card.id)]
    return {"message": card.outcome, "writes": writes, "differences": card.differences or []}


def _write_outcome(entry: Entry) -> Record:
    return {
        "status": entry.status,
        "entity": entry.entity,
        "id": entry.record_id,
        "number": number_of(entry.after or entry.before or {}) or None,
        "page": page_of(entry.entity, entry.after) if entry.after and entry.operation != "delete" else None,
        "error": entry.error,
    }
