"""Changing a card in place over HTTP, and how open pages learn of others' work."""

from dataclasses import replace
from datetime import timedelta

import pytest

from connectors.quickbooks import PRODUCTION, SANDBOX
from connectors.quickbooks.pages import page_of, site_of
from connectors.sandbox import builtin_company
from tests.app.firm.office import office_in
from tests.app.running import TODAY, exact
from tests.app.scripted import company, edit_in_quickbooks
from tests.statements.desk import Thread
from tests.statements.files import pdf
from tests.statements.test_documents import BILL

INVOICE = "inv for bluth 3k recurring services"


def real_office(folder, database_url=None):
    return office_in(folder, database_url, engine=None, companies=[builtin_company(TODAY), company()])


@pytest.fixture
def office(tmp_path):
    with real_office(tmp_path) as office:
        yield office


def edit(someone, card, changes, **more):
    return exact(someone.act(card, "edit", changes=changes, **more))


def payload(card):
    return card["writes"][0]["payload"]


def test_an_earlier_card_is_replaced_with_a_trail_and_its_editor_is_one_of_its_askers(tmp_path, database_url):
    with real_office(tmp_path, database_url) as office:
        ann, rex, sue = office.hire("bookkeeper"), office.hire("reviewer", name="Rex"), office.hire("reviewer")
        office.set(second_person_above="100", auto_approve_up_to="50")
        first = ann.stage(INVOICE)
        ann.stage("inv for bluth 700 design", first["thread"])
        live = sue.get("/api/live", thread=first["thread"])
        assert sue.get("/api/live", since=live["version"]) == {"version": live["version"]}
        outsider = office.hire(there="admin")
        outside = outsider.get("/api/live", thread=first["thread"])

        assert office.hire("viewer").act(first, "edit", changes={"date": "fri"}).status_code == 403
        small = edit(rex, first, {"amount.0": "25"})
        assert (small["status"], small["replaces"], small["thread"]) == ("staged", first["id"], first["thread"])
        new = edit(rex, small, {"amount.0": "2.5k"})
        assert new["digest"] != first["digest"]
        assert ann.act(first, "edit", changes={"date": "fri"}).status_code == 409
        assert sue.act(first, "confirm").status_code == 409
        assert rex.act(new, "confirm").status_code == 403

        later = sue.get("/api/live", since=live["version"], thread=first["thread"])
        assert all(later[part] != live[part] for part in ("version", "queue", "thread"))
        assert later["counts"]["waiting"] == 2
        assert outsider.get("/api/live", thread=first["thread"]) == outside

        # The thread's owner was working on another card.
        (asked,) = ann.say("make it 600", first["thread"])["replies"]
        assert asked["kind"] == "question"
        posted = exact(sue.act(new, "confirm"))
        (landed,) = posted["outcome"]["writes"]
        assert (posted["status"], landed["page"]) == ("posted", f"invoice?txnId={landed['id']}")
        assert office.books.quickbooks.read("Invoice", landed["id"])["TotalAmt"] == 2500
        staging = sue.get(f"{office.here}/activity", card=new["id"])["entries"][-1]
        assert (staging["person"], staging["detail"]["replaces"]) == ("Rex", small["id"])
        assert staging["detail"]["words"] == f"{INVOICE}\nAmount: 25\nAmount: 2.5k"


def test_a_refusal_or_a_question_leaves_the_card_and_the_thread_as_they_were(office):
    ann = office.hire("bookkeeper")
    card = ann.stage(INVOICE)
    history = ann.get(f"{office.here}/threads/{card['thread']}")
    refused = edit(ann, card, {"memo": "x", "date": "soon\x00"})
    assert (refused["kind"], refused["field"]) == ("refusal", "date")
    assert "as it is" in edit(ann, card, {"amount.0": "3000"})["text"]
    assert "negative" in edit(ann, card, {"terms": "-5"})["text"]
    assert edit(ann, card, {"amount.1": "5"})["field"] == "amount.1"
    question = edit(ann, card, {"date": "next friday"})
    assert ann.get(f"{office.here}/threads/{card['thread']}") == history

    answers = [{"question": question["text"], "text": question["choices"][1]}]
    assert payload(edit(ann, card, {"date": "next friday"}, answers=answers))["TxnDate"] == "2026-05-29"
    (revised,) = ann.say("make it 600", card["thread"])["replies"]
    assert (payload(revised)["TxnDate"], revised["amount"]) == ("2026-05-29", "600.00")


def test_a_default_date_stays_when_the_card_is_edited_days_later(office):
    ann = office.hire("bookkeeper")
    card = ann.stage(INVOICE)
    companies = office.demo.service.companies
    companies[office.first] = replace(companies[office.first], today=lambda: TODAY + timedelta(2))
    card = edit(ann, card, {"due_date": "tomorrow"})
    assert (payload(card)["TxnDate"], payload(card)["DueDate"]) == ("2026-05-20", "2026-05-23")
    assert payload(edit(ann, card, {"date": "today"}))["TxnDate"] == "2026-05-22"


def test_an_edit_says_so_when_the_books_changed_more_than_it_did(office):
    card = office.admin.stage(INVOICE)
    customer = payload(card)["CustomerRef"]["value"]
    edit_in_quickbooks(office.books, "Customer", customer, PrimaryEmailAddr={"Address": "new@example.com"})
    office.demo.service.company(office.first).mirror.refresh()
    new = edit(office.admin, card, {"memo": "rush"})
    assert any("The books have changed" in warning for warning in new["warnings"])
    assert {one["label"] for one in new["view"]["changed"]["values"]} == {"Memo", "Email"}


def test_links_name_the_company_and_the_kind_of_record(office):
    assert site_of(PRODUCTION, "42") == "https://qbo.intuit.com/app/login?deeplinkcompanyid=42&pagereq="
    assert site_of(SANDBOX, "42").startswith("https://sandbox.qbo.intuit.com/")
    assert [one["site"] for one in office.admin.get("/api/companies")["companies"]] == [None, None]
    assert page_of("Purchase", {"Id": "7", "PaymentType": "Check"}) == "check?txnId=7"
    assert page_of("Customer", {"Id": "7"}) == "customerdetail?nameId=7"
    assert page_of("Account", {"Id": "7"}) is None


def test_a_bill_read_from_a_document_can_be_corrected_and_keeps_its_file(office):
    (card,) = Thread(office.books).say("this bill is for legal fees", bill_pdf=pdf(BILL)).cards
    new = edit(office.admin, card, {"account.1": "advertising", "amount.0": "1,600"})
    assert [one["label"] for one in new["view"]["changed"]["values"]] == ["Amount, row 1", "Account, row 2", "Total"]
    assert (new["from_document"], new["writes"][1]) == (True, card["writes"][1])
    assert any("the document's total is $1,820.34" in warning for warning in new["warnings"])
