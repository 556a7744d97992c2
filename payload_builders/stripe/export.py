"""Reads Stripe's two exports that tie rows to payouts: the itemized payout reconciliation, and balance history."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time
from decimal import Decimal
from zoneinfo import ZoneInfo

from dateutil.parser import parse

from payload_builders.outcomes import Refuse
from payload_builders.statements.reading.days import day_order, written
from payload_builders.statements.reading.figures import figure
from payload_builders.statements.statement import Told
from payload_builders.stripe.objects import ZERO, Movement, Payer, Payout, mentions_in, numbers_in

NumberedRows = Sequence[tuple[int, Sequence[object]]]

# Each field's headings in the two exports. Any in UTC come first, so that they win.
_HEADINGS = {
    "id": ("balance_transaction_id", "id"),
    "payout": ("automatic_payout_id", "transfer"),
    "arrival": ("automatic_payout_effective_at_utc", "transfer_date_utc", "automatic_payout_effective_at"),
    "created": ("created_utc", "created"),
    "category": ("reporting_category", "type"),
    "amount": ("gross", "amount"),
    "fee": ("fee",),
    "net": ("net",),
    "currency": ("currency",),
    "source": ("source_id", "source", "charge_id"),
    "description": ("description",),
    "name": ("customer_name",),
    "email": ("customer_email",),
}
_NEEDED = ("id", "payout", "arrival", "created", "category", "amount", "fee", "net", "currency")
# Balance history has a type and no category. A type that isn't here has its category's name, or is unknown.
_CATEGORY_OF_TYPE = {
    "payment": "charge",
    "payment_refund": "refund",
    "payment_failure_refund": "charge_failure",
    **dict.fromkeys(("stripe_fee", "stripe_fx_fee", "tax_fee"), "fee"),
    **dict.fromkeys(("payout_failure", "payout_cancel"), "payout_reversal"),
    **dict.fromkeys(
        ("reserved_funds", "reserve_transaction", "reserve_hold", "reserve_release"), "risk_reserved_funds"
    ),
    **dict.fromkeys(("payout_minimum_balance_hold", "payout_minimum_balance_release"), "risk_reserved_funds"),
}
_METADATA = re.compile(r"payment_metadata_(?P<key>\w+)|(?P<other>\w+)_metadata|(?P<own>invoice_number)")
_DECIMAL_COMMA = re.compile(r",\d{1,2}\D*$")
_CLOCK = re.compile(r"\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?", re.IGNORECASE)
_TITLES_REACH = 20
_PAYOUT_ID = re.compile(r"po_[A-Za-z0-9]+")


@dataclass
class Export:
    """`unstated` holds the payouts whose amount the file doesn't give, and which are taken as the sum of their rows."""

    payouts: list[Payout] = field(default_factory=list)
    members: dict[str, list[Movement]] = field(default_factory=lambda: defaultdict(list))
    unstated: set[str] = field(default_factory=set)
    not_paid_out: int = 0
    has_local_times: bool = False


def is_export(headings: Iterable[object]) -> bool:
    names = set(map(_plain, headings))
    return "balance_transaction_id" in names or {"id", "source", "net", "created_utc", "available_on_utc"} <= names


def from_headings(rows: NumberedRows) -> NumberedRows:
    """An export's rows below any titles. None if it isn't one."""
    return next((rows[at:] for at, (_, cells) in enumerate(rows[:_TITLES_REACH]) if is_export(cells)), ())


def read_export(name: str, rows: NumberedRows, zone: ZoneInfo, told: Told) -> Export:
    """One bad row refuses the file, since no payout ties without it. Raises `Unsettled` about the order of dates."""
    headings = [_plain(cell) for cell in rows[0][1]]
    columns = {key: next((one for one in names if one in headings), "") for key, names in _HEADINGS.items()}
    if missing := [_HEADINGS[key][0].removesuffix("_utc") for key in _NEEDED if not columns[key]]:
        raise Refuse(
            f"{name} lacks the column {', '.join(missing)}. In Stripe, download the itemized payout reconciliation "
            "report with its default columns."
        )
    records = [(number, dict(zip(headings, map(str, cells), strict=False))) for number, cells in rows[1:]]
    # Such as a total that someone has added.
    records = [
        (number, record)
        for number, record in records
        if record.get(columns["created"]) or any(cell.startswith(("txn_", "po_")) for cell in record.values())
    ]
    figures = (record.get(columns[key], "") for _, record in records for key in ("amount", "fee", "net"))
    days = {record.get(columns[key], "").partition(" ")[0] for _, record in records for key in ("created", "arrival")}
    order = day_order(filter(None, map(written, sorted(days))), told)
    reader = _Reader(columns, zone, "," if any(map(_DECIMAL_COMMA.search, figures)) else ".", order)
    export = Export(has_local_times=not columns["created"].endswith("_utc"))
    arrivals: dict[str, date] = {}
    seen: dict[str, Movement] = {}
    for number, record in records:
        try:
            row, payout_id = reader.movement(record), record.get(columns["payout"], "")
            if payout_id and not _PAYOUT_ID.fullmatch(payout_id):
                raise ValueError(f"“{payout_id[:40]}” isn't a payout's ID")
            if payout_id:
                arrivals.setdefault(payout_id, reader.arrival(record))
            if seen.setdefault(row.id, row) != row:
                raise ValueError(f"{row.id} is on an earlier row too, with other figures")
        except ValueError as fault:
            raise Refuse(f"Row {number} of {name} can't be read: {fault}. Download the CSV again.") from None
        if seen[row.id] is row and payout_id:
            export.members[payout_id].append(row)
        export.not_paid_out += not payout_id
    _gather(export, arrivals, seen.values())
    return export


def _gather(export: Export, arrivals: Mapping[str, date], rows: Iterable[Movement]) -> None:
    failures = {row.source: row for row in rows if row.category == "payout_reversal" and row.source.startswith("po_")}
    for payout_id, arrival in arrivals.items():
        listed = sorted(export.members[payout_id], key=lambda row: row.created)
        is_whole = not sum((row.net for row in listed), ZERO)
        own = [
            row for row in listed if row.category == "payout" and (row.source or (is_whole and payout_id)) == payout_id
        ]
        members = export.members[payout_id] = [row for row in listed if row not in own[-1:]]
        amount = -own[-1].amount if own else sum((row.net for row in members), ZERO)
        export.unstated |= set() if own else {payout_id}
        fee = own[-1].fee if own else ZERO
        export.payouts.append(Payout(payout_id, amount, listed[0].currency, listed[-1].created, arrival, fee=fee))
    known = {one.id: one for one in export.payouts}
    for payout_id, row in failures.items():
        earlier = Payout(payout_id, row.amount, row.currency, row.created, row.created.date(), is_automatic=False)
        known[payout_id] = replace(known.get(payout_id, earlier), status="failed", failed_at=row.created)
    export.payouts = sorted(known.values(), key=lambda one: (one.arrival, one.created))


@dataclass(frozen=True)
class _Reader:
    columns: Mapping[str, str]
    zone: ZoneInfo
    mark: str
    order: str

    def movement(self, record: Mapping[str, str]) -> Movement:
        cell = {key: record.get(heading, "") if heading else "" for key, heading in self.columns.items()}
        amount, fee, net = (self._figure(cell[key]) for key in ("amount", "fee", "net"))
        # Exports disagree on the sign of the fee.
        if abs(amount - net) != abs(fee):
            raise ValueError(f"{amount} less a fee of {abs(fee)} isn't {net}")
        if not re.fullmatch(r"txn_[A-Za-z0-9]+", cell["id"]):
            raise ValueError(f"“{cell['id'][:40]}” isn't a balance transaction's ID")
        if self.columns["created"].endswith("_utc") and ":" not in cell["created"] and str(self.zone) != "UTC":
            raise ValueError(f"“{cell['created'][:40]}” has no time of day, which decides its date in {self.zone}")
        category = _CATEGORY_OF_TYPE.get(cell["category"], cell["category"])
        if category == "adjustment" and cell["source"].startswith(("dp_", "du_")):
            category = "dispute" if amount < 0 else "dispute_reversal"
        keys = ((_METADATA.fullmatch(heading), value) for heading, value in record.items() if value)
        return Movement(
            id=cell["id"],
            created=self._moment(cell["created"], self.columns["created"]),
            category=category,
            amount=amount,
            fee=amount - net,
            currency=cell["currency"].upper(),
            source=cell["source"],
            payer=Payer(cell["name"], cell["email"]),
            numbers=numbers_in({key[key.lastgroup or 0]: value for key, value in keys if key}),
            mentions=mentions_in(cell["description"]),
        )

    def arrival(self, record: Mapping[str, str]) -> date:
        """The day is a midnight in UTC, which an export in another zone shows as some other hour."""
        text = record.get(self.columns["arrival"], "")
        moment = self._moment(text, self.columns["arrival"])
        in_utc = moment.astimezone(UTC)
        return in_utc.date() if (in_utc.hour, in_utc.minute) == (0, 0) else moment.date()

    def _moment(self, text: str, heading: str) -> datetime:
        """Also as a spreadsheet saves it again, such as 5/31/26 2:05 PM."""
        try:
            moment = datetime.fromisoformat(text)
        except ValueError:
            if (day := written(text)) is None:
                raise ValueError(f"“{text[:40]}” isn't a time like 2026-05-31 14:05") from None
            clock = _CLOCK.search(text)
            moment = datetime.combine(day.day(self.order, "The export"), parse(clock[0]).time() if clock else time())
        is_in_utc = heading.endswith("_utc") and ":" in text
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC if is_in_utc else self.zone)

    def _figure(self, text: str) -> Decimal:
        if (found := figure(text)) is None or found.side:
            raise ValueError(f"“{text[:40]}” isn't an amount")
        return found.amount(self.mark, "The export")


def _plain(heading: object) -> str:
    return "_".join(re.findall(r"[a-z0-9]+", str(heading).lower()))
