"""The processes to measure, with no model: the demo, or the service and the practice company apart."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import httpx2
import psutil
import simplejson

from payload_builders.plan import Record

LEDGERHAND = str(Path(sys.executable).with_name("ledgerhand"))
COMPANY_FILE = "company.json"
_START_SECONDS = 300


@dataclass(frozen=True)
class Running:
    """`started` is the moment of its launch, by `time.perf_counter`."""

    ready: Record
    http: httpx2.Client
    process: psutil.Process
    started: float

    def post(self, path: str, **body: object) -> Record:
        return dict(self.http.post(path, json=body).raise_for_status().json())

    def say(self, text: str, thread: str | None = None) -> Record:
        return self.post("messages", text=text, thread=thread)

    def card(self, text: str) -> Record:
        return dict(self.say(text)["replies"][0])

    def confirm(self, card: Record) -> Record:
        return self.post(f"cards/{card['id']}/confirm", digest=card["digest"])

    @property
    def megabytes(self) -> float:
        return self.process.memory_info().rss / 2**20

    def calls(self) -> int:
        """How many requests the practice company has served."""
        headers = {"Authorization": f"Bearer {self.ready['sandbox_token']}"}
        return len(self.http.get(f"{self.ready['sandbox_url']}/_sandbox/calls", headers=headers).json())


@contextmanager
def running(folder: Path, today: date) -> Iterator[Running]:
    ready_file = folder / "ready.json"
    ready_file.unlink(missing_ok=True)
    options = ("--data", folder / "data", "--model", "none", "--ready-file", ready_file)
    with httpx2.Client(timeout=60, trust_env=False) as http:
        started = time.perf_counter()
        with _launched("demo", *_practice(folder, today), *options) as process:
            while not ready_file.exists():
                if process.poll() is not None or time.perf_counter() - started > _START_SECONDS:
                    raise OSError("The demo didn't start. Run `ledgerhand demo` to see why.")
                time.sleep(0.01)
            yield _reached(http, simplejson.loads(ready_file.read_text(encoding="utf-8")), process, started)


@contextmanager
def practising(folder: Path, today: date) -> Iterator[str]:
    """The practice company in a process of its own, as QuickBooks would be. Yields its address."""
    with _launched("sandbox", *_practice(folder, today)) as process:
        yield _address_from(process).partition("/v3/")[0]


@contextmanager
def serving(folder: Path, ready: Record, sandbox_url: str) -> Iterator[Running]:
    """`ledgerhand serve`, on the data of a demo that has stopped."""
    settings = {"DATA": str(folder / "data"), "QUICKBOOKS": sandbox_url, "PORT": "0", "MODEL": "none"}
    with httpx2.Client(timeout=60, trust_env=False) as http:
        started = time.perf_counter()
        with _launched("serve", settings=settings) as process:
            url = _address_from(process).replace("localhost", "127.0.0.1")
            yield _reached(http, ready | {"url": url, "sandbox_url": sandbox_url}, process, started)


def _practice(folder: Path, today: date) -> tuple[object, ...]:
    return "--port", 0, "--today", today, "--company", folder / COMPANY_FILE


@contextmanager
def _launched(*arguments: object, settings: Mapping[str, str] | None = None) -> Iterator["subprocess.Popen[str]"]:
    # A firm's own settings must never reach a benchmark, which writes.
    environment = {name: value for name, value in os.environ.items() if not name.upper().startswith("LEDGERHAND_")}
    environment |= {f"LEDGERHAND_{name}": value for name, value in (settings or {}).items()}
    command = [LEDGERHAND, *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment, text=True
    ) as one:
        try:
            yield one
        finally:
            one.terminate()
            one.communicate()


def _address_from(process: "subprocess.Popen[str]") -> str:
    if not (line := process.stdout and process.stdout.readline()):
        raise OSError(f"{process.args!r} didn't start. Run it to see why.")
    return line.split()[-1]


def _reached(http: httpx2.Client, ready: Record, process: "subprocess.Popen[str]", started: float) -> Running:
    http.base_url = httpx2.URL(f"{ready['url']}/api/companies/{ready['companies'][0]['id']}/")
    http.headers["Authorization"] = f"Bearer {ready['token']}"
    return Running(ready, http, psutil.Process(process.pid), started)
