"""Times each feature against a `ledgerhand demo` process."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from fnmatch import fnmatch
from pathlib import Path
from statistics import median, quantiles

import simplejson

from harness.bench.actions import ACTIONS, Action
from harness.bench.demo import COMPANY_FILE, Demo, running
from harness.bench.sentences import INVOICE, Words
from payload_builders.plan import Record

_RESTARTS = 3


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
    """`megabytes` is the demo's resident memory after all the features, the practice company's included."""

    timings: list[Timing]
    megabytes: float


def measure(company: Record, today: date, folder: Path, runs: int, seed: int, only: str = "*") -> Measured:
    words = Words(company, seed)
    (folder / COMPANY_FILE).write_text(simplejson.dumps(company), encoding="utf-8")
    with running(folder, today) as demo:
        timings = [_to_first_card("first start to first card", iter([demo]), words)]
        timings += [_timed(demo, action, words, runs) for action in ACTIONS if fnmatch(action.name, only)]
        megabytes = demo.process.memory_info().rss / 2**20
    timings.append(_to_first_card("restart to first card", _restarts(folder, today), words))
    return Measured(timings, megabytes)


def _restarts(folder: Path, today: date) -> Iterator[Demo]:
    for _ in range(_RESTARTS):
        with running(folder, today) as demo:
            yield demo


def _to_first_card(name: str, demos: Iterator[Demo], words: Words) -> Timing:
    seconds, unexpected = [], 0
    for demo in demos:
        unexpected += demo.card(INVOICE.spoken(words)[0])["kind"] != "card"
        seconds.append(time.perf_counter() - demo.started)
    return Timing.of(name, seconds, unexpected=unexpected)


def _timed(demo: Demo, action: Action, words: Words, runs: int) -> Timing:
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
