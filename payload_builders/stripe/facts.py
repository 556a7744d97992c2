"""The facts that Stripe's builders ask for. `app.sources.providers.stripe` supplies them."""

from datetime import date
from decimal import Decimal
from typing import Any

from payload_builders.answers.asking import Days
from payload_builders.form import Form
from payload_builders.plan import Record
from payload_builders.stripe.objects import Activity, Listing, Movement, Payout

UNCONNECTED = (
    "This company has no Stripe connection. An admin can add one on the Sources page. "
    "To book payouts without one, attach Stripe's itemized payout reconciliation CSV."
)


def settings(form: Form) -> dict[str, str]:
    """What the Sources page holds: an account's ID for each role, the `zone`, and `connected` if there is a key."""
    return dict(_fact(form, "settings"))


def payout(form: Form, payout_id: str) -> Payout | None:
    found: Payout | None = _fact(form, "payout", payout=payout_id)
    return found


def payouts(form: Form, days: Days) -> tuple[Payout, ...]:
    """By arrival date, oldest first."""
    return tuple(_fact(form, "payouts", **_bounds(days)))


def members(form: Form, payout_id: str) -> tuple[Movement, ...]:
    """What an automatic payout pays out, oldest first, without its own row."""
    return tuple(_fact(form, "members", payout=payout_id))


def activity(form: Form, days: Days, zone: str, *, with_sales: bool) -> Activity:
    """Only `with_sales` do the rows have their tax, payer and invoice."""
    found: Activity = _fact(form, "sales" if with_sales else "activity", zone=zone, **_bounds(days))
    return found


def balance(form: Form) -> dict[str, dict[str, Decimal]]:
    """By currency, then "available" or "pending"."""
    return dict(_fact(form, "balance"))


def listing(form: Form, topic: str, days: Days, zone: str, customer: str = "") -> Listing:
    found: Listing = _fact(form, "listing", topic=topic, zone=zone, customer=customer, **_bounds(days))
    return found


def customers(form: Form, word: str, other_word: str, email: str) -> tuple[Record, ...]:
    return tuple(_fact(form, "customers", word=word, other_word=other_word, email=email))


def invoice(form: Form, id_or_number: str) -> Record | None:
    """With all of its lines, and its page as `url`."""
    found: Record | None = _fact(form, "invoice", invoice=id_or_number)
    return found


def _fact(form: Form, kind: str, **params: str) -> Any:
    return form.fact(f"stripe_{kind}", UNCONNECTED, **params)


def _bounds(days: Days) -> dict[str, str]:
    def text(day: date | None) -> str:
        return day.isoformat() if day else ""

    return {"first": text(days.first), "last": text(days.last)}
