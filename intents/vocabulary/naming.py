"""Words that catalog names are compared without, or compared as."""

LEGAL_SUFFIXES = frozenset(
    "co company corp corporation inc incorporated llc llp lp ltd limited plc pllc pc pty p/l gmbh sa".split()  # noqa: SIM905
)
JOINERS = frozenset({"and", "the", "of"})
NEGATORS = frozenset({"non", "not", "no", "un"})

_SHORT_FOR = {
    "account": "acct accts acc a/c",
    "accounting": "acctg",
    "accounts payable": "a/p ap",
    "accounts receivable": "a/r ar",
    "accumulated": "accum",
    "administrative": "admin",
    "advertising": "ads advert advertisement",
    "american express": "amex",
    "amortization": "amort amortisation",
    "apartment": "apt apts",
    "associate": "assoc assocs",
    "association": "assn",
    "automobile": "auto",
    "bookkeeping": "bkkpg bkpg bkkeeping",
    "brothers": "bros",
    "building": "bldg",
    "center": "ctr centre",
    "checking": "chk chking chkg chequing ckg",
    "cost goods sold": "cogs",
    "construction": "constr const",
    "deferred": "def",
    "department": "dept",
    "depreciation": "depr depn deprec",
    "dr": "doctor",
    "equipment": "equip eqpt eqp",
    "expense": "exp exps",
    "elementary": "elem",
    "group": "grp",
    "insurance": "ins",
    "international": "intl",
    "labor": "labour",
    "liability": "liab liabs",
    "license": "licence lic",
    "maintenance": "maint mtce",
    "management": "mgmt mgt",
    "manufacturing": "mfg",
    "marketing": "mktg",
    "mastercard": "mc",
    "miscellaneous": "misc",
    "mount": "mt",
    "package": "pkg",
    "payment": "pmt pymt",
    "preparation": "prep",
    "prepaid": "ppd",
    "professional": "prof",
    "property": "props",
    "revenue": "rev revs",
    "saint": "st",
    "savings": "svgs",
    "senior": "sr snr",
    "junior": "jr jnr",
    "service": "svc svcs srvc srvcs srv",
    "software": "sw",
    "subcontractor": "subs",
    "telephone": "phone tel",
    "utility": "util utils",
    "withholding": "wh withheld",
}
ABBREVIATIONS = {short: tuple(full.split()) for full, shorts in _SHORT_FOR.items() for short in shorts.split()}
# By account trait, the words that make a name that sort of account whatever its type.
TELLTALES = {"income": frozenset({"revenue"})}
# Cues that are clipped words themselves. Beside another word of a name they may be its prefix: "dep exp", "data rec".
CLIPPED = frozenset({"rec", "dep", "int", "cust", "cred", "rev", "disc"})
CLIPPED_IN_ACCOUNTS = CLIPPED | {"off"}
