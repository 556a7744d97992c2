"""Options that several commands share, and the writing of a report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from rich.console import Console

from harness.reports.comparing import regressions
from harness.reports.junit import junit
from harness.reports.page import page
from harness.reports.summary import Report
from harness.reports.terminal import show
from harness.scenario import Scenario

RESULTS = Path("battery-results")
MARGIN = 5.0

Sources = Annotated[
    list[Path] | None,
    typer.Option("--scenarios", exists=True, help="A scenario file or folder, in place of the built-in ones. Repeats."),
]
Only = Annotated[list[str] | None, typer.Option(metavar="PATTERN", help="Only this ID or tag, with * and ?. Repeats.")]
Json = Annotated[Path | None, typer.Option("--json", dir_okay=False, help="Write the JSON report here too.")]
Compare = Annotated[Path | None, typer.Option(help="An earlier report.json. A scenario that does worse fails the run.")]
Margin = Annotated[float, typer.Option(min=0, max=100, help="Points of friction that a cheaper model may give up.")]


def console(*, stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def conclude(
    report: Report, scenarios: Sequence[Scenario], folder: Path, json: Path | None, earlier: Report | None
) -> NoReturn:
    report.regressions = regressions(earlier, report) if earlier else []
    files = {path: report.model_dump_json(indent=1) for path in (folder / "report.json", json) if path}
    files |= {folder / "junit.xml": junit(report), folder / "report.html": page(report, scenarios)}
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    show(report, console())
    typer.echo(f"Report: {folder / 'report.html'}")
    raise typer.Exit(report.exit_status)
