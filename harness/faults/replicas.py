"""`ledgerhand serve`, in processes of its own."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import psycopg
from sqlalchemy.exc import ArgumentError

from app.cli.lifetime import fail
from app.hosting import listening

SERVE = (sys.executable, "-c", "from app.cli import main; main()", "serve")


class RunFailed(Exception):
    """The run could not be carried out. Its text says why."""


@contextmanager
def explaining() -> Iterator[None]:
    """A run that couldn't be completed ends with status 2."""
    try:
        yield
    except (RunFailed, psycopg.Error, ArgumentError) as error:
        fail(f"The run could not be completed. {error}")


class Replica:
    """It keeps its port across restarts. `settings` are LEDGERHAND_* variables without the prefix."""

    def __init__(self, settings: Mapping[str, str], log: Path, command: Sequence[str] = SERVE) -> None:
        with listening(0) as free:
            port = free.getsockname()[1]
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("LEDGERHAND_")}
        own = {"MODEL": "none", "PORT": str(port), **settings}
        self._environment = inherited | {f"LEDGERHAND_{name}": value for name, value in own.items()}
        self._command, self.log, self.url = command, log, f"http://127.0.0.1:{port}"
        self.start()

    def start(self) -> None:
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, env=self._environment, stdout=subprocess.PIPE, stderr=log, text=True
            )

    def next_line(self) -> str:
        """The first says that it serves. On an empty database, the second ends in the set-up link."""
        if not (line := self.process.stdout and self.process.stdout.readline()):
            raise RunFailed(f"The service stopped while starting:\n{self.log.read_text()[-2000:]}")
        return line.strip()

    def kill(self) -> None:
        with self.process:
            self.process.kill()
