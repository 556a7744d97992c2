"""Edits, voids and copies of posted transactions."""
