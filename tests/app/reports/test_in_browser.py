"""Reports in Chromium at 400 px, and axe-core over them and the settings pages."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.app.panel.browsing import say, serious_findings, signed_in
from tests.app.reports.test_tables import NAMES, crowded
from tests.app.running import running
from tests.chat import HARBOR_TODAY

DRAW = """async ([kind, values]) => {
  const { drawChart } = await import("./static/js/chart.js");
  const series = [{ name: "Net", values, is_line: false }];
  const months = values.map((_, at) => `Sep ${2000 + at}`);
  const chart = drawChart({ kind, title: "Test", currency: "USD", labels: months, series });
  document.getElementById("thread").replaceChildren(chart);
  const box = (node) => node.getBoundingClientRect().toJSON();
  const labels = [...chart.querySelectorAll(".label")].map(box).filter(({ width }) => width);
  return { frame: box(chart), marks: [...chart.querySelectorAll(".mark")].map(box), labels, markup: chart.innerHTML };
}"""


@pytest.fixture(scope="module")
def service():
    with running(crowded(), HARBOR_TODAY) as client:
        yield client


@pytest.fixture
def page(browser, service):
    with signed_in(browser, service) as page:
        yield page


def test_a_long_list_is_opened_searched_sorted_and_saved(page):
    say(page, "a/r aging")
    expect(page.get_by_role("img", name="Days past due, in USD. Current: ")).to_be_visible()
    say(page, "open invoices")
    page.get_by_role("button", name="Open all 140 rows").press("Enter")
    viewer = page.get_by_role("dialog")
    viewer.get_by_role("button", name="Amount").press("Enter")
    amounts = [float(text.replace(",", "")) for text in viewer.locator("td:nth-child(5)").all_inner_texts()]
    assert (len(amounts), amounts) == (140, sorted(amounts, reverse=True))
    viewer.get_by_label("Search the rows").fill(NAMES[1])
    expect(viewer.get_by_role("status")).to_have_text("40 of 140 rows")
    assert serious_findings(page) == []
    with page.expect_download() as download:
        viewer.get_by_role("button", name="Download CSV").press("Enter")
    assert download.value.suggested_filename == "140 open invoices.csv"
    assert download.value.path().read_text(encoding="utf-8-sig").count(NAMES[1]) == 40

    viewer.get_by_role("button", name="Close").press("Enter")
    page.route("**/tables/*", lambda route: route.abort())
    page.get_by_role("button", name="Download CSV").last.press("Enter")
    expect(page.locator(".report [role=alert]")).to_contain_text("can’t be reached")


def test_marks_are_in_proportion_and_in_frame_whatever_the_figures(page):
    many = [f"{(at - 9) * 1000:,}.00" for at in range(36)]
    for values in (["5.00"], ["0.00", "0.00"], ["-1,200.00", "-300.00"], ["900.00", "0.00", "-450.00"], many):
        sizes = [abs(float(value.replace(",", ""))) for value in values]
        for kind, side in (("columns", "height"), ("bars", "width")):
            drawn = page.evaluate(DRAW, [kind, values])
            frame, marks, labels = drawn["frame"], drawn["marks"], drawn["labels"]
            scale = max(mark[side] for mark in marks) / (max(sizes) or 1)
            assert "NaN" not in drawn["markup"]
            assert (scale > 0) == any(sizes)
            assert [mark[side] for mark in marks] == pytest.approx([size * scale for size in sizes], abs=1)
            assert all(
                frame["left"] - 1 <= one["left"] and one["right"] <= frame["right"] + 1 for one in marks + labels
            )
            assert all(one["right"] <= other["left"] for one, other in pairwise(labels))


def test_the_settings_pages_fit_a_side_panel_pass_axe_and_offer_another_try(page, service):
    for address, heading in (
        ("account", "API tokens"),
        ("people", "People"),
        ("companies", "Companies"),
        (f"companies#company={service.company}", "Members"),
        (f"sources#company={service.company}", "Stripe"),
        ("connected", "QuickBooks wasn’t connected"),
        ("join#spent", "This link doesn’t work"),
        ("signin", "Sign in"),
    ):
        page.goto(f"{service.url}/{address}")
        expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
        too_wide = page.locator("main, .table").evaluate_all(
            "all => all.filter(one => one.scrollWidth > one.clientWidth).length"
        )
        assert (address, serious_findings(page), too_wide) == (address, [], 0)

    page.route("**/api/me", lambda route: route.abort())
    page.goto(f"{service.url}/account")
    expect(page.get_by_role("button", name="Try again")).to_be_focused()
    expect(page.get_by_role("heading", name="API tokens")).to_be_hidden()
    page.unroute("**/api/me")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="API tokens")).to_be_visible()
