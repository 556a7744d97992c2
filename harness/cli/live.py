"""The commands that need a real sandbox: `probe` and `clean`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import typer
from rich.table import Table

from connectors.quickbooks import QuickBooksError
from harness import probing
from harness.cli.options import console
from harness.errors import BatteryError
from harness.rigs import dedicated
from harness.rigs.ledger import Ledger, LedgerError
from harness.rigs.live import LiveCompany, connect


def probe() -> None:
    """Check the practice company's assumptions against an Intuit sandbox. Exits 1 if any differs."""
    with live_company() as company, _ledger(company) as ledger:
        findings = probing.compare(ledger)
    differing = [one for one in findings if one.real != one.practice]
    table = Table("Assumption", "Practice company", "This sandbox", show_lines=True)
    for finding in differing:
        table.add_row(*finding)
    if differing:
        console().print(table)
    typer.echo(f"{len(differing)} of {len(findings)} assumptions differ. Not probed: {probing.NOT_PROBED}")
    raise typer.Exit(bool(differing))


def clean() -> None:
    """Remove what a live battery left in the Intuit sandbox when it was killed."""
    with _ledger(connect()) as ledger:
        _tidy(ledger)


@contextmanager
def live_company() -> Iterator[LiveCompany]:
    """With its test records. It is swept first as well as last, in case an earlier battery was killed."""
    company = connect()
    with _ledger(company) as ledger:
        dedicated.sweep(ledger)
        try:
            dedicated.create(ledger)
            yield company
        finally:
            _tidy(ledger)


def _tidy(ledger: Ledger) -> None:
    left = [*dedicated.sweep(ledger), *dedicated.retire(ledger)]
    typer.echo("\n  ".join(["Left in the company:", *(left or ["nothing"])]), err=True)


@contextmanager
def _ledger(company: LiveCompany) -> Iterator[Ledger]:
    try:
        with closing(Ledger(company.base_url, company.realm, company.tokens)) as ledger:
            yield ledger
    except (*LedgerError, QuickBooksError) as error:
        raise BatteryError(
            f"The sandbox company failed: {' '.join(str(error).split())}\nRecords whose names end in "
            f"{dedicated.MARKER} may be left. Once it answers, run `ledgerhand-eval clean`."
        ) from None
