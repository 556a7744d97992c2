"""`ledgerhand serve`."""

import logging
from contextlib import ExitStack, closing

import typer

from app.cli.lifetime import model_or_fail, until_stopped, wait_forever

# Together they stay under the 30 seconds that container platforms usually allow.
_REQUEST_GRACE_SECONDS = 10
_POSTING_GRACE_SECONDS = 15

log = logging.getLogger(__name__)


def serve() -> None:
    """Serve a firm and its QuickBooks companies, configured by LEDGERHAND_* variables."""
    with until_stopped(), ExitStack() as stack:
        from app.api import create_api
        from app.cli import configured
        from app.data_folder import claimed
        from app.firm import accounts, staff
        from app.hosting import listening, serving
        from app.service import Service
        from app.settings import revealed
        from app.watching import doctor, logs

        settings = configured.settings_or_fail()
        model = model_or_fail(settings.model)
        logs.log_as_json(settings.log_level)
        listener = stack.enter_context(listening(settings.port, settings.host))
        if not settings.database_url:
            stack.enter_context(claimed(configured.folder_of(settings)))
        database = stack.enter_context(closing(configured.open_database(settings)))
        with database.reading() as db:
            if not (database.is_sqlite or doctor.is_row_security_on(db)):
                log.warning(doctor.NO_ROW_SECURITY)
        intuit = configured.intuit_of(settings)
        service = stack.enter_context(
            Service(
                database,
                intuit=intuit,
                model=model,
                grace_seconds=_POSTING_GRACE_SECONDS,
                folder=configured.folder_of(settings),
            )
        )
        service.warm_later([company.id for company in service.listed() if company.sealed_grant])
        api = create_api(service, url=settings.url, metrics_token=revealed(settings.metrics_token))
        local = stack.enter_context(serving(api, listener, grace_seconds=_REQUEST_GRACE_SECONDS))
        stack.callback(log.info, "Stopping: finishing the requests and cards in hand.")
        # Intuit's development keys accept localhost, and not its number.
        url = settings.url or local.replace("//127.0.0.1:", "//localhost:")
        typer.echo(f"Serving at {url}")
        if secret := accounts.setup_secret(database):
            typer.echo(f"Create the first admin: {staff.join_link(url, secret)}")
        wait_forever()
