"""Reads contracts from their rows, and works out their billing periods."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import count

from dateutil.relativedelta import relativedelta

from intents.declaration import phrases
from intents.tokens import words_of
from intents.values.amounts import round_money
from payload_builders.form import Form
from payload_builders.outcomes import Refuse
from payload_builders.sheets.grid import Cell, Grid, as_text, cell_at, quoted
from payload_builders.sheets.notation import BadCell, Notation, notation_of
from payload_builders.wording import spell_day

NOT_CONNECTED = "No contracts are connected. An admin can connect a database, a sheet or a file on the Sources page."
REQUIRED = {"customer": "customer", "item": "product", "amount": "amount", "period": "billing period", "start": "start"}
OPTIONAL = {"end": "end", "terms": "terms", "contract": "contract number", "status": "status", "currency": "currency"}

_ONCE = 0
_MONTHS = {
    spelling: months
    for months, spellings in {
        _ONCE: "once, one time, one off, onetime, upfront, up front",
        1: "monthly, month, mo, mthly, per month, every month, 1 month",
        3: "quarterly, quarter, qtr, qtrly, per quarter, every quarter, 3 months",
        6: "semiannual, semiannually, semi annual, semi annually, half yearly, twice a year, 6 months",
        12: "annual, annually, yearly, year, per year, every year, 12 months, 1 year",
    }.items()
    for spelling in phrases(spellings)
}
_SPELLED = {_ONCE: "once", 1: "monthly", 3: "quarterly", 6: "twice a year", 12: "yearly"}
_RUNNING = phrases("active, live, current, signed, true, yes, y, 1")
_OPEN_ENDED = phrases("ongoing, open, evergreen, none, n a, null")
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Listing:
    """What the `contracts` fact gives: the rows, and the heading of each field's column."""

    grid: Grid
    headings: Mapping[str, str]


@dataclass(frozen=True)
class Period:
    """The days that are billed. A partial period is only part of the `whole_days` that the amount is for."""

    first: date
    last: date
    whole_days: int

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    def __str__(self) -> str:
        return spell_day(self.first) + (f" to {spell_day(self.last)}" if self.days > 1 else "")


@dataclass(frozen=True)
class Contract:
    """`amount` is for each period of `months`. `identity` tells it from the customer's others for the product."""

    row: int
    identity: str
    number: str
    customer: str
    item: str
    amount: Decimal
    currency: str | None
    months: int
    start: date
    end: date | None
    terms: str

    @property
    def cadence(self) -> str:
        return _SPELLED[self.months]

    @property
    def place(self) -> str:
        return f"Contract {self.number}" if self.number else f"Contract in row {self.row}"

    def periods(self, first: date, last: date) -> Iterator[Period]:
        """Those that begin between the two days. Monthly ones are calendar months; longer ones run from the start."""
        if self.months == _ONCE:
            whole = Period(self.start, self.end or self.start, ((self.end or self.start) - self.start).days + 1)
            yield from [whole] if first <= self.start <= last else []
            return
        anchor = self.start.replace(day=1) if self.months == 1 else self.start
        for step in count():
            begins, following = (anchor + relativedelta(months=self.months * at) for at in (step, step + 1))
            period = Period(
                max(begins, self.start), min(following - _DAY, self.end or date.max), (following - begins).days
            )
            if period.first > last or period.days < 1:
                return
            if period.first >= first:
                yield period

    def prorated(self, period: Period) -> Decimal:
        return round_money(self.amount * period.days / period.whole_days)


@dataclass(frozen=True)
class Unreadable:
    row: int
    customer: str
    why: str


def connected(form: Form) -> tuple[Grid, list[Contract], list[Unreadable]] | None:
    listing: Listing | None = form.fact("contracts", NOT_CONNECTED)
    if listing is None:
        return None
    grid, columns = listing.grid, columns_of(listing)
    days = [cell for name in ("start", "end") if name in columns for cell in grid.column(columns[name])]
    notation = notation_of(form, grid.column(columns["amount"]), days, listing.headings)
    contracts, unreadable = [], []
    for number, cells in grid.rows:
        fields = {name: cell_at(cells, columns.get(name)) for name in REQUIRED | OPTIONAL}
        try:
            if len(cells) > len(grid.headings):
                raise BadCell("It has more cells than there are headings.")
            contracts.append(_contract(number, fields, notation))
        except BadCell as bad:
            unreadable.append(Unreadable(number, as_text(fields["customer"]), str(bad)))
    copies = Counter(_sameness(one) for one in contracts)
    twice = "Another row has the same customer, product and start. Give each its own contract number."
    unreadable += [Unreadable(one.row, one.customer, twice) for one in contracts if copies[_sameness(one)] > 1]
    return grid, [one for one in contracts if copies[_sameness(one)] == 1], unreadable


def columns_of(listing: Listing) -> dict[str, int]:
    grid, columns = listing.grid, {}
    for name, label in (REQUIRED | OPTIONAL).items():
        heading = listing.headings.get(name)
        if heading in grid.headings:
            columns[name] = grid.headings.index(heading)
        elif heading or name in REQUIRED:
            raise Refuse(f"{grid.subject} has no column for the {label}. An admin can pick one on the Sources page.")
    return columns


def _sameness(contract: Contract) -> tuple[object, ...]:
    return contract.customer.casefold(), contract.item.casefold(), contract.number, contract.start


def _contract(row: int, fields: Mapping[str, Cell], notation: Notation) -> Contract:
    text = {name: as_text(cell) for name, cell in fields.items()}
    plain = {name: " ".join(words_of(text[name])) for name in ("period", "status", "end")}
    if lacking := [label for name, label in REQUIRED.items() if not text[name]]:
        raise BadCell(f"It has no {lacking[0]}.")
    if plain["status"] and plain["status"] not in _RUNNING:
        raise BadCell(f"Its status is {quoted(fields['status'])}.")
    if plain["period"] not in _MONTHS:
        raise BadCell(f"The billing period {quoted(fields['period'])} isn't one of: {', '.join(_SPELLED.values())}.")
    name = "amount"
    try:
        amount, written_in = notation.figure(fields[name])
        if amount <= 0:
            raise BadCell("isn't more than zero")
        start = notation.day(fields[name := "start"])
        is_open = not text["end"] or plain["end"] in _OPEN_ENDED
        end = None if is_open else notation.day(fields[name := "end"])
        if end and end < start:
            raise BadCell("is before the start")
    except BadCell as bad:
        raise BadCell(f"The {name} {quoted(fields[name])} {bad}.") from None
    months, number = _MONTHS[plain["period"]], text["contract"]
    currency = text["currency"].upper() or written_in
    identity = number or start.isoformat()
    return Contract(
        row, identity, number, text["customer"], text["item"], amount, currency, months, start, end, text["terms"]
    )
