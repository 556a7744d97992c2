"""English words that mean the same under every intent. An intent's own verbs and cues are in its declaration."""

from intents.declaration import phrases

_SPELLINGS = {
    "invoice": "inv invc invce",
    "invoices": "invs",
    "payment": "pmt pymt pmnt paymt pymnt payt",
    "payments": "pmts pymts",
    "received": "rcvd rec recd recvd rcv rcd recieved rec'd",
    "paid": "pd payed",
    "transfer": "xfer trf tfr xfr trsf",
    "check": "ck chk chq cheque",
    "estimate": "est",
    "receipt": "rcpt reciept",
    "balance": "bal",
    "account": "acct a/c",
    "customer": "cust client",
    "customers": "clients",
    "vendor": "supplier vend",
    "vendors": "suppliers",
    "description": "desc descr",
    "message": "msg",
    "discount": "disc",
    "quantity": "qty",
    "amount": "amt",
    "number": "num nbr",
    "reference": "ref",
    "including": "incl inc'l includes include included inclusive",
    "excluding": "excl exclusive",
    "location": "loc",
    "dated": "dtd",
    "update": "upd",
    "checks": "cks chks cheques",
    "debit": "dr",
    "credit": "cr cred",
    "with": "w/ w",
    "without": "w/o",
    "to": "-> => →",
    "from": "frm",
    "for": "fr",
    "you": "u ya",
    "please": "pls plz pleas",
    "thanks": "thx ty tks thanx tia",
    "ok": "okay k kk",
    "through": "thru",
}
SYNONYMS = {short.replace("'", ""): word for word, shorts in _SPELLINGS.items() for short in shorts.split()}

ARTICLES = frozenset(phrases("a, an, the"))

# The closed list of words that a request may contain without using. None of them can change what is booked.
FILLER = ARTICLES | frozenset(
    phrases("""
    and, also, then, and then, plus, for, to, of, on, in, at, by, with, as, so, just, now, straight, too, as well,
    it, its, them, him, her, his, their, they, theyre, he, she, we, weve, us, our, i, id, ive, me, my, you,
    is, was, are, were, has, have, had, be, been, thats, that is, which is, worth, some, another, new,
    please, thanks, thank you, thanks so much, many thanks, cheers, hi, hey, hello, morning, good morning, afternoon,
    good afternoon, ok, oh, um, alright, right so, yo, fyi, btw, kindly, asap, real quick, quick one, quickly, ugh,
    good news, anyway, finally, great, when you can, when you get chance, when you have sec, if you can, if you could,
    if you would, if you dont mind, would you, could you, can you, will you, can we, could we, can i get, would you
    mind,
    i need, we need, need, i want, we want, id like, wed like, i would like, lets, go ahead, go ahead and, for me,
    much appreciated, appreciate it, hi there, hey there, sorry to bother you, sorry to bother you but, no rush,
    when you have moment, when you have minute, when you get minute, when you get sec, just curious, quick favor,
    issue, create, prepare, generate, draw up, write up,
    on this one, for this one, record, log, enter, book, put in, key in, put through, in quickbooks, in qbo, in qb,
    in books
    """)
)
POLITE = frozenset(
    phrases("please, would you, could you, can you, will you, can we, could we, can i get, would you mind")
)
PREAMBLES = POLITE | frozenset(phrases("so, ok, hey, hi, and, also, oh, btw, um, hello, morning, just curious"))
# What a question may contain besides: it stages nothing, so more can go unused.
QUESTION_FILLER = frozenset(
    phrases("""
    what, whats, which, who, how, do, does, did, there, any, anything, all, still, yet, already, currently, current,
    right now, at moment, tell me, remind me, let me know, give me, quick question, question, about, so far, again,
    that, this, or, i cant remember, do you know, id like to know, like, look like, looking
    """)
)

# Between the parts of a line or of a message. The higher the number, the harder the break.
BREAKS = {"\n": 3, ";": 3, "|": 2, ".": 2, "!": 2, "?": 2, "။": 2, ",": 2, "၊": 2, "+": 2, "/": 1, ":": 1, "-": 1}
BREAKS |= {"—": 1, "…": 1, "and": 2, "plus": 2, "also": 2, "then": 2, "•": 2}
HARMLESS_MARKS = frozenset("()\"'“”„=*🙏👍🙂😊\ufe0f") | {mark for mark in BREAKS if not mark.isalpha()}

NEGATIONS = frozenset(
    phrases("""
    not, dont, didnt, doesnt, wont, cant, cannot, shouldnt, hasnt, havent, isnt, wasnt, arent, never, no need, hold off,
    hold on to, wait on, nobody, neither, stop, skip, no longer, refused, refuses, declined, failed, forgot,
    cancelled,
    canceled, nvm, never mind, nevermind, scrap that, ignore, disregard, jk, just kidding
    """)
)
SUPPOSITIONS = frozenset(
    phrases("""
    if, unless, once, when, until, after, before, suppose, supposing, assuming, imagine, hypothetically, maybe, perhaps,
    might, probably, possibly, could, would, will, gonna, going to, planning, plan to, thinking, considering, promised,
    reckon, reckons, theyll, promises, expect, expecting, supposed to, claims, says, said, remind me, later,
    eventually, whether, in case, wondering
    """)
)
# Words that change a figure or its reach. Nobody may call them chatter.
MODIFIERS = frozenset(
    phrases("""
    half, third, quarter, double, twice, triple, less, minus, except, excluding, without, but, only, or, each,
    every, per,
    both, all, split, between, same, usual, again, extra, more, off, discount, tax, vat, gst, free, waive, waived, rest,
    remainder, remaining, partial, deposit, retainer, advance, upfront, instead, rather, no, already, wrong,
    monthly, weekly,
    quarterly, yearly, annually, net, gross, fee, fees, back, reverse, negative, last, next, previous, other
    """)
)
# Left out, these leave a request that nobody made.
EXCLUSIONS = frozenset(
    phrases(
        "except, excluding, without, besides, minus, less, instead, rather, waive, waived, other than, half, "
        "double, twice, if, unless, once, until, suppose, monthly, weekly, quarterly, every"
    )
)
# A clause that opens with one of these asks something.
QUESTION_OPENERS = frozenset(
    phrases("""
    what, whats, how, why, who, whos, which, when, where, did, does, do we, do i, do they, is, are, was, were, has,
    have,
    had, should, remind me, tell me, do you know, shall, can i, could i, am i, any
    """)
)

CORRECTIONS = frozenset(
    phrases("""
    no wait, wait no, wait, no, sorry, no sorry, sorry no, oops, whoops, i mean, i meant, actually, no actually,
    make that,
    make it, scratch that, correction, or rather, er, err, my bad, typo, should be, s/b
    """)
)
REJECTIONS = frozenset(phrases("not, instead of, rather than"))

# What a revision of the open draft may be wrapped in.
REVISION_FILLER = CORRECTIONS - {"no"} | frozenset(
    phrases("""
    make, change, set, switch, update, fix, use, put, move, push, that, this, instead, hang on, hold on, should, meant,
    needs to be, one, they asked for, they want, amount, price, but, was supposed to be, supposed to be, meant to be,
    should have been, no make it, no its, try, do
    """)
)
# Opening a request, these are an order about something that exists, and never the start of a name.
COMMANDS = frozenset(
    phrases("change, edit, update, fix, correct, move, void, delete, remove, cancel, undo, reverse, show, find")
)
REPLACING = frozenset(
    phrases("""
    change, switch, instead, make it, make that, should be, s/b, should have been, meant, i meant, supposed to be, meant
    to be,
    sorry, actually
    """)
)
ADDITIONS = frozenset(phrases("add, also, plus, and, another, include, throw in, another line"))
REMOVALS = frozenset(phrases("remove, drop, delete, take off, take out, lose, without, no, clear"))
# Before or after an amount, these make it part of the amount already typed.
PART_BEFORE = phrases("including, of which")
PART_AFTER = phrases("of that, of it, of this, of which")
PARTS = frozenset(PART_BEFORE + PART_AFTER)
EACH = frozenset(phrases("each, both, apiece, each of them"))
# In an item's name: money paid ahead on a job, unless it is a kind of deposit that is charged besides.
PREPAYMENTS = frozenset(phrases("deposit, deposits, prepayment, downpayment"))
EXTRA_DEPOSITS = frozenset(phrases("security, damage, pet, key, bottle, keg, container, pallet, core, refundable"))
# A clause with one of these, and no figure, is about the request before it.
BACK_REFERENCES = frozenset(phrases("it, that, this"))
# These open a clause that changes the request before it, and are no unknown name.
ADJUSTING = frozenset(phrases("apply, applying, deduct, deducting, subtract, offset, split, share, divide, use, using"))

# A mention of a document that exists ("the invoice", "their last bill") is not the verb that makes one.
DOCUMENTS = frozenset(phrases("invoice, bill, estimate, quote, credit memo, sales receipt, expense, journal entry"))
DETERMINERS = frozenset(phrases("the, that, this, their, his, her, last, latest, previous, existing, original, same"))
# Verbs that are as often a word of a name: Credit Union, Receipt Printer, Security Deposit.
NAMING_VERBS = frozenset(phrases("credit, receipt, deposit, dep, received, transfer, refund, return"))
ARRIVED = frozenset(phrases("got, received"))
NUMBERED = DOCUMENTS | frozenset(phrases("check, reference, receipt, memo, je, entry, account, order, confirmation"))
POSSESSIVES = frozenset(phrases("their, his, her"))
# Cue words that people are also called.
GIVEN_NAMES = frozenset(phrases("bill, mark, bills, marks"))
CARDS = frozenset(phrases("amex, american, visa, mastercard, discover, paypal, venmo, cash"))
# The cue that stands for any payment method that only the company's own list knows.
OWN_METHOD = "listed method"
# Ways to name an account by its kind, and the trait that each stands for.
ACCOUNT_KINDS = {"bank": "bank", "bank account": "bank", "card": "card", "credit card": "card", "cc": "card"}

_UNITS = {
    "": "x × * unit units pc pcs piece pieces ea each apiece item items pop",
    "hour": "h hr hrs hour hours hourly",
    "minute": "min mins minute minutes",
    "day": "day days",
    "week": "wk wks week weeks",
    "month": "mo mos mth mths month months",
    "quarter": "qtr qtrs quarter quarters",
    "year": "yr yrs year years annum",
    "time": "times occurrences installments instalments entries entry",
    "measure": "kg lb lbs mi mile miles km gal gallons ton tons yard yards yd yds ft sqft bag bags box boxes "
    "seat seats "
    "session sessions visit visits case cases night nights trip trips load loads acre acres person people sf lf",
}
UNITS = {word: unit for unit, words in _UNITS.items() for word in words.split()}
TIMES = frozenset({"x", "×", "*"})
PRICED_EACH = frozenset(phrases("each, ea, apiece, hourly"))
PER = frozenset({"/", "per", "a", "an", "every", "each"})
PERCENT = frozenset({"%", "percent", "pct"})
ON_RECEIPT = frozenset(
    phrases("due on receipt, due upon receipt, on receipt, upon receipt, due immediately, due now, dor")
)
NUMBER_SIGNS = frozenset({"#", "no", "number", "№"})

ORDINALS = phrases("first, second, third, fourth, fifth")
YES = frozenset(phrases("y, yes, yep, yeah, yup, ok, sure, right, correct, thats right, yes please, do it, go ahead"))
CANCEL = frozenset(
    phrases("""
    n, no, nope, cancel, cancel it, cancel that, never mind, nevermind, nvm, forget it, forget that, scrap it, scrap
    that,
    scratch that, discard, discard it, discard that, drop it, stop, skip, skip it
    """)
)
DISCARD = frozenset(
    f"{verb} {it}"
    for verb in phrases("void, delete, remove, kill")
    for it in phrases("it, that, this, that one, this one")
)
UNDO = frozenset(phrases("undo, undo it, undo that, undo last, undo last one, take that back, revert, revert that"))
REMEMBER = frozenset(phrases("remember, remember it, remember that, remember this, yes remember, save that, always"))
APPROVALS = YES | frozenset(phrases("confirm, confirmed, approve, approved, post, post it, looks good, lgtm, ship it"))
HELP = frozenset(phrases("help, examples, what can you do, what can i type"))
