"""Confirming, resuming and discarding. Each is one conditional change of status, so a repeat changes nothing."""

import hmac

from sqlalchemy import Connection

from app.cards.undoing import has_begun
from app.store import cards, outbox
from app.store.cards import RESUMABLE, Card, Status
from app.store.columns import now

_WITHDRAWN = {
    Status.SUPERSEDED: "This card was replaced by a newer one. Review and confirm that one.",
    Status.DISCARDED: "This card was discarded. Send the request again for a new one.",
}


class Conflict(Exception):
    """The card's state doesn't allow that. Its text says what to do."""


def confirm(db: Connection, card: Card, digest: str, confirmed_by: str) -> None:
    if not hmac.compare_digest(digest.encode(errors="replace"), card.digest.encode()):
        raise Conflict("That digest is not this card's. Load the card again, review it, and confirm what it shows.")
    stamps = {"confirmed_at": now(), "confirmed_by": confirmed_by, "due_at": now()}
    if cards.move(db, card.id, [Status.STAGED], Status.POSTING, **stamps):
        outbox.fill(db, card)
    elif reason := _WITHDRAWN.get(cards.get(db, card.id).status):
        raise Conflict(reason)


def resume(db: Connection, card: Card) -> None:
    if card.status in (Status.POSTING, Status.POSTED):
        return
    undos = cards.undoing(db, card.id)
    if card.status in RESUMABLE and any(map(has_begun, undos)):
        raise Conflict("This card is being undone, so it can't be resumed. Finish the card that undoes it.")
    if not cards.move(db, card.id, RESUMABLE, Status.POSTING, due_at=now(), outcome=None):
        raise Conflict(f"Only a card that failed or stopped partway can be resumed, and this one is {card.status}.")
    for undo in undos:
        cards.move(db, undo.id, [Status.STAGED, Status.FAILED], Status.SUPERSEDED)


def discard(db: Connection, card: Card) -> None:
    if card.status in _WITHDRAWN:
        return
    # An unknown outcome that a search couldn't settle is left to a person, who closes it this way.
    given_up = [Status.UNKNOWN] if card.due_at is None else []
    if not cards.move(db, card.id, [Status.STAGED, Status.FAILED, Status.STALE, *given_up], Status.DISCARDED):
        raise Conflict("This card was confirmed and may be in QuickBooks, so it can't be discarded. Undo it instead.")
