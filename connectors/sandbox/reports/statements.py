"""Profit and loss, the balance sheet and the trial balance."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from connectors.sandbox import kinds
from connectors.sandbox.company import name_of
from connectors.sandbox.errors import not_modelled
from connectors.sandbox.reports.rows import Figures, added, cells, chart_order, column, leaf_name, section, tree
from connectors.sandbox.reports.scope import Scope, label_of
from connectors.sandbox.values import ZERO, Record, total

_SPLITS = {"Customers": "Customer", "Vendors": "Vendor", "Classes": "Class", "Departments": "Department"}
_ACCOUNT_COLUMN = column("", "Account", "account")


@dataclass(frozen=True)
class _Block:
    rows: list[Record]
    sums: Figures


class _Statement:
    """`figures` holds each account's debit balance in each column."""

    def __init__(self, scope: Scope, figures: dict[str, Figures], width: int) -> None:
        self._company = scope.company
        self._figures = figures
        self._width = width

    def accounts(self, account_type: str) -> _Block:
        sign = kinds.natural_sign(account_type)
        chosen = {
            account_id: [sign * amount for amount in amounts]
            for account_id, amounts in self._figures.items()
            if self._company.get("Account", account_id)["AccountType"] == account_type
        }
        rows = tree(self._company, "Account", chosen, lambda one, own: _data(leaf_name(one), own, one["Id"]))
        return _Block(rows, added(list(chosen.values()), self._width))

    def group(self, group: str, title: str, *parts: _Block | str, always: bool = False) -> _Block:
        """A titled section of blocks and account types. An empty one is left out unless `always`."""
        blocks = [self.accounts(part) if isinstance(part, str) else part for part in parts]
        rows, sums = (
            [row for block in blocks for row in block.rows],
            added([block.sums for block in blocks], self._width),
        )
        summary = cells(f"{'TOTAL' if title.isupper() else 'Total'} {title}", self._shown(sums))
        return _Block([section(cells(title, [""] * self._width), rows, summary, group)] if rows or always else [], sums)

    def difference(self, group: str, title: str, first: _Block, second: _Block, sign: int = -1) -> _Block:
        sums = [left + sign * right for left, right in zip(first.sums, second.sums, strict=True)]
        return _Block([section(None, [], cells(title, self._shown(sums)), group)], sums)

    def _shown(self, sums: Figures) -> Figures | list[str]:
        return sums if self._figures else [""] * self._width


def profit_and_loss(scope: Scope) -> Record:
    split = scope.params.get("summarize_column_by", "Total")
    column_of = _splitter(scope, split)
    amounts: defaultdict[str, defaultdict[tuple[str, str], Decimal]] = defaultdict(lambda: defaultdict(Decimal))
    accounts = scope.company.rows("Account")
    for entry, postings in scope.entries(scope.start):
        for posting in postings:
            if accounts[posting["account"]]["Classification"] not in kinds.BALANCE_SHEET:
                amounts[posting["account"]][column_of(entry, posting)] += posting["amount"]
    keys = [] if split == "Total" else sorted({key for by_column in amounts.values() for key in by_column})
    figures = {account: [*(parts[key] for key in keys), total(parts.values())] for account, parts in amounts.items()}
    sheet = _Statement(scope, figures, len(keys) + 1)
    income = sheet.group("Income", "Income", "Income", always=True)
    goods = sheet.group("COGS", "Cost of Goods Sold", "Cost of Goods Sold")
    gross = sheet.difference("GrossProfit", "Gross Profit", income, goods)
    expenses = sheet.group("Expenses", "Expenses", "Expense", always=True)
    operating = sheet.difference("NetOperatingIncome", "Net Operating Income", gross, expenses)
    gains = sheet.group("OtherIncome", "Other Income", "Other Income")
    losses = sheet.group("OtherExpenses", "Other Expenses", "Other Expense")
    other = sheet.difference("NetOtherIncome", "Net Other Income", gains, losses)
    net = sheet.difference("NetIncome", "Net Income", operating, other, sign=1)
    others = (gains, losses, other) if gains.rows or losses.rows else ()
    rows = [row for block in (income, goods, gross, expenses, operating, *others, net) for row in block.rows]
    columns = [column(title, "Money", title) for _, title in keys]
    columns.append(column("TOTAL" if split in _SPLITS else "Total", "Money", "total"))
    return _standard(scope, [_ACCOUNT_COLUMN, *columns], rows, split, empty=not figures)


def balance_sheet(scope: Scope) -> Record:
    if scope.params.get("summarize_column_by", "Total") != "Total":
        raise not_modelled("a balance sheet in several columns")
    balances, unplaced = _balances(scope)
    sheet = _Statement(scope, {account: [amount] for account, amount in balances.items()}, 1)
    accounts = scope.company.rows("Account")
    profit = -total(
        amount for key, amount in balances.items() if accounts[key]["Classification"] not in kinds.BALANCE_SHEET
    )
    current_assets = sheet.group(
        "CurrentAssets",
        "Current Assets",
        sheet.group("BankAccounts", "Bank Accounts", "Bank"),
        sheet.group("AR", kinds.RECEIVABLE, kinds.RECEIVABLE),
        sheet.group("OtherCurrentAssets", "Other Current Assets", "Other Current Asset"),
    )
    fixed = sheet.group("FixedAssets", "Fixed Assets", "Fixed Asset")
    other = sheet.group("OtherAssets", "Other Assets", "Other Asset")
    current_debts = sheet.group(
        "CurrentLiabilities",
        "Current Liabilities",
        sheet.group("AP", kinds.PAYABLE, kinds.PAYABLE),
        sheet.group("CreditCards", "Credit Cards", "Credit Card"),
        sheet.group("OtherCurrentLiabilities", "Other Current Liabilities", "Other Current Liability"),
    )
    long_term = sheet.group("LongTermLiabilities", "Long-Term Liabilities", "Long Term Liability")
    retained = _Block([_data("Retained Earnings", [-unplaced])] if unplaced else [], [-unplaced])
    net = _Block([_data("Net Income", [profit]) | {"group": "NetIncome"}], [profit])
    debts = sheet.group("Liabilities", "Liabilities", current_debts, long_term)
    equity = sheet.group("Equity", "Equity", "Equity", retained, net)
    rows = [
        *sheet.group("TotalAssets", "ASSETS", current_assets, fixed, other, always=True).rows,
        *sheet.group("TotalLiabilitiesAndEquity", "LIABILITIES AND EQUITY", debts, equity).rows,
    ]
    return _standard(scope, [_ACCOUNT_COLUMN, column("Total", "Money", "total")], rows, "Total", empty=not balances)


def trial_balance(scope: Scope) -> Record:
    balances, unplaced = _balances(scope)
    accounts = sorted((scope.company.get("Account", account_id) for account_id in balances), key=chart_order)
    lines = [(name_of(account), balances[account["Id"]], account["Id"]) for account in accounts]
    if unplaced:
        lines.append(("Retained Earnings", unplaced, ""))
    rows = [cells(name, [amount, ""] if amount >= 0 else ["", -amount], key) for name, amount, key in lines]
    sums = [total(max(sign * amount, ZERO) for _, amount, _ in lines) for sign in (1, -1)]
    rows.append(section(None, [], cells("TOTAL", sums), "GrandTotal"))
    columns = [column("", "Account"), column("Debit", "Money"), column("Credit", "Money")]
    return scope.report(columns, rows, empty=not lines)


def _balances(scope: Scope) -> tuple[dict[str, Decimal], Decimal]:
    """Debit balances at the period's end, with the profit of earlier fiscal years closed to Retained Earnings.

    The second value is that amount if the company has no such account.
    """
    accounts, year_start = scope.company.rows("Account"), scope.year_start
    retained = next((key for key, one in accounts.items() if one.get("AccountSubType") == "RetainedEarnings"), "")
    balances: defaultdict[str, Decimal] = defaultdict(Decimal)
    for entry, postings in scope.entries():
        for posting in postings:
            account = posting["account"]
            closed = entry["date"] < year_start and accounts[account]["Classification"] not in kinds.BALANCE_SHEET
            balances[retained if closed else account] += posting["amount"]
    return balances, balances.pop("", ZERO)


def _splitter(scope: Scope, split: str) -> Callable[[Record, Record], tuple[str, str]]:
    """Gives the column of a posting, as a sort key and a title."""

    def by_label(_: Record, posting: Record) -> tuple[str, str]:
        record = scope.company.find(_SPLITS[split], label_of(posting, _SPLITS[split]))
        return ("", str(record.get("FullyQualifiedName") or name_of(record))) if record else ("last", "Not Specified")

    if split in _SPLITS:
        return by_label
    if split == "Month":
        return lambda entry, _: (entry["date"][:7], f"{date.fromisoformat(entry['date']):%b %Y}")
    if split == "Total":
        return lambda *_: ("", "")
    raise not_modelled(f"columns by {split}")


def _data(title: str, figures: Figures, record_id: str = "") -> Record:
    return cells(title, figures, record_id) | {"type": "Data"}


def _standard(scope: Scope, columns: list[Record], rows: list[Record], split: str, *, empty: bool) -> Record:
    report = scope.report(columns, rows, empty=empty, AccountingStandard="GAAP")
    report["Header"]["SummarizeColumnsBy"] = split
    return report
