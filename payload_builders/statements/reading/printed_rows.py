"""Finds the rows and the balances among a PDF's lines, by the headings and sections that they stand under."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from payload_builders.statements.reading import vocabulary as words
from payload_builders.statements.reading.days import DATED, YEARLESS
from payload_builders.statements.reading.figures import Figure
from payload_builders.statements.reading.placed import Placed, Words, split_figures, text_of

_CHECK = re.compile(r"(\d{1,8})(?: ?[*^])* (?=\d)")
_DATED_CHECK = re.compile(r" (\d{1,8})(?: ?[*^])*")
_NOT_ROWS = re.compile(r"daily (?:\w+ )?balance|balance summary|pending|scheduled|upcoming", re.IGNORECASE)
_CHECKS = re.compile(r"checks|cheques", re.IGNORECASE)
_INTEREST = re.compile(r"interest charged? on\b", re.IGNORECASE)
_SUMMARY_NAMES = re.compile(r"\b(?:beginning|opening|starting|previous)\b.*\b(?:ending|closing|new)\b", re.IGNORECASE)
_LONGEST_HEADING = 6
_ALIGNED = 2


@dataclass
class Row:
    """`column` and `section` are 1 where they say money in, -1 for money out, and otherwise 0."""

    day: str
    text: str
    amount: Figure
    balance: Figure | None
    column: int
    section: int
    check: str = ""


@dataclass
class Found:
    """`interest` holds a card's interest where it is printed with no date. `starts` are where other accounts may.

    `total_fees` may be totals or transactions. Each comes with the number of rows above it.
    """

    rows: list[Row] = field(default_factory=list)
    stated: dict[str, Figure] = field(default_factory=dict)
    interest: list[Row] = field(default_factory=list)
    total_fees: list[tuple[int, Row]] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)


@dataclass
class _Page(Found):
    """The headings in force. `day` dates a row that has none, and `begun` is the text of one with no amount yet."""

    columns: dict[str, tuple[float, float]] = field(default_factory=dict)
    section: int | None = 0
    is_in_checks: bool = False
    text_from: float | None = None
    day: str = ""
    begun: str = ""
    amounts_come_last: bool = False
    is_closing_carried: bool = False
    at: int = 0


def rows_in(lines: Sequence[Words]) -> Found:
    page = _Page()
    for page.at, line in enumerate(lines):
        if not _note_balances_below(page, lines[max(0, page.at - 2) : page.at], line):
            _take(page, _without_footnote_mark(line))
    return page


def _without_footnote_mark(line: Words) -> Words:
    is_mark = len(line) > 1 and len(line[-1][0]) == 1 and line[-1][0] not in "-€" and not line[-1][0].isdigit()
    return line[:-1] if is_mark and split_figures(line[:-1])[1] else line


def _day_at_start(text: str) -> re.Match[str] | None:
    return DATED.match(text) or YEARLESS.match(text)


def _take(page: _Page, line: Words) -> None:
    before, figures = split_figures(line)
    text = text_of(before)
    dated = _day_at_start(text)
    continues, page.text_from = page.text_from, None
    if _note_balances(page, line, dated.end() if dated else 0):
        return
    if words.TOTAL.fullmatch(text):
        if figures and words.TOTAL_FEES.fullmatch(text) and (fee := _row(page, text, figures)):
            page.total_fees.append((len(page.rows), replace(fee, column=-1, section=-1)))
        page.day = ""
    elif page.section is None:
        if not figures:
            _note_headings(page, line)
    elif page.is_in_checks and (checks := list(_checks(line))):
        page.rows += checks[::-1]
    elif dated:
        _take_dated(page, before, figures, dated)
    elif not figures:
        _take_text(page, line, continues)
    elif page.section < 0 and _CHECK.match(text):
        page.rows += _checks(line)
    elif page.day and (page.begun or (text and _role(page, figures[0]) in ("in", "out"))):
        # Some banks print a date only on the first of its rows, or the amount on the last line of its text.
        page.amounts_come_last |= bool(page.begun)
        _add(page, f"{page.begun} {text}".strip(), figures)
        page.text_from = before[0][1] if before else None
    elif _INTEREST.match(text):
        page.interest.append(Row("", text, figures[-1].figure, None, 0, -1))


def _take_dated(page: _Page, before: Words, figures: Sequence[Placed], dated: re.Match[str]) -> None:
    rest = dated.string[dated.end() :].lstrip("*").strip()
    # Of a purchase's date and the day it was posted, the second is the one that the balance follows.
    if posted := _day_at_start(rest):
        dated, rest = posted, rest[posted.end() :].strip()
    after = before[len(before) - len(rest.split()) :]
    if not figures and (figures := split_figures(after[:1])[1]):
        after = after[1:]
    if figures:
        page.day = dated[0]
        _add(page, text_of(after), figures)
    elif page.columns and rest and not (DATED.search(rest) or YEARLESS.search(rest)):
        page.day, page.begun = dated[0], rest
    page.text_from = after[0][1] if after else None


def _take_text(page: _Page, line: Words, continues: float | None) -> None:
    if continues is None or abs(line[0][1] - continues) >= _ALIGNED:
        if _note_headings(page, line):
            page.begun = ""
        return
    page.text_from = continues
    if page.begun or page.amounts_come_last:
        page.begun = f"{page.begun} {text_of(line)}".strip()
    elif page.rows:
        page.rows[-1].text += f" {text_of(line)}"


def _add(page: _Page, text: str, figures: Sequence[Placed]) -> None:
    page.begun = ""
    if row := _row(page, text, figures):
        page.rows.append(row)


def _row(page: _Page, text: str, figures: Sequence[Placed]) -> Row | None:
    has_balance = _role(page, figures[-1]) == "balance" if page.columns else len(figures) > 1
    if not (amounts := figures[:-1] if has_balance else figures):
        return None
    amount = next((one for one in reversed(amounts) if one.figure.digits.strip("0.,")), amounts[-1])
    column = {"in": 1, "out": -1}.get(_role(page, amount), 0)
    return Row(page.day, text, amount.figure, figures[-1].figure if has_balance else None, column, page.section or 0)


def _checks(line: Words) -> Iterator[Row]:
    """Checks are listed by number, before or after the date, and often several to a line."""
    while line:
        before, figures = split_figures(line)
        start = next((at + 1 for at in reversed(range(len(before))) if split_figures(before[at : at + 1])[1]), 0)
        text = text_of(before[start:])
        day = _day_at_start(text)
        number = _DATED_CHECK.fullmatch(text, day.end()) if day else _CHECK.match(text)
        day = day or DATED.search(text) or YEARLESS.search(text)
        if not (len(figures) == 1 and number and day):
            return
        yield Row(day[0], f"Check {number[1]}", figures[-1].figure, None, -1, -1, number[1].lstrip("0"))
        line = before[:start]


def _role(page: _Page, one: Placed) -> str:
    """That of the heading that the figure stands under, whether both are set to the left or to the right."""
    apart = {role: min(abs(left - one.left), abs(right - one.right)) for role, (left, right) in page.columns.items()}
    return min(apart, key=apart.__getitem__, default="")


def _note_balances(page: _Page, line: Words, after_date: int) -> bool:
    """A summary may stand beside other text, so a balance is the first figure after its name."""
    whole, is_named = text_of(line), False
    for name, pattern in (("opening", words.OPENING), ("closing", words.CLOSING)):
        label = pattern.search(whole)
        if not label or (after_date and label.start() > after_date + 1):
            continue
        if name == "closing" and re.search(
            r"(?:previous|prior|last|opening|beginning|average) $", whole[: label.start()].lower()
        ):
            continue
        rest = line[len(whole[: label.end()].split()) :]
        ends = (split_figures(rest[:stop])[1] for stop in range(1, len(rest) + 1))
        figures = [placed[0] for placed in ends if len(placed) == 1]
        figures = [one for one in figures if one.left == figures[0].left]
        # "NEW BALANCE 89.00" after a date is a purchase.
        if figures and not (after_date and label[0].lower() == "new balance"):
            is_named, page.begun = True, ""
            _state(page, name, figures[-1].figure, is_carried=bool(words.CARRIED.search(label[0])))
    return is_named


def _state(page: _Page, name: str, printed: Figure, *, is_carried: bool) -> None:
    """What is carried from page to page closes the statement only if nothing else does."""
    if name == "opening":
        first = page.stated.setdefault(name, printed)
        if page.rows and not is_carried and first.digits != printed.digits:
            page.starts.append(page.at)
        return
    if name not in page.stated or page.is_closing_carried:
        page.stated[name], page.is_closing_carried = printed, is_carried
    page.day = page.day if is_carried else ""


def _note_balances_below(page: _Page, above: Sequence[Words], line: Words) -> bool:
    """A summary may be a row of figures under a row of names, which may take two lines."""
    before, figures = split_figures(line)
    names = "\n".join(map(text_of, above)) if not before and len(figures) > 1 else ""
    if not (_SUMMARY_NAMES.search(names) and "balance" in names.lower()):
        return False
    page.stated = {"opening": figures[0].figure, "closing": figures[-1].figure} | page.stated
    return True


def _note_headings(page: _Page, line: Words) -> bool:
    columns: dict[str, tuple[float, float]] = {}
    at = 0
    while at < len(line):
        size, role = next(
            ((size, named[0]) for size in (3, 2, 1) if (named := words.role_of(text_of(line[at : at + size])))), (1, "")
        )
        columns[role] = line[at][1], line[at : at + size][-1][2]
        at += size
    columns = words.with_payments_placed(columns)
    if "date" in columns and ({"in", "out"} <= columns.keys() or "amount" in columns):
        page.columns = {role: columns[role] for role in ("in", "out", "amount", "balance") if role in columns}
        page.section = 0 if page.section is None and "text" in columns else page.section
        return True
    title = text_of(line)
    way, has_no_rows = words.section_of(title), bool(_NOT_ROWS.search(title))
    is_at_margin = not page.rows or line[0][1] < min(left for left, _ in page.columns.values() or [(1e9, 0)])
    if (way is not None or has_no_rows) and len(line) <= _LONGEST_HEADING and is_at_margin:
        page.section, page.is_in_checks = None if has_no_rows else way, bool(_CHECKS.match(title))
        return True
    return False
