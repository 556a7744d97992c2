"""Lists Stripe's charges, invoices, subscriptions, refunds and disputes, for everyone or for one customer."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from intents.menu import LEXICON
from intents.request import Value
from intents.tokens import words_of
from payload_builders.answers.asking import Days
from payload_builders.answers.tables import counted, cut, cut_note, spell_sums
from payload_builders.form import Form
from payload_builders.outcomes import Refuse
from payload_builders.plan import Answer, Record, Row, Table
from payload_builders.records import dig
from payload_builders.stripe import facts
from payload_builders.stripe.accounts import zone_of
from payload_builders.stripe.objects import Payer, expanded, instant, major, payer_of
from payload_builders.stripe.questions import RECENT_DAYS, without_home_currency
from payload_builders.wording import listed, spell_day, spell_money

_MOST_CUSTOMERS = 5
_LONGEST_TEXT = 120


@dataclass(frozen=True)
class Topic:
    """`statuses` are what each filter keeps, and `void` those that count in no total unless asked for."""

    noun: str
    amount: Callable[[Record], int]
    about: Callable[[Record, ZoneInfo], str]
    statuses: Mapping[str, tuple[str, ...]]
    void: tuple[str, ...] = ()


def _plans(subscription: Record, zone: ZoneInfo) -> str:
    def plan(item: Record) -> str:
        every = dig(item, "price", "recurring") or {}
        interval = counted(every.get("interval_count", 1), every.get("interval", "period")).removeprefix("1 ")
        ends = spell_day(_day(item["current_period_end"], zone))
        return f"{item['price'].get('nickname') or 'Billed'} every {interval}, until {ends}"

    return "; ".join(map(plan, subscription["items"]["data"]))


def _price(subscription: Record) -> int:
    return sum((one["price"].get("unit_amount") or 0) * one.get("quantity", 1) for one in subscription["items"]["data"])


def _charge_about(charge: Record, _zone: ZoneInfo) -> str:
    back = spell_money(major(charge["amount_refunded"], charge["currency"]), charge["currency"].upper())
    notes = (charge["amount_refunded"] and f"{back} refunded", charge["disputed"] and "disputed", charge["description"])
    return "; ".join(filter(None, notes))


def _reason(one: Record, _zone: ZoneInfo) -> str:
    return str(one.get("reason") or "").replace("_", " ")


_RESULTS = {"paid": ("succeeded",), "failed": ("failed",), "pending": ("pending",)}
_UNDECIDED = ("needs_response", "under_review")
TOPICS = {
    "charges": Topic("charge", lambda one: one["amount"], _charge_about, _RESULTS, ("failed",)),
    "refunds": Topic("refund", lambda one: one["amount"], _reason, _RESULTS, ("failed", "canceled")),
    "disputes": Topic(
        "dispute",
        lambda one: one["amount"],
        _reason,
        {
            "open": tuple(f"{stage}{state}" for stage in ("", "warning_", "appeal_") for state in _UNDECIDED),
            "won": ("won",),
            "lost": ("lost",),
        },
    ),
    "invoices": Topic(
        "invoice",
        lambda one: one["total"],
        lambda one, _zone: one.get("number") or "",
        {"open": ("open",), "paid": ("paid",)},
        ("draft", "void"),
    ),
    "subscriptions": Topic(
        "subscription",
        _price,
        _plans,
        {"active": ("active", "trialing"), "canceled": ("canceled",), "open": ("past_due", "unpaid")},
    ),
}


def listing(form: Form, name: str, days: Days, filters: set[str]) -> Answer:
    topic, zone, typed = TOPICS[name], zone_of(form), form.value("customer")
    customers = _customers(form, typed) if typed else {}
    if not days and not typed and name != "subscriptions" and "open" not in filters:
        days = Days(form.today - timedelta(days=RECENT_DAYS))
    # Stripe can't list refunds or disputes by customer.
    asked = list(customers) if customers and name not in ("refunds", "disputes") else [""]
    fetched = [facts.listing(form, name, days, str(zone), customer) for customer in asked]
    found = [
        one
        for one in sorted((one for part in fetched for one in part.objects), key=lambda one: -one["created"])
        if all(one["status"] in topic.statuses[wanted] for wanted in filters)
        and (not customers or _customer_id(one) in customers)
    ]
    whose = f" for {listed(list(dict.fromkeys(customers.values())))}" if customers else ""
    text = f"Stripe has {counted(len(found), ' '.join([*sorted(filters), topic.noun]))}{whose}"
    text += f" {days}" if days else ""
    counting = [one for one in found if filters or one["status"] not in topic.void]
    if counting and name != "subscriptions":
        total = spell_sums(
            ((one["currency"], major(topic.amount(one), one["currency"])) for one in counting), form.books.home_currency
        )
        text += f", totalling {total}" + (f" without the {listed(topic.void)} ones" * (len(counting) < len(found)))
    text += "." + cut_note(len(found), "newest", "Name a customer or a shorter period.")
    if partial := next((part for part in fetched if not part.is_whole), None):
        text += f" Only the newest {len(partial.objects):,} {name} were read, so there may be more."
    rows = [
        Row(
            (
                *(_day(one["created"], zone), _payer(one).name or _payer(one).email),
                *(major(topic.amount(one), one["currency"]), one["currency"].upper()),
                *(one["status"].replace("_", " "), topic.about(one, zone)[:_LONGEST_TEXT]),
            )
        )
        for one in found
    ]
    table = without_home_currency(form, ("Date", "Customer", "Amount", "Currency", "Status", "About"), rows)
    return Answer(text, (cut(table),) if rows else ())


def one_invoice(form: Form, typed: str) -> Answer:
    invoice, zone = facts.invoice(form, typed), zone_of(form)
    if invoice is None:
        raise Refuse(f"Stripe has no invoice {typed}. `stripe invoices` lists their numbers.")
    currency = invoice["currency"].upper()
    rows = [
        Row(
            (
                (line.get("description") or "")[:_LONGEST_TEXT],
                *(_day(line["period"][end], zone) for end in ("start", "end")),
                major(line["amount"], currency),
            )
        )
        for line in invoice["lines"]
    ]
    text = (
        f"Stripe invoice {invoice.get('number') or invoice['id']} of {spell_day(_day(invoice['created'], zone))} is "
        f"{spell_money(major(invoice['total'], currency), currency, form.books.home_currency)}, "
        f"and is {invoice['status']}."
    )
    return Answer(text, (Table(("Line", "From", "To", "Amount"), tuple(rows), _payer(invoice).name),))


def _customers(form: Form, typed: Value) -> dict[str, str]:
    """Names by ID. Stripe's customers need not be in QuickBooks, but one that is can be found by its email too."""
    match = form.books.catalog.match(("customer",), words_of(typed.quote), None, LEXICON.reserved)
    known = match.entries[0].id if match and len(match.entries) == 1 and not typed.doubt else None
    record = form.books.get("Customer", typed.picked[1] if typed.picked else known) or {}
    own_name, email = record.get("DisplayName", ""), dig(record, "PrimaryEmailAddr", "Address") or ""
    wanted = [word.removesuffix("'s") for word in words_of(typed.quote)]

    def fits(one: Record) -> bool:
        words = words_of(one.get("name") or one.get("email") or "")
        is_own = (bool(own_name) and words == words_of(own_name)) or (bool(email) and one.get("email") == email)
        return is_own or all(any(word.startswith(part) for word in words) for part in wanted)

    word, other = (max(re.findall(r"\w+", text), key=len, default="") for text in (typed.quote, own_name))
    near = facts.customers(form, word, other, email)
    found = {one["id"]: one.get("name") or one["email"] for one in near if fits(one)}
    if not found or len(found) > _MOST_CUSTOMERS:
        how_many = f"{len(found)} customers that fit" if found else "no customer called"
        raise Refuse(f"Stripe has {how_many} “{typed.quote}”. Type the name as it is in Stripe.")
    return found


def _customer_id(one: Record) -> str | None:
    customer = (expanded(one.get("charge")) or one).get("customer")
    return expanded(customer).get("id") or customer if customer else None


def _payer(one: Record) -> Payer:
    if one["object"] == "invoice":
        return Payer(one.get("customer_name") or "", one.get("customer_email") or "")
    return payer_of(expanded(one.get("charge")) or one)


def _day(stamp: int, zone: ZoneInfo) -> date:
    return instant(stamp).astimezone(zone).date()
