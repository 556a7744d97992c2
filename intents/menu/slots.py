"""Slots that many intents share."""

from dataclasses import replace

from intents.declaration import Slot, phrases
from intents.request import Kind
from intents.vocabulary.english import PART_AFTER, PART_BEFORE

COUNTED = ("", "hour", "minute", "day", "week", "measure")

DATE = Slot("date", Kind.DATE, phrases("dated, date, on, as of, as at, effective, backdate, backdated, for"), bare=True)
DUE = Slot(
    "due_date", Kind.DATE, phrases("due, due date, make it due, payable, payable by, pay by, by"), excludes=("terms",)
)
TERMS = Slot(
    "terms",
    Kind.TERMS,
    phrases("terms, payment terms, due"),
    ("terms",),
    bare=True,
    excludes=("due_date", "named_terms"),
)
NAMED_TERMS = Slot(
    "named_terms", Kind.NAME, phrases("terms, payment terms"), catalogs=("terms",), excludes=("due_date", "terms")
)
TAG = Slot("tag", Kind.TAG, phrases("tag, tags, tagged"), bare=True, repeats=True)
MEMO = Slot("memo", Kind.TEXT, phrases("memo, note, private note, internal note"), repeats=True)
LOCATION = Slot(
    "location", Kind.NAME, phrases("location, department, dept"), phrases("location"), catalogs=("location",)
)
CLASS = Slot("class", Kind.NAME, phrases("class"), phrases("class"), catalogs=("class",), line=True, trailing="ask")
TOTAL = Slot(
    "total",
    Kind.AMOUNT,
    phrases("total, totaling, totalling, grand total, comes to"),
    phrases("total, in all"),
    sums_lines=True,
)
EACH = Slot("each", Kind.FLAG, phrases("each, both, apiece"))
NOTES = (TAG, MEMO)

CUSTOMER = Slot(
    "customer",
    Kind.NAME,
    phrases("customer, to, bill to"),
    phrases("job, project"),
    bare=True,
    required=True,
    catalogs=("customer",),
    fans_out=True,
    may_create=True,
)
AT_LIST_PRICE = tuple(
    f"at {usual} {noun}" for usual in phrases("list, usual, standard, regular, normal") for noun in ("price", "rate")
)
ITEM = Slot(
    "item",
    Kind.NAME,
    phrases("item, product"),
    AT_LIST_PRICE,
    bare=True,
    required=True,
    catalogs=("item",),
    line=True,
    anchor=True,
    may_create=True,
)
LINE_AMOUNT = Slot(
    "amount",
    Kind.AMOUNT,
    (*phrases("amount, flat, flat fee"), *PART_BEFORE),
    (*phrases("flat, flat fee"), *PART_AFTER),
    bare=True,
    line=True,
)
QUANTITY = Slot(
    "quantity", Kind.QUANTITY, phrases("quantity"), bare=True, units=COUNTED, line=True, excludes=("count",)
)
BARE_QUANTITY = Slot("count", Kind.AMOUNT, phrases("quantity"), line=True, excludes=("quantity",))
RATE = Slot(
    "rate", Kind.RATE, phrases("rate, price, unit price"), bare=True, units=COUNTED, line=True, excludes=("price",)
)
BARE_RATE = Slot(
    "price", Kind.AMOUNT, phrases("at, rate, price, unit price, hourly rate"), line=True, excludes=("rate",)
)
DESCRIPTION = Slot("description", Kind.TEXT, phrases("description"), line=True, trailing="own", is_public=True)
PERIOD = Slot("period", Kind.PERIOD, bare=True, line=True, trailing="own")
PERIOD_NOUN = Slot("period_noun", Kind.FLAG, phrases("retainer, work, fees, fee, hours"), line=True, trailing="own")

NO_TAX = phrases(
    "no tax, no sales tax, without tax, tax free, tax exempt, non taxable, nontaxable, not taxable, untaxed, no "
    "vat, no gst, dont charge tax, do not charge tax, dont charge sales tax, dont add tax, remove tax, "
    "remove tax from, remove sales tax, take off tax, take tax off, drop tax, gst free, vat free"
)
TAXES = phrases("tax, sales tax, vat, gst, hst")


def _of_tax(wordings: str) -> tuple[str, ...]:
    return tuple(wording.replace("_", tax) for wording in phrases(wordings) for tax in TAXES)


# These say how a price is quoted. Outside the US they leave a line's tax code alone.
TAX_EXCLUDED = _of_tax("excluding _, excluding of _, ex _, before _, not including _, _ excluding, all ex _")
TAX_INCLUDED = (*_of_tax("including _, including of _, inc _, _ including, all including _, all inc _"), "tax in")
PLUS_TAX = (
    *_of_tax("plus _, + _"),
    *phrases("with tax, taxable, taxed, add tax, add sales tax, charge tax"),
    *TAX_EXCLUDED,
)
TAX = Slot("tax", Kind.FLAG, NO_TAX + PLUS_TAX + TAX_INCLUDED, line=True, trailing="all")
TAX_CODE = Slot(
    "tax_code",
    Kind.NAME,
    phrases("tax code, tax rate, vat code, gst code"),
    catalogs=("tax_code",),
    line=True,
    trailing="all",
)
DISCOUNT = Slot(
    "discount",
    Kind.PERCENT,
    phrases("discount, less, minus, knock off, take off"),
    phrases("off, discount"),
    also=(Kind.AMOUNT,),
    line=True,
    trailing="ask",
    deducts=True,
)
# A service may be sold by the month.
SOLD_BY = ("month", "quarter", "year")
_SOLD_QUANTITY, _SOLD_RATE = (replace(slot, units=(*COUNTED, *SOLD_BY)) for slot in (QUANTITY, RATE))
SALE_LINE = (
    *(ITEM, LINE_AMOUNT, _SOLD_QUANTITY, BARE_QUANTITY, _SOLD_RATE, BARE_RATE),
    *(DESCRIPTION, PERIOD, PERIOD_NOUN, CLASS, TAX, TAX_CODE, DISCOUNT),
)
MESSAGE = Slot(
    "message", Kind.TEXT, phrases("message, customer message, customer note, note to customer"), is_public=True
)
EMAIL = Slot("email", Kind.EMAIL, phrases("email, bill email, billing email"), bare=True)
OWN_NUMBER = Slot("number", Kind.NUMBER, phrases("#, number, no, numbered, reference, document number"))
SALE = (CUSTOMER, *SALE_LINE, TOTAL, DATE, OWN_NUMBER, LOCATION, MESSAGE, EMAIL, EACH, *NOTES)


def making(*nouns: str) -> tuple[str, ...]:
    """The ways to ask for a new document: "invoice", "create invoice", "raise invoice"."""
    makers = phrases(
        "create, make, raise, draft, add, add new, write, write up, draw up, put together, issue, cut, do, "
        "prepare, generate, open, do up, make out, work up"
    )
    return (
        *nouns,
        *(f"{maker} {noun}" for noun in nouns for maker in (*makers, "create new", "make new", "make me", "set up")),
    )
