"""The slots of money going out: who is paid, from which account, and for what."""

from dataclasses import replace

from intents.declaration import Slot, phrases
from intents.menu.slots import (
    BARE_QUANTITY,
    BARE_RATE,
    CLASS,
    DESCRIPTION,
    PERIOD,
    QUANTITY,
    RATE,
    TAX,
    TAX_CODE,
    TOTAL,
)
from intents.request import Kind
from intents.vocabulary.english import OWN_METHOD, PART_AFTER, PART_BEFORE

VENDOR = Slot(
    "vendor",
    Kind.NAME,
    phrases("vendor, payee, from, to, at, for, on"),
    bare=True,
    required=True,
    catalogs=("vendor",),
    may_create=True,
)
PAYEE = replace(VENDOR, required=False, catalogs=("vendor", "employee"))
PAYING = Slot(
    "paid_from",
    Kind.NAME,
    phrases("from, out of, with, on, by, using, via, through, off, to, put it on, charged to, drawn on"),
    phrases("account, card, credit card, debit card"),
    bare=True,
    catalogs=("account",),
    traits=("bank", "card"),
)
BY_BANK = phrases(
    "ach, eft, wire, wire transfer, bank transfer, online transfer, etransfer, e-transfer, direct debit,"
    "direct deposit, bacs, zelle, debit, debit card, bill pay"
)
HOW = Slot("how", Kind.FLAG, ("check", "cash", *BY_BANK, OWN_METHOD))
# Plain digits are a number only after a cue or a verb such as "check", which the builder sees to.
REFERENCE = Slot(
    "number",
    Kind.NUMBER,
    phrases("check, #, number, no, reference, confirmation, conf, receipt"),
    bare=True,
    follows_verb=True,
)

# A stocked product stands where an account would, and makes an item line.
COST_ACCOUNT = Slot(
    "account",
    Kind.NAME,
    phrases("""
    account, category, for, on, to, under, put it under, put under, put that under, put it to, put it in, code to,
    coded to, code it to, code it as, code as, categorize as, categorized as, categorize it as, file under,
    file it under, post to, post it to, book to, book it to, charge to, charge it to, go to, goes to, should go to,
    goes under, should go under
    """),
    phrases("account, expense, work"),
    bare=True,
    catalogs=("account", "item"),
    avoid=("income", "bank", "card", "receivable", "payable", "undeposited", "service", "bundle"),
    line=True,
    anchor=True,
    may_create=True,
)
COST_AMOUNT = Slot("amount", Kind.AMOUNT, ("amount", *PART_BEFORE), PART_AFTER, bare=True, line=True)
BILLABLE = Slot(
    "billable",
    Kind.FLAG,
    phrases("billable, rebill, rebillable, bill back, bill it back, not billable, non billable, nonbillable"),
    line=True,
    trailing="ask",
)
FOR_CUSTOMER = Slot(
    "customer",
    Kind.NAME,
    phrases("""
    billable to, billable, rebill to, rebill, bill back to, bill it back to, bill it to, make it billable to,
    reimbursable by, customer, job, project, for
    """),
    phrases("job, project"),
    catalogs=("customer",),
    line=True,
    trailing="ask",
)
UNTAXED = phrases("exempt, vat exempt, zero rated, out of scope")
COST_TAX = replace(TAX, cues=TAX.cues + UNTAXED)
TAX_PERCENT = Slot(
    "tax_percent",
    Kind.PERCENT,
    phrases("including, inc, plus, +, vat, gst, hst"),
    phrases("vat, gst, hst, tax"),
    bare=True,
    line=True,
    trailing="all",
)
COST_LINE = (
    *(COST_ACCOUNT, COST_AMOUNT, QUANTITY, BARE_QUANTITY, RATE, BARE_RATE),
    *(DESCRIPTION, PERIOD, CLASS, FOR_CUSTOMER, BILLABLE, COST_TAX, TAX_PERCENT, TAX_CODE),
)
# The sum may come before its parts with no cue: "950: 825 loan, 125 interest".
COST_TOTAL = replace(TOTAL, bare=True)
