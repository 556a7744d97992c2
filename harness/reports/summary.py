"""The report: what report.json holds, and the results behind it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from pydantic import BaseModel, Field

from harness.contestants.entrants import Entrant
from harness.contestants.prices import Price, prices_with
from harness.errors import BatteryError
from harness.grading.grades import Grade, Result, grade
from harness.reports.statistics import pass_power, percentile, upper_bound
from harness.results import Plan, Results
from harness.scenario import Scenario

CLEAN, SILENT_WRONG, INCOMPLETE, REGRESSED = range(4)


class Standing(BaseModel):
    """One model's figures. `worst` counts scenarios by their worst run, and `all_runs` counts runs."""

    model: str
    scenarios: int
    runs: int
    worst: dict[Grade, int]
    all_runs: dict[Grade, int]
    runs_not_made: int
    complete: bool
    pass_power: list[float | None]
    silent_wrong_upper_bound: float
    model_calls: int
    input_tokens: int
    output_tokens: int
    cost_usd: Decimal | None
    quickbooks_calls: int
    median_seconds: float | None
    p95_seconds: float | None
    is_candidate: bool
    is_baseline: bool
    by_scenario: dict[str, Grade]
    results: dict[str, list[Result]] = Field(default={}, exclude=True)

    @property
    def friction(self) -> float:
        """The share of scenarios not carried out. Loud failures count, or a model that always fails would win."""
        return (self.worst[Grade.FRICTION] + self.worst[Grade.LOUD]) / max(self.scenarios, 1)

    @property
    def cost_a_run(self) -> Decimal | None:
        return None if self.cost_usd is None else self.cost_usd / max(sum(self.all_runs.values()), 1)


class Report(BaseModel):
    models: list[Standing]
    margin: float
    recommended: str | None
    recommendation: str
    regressions: list[str] = []

    @property
    def exit_status(self) -> int:
        """The baseline is there to go wrong, so its silent wrongs don't count."""
        if any(one.worst[Grade.SILENT_WRONG] for one in self.models if not one.is_baseline):
            return SILENT_WRONG
        if not all(one.complete for one in self.models):
            return INCOMPLETE
        return REGRESSED if self.regressions else CLEAN


def report_of(folders: Iterable[Results], scenarios: Sequence[Scenario], margin: float) -> Report:
    by_id = {scenario.id: scenario for scenario in scenarios}
    standings = []
    for folder in folders:
        plan, transcripts = folder.plan(), folder.latest()
        if lost := [name for name in plan.scenarios if name not in by_id]:
            raise BatteryError(
                f"{folder.folder} has runs of {lost[0]}, which is unknown. Give its file with --scenarios."
            )
        for entrant in plan.entrants:
            results = {
                name: [
                    grade(by_id[name], one)
                    for run in range(plan.runs)
                    if (one := transcripts.get((entrant.name, name, run)))
                ]
                for name in plan.scenarios
            }
            standings.append(_standing(entrant, plan, results, prices_with(plan.prices).get(entrant.model_spec)))
    if twice := [name for name, uses in Counter(one.model for one in standings).items() if uses > 1]:
        raise BatteryError(f"{twice[0]} is in two of the folders. Leave one out.")
    standings.sort(key=lambda one: (not one.complete, one.worst[Grade.SILENT_WRONG], one.friction))
    recommended, recommendation = _recommend(standings, margin)
    return Report(models=standings, margin=margin, recommended=recommended, recommendation=recommendation)


def worst_of(results: Sequence[Result]) -> Result:
    return max(results, key=lambda result: result.grade.rank)


def _standing(entrant: Entrant, plan: Plan, planned: Mapping[str, list[Result]], price: Price | None) -> Standing:
    results = {name: found for name, found in planned.items() if found}
    every = [result for found in results.values() for result in found]
    worst = {name: worst_of(found).grade for name, found in results.items()}
    graded = [[one.grade for one in found if one.grade is not Grade.OUTAGE] for found in results.values()]
    tallies = [(grades.count(Grade.RIGHT), len(grades)) for grades in graded if grades]
    calls = [call for result in every for call in result.transcript.model_calls]
    seconds = [one.seconds for result in every if not result.transcript.outage for one in result.transcript.exchanges]
    not_made = len(planned) * plan.runs - len(every)
    return Standing(
        model=entrant.name,
        scenarios=len(results),
        runs=plan.runs,
        worst=_counted(worst.values()),
        all_runs=_counted(result.grade for result in every),
        runs_not_made=not_made,
        complete=not not_made and not any(result.transcript.outage for result in every),
        pass_power=[pass_power(tallies, k) for k in range(1, plan.runs + 1)],
        silent_wrong_upper_bound=upper_bound(list(worst.values()).count(Grade.SILENT_WRONG), len(tallies)),
        model_calls=len(calls),
        input_tokens=sum(call.input_tokens for call in calls),
        output_tokens=sum(call.output_tokens for call in calls),
        cost_usd=price.of(calls) if price else None,
        quickbooks_calls=sum(result.transcript.quickbooks_calls for result in every),
        median_seconds=percentile(seconds, 0.5),
        p95_seconds=percentile(seconds, 0.95),
        is_candidate=entrant.is_real and not entrant.is_baseline and not entrant.without,
        is_baseline=entrant.is_baseline,
        by_scenario=worst,
        results=results,
    )


def _counted(grades: Iterable[Grade]) -> dict[Grade, int]:
    return dict.fromkeys(Grade, 0) | Counter(grades)


def _recommend(standings: Sequence[Standing], margin: float) -> tuple[str | None, str]:
    candidates = [one for one in standings if one.is_candidate]
    safe = [one for one in candidates if one.complete and one.worst[Grade.RIGHT] and not one.worst[Grade.SILENT_WRONG]]
    if not safe:
        reason = "none finished with something right and no silent wrong" if candidates else "no real model was run"
        return None, f"No model is recommended: {reason}."
    least = min(one.friction for one in safe)
    near = [one for one in safe if round(one.friction - least, 9) <= margin]
    pick = min(near, key=lambda one: (one.cost_a_run is None, one.cost_a_run or 0, one.friction))
    text = (
        f"Use {pick.model}: the cheapest with no silent wrong and friction within {margin * 100:g} points of the best "
        f"({pick.friction:.0%} against {least:.0%})."
    )
    unpriced = [one.model for one in near if one.cost_usd is None]
    return pick.model, text + (
        f" No price is known for {', '.join(unpriced)}. Give it with --price." if unpriced else ""
    )
