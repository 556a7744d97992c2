"""`ledgerhand-eval faults`."""

import logging
from typing import Annotated

import typer

Postgres = Annotated[
    str | None,
    typer.Option(metavar="URL", help="Use two replicas on this server, in a schema of their own. By default, SQLite."),
]


def faults(
    cards: Annotated[int, typer.Option(min=1, max=100_000)] = 1000,
    kills: Annotated[int, typer.Option(min=0)] = 60,
    seed: Annotated[int, typer.Option(help="Fixes the cards and the dice. Thread timing still varies.")] = 1,
    companies: Annotated[int, typer.Option(min=1, max=100)] = 8,
    postgres: Postgres = None,
) -> None:
    """Confirm cards while the service is killed and QuickBooks misbehaves. Exits 1 unless each write landed once."""
    from harness.faults.replicas import explaining
    from harness.faults.run import run_faults

    # The practice company's server would report each reply that is lost on purpose.
    logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
    with explaining():
        result = run_faults(cards=cards, kills=kills, seed=seed, companies=companies, server_url=postgres)
    where = "two replicas over PostgreSQL" if postgres else "one replica over SQLite"
    typer.echo(
        f"{result.cards:,} cards, {result.writes:,} writes, {result.kills} kills, {where}, {result.seconds:.0f} s"
    )
    for name, count in result.met.items():
        typer.echo(f"{count:7,}  {name}")
    typer.echo("\n".join(result.problems) or "Every write is in the ledger exactly once, and nothing else is.")
    if result.problems:
        raise typer.Exit(1)
