"""Finds a bill's or a receipt's fields in its printed lines, by their labels. It needs no model."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from payload_builders.documents.document import Quotes
from payload_builders.statements.reading.days import DATED
from payload_builders.statements.reading.placed import Words, split_figures, text_of


def _label(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_TOTAL = _label(r"(?:^|\s)(?:(?:grand|invoice|order) )?total(?: \(?(?:[A-Z]{3}|amount|inc\w*\.? \w+)\)?)?:?$")
_DUE = _label(r"(?:amount|balance|total)(?: amount)? (?:due|payable|paid|to pay)|please pay")
_SUBTOTAL = _label(r"\bsub[- ]?total|\btotal (?:net|ex|before)|\bnet total")
_TAX = _label(
    r"(?:^|total )(?:(?:sales|state|local) )?(?:tax|vat|gst|hst|pst|qst)\b"
    r"(?! (?:prep|return|advi|fil|serv|consult|plan))"
)
_EXTRA = _label(r"shipping|delivery|freight|handling|postage|tip|gratuity|discount|surcharge|fee")
_HEADINGS = _label(r"\b(?:description|item|product|service|details)s?\b.*\b(?:amount|total|price)\b")
_NUMBER = _label(
    r"\b(?:invoice|bill|receipt|reference|ref)\b\.? ?(?:number|num|no|id)?\.? ?[:#]? ?#? ?"
    r"((?=[\w/-]*\d)\w[\w/-]*)(?![\w/-]|[.,]\d)"
)
_DUE_DATE = _label(r"\b(?:due|pay by|payable by)\b")
_OWN_DATE = _label(r"\b(?:date[d]?|issued)\b")
_OTHER_DATE = _label(r"\b(?:ship\w*|deliver\w*|order\w*|period|service|from|print\w*)\b")
_NOT_A_NAME = _label(
    r"^(?:tax |sales |vat )?(?:invoice|receipt|bill|page|date|due|original|paid|thank)\b|^\W*\d|@|www\."
)
_ADDRESSEE = _label(r"^(?:(?:bill(?:ed)?|sold|ship|invoice) to|to|customer|client)\b")
_SENDER = _label(r"^(?:from|vendor|supplier|remit to|pay to):? (.+)")
_CREDIT = _label(r"(?m)^credit (?:note|memo)\b|\bcredit (?:note|memo)$")
_RECEIPT = _label(r"(?m)\breceipt$(?<!on receipt)|^receipt\b|\bpaid (?:in full|by|with|on)\b|\bamount paid\b|^paid\b")
_BILL = _label(r"\binvoice\b|\b(?:amount|balance|total) due\b|\bdue date\b")
_COLUMN_GAP = 18
_HEAD_LINES = 10


@dataclass
class _Body:
    lines: list[tuple[str, str]] = field(default_factory=list)
    taxes: list[tuple[str, str]] = field(default_factory=list)
    total: str = ""
    due: str = ""
    is_summed: bool = False


def quotes_in(lines: Sequence[Words]) -> Quotes:
    body, text = _body(lines), "\n".join(map(text_of, lines))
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
    tax, more = (body.taxes[0][1], []) if len(body.taxes) == 1 else ("", body.taxes)
    return Quotes(
        "credit" if _CREDIT.search(text) else kinds[0] if len(kinds) == 1 else "",
        list(_names(lines)),
        next(numbers, ""),
        day,
        due,
        [*body.lines, *more],
        tax,
        body.total or body.due,
    )


def _body(lines: Sequence[Words]) -> _Body:
    start = next(
        (at + 1 for at, line in enumerate(lines) if _HEADINGS.search(text_of(line)) and not split_figures(line)[1]), 0
    )
    body = _Body()
    for at, line in enumerate(lines):
        before, figures = split_figures(line)
        if not figures:
            continue
        cells, amount = _cells(before), figures[-1].figure.quote
        label = text_of(before)
        if _SUBTOTAL.search(label):
            body.is_summed = True
        elif cells and _TAX.search(text_of(cells[-1])) and not body.total:
            body.taxes.append((text_of(cells[-1]), amount))
        elif _DUE.search(label):
            body.due, body.is_summed = body.due or amount, body.is_summed or bool(body.lines)
        elif _TOTAL.search(label) and (body.lines or body.is_summed):
            body.total, body.is_summed = body.total or amount, True
        elif _TOTAL.search(label):
            body.due = body.due or amount
        elif at >= start and cells and not body.total and (not body.is_summed or _EXTRA.search(label)):
            words = text_of(max(cells, key=lambda cell: sum(letter.isalpha() for letter in text_of(cell))))
            body.lines.append((words, amount))
    return body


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


def _day(phrases: Sequence[str], label: re.Pattern[str]) -> str:
    days = (DATED.search(one, found.end()) for one in phrases if (found := label.search(one)))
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
