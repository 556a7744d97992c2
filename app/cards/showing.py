"""A card as the API gives it."""

from sqlalchemy import Connection

from app.store import cards, outbox
from app.store.cards import Card
from app.store.outbox import Entry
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
        "view": card.view,
        "outcome": _outcome(db, card) if card.outcome else None,
        "fresh": card_json(db, cards.get(db, card.fresh_id)) if card.fresh_id else None,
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
        "error": entry.error,
    }
