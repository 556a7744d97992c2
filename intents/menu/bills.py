"""A vendor's bill, and a vendor's credit."""

from dataclasses import replace

from intents.declaration import Intent, phrases
from intents.menu.costs import COST_LINE, COST_TOTAL, REFERENCE, VENDOR
from intents.menu.invoices import EXCHANGE_RATE
from intents.menu.slots import DATE, DUE, LOCATION, NAMED_TERMS, NOTES, TERMS

# Verbs that a sale uses too.
EITHER_WAY_BILL = phrases("bill, create bill, add bill, make bill, billed, invoice, invoiced")
EITHER_WAY_CREDIT = phrases("credit, credit memo, credit note, credited")

VENDORS_NUMBER = replace(
    REFERENCE,
    cues=phrases("#, number, no, reference, bill number, bill no, invoice, their invoice, their reference"),
)
_DOCUMENT = (VENDOR, *COST_LINE, COST_TOTAL, DATE, VENDORS_NUMBER, LOCATION, EXCHANGE_RATE, *NOTES)
BILL_SLOTS = (*_DOCUMENT, DUE, TERMS, NAMED_TERMS)
_ARRIVED = phrases("got, received, came in, arrived, that, heres, here is, add, we have, they gave us, gives us")

BILL = Intent(
    "bill",
    label="a bill from a vendor",
    about="enter a vendor's bill, to pay later",
    verbs=(
        *EITHER_WAY_BILL,
        *phrases("""
        bill from, invoice from, vendor bill, vendor invoice, purchase invoice, ap bill, ap invoice, enter bill,
        got bill, received bill, got invoice, received invoice, billed us, billed me, invoiced us, invoiced me,
        sent us bill, sent us invoice, sent bill, sent over bill, we owe, i owe
        """),
    ),
    slots=BILL_SLOTS,
    words=(*_ARRIVED, "unpaid", "on credit"),
    examples=(
        "bill from sparkle 350 office cleaning 6/12 ref SJ-906 due 6/26",
        "bill from amazon: 3 document scanners @ 205, 42.18 office supplies, net 30",
    ),
)
VENDOR_CREDIT = Intent(
    "vendor_credit",
    label="a credit from a vendor",
    about="enter a vendor's credit note",
    verbs=(
        *EITHER_WAY_CREDIT,
        *phrases("""
        vendor credit, vendor credit memo, vendor credit note, bill credit, credited us, gave us credit,
        issued us credit, sent us credit, sent us credit memo, sent us credit note
        """),
    ),
    slots=_DOCUMENT,
    words=(*_ARRIVED, "create"),
    examples=("vendor credit comcast 25 telephone ref CR-7",),
)

INTENTS = (BILL, VENDOR_CREDIT)
