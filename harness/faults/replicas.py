"""`ledgerhand serve`, in processes of its own."""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
from sqlalchemy.exc import ArgumentError

from app.cli.lifetime import fail
from app.hosting import listening

SERVE = (sys.executable, "-c", "from harness.faults.supervisor import main; main()")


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
        environment = inherited | {f"LEDGERHAND_{name}": value for name, value in own.items()}
        self.log, self.url = log, f"http://127.0.0.1:{port}"
        with log.open("a") as errors:
            self._supervisor = subprocess.Popen(
                command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        self.start()

    def start(self) -> None:
        print(file=self._supervisor.stdin, flush=True)
        self.process = psutil.Process(int(self.next_line()))

    def next_line(self) -> str:
        """The first says that it serves. On an empty database, the second ends in the set-up link."""
        if not (line := self._read()) or line.startswith("exit "):
            raise RunFailed(f"The service stopped while starting:\n{self.log.read_text()[-2000:]}")
        return line

    def exit_status(self) -> int:
        """Waits for it."""
        return int(next(line for line in iter(self._read, "") if line.startswith("exit ")).split()[1])

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self.process.kill()

    def close(self) -> None:
        with self._supervisor:
            self.kill()
            self._supervisor.communicate()

    def _read(self) -> str:
        return str(self._supervisor.stdout.readline()).strip() if self._supervisor.stdout else ""
