"""One attempt at a confirmed card. It starts from whatever the outbox says, so it also serves for recovery."""

import logging
from collections.abc import Sequence
from datetime import timedelta

from app.company import Company
from app.posting import wording
from app.posting.keeping import keep
from app.posting.reading_back import read_back
from app.posting.rechecking import still_holds
from app.posting.searching import Inconclusive
from app.posting.sending import Sender
from app.store import activity, cards, outbox, threads
from app.store.cards import UNDOABLE, Card, Status
from app.store.columns import now
from app.store.database import DATABASE_OUTAGES
from app.store.leases import Lease, LeaseLost
from app.store.outbox import Entry, Progress
from app.watching import metrics
from connectors.quickbooks import QuickBooksError
from payload_builders.statements.keeping import KEPT_HERE

log = logging.getLogger(__name__)

SHORTEST_PAUSE = timedelta(seconds=3)
_LONGEST_PAUSE = timedelta(minutes=2)
# These say nothing about the card, which stays due.
_OURS_TO_RETRY = (LeaseLost, *DATABASE_OUTAGES)
_ACTIVE = (Status.POSTING, Status.UNKNOWN)


def attempt(company: Company, lease: Lease, card: Card) -> None:
    with company.database.reading() as db:
        entries = outbox.of_card(db, card.id)
    problem, may_pass = "", False
    try:
        untouched = all(entry.status in (Progress.PENDING, Progress.FAILED) for entry in entries)
        if untouched and not still_holds(company, lease, card, entries):
            return
        if entries[0].entity in KEPT_HERE:
            keep(company, lease, card, entries[0])
            return
        Sender(company, lease, card, entries).send_all(books_are_fresh=untouched)
    except _OURS_TO_RETRY:
        raise
    except Inconclusive as doubt:
        problem = str(doubt)
    except QuickBooksError as error:
        problem, may_pass = str(error), True
        log.warning("Card %s: %s", card.id, type(error).__name__, extra={"intuit_tid": error.intuit_tid})
    except Exception:
        problem = wording.CRASHED
        log.exception("Card %s could not be posted.", card.id)
    _conclude(company, lease, card, problem, may_pass)


def _conclude(company: Company, lease: Lease, card: Card, problem: str, may_pass: bool) -> None:
    with company.database.reading() as db:
        entries = outbox.of_card(db, card.id)
    progress = {entry.status for entry in entries}
    differences: list[str] = []
    again = False
    if Progress.POSTED in progress:
        try:
            differences = read_back(company, entries)
        except QuickBooksError as error:
            if progress == {Progress.POSTED}:
                _settle(lease, card, entries, Status.POSTING, wording.unverified(entries, error), [], again=True)
                return
        except _OURS_TO_RETRY:
            raise
        except Exception:
            log.exception("Card %s could not be read back.", card.id)
            differences = [wording.UNCOMPARED]
    if Progress.UNKNOWN in progress:
        status, again = Status.UNKNOWN, may_pass
    elif progress == {Progress.POSTED}:
        status = Status.MISMATCH if differences else Status.POSTED
    else:
        status = Status.PARTIAL if Progress.POSTED in progress else Status.FAILED
    _settle(lease, card, entries, status, wording.outcome(status, entries, problem, again), differences, again=again)


def _settle(
    lease: Lease,
    card: Card,
    entries: Sequence[Entry],
    status: Status,
    outcome: str,
    differences: list[str],
    *,
    again: bool,
) -> None:
    pause = min(max(now() - (card.confirmed_at or now()), SHORTEST_PAUSE), _LONGEST_PAUSE)
    due_at = now() + pause if again else None
    with lease.writing() as db:
        outbox.save(db, entries)
        cards.move(db, card.id, _ACTIVE, status, outcome=outcome, differences=differences, due_at=due_at)
        if (status, outcome) != (card.status, card.outcome):
            activity.record(db, card, status, activity.SERVICE, outcome, differences=differences)
        if status in UNDOABLE:
            written = dict.fromkeys(entry.key for entry in entries if entry.status == Progress.POSTED)
            threads.change(db, card.thread_id, last_posted=list(written))
        if card.undoes and status in (Status.POSTED, Status.MISMATCH):
            cards.move(db, card.undoes, UNDOABLE, Status.UNDONE)
            activity.record(db, cards.get(db, card.undoes), Status.UNDONE, activity.SERVICE, undo_card=card.id)
    metrics.OUTCOMES.labels(status).inc()
    log.info("Posting attempt ended.", extra={"status": status})
