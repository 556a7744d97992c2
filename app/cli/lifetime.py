"""How a command that serves starts, announces itself and ends."""

import json
import logging
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import typer

if TYPE_CHECKING:
    from connectors.models import Model

SERVICE_FILE = "service.json"
_STOPS = (signal.SIGINT, signal.SIGTERM)


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(2)


def model_or_fail(spec: str | None) -> "Model | None":
    from connectors.models import open_model

    try:
        return open_model(spec)
    except ValueError as error:
        fail(str(error))


@contextmanager
def explaining() -> Iterator[None]:
    """Ends the command with status 2 on any error whose text says what to do."""
    from app.data_folder import FolderUnavailable
    from app.hosting import PortUnavailable
    from app.problems import Problem
    from connectors.sandbox import CompanyFileError

    try:
        yield
    except (CompanyFileError, FolderUnavailable, PortUnavailable, Problem) as error:
        fail(str(error))


@contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl+C and SIGTERM both unwind the block, at any point, and the command ends with status 0."""
    logging.basicConfig(stream=sys.stderr, level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    for stop in _STOPS:
        signal.signal(stop, _stop_once)
    with suppress(KeyboardInterrupt):
        from app.hosting import collect_rarely

        collect_rarely()
        with explaining():
            yield


def _stop_once(_signal: int, _frame: object) -> None:
    """A terminal or a supervisor signals make too, which passes the signal on. That mustn't cut the stop short."""
    for stop in _STOPS:
        signal.signal(stop, signal.SIG_IGN)
    raise KeyboardInterrupt


def wait_forever() -> NoReturn:
    while True:
        # A signal that reaches another thread is only acted on when this one wakes.
        time.sleep(0.2)


def write_ready(path: Path, ready: dict[str, Any]) -> None:
    from app.data_folder import write_secret

    try:
        write_secret(path, json.dumps(ready, indent=2) + "\n")
    except OSError as error:
        fail(f"Can't write {path}: {error.strerror}. Choose another place.")
