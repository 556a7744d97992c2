"""No test sees the developer's keys or endpoints, and property tests try the same examples on every run."""

import os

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
