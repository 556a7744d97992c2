"""A data folder that an earlier release wrote opens whole, and its work goes on.

Each folder in `stored/` is a release's demo on the company `alder`, dumped as SQL.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from harness.library import COMPANIES
from tests.app.running import exact, running


@pytest.fixture(scope="module", params=sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda one: one.name)
def service(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    (folder / "practice").mkdir()
    (folder / "secret.key").write_text("not-a-secret")
    for dump in request.param.rglob("*.sql"):
        with closing(sqlite3.connect(folder / dump.relative_to(request.param).with_suffix(""))) as database:
            database.executescript(dump.read_text(encoding="utf-8"))
    with running(COMPANIES / "alder.json", "2026-06-15", data=folder) as client:
        yield client


def thread_of(service, words):
    (found,) = (one for one in exact(service.http.get("threads"))["threads"] if one["title"].startswith(words))
    return exact(service.http.get(f"threads/{found['id']}"))


def last_reply(service, words):
    return thread_of(service, words)["messages"][-1]["replies"][-1]


def test_every_thread_and_answer_still_shows(service):
    threads = exact(service.http.get("threads"))["threads"]
    assert len(threads) >= 12
    assert all(exact(service.http.get(f"threads/{one['id']}"))["messages"][-1]["replies"] for one in threads)
    assert "240.00" in last_reply(service, "open invoices")["tables"][0]["rows"][0]["cells"]


def test_a_waiting_card_can_be_confirmed_or_revised(service):
    for words in ("recognize 1200", "enter the attached bill"):
        assert service.confirm(last_reply(service, words))["status"] == "posted"
    (revised,) = service.say("make it 700", thread_of(service, "inv foxglove 600")["thread"])["replies"]
    assert (revised["text"], revised["writes"][0]["payload"]["TxnDate"]) == (
        "Invoice for Foxglove Florists, $700.00",
        "2026-06-02",
    )


def test_a_waiting_question_can_be_answered(service):
    (card,) = service.say("design", thread_of(service, "inv foxglove 875")["thread"])["replies"]
    assert card["text"] == "Invoice for Foxglove Florists, $875.00"


def test_a_posted_card_can_be_undone(service):
    assert service.undo(last_reply(service, "inv the bots"))["kind"] == "card"


def test_rules_sign_offs_and_billed_periods_still_hold(service):
    def reply(text):
        return service.say(text)["replies"][-1]

    assert reply("inv bots 500 design")["text"] == "Invoice for Kestrel Robotics, $500.00"
    assert "signed off" in reply("inv foxglove 100 hrs design 5/20")["text"]
    assert reply("inv kestrel per contract for june dated 6/1")["kind"] != "card"
