"""The report as one HTML file, with no script and nothing to fetch."""

from collections.abc import Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from harness.grading.grades import Grade
from harness.reports.summary import Report, Standing, worst_of
from harness.reports.wording import GRADES, VERDICTS, duration, figures
from harness.scenario import Scenario

_TEMPLATES = Environment(
    loader=PackageLoader("harness.reports", "."), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)
_HEADROOM = 1.15


class _Point(NamedTuple):
    """`x` and `y` are shares of the axes."""

    standing: Standing
    x: float
    y: float


def page(report: Report, scenarios: Sequence[Scenario]) -> str:
    played = [one for one in scenarios if any(one.id in standing.results for standing in report.models)]
    played.sort(key=lambda one: -max(s.by_scenario.get(one.id, Grade.RIGHT).rank for s in report.models))
    priced = [one for one in report.models if one.cost_a_run is not None and one.median_seconds is not None]
    slowest = _HEADROOM * max((one.median_seconds or 0 for one in priced), default=0) or 1
    dearest = _HEADROOM * max((float(one.cost_a_run or 0) for one in priced), default=0) or 0.001
    return _TEMPLATES.get_template("report.html").render(
        report=report,
        verdict=VERDICTS[report.exit_status],
        grades=GRADES,
        figures=[figures(standing) for standing in report.models],
        scenarios=played,
        worst_of=worst_of,
        points=[
            _Point(one, (one.median_seconds or 0) / slowest, float(one.cost_a_run or 0) / dearest) for one in priced
        ],
        unpriced=[one.model for one in report.models if one.cost_usd is None],
        ticks=[
            (share, duration(share * slowest), f"${share * dearest * 1000:,.2f}") for share in (0, 0.25, 0.5, 0.75, 1)
        ],
    )
