"""`ledgerhand-eval bench`: every feature, timed on a small company and a large one."""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

_TODAY = date(2026, 6, 15)


def bench(
    runs: Annotated[int, typer.Option(min=2, help="Messages for each feature.")] = 40,
    seed: Annotated[int, typer.Option(help="Picks the companies and the sentences.")] = 1,
    small_only: Annotated[bool, typer.Option("--small-only", help="Skip the company of 10,000 customers.")] = False,
    only: Annotated[str, typer.Option(metavar="PATTERN", help="Time only the features named so, as invoice*.")] = "*",
) -> None:
    """Time every feature through HTTP and the command line."""
    from rich.console import Console
    from rich.table import Table

    from harness.bench.company import LARGE, SMALL, grown_company
    from harness.bench.timing import measure

    for size in (SMALL,) if small_only else (SMALL, LARGE):
        with TemporaryDirectory() as folder:
            measured = measure(grown_company(size, _TODAY, seed), _TODAY, Path(folder), runs, seed, only)
        title = f"{size.customers:,} customers, {size.items:,} items, {size.transactions:,} transactions"
        caption = f"Memory: serve {measured.service_megabytes:.0f} MB, demo {measured.demo_megabytes:.0f} MB."
        table = Table("", "median ms", "p95 ms", "outside calls", "unexpected", title=title, caption=caption)
        for one in measured.timings:
            figures = (f"{one.median:,.0f}", f"{one.p95:,.0f}", f"{one.outside_calls:.1f}", str(one.unexpected))
            table.add_row(one.name, *figures)
        Console().print(table)
