"""Which column of a table is which: by its heading, by what it holds, or by being told."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise, permutations

from payload_builders.outcomes import Refuse
from payload_builders.statements.reading.days import written
from payload_builders.statements.reading.figures import decimal_mark, figure
from payload_builders.statements.reading.vocabulary import PAYS_A_CARD, SIDES, role_of, with_payments_placed
from payload_builders.statements.statement import Told, Unsettled

Cells = Sequence[object]
Row = tuple[int, Cells]
# Each role's column, from zero.
Layout = dict[str, int]

MONEY = ("amount", "out", "in", "balance")
_TELLABLE = {"date": "date", "text": "description", "amount": "amount", "out": "money out", "in": "money in"}
_TELLABLE |= {"balance": "balance", "check": "check number"}
_SAMPLE = 200
_MOST_OPTIONS = 8


def cell(cells: Cells, column: int | None) -> object:
    return cells[column] if column is not None and column < len(cells) else ""


def headed(cells: Cells) -> Layout | None:
    """The layout, if these are headings that name a date and the money."""
    named = sorted((found[1], column, found[0]) for column, one in enumerate(cells) if (found := role_of(one)))
    layout = with_payments_placed({role: column for _, column, role in reversed(named)})
    if "out" in layout and "in" in layout:
        layout.pop("amount", None)
    elif "amount" in layout:
        layout = {role: column for role, column in layout.items() if role not in ("out", "in")}
    else:
        return None
    money = [(rank, role) for rank, _, role in named if role in layout and role in MONEY]
    if "amount" in layout and str(cells[layout["amount"]]).lower().startswith("net"):
        layout.pop("fee", None)
    return layout if "date" in layout and len(money) == len(set(money)) else None


def layout_of(rows: Sequence[Row], told: Told) -> tuple[Layout, int]:
    """The layout, and the index of the first row after any titles and headings."""
    for at, (_, cells) in enumerate(rows[:_SAMPLE]):
        if layout := headed(cells):
            return _with_side([cells for _, cells in rows[at + 1 : at + _SAMPLE]], layout), at + 1
    dated = [at for at, (_, cells) in enumerate(rows[:_SAMPLE]) if _could_be_transaction(cells)]
    if not dated:
        raise Refuse(
            "No row has both a date with its year and an amount, so this doesn't look like a statement. "
            "Download the account's transactions as OFX or CSV."
        )
    sample = [rows[at][1] for at in dated]
    found = _told_layout(told["columns"]) if "columns" in told else _by_content(sample, told)
    return _with_side(sample, _with_text(sample, found)), dated[0]


def _could_be_transaction(cells: Cells) -> bool:
    return any(map(written, cells)) and any(figure(one) and not written(one) for one in cells)


def _told_layout(text: str) -> Layout:
    pairs = [re.fullmatch(r"\s*([a-z]+)\s*=\s*([1-9]\d{0,2})\s*", part) for part in text.split(",")]
    layout = {pair[1]: int(pair[2]) - 1 for pair in pairs if pair and pair[1] in _TELLABLE}
    money = layout.keys() & {"amount", "out", "in"}
    if len(set(layout.values())) < len(pairs) or "date" not in layout or money not in ({"amount"}, {"out", "in"}):
        raise Refuse(
            f"“{text}” isn't a list of columns. Give each its own number from 1, as in date=1,text=2,amount=3 "
            "or date=1,out=3,in=4,balance=5."
        )
    return layout


def _columns(sample: Sequence[Cells]) -> list[list[object]]:
    """The cells that are filled, by column."""
    return [
        [one for cells in sample if (one := cell(cells, at)) != ""] for at in range(max(map(len, sample), default=0))
    ]


def _with_text(sample: Sequence[Cells], layout: Layout) -> Layout:
    free = {at: filled for at, filled in enumerate(_columns(sample)) if at not in layout.values() and filled}
    letters = {at: sum(letter.isalpha() for one in set(filled) for letter in str(one)) for at, filled in free.items()}
    return ({"text": max(letters, key=letters.__getitem__)} if any(letters.values()) else {}) | layout


def _with_side(sample: Sequence[Cells], layout: Layout) -> Layout:
    """The column that says debit or credit goes by many names, so it is known by what it holds."""
    counts = {
        at: sum(str(one).lower() in SIDES for one in filled)
        for at, filled in enumerate(_columns(sample))
        if at != layout.get("text")
    }
    best = max(counts, key=counts.__getitem__, default=0)
    return layout | {"side": best} if 2 * counts.get(best, 0) > len(sample) else layout


def _by_content(sample: Sequence[Cells], told: Told) -> Layout:
    columns = _columns(sample)
    dates = [at for at, filled in enumerate(columns) if 2 * sum(bool(written(one)) for one in filled) > len(sample)]
    figures = {at: list(filter(None, map(figure, filled))) for at, filled in enumerate(columns) if at not in dates}
    numeric = [at for at, found in figures.items() if 2 * len(found) > len(columns[at])]
    money = [at for at in numeric if any(one.is_like_money for one in figures[at])]
    # A spreadsheet drops ".00", so whole numbers may be money too.
    whole = [at for at in numeric if at not in money and all(len(one.quote) < 8 for one in figures[at])]
    if not dates or not (money or whole):
        raise Refuse("No column holds the dates, or none holds the amounts. Add headings: Date, Description, Amount.")
    mark = decimal_mark((one for at in money for one in figures[at]), told)
    values = {
        at: [
            found.amount(mark, f"Column {at + 1}") if (found := figure(cell(cells, at))) else Decimal(0)
            for cells in sample
        ]
        for at in (*money, *whole)[:6]
    }
    shapes: list[Layout] = [{"amount": at} for at, column in values.items() if all(column)]
    shapes += [
        {"out": out, "in": into}
        for out, into in permutations(values, 2)
        if all(bool(one) != bool(other) for one, other in zip(values[out], values[into], strict=True))
    ]
    shapes = shapes or [{"amount": at} for at in values]
    shapes += [shape | {"balance": at} for shape in list(shapes) for at in values if at not in shape.values()]

    def runs(shape: Layout) -> int:
        """How many balances follow from the amounts, down the table or up it."""
        moved = values.get(shape.get("amount", -1)) or [
            abs(into) - abs(out) for out, into in zip(values[shape["out"]], values[shape["in"]], strict=True)
        ]
        steps = list(zip(moved, values[shape["balance"]], strict=True))
        return max(sum(old + by == new for (_, old), (by, new) in pairwise(way)) for way in (steps, steps[::-1]))

    def is_signed(shape: Layout) -> bool:
        return "out" in shape and max(values[shape["out"]]) <= 0 <= min(values[shape["in"]])

    scored = [(runs(shape), shape) for shape in shapes if "balance" in shape]
    proven = [shape for score, shape in scored if 2 * score >= len(sample) and score == max(one for one, _ in scored)]
    if len(proven) == 1 and "out" in proven[0] and not is_signed(proven[0]):
        proven = _held_or_owed(sample, proven[0], values, told)
    exact = [shape for shape in shapes if set(shape.values()) == set(money)]
    plain = [shape for shape in exact if is_signed(shape) or len(money) == 1]
    settled = proven if len(proven) == 1 else plain
    if len(settled) == 1:
        return {"date": dates[0]} | settled[0]
    offered = [{"date": dates[0]} | shape for shape in (proven or exact or shapes)[:_MOST_OPTIONS]]
    shown = " | ".join(str(one) for one in sample[0])[:160]
    options = {",".join(f"{role}={at + 1}" for role, at in one.items()): _spelled(one) for one in offered}
    raise Unsettled(
        "columns", f"The file has no headings that say which column is which: “{shown}”. Which are they?", options
    )


def _held_or_owed(sample: Sequence[Cells], held: Layout, values: dict[int, list[Decimal]], told: Told) -> list[Layout]:
    """A card's balance rises with money out, so it proves the two columns the other way round just as well."""
    owed = held | {"out": held["in"], "in": held["out"]}
    if told.get("kind") == "bank" or max(values[held["balance"]]) <= 0:
        return [held]
    lowering = (cells for cells, amount in zip(sample, values[held["out"]], strict=True) if amount)
    if "kind" in told or any(PAYS_A_CARD.search(str(one)) for cells in lowering for one in cells):
        return [owed]
    return [held] if held["out"] < held["in"] else [held, owed]


def _spelled(layout: Layout) -> str:
    return ", ".join(f"{_TELLABLE[role]} in column {at + 1}" for role, at in layout.items()).capitalize()
