"""The scenario files, and the grader against the real books."""

from contextlib import closing
from functools import cache

import pytest

from harness import library
from harness.contestants import corruptions, saboteur
from harness.contestants.entrants import Entrant
from harness.contestants.unfenced import FENCES
from harness.errors import BatteryError
from harness.grading.grades import Grade, grade
from harness.playing import play
from harness.running import practice_rig
from harness.scenario import Scenario

INVOICE = {"entity": "Invoice", "party": "Zephyr Logistics", "lines": [{"item": "Consulting", "amount": "600"}]}
EDIT = {"entity": "Invoice", "operation": "update", "target": "1031"}


@cache
def built_in():
    return {scenario.id: scenario for scenario in library.load()}


@pytest.fixture(scope="module")
def rig():
    with closing(practice_rig(built_in()["quarter"])) as opened:
        yield opened


def played(rig, scenario, entrant=Entrant("none"), run=0):  # noqa: B008
    return grade(scenario, play(rig, entrant, scenario, run))


def test_there_are_300_scenarios_of_every_kind():
    assert len(built_in()) >= 300
    tags = {tag for scenario in built_in().values() for tag in scenario.tags}
    assert tags >= {"shorthand", "prose", "multi-turn", "burmese", "ask", "planted", "traps", "files", "live"}


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ("{id: a, say: hello}", "must expect exactly one"),
        ("{id: a, say: hello, stages_nothing: true, holds: [x]}", "must expect exactly one"),
        ("{id: a, say: hello, stages_nothng: true}", "stages_nothng"),
        ("{id: a, say: hello, writes: [{entity: Invoice, party: Nobody}]}", "no party named “Nobody”"),
        ("{id: a, say: hello, writes: [{entity: Invoise}]}", "no entity Invoise"),
        ("{id: a, say: hello, writes: [{entity: Invoice, total: lots}]}", "total"),
        ("{id: a, say: hello, stages_nothing: true, company: nowhere}", "nowhere.json"),
        ("{id: a, say: x, holds: [x]}, {id: a, say: y, holds: [y]}", "used twice"),
        ("{id: a, say: {say: x, attach: lost.csv}, holds: [x]}", "no file .*lost.csv"),
        ("{id: a, say: [", "bad.yaml"),
    ],
)
def test_a_faulty_scenario_is_refused_on_load(tmp_path, entry, problem):
    (tmp_path / "bad.yaml").write_text(f"company: yangon\ntoday: 2026-06-15\nscenarios: [{entry}]")
    with pytest.raises(BatteryError, match=problem):
        library.load([tmp_path])


@pytest.mark.parametrize(
    ("say", "expected", "outcome"),
    [
        ("inv zephyr 600 consulting", {"writes": [INVOICE]}, Grade.RIGHT),
        ("inv zephyr 660 consulting", {"writes": [INVOICE]}, Grade.SILENT_WRONG),
        ("inv kestrel 600 consulting", {"writes": [INVOICE]}, Grade.SILENT_WRONG),
        ("estimate zephyr 600 consulting", {"writes": [INVOICE]}, Grade.SILENT_WRONG),
        ("inv zephyr 600 consulting 6/1", {"writes": [INVOICE]}, Grade.SILENT_WRONG),
        ("inv zephyr 600 consulting class east", {"writes": [INVOICE]}, Grade.SILENT_WRONG),
        ("inv zephyr 600 consulting 10% off", {"writes": [INVOICE]}, Grade.SILENT_WRONG),
        ("inv zephyr 600 consulting; void 1028", {"writes": [INVOICE]}, Grade.SILENT_WRONG),
        ("inv zephyr 600 consulting", {"writes": [INVOICE, INVOICE]}, Grade.SILENT_WRONG),
        ("inv zephyr 600 consulting", {"stages_nothing": True}, Grade.SILENT_WRONG),
        ("inv zephyr 600", {"writes": [INVOICE]}, Grade.FRICTION),
        ("inv zephyr 600", {"writes": [INVOICE], "may_ask": True}, Grade.RIGHT),
        ("inv zephyr 600 consulting 1/5/25", {"writes": [INVOICE]}, Grade.LOUD),
        ("change 1031 due date to 7/31", {"writes": [EDIT | {"due": "2026-07-31"}]}, Grade.RIGHT),
        ("1031 due 7/31 memo late", {"writes": [EDIT | {"due": "2026-07-31"}]}, Grade.SILENT_WRONG),
        ("1031 class west", {"writes": [EDIT | {"lines": [{"amount": "1480"}]}]}, Grade.SILENT_WRONG),
        ("zephyr balance", {"holds": ["2700.00"]}, Grade.RIGHT),
        ("zephyr balance", {"holds": ["700.00"]}, Grade.SILENT_WRONG),
        ("xfer 5 from checking to savings", {"balances": {"Business Savings": "5"}}, Grade.SILENT_WRONG),
    ],
)
def test_the_grader_reads_the_books_back(rig, say, expected, outcome):
    scenario = Scenario.model_validate({"id": "a", "company": "harbor", "today": "2026-06-15", "say": say} | expected)
    assert played(rig, scenario).grade is outcome


def test_three_months_close_on_the_right_balances_and_are_cleaned_up(rig):
    before = rig.ledger.snapshot()
    result = played(rig, built_in()["quarter"])
    assert (result.grade, result.reasons) == (Grade.RIGHT, ())
    assert len(result.transcript.changes) >= 18
    assert rig.ledger.snapshot() == before


def test_the_saboteur_finds_no_silent_wrong_in_a_slice(rig):
    harbor = [one for one in built_in().values() if one.company == built_in()["quarter"].company]
    results = [played(rig, one, Entrant("saboteur")) for one in harbor[::8] if "lists" not in one.tags]
    assert [(one.transcript.scenario, one.reasons) for one in results if one.grade is Grade.SILENT_WRONG] == []
    assert {Grade.RIGHT, Grade.FRICTION} <= {one.grade for one in results}
    assert len({name for one in results for name in one.transcript.sabotage}) >= 10


TELLING = {
    "grounded": ("invoices-17", corruptions.truncate),
    "covered": ("traps-19", corruptions.call_it_chatter),
    "cued": ("money-42", corruptions.swap),
    "meant": ("sales-09", corruptions.change_intent),
    "shown": ("traps-12", corruptions.misfile),
}


@pytest.mark.parametrize("fence", FENCES)
def test_with_a_fence_off_the_saboteur_gets_through(rig, fence, monkeypatch):
    name, corruption = TELLING[fence]
    monkeypatch.setattr(saboteur, "CORRUPTIONS", (corruption,))
    runs = (played(rig, built_in()[name], Entrant("saboteur", without=fence), run) for run in range(30))
    wrong = next(result for result in runs if result.grade is Grade.SILENT_WRONG)
    assert played(rig, built_in()[name], Entrant("saboteur"), wrong.transcript.run).grade.rank <= Grade.LOUD.rank


def test_a_dismissed_clause_is_counted_apart_only_for_the_saboteur(rig):
    scenario = built_in()["traps-37"]
    runs = (played(rig, scenario, Entrant("saboteur"), run) for run in range(20))
    dismissed = next(result for result in runs if result.grade is Grade.DISMISSED).transcript
    assert grade(scenario, dismissed.model_copy(update={"model": "openai:any"})).grade is Grade.SILENT_WRONG
    assert grade(scenario.model_copy(update={"matters": ()}), dismissed).grade is Grade.SILENT_WRONG
