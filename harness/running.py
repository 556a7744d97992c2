"""Shares the runs among processes, each of which keeps its own rigs."""

import multiprocessing
import queue
import signal
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from threading import Event
from typing import NamedTuple

from harness.contestants.entrants import Entrant
from harness.library import company_at
from harness.playing import play
from harness.rigs.practice import PracticeRig
from harness.rigs.rig import Rig
from harness.scenario import Scenario
from harness.transcript import Transcript

_GLANCE_SECONDS = 0.1


class Task(NamedTuple):
    entrant: Entrant
    scenario: Scenario
    run: int

    @property
    def key(self) -> tuple[str, str, int]:
        return self.entrant.name, self.scenario.id, self.run


def practice_rig(scenario: Scenario) -> Rig:
    return PracticeRig(company_at(scenario.company), scenario.today)


def in_turn(tasks: Iterable[Task], open_rig: Callable[[Scenario], Rig] = practice_rig) -> Generator[Transcript]:
    rigs: dict[str, Rig] = {}
    try:
        for entrant, scenario, run in tasks:
            if scenario.company not in rigs:
                rigs[scenario.company] = open_rig(scenario)
            transcript = play(rigs[scenario.company], entrant, scenario, run)
            if rigs[scenario.company].is_spent:
                rigs.pop(scenario.company).close()
            yield transcript
    finally:
        for rig in rigs.values():
            rig.close()


def at_once(tasks: Sequence[Task], jobs: int, stop: Event) -> Generator[Transcript]:
    """Once `stop` is set, no run starts, and those under way still arrive."""
    spawning = multiprocessing.get_context("spawn")
    with spawning.Manager() as manager, ProcessPoolExecutor(jobs, spawning) as pool:
        waiting: queue.Queue[Task | None] = manager.Queue()
        finished: queue.Queue[Transcript] = manager.Queue()
        workers = [pool.submit(_work, waiting, finished) for _ in range(jobs)]
        remaining, under_way = list(reversed(tasks)), 0
        try:
            while under_way or (remaining and not stop.is_set()):
                while remaining and under_way < jobs and not stop.is_set():
                    waiting.put(remaining.pop())
                    under_way += 1
                try:
                    transcript = finished.get(timeout=_GLANCE_SECONDS)
                except queue.Empty:
                    for worker in workers:
                        if worker.done():
                            worker.result()
                else:
                    under_way -= 1
                    yield transcript
        finally:
            for _ in workers:
                waiting.put(None)


def _work(waiting: "queue.Queue[Task | None]", finished: "queue.Queue[Transcript]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for transcript in in_turn(iter(waiting.get, None)):
        finished.put(transcript)
