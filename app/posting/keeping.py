"""Carries out a card that is for Ledgerhand's own records: a sign-off, a reopening or a corrected statement."""

from datetime import date

from sqlalchemy import Connection

from app.company import Company
from app.store import activity, cards, closing, outbox
from app.store.cards import Card, Status
from app.store.leases import Lease
from app.store.outbox import Entry, Progress
from app.watching import metrics
from payload_builders.closing.sign_offs import SignOff, month_name, snapshot
from payload_builders.statements.keeping import REOPENING, SIGN_OFF
from payload_builders.wording import listed


def keep(company: Company, lease: Lease, card: Card, entry: Entry) -> None:
    """One transaction does it and says so, so there is nothing to recover after a crash."""
    with lease.writing() as db:
        outcome = _carry_out(db, company, card, entry)
        entry.status = Progress.POSTED
        outbox.save(db, [entry])
        cards.move(db, card.id, [Status.POSTING], Status.POSTED, outcome=outcome, due_at=None)
        activity.record(db, card, Status.POSTED, activity.SERVICE, outcome)
    metrics.OUTCOMES.labels(Status.POSTED).inc()


def _carry_out(db: Connection, company: Company, card: Card, entry: Entry) -> str:
    payload = entry.payload
    if entry.entity == SIGN_OFF:
        last, books = date.fromisoformat(payload["Through"]), company.mirror.last_known
        assert books is not None
        closing.sign_off(db, company.id, SignOff(last, str(card.confirmed_by), company.today()), snapshot(books, last))
        return f"Signed off: {month_name(last)}."
    if entry.entity == REOPENING:
        months = [date.fromisoformat(one) for one in payload["Months"]]
        closing.reopen(db, company.id, months)
        return f"Reopened: {listed([month_name(one) for one in months])}. Reason: {payload['Reason']}"
    closing.remove_statements(db, company.id, payload["Removes"])
    if payload["Adds"] and not closing.add_statement(db, company.id, payload["Adds"]):
        raise ValueError("An overlapping statement was imported while this one was being corrected.")
    return "Corrected. Type `tie out` to check it again." if payload["Adds"] else "Removed."
