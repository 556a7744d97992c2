"""Options that several commands take."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any

import typer

Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The port to listen on; 0 picks a free one.")]
Today = Annotated[
    datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="Treat this day as today.")
]
CompanyFiles = Annotated[
    list[Path] | None,
    typer.Option("--company", metavar="FILE", help="A company file, in place of the built-in company. Repeats."),
]


def app_folder() -> Path:
    return Path(typer.get_app_dir("ledgerhand"))


def calendar(today: datetime | None) -> Callable[[], date]:
    return today.date if today else date.today


def practice_companies(files: Sequence[Path] | None, today: date) -> list[dict[str, Any]]:
    from connectors.sandbox import builtin_company, load_company_file

    return [load_company_file(path) for path in files] if files else [builtin_company(today)]
