"""Questions about the books. They are answered at once, and stage nothing."""

from dataclasses import replace

from intents.declaration import Intent, Slot, phrases
from intents.menu.selector import NOUNS, RANKS
from intents.request import Kind
from intents.vocabulary import questions as words

_ASKING = (
    *words.LISTING,
    *phrases("""
    how much, when, whos, whether, check if, check whether, see if, tell me if, know if, get, got, from, up, out, total,
    amount, sitting, something, ever, can i, can i see, run, pull, report, summary, status, exactly, altogether,
    overall, before i head out, before i go, before i leave, to date, were at, going on, at all, any of, i forget,
    one, ones, everything, happened, need to know, want to know, like to know, let me see, could i get, could i see,
    go through, went through, why,
    on file, in system, i was wondering, wondering, just checking, these days, most, money, number
    """),
)
_DATES = Slot("date", Kind.DATE, (*words.EDGES, "from", "dated"), bare=True, repeats=True, also=(Kind.PERIOD,))
_YEAR = Slot("year", Kind.AMOUNT, bare=True)
_NUMBER = Slot(
    "record_number", Kind.NUMBER, phrases("#, number, no, numbered, reference"), bare=True, repeats=True, is_listed=True
)
_PARTY = Slot("party", Kind.NAME, bare=True, repeats=True, catalogs=("customer", "vendor"))
_CLASS = Slot("class", Kind.NAME, phrases("class"), phrases("class"), catalogs=("class",))
_LOCATION = Slot("location", Kind.NAME, phrases("location, department"), phrases("location"), catalogs=("location",))

BALANCE = Intent(
    "balance",
    label="a question about a balance",
    about="ask a balance, or who owes what",
    verbs=(
        *phrases("balance, balances, how much, receivables, payables, debtors, creditors"),
        *words.OWING,
        *(group for group in words.ACCOUNT_GROUPS if not group.endswith(("accounts", "cards"))),
    ),
    slots=(
        Slot("name", Kind.NAME, bare=True, repeats=True, catalogs=("customer", "vendor", "account")),
        Slot("topic", Kind.FLAG, (*words.OWING, *words.SIDES, *words.ACCOUNT_WORDS), repeats=True),
        Slot("amount", Kind.AMOUNT, tuple(words.BOUNDS), repeats=True),
        *(_DATES, _YEAR),
    ),
    words=(*_ASKING, *phrases("open, outstanding, left, remaining, due, unpaid, check, ending, closing, expense")),
    reads=True,
    examples=("kestrel balance", "what do we owe crane & whitlock?", "who owes us"),
)

FIND = Intent(
    "find",
    label="a search of the transactions",
    about="find, show or total transactions",
    verbs=(
        *(*words.LISTING, *words.SUMMING, *words.PLURALS, *words.ASKING_TOPICS, *words.OWING),
        *phrases("balance, left on, status, check if, check whether, tell me, whats due, customers, vendors, products"),
        *phrases("biggest, largest, oldest, open invoice, open bill"),
        *(f"{order} {noun}" for order in ("last", "latest") for noun in phrases("invoice, bill, payment, estimate")),
    ),
    slots=(
        Slot("topic", Kind.FLAG, (*NOUNS, *words.PLURALS, *words.TOPICS), repeats=True),
        *(_PARTY, _NUMBER, _DATES, _CLASS, _LOCATION),
        Slot("account", Kind.NAME, bare=True, repeats=True, catalogs=("account",)),
        Slot("paid_from", Kind.NAME, bare=True, catalogs=("account",), traits=("bank", "card")),
        Slot("item", Kind.NAME, phrases("item, product"), bare=True, catalogs=("item",)),
        Slot("amount", Kind.AMOUNT, tuple(words.BOUNDS), bare=True, repeats=True),
        Slot("days", Kind.QUANTITY, (*words.BOUNDS, "within", "next", "older than"), bare=True, units=("day", "week")),
        Slot("record_rank", Kind.FLAG, (*words.ORDERS, *RANKS, *(f"{rank} one" for rank in RANKS))),
        Slot("count", Kind.AMOUNT, tuple(words.ORDERS)),
        Slot("tag", Kind.TAG, phrases("tag, tagged"), bare=True),
        Slot("text", Kind.TEXT, phrases("memo")),
    ),
    words=(
        *_ASKING,
        *phrases(
            "how many, balance, time, lines, details, made, make, wrote, write, written, out of, into, due date, hit"
        ),
    ),
    reads=True,
    examples=(
        "open invoices ironwood",
        "show inv 1025",
        "how much did we spend at staples this year?",
        "sales by item",
    ),
)

REPORT = Intent(
    "report",
    label="a report",
    about="P&L, balance sheet, trial balance, aging, ledger",
    verbs=tuple(words.REPORTS),
    slots=(
        Slot("option", Kind.FLAG, (*words.AGING_SIDES, *words.COLUMNS, *words.BASES, *words.COMPARING), repeats=True),
        *(_DATES, replace(_YEAR, repeats=True), _PARTY, _CLASS, _LOCATION),
        Slot("account", Kind.NAME, bare=True, catalogs=("account",)),
    ),
    words=(*_ASKING, *phrases("statement, generate, print, doing, account")),
    reads=True,
    examples=("p&l may", "balance sheet as of 5/31", "a/r aging", "p&l by month"),
)

LOOK_UP = Intent(
    "look_up",
    label="a look at a list",
    about="list customers, vendors, items or accounts",
    verbs=(
        *(*words.LISTS, *words.LISTING),
        *(group for group in words.ACCOUNT_GROUPS if group.endswith(("accounts", "cards"))),
        *phrases("how much, details, info, contact info, contact details, in stock, on hand"),
        *words.CLOSING_DATE,
    ),
    slots=(
        Slot("name", Kind.NAME, bare=True, catalogs=("customer", "vendor", "item", "account")),
        Slot(
            "topic",
            Kind.FLAG,
            (*words.LISTS, *words.ACCOUNT_GROUPS, *words.DETAILS, *phrases("inactive, active, customer, vendor, item")),
            repeats=True,
        ),
    ),
    words=(*_ASKING, *phrases("how many, named, called, matching, set up")),
    reads=True,
    examples=("list vendors", "chart of accounts", "show kestrel email"),
)

INTENTS = (BALANCE, FIND, REPORT, LOOK_UP)
ABOUT_THE_BOOKS = frozenset(intent.name for intent in INTENTS)
