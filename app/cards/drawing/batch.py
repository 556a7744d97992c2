"""Many like writes as one table. What they share is said once, and every entry keeps its own row."""

from collections.abc import Sequence

from app.cards.drawing.labels import noun_of
from app.cards.drawing.section import VERBS, Drawn
from app.cards.drawing.values import figure
from app.cards.drawing.view import Column, Field, Row, Section, Value
from payload_builders.answers.tables import plural
from payload_builders.postings.ledger import ZERO
from payload_builders.wording import spell_money

SMALLEST_BATCH = 3
# Any further fields that vary go under the row's first cell, so that the table fits a side panel.
_MOST_COLUMNS = 3
_NOTHING: Value = {"text": ""}


def draw_batch(entity: str, entries: Sequence[Drawn], home: str) -> Section:
    facts = [_facts(entry) for entry in entries]
    first = {key: field for one in facts for key, field in one.items()}
    varying = [key for key, field in first.items() if any(not _is_alike(one.get(key), field) for one in facts)]
    # The date leads, then whatever the batch changes.
    varying.sort(key=lambda key: (key != "TxnDate", not any("before" in one.get(key, ()) for one in facts)))
    in_columns, in_details = varying[:_MOST_COLUMNS], varying[_MOST_COLUMNS:]
    has_totals = entries[0].total is not None

    columns: list[Column] = [{"label": "Step", "numeric": False}] if not in_columns else []
    columns += [{"label": first[key]["label"], "numeric": False} for key in in_columns]
    columns += [{"label": "Amount", "numeric": True}] if has_totals else []
    rows: list[Row] = []
    for entry, one in zip(entries, facts, strict=True):
        cells = [one.get(key, _NOTHING) for key in in_columns] or [Value(text=str(entry.section["steps"][0]))]
        cells += [_amount(entry)] if has_totals else []
        rows.append({"cells": cells, "details": [one[key] for key in in_details if key in one]})

    operation, nouns = entries[0].section["operation"], plural(noun_of(entity))
    heading = f"{len(entries)} new {nouns}" if operation == "create" else f"{VERBS[operation]} {len(entries)} {nouns}"
    total = spell_money(sum((entry.total or ZERO for entry in entries), ZERO), entries[0].currency, home)
    is_before_tax = any(field["label"] == "Total before tax" for one in entries for field in one.section["totals"])
    label = f"Total of {len(entries)}{', before tax' if is_before_tax else ''}"
    return {
        "heading": heading,
        "operation": operation,
        "steps": [step for entry in entries for step in entry.section["steps"]],
        "fields": [field for key, field in first.items() if key not in varying],
        "kept": [],
        "table": {"columns": columns, "rows": rows},
        "totals": [{"key": "Total", "label": label, "text": total}] if has_totals else [],
    }


def _facts(entry: Drawn) -> dict[str, Field]:
    """All that the entry's own section would show, but for what an edit leaves alone."""
    section = entry.section
    facts = {field["key"]: field for field in section["fields"]}
    if entry.number:
        facts.setdefault("DocNumber", {"key": "DocNumber", "label": "Number", "text": entry.number})
    table = section["table"]
    if table is None:
        return facts
    total = figure(entry.total or ZERO)
    rows = [row for row in table["rows"] if row.get("change") != "same"]
    for number, row in enumerate(rows, 1):
        labelled = [(column["label"], cell) for column, cell in zip(table["columns"], row["cells"], strict=True)]
        side = next((label for label, cell in labelled if label in ("Debit", "Credit") and cell["text"]), "")
        prefix = side if side and len(rows) == 2 else f"Line {number} {side.lower()}".strip() if len(rows) > 1 else ""
        if row.get("change") in ("added", "removed"):
            prefix = f"{row['change'].capitalize()} {prefix.lower()}".strip()
        for label, value in [*labelled, *((field["label"], field) for field in row["details"])]:
            is_the_total = label in ("Amount", "Debit", "Credit") and value["text"] == total
            is_untouched = row.get("change") == "changed" and "before" not in value
            if (value["text"] or "before" in value) and not is_the_total and not is_untouched:
                key = f"Line.{number}.{side}.{row.get('change')}.{label}"
                name = f"{prefix} {'amount' if label == side else label.lower()}" if prefix else label
                facts[key] = {**value, "key": key, "label": name}  # type: ignore[typeddict-item]
    return facts


def _is_alike(one: Field | None, other: Field) -> bool:
    return one is not None and (one["text"], one.get("before")) == (other["text"], other.get("before"))


def _amount(entry: Drawn) -> Value:
    if not entry.section["totals"]:
        return _NOTHING
    total = entry.section["totals"][-1]
    amount: Value = {"text": total["text"], "before": total["before"]} if "before" in total else {"text": total["text"]}
    rows = entry.section["table"]["rows"] if entry.section["table"] else []
    # The lines' own figures are left out where they are the total, so it stands for them.
    keys = {
        cell.get("edit") for row in rows for cell in row["cells"][1:] if cell["text"] == figure(entry.total or ZERO)
    }
    if len(rows) <= 2 and keys and None not in keys:
        amount["edit"] = min(filter(None, keys))
    return amount
