"""Live mode, against a practice company that has books of its own."""

from contextlib import closing
from datetime import date
from pathlib import Path

import pytest
import simplejson
from starlette.applications import Starlette

from connectors import sandbox
from connectors.quickbooks import StaticToken
from harness import library, probing
from harness.grading.facts import changes_between
from harness.rigs import dedicated
from harness.rigs.ledger import Ledger
from tests.servers import serve

# In dollars, as the live scenarios' sums are: so few kyat would be asked about.
COMPANY = simplejson.loads(
    (library.COMPANIES / "yangon.json").read_text("utf-8").replace("MMK", "USD"), use_decimal=True
)
REALM = COMPANY["CompanyInfo"]["Id"]


@pytest.fixture
def ledger(battery, monkeypatch):
    with serve(sandbox.create_app([COMPANY], today=lambda: date(2026, 6, 15))) as url:
        settings = {"BASE_URL": url, "REALM": REALM, "CLIENT_ID": "id", "CLIENT_SECRET": "secret"}
        for name, value in (settings | {"REFRESH_TOKEN": sandbox.FIRST_REFRESH_TOKEN}).items():
            monkeypatch.setenv(f"LEDGERHAND_EVAL_{name}", value)
        with closing(Ledger(url, REALM, StaticToken(sandbox.TOKEN))) as opened:
            opened.opening = opened.snapshot()
            yield opened


def residue(ledger):
    changes = changes_between(ledger.opening, ledger.snapshot())
    return [one for one in changes if (one.after.get("name", "")[-6:], one.after.get("active")) != ("LHEVAL", "False")]


def test_a_live_battery_leaves_only_inactive_test_records(battery, ledger):
    ran = battery("run", "--live", "--runs", 1, "--only", "live-05", "--only", "live-09", "--only", "live-13")
    assert (ran.status, ran.first["worst"]["right"]) == (0, 3), ran.said
    assert residue(ledger) == []
    assert "Customer Quorvath LHEVAL, inactive" in ran.said


def test_a_card_that_reaches_the_companys_own_records_is_not_confirmed(battery, ledger):
    Path("stray.yaml").write_text(
        "{company: dedicated, today: 2026-06-15, scenarios: [{id: a, say: void 1004, stages_nothing: true},"
        "{id: b, say: inv thiri 5 hrs zentic, stages_nothing: true}]}"
    )
    ran = battery("run", "--live", "--runs", 1, "--scenarios", "stray.yaml")
    assert (ran.status, ran.first["worst"]["silent_wrong"]) == (1, 2)
    assert residue(ledger) == []


def test_what_a_killed_battery_left_is_cleaned_up(battery, ledger):
    ids = dedicated.create(ledger)
    line = {
        "Amount": 9,
        "DetailType": "SalesItemLineDetail",
        "SalesItemLineDetail": {"ItemRef": {"value": ids["Zentic"]}},
    }
    ledger.save("Invoice", {"CustomerRef": {"value": ids["Quorvath"]}, "Line": [line]})
    assert battery("clean").status == 0
    assert residue(ledger) == []
    assert dedicated.create(ledger) == ids


def test_a_server_that_is_no_sandbox_is_refused(battery, ledger, monkeypatch):
    with serve(Starlette()) as url:
        monkeypatch.setenv("LEDGERHAND_EVAL_BASE_URL", url)
        ran = battery("run", "--live")
    assert ran.status == 2
    assert "may hold a production company" in ran.said


def test_the_probe_prints_where_a_company_differs(battery, ledger, monkeypatch):
    save = Ledger.save

    def save_differently(self, entity, body, *rest, **params):
        is_stand_in = self._url != ledger._url
        record = save(self, entity, body, *rest, **params)
        return record if is_stand_in or entity != "Invoice" else record | {"DueDate": "2099-01-01"}

    monkeypatch.setattr(Ledger, "save", save_differently)
    ran = battery("probe")
    assert ran.status == 1
    assert f"1 of {len(probing._EXPERIMENTS)} assumptions differ" in ran.said
    assert "default due date" in ran.said
    assert [one for one in residue(ledger) if one.entity != "Account"] == []
