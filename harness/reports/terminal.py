"""The report in a terminal."""

from rich.console import Console
from rich.table import Table

from harness.grading.grades import Grade
from harness.reports.summary import Report, worst_of
from harness.reports.wording import VERDICTS, figures

_MOST_FAILURES = 20


def show(report: Report, console: Console) -> None:
    table = Table("", caption="Grades count scenarios by their worst run, with runs in brackets.")
    columns = [figures(standing) for standing in report.models]
    for standing in report.models:
        table.add_column(standing.model, justify="right", overflow="fold")
    for label in columns[0]:
        table.add_row(label, *(column[label] for column in columns))
    console.print(table)
    worst = [worst_of(results) for one in report.models if not one.is_baseline for results in one.results.values()]
    wrong = [result for result in worst if result.grade is Grade.SILENT_WRONG]
    lines = [f"Silent wrong: {one.transcript.model}, {one.transcript.scenario}: {one.reasons[0]}" for one in wrong]
    lines += dict.fromkeys(
        f"Outage: {one.transcript.model}: {one.reasons[0]}" for one in worst if one.grade is Grade.OUTAGE
    )
    lines += [f"Regression: {regression}" for regression in report.regressions]
    more = [f"… and {len(lines) - _MOST_FAILURES} more."] if len(lines) > _MOST_FAILURES else []
    for line in (*lines[:_MOST_FAILURES], *more, report.recommendation, VERDICTS[report.exit_status]):
        console.print(line, soft_wrap=True)
