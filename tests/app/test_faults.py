"""A short fault run, with real processes and SIGKILL. `ledgerhand-eval faults` is the full one."""

import sys

import pytest

from harness.faults.run import run_faults

# Leases are shortened so that a killed replica's work is taken over sooner.
SERVE = """
from harness.faults import supervisor
from app.store import leases
leases.SECONDS, leases._RENEW_EVERY_SECONDS = 2, 0.5
{sabotage}
supervisor.main()
"""
FORGETFUL = """
import uuid
from connectors.quickbooks import transport
send = transport.Transport._send
def with_a_new_id(self, call, token):
    params = {**call.params, "requestid": str(uuid.uuid4())} if call.body else call.params
    return send(self, transport.Call(call.path, params, call.body, call.content_type), token)
transport.Transport._send = with_a_new_id
"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")


def command(sabotage=""):
    return [sys.executable, "-c", SERVE.format(sabotage=sabotage)]


def test_each_write_lands_once_through_kills_and_faults(server_url):
    result = run_faults(cards=24, kills=3, seed=1, companies=2, server_url=server_url, command=command())
    assert (result.problems, result.kills) == ([], 3)
    assert result.writes > result.cards
    assert result.met["simultaneous confirms"] > 0
    assert {"lost reply", "425", "429", "503", "expired token"} & set(result.met)


def test_the_run_catches_a_service_that_forgets_its_request_ids(monkeypatch):
    monkeypatch.setattr("harness.faults.chaos._WRITE_FAULTS", ["lost reply"])
    monkeypatch.setattr("harness.faults.chaos._WRITE_RATE", 0.5)
    monkeypatch.setattr("harness.faults.chaos._RUN_LENGTHS", [1])
    result = run_faults(cards=6, kills=0, seed=1, companies=1, server_url=None, command=command(FORGETFUL))
    assert "should have gained" in result.problems[0]
