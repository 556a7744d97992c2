"""Reports, computed from the ledger and served in Intuit's JSON shape."""

from collections.abc import Callable, Mapping
from functools import partial

from connectors.sandbox.company import Company
from connectors.sandbox.errors import Fault
from connectors.sandbox.links import PAYABLES, RECEIVABLES
from connectors.sandbox.reports.aging import aging
from connectors.sandbox.reports.listings import general_ledger, transaction_list
from connectors.sandbox.reports.scope import MONTH_TO_DATE, YEAR_TO_DATE, Scope
from connectors.sandbox.reports.statements import balance_sheet, profit_and_loss, trial_balance
from connectors.sandbox.values import Record

# Each report, and the period that it covers when none is given.
_REPORTS: dict[str, tuple[Callable[[Scope], Record], str]] = {
    "ProfitAndLoss": (profit_and_loss, YEAR_TO_DATE),
    "BalanceSheet": (balance_sheet, YEAR_TO_DATE),
    "TrialBalance": (trial_balance, MONTH_TO_DATE),
    "AgedReceivables": (partial(aging, RECEIVABLES), "today"),
    "AgedPayables": (partial(aging, PAYABLES), "today"),
    "TransactionList": (transaction_list, MONTH_TO_DATE),
    "GeneralLedger": (general_ledger, MONTH_TO_DATE),
}


def run_report(company: Company, name: str, params: Mapping[str, str]) -> Record:
    if name not in _REPORTS:
        raise Fault(5020, f"Permission Denied Error : The report {name} is not available. Try {', '.join(_REPORTS)}.")
    build, usual_period = _REPORTS[name]
    if name.startswith("Aged"):
        # QuickBooks ignores a range here, and answers as of today.
        day = params.get("report_date", "")
        params = {**params, "start_date": day, "end_date": day, "date_macro": ""}
    return build(Scope(company, name, params, usual_period))
