"""The `ledgerhand-eval` command."""

import sys
import traceback

import typer

from harness.bench import bench
from harness.cli.live import clean, probe
from harness.cli.run import run
from harness.cli.saved import export, list_scenarios, regrade
from harness.errors import BatteryError
from harness.faults.command import faults
from harness.load.command import load
from harness.reports.summary import INCOMPLETE

cli = typer.Typer(
    help="Replays messy requests through the real agent, and grades every model on its worst run.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (run, regrade, export, probe, clean, bench, faults, load):
    cli.command()(command)
cli.command("list")(list_scenarios)


def main() -> None:
    try:
        cli(prog_name="ledgerhand-eval")
    except (BatteryError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(INCOMPLETE)
    except Exception:
        # Python's own status for a crash is the one that means a silent wrong.
        traceback.print_exc()
        sys.exit(INCOMPLETE)
