"""`ledgerhand serve` in a real process, killed with SIGKILL in the middle of posting."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx2
import pytest

from connectors.sandbox import create_app
from tests.app.running import TODAY, Client
from tests.app.scripted import REALM, company, settled, stage
from tests.servers import serve

SCRIPTED_SERVE = """
from app import cli, conversation
from tests.app.scripted import ENGINE
vars(conversation).update(vars(ENGINE))
cli.cli(["serve"])
"""


class Killer:
    """Stands before the practice company, and kills the service at its next write to `path`."""

    def __init__(self):
        self.practice = create_app([company()], today=lambda: TODAY)
        self.process = self.path = self.lands = None

    async def __call__(self, scope, receive, send):
        if not (self.path and scope.get("method") == "POST" and scope["path"].endswith(self.path)):
            return await self.practice(scope, receive, send)
        self.path = None

        async def drop(_message):
            pass

        if self.lands:
            await self.practice(scope, receive, drop)
        self.process.kill()
        return await send({"type": "http.response.start", "status": 500})


@contextmanager
def served(sandbox_url, data):
    settings = {
        "REALM": REALM,
        "BASE_URL": sandbox_url,
        "TOKEN_URL": f"{sandbox_url}/oauth2/v1/tokens/bearer",
        "CLIENT_ID": "id",
        "CLIENT_SECRET": "hush-hush",
        "REFRESH_TOKEN": "sandbox-refresh",
        "PORT": "0",
        "DATA": str(data),
        "MODEL": "none",
    }
    environment = os.environ | {f"LEDGERHAND_{name}": value for name, value in settings.items()}
    ready = data / "service.json"
    ready.unlink(missing_ok=True)
    with subprocess.Popen(
        [sys.executable, "-c", SCRIPTED_SERVE], env=environment, cwd=Path(__file__).parents[2]
    ) as run:
        try:
            while not ready.exists():
                assert run.poll() is None
                time.sleep(0.02)
            with closing(Client(json.loads(ready.read_text()) | {"sandbox_url": sandbox_url})) as client:
                yield run, client
        finally:
            run.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_each_write_lands_once_across_kills_and_token_rotations(tmp_path):
    killer = Killer()
    kills = [("paid", "payment", True), ("journals 12", "batch", True), ("invoice 77", "invoice", False)]
    interrupted = None
    with serve(killer) as url:
        # The configured refresh token dies at its first use, so each restart depends on the stored one.
        httpx2.post(f"{url}/_sandbox/faults", json={"fault": "kill_refresh_token", "times": 99}).raise_for_status()
        for words, path, lands in kills:
            with served(url, tmp_path) as (killer.process, service):
                assert not interrupted or settled(service, interrupted)["status"] == "posted"
                interrupted, killer.path, killer.lands = stage(service, words), path, lands
                with suppress(httpx2.TransportError):
                    service.confirm(interrupted)
                assert killer.process.wait(10) == -9

        with served(url, tmp_path) as (_, service):
            assert settled(service, interrupted)["status"] == "posted"
            assert [(one["TotalAmt"], one["Balance"]) for one in service.records("Invoice")] == [(100, 0), (77, 77)]
            assert (len(service.records("Payment")), len(service.records("JournalEntry"))) == (1, 12)
    assert {path.stat().st_mode & 0o777 for path in tmp_path.glob("*.json")} == {0o600}
