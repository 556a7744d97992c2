"""Contracts: their billing periods, and which of those have been billed."""
