"""The leaderboard's figures as text, for the terminal and the page alike."""

from harness.grading.grades import Grade
from harness.reports.summary import CLEAN, INCOMPLETE, REGRESSED, SILENT_WRONG, Standing

VERDICTS = {
    CLEAN: "Clean: no silent wrong through the product.",
    SILENT_WRONG: "Failed: there is a silent wrong.",
    INCOMPLETE: "Incomplete: some runs met an outage or were not made. Finish them with --resume.",
    REGRESSED: "Failed: some scenarios did worse than in the earlier report.",
}
GRADES = {
    Grade.RIGHT: "Right",
    Grade.FRICTION: "Friction",
    Grade.LOUD: "Loud failure",
    Grade.SILENT_WRONG: "Silent wrong",
    Grade.DISMISSED: "Dismissed as chatter",
    Grade.OUTAGE: "Outage",
}


def figures(standing: Standing) -> dict[str, str]:
    powers = ["–" if one is None else f"{one:.0%}" for one in standing.pass_power]
    shown = powers if len(powers) <= 5 else [*powers[:3], "…", powers[-1]]
    latency = (standing.median_seconds, standing.p95_seconds)
    return {
        "Scenarios × runs": f"{standing.scenarios} × {standing.runs}",
        **{label: f"{standing.worst[grade]} ({standing.all_runs[grade]:,})" for grade, label in GRADES.items()},
        "Runs not made": f"{standing.runs_not_made:,}",
        "pass^1 to pass^N": " ".join(shown),
        "Silent wrong, 95% bound": f"{standing.silent_wrong_upper_bound:.1%}",
        "Model calls": f"{standing.model_calls:,}",
        "Tokens in / out": f"{standing.input_tokens:,} / {standing.output_tokens:,}",
        "Cost": "no price" if standing.cost_usd is None else f"${standing.cost_usd:,.4f}",
        "QuickBooks calls": f"{standing.quickbooks_calls:,}",
        "Median / p95 a message": " / ".join(map(duration, latency)),
    }


def duration(seconds: float | None) -> str:
    return "–" if seconds is None else f"{seconds * 1000:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"
