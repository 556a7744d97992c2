"""The commands, run as a person runs them."""

import json
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from unittest.mock import patch

import httpx2
import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.data_folder import claimed
from app.hosting import listening
from tests.app.running import Client

COMMAND = [sys.executable, "-c", "from app.cli import main; main()"]


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))


@contextmanager
def started(*arguments):
    with subprocess.Popen([*COMMAND, *map(str, arguments)], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def refusal(*arguments, **settings):
    """In this process, since a new one would spend seconds on imports."""
    environment = {f"LEDGERHAND_{name}": value for name, value in settings.items()}
    with patch("signal.signal"), patch("app.cli.lifetime.time") as clock:
        clock.sleep.side_effect = AssertionError("It began to serve.")
        result = CliRunner().invoke(cli, list(map(str, arguments)), env=environment, catch_exceptions=False)
    assert result.exit_code == 2, result.output
    return result.output


def test_the_demo_takes_the_main_sentence_to_the_books_and_stops_when_told(tmp_path):
    ready_file = tmp_path / "ready.json"
    with started("demo", "--port", 0, "--today", "2026-05-20", "--model", "none", "--ready-file", ready_file) as demo:
        while not ready_file.exists():
            assert demo.poll() is None
            time.sleep(0.02)
        (service_file,) = tmp_path.rglob("service.json")
        assert (service_file.read_text(), service_file.stat().st_mode & 0o777) == (ready_file.read_text(), 0o600)
        link = next(line for line in demo.stdout if line.startswith("Sign in: ")).split()[-1]
        assert httpx2.get(link).status_code == 303

        with closing(Client(json.loads(ready_file.read_text()))) as service:
            (card,) = service.say("inv for bluth 3k recurring services 5/5/26, tag [no-tax-sync]")["replies"]
            assert [service.confirm(card)["status"] for _ in range(2)] == ["posted", "posted"]
            tagged = [one for one in service.records("Invoice") if one.get("PrivateNote") == "[no-tax-sync]"]
            assert [one["Line"][0]["Amount"] for one in tagged if one["TxnDate"] == "2026-05-05"] == [3000]
            # Under make, the signal comes twice.
            demo.terminate()
            time.sleep(0.21)
            demo.terminate()
            assert demo.wait(10) == 0


def test_the_sandbox_serves_alone():
    with started("sandbox", "--port", 0) as sandbox:
        url = sandbox.stdout.readline().split()[-1]
        assert "Preferences" in httpx2.get(f"{url}/preferences", headers={"Authorization": "Bearer sandbox"}).json()


def test_help_loads_nothing_heavy():
    heavy = {"anthropic", "fastapi", "httpx2", "pydantic", "sqlalchemy", "uvicorn"}
    listing = subprocess.check_output([sys.executable, "-c", "import sys, app.cli; print(*sys.modules)"], text=True)
    assert heavy & set(listing.split()) == set()


def test_serve_says_what_to_set_and_never_repeats_a_secret():
    said = refusal("serve", CLIENT_SECRET="hush-hush", QUICKBOOKS="http://books.example")
    said += refusal("serve", DATABASE_URL="postgresql://ledgerhand:hush-hush@localhost/books")
    assert "Set LEDGERHAND_SECRET_KEY to at least 32" in said
    assert "LEDGERHAND_QUICKBOOKS is not usable: it must start with https://" in said
    assert "hush-hush" not in said


def test_the_demo_explains_what_stops_it(tmp_path):
    assert "not a model" in refusal("demo", "--port", 0, "--model", "oracle")
    assert "can't be read" in refusal("demo", "--port", 0, "--company", tmp_path / "missing.json")
    with listening(0) as taken:
        assert "Choose another port" in refusal("demo", "--port", taken.getsockname()[1])
    with claimed(tmp_path / "busy") as folder:
        assert "Another Ledgerhand" in refusal("demo", "--port", 0, "--data", folder)
