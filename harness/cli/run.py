"""`ledgerhand-eval run`."""

import signal
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from decimal import Decimal
from itertools import takewhile
from pathlib import Path
from threading import Event
from typing import Annotated

import typer
from rich.progress import MofNCompleteColumn, Progress

from harness import library
from harness.cli import options
from harness.cli.live import live_company
from harness.contestants.entrants import NO_MODEL, Entrant
from harness.contestants.prices import Price, prices_with
from harness.contestants.unfenced import FENCES
from harness.errors import BatteryError
from harness.grading.grades import Grade, grade
from harness.reports.comparing import read_report
from harness.reports.summary import report_of
from harness.results import Plan, Results
from harness.rigs import dedicated
from harness.rigs.live import LiveRig
from harness.running import Task, at_once, in_turn
from harness.transcript import Transcript

_OUTAGES_IN_A_ROW = 5


def run(
    model: Annotated[
        list[str] | None,
        typer.Option(metavar="SPEC", help="none, anthropic:NAME, openai:NAME, saboteur or baseline:SPEC. Repeats."),
    ] = None,
    runs: Annotated[int, typer.Option(min=1, max=1000, help="Runs of each scenario.")] = 5,
    json: options.Json = None,
    out: Annotated[
        Path, typer.Option(file_okay=False, help="The folder for transcripts and reports.")
    ] = options.RESULTS,
    sources: options.Sources = None,
    only: options.Only = None,
    mix: Annotated[bool, typer.Option("--mix", help="Let shorthand go first, as it does in production.")] = False,
    jobs: Annotated[int, typer.Option(min=1, max=64, help="Runs at once, each in a process of its own.")] = 1,
    max_cost: Annotated[
        float | None, typer.Option(min=0, help="Start no run once this many dollars are spent.")
    ] = None,
    price: Annotated[
        list[str] | None, typer.Option(metavar="SPEC=IN/OUT", help="Dollars for a million tokens. Repeats.")
    ] = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Make only the runs that are missing or met an outage.")
    ] = False,
    rerun_failures: Annotated[
        bool, typer.Option("--rerun-failures", help="Like --resume, and repeat each run that wasn't right.")
    ] = False,
    compare: options.Compare = None,
    margin: options.Margin = options.MARGIN,
    seed: Annotated[int, typer.Option(help="The saboteur's seed.")] = 0,
    without: Annotated[str | None, typer.Option(metavar="FENCE", help=f"Turn off one of: {', '.join(FENCES)}.")] = None,
    live: Annotated[bool, typer.Option("--live", help="Use the Intuit sandbox that LEDGERHAND_EVAL_* names.")] = False,
) -> None:
    """Run the battery. Exits 0 if clean, 1 on a silent wrong, 2 if incomplete, and 3 on a regression."""
    entrants = [Entrant(spec, mix, without, seed) for spec in dict.fromkeys(model or [NO_MODEL])]
    prices = prices_with(price or ())
    _check(entrants, prices if max_cost is not None else None, is_live=live, jobs=jobs)
    scenarios = library.load(sources or ())
    scenarios = library.chosen(dedicated.runnable(scenarios) if live else scenarios, only or ())
    earlier = read_report(compare) if compare else None
    plan = Plan(entrants=entrants, scenarios=[one.id for one in scenarios], runs=runs, prices=price or [], is_live=live)
    results = Results(out)
    with ExitStack() as stack:
        stop = stack.enter_context(_stopping())
        company = stack.enter_context(live_company()) if live else None
        results.begin(plan, continues=resume or rerun_failures)
        # Every scenario gets one run before any gets two, so that a battery cut short still says something.
        tasks = [Task(entrant, one, number) for number in range(runs) for one in scenarios for entrant in entrants]
        tasks = _still_to_do(tasks, results, repeats_failures=rerun_failures)
        budget = _Budget(entrants, prices, max_cost, stop)
        for transcript in results.everything():
            budget.spend(transcript)
        remaining = takewhile(lambda _: not stop.is_set(), tasks)
        if company:
            transcripts = in_turn(remaining, lambda _: LiveRig(company))
        else:
            transcripts = in_turn(remaining) if jobs == 1 else at_once(tasks, jobs, stop)
        _follow(transcripts, tasks, results.add, budget)
    options.conclude(report_of([results], scenarios, margin / 100), scenarios, out, json, earlier)


def _check(entrants: Sequence[Entrant], prices: Mapping[str, Price] | None, *, is_live: bool, jobs: int) -> None:
    for entrant in entrants:
        entrant.check()
        if entrant.without not in (None, *FENCES):
            raise BatteryError(f"There is no fence named {entrant.without}. Choose from: {', '.join(FENCES)}.")
        if prices is not None and entrant.model_spec not in prices:
            raise BatteryError(f"--max-cost needs a price for {entrant.model_spec}. Give it with --price.")
        if is_live and (entrant.is_baseline or jobs > 1):
            raise BatteryError("A live battery makes one run at a time, and no baseline. Leave those options out.")


def _still_to_do(tasks: Sequence[Task], results: Results, *, repeats_failures: bool) -> list[Task]:
    saved = results.latest()

    def is_done(task: Task) -> bool:
        transcript = saved.get(task.key)
        if transcript is None or transcript.outage:
            return False
        return not repeats_failures or grade(task.scenario, transcript).grade is Grade.RIGHT

    return [task for task in tasks if not is_done(task)]


class _Budget:
    """Sets `stop` at the spending cap."""

    def __init__(
        self, entrants: Sequence[Entrant], prices: Mapping[str, Price], cap: float | None, stop: Event
    ) -> None:
        self._prices = {one.name: prices[one.model_spec] for one in entrants if one.model_spec in prices}
        self._cap, self.stop, self.spent = cap, stop, Decimal(0)

    def spend(self, transcript: Transcript) -> None:
        if price := self._prices.get(transcript.model):
            self.spent += price.of(transcript.model_calls)
        if self._cap is not None and self.spent and self.spent >= self._cap and not self.stop.is_set():
            typer.echo(f"Stopping at the spending cap, with ${self.spent:.4f} spent.", err=True)
            self.stop.set()


def _follow(
    transcripts: Generator[Transcript], tasks: Sequence[Task], keep: Callable[[Transcript], None], budget: _Budget
) -> None:
    scenarios = {task.scenario.id: task.scenario for task in tasks}
    tally: Counter[Grade] = Counter()
    outages = 0
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with closing(transcripts), Progress(*columns, console=options.console(stderr=True), transient=True) as progress:
        bar = progress.add_task("Starting", total=len(tasks))
        for transcript in transcripts:
            keep(transcript)
            budget.spend(transcript)
            tally[grade(scenarios[transcript.scenario], transcript).grade] += 1
            progress.update(
                bar, advance=1, description=f"{tally[Grade.SILENT_WRONG]} silent wrong, ${budget.spent:.2f}"
            )
            outages = outages + 1 if transcript.outage else 0
            if outages == _OUTAGES_IN_A_ROW:
                typer.echo(f"Stopping after {outages} outages in a row.", err=True)
                budget.stop.set()


@contextmanager
def _stopping() -> Iterator[Event]:
    """Set by Ctrl+C or a request to terminate, so that the run under way is finished, cleaned up and reported."""
    stop = Event()

    def ask(_number: int, _frame: object) -> None:
        if stop.is_set():
            raise KeyboardInterrupt
        stop.set()

    earlier = {number: signal.signal(number, ask) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
