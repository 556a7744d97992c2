"""The invoice."""

from intents.declaration import Intent, Slot, phrases
from intents.menu.slots import DUE, NAMED_TERMS, SALE, TERMS, making
from intents.request import Kind

# What people say around a sale without changing it.
SALE_WORDS = phrases("needs, wants, asked for, give them, give, we did, i did, did, please make, that")
SEND = Slot(
    "send", Kind.FLAG, phrases("send it, email it, and send, then send, and email, send it out, send it to them")
)

INVOICE = Intent(
    "invoice",
    label="an invoice to a customer",
    about="bill a customer",
    verbs=(*making("invoice"), *phrases("bill, charge, invoiced, billed, should be charged, should be billed")),
    slots=(*SALE, DUE, TERMS, NAMED_TERMS, SEND),
    words=SALE_WORDS,
    examples=(
        "inv kestrel 6 hrs cfo advisory",
        "invoice ironwood: payroll setup 400, 12 hrs bookkeeping @ 85, net 15",
        "inv zephyr 4.2k recurring services for june, 10% off, class east, tag [hold]",
    ),
)

INTENTS = (INVOICE,)
