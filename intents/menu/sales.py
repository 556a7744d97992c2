"""Sales besides the invoice: the estimate and the sales receipt, and sending or copying what is posted."""

from dataclasses import replace

from intents.declaration import Intent, Slot, phrases
from intents.menu.invoices import EXCHANGE_RATE, NEWCOMER, OPTIONAL_CUSTOMER, SALE_FORM, SALE_WORDS, SEND, swapping
from intents.menu.selector import DOC_AMOUNT, DOC_DATE, DOC_NUMBER, DOC_PARTY, DOC_RANK, DOC_TYPE
from intents.menu.slots import DATE, DUE, EMAIL, NAMED_TERMS, NOTES, OWN_NUMBER, TERMS, making
from intents.request import Kind

CUSTOMERS_RECORD = replace(DOC_PARTY, catalogs=("customer",))
_NEW_NUMBER = replace(OWN_NUMBER, cues=phrases("numbered, new number, invoice number, as number, reference"))
_EXPIRY = Slot(
    "expiry_date",
    Kind.DATE,
    phrases("""
    expires, expire, expiry, expiry date, expiring, expiration, expiration date, exp, valid, valid until, valid till,
    valid through, good until, good till, good through, good for
    """),
    also=(Kind.QUANTITY,),
    units=("day", "week", "month"),
)

ESTIMATE = Intent(
    "estimate",
    label="an estimate for a customer",
    about="quote a customer a price",
    verbs=(*making("estimate", "quote", "quotation"), "quoted"),
    slots=(*SALE_FORM, _EXPIRY, TERMS, SEND, *NEWCOMER),
    words=(*SALE_WORDS, "asked us"),
    examples=("estimate kestrel 20 hrs cfo advisory, valid until 7/15",),
)

INVOICE_ESTIMATE = Intent(
    "invoice_estimate",
    label="an invoice made from an estimate",
    about="turn an existing estimate into an invoice",
    verbs=phrases("estimate, quote, quotation, convert, turn"),
    slots=(
        Slot("invoicing", Kind.FLAG, phrases("invoice, bill"), required=True, repeats=True),
        *(DOC_NUMBER, CUSTOMERS_RECORD, DOC_RANK, replace(DOC_DATE, cues=("from",)), DOC_AMOUNT),
        *(DATE, DUE, TERMS, NAMED_TERMS, _NEW_NUMBER, EMAIL, EXCHANGE_RATE, SEND, *NOTES),
    ),
    words=phrases("into, from, per, make, create, raise, accepted, approved, signed, open, in full"),
    examples=("convert estimate 1001 to an invoice",),
    edits=True,
)

DEPOSIT_ACCOUNT = Slot(
    "account",
    Kind.NAME,
    phrases("to, into, in, account, deposit to, deposit into, deposited, deposited to, deposited into, paid into"),
    phrases("account"),
    bare=True,
    catalogs=("account",),
    traits=("bank", "undeposited", "asset"),
    avoid=("receivable", "fixed"),
)
_WALKED_IN = Slot("walk_in", Kind.FLAG, phrases("walk in, walkin, walk in customer"))
_NOBODY = phrases("no customer, over counter")
WALK_IN = replace(_WALKED_IN, cues=(*_WALKED_IN.cues, *_NOBODY))
TENDER = (
    Slot("method", Kind.NAME, phrases("via, method, using, in, by, with, to, on"), bare=True, catalogs=("method",)),
    Slot("by_card", Kind.FLAG, phrases("by card, by credit card, credit card, card, cc, debit card")),
    Slot("reference", Kind.NUMBER, phrases("check, check number, check no, reference, payment reference")),
)
_RECEIPT_NUMBER = replace(OWN_NUMBER, cues=phrases("#, number, no, numbered, document number"))

SALES_RECEIPT = Intent(
    "sales_receipt",
    label="a sale that was paid at once",
    about="a sale paid on the spot",
    verbs=(*making("sales receipt", "sale receipt", "sale"), *phrases("sr, sold, sell, rang up, ring up, receipt")),
    slots=(
        *swapping(SALE_FORM, OPTIONAL_CUSTOMER, _RECEIPT_NUMBER),
        DEPOSIT_ACCOUNT,
        *TENDER,
        SEND,
        *NEWCOMER,
        _WALKED_IN,
    ),
    words=(*SALE_WORDS, *_NOBODY, *phrases("paid, paid in full, on spot, paid on spot, who")),
    examples=("sales receipt priya 650 tax preparation into checking", "sold 2 label printers, cash"),
)

_DOCUMENT = (DOC_TYPE, DOC_NUMBER, DOC_DATE, DOC_AMOUNT, DOC_RANK)
SEND_DOCUMENT = Intent(
    "send",
    label="a posted invoice or estimate emailed to its customer",
    about="email an existing invoice or estimate",
    verbs=phrases("send, email, e mail, resend, re send, send out, send over, send off, send copy, email copy"),
    slots=(*swapping(_DOCUMENT, replace(DOC_NUMBER, repeats=True)), CUSTOMERS_RECORD, EMAIL),
    words=phrases("again, out, over, customer, copy, invoices"),
    examples=("send inv 1029",),
    edits=True,
)

COPY = Intent(
    "copy",
    label="a copy of an earlier transaction",
    about="repeat an earlier transaction on a new date",
    verbs=phrases("copy, make copy, duplicate, dup, dupe, clone, repeat, same as, same, rebill"),
    slots=(
        *_DOCUMENT,
        replace(DOC_PARTY, cues=(*DOC_PARTY.cues, "from")),
        Slot("billing", Kind.FLAG, phrases("bill, charge")),
        Slot("party", Kind.NAME, phrases("customer, vendor"), bare=True, catalogs=("customer", "vendor")),
        replace(DATE, cues=(*DATE.cues, "to", "new date", "date it")),
        Slot("amount", Kind.AMOUNT, phrases("for, at, amount, make it"), bare=True),
        Slot("period", Kind.PERIOD, phrases("for, to")),
        *(DUE, TERMS, NAMED_TERMS, _NEW_NUMBER, SEND, *NOTES),
    ),
    words=phrases("from, but, again, instead, over, this time, time, one"),
    examples=("copy 1029", "same as last invoice for zephyr dated 7/1"),
    edits=True,
)

INTENTS = (ESTIMATE, INVOICE_ESTIMATE, SALES_RECEIPT, SEND_DOCUMENT, COPY)
