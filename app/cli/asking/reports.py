"""An answer's tables and charts in a terminal. A figure or a date is never broken across lines."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.bar import Bar
from rich.cells import cell_len
from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table

from app.cli.asking.remote import Json
from app.cli.asking.text import plain, printable

_GAP = 2
_INDENT = 2
_LONGEST_WORD = 24
_NAME_WIDTH = 16
_WIDEST_CHART = 72
_MOST_BARS = 24


def show_report(report: Json, width: int) -> Iterator[RenderableType]:
    if report["title"]:
        yield plain(f"\n{report['title']}", "bold")
    if (chart := report.get("chart")) and len(chart["labels"]) <= _MOST_BARS:
        yield from _chart(chart, min(width, _WIDEST_CHART))
    filled = [at for at in range(len(report["columns"])) if not at or any(row["cells"][at] for row in report["rows"])]
    least = {at: _least_width(report, at) for at in filled}
    for band in _bands(least, width):
        yield ""
        yield _table(report, {at: least[at] for at in band}, width)
    if report.get("is_cut"):
        yield plain(f"Showing {len(report['rows']):,} of {report['count']:,} rows. --csv FILE saves them all.", "dim")


def _texts(report: Json, at: int) -> list[tuple[int, str]]:
    """A column's cells and heading, each with its indent."""
    cells = [(_INDENT * row["depth"] * (at == 0), row["cells"][at]) for row in report["rows"]]
    return [(indent, printable(text or "")) for indent, text in [(0, report["columns"][at]), *cells]]


def _full_width(report: Json, at: int) -> int:
    return max(indent + cell_len(text) for indent, text in _texts(report, at))


def _least_width(report: Json, at: int) -> int:
    if report["numeric"][at]:
        return min(_full_width(report, at), _LONGEST_WORD)
    words = (indent + cell_len(word) for indent, text in _texts(report, at) for word in text.split())
    return max(min(max(words, default=1), _LONGEST_WORD), min(_full_width(report, at), _NAME_WIDTH) * (at == 0))


def _bands(least: dict[int, int], width: int) -> Iterator[Sequence[int]]:
    """A table that is too wide comes in parts, each led by its first column."""
    band = [0]
    for at in list(least)[1:]:
        if len(band) > 1 and sum(least[one] + _GAP for one in band) + least[at] > width:
            yield band
            band = [0]
        band.append(at)
    yield band


def _table(report: Json, widths: dict[int, int], width: int) -> Table:
    """Room to spare goes to the columns that wrap, those that need least first."""
    spare = max(width - sum(widths.values()) - _GAP * (len(widths) - 1), 0)
    for wanted, at in sorted((_full_width(report, at) - widths[at], at) for at in widths):
        widths[at] += min(wanted, spare)
        spare -= min(wanted, spare)
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0), header_style="dim")
    for at, room in widths.items():
        heading = plain(report["columns"][at])
        table.add_column(heading, justify="right" if report["numeric"][at] else "left", overflow="fold", width=room)
    for row in report["rows"]:
        first, *rest = (plain(row["cells"][at]) for at in widths)
        style = "" if row["style"] == "plain" else "bold"
        table.add_row(Padding(first, (0, 0, 0, _INDENT * row["depth"])), *rest, style=style)
    return table


def _chart(chart: Json, width: int) -> Iterator[RenderableType]:
    """Of several series, the last is the one that sums up the others. Floats only size the bars."""
    series = chart["series"][-1]
    sizes = [float(value.replace(",", "")) for value in series["values"]]
    low, high = min(0, *sizes), max(0, *sizes)
    labels = Column(max_width=width // 3, no_wrap=True, overflow="ellipsis")
    bars = Table.grid(labels, Column(ratio=1), Column(justify="right", no_wrap=True), padding=(0, 1), expand=True)
    bars.width = width
    for label, size, value in zip(chart["labels"], sizes, series["values"], strict=True):
        bar = Bar(high - low or 1, min(size, 0) - low, max(size, 0) - low, color="red" if size < 0 else "green")
        bars.add_row(plain(label), bar, plain(value))
    yield plain(f"\n{series['name'] if len(chart['series']) > 1 else chart['title']}, in {chart['currency']}", "dim")
    yield bars
