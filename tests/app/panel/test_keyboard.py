"""The chat page by keyboard alone: nothing here clicks, fills or moves the focus."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.app import scripted
from tests.app.firm.office import office_in
from tests.app.panel.browsing import CHORD, cards, chord, serious_findings, signed_in
from tests.app.running import running


@pytest.fixture(scope="module")
def service():
    with running() as client:
        yield client


@pytest.fixture
def page(browser, service):
    with signed_in(browser, service) as page:
        yield page


def box(page):
    return page.get_by_role("combobox", name="Message")


def preview(page):
    return page.get_by_role("region", name="Preview")


def expect_names(page, names):
    expect(page.locator("#completions:not([aria-busy]) [role=option] > span")).to_have_text(names)


def keys(page, *pressed):
    for key in pressed:
        page.keyboard.press(key)


def send(page, text):
    page.keyboard.type(text)
    keys(page, "Enter")


def confirm(page, title):
    expect(cards(page, "staged")).to_contain_text(title)
    expect(page.locator("#hint")).to_contain_text("confirms")
    chord(page)


def test_stage_answer_revise_confirm_and_undo(page, service):
    before = {one["Id"] for one in service.records("Invoice")}
    page.keyboard.type("inv blu")
    expect_names(page, ["Bluth Company"])
    keys(page, "Tab")
    expect(box(page)).to_have_value("inv Bluth Company ")
    expect(preview(page)).to_contain_text("needs: item, amount")
    send(page, "3k")
    expect(page.locator(".question")).to_contain_text("Which item")
    expect(page.locator("#announcer")).to_contain_text("Which item")

    page.keyboard.type("recurring s")
    expect_names(page, ["Recurring Services"])
    keys(page, "Tab", "Enter")
    expect(page.locator("#announcer")).to_contain_text("Invoice for Bluth Company, $3,000.00. Not posted yet.")

    page.keyboard.type("make it 600")
    expect(preview(page).get_by_role("heading", level=2)).to_have_text("Invoice for Bluth Company, $600.00")
    expect(preview(page).locator(".word")).to_have_text(["600amount"])
    expect(page.locator("#announcer")).to_contain_text("$3,000.00")
    expect(preview(page).get_by_role("button")).to_have_count(0)
    expect(page.get_by_role("button", name="Confirm")).to_have_count(0)
    keys(page, CHORD)
    expect(page.locator("#announcer")).to_contain_text("Send or clear")
    assert serious_findings(page) == []
    keys(page, "Enter")
    expect(preview(page)).to_be_hidden()

    confirm(page, "$600.00")
    expect(cards(page, "posted")).to_be_visible()
    (invoice,) = [one for one in service.records("Invoice") if one["Id"] not in before]
    assert (invoice["CustomerRef"]["name"], invoice["TotalAmt"]) == ("Bluth Company", Decimal(600))

    send(page, "undo")
    confirm(page, "Undo")
    expect(cards(page, "undone")).to_be_visible()
    assert [one for one in service.records("Invoice") if one["Id"] not in before and one["TotalAmt"]] == []


def test_only_tab_takes_a_completion(page):
    page.keyboard.type("😀 bill from co")
    expect_names(page, ["Coastal Power", "Computer Equipment", "Cost of Goods Sold"])
    assert box(page).get_attribute("aria-activedescendant") is None
    keys(page, "ArrowUp", "ArrowUp")
    expect(box(page)).to_have_attribute("aria-activedescendant", "completions-1")
    assert serious_findings(page) == []
    keys(page, "Tab")
    expect(box(page)).to_have_value("😀 bill from Computer Equipment ")

    keys(page, "ControlOrMeta+a")
    page.keyboard.type("inv sit")
    expect(box(page)).to_have_attribute("aria-expanded", "true")
    keys(page, "Escape", "Tab")
    expect(page.get_by_role("button", name="Attach")).to_be_focused()
    page.keyboard.type("w")
    expect_names(page, ["Sitwell Enterprises"])
    keys(page, "ArrowDown", "Enter")
    expect(page.locator(".message")).to_have_text("You: inv sitw")


def test_a_late_answer_never_shows_and_a_quick_tab_waits_for_its_own(page):
    held = []

    def asked():
        while not held:
            page.wait_for_timeout(10)
        return [route.request.post_data_json["text"] for route in held]

    def release():
        asked()
        with page.expect_request_finished(lambda request: request == held[0].request):
            held[0].continue_()
        held.pop(0)

    page.route("**/preview", lambda route: held.append(route))
    page.keyboard.insert_text("inv bluth 100 consulting")
    page.keyboard.type(" 5/5/26")
    release()
    assert asked() == ["inv bluth 100 consulting 5/5/26"]
    expect(preview(page)).to_be_hidden()
    release()
    expect(preview(page)).to_contain_text("May 5, 2026")
    page.keyboard.type("x")
    keys(page, "ControlOrMeta+a", "Delete")
    release()
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))")
    expect(preview(page)).to_be_hidden()
    page.unroute("**/preview")

    page.keyboard.type("bill from co")
    expect_names(page, ["Coastal Power", "Computer Equipment", "Cost of Goods Sold"])
    page.route("**/completions", lambda route: held.append(route))
    keys(page, "s", "Tab")
    release()
    expect(box(page)).to_have_value("bill from Cost of Goods Sold ")


def test_history_outlives_the_thread_and_help_fills_the_box(page):
    for text in ("sitwell balance", "open invoices?"):
        send(page, text)
        expect(page.locator(".turn", has_text=text).locator(".reply")).to_be_visible()
    keys(page, "Alt+n")
    expect(page.locator(".turn")).to_have_count(0)
    with page.expect_response("**/history"):
        page.reload()
    expect(page.get_by_role("list", name="Examples")).to_contain_text("overdue")
    keys(page, "ArrowUp", "ArrowUp")
    expect(box(page)).to_have_value("sitwell balance")
    keys(page, "ArrowDown", "ArrowDown")
    page.keyboard.type("balance")
    keys(page, "Escape", "ArrowUp")
    expect(box(page)).to_have_value("sitwell balance")
    keys(page, "ArrowDown")
    expect(box(page)).to_have_value("balance")

    keys(page, "ControlOrMeta+a", "Delete", "?")
    expect(page.get_by_role("dialog")).to_contain_text("Switches company")
    expect(page.get_by_role("option", name="xfer")).to_have_count(1)
    assert serious_findings(page) == []
    page.keyboard.type("bounced")
    keys(page, "Enter")
    assert "bounced" in box(page).input_value()
    keys(page, "Alt+t")
    page.keyboard.type("sitwell bal")
    expect(page.get_by_role("dialog").get_by_role("option")).to_have_count(1)
    keys(page, "Enter")
    expect(page.locator(".message")).to_have_text(["You: sitwell balance", "You: open invoices?"])


def test_the_next_key_after_a_switch_is_typed_in_that_company(browser, tmp_path):
    firm = [scripted.company(str(9100 + at), name) for at, name in enumerate(("Alder Studio", "Bírch Works"))]
    with office_in(tmp_path, engine=None, companies=firm) as office, signed_in(browser, office.books) as page:
        page.keyboard.type("unsent")
        keys(page, "ControlOrMeta+k")
        send(page, "birch")
        send(page, "inv marlow 90 design")
        expect(cards(page, "staged")).to_contain_text("Bírch Works")
        keys(page, "ControlOrMeta+k", "Escape", "ControlOrMeta+k", "Enter")
        expect(page).to_have_title("Alder Studio · Ledgerhand")
        expect(box(page)).to_have_value("unsent")

        page.goto(f"{office.url}/activity")
        keys(page, "?")
        expect(page.get_by_role("dialog").get_by_role("region", name="Keys")).to_contain_text("thread")


def test_offline_and_unreachable_are_said_and_recovered_from(page):
    page.context.set_offline(True)
    page.keyboard.type("inv bluth 5 hrs consulting")
    expect(page.get_by_text("You’re offline")).to_be_visible()
    expect(preview(page)).to_be_hidden()
    page.context.set_offline(False)
    expect(preview(page)).to_contain_text("Invoice for Bluth Company")
    expect(page.get_by_text("You’re offline")).to_be_hidden()

    page.route("**/api/live*", lambda route: route.abort(), times=1)
    expect(page.get_by_text("Trying again")).to_be_visible()
    page.route("**/api/me", lambda route: route.abort(), times=1)
    page.reload()
    expect(page.get_by_role("button", name="Try again")).to_be_focused()
    keys(page, "Enter")
    expect(box(page)).to_have_value("inv bluth 5 hrs consulting")
    page.goto(f"{page.url}&thread=gone")
    expect(page.get_by_role("alert")).to_contain_text("That thread isn’t one that you can open")
