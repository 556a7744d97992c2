"""A statement as a model saw it in a scan. Nothing bears its figures out but each other, so they must tie."""

from collections.abc import Sequence
from dataclasses import dataclass

from payload_builders.outcomes import Refuse
from payload_builders.statements.reading.figures import decimal_mark, figure
from payload_builders.statements.reading.printed import check_ties, days_within, held
from payload_builders.statements.statement import Line, Reading, Told, total

_NOTE = "A model read it from a scan. Its amounts tie, but its dates and descriptions could not be checked."


@dataclass(frozen=True)
class Scanned:
    """All as printed. A row is its date, its description, its amount, and whether that is money in."""

    is_card: bool
    first: str
    last: str
    opening: str
    closing: str
    rows: Sequence[tuple[str, str, str, bool]]


def read_scanned(seen: Scanned, told: Told) -> Reading:
    quotes = [seen.opening, seen.closing, *(row[2] for row in seen.rows)]
    figures = list(filter(None, map(figure, quotes)))
    if len(figures) < len(quotes):
        raise Refuse("A balance or an amount could not be made out in the scan. Download the statement as OFX or CSV.")
    mark, is_card = decimal_mark(figures, told), seen.is_card or told.get("kind") == "card"
    opening, closing = (held(one, mark, is_card=is_card) for one in figures[:2])
    first, last, days = days_within(seen.first, seen.last, [row[0] for row in seen.rows], told)
    lines = [
        Line(place, day, abs(printed.amount(mark, "The scan")) * (1 if is_in else -1), text)
        for place, ((_, text, _, is_in), day, printed) in enumerate(zip(seen.rows, days, figures[2:], strict=True), 1)
    ]
    check_ties(len(lines), opening, total(line.amount for line in lines), closing, "the scan")
    in_order = tuple(sorted(lines, key=lambda line: line.day))
    return Reading("scan", in_order, opening, closing, first, last, is_card=seen.is_card or None, notes=(_NOTE,))
