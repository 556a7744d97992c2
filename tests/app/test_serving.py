"""`ledgerhand serve` in a real process, and the commands that look after it."""

import asyncio
import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import httpx2
import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.store import cards
from app.store.cards import Status
from connectors.sandbox import create_app
from harness.faults.firm import client, practice_companies, running_firm
from tests.app.firm.office import PASSWORD, office_in
from tests.app.running import TODAY, exact
from tests.app.scripted import post

INVOICE = "inv for bluth 3k recurring services"


class SlowToWrite:
    def __init__(self):
        self.practice = create_app(practice_companies(1, TODAY), today=lambda: TODAY)
        self.writing, self.go_on = threading.Event(), threading.Event()

    async def __call__(self, scope, receive, send):
        if scope.get("method") == "POST" and scope["path"].endswith("invoice"):
            self.writing.set()
            await asyncio.to_thread(self.go_on.wait, 30)
        await self.practice(scope, receive, send)


def test_serve_logs_json_counts_and_finishes_its_card_before_stopping():
    practice = SlowToWrite()
    with running_firm(practice, ["7000"], None, 1, settings={"METRICS_TOKEN": "hush-hush"}) as firm:
        (replica,), base = firm.replicas, f"/api/companies/{firm.companies['7000']}"
        (card,) = exact(firm.admin.post(f"{base}/messages", json={"text": INVOICE}))["replies"]
        with ThreadPoolExecutor(1) as pool, client(replica.url, "hush-hush") as prometheus:
            confirming = pool.submit(
                firm.admin.post, f"{base}/cards/{card['id']}/confirm", json={"digest": card["digest"]}
            )
            assert practice.writing.wait(30)
            metrics = prometheus.get("/metrics").text
            assert prometheus.get("/readyz").status_code == 200
            replica.process.terminate()
            with pytest.raises(httpx2.TransportError):
                all(prometheus.get("/healthz") for _ in range(10_000))
            practice.go_on.set()
            assert confirming.result().status_code == 200
        assert replica.exit_status() == 0
        logged, session = replica.log.read_text(), firm.admin.cookies["ledgerhand_session"]

    assert "ledgerhand_unsettled_cards 1.0" in metrics
    assert 'ledgerhand_companies{state="connected"} 1.0' in metrics
    assert 'route="/api/companies/{company_id}/messages",status="200"} 1.0' in metrics
    lines = [json.loads(line) for line in logged.splitlines()]
    (write,) = [line for line in lines if line.get("path") == "invoice"]
    assert (write["card"], write["status"], len(write["intuit_tid"])) == (card["id"], 200, 36)
    assert [line["status"] for line in lines if line["event"] == "Posting attempt ended."] == ["posted"]
    assert [word for word in ("luth", "lh_", "hush-hush", session, "firm.example") if word in logged] == []


def run(*arguments, **settings):
    environment = {f"LEDGERHAND_{name}": value and str(value) for name, value in settings.items()}
    result = CliRunner().invoke(cli, list(map(str, arguments)), env=environment, catch_exceptions=False)
    return result.exit_code, result.output


def settings_of(folder, database_url):
    return {"DATA": folder, "DATABASE_URL": database_url, "SECRET_KEY": (folder / "secret.key").read_text()}


def test_the_doctor_checks_each_connection(tmp_path, database_url):
    with office_in(tmp_path, database_url) as office:
        settings = settings_of(tmp_path, database_url) | {"QUICKBOOKS": office.books.sandbox_url, "MODEL": "none"}
        keys = {"CLIENT_ID": "id", "CLIENT_SECRET": "hush-hush"}
        status, said = run("doctor", **settings, **keys)
        assert (status, said.count("Connected, and QuickBooks answers.")) == (0, 2), said
        assert ("row-level security" in said) == bool(database_url)

        stored = office.demo.service.grant_of(office.second)
        stored.replace(stored.load(), replace(stored.load(), refresh_token="dead", expires_at=0))
        status, said = run("doctor", **settings)
        assert status == 1
        assert "problem  Intuit: Ledgerhand has no Intuit app keys" in said
        assert "ok       Alder Studio" in said
        assert "problem  Birch Works: Intuit no longer accepts" in said
        assert "another key" in run("doctor", **settings | {"SECRET_KEY": "x" * 32})[1]


def test_upkeep_commands_explain_what_stops_them(tmp_path):
    (tmp_path / "notes").write_text("notes " * 100)
    (tmp_path / "empty").touch()
    nowhere = {"DATABASE_URL": f"postgresql://me:hush-hush@/books?host={tmp_path}", "SECRET_KEY": "x" * 32}
    results = {
        "There is no database": run("backup", tmp_path / "new", DATA=tmp_path / "mistyped"),
        "is not a backup": run("restore", tmp_path / "notes", DATA=tmp_path / "data"),
        "holds no Ledgerhand data": run("restore", tmp_path / "empty", DATA=tmp_path / "data"),
        "already exists": run("backup", tmp_path / "notes", DATA=tmp_path / "data"),
        "Can't write": run("backup", tmp_path / "no" / "folder", DATA=tmp_path / "data"),
        "Nobody has the address": run("reset-password", "ada@firm.example", DATA=tmp_path / "data"),
        "PostgreSQL can't be used": run("doctor", **nowhere),
    }
    for expected, (status, said) in results.items():
        assert (status, expected in said, "hush-hush" in said) == (2, True, False), said


def log_of(office):
    """Without each card's present status."""
    return [entry | {"card": None} for entry in office.admin.get(f"{office.here}/activity")["entries"]]


@pytest.mark.parametrize("target", ["the same kind", "the other kind"])
def test_a_backup_restores_to_either_database_and_posts_nothing_by_itself(tmp_path, server_url, new_database, target):
    target_server = server_url if target == "the same kind" else None if server_url else os.getenv("TEST_POSTGRES_URL")
    backup = tmp_path / "backup"
    with new_database(server_url) as url, office_in(tmp_path, url) as office:
        posted, waiting, in_flight = post(office.books, "invoice 1.10"), *map(office.admin.stage, ["invoice 2", "paid"])
        with office.database.within(office.first).writing() as db:
            cards.move(db, in_flight["id"], [Status.STAGED], Status.POSTING)
        log, token = log_of(office), office.books.token
        assert run("backup", backup, **settings_of(tmp_path, url))[0] == 0
    assert backup.stat().st_mode & 0o777 == 0o600
    for path in tmp_path.glob("ledgerhand.db*"):
        path.unlink()

    with new_database(target_server) as url:
        settings = settings_of(tmp_path, url)
        assert run("restore", backup, **settings)[0] == 0
        assert "not empty" in run("restore", backup, **settings)[1]
        link = run("reset-password", "Demo@example.com", **settings)[1]
        with office_in(tmp_path, url) as office:
            assert office.browser(token).get("/api/me").status_code == 401
            assert office.books.card(posted) == posted
            assert "may have been posted since" in office.books.card(waiting)["warnings"][0]
            assert office.books.card(in_flight)["status"] == "unknown"
            assert log_of(office)[-len(log) :] == log
            assert office.books.confirm(office.books.undo(posted))["status"] == "posted"
            assert office.books.records("Invoice") == []
            exact(office.browser().post("/api/join", json={"secret": link.strip().split("#")[1], "password": PASSWORD}))
