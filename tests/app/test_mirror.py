"""The mirror against the practice company."""

from contextlib import closing
from datetime import timedelta
from urllib.parse import parse_qs

import pytest
from fastapi.responses import JSONResponse

from app.mirror import Mirror, mirror
from app.store import companies
from app.store.database import Database
from connectors.quickbooks import UNTHROTTLED, QuickBooks, Rejected, StaticToken, queries
from connectors.sandbox import TOKEN, create_app
from tests.app.running import TODAY, running
from tests.app.scripted import ENGINE, REALM, company, edit_in_quickbooks, first_id, post, stage
from tests.servers import serve


def mirror_of(service):
    return service.service.companies[service.company].mirror


def test_a_restart_keeps_cards_and_needs_one_call(tmp_path):
    with running(company(), engine=ENGINE, data=tmp_path) as service:
        invoice_id = first_id(post(service, "invoice 12.34"))
        turn, company_id = service.say("invoice 56.78"), service.company
        edit_in_quickbooks(service, "Invoice", invoice_id, PrivateNote="changed while stopped")

    with running(company(), today="2026-06-30", engine=ENGINE, data=tmp_path) as service:
        assert [call["path"].rpartition("/")[2] for call in service.calls()] == ["cdc"]
        assert service.company == company_id
        assert list(mirror_of(service).recent().all("Invoice")) == service.records("Invoice")
        assert service.card(turn["replies"][0]) == turn["replies"][0]

        edit_in_quickbooks(service, "Customer", "1", PrimaryEmailAddr={"Address": "new@marlow.example"})
        assert service.confirm(turn["replies"][0])["fresh"]["text"] == f"invoice 56.78 on {TODAY}"


def test_old_books_are_refreshed_before_staging(monkeypatch):
    monkeypatch.setattr(mirror, "FRESH_FOR", timedelta(0))
    with running(company(), engine=ENGINE) as service:
        invoice_id = first_id(post(service, "invoice"))
        service.quickbooks.write("Invoice", "delete", {"Id": invoice_id, "SyncToken": "0"}, request_id="elsewhere")
        edit_in_quickbooks(service, "Customer", "1", PrimaryEmailAddr={"Address": "new@marlow.example"})
        assert stage(service, "invoice")["writes"][0]["payload"]["BillEmail"] == {"Address": "new@marlow.example"}
        assert mirror_of(service).last_known.get("Invoice", invoice_id) is None


def test_more_changes_than_one_reply_holds_reload_everything(monkeypatch):
    with running(company(), engine=ENGINE) as service:
        monkeypatch.setattr(queries, "CDC_ROWS", 3)
        before = len(service.calls())
        post(service, "journals 5")
        assert any(call["path"].endswith("query") for call in service.calls()[before:])
        assert len(list(mirror_of(service).recent().all("JournalEntry"))) == 5


def refusing(refused):
    """The practice company, without the entities that `refused` lists for "cdc" and for "query"."""
    practice = create_app([company()], today=lambda: TODAY)

    async def app(scope, receive, send):
        asked = str(parse_qs(scope.get("query_string", b"").decode()))
        if any(entity in asked for entity in refused.get(scope.get("path", "").rpartition("/")[2], ())):
            fault = {"Fault": {"Error": [{"code": "2010", "Detail": "Unsupported"}], "type": "ValidationFault"}}
            await JSONResponse(fault, 400)(scope, receive, send)
        else:
            await practice(scope, receive, send)

    return app


@pytest.fixture
def limited(tmp_path):
    refused = {}
    with (
        serve(refusing(refused)) as url,
        closing(QuickBooks(url, REALM, StaticToken(TOKEN), limits=UNTHROTTLED)) as quickbooks,
        closing(Database.open(tmp_path)) as database,
    ):
        with database.writing() as db:
            company_id = companies.register(db, REALM, "Alder Studio")
        yield refused, quickbooks, Mirror(database, company_id, quickbooks)


def close_the_books(quickbooks):
    closing_date = {"AccountingInfoPrefs": {"BookCloseDate": "2026-04-30"}}
    quickbooks.write("Preferences", "update", quickbooks.preferences() | closing_date, request_id="close")


def test_entities_that_a_company_lacks_or_doesnt_report_are_tolerated(limited):
    refused, quickbooks, copy = limited
    refused.update(cdc=["Preferences", "RecurringTransaction"], query=["RecurringTransaction"])
    assert copy.refresh().name("Customer", "1") == "Marlow Foods"
    close_the_books(quickbooks)
    assert copy.refresh().closed_through is None
    assert str(copy.refresh(["Preferences"]).closed_through) == "2026-04-30"


def test_unreported_entities_are_listed_again_each_hour(limited, monkeypatch):
    refused, quickbooks, copy = limited
    refused.update(cdc=["Preferences"])
    copy.refresh()
    close_the_books(quickbooks)
    monkeypatch.setattr(mirror, "RELIST_AFTER", timedelta(0))
    copy.expire()
    assert str(copy.recent().closed_through) == "2026-04-30"


def test_a_refused_customer_list_is_not_taken_for_an_empty_one(limited):
    refused, _, copy = limited
    refused.update(query=["Customer"])
    with pytest.raises(Rejected):
        copy.recent()
