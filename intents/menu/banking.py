"""Deposits, and transfers between the company's own accounts."""

from dataclasses import replace

from intents.declaration import Intent, Slot, phrases
from intents.menu.expenses import AMOUNT, PAID
from intents.menu.slots import CLASS, DATE, DESCRIPTION, LOCATION, NOTES, PERIOD
from intents.request import Kind
from intents.vocabulary.english import OWN_METHOD

_DEPOSITED = phrases(
    "deposit, deposited, dep, bank deposit, clear undeposited funds, make deposit, made deposit, create deposit, banked"
)
INTO = Slot(
    "to",
    Kind.NAME,
    phrases("to, into, in, at, on"),
    phrases("account"),
    bare=True,
    catalogs=("account",),
    traits=("bank",),
)

_EXCEPT = phrases("except, except for, excluding, other than, all but, leave out, take out, remove")
DEPOSIT = Intent(
    "deposit",
    label="a deposit of recorded payments",
    about="bank payments that are already recorded",
    verbs=_DEPOSITED,
    slots=(
        Slot("customer", Kind.NAME, phrases("from, for"), bare=True, repeats=True, catalogs=("customer",)),
        Slot(
            "number", Kind.NUMBER, phrases("check, checks, #, number, no"), bare=True, repeats=True, follows_verb=True
        ),
        Slot("except", Kind.NAME, _EXCEPT, repeats=True, catalogs=("customer",)),
        replace(AMOUNT, repeats=True),
        Slot("all", Kind.FLAG, phrases("all, everything, both, undeposited, undeposited funds"), repeats=True),
        *(INTO, DATE, LOCATION, *NOTES),
    ),
    words=phrases("payment, payments, check, checks, receipt, receipts, from, that, those, these, together, waiting"),
    examples=("deposit cafe ole and nunez payments to checking",),
)

CONTRIBUTED = phrases("""
    owner contribution, owners contribution, capital contribution, owner investment, owner contributed, owner put in,
    contributed, invested
""")
BORROWED = phrases("loan proceeds, borrowed")
EARNED = phrases("interest earned, earned interest, interest received, received interest, bank interest")
MONEY_IN = Intent(
    "money_in",
    label="a deposit of other money",
    about="deposit other money: interest, a loan, owner's capital",
    verbs=(*_DEPOSITED, *CONTRIBUTED, *BORROWED, *EARNED, *phrases("received, got, earned, came in")),
    slots=(
        Slot(
            "account",
            Kind.NAME,
            phrases("account, category, from, for, as, to, under, code to, put it under"),
            bare=True,
            catalogs=("account",),
            avoid=("bank", "card", "receivable", "payable", "undeposited"),
            line=True,
            anchor=True,
        ),
        Slot("amount", Kind.AMOUNT, phrases("amount"), bare=True, line=True),
        Slot("party", Kind.NAME, phrases("from"), bare=True, catalogs=("vendor", "customer", "employee")),
        *(DESCRIPTION, PERIOD, CLASS, INTO, DATE, LOCATION, *NOTES),
    ),
    words=phrases("that, proceeds"),
    examples=("deposit 5k owner's contributions to checking", "received 12.40 interest income into savings 5/31"),
)

MOVED = phrases("""
    transfer, transferred, make transfer, create transfer, bank transfer, move, moved, sweep, swept, wired, withdrew,
    withdraw, withdrawal
""")
CARD_PAID = (*PAID, *phrases("card payment, credit card payment, cc payment, pay down, paid down"))
_OWN_ACCOUNT = Slot(
    "from",
    Kind.NAME,
    phrases("from, out of, with, using"),
    phrases("account, card, credit card"),
    bare=True,
    required=True,
    catalogs=("account",),
    traits=("bank", "card", "asset", "liability", "equity"),
    avoid=("receivable", "payable", "undeposited", "fixed"),
)
TRANSFER = Intent(
    "transfer",
    label="a transfer between your accounts",
    about="move money between own accounts, or pay a card",
    verbs=(*MOVED, *CARD_PAID),
    slots=(
        _OWN_ACCOUNT,
        replace(_OWN_ACCOUNT, name="to", cues=phrases("to, into, over to, toward, towards, against, back to, >")),
        *(AMOUNT, DATE, *NOTES),
    ),
    words=(
        *phrases(
            "that, money, funds, over, bill, statement, balance, online, autopay, ach, made, did it, send it, via"
        ),
        OWN_METHOD,
    ),
    examples=("xfer 5k from savings to checking last friday", "paid amex 1,481.28 from checking"),
)

INTENTS = (DEPOSIT, MONEY_IN, TRANSFER)
