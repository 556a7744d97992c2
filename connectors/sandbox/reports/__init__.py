"""Reports, computed from the ledger and served in Intuit's JSON shape."""

from collections.abc import Mapping

from connectors.sandbox.company import Company
from connectors.sandbox.errors import Fault
from connectors.sandbox.values import Record


def run_report(company: Company, name: str, params: Mapping[str, str]) -> Record:
    raise Fault(5020, f"Permission Denied Error : The report {name} is not available.")
