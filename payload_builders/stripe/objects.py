"""What builders know of Stripe, whether it came from the API or from an export. Amounts are in major units."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, tzinfo
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from payload_builders.plan import Record
from payload_builders.records import dig

ZERO = Decimal(0)
# ISK and UGX have no decimals either, but Stripe sends them in hundredths.
_PLACES = dict.fromkeys("BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF".split(), 0)  # noqa: SIM905
_PLACES |= dict.fromkeys(("BHD", "JOD", "KWD", "OMR", "TND"), 3)
_INVOICE_KEY = re.compile(r"(quickbooks|qbo?)?(invoice|doc)(number|num|no|id)?")
_INVOICE_MENTION = re.compile(r"\binv(?:oice)?\b[ .:#-]*(?:(?:no|number)\b[ .:#]*)?([\w/-]{1,21})", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Payer:
    name: str = ""
    email: str = ""


@dataclass(frozen=True, slots=True)
class Movement:
    """A balance transaction. `tax` is the sales tax inside `amount`, with its sign.

    `numbers` are invoice numbers that the charge states in a field, and `mentions` those in its description.
    `original` is the ID of the row of the charge that this one gives back.
    """

    id: str
    created: datetime
    category: str
    amount: Decimal
    fee: Decimal
    currency: str
    source: str = ""
    tax: Decimal = ZERO
    payer: Payer = Payer()
    numbers: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()
    original: str = ""

    @property
    def net(self) -> Decimal:
        return self.amount - self.fee

    @property
    def is_payout(self) -> bool:
        """Such a row is booked with its own payout, whichever payout lists it."""
        return self.category in ("payout", "payout_reversal")

    def day(self, zone: tzinfo) -> date:
        return self.created.astimezone(zone).date()


@dataclass(frozen=True)
class Payout:
    """A negative one debits the bank. `fee` is its own, as for an instant payout, less any given back."""

    id: str
    amount: Decimal
    currency: str
    created: datetime
    arrival: date
    status: str = "paid"
    is_automatic: bool = True
    is_itemized: bool = True
    fee: Decimal = ZERO
    failed_at: datetime | None = None
    url: str = ""

    @property
    def has_failed(self) -> bool:
        return self.status in ("failed", "canceled")


@dataclass(frozen=True)
class Activity:
    """The movements of a period, as they stood at the moment `as_of`."""

    rows: tuple[Movement, ...]
    as_of: datetime
    url: str = ""


@dataclass(frozen=True)
class Listing:
    """Stripe's own objects, newest first. Unless `is_whole`, older ones were left out."""

    objects: tuple[Record, ...]
    is_whole: bool = True


def major(minor: int | None, currency: str) -> Decimal:
    return Decimal(minor or 0).scaleb(-_PLACES.get(currency.upper(), 2))


def instant(stamp: int) -> datetime:
    return datetime.fromtimestamp(stamp, UTC)


def expanded(field: Any) -> Record:
    """A field that holds an object if it was expanded, and otherwise an ID or nothing."""
    return field if isinstance(field, dict) else {}


def payout_of(payout: Record, url: str = "") -> Payout:
    """The arrival date is a calendar day, encoded as midnight in UTC."""
    currency = payout["currency"].upper()
    own, failure = expanded(payout.get("balance_transaction")), expanded(payout.get("failure_balance_transaction"))
    return Payout(
        id=payout["id"],
        amount=major(payout["amount"], currency),
        currency=currency,
        created=instant(payout["created"]),
        arrival=instant(payout["arrival_date"]).date(),
        status=payout["status"],
        is_automatic=payout["automatic"] and payout["reconciliation_status"] != "not_applicable",
        is_itemized=payout["reconciliation_status"] == "completed",
        fee=major(own.get("fee", 0) + failure.get("fee", 0), currency),
        failed_at=instant(failure["created"]) if failure else None,
        url=url,
    )


def movement_of(row: Record) -> Movement:
    currency, source = row["currency"].upper(), expanded(row.get("source"))
    charge = expanded(source.get("charge")) or source
    is_held = row["type"].startswith("payout_minimum_balance")
    return Movement(
        id=row["id"],
        created=instant(row["created"]),
        category="risk_reserved_funds" if is_held else row["reporting_category"],
        amount=major(row["amount"], currency),
        fee=major(row["fee"], currency),
        currency=currency,
        source=source.get("id") or row.get("source") or "",
        payer=payer_of(charge),
        numbers=numbers_in(charge.get("metadata") or {}),
        mentions=mentions_in(charge.get("description") or ""),
        original=expanded(source.get("charge")).get("balance_transaction") or "",
    )


def payer_of(charge: Record) -> Payer:
    customer, billing = expanded(charge.get("customer")), charge.get("billing_details") or {}
    email = customer.get("email") or billing.get("email") or charge.get("receipt_email")
    return Payer(customer.get("name") or billing.get("name") or "", email or "")


def with_invoice(row: Movement, invoice: Record) -> Movement:
    tax = sum(one["amount"] for one in invoice.get("total_taxes") or ())
    return replace(
        _with_tax(row, tax, invoice["total"]),
        numbers=(*row.numbers, *invoice_numbers(invoice)),
        payer=Payer(row.payer.name or invoice.get("customer_name") or "", row.payer.email),
    )


def with_checkout(row: Movement, session: Record) -> Movement:
    return _with_tax(row, dig(session, "total_details", "amount_tax") or 0, session.get("amount_total") or 0)


def invoice_numbers(invoice: Record) -> tuple[str, ...]:
    return (*numbers_in(invoice.get("metadata") or {}), *filter(None, [invoice.get("number")]))


def numbers_in(metadata: Record) -> tuple[str, ...]:
    return tuple(
        number.strip().removeprefix("#")
        for key, number in metadata.items()
        if number and _INVOICE_KEY.fullmatch(re.sub(r"[^a-z]", "", key.lower()))
    )


def mentions_in(description: str) -> tuple[str, ...]:
    """Both spellings of "INV-1031", since either may be the number."""
    return tuple(one for match in _INVOICE_MENTION.finditer(description) for one in (match[1], match[0]))


def _with_tax(row: Movement, tax: int, total: int) -> Movement:
    """A share, since the row may be part of the sale, or in another currency than the sale."""
    if not tax or not total:
        return row
    smallest = max(major(1, row.currency), Decimal("0.01"))
    return replace(row, tax=(row.amount * tax / total).quantize(smallest, ROUND_HALF_UP))
