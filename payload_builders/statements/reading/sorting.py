"""Sorts a table's rows by what they are. No row that holds money is passed over in silence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from payload_builders.outcomes import Refuse
from payload_builders.statements.reading import vocabulary as words
from payload_builders.statements.reading.columns import MONEY, Cells, Layout, Row, cell, headed
from payload_builders.statements.reading.days import DATED, Written, serial_day, written
from payload_builders.statements.reading.figures import Figure, figure

_NOTHING = ("", "-", "–", "—", "--", "n/a", "N/A")
_ZERO = Decimal("0.00")
_PENDING_TITLE = re.compile(
    r"(?:pending|authori[sz]ed|scheduled|upcoming)(?: (?:transactions?|activity|items|payments|charges))?[\W\d]*",
    re.IGNORECASE,
)
_SECTION_ALONE = re.compile(r"(?:deposits|withdrawals|credits|debits|checks|cheques)(?: \S+){0,3}", re.IGNORECASE)
_PAGE = re.compile(r"page \d|\W*continued", re.IGNORECASE)
_MOVES_MONEY = re.compile(r"fee|charge|transfer|pay|pymt|pmt|deposit|adjust", re.IGNORECASE)
_MOVES = ("amount", "out", "in")


@dataclass(slots=True)
class Entry:
    """One that `is_undated` has the day of the row above. `section` is as in `words.section_of`."""

    number: int
    cells: Cells
    day: Written
    text: str
    money: dict[str, Figure]
    section: int = 0
    is_undated: bool = False

    def amount(self, role: str, mark: str) -> Decimal:
        return self.money[role].amount(mark, f"Row {self.number}") if role in self.money else _ZERO


class Stated(NamedTuple):
    """A row that names the "opening" or the "closing" balance."""

    name: str
    figure: Figure
    number: int
    day: Written | None


@dataclass
class Sorted:
    """`total_fees` are undated rows that may be totals or transactions, and aren't among the `entries`."""

    layout: Layout
    headings: Cells
    entries: list[Entry] = field(default_factory=list)
    stated: list[Stated] = field(default_factory=list)
    total_fees: list[Entry] = field(default_factory=list)
    unposted: int = 0
    section: int | None = 0


def sort_rows(rows: Sequence[Row], layout: Layout, start: int) -> Sorted:
    """`start` is the index of the first row after any titles and headings."""
    headings = rows[start - 1][1] if start and headed(rows[start - 1][1]) else ()
    if start and any(re.search(r"(?i)(?:\b|_)cents\b", str(one)) for one in rows[start - 1][1]):
        raise Refuse("The file's amounts are in cents. Write them with a decimal mark.")
    found, titles = Sorted(layout, headings), rows[: start - bool(headings)]
    for number, cells in titles:
        _note_balance(found, number, cells)
    if titles:
        _note_section(found, titles[-1][1])
    for number, cells in rows[start:]:
        _sort(found, number, cells)
    return found


def without_totals(entries: Sequence[Entry], mark: str) -> list[Entry]:
    """A row that might be a payee's, such as "Total Wine", is a total only if the rows above add up to it."""
    kept: list[Entry] = []
    whole, part, in_part = dict.fromkeys(_MOVES, _ZERO), dict.fromkeys(_MOVES, _ZERO), 0
    doubtful = {
        one.number
        for one in entries
        if words.TOTAL.fullmatch(one.text) or (one.is_undated and (not one.text or words.SUMMARY.match(one.text)))
    }
    for entry in entries:
        if doubtful:
            own = {role: entry.amount(role, mark) for role in _MOVES}
            if entry.number in doubtful and ((own == whole and len(kept) > 1) or (own == part and in_part > 1)):
                part, in_part = dict.fromkeys(_MOVES, _ZERO), 0
                continue
            whole, part = ({role: sums[role] + own[role] for role in _MOVES} for sums in (whole, part))
            in_part += 1
        kept.append(entry)
    return kept


def undated(number: int, when: object = "") -> Refuse:
    what = f"“{when}” for its date" if when != "" else "an amount and no date"
    return Refuse(f"Row {number} has {what}. Give it a date with its year, or remove the row.")


def _sort(found: Sorted, number: int, cells: Cells) -> None:
    layout, headings = found.layout, found.headings
    when, text = cell(cells, layout["date"]), " ".join(str(cell(cells, layout.get("text"))).split())
    day = written(when) or (serial_day(when) if headings else None)
    printed = {role: one for role in MONEY if (one := cell(cells, layout.get(role))) not in _NOTHING}
    if (printed or day) and _is_unposted(found, cells, day) and not (day is None and _is_a_total(cells)):
        found.unposted += not headed(cells)
    elif (day is None or _names_a_balance(text)) and _note_balance(found, number, cells, day):
        return
    elif day is None:
        _sort_undated(found, number, cells, text, printed)
    elif headings and any(str(one).lower() not in ("", "cr", "dr") for one in cells[len(headings) :]):
        raise Refuse(f"Row {number} has more cells than there are headings. Put quotes around any text with a comma.")
    elif not printed or (printed.keys() == {"balance"} and text and "balance" not in text.lower()):
        raise Refuse(f"Row {number} has a date and no amount. Fill it in, or remove the row.")
    elif printed.keys() != {"balance"}:
        found.entries.append(
            Entry(number, cells, day, text, _figures(found, number, cells, printed), found.section or 0)
        )


def _is_unposted(found: Sorted, cells: Cells, day: Written | None) -> bool:
    layout = found.layout
    return bool(
        found.section is None
        or (day is None and words.NOT_POSTED.match(str(cell(cells, layout["date"]))))
        or ("status" in layout and words.NOT_POSTED.fullmatch(str(cell(cells, layout["status"]))))
        or ("impact" in layout and str(cell(cells, layout["impact"])).lower() == "memo")
    )


def _is_a_total(cells: Cells) -> bool:
    return any(words.TOTAL.fullmatch(str(one)) for one in cells[:3])


def _sort_undated(found: Sorted, number: int, cells: Cells, text: str, printed: dict[str, object]) -> None:
    when = cell(cells, found.layout["date"])
    has_money = any(figure(one) for role, one in printed.items() if role != "balance")
    is_of_day_above = has_money and when == "" and found.entries and not any(map(written, cells))
    if again := headed(cells):
        if found.headings and any(again.get(role) != found.layout.get(role) for role in ("date", *MONEY)):
            raise Refuse(f"Row {number} starts a table with other columns. Give each table a file of its own.")
    elif is_of_day_above and words.TOTAL_FEES.fullmatch(text) and all(map(figure, printed.values())):
        found.total_fees.append(_of_day_above(found, number, cells, text, printed))
    elif _is_a_total(cells) or words.SUMMARY.match(str(when)):
        return
    elif is_of_day_above:
        found.entries.append(_of_day_above(found, number, cells, text, printed))
    elif has_money or (any(map(written, cells)) and any(map(figure, cells))):
        raise undated(number, when)
    elif when != "" or not text or (_SECTION_ALONE.fullmatch(text) and not printed):
        _note_section(found, cells)
    elif found.entries and not printed:
        found.entries[-1].text = f"{found.entries[-1].text} {text}".strip()


def _of_day_above(found: Sorted, number: int, cells: Cells, text: str, printed: dict[str, object]) -> Entry:
    money = _figures(found, number, cells, printed)
    return Entry(number, cells, found.entries[-1].day, text, money, found.section or 0, is_undated=True)


def _note_section(found: Sorted, cells: Cells) -> None:
    if len(filled := [str(one) for one in cells if one != ""]) == 1 and not _PAGE.match(title := filled[0]):
        found.section = None if _PENDING_TITLE.fullmatch(title) else words.section_of(title) or 0


def _names_a_balance(text: str) -> bool:
    """As against a payee, such as the shoe shop New Balance."""
    label = words.OPENING.match(text) or words.CLOSING.match(text)
    return bool(label and label[0].lower() != "new balance" and not _MOVES_MONEY.search(text))


def _figures(found: Sorted, number: int, cells: Cells, printed: dict[str, object]) -> dict[str, Figure]:
    money = {}
    for role, one in printed.items():
        if (read := figure(one)) is None:
            raise Refuse(f"Row {number} has “{one}” where an amount should be. Correct it.")
        money[role] = read
    if "fee" in found.layout and (fee := figure(cell(cells, found.layout["fee"]))) and fee.quote.strip("0.,"):
        money["fee"] = fee
    return money


def _note_balance(found: Sorted, number: int, cells: Cells, day: Written | None = None) -> bool:
    """Whether the row names the opening or closing balance, as against a transaction."""
    label = " ".join(one for one in cells if isinstance(one, str))
    name = "opening" if words.OPENING.search(label) else "closing" if words.CLOSING.search(label) else None
    figures = [read for one in cells if not written(one) and (read := figure(one))]
    if name and figures:
        # A ledger balance is that of the day of the download, which may be long after the rows.
        if day is None and "ledger" in label.lower() and (dated := DATED.search(label)):
            day = written(dated[0])
        found.stated.append(Stated(name, figures[-1], number, day))
    return bool(name)
