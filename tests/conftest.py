"""No test sees the developer's keys or endpoints, and property tests try the same examples on every run."""

import os
import shutil
from contextlib import nullcontext

import pytest
from hypothesis import settings

SETTINGS_PREFIXES = ("ANTHROPIC_", "GOOGLE_", "INTUIT_", "LEDGERHAND_", "OPENAI_", "QBO_", "QUICKBOOKS_", "STRIPE_")

# Otherwise each new window also loads the address bar's own pages, which costs more than the page under test.
CHROMIUM_FLAGS = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    # This replaces Playwright's list, so it repeats those that would reach the network.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,AimEnabled,HttpsUpgrades,"
    "LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch",
]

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


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def server_url(request):
    """None stands for SQLite. A test that uses this runs on both databases."""
    if request.param == "postgresql" and not os.environ.get("TEST_POSTGRES_URL"):
        pytest.skip("Set TEST_POSTGRES_URL to run this on PostgreSQL too; .ci/run does")
    return os.environ["TEST_POSTGRES_URL"] if request.param == "postgresql" else None


@pytest.fixture(scope="session")
def new_database():
    """`with new_database(server_url) as url` gives an empty schema on PostgreSQL, and None for SQLite."""

    def opened(server_url):
        from harness.faults.scratch import scratch_schema

        return scratch_schema(server_url) if server_url else nullcontext()

    return opened


@pytest.fixture
def database_url(server_url, new_database):
    with new_database(server_url) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    """Playwright on the installed Chromium. It lasts one module, since its event loop blocks `asyncio.run`."""
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("Chromium is not on PATH; install it to run the browser tests")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS) as chromium,
    ):
        yield chromium
