"""Sheets, files and contracts through the running service, gspread and the practice company."""

import io
import sqlite3
from contextlib import closing
from datetime import date

import openpyxl
import pytest
from typer.testing import CliRunner

from app.cli import cli
from connectors.contracts import ContractsError, read_table
from connectors.sandbox.sheets import dummy_key
from connectors.sheets import Sheets, SheetsError
from tests.app.running import exact, running

OWN_SHEET = "1" + "x" * 30


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def client(data):
    with running(today="2026-06-15", data=data) as client:
        yield client


def put_sheet(client, **spreadsheet):
    client.http.put(
        f"{client.sandbox_url}/_sandbox/sheets/{OWN_SHEET}", json={"title": "Own", **spreadsheet}
    ).raise_for_status()


def talk(client, text, files=()):
    """Takes each question's first choice."""
    said = client.say(text, files=files)
    while said["replies"][-1]["kind"] == "question":
        said = client.say("1", said["thread"])
    return said["replies"][-1]


def test_a_tab_is_posted_once_undone_together_and_then_new_again(client):
    before, card = len(client.records("Invoice")), talk(client, "import invoices from the invoices tab")
    twin = talk(client, "import invoices")
    assert (card["text"], card["from_document"]) == ("5 invoices from the Invoices tab, $5,180.00", True)
    assert card["view"]["links"][0]["url"].startswith("https://docs.google.com/spreadsheets/d/")
    assert client.confirm(card)["status"] == "posted"
    assert exact(client.http.get(f"cards/{card['id']}/progress")) == {"status": "posted", "posted": 5}
    assert client.confirm(twin)["status"] == "stale"
    assert "0 staged, 1 held and 5 imported before" in talk(client, "import invoices")["text"]
    assert "0 not imported yet, 1 held" in talk(client, "which rows of the invoices tab aren't imported?")["text"]
    assert len(client.records("Invoice")) == before + 5
    assert client.confirm(client.undo(card))["status"] == "posted"
    assert len(client.records("Invoice")) == before
    assert talk(client, "import invoices")["writes"] == card["writes"]


def test_the_rest_of_a_partly_posted_import_is_left_to_its_own_card(client):
    card = talk(client, "import bills")
    client.fault("batch_item", skip=1)
    assert client.confirm(card)["status"] == "partial"
    assert talk(client, "import bills")["kind"] == "answer"
    assert client.resume(card)["status"] == "posted"


def test_a_workbook_with_no_words_and_pasted_rows_are_both_imported(client):
    book = openpyxl.Workbook()
    for row in (["Date", "Customer", "Item", "Amount"], [date(2026, 6, 2), "Juniper Dental", "Design", 0.1 + 0.2]):
        book.active.append(row)
    book.save(content := io.BytesIO())
    from_file = talk(client, "", [client.upload("june.xlsx", content.getvalue())])
    pasted = talk(client, "Date\tCustomer\tItem\tAmount\n2 Jun 2026\tJuniper Dental\tDesign\t0.30")
    assert from_file["writes"] == pasted["writes"]
    assert client.http.get(f"{client.url}/{from_file['view']['links'][0]['url']}").content == content.getvalue()
    assert "damaged" in talk(client, "", [client.upload("cut.xlsx", content.getvalue()[:900])])["text"]


def test_the_command_line_attaches_a_file(client, tmp_path):
    (path := tmp_path / "june rows.csv").write_text("Customer,Amount\nJuniper Dental,5\nBluth Company,7.50")
    arguments = ["ask", "total this sheet", "--file", str(path), "--url", client.url, "--token", client.token, "--json"]
    assert "june rows.csv has 2 rows" in CliRunner().invoke(cli, arguments).output


def test_a_contracts_period_is_billed_once_even_from_two_cards(client):
    first, second = (talk(client, "inv copperline per contract for may") for _ in range(2))
    assert [client.confirm(card)["status"] for card in (first, second)] == ["posted", "stale"]
    assert "all billed" in talk(client, "which contracts weren't billed in may?")["text"]


@pytest.mark.parametrize(
    ("fault", "says"), [("429", "limiting"), ("503", "isn't answering"), ("kill_refresh_token", "refused the key")]
)
def test_google_is_tried_a_few_times_and_then_explained(client, fault, says):
    put_sheet(client, tabs={"It's/June": [["a", 1.5, "2026-06-01", None], [], [True]]})
    pauses = []
    google = Sheets(dummy_key(), client.sandbox_url, pauses.append)
    client.fault(fault, times=9, path="/token" if "token" in fault else "/v4")
    with pytest.raises(SheetsError, match=says):
        google.spreadsheet(OWN_SHEET)
    client.clear_faults()
    assert len(pauses) <= 2
    client.fault("expire_token", path="/v4")
    assert [(row.number, *map(str, row.cells)) for row in google.rows(OWN_SHEET, "It's/June")] == [
        (1, "a", "1.5", "46174"),
        (3, "True"),
    ]


def test_settings_are_tried_before_they_are_saved_and_a_changed_or_closed_sheet_posts_nothing(client, data):
    def connect(**settings):
        return client.http.put("sources/sheets", json={"spreadsheets": OWN_SHEET} | settings)

    rows = [["Date", "Customer", "Item", "Amount"], ["2026-06-03", "Juniper Dental", "Design", 70]]
    put_sheet(client, tabs={"Sales": rows}, shared_with=[])
    for settings, cause in [
        ({}, "isn't shared with ledgerhand@"),
        ({"key": "{}"}, "isn't a service account's key"),
        ({"spreadsheets": "https://example.com/x"}, "isn't a Google Sheet's address"),
        ({"spreadsheets": "y" * 30}, "no such spreadsheet"),
    ]:
        assert cause in connect(**settings).json()["detail"]
    put_sheet(client, tabs={"Sales": rows})
    saved = connect(spreadsheets=f"https://docs.google.com/spreadsheets/d/{OWN_SHEET}/edit#gid=0")
    assert exact(saved)["found"] == "Found 1 tab in “Own”."
    assert "PRIVATE KEY" not in saved.text + client.http.get("sources").text
    assert not any(b"PRIVATE KEY" in path.read_bytes() for path in data.glob("ledgerhand*"))

    card = talk(client, "import invoices from the sales tab")
    put_sheet(client, tabs={"Sales": [rows[0], [*rows[1][:3], 75]]})
    fresh = client.confirm(card)["fresh"]
    assert fresh["text"].endswith("$75.00")
    put_sheet(client, tabs={"Sales": rows}, shared_with=[])
    assert client.confirm(fresh)["status"] == "stale"
    assert talk(client, "import invoices")["kind"] == "refusal"


def test_contracts_come_from_sqlite_with_a_suggested_mapping_that_can_be_completed(client, data):
    (folder := data / "contracts" / client.company).mkdir(parents=True)
    with closing(sqlite3.connect(folder / "crm.db")) as db, db:
        db.execute("CREATE TABLE deals (customer_name, product, mrr, billing_period, start_date)")
        db.execute("INSERT INTO deals VALUES ('Tamarack Outfitters', 'Support Plan', 99.9, 'monthly', '2026-01-01')")
    exact(client.http.delete("sources/contracts"))
    assert "Sources page" in talk(client, "list contracts")["text"]
    settings = {"place": "database", "url": "sqlite:///crm.db", "table": "deals"}
    saved = exact(client.http.put("sources/contracts", json=settings))
    assert saved["found"].endswith("pick the column for the amount.")
    shown = {field["name"]: field["value"] for field in saved["fields"]}
    exact(client.http.put("sources/contracts", json=shown | {"amount": "mrr"}))
    assert (
        talk(client, "bill all contracts for june")["text"] == "Invoice for Tamarack Outfitters, $99.90, per contract"
    )
    with pytest.raises(ContractsError, match="no such table"):
        read_table("sqlite:///crm.db", 'deals"; DROP TABLE deals; --', folder)
    assert len(read_table("sqlite:///crm.db", "deals", folder)) == 2


@pytest.mark.parametrize(
    "url", ["sqlite:///../other.db", "sqlite://", "postgresql:///books", "mysql://a:b@c/d", "nonsense"]
)
def test_a_url_that_could_reach_the_servers_own_data_is_refused_unopened(url, tmp_path):
    (tmp_path / "other.db").touch()
    (tmp_path / "ours").mkdir()
    with pytest.raises(ContractsError, match=r"must be like|Put the SQLite file"):
        read_table(url, "contracts", tmp_path / "ours")
