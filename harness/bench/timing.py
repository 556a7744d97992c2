"""Times each feature against a `ledgerhand demo` process, and the start of the demo and of `serve`."""

import time
from contextlib import closing
from dataclasses import dataclass
from datetime import date
from fnmatch import fnmatch
from pathlib import Path
from statistics import median, quantiles

import simplejson

from app.store import mirrors
from app.store.database import Database
from harness.bench.actions import ACTIONS, Action
from harness.bench.processes import COMPANY_FILE, Running, practising, running, serving
from harness.bench.sentences import INVOICE, Words
from harness.errors import BatteryError
from payload_builders.plan import Record

_RESTARTS = 3
_RUNS_FOR_MEMORY = 3


@dataclass(frozen=True)
class Timing:
    """In milliseconds. `unexpected` counts results of another kind than the feature's, whose times mean little."""

    name: str
    median: float
    p95: float
    outside_calls: float = 0
    unexpected: int = 0

    @staticmethod
    def of(name: str, seconds: list[float], calls: int = 0, unexpected: int = 0) -> "Timing":
        high = quantiles(seconds, n=20, method="inclusive")[-1] if len(seconds) > 1 else seconds[0]
        return Timing(name, 1000 * median(seconds), 1000 * high, calls / len(seconds), unexpected)


@dataclass(frozen=True)
class Measured:
    """Memory is what is resident after all the features. The demo's includes the practice company's."""

    timings: list[Timing]
    demo_megabytes: float
    service_megabytes: float


def measure(company: Record, today: date, folder: Path, runs: int, seed: int, only: str = "*") -> Measured:
    words, actions = Words(company, seed), [action for action in ACTIONS if fnmatch(action.name, only)]
    (folder / COMPANY_FILE).write_text(simplejson.dumps(company), encoding="utf-8")
    with running(folder, today) as demo:
        timings = [Timing.of("demo, first start to first card", [_to_first_card(demo, words)])]
        timings += [_timed(demo, action, words, runs) for action in actions]
        demo_megabytes = demo.megabytes
    restarts = []
    for _ in range(_RESTARTS):
        with running(folder, today) as demo:
            restarts.append(_to_first_card(demo, words))
    timings.append(Timing.of("demo, restart to first card", restarts))
    restarts = []
    with practising(folder, today) as sandbox_url:
        for _ in range(_RESTARTS):
            _outdate_mirror(folder, demo)
            with serving(folder, demo.ready, sandbox_url) as service:
                restarts.append(_to_first_card(service, words))
        with serving(folder, demo.ready, sandbox_url) as service:
            for action in actions:
                _timed(service, action, words, _RUNS_FOR_MEMORY)
            service_megabytes = service.megabytes
    timings.append(Timing.of("serve, restart to first card", restarts))
    return Measured(timings, demo_megabytes, service_megabytes)


def _to_first_card(service: Running, words: Words) -> float:
    if (reply := service.card(INVOICE.spoken(words)[0]))["kind"] != "card":
        raise BatteryError(f"The first message gave no card: {reply['text']}")
    return time.perf_counter() - service.started


def _outdate_mirror(folder: Path, demo: Running) -> None:
    """As after a real restart, the first message must ask QuickBooks what has changed."""
    with closing(Database.in_folder(folder / "data")) as database, database.writing() as db:
        mirrors.expire(db, demo.ready["companies"][0]["id"])


def _timed(demo: Running, action: Action, words: Words, runs: int) -> Timing:
    seconds, unexpected, calls = [], 0, 0
    for _ in range(min(runs, action.most_runs or runs)):
        steps = action.prepare(demo, words)
        calls -= demo.calls()
        for step in steps:
            started = time.perf_counter()
            is_expected = step()
            seconds.append(time.perf_counter() - started)
            unexpected += not is_expected
        calls += demo.calls()
    return Timing.of(action.name, seconds, calls, unexpected)
