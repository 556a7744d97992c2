"""The cells, rows, sections and columns of a report."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from connectors.sandbox import kinds
from connectors.sandbox.company import Company, name_of, parent_id
from connectors.sandbox.values import Record, cents, total

Figures = list[Decimal]


def cell(value: str | Decimal, record_id: str = "") -> Record:
    text = value if isinstance(value, str) else f"{cents(value):f}"
    return {"value": text, "id": record_id} if record_id else {"value": text}


def cells(title: str, values: Sequence[str | Decimal], record_id: str = "") -> Record:
    return {"ColData": [cell(title, record_id), *map(cell, values)]}


def column(title: str, kind: str, key: str = "") -> Record:
    return {"ColTitle": title, "ColType": kind} | ({"MetaData": [{"Name": "ColKey", "Value": key}]} if key else {})


def section(header: Record | None, rows: list[Record], summary: Record, group: str = "") -> Record:
    parts = {"Header": header, "Rows": rows and {"Row": rows}, "Summary": summary, "type": "Section", "group": group}
    return {name: part for name, part in parts.items() if part}


def added(parts: Sequence[Figures], width: int) -> Figures:
    return [total(part[position] for part in parts) for position in range(width)]


def leaf_name(record: Record) -> str:
    return str(record.get("DisplayName") or record.get("Name", ""))


def chart_order(account: Record) -> tuple[int, str]:
    return list(kinds.ACCOUNT_TYPES).index(account["AccountType"]), name_of(account).casefold()


def tree(
    company: Company, entity: str, figures: dict[str, Figures], row: Callable[[Record, Figures], Record]
) -> list[Record]:
    """A row for each record that has figures. One with children becomes a section, whose header holds its own."""
    children: dict[str, dict[str, Record]] = {}
    for record_id in figures:
        record = company.get(entity, record_id)
        while record:
            parent = company.find(entity, parent_id(record)) or {}
            children.setdefault(parent.get("Id", ""), {})[record["Id"]] = record
            record = parent
    width = len(next(iter(figures.values()), []))

    def branch(parent: str) -> tuple[list[Record], Figures]:
        rows, sums = [], []
        for record in sorted(children.get(parent, {}).values(), key=lambda one: leaf_name(one).casefold()):
            own, name = figures.get(record["Id"]), leaf_name(record)
            if own and record["Id"] not in children:
                rows.append(row(record, own))
                sums.append(own)
                continue
            inner, subtotal = branch(record["Id"])
            sums.append(added([subtotal, own], width) if own else subtotal)
            rows.append(
                section(cells(name, own or [""] * width, record["Id"]), inner, cells(f"Total {name}", sums[-1]))
            )
        return rows, added(sums, width)

    return branch("")[0]
