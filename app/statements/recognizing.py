"""Whether a file is a statement or a document, and the request that sending it makes."""

import re

from app.statements.files import holds_ofx, printed_lines
from connectors import cells, pdf
from intents.menu.sheets import ROW_KINDS
from payload_builders.outcomes import Refuse
from payload_builders.statements.reading.columns import headed
from payload_builders.statements.reading.days import written
from payload_builders.statements.reading.printed import is_like_a_statement
from payload_builders.stripe.export import is_export

# A sheet of invoices, bills or journal entries also has dates and amounts.
_OF_OTHER_SHEETS = frozenset(
    {"customer", "client", "vendor", "supplier", "item", "product", "service", "invoice", "journal", "account"}
)
_ROWS_LOOKED_AT = 50
_DOCUMENT = re.compile(r"\b(?:bill|invoice|receipt|document|pdf|photo|scan)s?\b", re.IGNORECASE)
_ABOUT_ROWS = re.compile(
    r"import|\b(?:stage|load|(?:bring|pull) in|from|rows|tabs?|\w*sheet|stripe|payouts?|contracts?)\b|\?", re.IGNORECASE
)
_KIND_OF_ROWS = re.compile(rf"\b(?:{'|'.join(nouns[0] for nouns in ROW_KINDS.values())}|journals|jes)\b", re.IGNORECASE)
_ALREADY_SAID = re.compile(r"\b(?:attached|read|statements?|tie ?out|reconcile)\b", re.IGNORECASE)


def words_with(content: bytes, text: str) -> str:
    """Words that come with a file are about it, though they seldom say so."""
    is_table = not (pdf.media_type(content) or holds_ofx(content))
    if _ALREADY_SAID.search(text) or (is_table and _ABOUT_ROWS.search(text)):
        return text
    if is_table and _KIND_OF_ROWS.search(text):
        return f"import {text}"
    if is_statement(content):
        return f"statement: {text}"
    if is_table:
        return text
    return _DOCUMENT.sub(r"attached \g<0>", text, 1) if _DOCUMENT.search(text) else f"attached document: {text}"


def is_statement(content: bytes) -> bool:
    if holds_ofx(content):
        return True
    try:
        if pdf.media_type(content):
            return is_like_a_statement(printed_lines(content))
        tops = [[row.cells for row in tab.rows[:_ROWS_LOOKED_AT]] for tab in cells.read_tabs(content)]
    except (Refuse, cells.Unreadable):
        return False
    for rows in tops:
        for row in rows:
            if layout := headed(row):
                names = {str(one).lower().partition(" name")[0].partition(" no")[0] for one in row}
                return not is_export(row) and ("balance" in layout or names.isdisjoint(_OF_OTHER_SHEETS))
    return any(map(written, tops[0][0]))
