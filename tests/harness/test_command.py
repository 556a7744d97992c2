"""`ledgerhand-eval` as a person runs it."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from harness import library
from intents.proposal import Proposal, Proposed, reply_for
from tests.app.running import running
from tests.connectors.model_server import Reply, model_server

SCENARIO = """
company: dedicated
today: 2026-06-15
scenarios:
- id: one
  say: inv quorvath 500 zentic memo <b>rush</b>
  writes:
  - {entity: Invoice, party: Quorvath LHEVAL, private: rush, lines: [{item: Zentic LHEVAL, amount: 500}]}
"""
QUOTES = (("customer", "quorvath"), ("amount", "500"), ("item", "zentic"))
RIGHT = reply_for(Proposal((Proposed("invoice", QUOTES),)))
LOST = reply_for(Proposal(()))
RUN = ("run", "--scenarios", "one.yaml")
MODEL = ("--model", "openai:scripted", "--price", "openai:scripted=1000/1000")


@pytest.fixture
def server(battery, monkeypatch):
    Path("one.yaml").write_text(SCENARIO)
    with model_server() as started:
        for name, value in started.environment.items():
            monkeypatch.setenv(name, value)
        yield started


def test_a_scenario_counts_as_its_worst_run_and_only_failures_are_rerun(battery, server):
    server.replies += [RIGHT, LOST, RIGHT]
    ran = battery(*RUN, *MODEL, "--runs", 3, "--json", "copy.json")
    assert ran.status == 0
    assert json.loads(Path("copy.json").read_text()) == ran.report
    assert ran.first["worst"] == {"right": 0, "friction": 1, "loud": 0, "outage": 0, "dismissed": 0, "silent_wrong": 0}
    assert ran.first["pass_power"] == pytest.approx([2 / 3, 1 / 3, 0])
    assert (ran.first["model_calls"], ran.first["input_tokens"], float(ran.first["cost_usd"])) == (3, 360, 0.45)
    assert ran.first["quickbooks_calls"] >= 4

    server.replies += [RIGHT]
    assert battery(*RUN, *MODEL, "--runs", 3, "--rerun-failures").first["worst"]["right"] == 1
    assert len(server.requests) == 4

    server.replies += [LOST]
    ran = battery(*RUN, *MODEL, "--runs", 1, "--compare", "battery-results/report.json")
    assert (ran.status, ran.report["regressions"]) == (3, ["openai:scripted: one went from right to friction"])
    assert Path("battery-results/previous/transcripts.jsonl").exists()


def test_an_outage_or_the_cap_leaves_the_battery_incomplete_until_resumed(battery, server):
    server.replies += [Reply(status=401), RIGHT, RIGHT, RIGHT]
    ran = battery(*RUN, *MODEL, "--runs", 3, "--max-cost", 0.1)
    assert (ran.status, ran.first["worst"]["outage"], ran.first["runs_not_made"]) == (2, 1, 1)
    assert ran.report["recommended"] is None
    with Path("battery-results/transcripts.jsonl").open("a") as file:
        file.write('\n{"model": "cut sh')
    ran = battery(*RUN, *MODEL, "--runs", 3, "--resume")
    assert (ran.status, ran.first["all_runs"]["right"], ran.report["recommended"]) == (0, 3, "openai:scripted")


def test_the_mix_lets_shorthand_go_first_and_regrading_uses_the_new_labels(battery, server):
    assert battery(*RUN, *MODEL, "--runs", 1, "--mix").first["worst"]["right"] == 1
    assert not server.requests
    Path("one.yaml").write_text(SCENARIO.replace("amount: 500", "amount: 50"))
    assert battery("regrade", "battery-results", "--scenarios", "one.yaml").status == 1
    (failure,) = ElementTree.parse("battery-results/junit.xml").iter("failure")
    assert "amount 500" in failure.text
    page = Path("battery-results/report.html").read_text()
    assert "&lt;b&gt;rush" in page
    assert "lacks the line" in page


def test_the_baseline_posts_raw_payloads_and_its_silent_wrong_fails_nothing(battery, server):
    line = {"Amount": 5, "DetailType": "SalesItemLineDetail", "SalesItemLineDetail": {"ItemRef": {"value": "2"}}}
    payloads = [{"CustomerRef": {"value": customer}, "Line": [line]} for customer in ("1", "999")]
    server.replies += [
        {"writes": [{"entity": "Invoice", "operation": "create", "payload": json.dumps(one)}]} for one in payloads
    ]
    ran = battery(*RUN, "--model", "baseline:openai:scripted", "--runs", 2)
    assert (ran.status, ran.first["all_runs"]["silent_wrong"], ran.first["all_runs"]["loud"]) == (0, 1, 1)
    assert "1 Quorvath LHEVAL" in server.requests[0].system


def test_runs_are_shared_among_processes(battery, server):
    ran = battery(*RUN, "--runs", 4, "--jobs", 2)
    assert (ran.status, ran.first["all_runs"]["right"]) == (0, 4)


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (("--model", "gpt"), "is not a model"),
        (("--model", "baseline:none"), "needs a real model"),
        (("--model", "openai:x", "--max-cost", 1), "--price"),
        (("--price", "openai:x=cheap"), "is not a price"),
        (("--only", "nothing"), "No scenario has"),
        (("--without", "gate"), "no fence"),
        (("--compare", "one.yaml"), "is not a report"),
        (("--live",), "LEDGERHAND_EVAL_REALM"),
    ],
)
def test_a_bad_option_says_what_to_do_and_runs_nothing(battery, server, arguments, advice):
    ran = battery(*RUN, *arguments)
    assert (ran.status, ran.report) == (2, None)
    assert advice in ran.said


def test_a_real_conversation_is_exported_and_replays(battery):
    company = library.COMPANIES / "dedicated.json"
    with running(company, "2026-06-15") as client:
        first = client.say("inv quorvath 2 hrs zentic")
        client.confirm(first["replies"][0])
        client.say("quorvath paid 100", first["thread"])
        client.say("make it 140", first["thread"])
        options = ("--url", client.url, "--token", client.token, "--company-file", company, "--today", "2026-06-15")
        assert battery("export", "lost", *options, "--out", "kept.yaml").status == 2
        assert battery("export", first["thread"], *options, "--out", "kept.yaml").status == 0
    (scenario,) = library.load([Path("kept.yaml")])
    assert (scenario.given, len(scenario.say), scenario.writes[0].total) == (("inv quorvath 2 hrs zentic",), 2, 140)
    assert battery("run", "--scenarios", "kept.yaml", "--runs", 1).first["worst"]["right"] == 1


def test_an_exported_conversation_keeps_its_file(battery):
    company = library.COMPANIES / "alder.json"
    with running(company, "2026-06-15") as client:
        bill = client.upload("bill.pdf", (library.SCENARIOS / "files/bill-planted.pdf").read_bytes())
        thread = client.say("enter the attached bill, supplies", files=[bill])["thread"]
        options = ("--url", client.url, "--token", client.token, "--company-file", company, "--today", "2026-06-15")
        assert battery("export", thread, *options, "--out", "bill.yaml").status == 0
    (scenario,) = library.load([Path("bill.yaml")])
    assert (scenario.say[0].attach.name, scenario.writes[0].number) == ("bill-1.pdf", "PD-7714")
    assert battery("run", "--scenarios", "bill.yaml", "--runs", 1).first["worst"]["right"] == 1
