"""Times each feature against a `ledgerhand demo` process, through HTTP and through the command line."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from statistics import median, quantiles

import httpx2
import simplejson

from harness.bench.sentences import FEATURES, INVOICE, Feature, Words
from payload_builders.plan import Record

_LEDGERHAND = str(Path(sys.executable).with_name("ledgerhand"))
_START_SECONDS = 300
_COMMAND_RUNS = 5


@dataclass(frozen=True)
class Timing:
    """In milliseconds. `unexpected` counts replies of another kind than the feature's, whose times mean little."""

    name: str
    median: float
    p95: float
    quickbooks_calls: float = 0
    unexpected: int = 0

    @staticmethod
    def of(name: str, seconds: list[float], calls: int = 0, unexpected: int = 0) -> "Timing":
        high = quantiles(seconds, n=20, method="inclusive")[-1] if len(seconds) > 1 else seconds[0]
        return Timing(name, 1000 * median(seconds), 1000 * high, calls / len(seconds), unexpected)


@dataclass(frozen=True)
class Running:
    ready: Record
    http: httpx2.Client
    seconds_to_start: float

    def say(self, text: str, thread: str | None = None) -> Record:
        return dict(self.http.post("messages", json={"text": text, "thread": thread}).raise_for_status().json())

    def calls(self) -> int:
        headers = {"Authorization": f"Bearer {self.ready['sandbox_token']}"}
        return len(self.http.get(f"{self.ready['sandbox_url']}/_sandbox/calls", headers=headers).json())


def measure(company: Record, today: date, folder: Path, runs: int, seed: int) -> Iterator[Timing]:
    words = Words(company, seed)
    (folder / "company.json").write_text(simplejson.dumps(company), encoding="utf-8")
    with _demo(folder, today) as demo:
        yield Timing.of("first start", [demo.seconds_to_start])
        yield from (_time_feature(demo, feature, words, runs) for feature in FEATURES)
        yield _time_confirming(demo, words, runs)
        ask = ["ask", "--json", "--url", demo.ready["url"]]
        yield _time_command("ledgerhand ask", [[*ask, *INVOICE.spoken(words)] for _ in range(_COMMAND_RUNS)], demo)
        yield _time_command("ledgerhand --help", [["--help"]] * _COMMAND_RUNS, demo)
    with _demo(folder, today) as demo:
        yield Timing.of("restart", [demo.seconds_to_start])


@contextmanager
def _demo(folder: Path, today: date) -> Iterator[Running]:
    ready_file = folder / "ready.json"
    ready_file.unlink(missing_ok=True)
    options = {"--port": 0, "--data": folder / "data", "--today": today, "--model": "none"}
    options |= {"--company": folder / "company.json", "--ready-file": ready_file}
    started = time.perf_counter()
    command = [_LEDGERHAND, "demo", *(str(word) for option in options.items() for word in option)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            while not ready_file.exists():
                if process.poll() is not None or time.perf_counter() - started > _START_SECONDS:
                    raise OSError("The demo didn't start. Run `ledgerhand demo` to see why.")
                time.sleep(0.02)
            ready = simplejson.loads(ready_file.read_text(encoding="utf-8"))
            url = f"{ready['url']}/api/companies/{ready['companies'][0]['id']}"
            headers = {"Authorization": f"Bearer {ready['token']}"}
            with httpx2.Client(base_url=url, headers=headers, timeout=60, trust_env=False) as http:
                yield Running(ready, http, time.perf_counter() - started)
        finally:
            process.terminate()


def _time_feature(demo: Running, feature: Feature, words: Words, runs: int) -> Timing:
    seconds, unexpected, calls = [], 0, demo.calls()
    for _ in range(runs):
        *earlier, last = feature.spoken(words)
        thread = None
        for text in earlier:
            thread = demo.say(text, thread)["thread"]
        started = time.perf_counter()
        replies = demo.say(last, thread)["replies"]
        seconds.append(time.perf_counter() - started)
        unexpected += any(reply["kind"] != feature.kind for reply in replies)
    return Timing.of(feature.name, seconds, demo.calls() - calls, unexpected)


def _time_confirming(demo: Running, words: Words, runs: int) -> Timing:
    seconds, unexpected, calls = [], 0, demo.calls()
    for _ in range(runs):
        card = demo.say(INVOICE.spoken(words)[0])["replies"][0]
        started = time.perf_counter()
        response = demo.http.post(f"cards/{card.get('id')}/confirm", json={"digest": card.get("digest")})
        seconds.append(time.perf_counter() - started)
        unexpected += response.json().get("status") != "posted"
    return Timing.of("confirm, post and read back", seconds, demo.calls() - calls, unexpected)


def _time_command(name: str, commands: list[list[str]], demo: Running) -> Timing:
    seconds, unexpected = [], 0
    environment = os.environ | {"LEDGERHAND_TOKEN": demo.ready["token"]}
    for arguments in commands:
        started = time.perf_counter()
        done = subprocess.run(
            [_LEDGERHAND, *arguments], capture_output=True, check=False, env=environment, stdin=subprocess.DEVNULL
        )
        seconds.append(time.perf_counter() - started)
        unexpected += done.returncode != 0
    return Timing.of(name, seconds, unexpected=unexpected)
