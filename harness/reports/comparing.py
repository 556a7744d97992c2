"""Compares a report with an earlier one."""

from pathlib import Path

from pydantic import ValidationError

from harness.errors import BatteryError
from harness.grading.grades import Grade
from harness.reports.summary import Report


def read_report(path: Path) -> Report:
    try:
        return Report.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        raise BatteryError(f"{path} is not a report. Give the report.json of an earlier battery.") from None


def regressions(earlier: Report, report: Report) -> list[str]:
    """Each scenario whose worst run is worse than it was for the same model. An outage says nothing either way."""
    before = {one.model: one.by_scenario for one in earlier.models}
    return [
        f"{standing.model}: {name} went from {was} to {grade}"
        for standing in report.models
        for name, grade in standing.by_scenario.items()
        if (was := before.get(standing.model, {}).get(name))
        and Grade.OUTAGE not in (was, grade)
        and grade.rank > was.rank
        and not standing.is_baseline
    ]
