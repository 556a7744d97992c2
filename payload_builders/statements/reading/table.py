"""A statement in the rows of a CSV file or a workbook. No row that holds money is passed over in silence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

from payload_builders.outcomes import Refuse
from payload_builders.statements.reading import vocabulary as words
from payload_builders.statements.reading.columns import MONEY, Cells, Layout, Row, cell, headed, layout_of
from payload_builders.statements.reading.days import Written, day_order, written
from payload_builders.statements.reading.figures import Figure, decimal_mark, figure
from payload_builders.statements.reading.signs import steps_that_tie, usual_sign, with_money_in_positive
from payload_builders.statements.statement import Line, Reading, Told, Unsettled, total

_NOTHING = ("", "-", "–", "—", "--", "n/a", "N/A")
_ZERO = Decimal("0.00")


@dataclass
class _Entry:
    number: int
    cells: Cells
    day: Written
    text: str
    money: dict[str, Figure]

    def amount(self, role: str, mark: str) -> Decimal:
        return self.money[role].amount(mark, f"Row {self.number}") if role in self.money else _ZERO


@dataclass
class _Sorted:
    """A table's rows, by what they are. `stated` has the opening and closing balances that it names."""

    entries: list[_Entry] = field(default_factory=list)
    stated: dict[str, Figure] = field(default_factory=dict)
    unposted: int = 0


def read_tabs(tabs: Sequence[tuple[str, Sequence[Row]]], told: Told) -> Reading:
    likely = [
        tab for tab in tabs if any(any(map(written, cells)) and any(map(figure, cells)) for _, cells in tab[1][:200])
    ]
    likely = [tab for tab in likely if any(headed(cells) for _, cells in tab[1][:200])] or likely or list(tabs[:1])
    options = {str(at): f"Tab “{name}”" for at, (name, _) in enumerate(likely, 1)}
    if len(likely) > 1 and told.get("part") not in options:
        raise Unsettled("part", f"The workbook has {len(likely)} tabs of transactions. Which is to be read?", options)
    name, rows = likely[int(told["part"]) - 1 if len(likely) > 1 else 0]
    return _read("xlsx" if name else "csv", rows, told)


def _read(kind: str, rows: Sequence[Row], told: Told) -> Reading:
    layout, start = layout_of(rows, told)
    headings = rows[start - 1][1] if start and headed(rows[start - 1][1]) else ()
    found = _Sorted()
    for _, cells in rows[: start - bool(headings)]:
        _note_balance(found, cells)
    for number, cells in rows[start:]:
        _sort(found, number, cells, layout, headings)
    entries = found.entries
    if not entries:
        raise Refuse("The file has no posted transactions. Download a period that has some.")
    figures = [one for entry in entries for one in entry.money.values()]
    mark, order = decimal_mark([*figures, *found.stated.values()], told), day_order((one.day for one in entries), told)
    lines = _in_order(_lines(entries, layout, mark, order, told))
    stated = {name: _balance(one, mark, f"The {name} balance") for name, one in found.stated.items()}
    if steps_that_tie(lines, -1) > steps_that_tie(lines) or _is_owed(lines, stated):
        lines = [line if line.balance is None else line._replace(balance=-line.balance) for line in lines]
        stated = {name: -amount for name, amount in stated.items()}
    is_ordered = bool(steps_that_tie(lines)) or len(lines) == 1 or lines[0].day < lines[-1].day
    first, last = (lines[0].balance, lines[-1].balance) if is_ordered else (None, None)
    if first is not None and 2 * steps_that_tie(lines) < sum(line.balance is not None for line in lines) - 1:
        first = None
    return Reading(
        kind,
        tuple(lines),
        opening=stated.get("opening", None if first is None else first - lines[0].amount),
        closing=stated.get("closing", last),
        currency=_currency(entries, figures, layout, headings),
        account_number=_only(entries, layout.get("account"), "accounts"),
        notes=(f"{found.unposted} pending or declined rows were left out.",) if found.unposted else (),
    )


def _sort(found: _Sorted, number: int, cells: Cells, layout: Layout, headings: Cells) -> None:
    when, text = cell(cells, layout["date"]), " ".join(str(cell(cells, layout.get("text"))).split())
    day = written(when)
    printed = {role: one for role in MONEY if (one := cell(cells, layout.get(role))) not in _NOTHING}
    if words.NOT_POSTED.fullmatch(str(when)) or words.NOT_POSTED.fullmatch(str(cell(cells, layout.get("status")))):
        found.unposted += 1
    elif (day is None or _names_a_balance(text)) and _note_balance(found, cells):
        return
    elif day is None:
        has_money = any(figure(one) for role, one in printed.items() if role != "balance")
        is_total = any(words.SUMMARY.match(str(one)) for one in cells[:3])
        if (has_money and not is_total) or (not headed(cells) and any(map(written, cells)) and any(map(figure, cells))):
            what = f"“{when}” for its date" if when != "" else "an amount and no date"
            raise Refuse(f"Row {number} has {what}. Give it a date with its year, or remove the row.")
        if when == "" and found.entries and not printed and not is_total:
            found.entries[-1].text = f"{found.entries[-1].text} {text}".strip()
    elif headings and any(str(one).lower() not in ("", "cr", "dr") for one in cells[len(headings) :]):
        raise Refuse(f"Row {number} has more cells than there are headings. Put quotes around any text with a comma.")
    elif not printed or (printed.keys() == {"balance"} and text and "balance" not in text.lower()):
        raise Refuse(f"Row {number} has a date and no amount. Fill it in, or remove the row.")
    elif printed.keys() != {"balance"}:
        found.entries.append(_Entry(number, cells, day, text, _figures(number, printed)))
        fee = figure(cell(cells, layout.get("fee")))
        if fee and fee.quote.strip("0.,"):
            raise Refuse(
                f"Row {number} has a fee beside its amount. Add a column called Net, with what the account moved by."
            )


def _names_a_balance(text: str) -> bool:
    """As against a payee, such as the shoe shop New Balance."""
    label = words.OPENING.match(text) or words.CLOSING.match(text)
    return label is not None and label[0].lower() != "new balance" and not re.search(r"(?i)fee|charge|transfer", text)


def _figures(number: int, printed: dict[str, object]) -> dict[str, Figure]:
    money = {}
    for role, one in printed.items():
        if (read := figure(one)) is None:
            raise Refuse(f"Row {number} has “{one}” where an amount should be. Correct it.")
        money[role] = read
    return money


def _note_balance(found: _Sorted, cells: Cells) -> bool:
    """Whether the row names the opening or closing balance, as against a transaction."""
    label = " ".join(one for one in cells if isinstance(one, str))
    name = "opening" if words.OPENING.search(label) else "closing" if words.CLOSING.search(label) else None
    figures = [read for one in cells if not written(one) and (read := figure(one))]
    if name and figures and (name == "closing" or name not in found.stated):
        found.stated[name] = figures[-1]
    return bool(name)


def _balance(printed: Figure, mark: str, where: str) -> Decimal:
    return -abs(printed.amount(mark, where)) if printed.side == "DR" else printed.amount(mark, where)


def _lines(entries: Sequence[_Entry], layout: Layout, mark: str, order: str, told: Told) -> list[Line]:
    if "amount" in layout:
        amounts = [entry.amount("amount", mark) for entry in entries]
    else:
        ins, outs = ([entry.amount(role, mark) for entry in entries] for role in ("in", "out"))
        in_sign, out_sign = usual_sign(ins), usual_sign(outs)
        amounts = [in_sign * into - out_sign * out for into, out in zip(ins, outs, strict=True)]
    lines = [
        Line(
            entry.number,
            entry.day.day(order, f"Row {entry.number}"),
            amount,
            entry.text,
            str(cell(entry.cells, layout.get("check"))).lstrip("0"),
            _balance(entry.money["balance"], mark, f"Row {entry.number}") if "balance" in entry.money else None,
        )
        for entry, amount in zip(entries, amounts, strict=True)
    ]
    return with_money_in_positive(lines, _sides(entries, layout), told) if "amount" in layout else lines


def _sides(entries: Sequence[_Entry], layout: Layout) -> list[int]:
    """By "CR" or "DR" in or after the amount, else by the column that says so."""
    beside = [entry.money["amount"].side or str(cell(entry.cells, layout["amount"] + 1)).upper() for entry in entries]
    if {"CR", "DR"} & set(beside):
        return [{"CR": 1, "DR": -1}.get(one, 0) for one in beside]
    named = [str(cell(entry.cells, layout.get("side"))).lower() for entry in entries]
    sides = [words.SIDES.get(one, 0) for one in named]
    is_unsigned = all(entry.money["amount"].sign != "-" for entry in entries)
    for entry, name, side in zip(entries, named, sides, strict=True):
        if name and not side and is_unsigned and any(sides):
            raise Refuse(
                f"Row {entry.number} has no sign, and “{name}” could be money in or out. Make money out negative."
            )
    return sides


def _in_order(lines: list[Line]) -> list[Line]:
    """Oldest first. Within a day, only the running balance or the file's own direction can say which came first."""

    def fit(way: list[Line]) -> tuple[int, int]:
        by_day = sorted(way, key=lambda line: line.day)
        ties = max(steps_that_tie(by_day), steps_that_tie(by_day, -1))
        return ties, sum(one.day < other.day for one, other in pairwise(way))

    return sorted(max(lines, lines[::-1], key=fit), key=lambda line: line.day)


def _is_owed(lines: Sequence[Line], stated: dict[str, Decimal]) -> bool:
    moved = total(line.amount for line in lines)
    return len(stated) == 2 and bool(moved) and stated["opening"] - moved == stated["closing"]


def _only(entries: Sequence[_Entry], column: int | None, plural: str) -> str | None:
    values = {str(cell(entry.cells, column)) for entry in entries} - {""}
    if len(values) > 1:
        raise Refuse(f"The file mixes {len(values)} {plural}. Download one at a time.")
    return next(iter(values), None)


def _currency(entries: Sequence[_Entry], figures: Sequence[Figure], layout: Layout, headings: Cells) -> str | None:
    named = {one.currency for one in figures if one.currency}
    if len(named) > 1:
        raise Refuse(f"The file mixes {len(named)} currencies. Download one at a time.")
    in_heading = words.CURRENCY_CODE.search(" ".join(str(cell(headings, layout.get(role))) for role in MONEY))
    in_column = _only(entries, layout.get("currency"), "currencies")
    return in_column.upper() if in_column else in_heading[0] if in_heading else next(iter(named), None)
