"""Set-up, people, review and activity in Chromium, under the content security policy."""

import csv
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from connectors.sandbox import builtin_company, create_app
from harness.faults.replicas import Replica
from tests.app.firm.office import PASSWORD, office_in
from tests.app.panel.browsing import opened, press
from tests.app.panel.gallery import MARKUP
from tests.app.running import TODAY, exact
from tests.app.scripted import edit_in_quickbooks
from tests.servers import serve


@pytest.fixture
def office(tmp_path):
    with office_in(tmp_path) as office:
        yield office


def fill(page, **values):
    for name, value in values.items():
        page.locator(f"[name={name}]:visible").fill(value)


def go(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()


def totals(office):
    return [one["TotalAmt"] for one in office.books.records("Invoice")]


@contextmanager
def empty_service(tmp_path):
    company = builtin_company(TODAY)
    with serve(create_app([company], today=lambda: TODAY)) as practice:
        # The service is at localhost and the consent page at its number, so the return is from another site.
        settings = {"QUICKBOOKS": practice, "CLIENT_ID": "id", "CLIENT_SECRET": "key", "DATA": str(tmp_path / "data")}
        replica = Replica(settings, tmp_path / "log")
        try:
            yield (
                replica.next_line().split()[-1],
                replica.next_line().split()[-1],
                company["CompanyInfo"]["CompanyName"],
            )
        finally:
            replica.close()


def test_from_an_empty_database_to_an_invoice_that_a_colleague_staged(browser, tmp_path):
    with empty_service(tmp_path) as (url, link, company), opened(browser, url) as admin:
        expect(admin.get_by_role("heading", name="Nobody has an account yet")).to_be_visible()
        admin.goto(link)
        fill(admin, name="Ada", email="ada@firm.example", password=PASSWORD)
        press(admin, "Continue")
        press(admin, "Connect QuickBooks")
        admin.get_by_role("link", name="No, thanks").click()
        expect(admin.get_by_role("alert")).to_contain_text("You chose not to connect")
        go(admin, "Companies")
        press(admin, "Connect QuickBooks")
        admin.get_by_role("link", name=company).click()
        expect(admin.locator("#state")).to_have_text("Connected")

        go(admin, "People")
        fill(admin, name="Ben", email="ben@firm.example")
        press(admin, "Add person")
        invitation = admin.get_by_role("textbox", name="Link for Ben").input_value()
        press(admin, "Done")
        go(admin, "Companies")
        admin.get_by_role("link", name=company).click()
        fill(admin, email="ben@firm.example")
        press(admin, "Add member")
        expect(admin.get_by_label("Role of Ben")).to_have_value("bookkeeper")

        with opened(browser, invitation) as ben:
            fill(ben, password=PASSWORD)
            press(ben, "Continue")
            expect(ben.get_by_label("Message")).to_be_focused()
            ben.keyboard.type("inv for bluth 3k recurring services\n")
            expect(ben.locator(".card footer")).to_contain_text("Waits for a reviewer.")
            expect(ben.get_by_role("button", name="Confirm")).to_have_count(0)
            expect(ben.get_by_role("link", name="People")).to_have_count(0)

            go(admin, "Account")
            press(admin, "Sign out")
            expect(admin.get_by_role("heading", name="Sign in")).to_be_visible()
            admin.goto(f"{url}/review")
            fill(admin, email="ada@firm.example", password="not the password")
            press(admin, "Sign in")
            expect(admin.get_by_role("alert")).to_contain_text("don't match")
            fill(admin, password=PASSWORD)
            press(admin, "Sign in")
            expect(admin.locator(".card .company")).to_have_text(company)
            admin.keyboard.press("ControlOrMeta+Enter")
            expect(admin.locator("#result")).to_contain_text("Posted")
            ben.reload()
            expect(ben.locator(".card footer")).to_contain_text("Confirmed by Ada")


def test_the_queue_is_worked_by_keys(browser, office):
    ann, rex = office.hire("bookkeeper", "bookkeeper", name=MARKUP[:90]), office.hire("reviewer", "reviewer")
    cards = [ann.stage(f"invoice {amount}") for amount in (1, 2, 3, 4)]
    ann.here = office.there
    ann.stage("invoice 77")
    with opened(browser, f"{office.url}/review", rex.session) as page:
        rows, title = page.locator("#rows tbody tr"), page.locator(".card h2")
        expect(rows.last).to_contain_text("Birch Works")
        page.keyboard.press("j")
        expect(title).to_have_text(cards[1]["text"])
        page.keyboard.press("Enter")
        page.keyboard.press("r")
        page.keyboard.type("just ask Jack\n")
        expect(title).to_have_text(cards[2]["text"])
        assert (totals(office), office.books.card(cards[1])["outcome"]["message"][-13:]) == ([], "just ask Jack")

        page.keyboard.press("/")
        page.keyboard.type("77\n")
        expect(rows).to_have_count(1)
        page.get_by_label("Search").fill("")
        expect(rows).to_have_count(4)
        page.keyboard.press("Escape")
        for key in ("a", "x", "ControlOrMeta+Enter", "ControlOrMeta+Enter"):
            page.keyboard.press(key)
        expect(page.get_by_role("dialog")).to_contain_text("Post 3 cards")
        assert totals(office) == []
        page.keyboard.press("Enter")
        expect(page.locator("#result")).to_have_text("3 of 3 cards posted.")
        expect(rows).to_have_count(1)
        assert totals(office) == [3, 4]
        expect(page.locator("main img")).to_have_count(0)


def test_the_queue_shows_a_stale_cards_successor_and_doesnt_confirm_it(browser, office):
    office.admin.stage("invoice")
    edit_in_quickbooks(office.books, "Customer", "1", PrimaryEmailAddr={"Address": "new@marlow.example"})
    with opened(browser, f"{office.url}/review", office.hire("reviewer").session) as page:
        page.get_by_role("button", name="Confirm").first.dblclick()
        expect(page.locator(".card[data-status=staged]")).to_contain_text("new@marlow.example")
        expect(page.locator("#result")).to_contain_text("The books changed")
        expect(page.locator("#rows tr[aria-current]")).to_have_count(1)
        assert totals(office) == []


def test_activity_shows_the_trail_undoes_and_exports(browser, office):
    ann, rex = office.hire("bookkeeper", name="Ann"), office.hire("reviewer", name="Rex")
    exact(rex.act(ann.stage("invoice 12.50"), "confirm"))
    with opened(browser, f"{office.url}/activity", rex.session) as page:
        expect(page.locator("#rows tr[aria-current]")).to_contain_text("Ann✓ Rex")
        expect(page.locator(".trail b")).to_have_text(["Staged", "Confirmed", "Sent", "Received", "Posted"])
        press(page, "Undo")
        press(page, "Confirm")
        expect(page.locator("#rows tbody tr").first).to_contain_text("Undone")
        with page.expect_download() as download:
            page.get_by_role("link", name="Export CSV").click()
        with download.value.path().open(encoding="utf-8-sig", newline="") as file:
            assert next(csv.DictReader(file))["words"] == "invoice 12.50"
    assert totals(office) == []


def test_an_admin_sets_limits_disconnects_and_looks_after_tokens(browser, office):
    admin = office.hire("admin")
    with opened(browser, f"{office.url}/companies#company={office.first}", admin.session) as page:
        expect(page.get_by_role("group", name="Members")).to_be_visible()
        fill(page, second_person_above="50")
        press(page, "Save")
        expect(page.get_by_role("alert")).to_have_text("Saved.")
        go(page, "Chat")
        expect(page.get_by_label("Message")).to_be_focused()
        page.keyboard.type("invoice 51\n")
        expect(page.locator(".card footer")).to_contain_text("Waits for a second person.")

        page.goto(f"{office.url}/companies#company={office.first}")
        press(page, "Disconnect")
        press(page, "Disconnect")
        expect(page.locator("#state")).to_have_text("Disconnected")
        go(page, "Chat")
        expect(page.locator(".card[data-status=staged]")).to_be_visible()
        page.get_by_role("link", name="See its connection").click()
        press(page, "Reconnect")
        page.get_by_role("link", name="Alder Studio").click()
        expect(page.locator("#state")).to_have_text("Connected")

        go(page, "Account")
        fill(page, name="Nightly")
        press(page, "Make token")
        script = office.browser(page.get_by_role("textbox", name="Your new token").input_value())
        assert script.get("/api/me").status_code == 200
        press(page, "Done")
        press(page, "Revoke Nightly")
        press(page, "Revoke")
        expect(page.get_by_role("group", name="API tokens")).to_have_count(0)
        assert script.get("/api/me").status_code == 401
