"""Whether a file is a statement or a document, and the request that sending it makes."""

import re

from app.statements.files import holds_ofx, printed_lines
from connectors import cells, pdf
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
_ALREADY_SAID = re.compile(r"\b(?:attached|read|statements?|tie ?out|reconcile)\b", re.IGNORECASE)


def words_with(content: bytes, text: str) -> str:
    """Words that come with a PDF, a picture or an OFX file are about it, though they seldom say so."""
    if _ALREADY_SAID.search(text) or not (pdf.media_type(content) or holds_ofx(content)):
        return text
    if is_statement(content):
        return f"statement: {text}"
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
