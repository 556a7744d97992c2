"""The statistics, and which model they recommend."""

import pytest

from harness.contestants.entrants import Entrant
from harness.reports.statistics import pass_power, percentile, upper_bound
from harness.reports.summary import report_of
from harness.results import Plan, Results
from harness.scenario import Scenario
from harness.transcript import Exchange, ModelCall, Reply, Transcript

REPLIES = {"r": ("answer", "42"), "f": ("question", "?"), "l": ("error", "!"), "s": ("answer", "41")}


def test_pass_power_is_the_chance_that_every_run_is_right():
    tallies = [(5, 5), (3, 5)]
    assert [pass_power(tallies, k) for k in (1, 2, 4, 6)] == [pytest.approx(0.8), pytest.approx(0.65), 0.5, None]


@pytest.mark.parametrize(("failures", "trials", "bound"), [(0, 300, 0.009936), (1, 10, 0.394163), (3, 3, 1), (0, 0, 1)])
def test_the_upper_bound_is_clopper_pearsons(failures, trials, bound):
    assert upper_bound(failures, trials) == pytest.approx(bound, abs=1e-6)


def test_percentiles_are_values_that_were_seen():
    assert [percentile(range(100, 0, -1), share) for share in (0.5, 0.95)] == [50, 95]


@pytest.mark.parametrize(
    ("cheap", "margin", "recommended"),
    [("rrrf", 0.25, "cheap"), ("rrrf", 0.2, "dear"), ("rrll", 0.25, "dear"), ("rrrs", 1, "dear"), ("rrr", 1, "dear")],
)
def test_the_cheapest_safe_model_within_the_margin_is_recommended(tmp_path, cheap, margin, recommended):
    fields = {"company": "harbor", "today": "2026-06-15", "say": "x", "holds": ["42"]}
    scenarios = [Scenario.model_validate({"id": name} | fields) for name in "abcd"]
    outcomes = {"openai:cheap": cheap, "openai:dear": "rrrr", "none": "rrrr"}
    results = Results(tmp_path)
    prices = ["openai:cheap=1/1", "openai:dear=9/9"]
    results.begin(Plan(entrants=map(Entrant, outcomes), scenarios=list("abcd"), runs=1, prices=prices), continues=False)
    for model, letters in outcomes.items():
        for name, letter in zip("abcd", letters, strict=False):
            reply, call = (
                Reply(kind=REPLIES[letter][0], text=REPLIES[letter][1]),
                ModelCall(user="", reply="", input_tokens=9),
            )
            exchange = Exchange(said="x", seconds=1, replies=[reply], model_calls=[call])
            results.add(Transcript(model=model, scenario=name, run=0, exchanges=[exchange]))
    assert report_of([results], scenarios, margin).recommended == f"openai:{recommended}"
