"""A company's saved rules: saving, listing and forgetting them."""

from intents.declaration import Intent, Slot, phrases
from intents.request import Kind

_REMEMBERING = phrases("remember, from now on, going forward, save rule, new rule, add rule")

ALIAS = Intent(
    "alias",
    label="a short name to remember",
    about="remember a short name for a record",
    verbs=(*_REMEMBERING, "alias"),
    slots=(
        Slot("name", Kind.NEW_NAME, bare=True, required=True),
        Slot(
            "record",
            Kind.NAME,
            phrases("means, mean, i mean, is, =, stands for, is short for, refers to, as"),
            required=True,
            catalogs=("customer", "vendor", "item", "account", "class", "location"),
        ),
        Slot("kind", Kind.FLAG, phrases("customer, vendor, item, account")),
    ),
    words=phrases("that, when i say, when i type, when i write"),
    examples=("remember the bots means kestrel robotics",),
)
USUAL_ACCOUNT = Intent(
    "usual_account",
    label="an account to remember",
    about="remember a vendor's account or paying account",
    verbs=(*_REMEMBERING, *phrases("always, by default")),
    slots=(
        Slot("vendor", Kind.NAME, bare=True, catalogs=("vendor",)),
        Slot(
            "account",
            Kind.NAME,
            phrases("to, as, is, under, goes to, go to, usual account, category"),
            bare=True,
            catalogs=("account",),
            avoid=("bank", "card", "receivable", "payable", "income", "undeposited"),
        ),
        Slot(
            "paid_from",
            Kind.NAME,
            phrases("from, with, on, out of, paying account"),
            bare=True,
            catalogs=("account",),
            traits=("bank", "card"),
        ),
    ),
    words=phrases(
        "that, pay, paid, code, coded, categorize, put, goes, use, usually, gets, bills, expenses, everything"
    ),
    examples=("remember staples goes to office supplies", "always pay comcast from checking"),
)
LIST_RULES = Intent(
    "list_rules",
    label="the saved rules",
    about="list the saved rules",
    verbs=phrases("rules, aliases, do you remember, have you remembered"),
    slots=(),
    words=phrases("list, show, saved, see, view"),
    reads=True,
    examples=("list rules",),
)
FORGET = Intent(
    "forget",
    label="forgetting a rule",
    about="forget a saved rule",
    verbs=phrases("forget, delete rule, remove rule, drop rule, delete alias, remove alias"),
    slots=(
        Slot("name", Kind.NEW_NAME, bare=True),
        Slot(
            "number", Kind.AMOUNT, phrases("#, number"), bare=True, also=(Kind.NUMBER,), repeats=True, follows_verb=True
        ),
        Slot("every", Kind.FLAG, phrases("all rules, all saved rules, every rule")),
    ),
    words=phrases("rule, alias, about, that, saved, means, mapping"),
    examples=("forget all rules",),
)

INTENTS = (ALIAS, USUAL_ACCOUNT, LIST_RULES, FORGET)
