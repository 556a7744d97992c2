"""`ledgerhand ask`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from app.cli.lifetime import SERVICE_FILE, fail
from app.cli.options import app_folder


def ask(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="What to record, or a question about the books.")],
    url: Annotated[
        str | None, typer.Option(envvar="LEDGERHAND_URL", help="The service. By default, the one running here.")
    ] = None,
    token: Annotated[str | None, typer.Option(envvar="LEDGERHAND_TOKEN", help="A bearer token for it.")] = None,
    company: Annotated[str | None, typer.Option(help="Its ID or name. Needed if there are several.")] = None,
    thread: Annotated[str | None, typer.Option(help="Continue this thread, such as to answer its question.")] = None,
    file: Annotated[
        list[Path] | None, typer.Option(exists=True, dir_okay=False, help="A file to attach. Repeats.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the service's reply as it is; confirm nothing.")
    ] = False,
    csv: Annotated[
        Path | None, typer.Option(dir_okay=False, help="Save all the rows of the answer's longest table here.")
    ] = None,
) -> None:
    """Send one message to a running service, review the card, and confirm it if you wish."""
    from app.cli.asking.dialogue import Dialogue
    from app.cli.asking.remote import Remote, RemoteError, locate

    try:
        with Remote(*locate(url, token, app_folder() / SERVICE_FILE)) as remote:
            remote.choose_company(company)
            for path in file or ():
                remote.attach(path)
            is_attended = sys.stdin.isatty() and sys.stdout.isatty()
            dialogue = Dialogue(remote, thread, is_attended=is_attended)
            went_well = dialogue.relay(text) if as_json else dialogue.hold(text)
            if csv:
                dialogue.save_table(csv)
    except RemoteError as error:
        fail(str(error))
    if not went_well:
        raise typer.Exit(1)
