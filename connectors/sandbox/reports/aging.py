"""Aged receivables and payables. They come from the ledger, so they always agree with the balance sheet."""

from collections import defaultdict
from datetime import date
from decimal import Decimal

from connectors.sandbox.company import party_id
from connectors.sandbox.ledger import OPENING
from connectors.sandbox.links import Link, Side, applications
from connectors.sandbox.reports.rows import Figures, added, cells, column, leaf_name, section, tree
from connectors.sandbox.reports.scope import Scope, label_of
from connectors.sandbox.settlement import is_credit
from connectors.sandbox.values import ZERO, Record, cents

_TITLES = ("Current", "1 - 30", "31 - 60", "61 - 90", "91 and over", "Total")
_WIDTH = len(_TITLES)

OpenItems = defaultdict[tuple[str, Link], Decimal]


def aging(side: Side, scope: Scope) -> Record:
    company, as_of = scope.company, date.fromisoformat(scope.end)
    items, days = _posted(side, scope)
    _apply_payments(side, scope, items)
    figures: defaultdict[str, Figures] = defaultdict(lambda: [ZERO] * _WIDTH)
    for (party, link), amount in items.items():
        if amount:
            document = (company.find(*link) if link[0] == side.charge else None) or {}
            late = (as_of - date.fromisoformat(document.get("DueDate") or days[link])).days
            buckets = figures[party if company.find(side.party, party) else ""]
            buckets[min(max((late + 29) // 30, 0), _WIDTH - 2)] += amount
            buckets[-1] += amount
    sums = added(list(figures.values()), _WIDTH)
    unnamed = figures.pop("", None)
    rows = tree(company, side.party, figures, lambda party, own: _row(leaf_name(party), own, party["Id"]))
    if unnamed:
        rows.append(_row("Not Specified", unnamed))
    columns = [column("", side.party), *(column(title, "Money") for title in _TITLES)]
    grand_total = section(None, [], cells("TOTAL", sums), "GrandTotal")
    return scope.report(columns, [*rows, grand_total], empty=not rows, report_date=scope.end)


def _posted(side: Side, scope: Scope) -> tuple[OpenItems, dict[Link, str]]:
    """What each transaction added to each party's balance, and the transactions' dates."""
    accounts = {key for key, one in scope.company.rows("Account").items() if one["AccountType"] == side.account_type}
    items: OpenItems = defaultdict(Decimal)
    days = {}
    for entry, postings in scope.entries():
        link = (entry["entity"], entry["id"])
        if link[0] == OPENING:
            # An opening entry is named for the document or the party that it adjusts.
            entity, _, record_id = link[1].partition(":")
            link = (entity, record_id)
        for posting in postings:
            if posting["account"] in accounts:
                items[label_of(posting, side.party), link] += side.sign * posting["amount"]
                days[link] = entry["date"]
    return items, days


def _apply_payments(side: Side, scope: Scope, items: OpenItems) -> None:
    """Moves each applied amount from the payment to its document, where both are in the report."""
    company = scope.company
    for payment in company.rows(side.payment).values():
        for link, amount in applications(payment).items():
            document = company.find(*link) or {}
            party = party_id(document) or party_id(payment)
            source = (party, (side.payment, payment["Id"]))
            if source in items and (party, link) in items:
                sign = -1 if is_credit(company, side, party, link) else 1
                home = sign * cents(amount * (document.get("ExchangeRate") or 1))
                items[party, link] -= home
                items[source] += home


def _row(title: str, figures: Figures, record_id: str = "") -> Record:
    return cells(title, [*(amount or "" for amount in figures[:-1]), figures[-1]], record_id)
