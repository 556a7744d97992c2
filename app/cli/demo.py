"""`ledgerhand demo`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.lifetime import SERVICE_FILE, model_or_fail, until_stopped, wait_forever, write_ready
from app.cli.options import CompanyFiles, Port, Today, app_folder, calendar, practice_companies


def demo(
    port: Port = 8000,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to keep its state. By default, your own data folder.")
    ] = None,
    today: Today = None,
    model: Annotated[
        str | None,
        typer.Option(metavar="SPEC", help="none, anthropic:NAME or openai:NAME. By default, Claude if a key is set."),
    ] = None,
    company: CompanyFiles = None,
    ready_file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Once it serves, write its address and a token here.")
    ] = None,
) -> None:
    """Try Ledgerhand on a practice company, with no key or account."""
    with until_stopped():
        from app.demo import run_demo

        reader, clock = model_or_fail(model), calendar(today)
        folder = data or app_folder() / "demo"
        with run_demo(practice_companies(company, clock()), folder, today=clock, model=reader, port=port) as running:
            ready = running.ready
            typer.echo(f"Practice books: {', '.join(one['name'] for one in ready['companies'])}, kept in {folder}")
            typer.echo(f"Messages are read by shorthand{f', then by {reader.name}' if reader else ' alone'}.")
            typer.echo(f"Sign in: {running.link}")
            if not data:
                write_ready(app_folder() / SERVICE_FILE, ready)
            if ready_file:
                write_ready(ready_file, ready)
            wait_forever()
