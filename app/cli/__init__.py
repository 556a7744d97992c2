"""The `ledgerhand` command. Each command imports what it needs when it runs, which keeps `--help` quick."""

import typer

from app.cli.ask import ask
from app.cli.demo import demo
from app.cli.sandbox import sandbox
from app.cli.serve import serve
from app.cli.statement import statement
from app.cli.upkeep import backup, doctor, reset_password, restore

cli = typer.Typer(
    help="A bookkeeping agent for QuickBooks Online: type shorthand, review a card, confirm.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for command in (demo, serve, sandbox, ask, doctor, backup, restore, reset_password):
    cli.command()(command)
cli.add_typer(statement, name="statement")


def main() -> None:
    cli(prog_name="ledgerhand")
