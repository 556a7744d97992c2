"""Whole tables and CSV, over HTTP."""

import csv
import io
from decimal import Decimal

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.reports.tables import table_csv, table_json
from app.store import threads
from payload_builders.plan import Row, Table
from tests.app.running import exact, running
from tests.chat import HARBOR_TODAY, company

NAMES = ('=HYPERLINK("x")', "ဦးအောင်, ကုန်စုံဆိုင်", "-2+3")


def crowded():
    """Harbor, with 120 more open invoices for customers with awkward names."""
    data = company("harbor")
    model = next(one for one in data["Invoice"] if one["DocNumber"] == "1028")
    data["Customer"] += [{"Id": f"90{at}", "DisplayName": name, "Active": True} for at, name in enumerate(NAMES)]
    data["Invoice"] += [
        model | {"Id": f"9{at:03}", "DocNumber": f"X{at}", "CustomerRef": {"value": f"90{at % 3}"}} for at in range(120)
    ]
    return data


@pytest.fixture(scope="module")
def client():
    with running(crowded(), HARBOR_TODAY) as client:
        yield client


def fetch(client, table, form="csv"):
    return client.http.get(f"{client.url}/api/{table['path']}.{form}")


def rows_in(response):
    assert response.status_code == 200, response.text
    assert response.content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def table_for(client, text):
    (reply,) = client.say(text)["replies"]
    assert "kept" not in reply
    return reply["tables"][0]


def test_csv_has_every_row_and_adds_up_to_the_answer(client):
    (reply,) = client.say("open invoices")["replies"]
    (table,) = reply["tables"]
    rows = rows_in(fetch(client, table))
    assert (len(table["rows"]), table["count"], len(rows)) == (50, 140, 140)
    assert f"${sum(Decimal(row['Open']) for row in rows):,} open" in reply["text"]
    assert {"'" + NAMES[0], NAMES[1], "'" + NAMES[2]} <= {row["Name"] for row in rows}
    assert exact(fetch(client, table, "json"))["rows"][:50] == table["rows"]


def test_a_loss_stays_a_number(client):
    net = rows_in(fetch(client, table_for(client, "p&l may")))[-1]
    assert net == {"Account": "Net Income", "Total": "-10807.20"}


def test_rows_that_no_longer_match_their_answer_are_refused(client):
    table, untouched = table_for(client, "list invoices"), table_for(client, "list invoices 6/1/26")
    client.confirm(client.say("inv bluth 500 consulting net 30")["replies"][0])
    response = fetch(client, table)
    assert (response.status_code, "Ask again" in response.json()["detail"]) == (409, True)
    assert len(rows_in(fetch(client, untouched))) == untouched["count"] > 50


def test_an_answer_stored_before_charts_is_shown_and_saved(client):
    thread = client.say("bluth balance")["thread"]
    row = {"cells": ["Rent", "-1,200.50"], "style": "plain", "depth": 0, "record": None}
    table = {"title": "", "columns": ["Name", "Total"], "rows": [row], "numeric": [False, True]}
    with client.service.database.writing() as db:
        threads.announce(db, client.company, thread, {"kind": "answer", "text": "Old.", "tables": [table]})
    (reply,) = exact(client.http.get(f"threads/{thread}"))["messages"][-1]["replies"]
    assert rows_in(fetch(client, reply["tables"][0])) == [{"Name": "Rent", "Total": "-1200.50"}]


def test_a_table_is_found_only_in_its_own_thread(client):
    path, other = table_for(client, "bluth balance")["path"], client.say("amex balance")["thread"]
    place = path.rpartition("/")[2]
    assert client.http.get(f"threads/{other}/tables/{place}.csv").status_code == 404
    assert fetch(client, {"path": f"{path}9"}).status_code == 404
    assert fetch(client, {"path": f"{path}-x"}).status_code == 422


def test_a_schedule_runs_down_to_nothing(client):
    (card,) = client.say("recognize 1000 from deferred revenue to recurring revenue over 3 months starting 6/30")[
        "replies"
    ]
    remaining, entry = card["view"]["schedule"]["chart"]["series"]
    assert (entry["values"], remaining["values"]) == (["333.33", "333.33", "333.34"], ["666.67", "333.34", "0.00"])
    rows = rows_in(client.http.get(f"cards/{card['id']}/schedule.csv"))
    assert rows[1] == {"Date": "2026-07-31", "Entry": "333.33", "To date": "666.66", "Remaining": "333.34"}
    (invoice,) = client.say("inv bluth 700 consulting")["replies"]
    assert client.http.get(f"cards/{invoice['id']}/schedule.csv").status_code == 404


def test_a_price_keeps_its_fractions_of_a_cent():
    table = Table(("Price",), tuple(Row((one,)) for one in (Decimal("1200.125"), Decimal(1) / 3, Decimal(5), "=1")))
    assert table_csv(table_json(table)).split()[1:] == ['"1200.125"', '"0.33"', '"5.00"', '"\'=1"']


def test_a_terminal_never_breaks_a_figure_and_saves_every_row(client, tmp_path):
    def ask(*arguments):
        env = {"LEDGERHAND_URL": client.url, "LEDGERHAND_TOKEN": client.token, "COLUMNS": "60"}
        return CliRunner().invoke(cli, ["ask", *arguments], env=env)

    shown, table = ask("p&l by month").output, table_for(client, "p&l by month")
    assert {cell for row in table["rows"] for cell in row["cells"][1:] if cell} <= set(shown.split())
    saved = tmp_path / "open.csv"
    assert "Showing 50 of" in ask("open invoices", "--csv", str(saved)).output
    assert saved.read_bytes() == fetch(client, table_for(client, "open invoices")).content
    assert ask("list invoices 1/1/24", "--csv", str(tmp_path / "none.csv")).exit_code == 2
