"""The fault run: real service processes, killed and lied to, must still post each write exactly once."""

from harness.faults.command import faults

__all__ = ["faults"]
