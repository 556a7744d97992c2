"""Changes to posted transactions. The word order is weighed in `payload_builders.editing.word_order`."""

from dataclasses import replace

from intents.declaration import Intent, Slot, phrases
from intents.menu import slots
from intents.menu.selector import DOC_ALL, DOC_AMOUNT, DOC_DATE, DOC_NUMBER, DOC_PARTY, DOC_RANK, DOC_TYPES
from intents.request import Kind


def _meanings(groups: dict[str, str]) -> dict[str, str]:
    return {phrase: meaning for meaning, listed in groups.items() for phrase in phrases(listed)}


_CLEARING = ("remove", "delete", "clear", "drop")
ACTIONS = _meanings(
    {
        "change": "change, update, edit, fix, correct, set, amend, adjust, modify, revise, switch, move",
        "replace": "replace, swap",
        "add": "add, append, include, put, tack on",
        "remove": "remove, delete, drop, take, take off, take out, clear, strike, untag",
        "raise": "increase, bump, bump up",
        "lower": "reduce, lower, decrease",
        "redate": "redate, re date, backdate",
        "push": "push, push out, push back",
        "extend": "extend",
        "renumber": "renumber",
        "clear memo": ",".join(f"{verb} {noun}" for verb in _CLEARING for noun in ("memo", "note")),
        "clear message": ",".join(f"{verb} message" for verb in _CLEARING),
        "clear description": ",".join(f"{verb} description" for verb in _CLEARING),
    }
)
FIELDS = _meanings(
    {
        "date": "date, transaction date, dated",
        "due": "due, due date",
        "terms": "terms, payment terms",
        "number": "number, reference",
        "amount": "amount",
        "total": "total",
        "quantity": "quantity, hours, hrs",
        "price": "price, rate, unit price, hourly rate",
        "item": "item, product, account, category",
        "party": "customer, vendor, payee",
        "class": "class",
        "location": "location, department",
        "tag": "tag, tags",
        "email": "email",
        "discount": "discount",
        "tax": "tax, sales tax, vat, gst",
    }
)
# Other intents have these too, so an edit needs more than the verb.
SHARED_VERBS = phrases("move, reclass, reclassify, code")

SHOULD_BE = phrases("should be, s/b, should have been, was really, make it, make that")
_TO = ("to", *SHOULD_BE)

NUMBER = replace(DOC_NUMBER, cues=phrases("to, on, from, for, off, no"), repeats=True)
PARTY = replace(DOC_PARTY, cues=phrases("from, to"))
WHICH = (DOC_TYPES, NUMBER, PARTY, replace(DOC_DATE, cues=(*DOC_DATE.cues, "dated", "to")), DOC_AMOUNT, DOC_RANK)

FIELD = Slot("field", Kind.FLAG, tuple(FIELDS), repeats=True)
WAS = Slot(
    "was",
    Kind.AMOUNT,
    ("from",),
    repeats=True,
    also=(Kind.QUANTITY, Kind.RATE, Kind.TERMS, Kind.DATE, Kind.NAME),
    catalogs=("class", "location"),
)
ITEM = Slot("item", Kind.NAME, phrases("from, out of"), bare=True, catalogs=("item", "account"), line=True, anchor=True)
NEW_ITEM = Slot(
    "new_item", Kind.NAME, (*_TO, *phrases("with, as, under, into")), catalogs=("item", "account"), line=True
)
POSITION = Slot(
    "position",
    Kind.AMOUNT,
    phrases("line, first line, second line, third line, fourth line, last line, debit, credit"),
    also=(Kind.FLAG,),
    line=True,
)
CLASS = replace(slots.CLASS, cues=("class", *_TO))
CHANGES = (
    *(FIELD, WAS, ITEM, NEW_ITEM, POSITION, CLASS, slots.DESCRIPTION, slots.TAX, slots.MESSAGE, *slots.NOTES),
    Slot("amount", Kind.AMOUNT, ("amount", "for", *_TO), bare=True, line=True),
    Slot("by", Kind.AMOUNT, ("by",), also=(Kind.QUANTITY,), line=True),
    replace(slots.QUANTITY, cues=("quantity", *_TO)),
    replace(slots.RATE, cues=(*slots.RATE.cues, *_TO)),
    replace(slots.BARE_RATE, cues=(*slots.BARE_RATE.cues, "price")),
    slots.BARE_QUANTITY,
    Slot("more", Kind.FLAG, phrases("more, additional, extra"), line=True),
    replace(slots.DISCOUNT, cues=("discount",), line=False, trailing=None),
    Slot("date", Kind.DATE, ("date", "dated", *_TO), bare=True),
    Slot("due_date", Kind.DATE, phrases("due, due date")),
    replace(slots.TERMS, cues=("terms", "payment terms", "due", *_TO)),
    slots.NAMED_TERMS,
    Slot("number", Kind.NUMBER, phrases("number, reference, to")),
    Slot("party", Kind.NAME, (*phrases("customer, vendor, payee"), *_TO), catalogs=("customer", "vendor")),
    Slot(
        "account",
        Kind.NAME,
        phrases("paid from, paid with, paid on, was on, went on, came out of, deposited to, bank account"),
        catalogs=("account",),
    ),
    replace(slots.LOCATION, cues=(*slots.LOCATION.cues, *_TO)),
    replace(slots.EMAIL, cues=("email", "to")),
)
_WORDS = phrases(
    "line, line item, one, ones, out, over, instead, actually, really, i put, i entered, sitting, make, tag, typo, "
    "mistake,"
    "asked for more time, needs, wrong, belongs, go, goes, give, oops, whoops, sorry"
)
_REASONS = phrases(
    "one, duplicate, dupe, dup, mistake, by mistake, entered by mistake, entered in error, in error, entered twice, "
    "wrong, entirely, altogether"
)

EDIT = Intent(
    "edit",
    label="a change to a posted transaction",
    about="change a posted transaction",
    verbs=(*ACTIONS, *SHOULD_BE),
    slots=(*WHICH, DOC_ALL, *CHANGES),
    words=_WORDS,
    edits=True,
    implied_by=("record_number", "record_rank"),
    examples=("change 1031 due date to 7/31", "add late fee $35 to invoice 1030", "1026: remove the travel line"),
)
RECATEGORIZE = Intent(
    "recategorize",
    label="a change of account on posted transactions",
    about="move posted transactions to another account",
    verbs=phrases(
        "recategorize, recategorise, recat, recode, re code, categorize, categorise, code, reclass, reclassify"
    ),
    slots=(*WHICH, DOC_ALL, FIELD, ITEM, NEW_ITEM, CLASS, WAS),
    words=_WORDS,
    edits=True,
    examples=("recategorize all amazon from office supplies to computer equipment in may",),
)
REBOOK = Intent(
    "rebook",
    label="a void and a new transaction",
    about="void a transaction and enter it again, changed",
    verbs=phrases("rebook, re book, reissue, re issue, redo, reenter, re enter"),
    slots=(*WHICH, *CHANGES),
    words=(*_WORDS, "void", "cancel", "delete"),
    edits=True,
    examples=("void 1028 and rebook it to kestrel",),
)
VOID = Intent(
    "void",
    label="a void",
    about="void posted transactions",
    verbs=phrases("void, void out, cancel"),
    slots=(*WHICH, DOC_ALL),
    words=(*_REASONS, "number"),
    edits=True,
    examples=("void 1028",),
)
DELETE = Intent(
    "delete",
    label="a deletion",
    about="delete posted transactions",
    verbs=phrases("delete, del, remove, erase, get rid of"),
    slots=VOID.slots,
    words=VOID.words,
    edits=True,
    examples=("delete the 6/9 staples expense",),
)

INTENTS = (VOID, DELETE, EDIT, RECATEGORIZE, REBOOK)
