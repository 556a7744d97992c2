"""Closing a month: its checklist, its sign-off, and what a sign-off then forbids."""
