"""`ledgerhand statement read`."""

import json
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from payload_builders.statements.statement import Reading

statement = typer.Typer(help="Work with bank and card statements.", no_args_is_help=True, rich_markup_mode=None)

Order = StrEnum("Order", ["mdy", "dmy"])
Sign = StrEnum("Sign", ["in", "out"])
Mark = StrEnum("Mark", ["point", "comma"])
AccountKind = StrEnum("AccountKind", ["bank", "card"])
_UNDATED = "No date settles the day/month order, so the dates are left out. Give --dates mdy or --dates dmy."


@statement.command()
def read(
    file: Annotated[Path, typer.Argument(help="OFX, QFX, QBO, CSV, XLSX or a text PDF.", exists=True, dir_okay=False)],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every row.")] = False,
    dates: Annotated[Order | None, typer.Option(help="Month first or day first.")] = None,
    sign: Annotated[Sign | None, typer.Option(help="Whether a positive amount is money in or out.")] = None,
    decimal: Annotated[Mark | None, typer.Option(help="The decimal mark.")] = None,
    columns: Annotated[str | None, typer.Option(help="With no headings, such as date=1,text=2,amount=3.")] = None,
    part: Annotated[int | None, typer.Option(help="Which of the file's accounts or tabs, from 1.")] = None,
    kind: Annotated[AccountKind | None, typer.Option(help="The kind of account.")] = None,
) -> None:
    """Print a statement's rows, sum and balances, with money in positive. Exits 2 if it needs to be told something."""
    from connectors.cells import MOST_BYTES
    from payload_builders.outcomes import Refuse
    from payload_builders.statements.statement import Unsettled

    given = {"dates": dates, "sign": sign, "decimal": decimal, "columns": columns, "part": part, "kind": kind}
    with file.open("rb") as opened:
        content = opened.read(MOST_BYTES + 1)
    try:
        found = _summary(content, {topic: str(answer) for topic, answer in given.items() if answer is not None})
    except Unsettled as doubt:
        options = "".join(f"\n  --{doubt.topic} {value}   {label}" for value, label in doubt.options.items())
        typer.echo(f"{file.name}: {doubt.question} Add one of:{options}", err=True)
        raise typer.Exit(2) from None
    except Refuse as refusal:
        typer.echo(f"{file.name}: {refusal}", err=True)
        raise typer.Exit(2) from None
    if as_json:
        typer.echo(json.dumps(found, default=str))
        return
    for name, value in found.items():
        if name not in ("transactions", "notes") and value is not None:
            typer.echo(f"{name.replace('_', ' ').capitalize():<18}{value}")
    for note in found["notes"]:
        typer.echo(note)


def _summary(content: bytes, told: dict[str, str]) -> dict[str, Any]:
    """The order of day and month is needed only if the figures depend on it."""
    from app.statements.files import read_statement
    from payload_builders.statements.statement import Unsettled

    try:
        return _described(read_statement(content, told))
    except Unsettled as doubt:
        if doubt.topic != "dates":
            raise
        one, other = (_described(read_statement(content, told | {"dates": order})) for order in doubt.options)
        if any(one[name] != other[name] for name in ("sum", "opening_balance", "closing_balance")):
            raise
        rows = [row | {"date": None} for row in one["transactions"]]
        return one | {"first_date": None, "last_date": None, "notes": [*one["notes"], _UNDATED], "transactions": rows}


def _described(reading: "Reading") -> dict[str, Any]:
    from payload_builders.statements.statement import total

    lines, opening, closing = reading.lines, reading.opening, reading.closing
    moved = total(line.amount for line in lines)
    return {
        "format": reading.format,
        "rows": len(lines),
        "sum": moved,
        "opening_balance": opening,
        "closing_balance": closing,
        "balances_tie": None if opening is None or closing is None else opening + moved == closing,
        "balance_date": reading.closing_day,
        "first_date": lines[0].day if lines else None,
        "last_date": lines[-1].day if lines else None,
        "currency": reading.currency,
        "notes": list(reading.notes),
        "transactions": [
            {"date": line.day, "amount": line.amount, "description": line.text, "check": line.check or None}
            for line in lines
        ],
    }
