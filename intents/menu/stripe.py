"""Stripe: booking its payouts, spreading an invoice's revenue, and questions."""

from intents.declaration import Intent, Slot, phrases
from intents.request import Kind
from intents.vocabulary import questions as words


def _meaning(**listed: str) -> dict[str, str]:
    return {phrase: meaning for meaning, text in listed.items() for phrase in phrases(text)}


# Alone, "stripe" is a vendor and part of accounts' names, so a verb always has a second word.
_NOUNS = _meaning(
    payouts="payout, payouts, pay out, pay outs, deposit, deposits, transfers",
    activity="activity, transactions, txns",
    charges="charge, charges, payments",
    invoices="invoice, invoices",
    subscriptions="subscription, subscriptions, subs",
    refunds="refunds",
    disputes="dispute, disputes, chargeback, chargebacks",
    balance="balance",
    check="reconciliation, recon, check, tie out",
)
_ONLY_STRIPES = phrases("payout, payouts, disputes, chargebacks")
TOPICS = {f"stripe {noun}": topic for noun, topic in _NOUNS.items()} | {noun: _NOUNS[noun] for noun in _ONLY_STRIPES}
TOPICS |= dict.fromkeys(
    phrases("""
    check stripe, reconcile stripe, tie out stripe, does stripe tie, stripe month end, stripe month end check,
    check stripe clearing,
    reconcile stripe clearing, tie out stripe clearing, does stripe clearing tie, stripe clearing check,
    stripe clearing vs stripe, stripe clearing against stripe, stripe clearing match stripe,
    why is stripe clearing off, why is stripe off
    """),
    "check",
)
# "acme's charges in stripe" has its noun apart from its verb.
IN_STRIPE = phrases("in stripe, on stripe, from stripe, at stripe, through stripe, via stripe")
LOOSE_TOPICS = {noun: topic for noun, topic in _NOUNS.items() if topic != "check"} | {"pay": "charges"}
FILTERS = _meaning(
    unbooked="unbooked, unrecorded, missing, need booking, needs booking, to book, left to book, to be booked,"
    "need to book, havent we booked, didnt we book",
    booked="booked, recorded, entered, posted",
    negation="not, arent, isnt, havent, hasnt, werent, wasnt, didnt",
    failed="failed, declined",
    pending="pending, in transit, upcoming, next",
    paid="paid, successful",
    open="open, unpaid, outstanding",
    active="active",
    canceled="canceled, cancelled",
    won="won",
    lost="lost",
)
BOOKING = phrases("book, record, log, enter, post, import, sync, catch up, stage, bring in, pull in, reverse")
LATEST = phrases("last, latest, most recent, newest")
FROM_FILE = phrases("file, export, csv, report, attachment, upload")

_NUMBER = Slot("number", Kind.NUMBER, phrases("#, number"), bare=True, repeats=True, follows_verb=True)
_DATES = Slot("date", Kind.DATE, (*words.EDGES, "from", "dated"), bare=True, repeats=True, also=(Kind.PERIOD,))
_LATEST = Slot("latest", Kind.FLAG, LATEST)

BOOK = Intent(
    "stripe_book",
    label="a booking of Stripe's payouts",
    about="book Stripe payouts",
    verbs=(*(verb for verb, topic in TOPICS.items() if topic in ("payouts", "activity")), "stripe export"),
    slots=(
        Slot("action", Kind.FLAG, BOOKING, required=True),
        Slot("every", Kind.FLAG, phrases("all, every, unbooked, outstanding, remaining, missing"), repeats=True),
        Slot("kind", Kind.FLAG, phrases("failed, manual, instant")),
        Slot("file", Kind.FLAG, FROM_FILE, repeats=True),
        *(_NUMBER, _DATES, _LATEST),
    ),
    words=(*IN_STRIPE, *phrases("from, this, that, these, attached, arrived, arriving")),
    examples=("book yesterday's stripe payout", "book may's stripe payouts", "book stripe activity for may"),
)
SCHEDULE = Intent(
    "stripe_schedule",
    label="a revenue schedule from a Stripe invoice",
    about="rev rec from a Stripe invoice",
    verbs=("stripe invoice",),
    slots=(
        Slot(
            "action",
            Kind.FLAG,
            phrases("rev rec, revrec, recognize, recognise, revenue recognition, schedule, spread, defer, amortize"),
            required=True,
            repeats=True,
        ),
        Slot("number", Kind.NUMBER, phrases("#, number, stripe invoice"), bare=True, follows_verb=True),
    ),
    words=phrases("set up, setup, create, make, build, do, revenue, rev, from, over, service period, service periods"),
    examples=("set up rev rec for stripe invoice ACME-0007",),
)
ASK = Intent(
    "stripe_ask",
    label="a question about Stripe",
    about="ask about Stripe, or reconcile it",
    verbs=(*TOPICS, *IN_STRIPE),
    slots=(
        Slot("topic", Kind.FLAG, (*LOOSE_TOPICS, *FILTERS), repeats=True),
        Slot("customer", Kind.NAME, phrases("customer"), bare=True, catalogs=("customer",)),
        *(_NUMBER, _DATES, _LATEST),
    ),
    words=(
        *words.LISTING,
        *phrases(
            "did we book, did i book, how much, how many, total, from, get, got, recent, out, month end, when, details"
        ),
    ),
    reads=True,
    not_filler=BOOKING,
    examples=("which stripe payouts aren't booked yet?", "stripe charges for kestrel", "check stripe for may"),
)

INTENTS = (BOOK, SCHEDULE, ASK)
