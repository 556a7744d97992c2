"""`ledgerhand-eval load`."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Annotated

import typer

from harness.faults.command import Postgres

_MOST_MILLISECONDS = 250
_MOST_MEGABYTES = 500


def load(
    people: Annotated[int, typer.Option(min=1, max=1000)] = 50,
    companies: Annotated[int, typer.Option(min=1, max=1000)] = 40,
    seconds: Annotated[float, typer.Option(min=1)] = 300,
    pause: Annotated[float, typer.Option(min=0, help="A person's mean seconds between requests.")] = 3,
    seed: int = 1,
    postgres: Postgres = None,
) -> None:
    """Time many bookkeepers at once. Exits 1 on any error, a p95 over 250 ms, or a replica over 500 MB."""
    from harness.faults.replicas import explaining
    from harness.load.run import run_load

    with explaining():
        result = run_load(
            people=people, companies=companies, seconds=seconds, pause=pause, seed=seed, server_url=postgres
        )
    samples = result.samples
    overall = {
        "all": [one.seconds for one in samples],
        "no outage": [one.seconds for one in samples if not one.during_trouble],
        "in the outage": [one.seconds for one in samples if one.during_trouble],
    }
    by_kind = {
        kind: [one.seconds for one in samples if one.kind == kind] for kind in sorted({one.kind for one in samples})
    }
    where = "two replicas over PostgreSQL" if postgres else "one replica over SQLite"
    typer.echo(f"{people} people, {companies} companies, {seconds:.0f} s, {where}")
    typer.echo(f"{'':14}{'requests':>9}{'p50 ms':>8}{'p95 ms':>8}{'p99 ms':>8}")
    for name, times in (overall | by_kind).items():
        typer.echo(f"{name:14}{len(times):9,}" + "".join(f"{_milliseconds(times, at):8.0f}" for at in (50, 95, 99)))
    errors = Counter(f"{one.kind}: {one.error}" for one in samples if one.error)
    typer.echo(f"Errors: {errors.total()}. Peak memory of a replica: {result.peak_megabytes:.0f} MB.")
    typer.echo(f"Calls that hung or were refused in the two troubled companies: {result.troubled_calls:,}.")
    for error, count in errors.most_common(10):
        typer.echo(f"{count:7,}  {error}")
    is_quick = all(_milliseconds(times, 95) < _MOST_MILLISECONDS for times in overall.values())
    if errors or not is_quick or result.peak_megabytes >= _MOST_MEGABYTES:
        raise typer.Exit(1)


def _milliseconds(seconds: Sequence[float], percentile: int) -> float:
    return 1000 * sorted(seconds)[math.ceil(len(seconds) * percentile / 100) - 1] if seconds else math.nan
