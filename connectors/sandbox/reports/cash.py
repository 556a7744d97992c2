"""The ledger on a cash basis: an invoice, a bill or a credit counts when it is settled, and as far as it is."""

from collections import defaultdict
from collections.abc import Iterator
from decimal import Decimal

from connectors.sandbox.company import Company
from connectors.sandbox.ledger import ENTRIES
from connectors.sandbox.links import PAYABLES, RECEIVABLES, SIDES, Link, applications
from connectors.sandbox.values import ZERO, Record, cents, total


def cash_entries(company: Company) -> Iterator[Record]:
    """Money that is applied to nothing stays in A/R or A/P, where QuickBooks would show it as unapplied cash."""
    settled: defaultdict[Link, list[tuple[str, Decimal]]] = defaultdict(list)
    for side in (RECEIVABLES, PAYABLES):
        for payment in company.rows(side.payment).values():
            for link, amount in applications(payment).items():
                settled[link].append((payment["TxnDate"], amount))
    for entry in company.rows(ENTRIES).values():
        link = (entry["entity"], entry["id"])
        if link[0] not in SIDES or link[0] == SIDES[link[0]].payment:
            yield entry
        elif whole := company.get(*link).get("TotalAmt"):
            yield from _as_settled(entry, whole, sorted(settled[link]))


def _as_settled(entry: Record, whole: Decimal, payments: list[tuple[str, Decimal]]) -> Iterator[Record]:
    """Running shares are rounded, so a document that is paid in full comes to its own figures exactly."""
    paid, counted = ZERO, [ZERO] * len(entry["postings"])
    for day, amount in payments:
        paid += amount
        shares = [cents(posting["amount"] * paid / whole) for posting in entry["postings"]]
        shares[0] -= total(shares)
        parts = zip(entry["postings"], shares, counted, strict=True)
        postings = [posting | {"amount": share - before} for posting, share, before in parts]
        counted = shares
        yield entry | {"date": max(day, entry["date"]), "postings": postings}
