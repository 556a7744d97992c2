"""Bank and card statements, and closing a month."""

from intents.declaration import Intent, Slot, phrases
from intents.request import Kind

TIES_OUT = phrases("""
    tie out, tieout, reconcile, match statement, book statement, check statement, bank rec, bank recon,
    bank reconciliation
""")
_STATEMENTS = phrases("statement, bank statement, card statement, credit card statement, stmt")
_ACCOUNT = Slot(
    "account",
    Kind.NAME,
    phrases("for, in, into, to, of, on, from"),
    bare=True,
    catalogs=("account",),
    traits=("bank", "card"),
)
_PERIOD = Slot("period", Kind.PERIOD, phrases("for, of"), bare=True)
_OPENING = Slot("opening", Kind.AMOUNT, phrases("opening, opening balance, beginning balance, starting balance"))
_CLOSING = Slot("closing", Kind.AMOUNT, phrases("closing, closing balance, ending balance, ending"))

STATEMENT = Intent(
    "statement",
    label="a bank statement's tie-out",
    about="import or reconcile a bank statement",
    verbs=(*_STATEMENTS, *TIES_OUT, "replace statement"),
    slots=(
        _ACCOUNT,
        _PERIOD,
        _OPENING,
        _CLOSING,
        Slot(
            "category",
            Kind.NAME,
            phrases("category, to, under, put it under, code to, code it to"),
            bare=True,
            catalogs=("account",),
            avoid=("receivable", "payable", "undeposited"),
        ),
    ),
    words=phrases(
        "import, read, upload, load, attached, file, heres, here is, account, accounts, bank, all, this, rec"
    ),
    examples=("tie out checking", "import checking statement for may"),
)
TIE_OUT_STATUS = Intent(
    "tie_out_status",
    label="a question about the statements",
    about="which statements tie, and what hasn't cleared",
    verbs=phrases("""
    bank statements, imported statements, list statements, which statements, what statements, tie, tie out, tied out,
    reconciled, uncleared, not cleared, hasnt cleared, havent cleared, outstanding checks, outstanding deposits,
    deposits in transit
    """),
    slots=(_ACCOUNT, _PERIOD),
    words=phrases("show, list, which, checks, deposits, items, imported, yet, still, account, accounts, bank, all"),
    reads=True,
    is_shorthand_only=True,
    examples=("does checking tie for april?", "uncleared checks", "list statements"),
)
CORRECT_STATEMENT = Intent(
    "correct_statement",
    label="a correction to a statement",
    about="correct or remove an imported statement",
    verbs=phrases("correct, remove, delete"),
    slots=(
        Slot("noun", Kind.FLAG, _STATEMENTS, required=True),
        _ACCOUNT,
        _PERIOD,
        Slot("line", Kind.AMOUNT, phrases("line, row")),
        Slot("amount", Kind.AMOUNT, phrases("to, amount")),
        Slot("opening", Kind.AMOUNT, (*_OPENING.cues, "opening balance to")),
        Slot("closing", Kind.AMOUNT, (*_CLOSING.cues, "closing balance to")),
    ),
    is_shorthand_only=True,
    examples=("correct checking statement line 7 to -45.10", "remove may checking statement"),
)
OUTSTANDING = Intent(
    "outstanding",
    label="marking an entry as outstanding",
    about="say that an entry has yet to clear",
    verbs=("mark",),
    slots=(
        Slot("state", Kind.FLAG, phrases("outstanding, as outstanding, uncleared, in transit"), required=True),
        Slot("amount", Kind.AMOUNT, phrases("check"), bare=True, required=True),
        _ACCOUNT,
        _PERIOD,
    ),
    is_shorthand_only=True,
    examples=("mark 350.00 outstanding in checking",),
)
CLOSE = Intent(
    "close",
    label="closing a month",
    about="a month's close checklist and sign-off",
    verbs=phrases("close, close out, sign off, sign off on, signoff, month end close, lock"),
    slots=(_PERIOD,),
    words=phrases("books, month"),
    examples=("close may",),
)
CLOSE_STATUS = Intent(
    "close_status",
    label="whether a month is closed",
    about="the signed-off months, or one's checklist",
    verbs=phrases("closed, signed off, close status, close checklist, checklist, left to close, ready to close"),
    slots=(_PERIOD,),
    words=phrases("books, month, months, show, list, which, yet"),
    reads=True,
    is_shorthand_only=True,
    examples=("close status", "is may closed?"),
)
REOPEN = Intent(
    "reopen",
    label="reopening a month",
    about="reopen a signed-off month",
    verbs=phrases("reopen, unlock"),
    slots=(_PERIOD, Slot("reason", Kind.TEXT, phrases("because, reason"))),
    words=phrases("books, month"),
    is_shorthand_only=True,
    examples=("reopen may because a bill came late",),
)

INTENTS = (STATEMENT, TIE_OUT_STATUS, CORRECT_STATEMENT, OUTSTANDING, CLOSE, CLOSE_STATUS, REOPEN)
