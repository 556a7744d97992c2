"""Turns one of QuickBooks' reports into an answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from payload_builders.answers.charts import ranking
from payload_builders.answers.report_charts import SECTIONS, account_chart, aging_chart, profit_chart
from payload_builders.checks import check_nothing_dropped
from payload_builders.form import Form
from payload_builders.outcomes import Refuse
from payload_builders.plan import Answer, Cell, Chart, Record, Row, Table, Whole
from payload_builders.records import dig
from payload_builders.wording import listed, spell_money

MOST_REPORT_ROWS = 300
MOST_REPORT_COLUMNS = 250
_FIGURE = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:E-?\d+)?")
_ECHOES = {"start_date": "StartPeriod", "end_date": "EndPeriod", "accounting_method": "ReportBasis"}
# Rows are found by their group, since titles and positions vary by country and edition.
_HEADLINES = {
    "ProfitAndLoss": {
        "Income": "income",
        "COGS": "cost of goods sold",
        "Expenses": "expenses",
        "OtherIncome": "other income",
        "OtherExpenses": "other expenses",
        "NetIncome": "net income",
    },
    "BalanceSheet": {"TotalAssets": "assets", "Liabilities": "liabilities", "Equity": "equity"},
    "TrialBalance": {"GrandTotal": "credits"},
    "AgedReceivables": {"GrandTotal": "owed to us"},
    "AgedPayables": {"GrandTotal": "we owe"},
}
_SHORTER = {"Transaction Type": "Type", "Memo/Description": "Memo"}
_ENTITIES = {
    "Invoice": "Invoice",
    "Payment": "Payment",
    "Bill": "Bill",
    "Deposit": "Deposit",
    "Transfer": "Transfer",
    "Journal Entry": "JournalEntry",
    "Sales Receipt": "SalesReceipt",
    "Credit Memo": "CreditMemo",
    "Vendor Credit": "VendorCredit",
    "Refund": "RefundReceipt",
    **dict.fromkeys(("Expense", "Check", "Cash Expense", "Credit Card Expense", "Credit Card Credit"), "Purchase"),
    **dict.fromkeys(("Bill Payment (Check)", "Bill Payment (Credit Card)"), "BillPayment"),
}


@dataclass(frozen=True)
class Asked:
    """With an `account`, only that account's part of the report is wanted, with its sub-accounts.

    `ranks` is "Income" or "Costs", to chart that side's largest accounts. One that `compares` tells each column's
    figures, and not their sum.
    """

    title: str
    report: str
    params: Mapping[str, str]
    account: str | None = None
    ranks: str | None = None
    compares: bool = False


def fetched(form: Form, asked: Asked) -> Answer:
    # QuickBooks meters reads, so a reading that would be asked about anyway fetches nothing.
    check_nothing_dropped(form)
    report = form.fact("report", "Reports need a connection to QuickBooks.", name=asked.report, **asked.params)
    return report_answer(asked, report)


def report_answer(asked: Asked, report: Record) -> Answer:
    header = report.get("Header") or {}
    _check_echo(asked, header)
    columns = dig(report, "Columns", "Column") or []
    if len(columns) > MOST_REPORT_COLUMNS:
        raise Refuse(f"That report has {len(columns):,} columns. Take a shorter period, or type `sales by customer`.")
    nodes, currency = _children(report), header.get("Currency") or "USD"
    if asked.account:
        nodes = [node for node in _walk(nodes) if _first_cell(node).get("id") == asked.account][:1]
        facts = spell_money(_last_figure(nodes[0]) if nodes else Decimal(0), currency)
    else:
        by_group = {node.get("group"): node for node in _walk(nodes)}
        headlines = _HEADLINES.get(asked.report, {})
        found = [
            f"{label} {spell_money(_last_figure(by_group[key]), currency)}"
            for key, label in headlines.items()
            if key in by_group
        ]
        facts = listed(found) if asked.report != "TrialBalance" else _sides(by_group.get("GrandTotal"), currency)
        if asked.report.startswith("Aged") and "GrandTotal" in by_group:
            facts += _overdue(by_group["GrandTotal"], currency)
        elif asked.compares:
            facts = _by_column(by_group, headlines, columns, currency)
    rows = list(_rows(nodes, [str(column.get("ColType")) for column in columns], 0))
    text = f"{asked.title}: {facts}." if facts else f"{asked.title}." if rows else f"{asked.title}: nothing to show."
    if header.get("ReportBasis") and not asked.report.startswith("Aged"):
        text += f" {header['ReportBasis']} basis."
    titles = tuple(str(column.get("ColTitle") or column.get("ColType") or "") for column in columns)
    table = Table(
        tuple(_SHORTER.get(title, title) for title in titles), tuple(rows), chart=_chart(asked, titles, nodes, currency)
    )
    if len(rows) > MOST_REPORT_ROWS:
        text += f" It has {len(rows):,} rows, so the table is cut to {MOST_REPORT_ROWS}. Narrow it to see the rest."
        shown = (*rows[: MOST_REPORT_ROWS - 2], Row(("…", *[None] * (len(columns) - 1))), rows[-1])
        table = replace(table, rows=shown, whole=Whole(len(rows), lambda: rows))
    return Answer(text, (table,) if rows else ())


def _chart(asked: Asked, titles: Sequence[str], nodes: list[Record], currency: str) -> Chart | None:
    """Of the columns between the names and the total."""
    labels, split = titles[1:-1], asked.params.get("summarize_column_by")

    def figures(node: Record) -> list[Decimal]:
        cells = _cells(dig(node, "Summary", "ColData") or node.get("ColData") or [], ["Money"] * len(titles))
        return [cell if isinstance(cell, Decimal) else Decimal(0) for cell in cells[1:-1]]

    if asked.account:
        name = str(_first_cell(nodes[0]).get("value")) if nodes else ""
        return account_chart(name, split, labels, figures(nodes[0]), currency) if nodes and split else None
    if asked.ranks:
        accounts = [one for node in nodes if node.get("group") in SECTIONS[asked.ranks] for one in _children(node)]
        amounts = [(str(_first_cell(one).get("value")), _last_figure(one)) for one in accounts]
        return ranking(f"{asked.ranks} by account", "Total", amounts, currency)
    groups = {node["group"]: figures(node) for node in _walk(nodes) if "group" in node}
    if asked.report.startswith("Aged") and "GrandTotal" in groups:
        return aging_chart(labels, groups["GrandTotal"], currency)
    return profit_chart(split, labels, groups, currency) if split else None


def _check_echo(asked: Asked, header: Record) -> None:
    """QuickBooks drops a parameter that it doesn't like, and answers another question."""
    options = {one.get("Name"): one.get("Value") for one in header.get("Option") or ()}
    echoed = {key: header.get(name) for key, name in _ECHOES.items()}
    echoed["report_date"] = options.get("report_date") or header.get("EndPeriod")
    for key, got in echoed.items():
        if got and asked.params.get(key, got) != got:
            raise Refuse(f"QuickBooks answered for {got} instead of {asked.params[key]}. Run this report there.")


def _children(node: Record) -> list[Record]:
    return list(dig(node, "Rows", "Row") or ())


def _walk(nodes: list[Record]) -> Iterator[Record]:
    for node in nodes:
        yield node
        if "Rows" in node:
            yield from _walk(_children(node))


def _first_cell(node: Record) -> Record:
    return dict((node.get("ColData") or dig(node, "Header", "ColData") or [{}])[0])


def _last_figure(node: Record) -> Decimal:
    cells = dig(node, "Summary", "ColData") or node.get("ColData") or [{}]
    return _figure(cells[-1].get("value", "")) or Decimal(0)


def _overdue(total: Record, currency: str) -> str:
    """An aging's first column of figures is what is not yet due."""
    cells: list[Record] = dig(total, "Summary", "ColData") or []
    current = _figure(cells[1].get("value", "")) if len(cells) > 2 else _last_figure(total)
    late = _last_figure(total) - (current or 0)
    return f", of which {spell_money(late, currency)} is overdue" if late > 0 else ""


def _by_column(
    groups: Mapping[object, Record], headlines: Mapping[str, str], columns: Sequence[Record], currency: str
) -> str:
    def spelled(node: Record) -> str:
        cells = (dig(node, "Summary", "ColData") or ())[1:-1]
        return " against ".join(
            spell_money(_figure(one.get("value", "")) or Decimal(0), currency) for one in cells[::-1]
        )

    titles = " against ".join(str(one.get("ColTitle")) for one in columns[-2:0:-1])
    return f"{titles}, " + listed(
        [f"{label} {spelled(groups[key])}" for key, label in headlines.items() if key in groups]
    )


def _sides(node: Record | None, currency: str) -> str:
    cells = (dig(node, "Summary", "ColData") or ())[-2:]
    spelled = [spell_money(_figure(cell.get("value", "")) or Decimal(0), currency) for cell in cells]
    return f"debits {spelled[0]} and credits {spelled[1]}" if len(spelled) == 2 else ""


def _figure(text: str) -> Decimal | None:
    return Decimal(text) if _FIGURE.fullmatch(text) else None


def _rows(nodes: list[Record], kinds: list[str], depth: int) -> Iterator[Row]:
    for node in nodes:
        if data := node.get("ColData"):
            yield Row(_cells(data, kinds), _record(data, kinds), depth=depth)
        if heading := dig(node, "Header", "ColData"):
            yield Row(_cells(heading, kinds), style="heading", depth=depth)
        yield from _rows(_children(node), kinds, depth + bool(heading))
        if total := dig(node, "Summary", "ColData"):
            yield Row(_cells(total, kinds), style="total", depth=depth)


def _cells(data: list[Record], kinds: list[str]) -> tuple[Cell, ...]:
    texts = [str(cell.get("value", "")) for cell in data] + [""] * len(kinds)
    return tuple(_cell(text, kind) for text, kind in zip(texts, kinds, strict=False))


def _cell(text: str, kind: str) -> Cell:
    if (kind == "Money" or "amount" in kind) and (figure := _figure(text)) is not None:
        return figure
    if kind in ("tx_date", "Date") and re.fullmatch(r"[1-9]\d{3}-\d\d-\d\d", text):
        return date.fromisoformat(text)
    return text or None


def _record(data: list[Record], kinds: list[str]) -> tuple[str, str] | None:
    """The transaction behind a row of the general ledger."""
    for cell, kind in zip(data, kinds, strict=False):
        if kind == "txn_type" and cell.get("id") and cell.get("value") in _ENTITIES:
            return _ENTITIES[cell["value"]], str(cell["id"])
    return None
