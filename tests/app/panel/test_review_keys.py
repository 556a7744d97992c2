"""Editing in place, the queue, undo and others' work, in Chromium by keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.app.firm.test_editing import INVOICE, edit, real_office
from tests.app.panel.browsing import chord, opened, serious_findings
from tests.app.running import exact

WAITING = ".card[data-status=staged]"
_MOST_TABS = 40


@pytest.fixture
def office(tmp_path):
    with real_office(tmp_path) as office:
        yield office


def tab_to(page, name, key="Tab"):
    for _ in range(_MOST_TABS):
        if page.evaluate("document.activeElement.ariaLabel ?? ''").startswith(name):
            return
        page.keyboard.press(key)
    pytest.fail(f"{key} never reaches {name}.")


def posted(office):
    return [
        one["card"]["amount"]
        for one in office.admin.get(f"{office.here}/activity")["entries"]
        if one["event"] == "posted"
    ]


def test_a_card_is_changed_in_its_thread_and_follows_what_a_colleague_does(browser, office):
    ann, rex = office.hire("reviewer"), office.hire("reviewer", name="Rex")
    with opened(browser, f"{office.url}/#company={office.first}", ann.session) as page:
        keys, card = page.keyboard, page.locator(WAITING)
        expect(page.get_by_label("Message")).to_be_focused()
        keys.type(f"{INVOICE}\n")
        expect(page.locator("#to-review .count")).to_contain_text("1")
        tab_to(page, "Date:", "Shift+Tab")
        keys.type("\nsoon\n")
        expect(card.get_by_role("alert")).to_contain_text("Type a date")
        expect(card.get_by_role("textbox", name="Date")).to_have_value("soon")
        chord(page)
        keys.press("Escape")
        keys.type("\nnext friday\n")
        expect(card.get_by_role("group", name="Question")).to_be_visible()
        assert serious_findings(page) == []
        for key in ("Tab", "Enter"):
            keys.press(key)
        expect(card.get_by_role("button", name="Date: May 22, 2026")).to_be_focused()
        tab_to(page, "Item:")
        keys.type("\ntrai")
        expect(card.get_by_role("option").first).to_have_text("Training")
        keys.type("\t\n")
        expect(card.locator(".changed")).to_contain_text("Training")
        assert posted(office) == []

        (mine,) = rex.get("/api/review")["cards"]
        edit(rex, mine | {"company": office.first}, {"amount.0": "9k"})
        expect(card.locator(".changed")).to_contain_text("Changed by Rex")
        chord(page)
        expect(page.locator("#hint")).to_contain_text("Someone else has just changed")
        assert posted(office) == []
        chord(page)
        expect(page.locator(".card[data-status=posted]")).to_contain_text("practice company")
        expect(page.locator("#to-review .count")).to_have_count(0)
    assert posted(office) == ["9000.00"]


def test_the_queue_is_live_and_its_open_card_stays_until_the_reviewer_moves(browser, office):
    ann, rex = office.hire("bookkeeper"), office.hire("reviewer")
    with opened(browser, f"{office.url}/review", rex.session) as page:
        keys, rows, title = page.keyboard, page.locator("#rows tbody tr"), page.locator(".card h2")
        expect(page.locator("#rows")).to_contain_text("No card is waiting.")
        first, second, third = (ann.stage(f"inv for bluth {amount} design") for amount in (1100, 1200, 1300))
        expect(rows).to_have_count(3)
        chord(page)
        keys.type("jj")
        expect(title).to_have_text(second["text"])

        exact(ann.act(first, "discard"))
        edit(ann, second, {"amount.0": "8k"})
        expect(rows).to_contain_text(["Replaced", "8,000.00", "1,300.00"])
        expect(title).to_have_text(second["text"])
        chord(page)
        expect(page.locator("#problem")).to_have_text("This card is no longer waiting.")
        assert posted(office) == []

        keys.press("j")
        expect(title).to_contain_text("8,000.00")
        keys.press("e")
        tab_to(page, "Rate:")
        keys.type("\n2.5k")
        assert serious_findings(page) == []
        rows.get_by_role("checkbox").first.dispatch_event("click")
        page.get_by_role("button", name="Confirm selected").dispatch_event("click")
        expect(page.locator("#problem")).to_contain_text("“Rate” has a change that isn’t applied")
        page.get_by_role("button", name="Clear").dispatch_event("click")
        keys.press("Enter")
        expect(rows).to_contain_text(["2,500.00", "1,300.00"])
        chord(page)
        expect(title).to_have_text(third["text"])
        assert posted(office) == ["2500.00"]

        page.context.set_offline(True)
        expect(page.locator("#offline")).to_be_visible()
        ann.stage("inv for bluth 1400 design")
        page.context.set_offline(False)
        expect(rows).to_have_count(2)
        expect(page.locator("#offline")).to_be_hidden()


def test_activity_is_live_links_to_quickbooks_and_undoes(browser, office):
    ann, rex = office.hire("bookkeeper"), office.hire("reviewer")
    with opened(browser, f"{office.url}/signin", rex.session) as page:
        # As if the company were at Intuit. The link is read, and never followed.
        listed = {"companies": [one | {"site": "/qbo?pagereq="} for one in rex.get("/api/companies")["companies"]]}
        page.route("**/api/companies", lambda route: route.fulfill(json=listed))
        page.goto(f"{office.url}/activity#company={office.first}")
        expect(page.locator("#rows")).to_contain_text("Connected to QuickBooks")
        card = exact(office.admin.act(ann.stage(INVOICE), "confirm"))
        expect(page.locator("#rows tbody tr").first).to_contain_text("Posted")
        page.keyboard.press("k")
        link = page.get_by_role("link", name="in QuickBooks")
        expect(link).to_have_attribute("href", f"/qbo?pagereq=invoice%3FtxnId%3D{card['outcome']['writes'][0]['id']}")
        assert serious_findings(page) == []
        page.keyboard.press("u")
        expect(page.locator(WAITING)).to_be_visible()
        chord(page)
        expect(page.locator("#rows tbody tr").first).to_contain_text("Undone")
    assert office.books.card(card)["status"] == "undone"
