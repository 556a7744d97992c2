"""A bill or a receipt that was attached as a file."""

from dataclasses import replace

from intents.declaration import Intent, phrases
from intents.menu.costs import COST_ACCOUNT, PAYING, VENDOR
from intents.menu.slots import DATE, NOTES, TOTAL

BILL_WORDS = ("bill", "bills", "invoice", "invoices")
RECEIPT_WORDS = ("receipt", "receipts")
_NOUNS = (*BILL_WORDS, *RECEIPT_WORDS, *phrases("document, documents, pdf, photo, scan"))

DOCUMENT = Intent(
    "document",
    label="the attached bill or receipt",
    about="enter the attached bill or receipt",
    verbs=(
        *(f"{pointer} {noun}" for pointer in ("attached", "read", "read this", "read these") for noun in _NOUNS),
        *(f"{noun} attached" for noun in _NOUNS),
    ),
    slots=(
        replace(VENDOR, required=False),
        replace(COST_ACCOUNT, catalogs=("account",), may_create=False, line=False, anchor=False),
        PAYING,
        DATE,
        replace(TOTAL, bare=True),
        *NOTES,
    ),
    words=phrases("read, add, this, these, import, upload, heres, here is, paid, attach"),
    is_shorthand_only=True,
    examples=("enter the attached bill", "read this receipt, office supplies, paid from checking"),
)

INTENTS = (DOCUMENT,)
