"""Journal entries, one at a time or as a schedule."""

from dataclasses import replace

from intents.declaration import Intent, Slot, phrases
from intents.menu import selector, slots
from intents.menu.slots import NOTES, OWN_NUMBER, making
from intents.menu.timing import PER_ENTRY, REPEATING, SPREADING, STARTS
from intents.request import Kind

DEBITS = phrases("debit, debit ., debits, debiting, debited")
CREDITS = phrases("credit, credit ., credits, crediting, credited")
FROM = phrases("from, out of, off")
TO = phrases("to, into, over to, >")
NEXT_DAY = phrases("reverse next day, reverse it next day, reversing next day, reverses next day")
_REVERSES = phrases("""
    reverse, reverse it, reverses, reversing, reversed, reversal, auto reverse, autoreverse, auto reversing, auto rev,
    reversal date, reverse that
""")
JOURNAL_NOUNS = phrases("je, aje, j/e, gje, jnl, jrnl, journal, journal entry, general journal, adjusting entry, entry")
_WORDS = phrases("post, make, create, set up, adjusting, that, account, cpa wants, accountant wants")

DATE = Slot("date", Kind.DATE, (*slots.DATE.cues, *STARTS), bare=True, excludes=("period",))
PERIOD = Slot(
    "period", Kind.PERIOD, (*slots.DATE.cues, *STARTS, *SPREADING), phrases("close"), bare=True, excludes=("date",)
)
REVERSAL = Slot("reversal", Kind.DATE, (*_REVERSES, "rev"), also=(Kind.PERIOD,), excludes=("reverses",))
REVERSES = Slot("reverses", Kind.FLAG, (*_REVERSES, *NEXT_DAY), excludes=("reversal",))
AMOUNT = Slot("amount", Kind.AMOUNT, phrases("amount"), bare=True, excludes=("per_entry", "total"))
TOTAL = replace(slots.TOTAL, after=(*slots.TOTAL.after, "in total"), excludes=("per_entry", "amount"))
PARTY = Slot(
    "party",
    Kind.NAME,
    phrases("customer, vendor, name, employee"),
    bare=True,
    catalogs=("customer", "vendor", "employee"),
)
EXPENSE_WORDS = phrases("expense, exp, expenses")
ACCOUNT = Slot(
    "account",
    Kind.NAME,
    after=EXPENSE_WORDS,
    bare=True,
    required=True,
    catalogs=("account",),
    # Every account has one of these. Naming "bank" and "card" lets "the bank" stand for the only one.
    traits=("asset", "liability", "equity", "income", "expense", "bank", "card"),
)
_LINE_LABELS = (slots.CLASS, replace(slots.LOCATION, line=True, trailing="ask"), slots.DESCRIPTION)
_LABELS = tuple(replace(slot, line=False, trailing=None) for slot in _LINE_LABELS)
_WHEN = (DATE, PERIOD, REVERSAL, REVERSES, *REPEATING, OWN_NUMBER, *NOTES)

JOURNAL_LINE = (
    Slot("side", Kind.FLAG, DEBITS + CREDITS, required=True, line=True, is_side=True),
    replace(ACCOUNT, line=True, anchor=True),
    *(replace(slot, line=True) for slot in (AMOUNT, TOTAL, PER_ENTRY, PARTY)),
    *_LINE_LABELS,
)
_ACCRUING = phrases("accrue, accrual, accruing, accrue for")
_RECLASSING = phrases(
    "reclass, reclassify, reclassing, reclassifying, reclassification, rcls, reallocate, reclassed, reclassified"
)
DEPRECIATING = phrases("depreciate, depreciating, depreciation")
_RECOGNIZING = phrases("""
    recognize, recognise, recognizing, recognising, recog, rev rec, revrec, amortize, amortise, amortizing, amortising,
    amort, release, spread
""")

JOURNAL = Intent(
    "journal",
    label="a journal entry",
    about="debits and credits, once or on a schedule",
    verbs=(*making(*JOURNAL_NOUNS), "journalize", *DEBITS, "credit", "credit ."),
    slots=(*JOURNAL_LINE, *_WHEN),
    words=(*_WORDS, *_ACCRUING, *_RECLASSING, *_RECOGNIZING, *DEPRECIATING, "depr", "same amount", "evenly", "equally"),
    examples=(
        "je 5/31 dr legal fees 1,240 cr accrued liabilities 1,240",
        "je 6/1 dr rent 900 class west, cr rent 900 class admin",
        "dr insurance cr prepaid insurance 600/mo for 6 months starting 6/30",
    ),
)

_FROM_ACCOUNT = replace(ACCOUNT, cues=FROM)
_TO_ACCOUNT = replace(ACCOUNT, name="to_account", cues=(*TO, "against", "as", "offset"))
_MOVE = (_FROM_ACCOUNT, AMOUNT, TOTAL, PER_ENTRY, *_LABELS, *_WHEN)
_MOVE_WORDS = (*_WORDS, *JOURNAL_NOUNS, "evenly", "equally", "straight line", "schedule")

ACCRUE = Intent(
    "accrue",
    label="an accrual",
    about="accrue a cost, and perhaps reverse it",
    verbs=_ACCRUING,
    slots=(
        *(replace(slot, line=True, anchor=slot is ACCOUNT) for slot in (ACCOUNT, AMOUNT, TOTAL, PER_ENTRY)),
        *(_TO_ACCOUNT, PARTY, *_LABELS, *_WHEN),
    ),
    words=_MOVE_WORDS,
    examples=("accrue 1,850 legal fees to accrued liabilities 5/31, reverse 6/1",),
)
RECLASS = Intent(
    "reclass",
    label="a journal entry that moves a balance",
    about="move an amount between accounts or classes",
    verbs=(*_RECLASSING, "move"),
    slots=(
        *_MOVE,
        _TO_ACCOUNT,
        replace(PARTY, bare=False),
        Slot("from_class", Kind.NAME, phrases("from, from class, class"), phrases("class"), catalogs=("class",)),
        Slot("to_class", Kind.NAME, phrases("to, to class, class"), phrases("class"), catalogs=("class",)),
    ),
    words=_MOVE_WORDS,
    examples=(
        "reclass 240 from office supplies to software 5/31",
        "reclass 900 rent from class admin to class west 6/1",
    ),
)
RECOGNIZE = Intent(
    "recognize",
    label="a recognition of deferred revenue or a prepaid cost",
    about="recognize or amortize, once or on a schedule",
    verbs=(*_RECOGNIZING, "defer"),
    slots=(*_MOVE, _TO_ACCOUNT, PARTY),
    words=_MOVE_WORDS,
    examples=(
        "recognize 18k deferred revenue to recurring revenue over 12 months starting 7/31",
        "amortize prepaid insurance to insurance 600/mo for 7 months starting 6/30",
        "recognize 4k deferred rev to recurring rev 5/31",
    ),
)
DEPRECIATE = Intent(
    "depreciate",
    label="depreciation",
    about="depreciate, once or on a schedule",
    verbs=DEPRECIATING,
    slots=(*(replace(slot, required=False) for slot in (*_MOVE, _TO_ACCOUNT)),),
    words=_MOVE_WORDS,
    examples=("depreciate 9k depreciation expense to accumulated depreciation over 24 months starting july",),
)
REVERSE = Intent(
    "reverse_entry",
    label="the reversal of a posted journal entry",
    about="reverse a posted journal entry",
    verbs=phrases("reverse, reverse out, back out, reversal, reversing entry"),
    slots=(
        *(slot for slot in selector.SELECTOR if slot not in (selector.DOC_DATE, selector.DOC_PARTY)),
        replace(selector.DOC_DATE, cues=phrases("from, of")),
        replace(slots.DATE, cues=phrases("dated, date, on, as of, as at, effective")),
        *NOTES,
    ),
    words=phrases("entry, accrual, post"),
    examples=("reverse JE-3 on 6/1",),
    edits=True,
)


def _payroll_part(name: str, cues: str, *, required: bool = False) -> Slot:
    return Slot(name, Kind.AMOUNT, phrases(cues), phrases(cues), required=required)


def _payroll_account(name: str, *traits: str, cues: str = "") -> Slot:
    avoid = ("card", "payable", "sales_tax")
    return Slot(name, Kind.NAME, phrases(cues), catalogs=("account",), traits=traits, avoid=avoid)


PAYROLL = Intent(
    "payroll",
    label="a payroll journal entry",
    about="book a payroll run from its totals",
    verbs=phrases("payroll, payroll run, pay run, run payroll, ran payroll"),
    slots=(
        _payroll_part("gross", "gross, gross pay, gross wages, wages", required=True),
        _payroll_part(
            "employer_taxes", "employer taxes, employer tax, er tax, er taxes, employer payroll taxes, employer"
        ),
        _payroll_part(
            "withholding",
            "withholding, withholdings, withheld, wh, w/h, employee taxes, employee tax, ee tax, ee taxes,"
            "taxes withheld, tax withheld, employee withholding, federal withholding, fed withholding, fed wh",
        ),
        _payroll_part("state_withholding", "state withholding, state wh, state w/h"),
        _payroll_part("deductions", "deductions, other deductions"),
        _payroll_part("net", "net, net pay, take home, net wages"),
        _payroll_account("gross_account", "expense"),
        _payroll_account("employer_taxes_account", "expense"),
        _payroll_account("taxes_owed_account", "liability", "bank"),
        _payroll_account("withholding_account", "liability", "bank"),
        _payroll_account("state_withholding_account", "liability", "bank"),
        _payroll_account("deductions_account", "liability", "bank"),
        _payroll_account("net_account", "bank", "liability", cues="from, out of, paid from"),
        slots.DATE,
        replace(PERIOD, cues=()),
        *(*_LABELS, OWN_NUMBER, *NOTES),
    ),
    words=(*_WORDS, *JOURNAL_NOUNS, "paid"),
    examples=("payroll 6/15 gross 12,000 employer taxes 918 withholding 3,100 net 8,900",),
)

INTENTS = (JOURNAL, ACCRUE, RECLASS, RECOGNIZE, DEPRECIATE, REVERSE, PAYROLL)
