"""Money paid out, and money that a vendor gives back."""

from dataclasses import replace

from intents.declaration import Intent, Slot, phrases
from intents.menu.costs import COST_LINE, COST_TOTAL, HOW, PAYEE, PAYING, REFERENCE
from intents.menu.invoices import EXCHANGE_RATE, PAYMENT_RATE
from intents.menu.slots import DATE, LOCATION, NOTES
from intents.request import Kind

PAID = phrases("paid, pay, payment, made payment, make payment, paid off, pay off, paid out, settled, settle, remitted")
SENT = phrases("sent, wired, transfer, transferred, zelled, venmoed")
BY_CHECK = phrases("check, write check, wrote check, cut check, mailed check, sent check, issued check")
BOUGHT = phrases("""
    expense, exp, expensed, add expense, create expense, spent, spend, bought, buy, purchase, purchased, picked up,
    expenses :, ordered, card charge, credit card charge, cc charge, charged us, charged me, reimbursed, reimburse
""")
# These also describe a sale.
EITHER_WAY_CHARGE = phrases("charge, charged, receipt")
LOAN = phrases("loan payment, loan repayment, repaid, repay, mortgage payment")
DRAW = phrases("owner draw, owners draw, owner drawing, owner distribution, owner drew, owner took, draw, drew")
BANK_FEE = phrases("bank fee, bank charge, bank service charge, bank charged, bank charged us")

INTEREST_INCLUDED = phrases("including, of which, including interest, of which interest, including interest of")
INTEREST = Slot(
    "interest",
    Kind.AMOUNT,
    (*INTEREST_INCLUDED, "interest"),
    phrases(
        "interest, int, of it interest, of it is interest, of that is interest, of that was interest, "
        "of it was interest, of which is interest, is interest, was interest"
    ),
)
PRINCIPAL = Slot("principal", Kind.FLAG, phrases("principal, principal only, all principal, no interest"))
SALES_TAX = Slot("sales_tax", Kind.FLAG, phrases("sales tax, vat return, gst return, hst return"))
BILL_WORD = Slot("bill_word", Kind.FLAG, phrases("bill, invoice"))

EXPENSE = Intent(
    "expense",
    label="money paid out",
    about="money paid out: expense, check, loan, owner's draw",
    verbs=(*PAID, *SENT, *BY_CHECK, *BOUGHT, *EITHER_WAY_CHARGE, *LOAN, *DRAW, *BANK_FEE),
    slots=(
        *(PAYEE, *COST_LINE, COST_TOTAL, PAYING, HOW, REFERENCE, DATE),
        *(INTEREST, PRINCIPAL, SALES_TAX, BILL_WORD, LOCATION, EXCHANGE_RATE, *NOTES),
    ),
    words=phrases(
        "that, this, put, add, made, took, used, via, online, autopay, auto pay, business, company, went, came"
    ),
    examples=(
        "paid uber 27.40 travel amex 6/11",
        "expense amazon chase visa: 1,349 computer equipment, 42.18 office supplies",
        "paid bayline 950 equipment loan incl 125 interest, check 2047 from checking",
    ),
)

ALL_OPEN = phrases("""
    all, everything, all bills, all open bills, open bills, all invoices, all open invoices, open invoices, both,
    both bills, both invoices, bills, invoices, everything they owe, everything we owe, what they owe, what we owe,
    whole balance, full balance, entire balance, account in full, outstanding invoices, outstanding bills,
    all outstanding invoices
""")
IN_FULL = phrases(
    "in full, full, fully, balance, remaining, remaining balance, rest, remainder, outstanding balance, full amount"
)
IN_PART = phrases("partial, partially, part, partly, in part")
RANKED = {"oldest": 0, "older": 0, "earliest": 0, "latest": -1, "last": -1, "newest": -1, "most recent": -1}
OLDEST_FIRST = "oldest first"
SETTLES = Slot("settles", Kind.FLAG, (OLDEST_FIRST, *ALL_OPEN, *IN_FULL, *IN_PART, *RANKED), repeats=True)
AMOUNT = Slot("amount", Kind.AMOUNT, phrases("amount, total, totaling"), phrases("total"), bare=True)
PART = Slot("part", Kind.AMOUNT, after=phrases("on, to, for, toward, towards, against"), repeats=True)
OF_PERIOD = Slot("period", Kind.PERIOD, bare=True)
APPLYING = phrases(
    "toward, towards, against, apply to, applied to, apply it to, covers, covering, re, that, mark, open"
)

USE_CREDIT = phrases("apply credit, apply vendor credit, use credit, use vendor credit, apply their credit")
CREDITS = Slot(
    "credits",
    Kind.FLAG,
    (*USE_CREDIT, *phrases("credit, credits, vendor credit, less credit, using credit, net of credit, minus credit")),
)
BILLS = Slot(
    "bill",
    Kind.NUMBER,
    phrases("bill, bills, invoice, invoices, reference, off"),
    bare=True,
    repeats=True,
    settles="Bill",
)

BILL_PAYMENT = Intent(
    "bill_payment",
    label="a payment of a vendor's bill",
    about="pay a vendor's open bills",
    verbs=(*PAID, *SENT, *BY_CHECK, *USE_CREDIT, "bill payment", "apply"),
    slots=(
        *(replace(PAYEE, catalogs=("vendor",), may_create=False), BILLS, AMOUNT, PART, SETTLES, OF_PERIOD, BILL_WORD),
        *(CREDITS, PAYING, HOW, REFERENCE, DATE, PAYMENT_RATE, *NOTES),
    ),
    words=(
        *APPLYING,
        *phrases("with one, in one, via, online, autopay, went, came, only, made, use, using, less, applying"),
    ),
    examples=("pay bill CW-2291 from checking, check 2047", "paid dana 900 toward DK-41 from checking"),
)

CARD_REFUND = phrases("vendor refund, card refund, credit card refund, card credit, credit card credit, cc credit")
VENDOR_REFUND = Intent(
    "vendor_refund",
    label="a refund from a vendor",
    about="money that a vendor gave back",
    verbs=(
        *CARD_REFUND,
        *phrases(
            "refund, refunded, refunded us, refunded me, reimbursed us, reimbursed me, paid us back, returned, return"
        ),
    ),
    slots=(
        *(PAYEE, *COST_LINE, COST_TOTAL),
        replace(PAYING, name="paid_from", cues=phrases("to, into, on, onto, in, back to, back on, credited to")),
        *(REFERENCE, DATE, LOCATION, *NOTES),
    ),
    words=phrases("got, received, that, back"),
    examples=("refund from staples 18.20 office supplies to amex",),
)

INTENTS = (EXPENSE, BILL_PAYMENT, VENDOR_REFUND)
