"""A statement in the words of a PDF. Its layout is inferred, so it is accepted only if its balances tie."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise

from payload_builders.outcomes import Refuse
from payload_builders.statements.reading import vocabulary as words
from payload_builders.statements.reading.days import DATED, MONTH, YEARLESS, Written, day_order, ending_by, written
from payload_builders.statements.reading.figures import Figure, decimal_mark
from payload_builders.statements.reading.placed import Placed, Words, split_figures, text_of
from payload_builders.statements.statement import Line, Reading, Told, total

_OF_A_CARD = re.compile(r"minimum (?:payment|amount)|credit limit|payment due date|available credit", re.IGNORECASE)
_ACCOUNT = re.compile(r"(?:account|card) (?:number|no\.?|#|ending(?: in)?):? ?([\dXx*•][\dXx*• -]*\d)", re.IGNORECASE)
_RANGE = r" ?(?:-|–|—|to|through|thru) ?"
_PERIOD = re.compile(rf"({DATED.pattern}|{YEARLESS.pattern}){_RANGE}({DATED.pattern})", re.IGNORECASE)
_ISSUED = re.compile(rf"(?:statement|closing) date:? ({DATED.pattern})", re.IGNORECASE)
_MONTH_AND_YEAR = re.compile(rf"\b{MONTH} 20\d\d\b", re.IGNORECASE)
_CHECK = re.compile(r"(\d{1,8}) ?[*^]? (?=\d)")
_SECTIONS = (
    (re.compile(r"daily (?:\w+ )?balance|balance summary|pending|scheduled|upcoming", re.IGNORECASE), None),
    (re.compile(r"deposits|credits|additions|money in|interest (?:paid|earned)", re.IGNORECASE), 1),
    (
        re.compile(
            r"withdrawals|debits|checks|cheques|fees|charge[sd]|purchases|subtractions|money out", re.IGNORECASE
        ),
        -1,
    ),
)
_LONGEST_HEADING = 6
_INSTEAD = "Download the statement as OFX or CSV instead."


@dataclass
class _Row:
    """`column` and `section` are 1 where they say money in, -1 for money out, and otherwise 0."""

    day: str
    text: str
    amount: Figure
    balance: Figure | None
    column: int
    section: int
    check: str = ""


@dataclass
class _Page:
    """What has been read so far, and the headings in force."""

    rows: list[_Row] = field(default_factory=list)
    stated: dict[str, Figure] = field(default_factory=dict)
    columns: dict[str, tuple[float, float]] = field(default_factory=dict)
    section: int | None = 0
    text_from: float | None = None


def is_like_a_statement(lines: Sequence[Words]) -> bool:
    text = "\n".join(map(text_of, lines))
    has_both = bool(words.OPENING.search(text) and words.CLOSING.search(text))
    return has_both and not re.search(r"(?:invoice|bill) (?:no|number|date|#)", text, re.IGNORECASE)


def read_printed(lines: Sequence[Words], told: Told) -> Reading:
    found = _Page()
    for above, line in pairwise([(), *lines]):
        if not _note_balances_below(found, above, line):
            _take(found, line)
    if missing := [name for name in ("opening", "closing") if name not in found.stated]:
        raise Refuse(
            f"No {' or '.join(missing)} balance was found in the PDF, so its rows can't be checked. {_INSTEAD}"
        )
    whole = "\n".join(map(text_of, lines))
    figures = [*found.stated.values(), *(row.amount for row in found.rows)]
    mark = decimal_mark(figures, told)
    first, last, days = _dates(whole, found.rows, told)
    is_card = told["kind"] == "card" if "kind" in told else bool(_OF_A_CARD.search(whole))
    opening, closing = (held(found.stated[name], mark, is_card=is_card) for name in ("opening", "closing"))
    balances = [held(row.balance, mark, is_card=is_card) if row.balance else None for row in found.rows]
    ways = list(_ways(found.rows, balances, opening, mark, is_card=is_card))
    amounts = min(ways, key=lambda way: abs(opening + total(way) - closing))
    check_ties(len(amounts), opening, total(amounts), closing, "the PDF")
    read = (
        Line(place, day, amount, row.text, row.check, balance)
        for place, (row, day, amount, balance) in enumerate(zip(found.rows, days, amounts, balances, strict=True), 1)
    )
    number = _ACCOUNT.search(whole)
    return Reading(
        "pdf",
        tuple(sorted(read, key=lambda line: line.day)),
        opening,
        closing,
        first,
        last,
        currency=next((one.currency for one in figures if one.currency), None),
        account_number=re.sub(r"[ -]", "", number[1]) if number else None,
        is_card=is_card or None,
    )


def held(printed: Figure, mark: str, *, is_card: bool) -> Decimal:
    """A printed balance as what the holder has. A card's is printed as what is owed."""
    amount = printed.amount(mark, "A balance")
    return {"CR": abs(amount), "DR": -abs(amount)}.get(printed.side, -amount if is_card else amount)


def check_ties(count: int, opening: Decimal, moved: Decimal, closing: Decimal, source: str) -> None:
    if off := opening + moved - closing:
        raise Refuse(
            f"The {count} rows read from {source} come to {moved:,}, which is {abs(off):,} away from taking "
            f"{opening:,} to {closing:,}. A row may have been misread, so none was kept. {_INSTEAD}"
        )


def _take(found: _Page, line: Words) -> None:
    before, figures = split_figures(line)
    whole, text = text_of(line), text_of(before)
    dated = DATED.match(text) or YEARLESS.match(text)
    continues, found.text_from = found.text_from, None
    if _note_balances(found, line, dated.end() if dated else 0):
        return
    if not figures:
        if not _note_headings(found, line) and found.rows and continues is not None and abs(line[0][1] - continues) < 2:
            found.rows[-1].text += f" {whole}"
            found.text_from = continues
    elif found.section is None:
        return
    elif found.section < 0 and _CHECK.match(whole) and not dated:
        found.rows += _checks(line)
    elif dated:
        rest = text[dated.end() :].strip()
        # Of a purchase's date and the day it was posted, the second is the one that the balance follows.
        if posted := DATED.match(rest) or YEARLESS.match(rest):
            dated, rest = posted, rest[posted.end() :].strip()
        _add(found, dated[0], rest, figures)
        found.text_from = before[-len(rest.split())][1] if rest else None
    elif found.rows and _role(found, figures[0]) in ("in", "out") and text and not words.SUMMARY.match(text):
        # Some banks print a date only on the first of its rows.
        _add(found, found.rows[-1].day, text, figures)
        found.text_from = before[0][1]


def _add(found: _Page, day: str, text: str, figures: Sequence[Placed]) -> None:
    has_balance = _role(found, figures[-1]) == "balance" if found.columns else len(figures) > 1
    if amounts := figures[:-1] if has_balance else figures:
        amount = next((one for one in reversed(amounts) if one.figure.digits.strip("0.,")), amounts[-1])
        column = {"in": 1, "out": -1}.get(_role(found, amount), 0)
        balance = figures[-1].figure if has_balance else None
        found.rows.append(_Row(day, text, amount.figure, balance, column, found.section or 0))


def _checks(line: Words) -> Iterator[_Row]:
    """Checks are listed by number, often several to a line."""
    while line:
        before, figures = split_figures(line)
        start = next((at + 1 for at in reversed(range(len(before))) if split_figures(before[at : at + 1])[1]), 0)
        text = text_of(before[start:])
        number, day = _CHECK.match(text), DATED.search(text) or YEARLESS.search(text)
        if not (figures and number and day):
            return
        yield _Row(day[0], f"Check {number[1]}", figures[-1].figure, None, -1, -1, number[1].lstrip("0"))
        line = before[:start]


def _role(found: _Page, one: Placed) -> str:
    """That of the heading that the figure stands under, whether both are set to the left or to the right."""
    apart = {role: min(abs(left - one.left), abs(right - one.right)) for role, (left, right) in found.columns.items()}
    return min(apart, key=apart.__getitem__, default="")


def _note_balances(found: _Page, line: Words, after_date: int) -> bool:
    """A summary may stand beside other text, so a balance is the first figure after its name."""
    whole, is_named = text_of(line), False
    for name, pattern in (("opening", words.OPENING), ("closing", words.CLOSING)):
        label = pattern.search(whole)
        if not label or (after_date and label.start() > after_date + 1):
            continue
        if name == "closing" and re.search(
            r"(?:previous|prior|last|opening|beginning) $", whole[: label.start()].lower()
        ):
            continue
        rest = line[len(whole[: label.end()].split()) :]
        ends = (split_figures(rest[:stop])[1] for stop in range(1, len(rest) + 1))
        figures = [placed[0] for placed in ends if len(placed) == 1]
        figures = [one for one in figures if one.left == figures[0].left]
        # "NEW BALANCE 89.00" after a date is a purchase.
        if figures and not (after_date and label[0].lower() == "new balance"):
            is_named = True
            if name not in found.stated or ("forward" in label[0].lower() and name == "closing"):
                found.stated[name] = figures[-1].figure
    return is_named


def _note_balances_below(found: _Page, above: Words, line: Words) -> bool:
    """A summary may be a row of figures under a row of names."""
    before, figures = split_figures(line)
    names = text_of(above)
    opening, closing = words.OPENING.search(names), words.CLOSING.search(names)
    if before or len(figures) < 2 or not (opening and closing and opening.start() < closing.start()):
        return False
    found.stated = {"opening": figures[0].figure, "closing": figures[-1].figure} | found.stated
    return True


def _note_headings(found: _Page, line: Words) -> bool:
    columns: dict[str, tuple[float, float]] = {}
    at = 0
    while at < len(line):
        size, role = next(
            ((size, named[0]) for size in (3, 2, 1) if (named := words.role_of(text_of(line[at : at + size])))), (1, "")
        )
        columns[role] = line[at][1], line[at : at + size][-1][2]
        at += size
    if "date" in columns and ({"in", "out"} <= columns.keys() or "amount" in columns):
        found.columns = {role: columns[role] for role in ("in", "out", "amount", "balance") if role in columns}
        found.section = 0 if found.section is None and "text" in columns else found.section
        return True
    ways = [way for pattern, way in _SECTIONS if pattern.search(text_of(line))]
    is_at_margin = not found.rows or line[0][1] < min(left for left, _ in found.columns.values() or [(1e9, 0)])
    if ways and len(line) <= _LONGEST_HEADING and is_at_margin:
        found.section = ways[0] if len(ways) == 1 or ways[0] is None else 0
        return True
    return False


def _dates(whole: str, rows: Sequence[_Row], told: Told) -> tuple[date | None, date | None, list[date]]:
    """The period, and each row's day."""
    period, issued = _PERIOD.search(whole), _ISSUED.search(whole)
    first, last = (period[1], period[2]) if period else ("", issued[1] if issued else "")
    if not last and len(months := set(_MONTH_AND_YEAR.findall(whole))) == 1:
        # It gives the rows their year, and is no proof of the period.
        year_by = (written(f"1 {months.pop()}") or Written("", None, None)).day("mdy", "The PDF") + timedelta(61)
        return None, None, days_within("", str(year_by), [row.day for row in rows], told)[2]
    return days_within(first, last, [row.day for row in rows], told)


def days_within(
    first: str, last: str, printed: Sequence[str], told: Told
) -> tuple[date | None, date | None, list[date]]:
    """Rows often have no year, which the period's last day then gives."""
    end = written(last)

    def read(quote: str, order: str) -> Written:
        if found := written(quote):
            return found
        if end is None or not YEARLESS.fullmatch(quote):
            raise Refuse(f"The PDF dates a row “{quote}”, and no period was found that gives the year. {_INSTEAD}")
        return ending_by(quote, (end.day_first if order == "dmy" else end.month_first) or date.max)

    quotes = [*filter(None, [first]), *printed]
    order = day_order([*([end] if end else []), *(read(quote, "mdy") for quote in quotes)], told)
    days = [read(quote, order).day(order, "The PDF") for quote in quotes]
    return days.pop(0) if first else None, end.day(order, "The PDF") if end else None, days


def _ways(
    rows: Sequence[_Row], balances: Sequence[Decimal | None], opening: Decimal, mark: str, *, is_card: bool
) -> Iterator[list[Decimal]]:
    """The amounts, by each convention for showing which are money out."""
    printed = [row.amount.amount(mark, f"“{row.text}”") for row in rows]
    pairs = list(zip(rows, printed, strict=True))
    marked = [{"CR": 1, "DR": -1}.get(row.amount.side, row.column) for row in rows]
    for sign in (-1, 1) if is_card else (1,):
        yield [side * abs(amount) if side else sign * amount for side, amount in zip(marked, printed, strict=True)]
    if all(row.section for row in rows):
        yield [row.section * abs(amount) for row, amount in pairs]
        yield [row.section * amount for row, amount in pairs]
    if 1 in marked:
        yield [(side or -1) * abs(amount) for side, amount in zip(marked, printed, strict=True)]
    if rows and None not in balances:
        running = [opening, *(one for one in balances if one is not None)]
        yield [amount.copy_sign(running[at + 1] - running[at]) for at, amount in enumerate(printed)]
