"""A statement in the rows of a CSV file or a workbook. Where there is a running balance, it settles what is open."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise, product

from payload_builders.outcomes import Refuse
from payload_builders.statements.reading import vocabulary as words
from payload_builders.statements.reading.columns import MONEY, Cells, Layout, Row, cell, headed, layout_of
from payload_builders.statements.reading.days import day_order, serial_day, written
from payload_builders.statements.reading.figures import Figure, decimal_mark, figure
from payload_builders.statements.reading.signs import steps_that_tie, usual_sign, with_money_in_positive
from payload_builders.statements.reading.sorting import Entry, Sorted, Stated, sort_rows, undated, without_totals
from payload_builders.statements.statement import Line, Reading, Told, Unsettled, total

_MOST_NOTES = 5
_MOST_TRIED = 5


def read_tabs(tabs: Sequence[tuple[str, Sequence[Row]]], told: Told) -> Reading:
    likely = [tab for tab in tabs if any(_has_day_and_figure(cells) for _, cells in tab[1][:200])]
    likely = [tab for tab in likely if any(headed(cells) for _, cells in tab[1][:200])] or likely or list(tabs[:1])
    options = {str(at): f"Tab “{name}”" for at, (name, _) in enumerate(likely, 1)}
    if len(likely) > 1 and told.get("part") not in options:
        raise Unsettled("part", f"The workbook has {len(likely)} tabs of transactions. Which is to be read?", options)
    name, rows = likely[int(told["part"]) - 1 if len(likely) > 1 else 0]
    return _read("xlsx" if name else "csv", rows, told)


def _has_day_and_figure(cells: Cells) -> bool:
    return any(written(one) or serial_day(one) for one in cells) and any(map(figure, cells))


def _read(kind: str, rows: Sequence[Row], told: Told) -> Reading:
    found = sort_rows(rows, *layout_of(rows, told))
    if not found.entries:
        raise Refuse("The file has no posted transactions. Download a period that has some.")
    fees = found.total_fees
    proven: list[Reading] = []
    for kept in (*([one] for one in fees[:_MOST_TRIED]), *[fees] * (len(fees) > 1)):
        with suppress(Refuse, Unsettled):
            proven += filter(_adds_up, [_reading(kind, replace(found, total_fees=kept), told)])
    try:
        plain = _reading(kind, replace(found, total_fees=[]), told)
    except (Refuse, Unsettled):
        if not proven:
            raise
        return proven[0]
    if not proven:
        return plain
    # Of readings that tie equally well the first is taken, so a total stays a total.
    return max([plain, *proven], key=lambda one: (_adds_up(one), steps_that_tie(one.lines)))


def _adds_up(reading: Reading) -> bool:
    moved = total(line.amount for line in reading.lines)
    return reading.opening is not None and reading.opening + moved == reading.closing


def _reading(kind: str, found: Sorted, told: Told) -> Reading:
    """With its `total_fees` as transactions."""
    figures = [one for entry in found.entries for one in entry.money.values()]
    mark = decimal_mark([*figures, *(one.figure for one in found.stated)], told)
    entries = without_totals(found.entries, mark)
    totals = sorted({one.number for one in found.entries} - {one.number for one in entries})
    notes = [f"Row {number} was left out, as a total of the rows above it." for number in totals[:_MOST_NOTES]]
    notes += [f"{found.unposted} pending or declined rows were left out."] if found.unposted else []
    notes += [f"Row {one.number} is taken as a fee, as the balances tie only with it." for one in found.total_fees]
    fees = (replace(one, is_undated=False) for one in found.total_fees)
    found.entries = entries = sorted([*entries, *fees], key=lambda entry: entry.number)
    order = day_order((one.day for one in entries), told)
    ways = [_in_order(way, told) for way in _ways(found, mark, order, told)]
    lines = max(ways, key=lambda way: _fit(way, told)) if len(ways) > 1 else ways[0]
    _check_proven(entries, lines)
    named = {name: one for name in ("opening", "closing") if (one := _stated(found, name, lines, order))}
    stated = {name: _balance(one.figure, mark, f"The {name} balance") for name, one in named.items()}
    as_of = named["closing"].day if "closing" in named and named["closing"].number < entries[0].number else None
    if steps_that_tie(lines, -1) > steps_that_tie(lines) or _is_owed(lines, stated):
        if told.get("kind") == "bank" and "amount" not in found.layout and _debits_are_money_in(told):
            lines = [line._replace(amount=-line.amount) for line in lines]
        else:
            lines = [line if line.balance is None else line._replace(balance=-line.balance) for line in lines]
            stated = {name: -amount for name, amount in stated.items()}
    opening, closing = _running_ends(lines)
    return Reading(
        kind,
        tuple(lines),
        opening=stated.get("opening", opening),
        closing=stated.get("closing", closing),
        closing_day=as_of.day(order, "The closing balance") if as_of else None,
        currency=_currency(entries, figures, found.layout, found.headings),
        account_number=_only(entries, found.layout.get("account"), "accounts"),
        notes=tuple(notes),
    )


def _running_ends(lines: Sequence[Line]) -> tuple[Decimal | None, Decimal | None]:
    ties = steps_that_tie(lines)
    if not (ties or len(lines) == 1 or lines[0].day < lines[-1].day):
        return None, None
    first, is_running = lines[0].balance, 2 * ties >= sum(line.balance is not None for line in lines) - 1
    return first - lines[0].amount if first is not None and is_running else None, lines[-1].balance


def _debits_are_money_in(told: Told) -> bool:
    """As in a ledger of one's own."""
    if "sign" not in told:
        options = {"in": "Money in", "out": "Money out, and the balance is what is owed"}
        raise Unsettled("sign", "The balance rises with each debit. Are its debits money in or out?", options)
    return told["sign"] == "in"


def _stated(found: Sorted, name: str, lines: Sequence[Line], order: str) -> Stated | None:
    """One between the rows is only a page's or a day's."""
    top, bottom = found.entries[0].number, found.entries[-1].number
    named = [one for one in found.stated if one.name == name and not top < one.number < bottom]
    days = {one: one.day.day(order, f"Row {one.number}") for one in named if one.day}
    if name == "closing":
        named = [one for one in named if days.get(one, lines[-1].day) >= lines[-1].day]
    else:
        named = [one for one in named if days.get(one, lines[0].day) <= lines[0].day]
    is_newest_first = lines[0].place > lines[-1].place
    return named[-1 if (name == "closing") != is_newest_first else 0] if named else None


def _check_proven(entries: Sequence[Entry], lines: Sequence[Line]) -> None:
    """A row with no date of its own, or with a fee, is taken only if every running balance follows from the rows."""
    if doubtful := next((one for one in entries if one.is_undated or "fee" in one.money), None):
        steps = sum(line.balance is not None for line in lines) - 1
        is_proven = steps > 0 and steps in (steps_that_tie(lines), steps_that_tie(lines, -1))
        if is_proven and lines[-1].balance is not None:
            return
        if doubtful.is_undated:
            raise undated(doubtful.number)
        raise Refuse(
            f"Row {doubtful.number} has a fee beside its amount. "
            "Add a column called Net, with what the account moved by."
        )


def _balance(printed: Figure, mark: str, where: str) -> Decimal:
    return -abs(printed.amount(mark, where)) if printed.side == "DR" else printed.amount(mark, where)


def _ways(found: Sorted, mark: str, order: str, told: Told) -> Iterator[list[Line]]:
    """Each way in which the rows could be meant, the usual one first."""
    entries, layout = found.entries, found.layout
    lines = [
        Line(
            entry.number,
            entry.day.day(order, f"Row {entry.number}"),
            entry.amount("amount", mark),
            entry.text,
            str(cell(entry.cells, layout.get("check"))).lstrip("0"),
            _balance(entry.money["balance"], mark, f"Row {entry.number}") if "balance" in entry.money else None,
        )
        for entry in entries
    ]
    if "amount" in layout:
        ways = [with_money_in_positive(lines, _sides(entries, layout), told)]
    else:
        ins, outs = ([entry.amount(role, mark) for entry in entries] for role in ("in", "out"))
        ways = [
            [
                line._replace(amount=in_sign * into - out_sign * out)
                for line, into, out in zip(lines, ins, outs, strict=True)
            ]
            for in_sign, out_sign in product(_signs_of(ins, layout), _signs_of(outs, layout))
        ]
    if any("fee" in entry.money for entry in entries):
        fees = [abs(entry.amount("fee", mark)) for entry in entries]
        ways.append([line._replace(amount=line.amount - fee) for line, fee in zip(ways[0], fees, strict=True)])
    yield from ways
    # A column after the balance may say that it is overdrawn.
    if overdrawn := {
        one.number for one in entries if "balance" in layout and cell(one.cells, layout["balance"] + 1) in ("DR", "Dr")
    }:
        yield [one._replace(balance=-one.balance) if one.balance and one.place in overdrawn else one for one in ways[0]]


def _signs_of(column: Sequence[Decimal], layout: Layout) -> list[int]:
    """Negative figures may be the column's habit, or reversals."""
    usual = usual_sign(column)
    return [usual, -usual] if "balance" in layout and min(column) < 0 else [usual]


def _sides(entries: Sequence[Entry], layout: Layout) -> list[int]:
    """By "CR" or "DR" in or after the amount, else by the column that says so, else by the sections' titles."""
    beside = [entry.money["amount"].side or str(cell(entry.cells, layout["amount"] + 1)).upper() for entry in entries]
    if {"CR", "DR"} & set(beside):
        return [{"CR": 1, "DR": -1}.get(one, 0) for one in beside]
    if "side" not in layout:
        sections = [entry.section for entry in entries]
        is_unsigned = all(entry.money["amount"].sign != "-" for entry in entries)
        if any(sections) and is_unsigned and (lost := next((one for one in entries if not one.section), None)):
            raise Refuse(
                f"Row {lost.number} has no sign, and its section doesn't say whether it is money in or out. "
                "Make money out negative."
            )
        return sections if len(set(sections)) > 1 else [0] * len(entries)
    named = [str(cell(entry.cells, layout["side"])).lower() for entry in entries]
    sides = [words.SIDES.get(one, 0) for one in named]
    is_unsigned = all(entry.money["amount"].sign != "-" for entry in entries)
    for entry, name, side in zip(entries, named, sides, strict=True):
        if name and not side and is_unsigned and any(sides):
            raise Refuse(
                f"Row {entry.number} has no sign, and “{name}” could be money in or out. Make money out negative."
            )
    return sides


def _fit(lines: Sequence[Line], told: Told) -> tuple[int, int]:
    """How many balances follow. Unless it is a card, a balance is likelier held than owed."""
    held = steps_that_tie(lines)
    return max(held, steps_that_tie(lines, -1)), 0 if told.get("kind") == "card" else held


def _in_order(lines: list[Line], told: Told) -> list[Line]:
    """Oldest first. Within a day, only the running balance or the file's own direction can say which came first."""

    def by_day(way: list[Line]) -> tuple[tuple[int, int, int], list[Line]]:
        ordered = sorted(way, key=lambda line: line.day)
        ties, held = _fit(ordered, told)
        return (ties, sum(one.day < other.day for one, other in pairwise(way)), held), ordered

    return max(by_day(lines), by_day(lines[::-1]), key=lambda way: way[0])[1]


def _is_owed(lines: Sequence[Line], stated: dict[str, Decimal]) -> bool:
    moved = total(line.amount for line in lines)
    return len(stated) == 2 and bool(moved) and stated["opening"] - moved == stated["closing"]


def _only(entries: Sequence[Entry], column: int | None, plural: str) -> str | None:
    values = {str(cell(entry.cells, column)) for entry in entries} - {""}
    if len(values) > 1:
        raise Refuse(f"The file mixes {len(values)} {plural}. Download one at a time.")
    return next(iter(values), None)


def _currency(entries: Sequence[Entry], figures: Sequence[Figure], layout: Layout, headings: Cells) -> str | None:
    named = {one.currency for one in figures if one.currency}
    if len(named) > 1:
        raise Refuse(f"The file mixes {len(named)} currencies. Download one at a time.")
    in_heading = words.CURRENCY_CODE.search(" ".join(str(cell(headings, layout.get(role))) for role in MONEY))
    in_column = _only(entries, layout.get("currency"), "currencies")
    return in_column.upper() if in_column else in_heading[0] if in_heading else next(iter(named), None)
