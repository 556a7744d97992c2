"""The load run: many people in many companies at once, while two other companies' QuickBooks is in trouble."""

from harness.load.command import load

__all__ = ["load"]
