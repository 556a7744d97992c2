"""No test sees the developer's keys or endpoints, and property tests try the same examples on every run."""

import os
import shutil

import pytest
from hypothesis import settings

SETTINGS_PREFIXES = ("ANTHROPIC_", "GOOGLE_", "INTUIT_", "LEDGERHAND_", "OPENAI_", "QBO_", "QUICKBOOKS_", "STRIPE_")

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


def _clear_settings(patch):
    for name in [name for name in os.environ if name.upper().startswith(SETTINGS_PREFIXES)]:
        patch.delenv(name)


def pytest_configure(config):
    """Clears them before collection too, for imports and for fixtures that outlive one test."""
    patch = pytest.MonkeyPatch()
    _clear_settings(patch)
    patch.setenv("NO_PROXY", "127.0.0.1,localhost")
    patch.setenv("no_proxy", "127.0.0.1,localhost")
    config.add_cleanup(patch.undo)


@pytest.fixture(autouse=True)
def _no_inherited_settings(monkeypatch):
    _clear_settings(monkeypatch)


@pytest.fixture(scope="module")
def browser():
    """Playwright on the installed Chromium. It lasts one module, since its event loop blocks `asyncio.run`."""
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not on PATH; install it to run the browser tests")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as chromium:
        yield chromium
