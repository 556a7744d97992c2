"""Billing from contracts, recognizing their revenue, and asking about them."""

from dataclasses import replace

from intents.declaration import Intent, Slot, phrases
from intents.menu.sheets import ANSWER, PERIOD
from intents.menu.slots import NOTES, making
from intents.request import Kind

_CONTRACTS = phrases("contract, contracts, per contract, contract billing, agreement, agreements")
_AROUND = phrases("per, as per, under, according to, based on, from, all, every, each, active, run, do, that")
BILLING = (*making("invoice", "invoices"), *phrases("bill, charge, billing, run billing"))
UNBILLED = (
    *phrases("unbilled, uninvoiced, missed, missing, left to bill, to bill, need billing, due to bill, did we miss"),
    *(
        f"{no} {verb}"
        for no in phrases("""
        not, not yet, werent, wasnt, arent, isnt, havent been, hasnt been, not been, havent we, didnt we, didnt get
        """)
        for verb in phrases("billed, invoiced, bill, invoice")
    ),
)
_CUSTOMER = Slot("customer", Kind.NAME, phrases("customer"), bare=True, catalogs=("customer",))
_ITEM = Slot("item", Kind.NAME, phrases("item, product"), bare=True, catalogs=("item",))

BILL_CONTRACTS = Intent(
    "bill_contracts",
    label="invoices from contracts",
    about="invoice per contract",
    verbs=_CONTRACTS,
    slots=(
        Slot("action", Kind.FLAG, BILLING, required=True, repeats=True),
        *(replace(_CUSTOMER, repeats=True), _ITEM, PERIOD, ANSWER, *NOTES),
        Slot("send", Kind.FLAG, phrases("send, email, send out")),
        Slot("date", Kind.DATE, phrases("dated, date, on, as of")),
    ),
    words=(*_AROUND, *phrases("unbilled, remaining, everyone")),
    examples=("inv kestrel per contract for june", "bill all contracts for june"),
)
RECOGNIZE_CONTRACT = Intent(
    "recognize_contract",
    label="a contract's revenue schedule",
    about="a contract's revenue schedule",
    verbs=_CONTRACTS,
    slots=(
        Slot(
            "action",
            Kind.FLAG,
            phrases(
                "rev rec, revrec, revenue recognition, recognize, recognise, recognition, revenue schedule, "
                "deferred rev, defer"
            ),
            required=True,
        ),
        *(replace(_CUSTOMER, required=True), _ITEM, ANSWER, *NOTES),
    ),
    words=(*_AROUND, *phrases("set up, setup, create, make, build, schedule, revenue, monthly")),
    examples=("set up rev rec for the kestrel contract",),
)
CONTRACTS = Intent(
    "contracts",
    label="a question about contracts",
    about="list contracts, or unbilled ones",
    verbs=_CONTRACTS,
    slots=(
        Slot("topic", Kind.FLAG, (*UNBILLED, *phrases("billed, invoiced, bill, invoice"))),
        Slot("ending", Kind.FLAG, phrases("end, ends, ending, expire, expires, expiring, up for renewal")),
        *(_CUSTOMER, PERIOD),
    ),
    words=phrases(
        "show, list, see, view, every, active, how much, how many, when, say, says, terms, amount, price, "
        "get, per, under"
    ),
    reads=True,
    examples=("which contracts weren't billed in may?", "show kestrel's contract", "list contracts"),
)

INTENTS = (BILL_CONTRACTS, RECOGNIZE_CONTRACT, CONTRACTS)
