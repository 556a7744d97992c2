"""What a person does with a card. Each is one conditional change of status, so a repeat changes nothing."""

import hmac
import logging
from collections.abc import Iterator, Sequence

from sqlalchemy import Connection

from app.cards.approval import policy_of
from app.cards.undoing import has_begun
from app.firm.callers import Member
from app.firm.grants import NOT_CONNECTED
from app.problems import Conflict, Forbidden, NotFound
from app.store import activity, cards, companies, outbox, threads
from app.store.activity import Actor
from app.store.cards import RESUMABLE, UNDOABLE, Card, Status
from app.store.columns import now
from app.store.companies import Listed, State
from payload_builders.statements.keeping import REOPENING

log = logging.getLogger(__name__)

NO_SUCH_CARD = "There is no such card in this company."
_WITHDRAWN = {
    Status.SUPERSEDED: "This card was replaced by a newer one. Review and confirm that one.",
    Status.DISCARDED: "This card was discarded. Send the request again for a new one.",
    Status.REJECTED: "This card was rejected. Read the note on it, and send the request again for a new one.",
}
_UNDISCARDABLE = {
    Status.POSTING: "This card is being posted, so it can't be discarded. Once it has landed, you can undo it.",
    Status.UNKNOWN: "Ledgerhand is still finding out whether this card reached QuickBooks. Wait, or resume it to "
    "check now. It can be undone if it landed, and discarded if it didn't.",
    Status.UNDONE: "This card has been undone, and stays in the history.",
    **dict.fromkeys(UNDOABLE, "This card is in QuickBooks, so it can't be discarded. Undo it instead."),
}


def found(db: Connection, member: Member, card_id: str) -> Card:
    if card := cards.find(db, member.company.id, card_id):
        return card
    raise NotFound(NO_SUCH_CARD)


def confirm(member: Member, card_id: str, digest: str) -> None:
    member.require("reviewer")
    with member.company.database.writing() as db:
        card = found(db, member, card_id)
        if not hmac.compare_digest(digest.encode(errors="replace"), card.digest.encode()):
            raise Conflict("That digest is not this card's. Load the card again, review it, and confirm what it shows.")
        if reason := _WITHDRAWN.get(card.status):
            raise Conflict(reason)
        if card.status != Status.STAGED:
            return
        if card.writes[0]["entity"] == REOPENING:
            member.require("admin")
        policy = policy_of(_connected(db, card))
        if policy.needs_second_person(card) and member.person_id in _askers(db, card):
            raise Forbidden(
                f"In this company a second person confirms cards above {policy.second_person_above:,.2f}, and those "
                "whose amount is open. You asked for this one, so it waits for another reviewer."
            )
        _queue(db, card, member.actor)


def auto_approve(member: Member, card_ids: Sequence[str]) -> list[str]:
    """Confirms those of a message's cards that the company lets through unseen. On any doubt they wait for a person."""
    company = member.company
    try:
        with company.database.reading() as db:
            if policy_of(companies.get(db, company.id)).auto_approve_up_to is None:
                return []
        with company.database.writing() as db:
            listed = companies.get(db, company.id)
            policy, waiting = policy_of(listed), [found(db, member, card_id) for card_id in card_ids]
            approved = [card for card in waiting if listed.state == State.CONNECTED and policy.approves_unseen(card)]
            return [card.id for card in approved if _queue(db, card, activity.AUTO_APPROVE)]
    except Exception:
        log.exception("Auto-approve could not be checked, so the cards wait for a person.")
        return []


def resume(member: Member, card_id: str) -> None:
    member.require("reviewer")
    with member.company.database.writing() as db:
        card = found(db, member, card_id)
        if card.status in (Status.POSTING, Status.POSTED):
            return
        if card.status not in RESUMABLE:
            raise Conflict(f"Only a card that failed or stopped partway can be resumed, and this one is {card.status}.")
        undos = cards.undoing(db, card.id)
        if any(map(has_begun, undos)):
            raise Conflict("This card is being undone, so it can't be resumed. Finish the card that undoes it.")
        _connected(db, card)
        cards.move(db, card.id, RESUMABLE, Status.POSTING, due_at=now(), outcome=None)
        activity.record(db, card, "resumed", member.actor)
        for undo in undos:
            cards.move(db, undo.id, [Status.STAGED, Status.FAILED], Status.SUPERSEDED)


def discard(member: Member, card_id: str) -> None:
    with member.company.database.writing() as db:
        card = found(db, member, card_id)
        if card.status in _WITHDRAWN:
            return
        member.require("reviewer" if card.confirmed_at else "bookkeeper")
        # An unknown outcome that a search couldn't settle is left to a person, who closes it this way.
        given_up = [Status.UNKNOWN] if card.due_at is None else []
        if not cards.move(db, card.id, [Status.STAGED, Status.FAILED, Status.STALE, *given_up], Status.DISCARDED):
            raise Conflict(_UNDISCARDABLE[card.status])
        activity.record(db, card, "discarded", member.actor)


def reject(member: Member, card_id: str, note: str) -> None:
    """The note goes to the card's thread, where whoever asked will see it."""
    member.require("reviewer")
    outcome = f"Rejected by {member.actor.name}: {note}"
    with member.company.database.writing() as db:
        card = found(db, member, card_id)
        if card.status == Status.REJECTED:
            return
        if not cards.move(db, card.id, [Status.STAGED], Status.REJECTED, outcome=outcome):
            raise Conflict(f"Only a waiting card can be rejected, and this one is {card.status}.")
        told = f"{member.actor.name} rejected “{card.title}”: {note}"
        threads.announce(db, card.company_id, card.thread_id, {"kind": "refusal", "text": told})
        activity.record(db, card, "rejected", member.actor, note)


def accept(member: Member, card_id: str) -> None:
    """Closes a card that QuickBooks saved differently, once a person has seen that what it holds will do."""
    member.require("reviewer")
    outcome = f"Posted with differences: {member.actor.name} accepted them."
    with member.company.database.writing() as db:
        card = found(db, member, card_id)
        if cards.move(db, card.id, [Status.MISMATCH], Status.POSTED, outcome=outcome):
            activity.record(db, card, "accepted", member.actor, outcome, differences=card.differences)
        elif card.status != Status.POSTED:
            raise Conflict(
                f"Only a card that was saved with differences can be accepted, and this one is {card.status}."
            )


def _askers(db: Connection, card: Card) -> Iterator[str]:
    """Whoever asked for the card, or for a version that it revises."""
    yield card.asked_by
    while card.replaces:
        card = cards.get(db, card.replaces)
        yield card.asked_by


def _connected(db: Connection, card: Card) -> Listed:
    listed = companies.get(db, card.company_id)
    if listed.state != State.CONNECTED:
        raise Conflict(f"{NOT_CONNECTED[listed.state]} This card is kept, and waits.")
    return listed


def _queue(db: Connection, card: Card, confirmer: Actor) -> bool:
    stamps = {"confirmed_at": now(), "confirmed_by": confirmer.name, "due_at": now()}
    if is_queued := cards.move(db, card.id, [Status.STAGED], Status.POSTING, **stamps):
        outbox.fill(db, card)
        activity.record(db, card, "confirmed", confirmer, digest=card.digest)
    return is_queued
