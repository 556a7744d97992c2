"""What the benchmarks of long imports share: a demo to talk to, a stopwatch, and a fresh process for each run."""

import resource
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from datetime import date
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2

from app.demo import run_demo
from payload_builders.plan import Record

TODAY = date(2026, 6, 15)


@contextmanager
def talking_to(company: Record) -> Iterator[httpx2.Client]:
    with TemporaryDirectory() as folder, run_demo([company], Path(folder), today=lambda: TODAY) as demo:
        url = f"{demo.ready['url']}/api/companies/{demo.ready['companies'][0]['id']}"
        headers = {"Authorization": f"Bearer {demo.ready['token']}"}
        with httpx2.Client(base_url=url, headers=headers, timeout=900, trust_env=False) as http:
            yield http


def timed_message(http: httpx2.Client, **message: object) -> tuple[list[Record], str]:
    """The replies, and what they cost. That includes the stand-ins' own work, so it is an upper bound."""
    memory, wall, cpu = _peak_megabytes(), time.perf_counter(), time.process_time()
    response = http.post("messages", json=message)
    wall, cpu, memory = time.perf_counter() - wall, time.process_time() - cpu, _peak_megabytes() - memory
    return response.json()["replies"], f"{wall:6.2f} s  {cpu:6.2f} CPU s  {memory:5.0f} MB more"


def print_each(measure: Callable[[str, int], str], kinds: Iterable[str], usual_sizes: Iterable[int]) -> None:
    # A process for each, since peak memory never falls.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for size in map(int, sys.argv[1:]) if sys.argv[1:] else usual_sizes:
            for kind in kinds:
                print(pool.submit(measure, kind, size).result(), flush=True)


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
