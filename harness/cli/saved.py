"""The commands that run nothing: `regrade`, `list` and `export`."""

from pathlib import Path
from typing import Annotated

import typer

from harness import exporting, library
from harness.cli import options
from harness.reports.comparing import read_report
from harness.reports.summary import report_of
from harness.results import Results


def regrade(
    folders: Annotated[list[Path], typer.Argument(help="Results folders. Several make one report.")],
    json: options.Json = None,
    out: Annotated[
        Path | None, typer.Option(file_okay=False, help="Where the reports go, if not the first folder.")
    ] = None,
    sources: options.Sources = None,
    compare: options.Compare = None,
    margin: options.Margin = options.MARGIN,
) -> None:
    """Grade saved transcripts against today's scenarios, with no call to a model."""
    scenarios = library.load(sources or ())
    earlier = read_report(compare) if compare else None
    report = report_of(map(Results, folders), scenarios, margin / 100)
    options.conclude(report, scenarios, out or folders[0], json, earlier)


def list_scenarios(sources: options.Sources = None, only: options.Only = None) -> None:
    """Check the scenarios, and list them."""
    for scenario in library.chosen(library.load(sources or ()), only or ()):
        said = " | ".join(" ".join(turn.say.split()) for turn in scenario.say)
        typer.echo(f"{scenario.id}\t{','.join(scenario.tags)}\t{said}")


def export(
    thread: Annotated[str, typer.Argument(help="The thread's ID.")],
    url: Annotated[str, typer.Option(envvar="LEDGERHAND_URL", help="The service's address.")],
    token: Annotated[str, typer.Option(envvar="LEDGERHAND_TOKEN", help="A bearer token.")],
    company_file: Annotated[
        Path, typer.Option(exists=True, dir_okay=False, help="The company as it was before the conversation.")
    ],
    today: Annotated[str, typer.Option(metavar="YYYY-MM-DD", help="The day of the conversation.")],
    out: Annotated[Path, typer.Option(dir_okay=False, help="The scenario file to write.")],
) -> None:
    """Write a real conversation as a scenario that expects what it led to. Then correct it where that was wrong."""
    exporting.export(exporting.fetch_thread(url, token, thread), company_file, today, out)
    typer.echo(f"Wrote {out}. Check what it expects, then: ledgerhand-eval run --scenarios {out}")
