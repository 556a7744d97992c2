"""Passwords, hashed with Argon2id."""

import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.problems import Problem

SHORTEST = 12
_FEWEST_DISTINCT = 5
_HASHER = PasswordHasher()


def hash_new(password: str, email: str) -> str:
    if len(password) < SHORTEST:
        raise Problem(f"Choose a password of at least {SHORTEST} characters. A few unrelated words work well.")
    if len(set(password)) < _FEWEST_DISTINCT or password.casefold() in email:
        raise Problem("That password is too easy to guess. A few unrelated words work well.")
    return _HASHER.hash(_normal(password))


def matches(password: str, stored: str | None) -> bool:
    """Takes as long with no stored hash, so that the time doesn't tell who has an account."""
    try:
        return _HASHER.verify(stored or _decoy(), _normal(password)) and stored is not None
    except VerificationError:
        return False


@cache
def _decoy() -> str:
    return _HASHER.hash("")


def _normal(password: str) -> str:
    # Keyboards differ in how they compose accents.
    return unicodedata.normalize("NFKC", password)
