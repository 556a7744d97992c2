"""Sheets and files of rows: staging their rows, and asking about them."""

from dataclasses import replace

from intents.declaration import Intent, Slot, phrases
from intents.menu.costs import PAYING
from intents.request import Kind

ROW_KINDS = {
    "invoice": phrases("invoices, invoice, sales invoices, customer invoices"),
    "bill": phrases("bills, bill, vendor bills, vendor invoices, purchase invoices"),
    "expense": phrases("expenses, expense, purchases, checks"),
    "journal": phrases("journal entries, journal entry, journals, journal, jes, je"),
}
SHEETS = phrases("sheet, sheets, spreadsheet, tab, tabs, worksheet, workbook")
CONNECTED = phrases("google sheet, google sheets, gsheet, connected sheet")
FILES = phrases("file, csv, xlsx, excel, excel file, upload, attachment, attached, this, these")
NOT_IMPORTED = phrases("""
    not imported, arent imported, isnt imported, werent imported, havent been imported, hasnt been imported,
    not yet imported, unimported, left to import, not booked, arent booked, held
""")
_MAKERS = phrases("create, make, raise, enter, book, record, post, upload")
_PLURALS = (*(nouns[0] for nouns in ROW_KINDS.values()), "journals", "jes")

KIND = Slot("kind", Kind.FLAG, tuple(noun for nouns in ROW_KINDS.values() for noun in nouns), repeats=True)
WHERE = Slot("where", Kind.FLAG, (*SHEETS, *CONNECTED, *FILES), repeats=True)
TAB = Slot("tab", Kind.NEW_NAME, phrases("tab, sheet, tab called, tab named, from"), phrases("tab, sheet, worksheet"))
PERIOD = Slot("period", Kind.PERIOD, bare=True)
# Holds a name typed in answer to a question about one in the rows.
ANSWER = Slot("name", Kind.NAME, catalogs=("customer", "vendor", "item", "account", "class", "location", "tax_code"))

IMPORT = Intent(
    "import",
    label="an import of rows",
    about="stage a sheet's or file's rows",
    verbs=(
        *phrases("import, reimport, re import, stage, load, bring in, pull in"),
        *(f"{maker} {noun} {place}" for maker in _MAKERS for noun in _PLURALS for place in ("from", "tab")),
    ),
    slots=(
        *(KIND, WHERE, TAB, PERIOD, ANSWER),
        Slot("date", Kind.DATE, phrases("dated, date, as of")),
        replace(PAYING, cues=phrases("paid from, paid with, paid by, on, with"), bare=False),
        Slot("remap", Kind.FLAG, phrases("remap, new mapping, change mapping, change columns, map columns")),
    ),
    words=phrases("rows, all, again, from, into quickbooks, everything, that, below, entries, whats new, only"),
    examples=("import invoices from the invoices tab", "import expenses paid from amex", "import bills, new mapping"),
)
SHEET = Intent(
    "sheet",
    label="a question about a sheet",
    about="show or total a sheet's rows",
    verbs=(*SHEETS, *CONNECTED, "rows"),
    slots=(
        *(KIND, WHERE, replace(TAB, cues=TAB.cues[:-1]), PERIOD),
        Slot("party", Kind.NAME, bare=True, catalogs=("customer", "vendor")),
        Slot("topic", Kind.FLAG, NOT_IMPORTED),
    ),
    words=phrases(
        "show, list, see, view, open, preview, total, sum, add up, how much, how many, count, from, say, says, "
        "anything, yet"
    ),
    reads=True,
    examples=("what's in the invoices tab?", "total for kestrel in the invoices tab", "which rows aren't imported?"),
)

INTENTS = (IMPORT, SHEET)
