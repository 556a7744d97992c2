"""Writes that Ledgerhand keeps itself, since QuickBooks' API has no reconciliations. They too are cards."""

from datetime import date
from decimal import Decimal

from payload_builders.plan import Record
from payload_builders.statements.statement import Line, Statement

STATEMENT = "Statement"
SIGN_OFF = "SignOff"
REOPENING = "Reopening"
KEPT_HERE = (STATEMENT, SIGN_OFF, REOPENING)


def as_record(statement: Statement) -> Record:
    lines = [[one.place, str(one.day), one.amount, one.text, one.check, one.balance] for one in statement.lines]
    return vars(statement) | {"first": str(statement.first), "last": str(statement.last), "lines": lines}


def from_record(record: Record) -> Statement:
    lines = tuple(
        Line(
            place, date.fromisoformat(day), Decimal(amount), text, check, None if balance is None else Decimal(balance)
        )
        for place, day, amount, text, check, balance in record["lines"]
    )
    first, last = (date.fromisoformat(record[name]) for name in ("first", "last"))
    opening, closing = Decimal(record["opening"]), Decimal(record["closing"])
    return Statement(record["id"], record["account"], first, last, opening, closing, lines, record["file"])
