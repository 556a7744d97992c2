"""The log says who did what, and is safe to open in a spreadsheet."""

import csv
import io
from datetime import UTC, datetime, timedelta

import pytest

from tests.app.running import exact
from tests.app.scripted import first_id


def exported(office, **params):
    response = office.admin.http.get(f"{office.here}/activity.csv", params=params).raise_for_status()
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def test_a_cards_trail_runs_from_the_words_to_the_undo(office):
    ann, rex = office.hire("bookkeeper", name="Ann"), office.hire("reviewer", name="Rex")
    ann.http = office.browser(ann.token("bookkeeper", "nightly"))
    office.books.fault("503", method="POST")
    card = exact(rex.act(ann.stage("invoice 12.50"), "confirm"))
    exact(rex.act(exact(ann.act(card, "undo")), "confirm"))

    trail = rex.get(f"{office.here}/activity", card=card["id"])["entries"][::-1]

    assert [(one["event"], one["person"]) for one in trail] == [
        *(("staged", "Ann"), ("confirmed", "Rex")),
        *((event, "Ledgerhand") for event in ("sent", "received", "posted", "undone")),
    ]
    staged, confirmed, sent, received = (one["detail"] for one in trail[:4])
    assert (staged["words"], staged["read_by"], trail[0]["via"]) == ("invoice 12.50", "shorthand", "token “nightly”")
    assert (confirmed["digest"], sent["writes"][0]["payload"]) == (card["digest"], card["writes"][0]["payload"])
    assert (received["results"][0]["record"]["Id"], received["request_id"]) == (first_id(card), sent["request_id"])
    assert len(received["intuit_tids"]) == 2
    outcomes = rex.get(f"{office.here}/activity", steps=False)["entries"]
    assert [one["event"] for one in outcomes] == ["undone", "posted", "posted", "connection"]


def test_changes_of_roles_and_settings_are_logged(office):
    ann = office.hire(name="Ann")
    exact(office.admin.http.put(f"{office.here}/members", json={"email": ann.person.email, "role": "viewer"}))
    office.set(auto_approve_up_to="1500")
    assert [row["summary"] for row in exported(office)[:2]] == [
        "Second person: off. Auto-approve: up to 1,500.00.",
        "Ann is now viewer.",
    ]


def test_no_exported_cell_can_run_as_a_formula(office, monkeypatch):
    monkeypatch.setattr("app.cards.exporting._PAGE", 2)
    notes = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1+1", 'ok",=1\n=2', "ပြန်စစ်ပါ"]
    rex = office.hire("reviewer", name="=Rex")
    for note in notes:
        exact(rex.act(office.admin.stage("invoice"), "reject", note=note))
    rows = [row for row in exported(office) if row["event"] == "rejected"][::-1]
    assert [row["summary"] for row in rows] == [*(f"'{note}" for note in notes[:5]), *notes[5:]]
    assert {(row["person"], row["company"], row["amount"]) for row in rows} == {("'=Rex", "Alder Studio", "100.00")}


@pytest.mark.parametrize(("since", "until", "rows"), [(-1, 1, 1), (1, 2, 0), (-3, -2, 0)])
def test_the_export_keeps_to_the_days_asked_for(office, since, until, rows):
    today = datetime.now(UTC).date()
    assert len(exported(office, since=str(today + timedelta(since)), until=str(today + timedelta(until)))) == rows
