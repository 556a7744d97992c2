"""Connects to the company that the settings name, and keeps its refresh token as Intuit replaces it."""

import hashlib
import json
from pathlib import Path

from app.data_folder import write_secret
from app.settings import Settings
from connectors.quickbooks import QuickBooks, RefreshingToken


def connect(settings: Settings, folder: Path) -> QuickBooks:
    """The latest token outlives restarts, until the configured one changes: that is how a person reconnects."""
    path = folder / f"quickbooks-{settings.realm}.json"
    configured = settings.refresh_token.get_secret_value()
    origin = hashlib.sha256(configured.encode()).hexdigest()
    kept = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    tokens = RefreshingToken(
        str(settings.token_url),
        settings.client_id,
        settings.client_secret.get_secret_value(),
        kept["refresh_token"] if kept.get("descends_from") == origin else configured,
        on_rotate=lambda token: write_secret(path, json.dumps({"descends_from": origin, "refresh_token": token})),
    )
    return QuickBooks(str(settings.base_url), settings.realm, tokens)
