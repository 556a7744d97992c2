"""Customers, vendors, items and accounts: adding, changing and deactivating them."""

from dataclasses import replace

from intents.declaration import Intent, Phrases, Slot, phrases
from intents.menu.slots import NAMED_TERMS, TERMS
from intents.request import Kind
from intents.vocabulary import lists as words

_MAKERS = phrases("new, add, add new, create, create new, set up, set up new, setup, make new, open new")
_ADDING = phrases("add, create, set up, setup, make, up, system, list, goes")
_LISTS = ("customer", "vendor", "item", "account")


def _adding(*nouns: str) -> Phrases:
    return tuple(f"{maker} {noun}" for noun in nouns for maker in (*_MAKERS, "as", "as new"))


_NAME = Slot("name", Kind.NEW_NAME, phrases("name, named, called"), bare=True, required=True)
_EMAIL = Slot("email", Kind.EMAIL, phrases("email, email address"), bare=True)
_OPENING = Slot("amount", Kind.AMOUNT, phrases("opening balance, balance, starting balance"))
_TAXABLE = Slot("taxable", Kind.FLAG, (*words.EXEMPT, *words.TAXABLE))
_FORM_1099 = Slot("form_1099", Kind.FLAG, (*words.TRACKS_1099, *words.NOT_1099))
_PRICE = Slot("price", Kind.AMOUNT, (*words.PRICE, "at", "for"), bare=True, also=(Kind.RATE,))
_COST = Slot("cost", Kind.AMOUNT, words.COST)
_INCOME = Slot("account", Kind.NAME, phrases("account, income account, to"), catalogs=("account",), traits=("income",))
_RECORD = Slot("record", Kind.NAME, bare=True, required=True, catalogs=_LISTS)
_KIND = Slot("kind", Kind.FLAG, tuple(words.KINDS))

ADD_PARTY = Intent(
    "add_party",
    label="a new customer or vendor",
    about="add a customer or vendor",
    verbs=(
        *_adding("customer", "vendor", *words.SUB_CUSTOMERS),
        *phrases("to customers, to vendors, to customer list, to vendor list"),
    ),
    slots=(
        *(_NAME, _EMAIL, _OPENING, TERMS, NAMED_TERMS, _TAXABLE, _FORM_1099),
        Slot("contact", Kind.NEW_NAME, phrases("contact, contact name, attn")),
        Slot("phone", Kind.NUMBER, words.PHONE, bare=True),
        Slot("parent", Kind.NAME, (*words.UNDER, "for", "of"), catalogs=("customer",)),
    ),
    words=_ADDING,
    examples=("new customer Larkspur Cycles, email ap@example.com, net 15", "add vendor Tern Couriers"),
)
ADD_ITEM = Intent(
    "add_item",
    label="a new item",
    about="add a product or service",
    verbs=_adding("item", *words.ITEM_TYPES),
    slots=(_NAME, _PRICE, _COST, _INCOME, _TAXABLE, Slot("number", Kind.NUMBER, ("sku",))),
    words=_ADDING,
    examples=("new item Site Visit, 200/hr, income account consulting revenue",),
)
ADD_ACCOUNT = Intent(
    "add_account",
    label="a new account",
    about="add an account",
    verbs=(
        *_adding("account", "sub account", "subaccount", *(f"{kind} account" for kind in words.ACCOUNT_TYPES)),
        "to chart of accounts",
    ),
    slots=(
        *(_NAME, _OPENING),
        Slot(
            "type",
            Kind.FLAG,
            tuple(spelled for kind in words.ACCOUNT_TYPES for spelled in (f"type {kind}", f"as {kind}", f", {kind}")),
        ),
        Slot("number", Kind.NUMBER, words.CODE, bare=True, follows_verb=True),
        Slot("parent", Kind.NAME, (*words.UNDER, "of"), catalogs=("account",)),
    ),
    words=_ADDING,
    examples=("new expense account Dues & Subscriptions, number 6800",),
)
CHANGE_RECORD = Intent(
    "change_record",
    label="a change to a customer, vendor, item or account",
    about="change a customer, vendor, item or account",
    verbs=phrases("""
        change, update, set, make, edit, mark, move, put, raise, lower, bump, increase, switch, add, fix, changed,
        is now, are now, new email, new phone, new price, new terms, email is, phone is, price is, terms are,
        number is, email address is, is tax exempt, is exempt
        """),
    slots=(
        *(
            _RECORD,
            _KIND,
            replace(_EMAIL, cues=()),
            replace(TERMS, cues=()),
            NAMED_TERMS,
            _TAXABLE,
            _FORM_1099,
            _INCOME,
        ),
        Slot("price", Kind.AMOUNT, ("from",), bare=True, also=(Kind.RATE,), repeats=True),
        Slot("number", Kind.NUMBER, bare=True, follows_verb=True),
        Slot("parent", Kind.NAME, words.UNDER, catalogs=("customer", "account")),
        Slot(
            "field",
            Kind.FLAG,
            (*words.PRICE, *words.COST, *words.PHONE, *words.CODE, *words.NO_PARENT),
            repeats=True,
        ),
    ),
    words=phrases("email, email address, terms, payment terms, default, going forward, from now on, on file"),
    edits=True,
    examples=("update kestrel email to ap@example.com", "change consulting price to 175"),
)
RENAME = Intent(
    "rename",
    label="a new name",
    about="rename a customer, vendor, item or account",
    verbs=phrases("rename, name, is now called, renamed"),
    slots=(_RECORD, _KIND, Slot("name", Kind.NEW_NAME, phrases("to, as"), bare=True, required=True)),
    words=phrases("change, changed, update"),
    edits=True,
    examples=("rename juniper yoga to Juniper Wellness",),
)
DEACTIVATING = phrases("""
    deactivate, inactivate, archive, retire, disable, make inactive, inactive, delete customer, delete vendor,
    remove customer, remove vendor, delete account, delete item
    """)
SET_ACTIVE = Intent(
    "set_active",
    label="making a name active or inactive",
    about="deactivate or reactivate a list record",
    verbs=(*DEACTIVATING, *phrases("reactivate, re activate, activate, unarchive, make active, active")),
    slots=(Slot("record", Kind.NAME, bare=True, required=True, repeats=True, catalogs=_LISTS), _KIND),
    words=phrases("make, mark, set, again"),
    edits=True,
    examples=("deactivate vendor verizon", "reactivate oldham textiles"),
)

INTENTS = (ADD_PARTY, ADD_ITEM, ADD_ACCOUNT, CHANGE_RECORD, RENAME, SET_ACTIVE)
