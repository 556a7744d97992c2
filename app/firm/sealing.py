"""Encrypts the secrets that the database holds."""

import base64
import secrets
from collections.abc import Sequence
from pathlib import Path

from cryptography.fernet import Fernet, MultiFernet
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from app.data_folder import write_secret

KEY_FILE = "secret.key"


def seal_from(keys: Sequence[str]) -> MultiFernet:
    """The first key encrypts, and any of them decrypts."""
    derived = (HKDF(SHA256(), 32, None, b"ledgerhand secrets").derive(key.encode()) for key in keys)
    return MultiFernet([Fernet(base64.urlsafe_b64encode(key)) for key in derived])


def key_in(folder: Path) -> str:
    """Made on first use."""
    path = folder / KEY_FILE
    if not path.exists():
        write_secret(path, secrets.token_urlsafe(32))
    return path.read_text(encoding="utf-8").strip()
