"""What takes a sale back: the credit memo, the refund and the write-off."""

from dataclasses import replace

from intents.declaration import Intent, Slot, phrases
from intents.menu.invoices import OPTIONAL_CUSTOMER, SALE_FORM, SALE_WORDS, swapping
from intents.menu.sales import CUSTOMERS_RECORD, DEPOSIT_ACCOUNT, TENDER, WALK_IN
from intents.menu.selector import DOC_DATE, DOC_NUMBER, DOC_RANK, DOC_TYPE
from intents.menu.slots import CLASS, CUSTOMER, DATE, ITEM, NOTES, making
from intents.request import Kind

_CREDIT_NOUNS = phrases("credit memo, credit note, cm, credit")
_EXISTING_CUSTOMER = replace(CUSTOMER, may_create=False)
_AMOUNT = Slot("amount", Kind.AMOUNT, bare=True)
_ONTO = phrases("against, to, on, for, off, re, apply to, applied to, apply it to, apply against, apply it against")
_INVOICE = Slot("invoice", Kind.NUMBER, ("invoice", *_ONTO, *(f"{cue} invoice" for cue in _ONTO)))
_APPLY = Slot(
    "apply",
    Kind.FLAG,
    phrases("apply it, and apply, against their invoice, against open invoice, against their open invoice"),
)

CREDIT_MEMO = Intent(
    "credit_memo",
    label="a credit memo for a customer",
    about="credit a customer, perhaps against an invoice",
    verbs=(*making(*_CREDIT_NOUNS), *phrases("credited, credit back, customer credit, returned")),
    slots=(*swapping(SALE_FORM, _EXISTING_CUSTOMER), _INVOICE, _APPLY),
    words=(*SALE_WORDS, "gave", "issued"),
    examples=("credit memo halvorsen 1 hr cfo advisory", "credit kestrel 275 cfo advisory against 1029"),
)

APPLY_CREDIT = Intent(
    "apply_credit",
    label="a customer's credit applied to an invoice",
    about="apply an existing credit memo to an invoice",
    verbs=phrases("apply, applied, use, offset, allocate"),
    slots=(
        Slot("credit", Kind.FLAG, (*_CREDIT_NOUNS, "credits", "credit balance"), repeats=True),
        Slot("credit_memo", Kind.NUMBER, _CREDIT_NOUNS, bare=True),
        _INVOICE,
        replace(OPTIONAL_CUSTOMER, cues=("customer",), fans_out=False, may_create=False),
        _AMOUNT,
        DATE,
        *NOTES,
    ),
    words=phrases("open, unused, existing, outstanding, invoice, against, from"),
    examples=("apply kestrel's credit to 1029",),
)

OVERPAID = phrases("overpayment, over payment, overpaid, over paid, double payment, duplicate payment, paid twice")
RETURNED = phrases("return, returns")
REFUND = Intent(
    "refund",
    label="a refund paid to a customer",
    about="pay a customer back: return, overpayment or credit",
    verbs=(*making("refund", "refund receipt"), *phrases("refunded, returned")),
    slots=(
        *swapping(SALE_FORM, replace(_EXISTING_CUSTOMER, required=False), replace(ITEM, required=False)),
        replace(
            DEPOSIT_ACCOUNT, cues=phrases("from, out of, paid from, account"), traits=("bank", "card", "undeposited")
        ),
        Slot("reason", Kind.FLAG, (*OVERPAID, *RETURNED, *_CREDIT_NOUNS, "credit balance"), repeats=True),
        Slot("credit_memo", Kind.NUMBER, _CREDIT_NOUNS),
        _INVOICE,
        WALK_IN,
        *TENDER,
    ),
    words=(*SALE_WORDS, "gave", "issued", "unused", "back"),
    examples=("refund tidewater 1 x document scanner from checking",),
)

WRITE_OFF = Intent(
    "write_off",
    label="an invoice written off as bad debt",
    about="write an invoice off as bad debt",
    verbs=phrases("write off, writeoff, wrote off, written off, write, bad debt, without"),
    slots=(
        replace(DOC_TYPE, cues=("invoice",)),
        replace(DOC_NUMBER, repeats=True),
        CUSTOMERS_RECORD,
        DOC_DATE,
        DOC_RANK,
        Slot("all", Kind.FLAG, phrases("all, everything, all invoices, all open invoices, both, both invoices")),
        Slot("off", Kind.FLAG, ("off",)),
        _AMOUNT,
        DATE,
        replace(CLASS, line=False, trailing=None),
        *NOTES,
    ),
    words=phrases("""
    bad debts, bad debt expense, uncollectible, uncollectable, balance,
    rest, remainder, remaining, open, outstanding, unpaid, owes, invoices
    """),
    examples=("write off 1008", "write off 200 of invoice 1005 as of 5/31"),
)

INTENTS = (CREDIT_MEMO, APPLY_CREDIT, REFUND, WRITE_OFF)
