"""`ledgerhand ask`, against the real service."""

import json
import socket

import pytest
import typer
from typer.testing import CliRunner

from app.cli import cli
from app.cli.asking.dialogue import Dialogue
from app.cli.asking.remote import Remote
from tests.app import scripted
from tests.app.panel import gallery
from tests.app.running import running


@pytest.fixture(scope="module")
def service():
    with running(engine=gallery.ENGINE) as client:
        yield client


@pytest.fixture(autouse=True)
def ready_file(tmp_path, monkeypatch):
    monkeypatch.setattr(typer, "get_app_dir", lambda _name: str(tmp_path))
    return tmp_path / "service.json"


def ask(service, *arguments, typed=None):
    env = {"LEDGERHAND_URL": service.url, "LEDGERHAND_TOKEN": service.token} if service else {}
    return CliRunner().invoke(cli, ["ask", *arguments], input=typed, env=env)


def attend(service, text, typed):
    """As if at a terminal."""
    with Remote(service.url, service.token) as remote, CliRunner().isolation(input=typed) as (output, *_):
        remote.choose_company(None)
        Dialogue(remote, None, is_attended=True).hold(text)
        return output.getvalue().decode()


def test_with_no_terminal_it_stages_and_never_confirms(service):
    before = len(service.records("Invoice"))
    result = ask(service, "invoice", typed="y\n")
    assert result.exit_code == 0
    for text in (
        "Bluth Company",
        "May 5, 2026",
        "[no-tax-sync] (private)",
        "$3,169.20",
        "Sales Tax Payable",
        "Not posted",
    ):
        assert text in result.output
    assert len(service.records("Invoice")) == before


def test_an_auto_approved_card_is_reported_as_posted():
    with running(scripted.company(), engine=scripted.ENGINE) as service:
        service.http.put("settings", json={"auto_approve_up_to": 100}).raise_for_status()
        said = ask(service, "invoice").output
    assert ("Auto-approve" in said, "Posted and read back" in said, "Not posted" in said) == (True, True, False)


@pytest.mark.parametrize(("typed", "posted"), [("\n", 0), ("y\n", 1)])
def test_at_a_terminal_only_yes_posts(service, typed, posted):
    before = len(service.records("Invoice"))
    assert ("Posted and read back" in attend(service, "invoice", typed)) == bool(posted)
    assert len(service.records("Invoice")) == before + posted


@pytest.mark.parametrize(("typed", "heard"), [("3\n", "Orchard Plaza"), ("\n", "Lakeview Tower"), ("450\n", "450")])
def test_a_question_takes_a_number_the_preselection_or_words(service, typed, heard):
    assert f"Heard: {heard}" in attend(service, "who", typed)


@pytest.mark.parametrize("text", ["newcomer", "report"])
def test_markup_and_control_codes_stay_text(service, text):
    output = ask(service, text).output
    assert "red]\N{REPLACEMENT CHARACTER}[2J" in output
    assert "\x1b" not in output


def test_json_continues_a_thread_with_the_service_that_the_demo_announced(service, ready_file):
    ready_file.write_text(json.dumps({"url": service.url, "token": service.token}))
    first = json.loads(ask(None, "who", "--json").output)
    second = ask(None, "refuse", "--json", "--thread", first["thread"], "--company", "larkspur consulting")
    assert (second.exit_code, json.loads(second.output)["thread"]) == (1, first["thread"])


def test_problems_are_plain_messages(service, ready_file):
    def problem(target, *options):
        result = ask(target, "invoice", *options)
        assert result.exit_code == 2
        return result.stderr

    assert "No Ledgerhand service is running" in problem(None)
    assert "Larkspur Consulting" in problem(service, "--company", "nobody")
    assert "bearer token" in problem(service, "--token", "wrong")
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        assert "No Ledgerhand service answers" in problem(service, "--url", url)
        ready_file.write_text(json.dumps({"url": service.url, "token": service.token}))
        assert "needs a token" in problem(None, "--url", url)
