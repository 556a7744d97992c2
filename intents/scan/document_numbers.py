"""Marks what could be a document's number: 1031, #2001, LD-118."""

import re
from dataclasses import replace

from intents.names import PARTIES
from intents.request import Kind
from intents.scan.marks import Mark, Scan

_CODE = re.compile(
    r"(?:#\s?|(?<![\w$/-])(?<!\d[.,]))(?P<code>(?=[\w/-]{0,40}\d)[A-Z0-9]++(?:[-_/][A-Z0-9]++)*+)(?![.,]\d)",
    re.ASCII | re.IGNORECASE,
)
_BURMESE_DIGITS = str.maketrans("၀၁၂၃၄၅၆၇၈၉", "0123456789")
_PURCHASE_ORDER = re.compile(r"\bp\.?o\.? #? ?\d[\w-]*", re.IGNORECASE)


def document_numbers(scan: Scan, figures: list[Mark]) -> list[Mark]:
    """Document numbers. Digits that no document has are weak: only a cue makes them a number."""
    marks = []
    for match in _CODE.finditer(scan.text.translate(_BURMESE_DIGITS)):
        first, stop = scan.tokens_in(*match.span())
        code, is_signed = match["code"], match[0].startswith("#")
        if scan.words[first] in ("invoice", "check", "bill") and not scan.company.has_document(code):
            if scan.word(first + 1) == "-" and scan.word(first - 1) == "invoice":
                is_signed = True
            else:
                first += 1 + (scan.word(first + 1) == "-")
                code = scan.quote(first, stop) if first < stop else ""
        is_known = bool(code) and scan.company.has_document(code)
        is_figure = any(
            figure.first <= first and stop <= figure.stop and figure.stop - figure.first > 1 for figure in figures
        )
        if not code or (is_figure and not is_known and not is_signed) or (is_figure and code.isdigit()):
            continue
        value = replace(scan.value(Kind.NUMBER, first, stop), quote=code, cue="#" if is_signed else "")
        marks.append(Mark(first, stop, value, is_weak=code.isdigit() and not is_known and not is_signed))
    return marks


def keep_numbers_whole(scan: Scan) -> None:
    """The INV of a document's number INV-2041 is no verb. "PO 4471" is the customer's reference, and no amount."""
    for code in list(scan.of_kind(Kind.NUMBER)):
        is_sure = code.value.cue == "#" or scan.company.has_document(code.value.quote)
        if (
            is_sure
            and code.value.quote[0].isalpha()
            and not any(one.whole_in and one.overlaps(code.first, code.stop) for one in scan.marks)
        ):
            scan.claim(code)
        elif (
            not is_sure
            and not code.is_weak
            and any(
                one.whole_in & set(PARTIES) and (one.first, one.stop) == (code.first, code.stop) for one in scan.marks
            )
        ):
            # A vendor called Web2 is no reference.
            scan.marks.remove(code)
    for match in _PURCHASE_ORDER.finditer(scan.text):
        first, stop = scan.tokens_in(*match.span())
        if (
            not any(one.overlaps(first, stop) for one in scan.of_kind(Kind.TEXT, Kind.TAG))
            and scan.word(first - 1) != "reference"
            and not scan.company.has_document(match[0])
        ):
            scan.claim(scan.mark(Kind.TEXT, first, stop))
