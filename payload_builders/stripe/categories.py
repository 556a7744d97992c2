"""Where each of Stripe's reporting categories is booked. Any other stops the booking, for a person to look at."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from payload_builders.answers.tables import counted
from payload_builders.stripe.objects import Movement
from payload_builders.wording import listed, spell_money

# The account's role, and what one row is called.
CATEGORIES = {
    "charge": ("sales", "charge"),
    "charge_failure": ("sales", "bounced payment"),
    "partial_capture_reversal": ("sales", "uncaptured amount"),
    "refund": ("refunds", "refund"),
    "refund_failure": ("refunds", "failed refund"),
    "dispute": ("disputes", "dispute"),
    "dispute_reversal": ("disputes", "won dispute"),
    "fee": ("fees", "service fee"),
    "network_cost": ("fees", "network cost"),
    "tax": ("fees", "fee tax charge"),
    "contribution": ("fees", "Climate contribution"),
    "climate_order_purchase": ("fees", "Climate order"),
    "climate_order_refund": ("fees", "Climate order refund"),
    "risk_reserved_funds": ("reserve", "reserve movement"),
    "connect_reserved_funds": ("reserve", "reserve movement"),
    "financing_payout": ("loan", "loan advance"),
    "financing_payout_reversal": ("loan", "reversed loan advance"),
    "financing_paydown": ("loan", "loan paydown"),
    "financing_paydown_reversal": ("loan", "reversed loan paydown"),
    "topup": ("bank", "top-up"),
    "topup_reversal": ("bank", "reversed top-up"),
}
# A customer's money, of which part may be sales tax.
TAXED = frozenset(name for name, (role, _) in CATEGORIES.items() if role in ("sales", "refunds"))


def roles_for(rows: Iterable[Movement]) -> set[str]:
    roles = set()
    for row in rows:
        if not row.is_payout:
            roles |= {CATEGORIES[row.category][0], *(["fees"] if row.fee else []), *(["tax"] if row.tax else [])}
    return roles


def why_unbookable(rows: Sequence[Movement], currency: str) -> str | None:
    """Finishes a sentence about the rows' payout or period."""
    unknown: dict[str, list[Movement]] = defaultdict(list)
    for row in rows:
        if row.currency != currency:
            return f"has a row in {row.currency} ({row.id}), and these books are kept in {currency}"
        if row.amount % Decimal("0.01") or row.fee % Decimal("0.01"):
            return f"has an amount with three decimals ({row.id}), and QuickBooks keeps two"
        if row.category not in CATEGORIES and not row.is_payout:
            unknown[row.category].append(row)
    parts = [
        f"{spell_money(sum((row.net for row in found), Decimal(0)), currency)} of “{category}” "
        f"({counted(len(found), 'row')}, such as {found[0].id})"
        for category, found in unknown.items()
    ]
    return f"has {listed(parts)}, which I have no account for" if parts else None
