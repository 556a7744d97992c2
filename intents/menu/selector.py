"""The slots that point at a posted record: its number, a row that was shown, or a description of it."""

from dataclasses import replace

from intents.declaration import Slot, phrases
from intents.request import Kind

NOUNS = {
    "invoice": ("Invoice",),
    "estimate": ("Estimate",),
    "quote": ("Estimate",),
    "sales receipt": ("SalesReceipt",),
    "receipt": ("SalesReceipt", "Purchase"),
    "credit memo": ("CreditMemo",),
    "credit note": ("CreditMemo",),
    "refund": ("RefundReceipt",),
    "payment": ("Payment", "BillPayment", "Purchase"),
    "check": ("Payment", "BillPayment", "Purchase"),
    "deposit": ("Deposit",),
    "bill": ("Bill",),
    "bill payment": ("BillPayment",),
    "vendor credit": ("VendorCredit",),
    "expense": ("Purchase",),
    "charge": ("Purchase",),
    "purchase": ("Purchase",),
    "transfer": ("Transfer",),
    "journal entry": ("JournalEntry",),
    "journal": ("JournalEntry",),
    "je": ("JournalEntry",),
    "transaction": (),
    "refund receipt": ("RefundReceipt",),
    "txn": (),
}
PLURAL_NOUNS = {f"{noun}s".replace("entrys", "entries"): entities for noun, entities in NOUNS.items()}
RANKS = {"first": 0, "1st": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "fourth": 3, "4th": 3, "fifth": 4, "5th": 4}
RANKS |= {"sixth": 5, "seventh": 6, "eighth": 7, "ninth": 8, "tenth": 9, "top": 0, "oldest": 0}
RANKS |= {"last": -1, "latest": -1, "most recent": -1, "newest": -1, "bottom": -1}
POINTERS = phrases("that, this, that one, this one")

DOC_TYPE = Slot("record_type", Kind.FLAG, tuple(NOUNS), repeats=True)
DOC_NUMBER = Slot("record_number", Kind.NUMBER, bare=True, is_listed=True)
DOC_PARTY = Slot("record_party", Kind.NAME, bare=True, catalogs=("customer", "vendor"))
DOC_DATE = Slot("record_date", Kind.DATE, phrases("from, on"), bare=True, also=(Kind.PERIOD,))
DOC_AMOUNT = Slot("record_amount", Kind.AMOUNT, phrases("for"), bare=True)
DOC_RANK = Slot("record_rank", Kind.FLAG, (*RANKS, *(f"{rank} one" for rank in RANKS), *POINTERS))
SELECTOR = (DOC_TYPE, DOC_NUMBER, DOC_PARTY, DOC_DATE, DOC_AMOUNT, DOC_RANK)

# For intents that can act on several records at once.
DOC_TYPES = replace(DOC_TYPE, cues=(*NOUNS, *PLURAL_NOUNS))
DOC_ALL = Slot("all", Kind.FLAG, phrases("all, every, everything, both, those, these"), repeats=True)
