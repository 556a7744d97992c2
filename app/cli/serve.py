"""`ledgerhand serve`."""

from contextlib import closing
from datetime import date

import typer

from app.cli.lifetime import SERVICE_FILE, fail, model_or_fail, until_stopped, wait_forever, write_ready
from app.cli.options import app_folder


def serve() -> None:
    """Serve a QuickBooks company, configured by LEDGERHAND_* variables."""
    with until_stopped():
        from app.api import create_api
        from app.connection import connect
        from app.data_folder import claimed
        from app.hosting import listening, serving
        from app.service import Service
        from app.settings import read_settings
        from app.store.database import Database

        try:
            settings = read_settings()
        except ValueError as error:
            fail(str(error))
        model = model_or_fail(settings.model)
        with (
            listening(settings.port, settings.host) as listener,
            claimed(settings.data or app_folder()) as folder,
            closing(Database.in_folder(folder)) as database,
            closing(connect(settings, folder)) as quickbooks,
            Service(database, {settings.realm: quickbooks}, today=date.today, model=model) as service,
            serving(create_api(service), listener) as url,
        ):
            ready = service.invitation(url)
            typer.echo(f"Serving {ready['companies'][0]['name']} from {settings.base_url}")
            typer.echo(f"Sign in: {url}/signin?token={service.issue('link')}")
            write_ready(folder / SERVICE_FILE, ready)
            wait_forever()
