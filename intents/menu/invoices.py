"""The invoice, and the slots that other sales forms share with it."""

from dataclasses import replace

from intents.declaration import Intent, Slot, phrases
from intents.menu.slots import (
    CUSTOMER,
    DUE,
    NAMED_TERMS,
    PLUS_TAX,
    SALE,
    TAX,
    TAX_CODE,
    TAX_INCLUDED,
    TAXES,
    TERMS,
    making,
)
from intents.request import Kind


def swapping(slots: tuple[Slot, ...], *others: Slot) -> tuple[Slot, ...]:
    """The slots, with each of the others in place of its namesake."""
    by_name = {other.name: other for other in others}
    return tuple(by_name.get(slot.name, slot) for slot in slots)


# What people say around a sale without changing it.
SALE_WORDS = phrases(
    "needs, wants, asked for, give them, put it, give, we did, i did, did, please make, that, but, yet, take, knock, "
    "they get, they have, write them up, write him up, write her up"
)
UNSENT = tuple(f"{no} {verb}" for no in ("dont", "do not", "no need to") for verb in ("send", "email"))
SEND = Slot("send", Kind.FLAG, (*phrases("send, email, send out, send over, send it out, send it over"), *UNSENT))

INCLUDING = (*phrases("including, inc, including of"), *TAX_INCLUDED)
TAX_PERCENT = Slot(
    "tax_percent",
    Kind.PERCENT,
    (*TAXES, *PLUS_TAX, *INCLUDING, "tax rate"),
    TAXES,
    line=True,
    trailing="all",
    excludes=("tax", "tax_code"),
)
EXCHANGE_RATE = Slot(
    "exchange_rate",
    Kind.AMOUNT,
    phrases("exchange rate, rate of exchange, exchange, fx, fx rate, exch rate, conversion rate"),
    phrases("exchange rate, fx, fx rate"),
    also=(Kind.RATE,),
)
# Where no line has a price, these can only be the exchange rate.
PAYMENT_RATE = replace(EXCHANGE_RATE, cues=(*EXCHANGE_RATE.cues, "rate", "at rate"))
ZERO_RATED = phrases("zero rated, zero rate")
EXEMPT = phrases("vat exempt, gst exempt, exempt from vat, exempt from tax")
_TAX = replace(TAX, cues=(*TAX.cues, *ZERO_RATED, *EXEMPT))
_TAX_CODE = replace(TAX_CODE, after=phrases("tax, sales tax, tax rate"))
SALE_FORM = (*swapping(SALE, _TAX, _TAX_CODE), TAX_PERCENT, EXCHANGE_RATE)

NEW_CUSTOMER = Slot(
    "new_customer",
    Kind.NEW_NAME,
    phrases("new customer, add customer, create customer, set up customer"),
    phrases("as new customer, as customer, is new customer"),
    excludes=("customer",),
)
ADDING = Slot("adding", Kind.FLAG, phrases("add, create, set up"))
NEWCOMER = (NEW_CUSTOMER, ADDING)
OPTIONAL_CUSTOMER = replace(CUSTOMER, required=False)

INVOICE = Intent(
    "invoice",
    label="an invoice to a customer",
    about="bill a customer",
    verbs=(
        *making("invoice"),
        *phrases(
            "invoices :, two invoices :, three invoices :, get invoice out, bill, charge, invoiced, billed, "
            "should be charged, should be billed"
        ),
    ),
    slots=(*SALE_FORM, DUE, TERMS, NAMED_TERMS, SEND, *NEWCOMER),
    words=SALE_WORDS,
    examples=(
        "inv kestrel 6 hrs cfo advisory",
        "invoice ironwood: payroll setup 400, 12 hrs bookkeeping @ 85, net 15",
        "inv zephyr 4.2k recurring services for june, 10% off, class east, tag [hold]",
    ),
)

INTENTS = (INVOICE,)
