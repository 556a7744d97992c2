"""The commands that look after a service. They read the same variables as `ledgerhand serve`."""

from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer

from app.cli.asking.text import printable
from app.cli.lifetime import explaining, fail


def doctor() -> None:
    """Check the configuration, the database and each company's connection. Exits with 1 if there is a problem."""
    from app.cli import configured
    from app.service import Service
    from app.watching.doctor import examine

    settings, levels = configured.settings_or_fail(), set()
    with (
        explaining(),
        configured.existing_database(settings) as database,
        closing(Service(database, intuit=configured.intuit_of(settings))) as service,
    ):
        for finding in examine(settings, service):
            levels.add(finding.level)
            typer.echo(printable(f"{finding.level:8} {finding.subject}: {finding.text}"))
    if "problem" in levels:
        raise typer.Exit(1)


def backup(file: Annotated[Path, typer.Argument(help="A new file.")]) -> None:
    """Copy the database to a file, while the service runs."""
    from app.cli import configured
    from app.store.backups import back_up

    with explaining(), configured.existing_database(configured.settings_or_fail()) as database:
        try:
            counts = back_up(database, file)
        except OSError as error:
            fail(f"Can't write {file}: {error.strerror}. Choose another place.")
    typer.echo(f"Saved {_tally(counts)} to {file}. Keep the secret key too: the backup doesn't hold it.")


def restore(file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="What `backup` made.")]) -> None:
    """Fill an empty database from a backup. Stop the service first."""
    from app.cli import configured
    from app.data_folder import claimed
    from app.store import backups

    settings = configured.settings_or_fail()
    with explaining(), ExitStack() as stack:
        if not settings.database_url:
            stack.enter_context(claimed(configured.folder_of(settings)))
        counts = backups.restore(file, stack.enter_context(closing(configured.open_database(settings))))
    typer.echo(f"Restored {_tally(counts)}. Everyone signs in again, and API tokens must be made anew.")
    typer.echo("Open cards may have been posted after the backup, and now say so. Run `ledgerhand doctor` next.")


def reset_password(email: str) -> None:
    """Print a link with which a person chooses a new password, for when no firm admin can make one."""
    from app.cli import configured
    from app.firm import staff
    from app.store import people

    settings = configured.settings_or_fail()
    with explaining(), configured.existing_database(settings) as database, database.writing() as db:
        if not (person := people.by_email(db, email.strip().casefold())):
            fail(f"Nobody has the address {printable(email)}.")
        secret = staff.invite(db, person)
    typer.echo(staff.join_link(settings.url or f"http://localhost:{settings.port}", secret))


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{table}: {counts[table]:,}" for table in ("companies", "people", "cards", "activity"))
