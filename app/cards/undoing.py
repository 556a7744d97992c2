"""Stages the card that takes another back."""

from dataclasses import replace

from sqlalchemy import Connection

from app.cards.staging import Asked, add_card, new_card
from app.company import Company
from app.conversation.turn import Context, Refusal, Staged
from app.store import cards, outbox
from app.store.activity import Actor
from app.store.cards import UNDOABLE, Card, Status

_NOT_UNDOABLE = {
    Status.UNDONE: "That card has already been undone.",
    Status.POSTING: "That card is still being posted. Undo it once it has finished.",
    Status.UNKNOWN: "It isn't known yet whether that card reached QuickBooks. Resume it to find out, then undo it.",
    Status.STAGED: "That card hasn't been confirmed, so there is nothing to undo. Discard it instead.",
}


def has_begun(undo: Card) -> bool:
    """Whether an undo card is changing the books, or has."""
    return undo.status in (*UNDOABLE, Status.POSTING, Status.UNKNOWN)


def plan_undo(company: Company, card_id: str, context: Context, rebuilding: Card | None = None) -> Staged | Refusal:
    with company.database.reading() as db:
        card = cards.get(db, card_id)
        if refusal := _obstacle(db, card, rebuilding):
            return refusal
        landed = outbox.landed(db, card)
    return company.engine.stage_undo(landed, context)


def prepare_undo(company: Company, card: Card, context: Context, asked: Asked) -> tuple[Card, Staged] | Refusal:
    staged = plan_undo(company, card.id, context)
    if isinstance(staged, Refusal):
        return staged
    return new_card(company.id, card.thread_id, staged, context, asked, undoes=card.id), staged


def add_undo(db: Connection, undo: Card, staged: Staged, actor: Actor) -> Card | Refusal:
    """Takes the place of any undo card that was waiting, so that only one can ever be confirmed."""
    card = cards.get(db, str(undo.undoes))
    if refusal := _obstacle(db, card):
        return refusal
    for earlier in cards.undoing(db, card.id):
        if cards.move(db, earlier.id, [Status.STAGED, Status.FAILED], Status.SUPERSEDED):
            undo = replace(undo, replaces=earlier.id)
    add_card(db, undo, staged, actor)
    return undo


def _obstacle(db: Connection, card: Card, rebuilding: Card | None = None) -> Refusal | None:
    if card.status not in UNDOABLE:
        return Refusal(_NOT_UNDOABLE.get(card.status, "That card was not posted, so there is nothing to undo."))
    if any(has_begun(undo) for undo in cards.undoing(db, card.id) if not rebuilding or undo.id != rebuilding.id):
        return Refusal("Another card is already undoing that one. If it stopped partway, resume it.")
    return None
