"""Finds a bill's or a receipt's fields in its printed lines, by their labels. It needs no model."""

import re
from collections.abc import Iterator, Sequence

from payload_builders.documents.document import Quotes, amount_of, mark_of
from payload_builders.documents.figures import Printed, label, own_total, role_of
from payload_builders.statements.reading.days import DATED
from payload_builders.statements.reading.placed import Words, split_figures, text_of

_HEADINGS = label(r"\b(?:description|item|product|service|details)s?\b.*\b(?:amount|total|price)\b")
_NUMBER = label(
    r"\b(?:invoice|bill|receipt|reference|ref)\b\.? ?(?:number|num|no|id)?\.? ?[:#]? ?#? ?"
    r"((?=[\w/-]*\d)\w[\w/-]*)(?![\w/-]|[.,]\d)"
)
_DUE_DATE = label(r"\b(?:due|pay by|payable by)\b")
_OWN_DATE = label(r"\b(?:date[d]?|issued)\b")
_OTHER_DATE = label(r"\b(?:ship\w*|deliver\w*|order\w*|period|service|from|print\w*)\b")
_NOT_A_NAME = label(
    r"^(?:tax |sales |vat )?(?:invoice|receipt|bill|page|date|due|original|paid|thank)\b|^\W*\d|@|www\."
)
_ADDRESSEE = label(r"^(?:(?:bill(?:ed)?|sold|ship|invoice) to|to|customer|client)\b")
_SENDER = label(r"^(?:from|vendor|supplier|remit to|pay to):? (.+)")
_CREDIT = label(r"(?m)^credit (?:note|memo)\b|\bcredit (?:note|memo)$")
_RECEIPT = label(r"(?m)\breceipt$(?<!on receipt)|^receipt\b|\bpaid (?:in full|by|with|on)\b|\bamount paid\b|^paid\b")
_BILL = label(r"\binvoice\b|\b(?:amount|balance|total) due\b|\bdue date\b")
_COLUMN_GAP = 18
_HEAD_LINES = 10


def quotes_in(lines: Sequence[Words]) -> Quotes:
    body, total = own_total(_printed(lines))
    if not total:
        body, total = own_total(_printed(lines, may_be_whole=True))
    text = "\n".join(map(text_of, lines))
    phrases = list(_phrases(lines))
    due = _day([one for one in phrases if _DUE_DATE.search(one)], _DUE_DATE)
    plain = [one for one in phrases if not _DUE_DATE.search(one) and not _OTHER_DATE.search(one)]
    every_day = set(DATED.findall(text)) - {due}
    day = _day([one for one in plain if _OWN_DATE.search(one)], _OWN_DATE) or (
        every_day.pop() if len(every_day) == 1 else ""
    )
    numbers = (found[1] for one in phrases if (found := _NUMBER.search(one)) and not DATED.match(one, found.start(1)))
    kinds = [kind for kind, pattern in (("receipt", _RECEIPT), ("bill", _BILL)) if pattern.search(text)]
    # Several taxes are each a line of their own.
    taxes = [one for one in body if one.role == "tax"]
    tax = taxes[0] if len(taxes) == 1 else None
    return Quotes(
        "credit" if _CREDIT.search(text) else kinds[0] if len(kinds) == 1 else "",
        list(_names(lines)),
        next(numbers, ""),
        day,
        due,
        [(one.words, one.quote) for one in body if one is not tax],
        tax.quote if tax else "",
        total,
    )


def _printed(lines: Sequence[Words], *, may_be_whole: bool = False) -> list[Printed]:
    """Each line that ends in a figure. Above the table of charges, only totals and earlier balances count."""
    split = [split_figures(line, may_be_whole=may_be_whole) for line in lines]
    start = next((at for at, (line, figures) in enumerate(split) if not figures and _HEADINGS.search(text_of(line))), 0)
    mark = mark_of([figures[-1].figure for _, figures in split if figures])
    found = []
    for at, (before, figures) in enumerate(split):
        if not (figures and before):
            continue
        cells, last = _cells(before), figures[-1].figure
        role = role_of(text_of(before), text_of(cells[-1]))
        wordiest = max(cells, key=lambda cell: sum(letter.isalpha() for letter in text_of(cell)))
        words = text_of(cells[-1] if role in ("tax", "total", "paid") else wordiest)
        if at >= start or role in ("total", "carried", "paid"):
            found.append(Printed(words, last.quote, amount_of(last, mark), role))
    return found


def _cells(line: Words) -> list[Words]:
    """The line's runs of words, cut where a wide gap sets them in different columns."""
    cuts = [at for at in range(len(line)) if at == 0 or line[at][1] - line[at - 1][2] > _COLUMN_GAP]
    return [line[start:stop] for start, stop in zip(cuts, [*cuts[1:], len(line)], strict=False)]


def _phrases(lines: Sequence[Words]) -> Iterator[str]:
    """Each label with what may be its value: in the same cell, beside it, or below it."""
    rows = [_cells(line) for line in lines]
    for row, below in zip(rows, [*rows[1:], []], strict=False):
        for at, cell in enumerate(row):
            words = text_of(cell)
            under = [one for one in below if one[0][1] < cell[-1][2] and cell[0][1] < one[-1][2]]
            values = [text_of(one) for one in (*row[at + 1 : at + 2], *under[:1])]
            value = next(
                (one for one in values if DATED.fullmatch(one) or re.fullmatch(r"#?[\w/-]*\d[\w/-]*", one)), ""
            )
            yield words if any(map(str.isdigit, words)) else f"{words} {value}".strip()


def _day(phrases: Sequence[str], name: re.Pattern[str]) -> str:
    days = (DATED.search(one, found.end()) for one in phrases if (found := name.search(one)))
    return next((day[0] for day in days if day), "")


def _names(lines: Sequence[Words]) -> Iterator[str]:
    cells = [cell for line in lines[:_HEAD_LINES] if not split_figures(line)[1] for cell in _cells(line)]
    yield from (found[1] for cell in cells if (found := _SENDER.match(text_of(cell))))
    addressed: list[float] = []
    for cell in cells:
        if _ADDRESSEE.match(text_of(cell)):
            addressed.append(cell[0][1])
        elif not _NOT_A_NAME.search(text_of(cell)) and all(abs(cell[0][1] - left) > _COLUMN_GAP for left in addressed):
            yield re.sub(r"(?i) (?:tax )?(?:invoice|receipt)$", "", text_of(cell))
