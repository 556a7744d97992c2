"""A customer's payment, and one that the bank sent back."""

from intents.declaration import Intent, Slot, phrases
from intents.menu.costs import BY_BANK
from intents.menu.expenses import AMOUNT, APPLYING, OF_PERIOD, PART, SETTLES
from intents.menu.invoices import PAYMENT_RATE
from intents.menu.slots import DATE, NOTES, TAX_INCLUDED
from intents.request import Kind

# The customer must stand before these, or after "from" or "by".
THEY_PAID = phrases(
    "paid, pif, paid off, paid up, overpaid, pays, settled, sent, sent in, wired, transfer, transferred, zelled, mailed"
)
HELD = phrases("deposit, retainer, advance, prepayment, prepaid, down payment, advance payment, in advance, on account")
UNAPPLIED = phrases("unapplied, leave unapplied, leave it unapplied, dont apply, dont apply it, as credit")
# These say only that money moved, and not which way.
EITHER_WAY = phrases("payment, made payment, check, ach, wire, eft, zelle")
DEPOSITING = phrases("deposit, deposited")

PAYER = Slot("customer", Kind.NAME, phrases("customer, from, by, for"), bare=True, catalogs=("customer",))
RECEIVING = Slot(
    "account",
    Kind.NAME,
    phrases("""
    to, into, in, deposit to, deposit into, deposited to, deposited into, deposited in, deposit it to,
    deposit it into, went to, went into, put it in, put it into, landed in, hit, directly to, directly into, direct to
    """),
    phrases("account"),
    bare=True,
    catalogs=("account",),
    traits=("bank", "undeposited"),
)
METHOD = Slot("method", Kind.NAME, phrases("method, via, by, with"), bare=True, catalogs=("method",))
HOW_RECEIVED = Slot(
    "how",
    Kind.FLAG,
    (*BY_BANK, *phrases("check, cash, card, credit card, cc, amex, american express, venmo, paypal, money order")),
)
CHECK_NUMBER = Slot("number", Kind.NUMBER, phrases("check, #, number, no, reference, confirmation, conf"))

PAYMENT = Intent(
    "payment",
    label="a payment from a customer",
    about="a customer paid us",
    verbs=(
        *THEY_PAID,
        *EITHER_WAY,
        *DEPOSITING,
        *phrases("""
        received, receive, apply, got, collected, came in, paid us, paid me, sent us, sent me, wired us, gave us,
        gave me, dropped off, got paid, customer payment, retainer from, advance from, prepayment
        """),
    ),
    slots=(
        *(
            PAYER,
            AMOUNT,
            Slot(
                "invoice",
                Kind.NUMBER,
                phrases("invoice, invoices, reference, rest of"),
                bare=True,
                repeats=True,
                settles="Invoice",
            ),
        ),
        *(PART, SETTLES, OF_PERIOD, Slot("held", Kind.FLAG, HELD + UNAPPLIED, repeats=True)),
        *(METHOD, HOW_RECEIVED, CHECK_NUMBER, RECEIVING, DATE, PAYMENT_RATE, *NOTES),
    ),
    words=(
        *APPLYING,
        *TAX_INCLUDED,
        *phrases(
            "invoice, via, online, overdue, outstanding, this, went, came, arrived, landed, only, with one, in one"
        ),
    ),
    examples=(
        "rcvd 500 from foxglove check #3318 6/12",
        "mark 1029 paid",
        "ironwood paid 1,912.50 ach for 1015 and 1027, into checking",
    ),
)

BOUNCED_CHECK = Intent(
    "bounced_check",
    label="a bounced check",
    about="a customer's deposited payment bounced",
    verbs=phrases("""
    bounced, bounce, nsf, returned check, returned payment, check returned, check was returned, payment was returned,
    payment returned, came back, dishonored, dishonoured, insufficient funds
    """),
    slots=(
        PAYER,
        Slot("number", Kind.NUMBER, CHECK_NUMBER.cues, bare=True, follows_verb=True),
        AMOUNT,
        Slot(
            "fee",
            Kind.AMOUNT,
            phrases("fee, bank fee, nsf fee, bank charge, bank charged, bank charged us"),
            phrases("fee, bank fee, nsf fee, bank charge"),
        ),
        Slot("account", Kind.NAME, phrases("from, out of"), bare=True, catalogs=("account",), traits=("bank",)),
        DATE,
        *NOTES,
    ),
    words=phrases("""
    check, payment, ach, that, bank, back, pulled, pulled it, took, took it, reversed, reversed it, returned, unpaid,
    mark
    """),
    examples=("o'malley's check 5120 bounced 6/12, bank fee 25",),
)

INTENTS = (PAYMENT, BOUNCED_CHECK)
