"""Attaching, pasting and connecting, in Chromium."""

from datetime import date

import pytest
from playwright.sync_api import expect

from app.demo import run_demo
from connectors.sandbox import builtin_company

TODAY = date(2026, 6, 15)
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    with (
        run_demo([builtin_company(TODAY)], tmp_path_factory.mktemp("data"), today=lambda: TODAY) as demo,
        browser.new_page() as page,
    ):
        page.goto(demo.link)
        expect(page.locator("#examples li").first).to_be_visible()
        yield page


def test_a_dropped_file_becomes_one_card_whose_rows_are_drawn_as_they_are_wanted(page):
    rows = "".join(f"2026-06-01,Juniper Dental,Design,{amount},<b>{amount}</b>\n" for amount in range(1, 161))
    page.evaluate(DROP, ["<i>.csv", f"Date,Customer,Item,Amount,Memo\n{rows}"])
    expect(page.locator("#attached")).to_contain_text("<i>.csv")
    for asked in ("What are the rows", "with these columns"):
        page.keyboard.press("Enter")
        expect(page.locator(".question").last).to_contain_text(asked)
    page.keyboard.press("Enter")
    expect(page.locator(".card h2")).to_have_text("160 invoices from <i>.csv, $12,880.00", timeout=30_000)
    page.get_by_role("button", name="Show more (10 left)").click()
    expect(page.locator(".card")).to_contain_text("<b>160</b>")


def test_a_file_of_contracts_is_connected_with_its_columns_suggested(page):
    page.get_by_role("link", name="Companies").click()
    page.get_by_role("link", name="Larkspur Consulting").click()
    page.get_by_role("link", name="Sources").click()
    form = page.get_by_role("form", name="Contracts")
    form.get_by_role("button", name="Disconnect").click()
    page.get_by_role("dialog").get_by_role("button", name="Disconnect").click()
    expect(form).to_contain_text("Not connected")
    form.get_by_label("Kept in").select_option("file")
    content = b"Client,Plan,Amount,Frequency,Start date\nJuniper Dental,Design,5,monthly,2026-01-01"
    form.locator("[type=file]").set_input_files({"name": "deals.csv", "mimeType": "text/csv", "buffer": content})
    form.get_by_role("button", name="Check and save").click()
    expect(form.get_by_role("status")).to_contain_text("Found 1 row in deals.csv")
    expect(form.get_by_label("Product column")).to_have_value("Plan")
