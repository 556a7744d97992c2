"""`ledgerhand sandbox`."""

import typer

from app.cli.lifetime import until_stopped, wait_forever
from app.cli.options import CompanyFiles, Port, Today, calendar, practice_companies


def sandbox(port: Port = 8100, company: CompanyFiles = None, today: Today = None) -> None:
    """Serve the practice company alone: a local stand-in for QuickBooks, which forgets all when it stops."""
    with until_stopped():
        from app.hosting import listening, serving
        from connectors.sandbox import TOKEN, create_app

        clock = calendar(today)
        companies = practice_companies(company, clock())
        with listening(port) as listener, serving(create_app(companies, today=clock), listener) as url:
            for info in (one["CompanyInfo"] for one in companies):
                typer.echo(f"{info.get('CompanyName')}: {url}/v3/company/{info['Id']}")
            typer.echo(f"Bearer token: {TOKEN}")
            wait_forever()
