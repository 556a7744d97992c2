"""A statement in the words of a PDF. Its layout is inferred, so it is accepted only if its balances tie."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from itertools import pairwise

from payload_builders.outcomes import Refuse
from payload_builders.statements.reading import vocabulary as words
from payload_builders.statements.reading.days import DATED, MONTH, YEARLESS, Written, day_order, ending_by, written
from payload_builders.statements.reading.figures import Figure, decimal_mark
from payload_builders.statements.reading.placed import Words, text_of
from payload_builders.statements.reading.printed_rows import Found, Row, rows_in
from payload_builders.statements.statement import Line, Reading, Told, Unsettled, total

_OF_A_CARD = re.compile(r"minimum (?:payment|amount)|credit limit|payment due date|available credit", re.IGNORECASE)
_ACCOUNT = re.compile(r"(?:account|card) (?:number|no\.?|#|ending(?: in)?):? ?([\dXx*•][\dXx*• -]*\d)", re.IGNORECASE)
_RANGE = r" ?(?:-|–|—|to|through|thru) ?"
_PERIOD = re.compile(rf"({DATED.pattern}|{YEARLESS.pattern}){_RANGE}({DATED.pattern})", re.IGNORECASE)
_ISSUED = re.compile(rf"(?:statement|closing) date:? ({DATED.pattern})", re.IGNORECASE)
_MONTH_AND_YEAR = re.compile(rf"\b{MONTH} 20\d\d\b", re.IGNORECASE)
_OF_A_BILL = re.compile(r"(?:invoice|bill) (?:no|number|date|#)", re.IGNORECASE)
_MOST_FEES_TRIED = 5
_INSTEAD = "Download the statement as OFX or CSV instead."


def is_like_a_statement(lines: Sequence[Words]) -> bool:
    text = "\n".join(map(text_of, lines))
    if _OF_A_BILL.search(text) or ("amount due" in text.lower() and not _OF_A_CARD.search(text)):
        return False
    return bool(words.OPENING.search(text) and words.CLOSING.search(text)) or len(rows_in(lines).stated) == 2


def read_printed(lines: Sequence[Words], told: Told) -> Reading:
    found, number = _chosen(lines, told)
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
    readings = (
        (rows, balances, amounts)
        for rows in _row_sets(found, has_last_day=last is not None)
        for balances in [[held(row.balance, mark, is_card=is_card) if row.balance else None for row in rows]]
        for amounts in _ways(rows, balances, opening, mark, is_card=is_card)
    )
    rows, balances, amounts = min(readings, key=lambda one: abs(opening + total(one[2]) - closing))
    check_ties(len(amounts), opening, total(amounts), closing, "the PDF")
    day_of = dict(zip((row.day for row in found.rows), days, strict=True)) | ({"": last} if last else {})
    read = (
        Line(place, day_of[row.day], amount, row.text, row.check, balance)
        for place, (row, amount, balance) in enumerate(zip(rows, amounts, balances, strict=True), 1)
    )
    return Reading(
        "pdf",
        tuple(sorted(read, key=lambda line: line.day)),
        opening,
        closing,
        first,
        last,
        currency=next((one.currency for one in figures if one.currency), None),
        account_number=number,
        is_card=is_card or None,
    )


def _chosen(lines: Sequence[Words], told: Told) -> tuple[Found, str | None]:
    """One account's rows, and its number. A combined statement has an opening balance for each account."""
    found = rows_in(lines)
    cuts = list(pairwise([0, *found.starts, len(lines)]))
    parts = [(rows_in(lines[start:stop]), start) for start, stop in cuts] if found.starts else []
    numbered = [
        (part, _numbers(lines[:start])[-1:] if start else _numbers(lines)[:1])
        for part, start in parts
        if part.rows and len(part.stated) == 2
    ]
    if len(numbered) < 2:
        return found, next(iter(_numbers(lines)), None)
    options = {
        str(at): f"Opening at {part.stated['opening'].quote}, {len(part.rows)} rows (part {at})"
        for at, (part, _) in enumerate(numbered, 1)
    }
    if told.get("part") not in options:
        raise Unsettled("part", f"The PDF holds {len(options)} statements. Which one is to be read?", options)
    part, numbers = numbered[int(told["part"]) - 1]
    return part, next(iter(numbers), None)


def _numbers(lines: Sequence[Words]) -> list[str]:
    return [re.sub(r"[ -]", "", number) for line in lines for number in _ACCOUNT.findall(text_of(line))]


def _row_sets(found: Found, *, has_last_day: bool) -> Iterator[list[Row]]:
    """Two figures on a row may be a foreign amount and its conversion, and interest or fees may have no date."""
    converted = [replace(row, amount=row.balance or row.amount, balance=None) for row in found.rows]
    interest = [row for row in found.interest if row.amount.digits.strip("0.,")]
    for rows in (found.rows, converted) if any(row.balance is None for row in found.rows) else (found.rows,):
        yield rows
        if interest and has_last_day:
            yield rows + interest
    days = {row.day for row in found.rows}
    for at, fee in found.total_fees[-_MOST_FEES_TRIED:]:
        if fee.day in days or has_last_day:
            yield [*found.rows[:at], fee if fee.day in days else replace(fee, day=""), *found.rows[at:]]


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


def _dates(whole: str, rows: Sequence[Row], told: Told) -> tuple[date | None, date | None, list[date]]:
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
    rows: Sequence[Row], balances: Sequence[Decimal | None], opening: Decimal, mark: str, *, is_card: bool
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
