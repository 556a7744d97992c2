"""Runs `ledgerhand serve` in a new child for each line on standard input.

The code is imported once, before any of it runs, since importing is most of what a restart costs.
"""

import os
import sys
from importlib import import_module

from app.cli import main as ledgerhand


def main() -> None:
    """The child prints its process ID first. Its exit status follows its last line."""
    for module in ("app.api", "app.cli.configured", "app.watching.doctor", "app.watching.logs", "psycopg"):
        import_module(module)
    for _ in sys.stdin:
        if not (child := os.fork()):
            print(os.getpid(), flush=True)
            sys.argv[1:] = ["serve"]
            ledgerhand()
        print(f"exit {os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])}", flush=True)
