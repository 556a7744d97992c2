"""Before anything is sent: would the same request give the same writes on the books as they are now?"""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from app.cards.staging import Asked, add_card, frozen_writes, new_card, target_versions
from app.cards.undoing import plan_undo
from app.company import Company
from app.conversation.turn import Refusal
from app.mirror.fetching import PREFERENCES
from app.store import activity, cards, outbox, threads
from app.store.cards import Card, Status
from app.store.leases import Lease
from app.store.outbox import Entry
from app.watching import metrics

_CHANGED = "The books changed after this card was staged, so nothing was sent."


def still_holds(company: Company, lease: Lease, card: Card, entries: Sequence[Entry]) -> bool:
    """If not, the card becomes stale, and a fresh one joins its thread where the request can still be built."""
    books = company.mirror.refresh({PREFERENCES, *(entry.entity for entry in entries)})
    context = company.context(books, card.thread_id, card.last_posted, rebuilding=card)
    if card.undoes:
        rebuilt = plan_undo(company, card.undoes, context, rebuilding=card)
    else:
        rebuilt = company.engine.rebuild(card.request, context)

    if isinstance(rebuilt, Refusal):
        with lease.writing() as db:
            _mark_stale(db, card, rebuilt.text)
        return False

    if frozen_writes(rebuilt.plan) != card.writes or target_versions(rebuilt.plan, books) != card.versions:
        asked = Asked(card.asked_by, card.asker_name, card.words, card.from_document)
        fresh = new_card(company.id, card.thread_id, replace(rebuilt, replaces=card.id), context, asked, card.undoes)
        fresh = replace(fresh, read_by=card.read_by, words=card.words)
        with lease.writing() as db:
            _mark_stale(db, card, "Review the fresh card, and confirm it if it is right.", fresh.id)
            add_card(db, fresh, rebuilt, activity.SERVICE)
            threads.announce(db, company.id, card.thread_id, {"kind": "card", "id": fresh.id})
        return False

    if targeted := [entry for entry in entries if isinstance(entry.target, str)]:
        for entry in targeted:
            entry.before = books.get(entry.entity, str(entry.target))
        with lease.writing() as db:
            outbox.save(db, targeted)
    return True


def _mark_stale(db: Connection, card: Card, next_step: str, fresh_id: str | None = None) -> None:
    outcome = f"{_CHANGED} {next_step}"
    cards.move(db, card.id, [Status.POSTING], Status.STALE, outcome=outcome, fresh_id=fresh_id, due_at=None)
    activity.record(db, card, Status.STALE, activity.SERVICE, outcome)
    metrics.OUTCOMES.labels(Status.STALE).inc()
