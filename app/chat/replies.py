"""Replies other than cards, as the API gives them."""

from datetime import date
from decimal import ROUND_HALF_UP, Decimal

from app.conversation.turn import Discarded, Failure, Question, Refusal
from payload_builders.plan import Answer, Cell, Filing, Record, RuleChange, Table

Spoken = Question | Answer | Refusal | Failure | Discarded | RuleChange | Filing
_CENT = Decimal("0.01")


def reply_json(reply: Spoken) -> Record:
    match reply:
        case Question():
            return {"kind": "question", "text": reply.text, "choices": reply.choices, "preselected": reply.preselected}
        case Answer():
            return {"kind": "answer", "text": reply.text, "tables": [_table(table) for table in reply.tables]}
        case Discarded() | RuleChange() | Filing():
            return reply_json(Answer(reply.text))
        case Refusal():
            return {"kind": "refusal", "text": reply.text}
        case Failure():
            return {"kind": "error", "text": reply.text}


def _table(table: Table) -> Record:
    money_columns = {at for row in table.rows for at, cell in enumerate(row.cells) if isinstance(cell, Decimal)}
    return {
        "title": table.title,
        "columns": table.columns,
        "rows": [
            {"cells": list(map(_cell, row.cells)), "style": row.style, "depth": row.depth, "record": row.record}
            for row in table.rows
        ],
        "numeric": [at in money_columns for at in range(len(table.columns))],
    }


def _cell(cell: Cell) -> str | None:
    if isinstance(cell, Decimal):
        return f"{cell.quantize(_CENT, ROUND_HALF_UP):z,f}"
    return cell.isoformat() if isinstance(cell, date) else cell
