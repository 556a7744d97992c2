"""The panel in Chromium, against the real service and the practice company."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.app.panel import gallery
from tests.app.panel.browsing import cards, chord, press, say, signed_in
from tests.app.running import running
from tests.app.scripted import edit_in_quickbooks
from tests.shared import SHARED, needs_shared


@pytest.fixture(scope="module")
def service():
    with running(engine=gallery.ENGINE) as client:
        yield client


@pytest.fixture
def page(browser, service):
    with signed_in(browser, service) as page:
        yield page


@pytest.mark.parametrize(
    ("company", "words", "customer", "item"),
    [
        (None, "bluth 3k recurring services", "Bluth Company", "Recurring Services"),
        pytest.param(
            SHARED / "data/companies/craigs.json", "cool cars 3k design", "Cool Cars", "Design", marks=needs_shared
        ),
    ],
)
def test_shorthand_confirmed_twice_leaves_one_right_invoice(browser, company, words, customer, item):
    with running(company) as service, signed_in(browser, service) as page:
        before = {one["Id"] for one in service.records("Invoice")}
        say(page, f"inv for {words} 5/5/26, tag [no-tax-sync]")
        for text in (customer, item, "May 5, 2026", "$3,000.00"):
            expect(cards(page, "staged")).to_contain_text(text)
        expect(page.locator(".word mark", has_text="3k")).to_be_visible()
        other_tab = page.context.new_page()
        other_tab.goto(page.url)
        expect(cards(other_tab, "staged")).to_be_visible()
        # It must not hear of the first confirmation before it sends the second.
        other_tab.route("**/threads/*", lambda route: route.abort())

        page.keyboard.press("ControlOrMeta+Enter")
        expect(cards(page, "posted")).to_be_visible()
        other_tab.get_by_role("button", name="Confirm").dblclick()
        expect(cards(other_tab, "posted")).to_be_visible()

        (invoice,) = [one for one in service.records("Invoice") if one["Id"] not in before]
        party = service.quickbooks.read("Customer", invoice["CustomerRef"]["value"])
        sold = service.quickbooks.read("Item", invoice["Line"][0]["SalesItemLineDetail"]["ItemRef"]["value"])
        assert (party["DisplayName"], sold["Name"]) == (customer, item)
        assert (invoice["TotalAmt"], invoice["TxnDate"]) == (Decimal(3000), "2026-05-05")
        assert "[no-tax-sync]" in invoice.pop("PrivateNote")
        assert "no-tax-sync" not in str(invoice)
        assert invoice["BillEmail"] == party["PrimaryEmailAddr"]
        assert invoice["SalesTermRef"]["value"]


def test_a_choice_is_picked_by_enter_or_with_a_modifier(page):
    for keys, heard in ((["3", "Enter"], "Orchard Plaza"), (["Enter"], "Lakeview Tower"), (["Alt+3"], "Orchard Plaza")):
        say(page, "who")
        for key in keys:
            page.keyboard.press(key)
        expect(page.locator(".turn").last.locator(".answer")).to_have_text(f"Heard: {heard}")


def test_a_digit_is_previewed_as_the_choice_that_enter_would_send(page):
    say(page, "who")
    with page.expect_request("**/preview") as asked:
        page.keyboard.press("3")
    assert asked.value.post_data_json["text"] == "Orchard Plaza"


def test_a_digit_never_picks_by_itself_however_long_the_pause(page):
    page.clock.install()
    for question, rest in (("who", " Main Street"), ("figure", "50")):
        say(page, question)
        page.keyboard.press("1")
        page.clock.fast_forward(60_000)
        page.keyboard.type(rest)
        page.keyboard.press("Enter")
        expect(page.locator(".turn").last.locator(".answer")).to_have_text(f"Heard: 1{rest}")


def test_markup_in_a_name_stays_text(page):
    say(page, f"report {gallery.MARKUP}")
    expect(page.locator(".report")).to_contain_text("<img src=x onerror=")
    expect(page.locator(".report tr").nth(2).locator("td")).to_have_text(["Invoice 1031", "May 1, 2026", "1,234.50"])
    say(page, "newcomer")
    expect(page.locator(".card h2")).to_contain_text("<img src=x onerror=")
    expect(page.locator("main img, select img")).to_have_count(0)
    assert page.evaluate("scroller.scrollWidth <= scroller.clientWidth")


def test_typed_text_outlives_errors_and_reloads(page):
    box = page.get_by_label("Message")
    say(page, "break")
    expect(box).to_have_value("break")
    box.fill("first")
    page.keyboard.press("Shift+Enter")
    page.keyboard.type("second")
    page.context.set_offline(True)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("can’t be reached")
    page.context.set_offline(False)
    page.reload()
    expect(box).to_have_value("first\nsecond")
    expect(page.locator(".message")).to_have_text(["You: break"])

    cookies = page.context.cookies()
    page.context.clear_cookies()
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="You’re signed out")).to_be_visible()
    page.context.add_cookies(cookies)
    page.reload()
    expect(box).to_have_value("first\nsecond")
    box.fill("")
    page.keyboard.press("ArrowUp")
    expect(box).to_have_value("break")


def test_the_chord_confirms_nothing_that_is_in_doubt(page):
    def refused(why):
        chord(page)
        expect(page.locator("#hint")).to_contain_text(why)

    say(page, "schedule")
    page.keyboard.type("make it 600")
    refused("Send or clear")
    for _ in range(3):
        say(page, "report")
    refused("out of view")
    expect(cards(page, "staged")).to_be_in_viewport()
    say(page, "recategorize")
    page.set_viewport_size({"width": 900, "height": 4000})
    refused("Several cards")
    expect(cards(page, "staged")).to_have_count(2)
    press(page, "Discard")
    expect(cards(page, "discarded")).to_be_visible()


def test_a_partial_schedule_is_resumed_then_undone(page, service):
    before = len(service.records("JournalEntry"))
    say(page, "schedule")
    service.fault("batch_item", skip=4)
    press(page, "Confirm")
    expect(page.get_by_role("group", name="What landed").locator("tbody tr").first).to_contain_text("5")
    press(page, "Resume")
    expect(cards(page, "posted")).to_be_visible()
    assert len(service.records("JournalEntry")) == before + 12
    press(page, "Undo")
    expect(cards(page, "staged")).to_contain_text("Delete 12 journal entries")
    press(page, "Confirm")
    expect(cards(page, "undone")).to_be_visible()
    assert len(service.records("JournalEntry")) == before


def test_a_stale_card_gives_way_to_a_fresh_one_that_is_shown_once(page, service):
    say(page, "invoice")
    (customer,) = [one for one in service.records("Customer") if one["DisplayName"] == "Bluth Company"]
    edit_in_quickbooks(service, "Customer", customer["Id"], PrimaryEmailAddr={"Address": "new@example.com"})
    page.get_by_role("button", name="Confirm").dblclick()
    expect(cards(page, "stale")).to_be_in_viewport()
    expect(cards(page, "staged")).to_contain_text("new@example.com")
    page.reload()
    expect(page.locator(".card")).to_have_count(2)
    expect(cards(page, "staged")).to_be_visible()
    press(page, "New thread")
    expect(page.get_by_role("list", name="Examples")).to_contain_text("inv for Bluth Company")
