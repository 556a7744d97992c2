"""The transactions that a search found, added up by name, by item or by month."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from operator import attrgetter, itemgetter
from typing import Any, TypeVar

from dateutil.rrule import MONTHLY, rrule

from payload_builders.answers.charts import columns, ranking
from payload_builders.answers.listing import listing, scope_of, sums
from payload_builders.answers.register import Hit
from payload_builders.answers.search import MEASURES, UNPAID, Search
from payload_builders.answers.tables import cut_note, table_of
from payload_builders.form import Form
from payload_builders.outcomes import Refuse
from payload_builders.plan import Answer, Row, Series, Table
from payload_builders.postings.ledger import Ledger, detail_of
from payload_builders.records import dig, money
from payload_builders.wording import capitalized

_Key = TypeVar("_Key", bound=Hashable)
_Named = tuple[str, str] | None
_MEASURED = {"spent": "Spending", "sold": "Sales", "paid": "Paid", "received": "Received"}


def by_party(form: Form, search: Search, hits: Sequence[Hit]) -> Answer:
    totals: dict[str, dict[_Named, Decimal]] = _added(form, search, hits, attrgetter("party"))
    return _ranked(form, search, hits, totals, "name") if hits else listing(form, search, [])


def by_item(form: Form, search: Search, hits: Sequence[Hit]) -> Answer:
    signs = MEASURES["spent" if search.entities[0] in MEASURES["spent"] else "sold"]
    is_partial = search.item or search.accounts or search.labels.get("ClassRef") or search.state in UNPAID
    if is_partial or not signs.keys() >= set(search.entities):
        raise Refuse("By item I can add up sales or spending, for a period and a name: `sales by item last month`.")
    ledger, totals = Ledger(form.books), _totals()
    for hit in hits:
        sign = signs[hit.entity] * (-1 if hit.record.get("Credit") else 1)
        for line in ledger.charges(hit.record):
            item = dig(detail_of(line), "ItemRef", "value")
            key = ("Item", item) if form.books.get("Item", item) else None
            totals[hit.currency or form.books.home_currency][key] += sign * money(line.get("Amount"))
    if not totals:
        return listing(form, search, list(hits))
    answer = _ranked(form, search, hits, totals, "item")
    return replace(answer, text=f"{answer.text} Each item's figure is before tax and discounts.")


def _ranked(
    form: Form, search: Search, hits: Sequence[Hit], totals: dict[str, dict[_Named, Decimal]], noun: str
) -> Answer:
    everyone = [(key, total, code) for code, own in totals.items() for key, total in own.items()]
    ranked = sorted(everyone, key=itemgetter(1), reverse=search.order != "smallest")[: search.count]
    is_foreign = list(totals) != [form.books.home_currency]

    def name(key: _Named) -> str:
        return form.books.name(*key) if key else f"No {noun}"

    def row_of(entry: tuple[_Named, Decimal, str]) -> Row:
        return Row((name(entry[0]), entry[1], *[entry[2]] * is_foreign), entry[0])

    table = table_of((capitalized(noun), "Total", *("Currency",) * is_foreign), ranked, row_of)
    if len(totals) == 1:
        chart = ranking(f"{_measure(search)} by {noun}", "Total", [one[:2] for one in ranked], ranked[0][2], name)
        table = replace(table, chart=chart)
    which = "smallest" if search.order == "smallest" else "largest"
    text = sums(form, search, hits, " ".join(scope_of(form, search)))
    if len(ranked) < len(everyone):
        text += f" The table shows the {which} {len(ranked)} of {len(everyone):,} {noun}s."
    return Answer(capitalized(text + cut_note(len(ranked), which, "Name one.")), (table,))


def by_month(form: Form, search: Search, hits: Sequence[Hit]) -> Answer:
    """By the day that they fall due if that is what was asked, and otherwise by their own dates."""
    if search.dated_by == "paid" or search.count:
        raise Refuse("That can't also be split by month. Try `sales by month` or `payments by month`.")
    day_of = attrgetter("due" if search.state == "due" else "day")
    totals = _added(form, search, hits, lambda hit: day_of(hit)[:7])
    if not hits:
        return listing(form, search, [])
    seen = sorted(month for own in totals.values() for month in own)
    months = list(rrule(MONTHLY, date.fromisoformat(f"{seen[0]}-01"), until=date.fromisoformat(f"{seen[-1]}-01")))
    labels = [f"{month:%b %Y}" for month in months]
    figures = {code: tuple(own.get(f"{month:%Y-%m}", Decimal(0)) for month in months) for code, own in totals.items()}
    rows = [Row(cells) for cells in zip(labels, *figures.values(), strict=True)]
    rows.append(Row(("Total", *(sum(own, Decimal(0)) for own in figures.values())), style="total"))
    measure, (code, *others) = _measure(search), figures
    chart = None if others else columns(f"{measure} by month", labels, [Series(measure, figures[code])], code)
    headings = ("Month due" if search.state == "due" else "Month", *(figures if others else [measure]))
    text = sums(form, search, hits, " ".join(scope_of(form, search)))
    return Answer(capitalized(text), (Table(headings, tuple(rows), chart=chart),))


def _measure(search: Search) -> str:
    return _MEASURED.get(search.measure or "", "Open" if search.state in UNPAID else "Total")


def _added(
    form: Form, search: Search, hits: Sequence[Hit], key_of: Callable[[Hit], _Key]
) -> dict[str, dict[_Key, Decimal]]:
    """For each currency."""
    if not search.measure and len(search.entities) > 1 and not set(search.entities) <= set(MEASURES["paid"]):
        raise Refuse("Name one type, as in `open bills by vendor` or `customer payments by month`.")
    is_open = search.state in UNPAID and "Estimate" not in search.entities
    figure, home = attrgetter("balance" if is_open else "amount"), form.books.home_currency
    totals = _totals()
    for hit in hits:
        totals[hit.currency or home][key_of(hit)] += figure(hit)
    return totals


def _totals() -> dict[str, dict[Any, Decimal]]:
    return defaultdict(lambda: defaultdict(Decimal))
