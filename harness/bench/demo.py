"""A `ledgerhand demo` process to measure, with no model."""

import subprocess
import sys
import time
from collections.abc import Iterator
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
class Demo:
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

    def calls(self) -> int:
        """How many requests the practice company has served."""
        headers = {"Authorization": f"Bearer {self.ready['sandbox_token']}"}
        return len(self.http.get(f"{self.ready['sandbox_url']}/_sandbox/calls", headers=headers).json())


@contextmanager
def running(folder: Path, today: date) -> Iterator[Demo]:
    ready_file = folder / "ready.json"
    ready_file.unlink(missing_ok=True)
    options = {"--port": 0, "--data": folder / "data", "--today": today, "--model": "none"}
    options |= {"--company": folder / COMPANY_FILE, "--ready-file": ready_file}
    command = [LEDGERHAND, "demo", *(str(word) for option in options.items() for word in option)]
    with httpx2.Client(timeout=60, trust_env=False) as http:
        started = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                while not ready_file.exists():
                    if process.poll() is not None or time.perf_counter() - started > _START_SECONDS:
                        raise OSError("The demo didn't start. Run `ledgerhand demo` to see why.")
                    time.sleep(0.01)
                ready = simplejson.loads(ready_file.read_text(encoding="utf-8"))
                http.base_url = httpx2.URL(f"{ready['url']}/api/companies/{ready['companies'][0]['id']}/")
                http.headers["Authorization"] = f"Bearer {ready['token']}"
                yield Demo(ready, http, psutil.Process(process.pid), started)
            finally:
                process.terminate()
