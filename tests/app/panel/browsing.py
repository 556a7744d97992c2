"""What the browser tests share: a page that fails on errors, ways to use it, and axe-core."""

from contextlib import contextmanager

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

CHORD = "ControlOrMeta+Enter"
_PATIENCE_MS = 15_000
_SKIP_A_SECOND = "() => { const now = performance.now.bind(performance); performance.now = () => now() + 1001; }"
_SERIOUS = """async (only) => {
  const { violations } = await axe.run({ resultTypes: ["violations"], ...(only && { runOnly: only }) });
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  return serious.map(({ id, nodes }) => [id, nodes.map(({ target }) => target)]);
}"""

expect.set_options(timeout=_PATIENCE_MS)


@contextmanager
def opened(browser, url, session=None, width=1280):
    """Fails on any script error, and on anything that the content security policy blocks."""
    with browser.new_context(viewport={"width": width, "height": 800}) as context:
        if session:
            context.add_cookies([{"name": "ledgerhand_session", "value": session, "url": url.rpartition("/")[0]}])
        page, problems = context.new_page(), []
        page.set_default_timeout(_PATIENCE_MS)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda note: "Content Security Policy" in note.text and problems.append(note.text))
        page.goto(url)
        yield page
        assert problems == []


@contextmanager
def signed_in(browser, service):
    """The chat, as narrow as a side panel."""
    with opened(browser, f"{service.url}/signin?token={service.token}", width=400) as page:
        expect(page.get_by_label("Message")).to_be_focused()
        yield page


def say(page, text):
    turns = page.locator(".turn").count()
    page.get_by_label("Message").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(".turn").nth(turns).locator(".card, .reply").first).to_be_visible()


def cards(page, status):
    return page.locator(f".card[data-status={status}]")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def chord(page):
    """Skips the second for which the chord rests after anything that changes what it would confirm."""
    page.evaluate(_SKIP_A_SECOND)
    page.keyboard.press(CHORD)


def serious_findings(page):
    """Each serious or critical violation, with the elements that break it. Only colours differ in the dark."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT} }}")
    findings = []
    for scheme, only in (("dark", ["color-contrast", "link-in-text-block"]), ("light", None)):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        findings += [(scheme, *finding) for finding in page.evaluate(_SERIOUS, only)]
    return findings
