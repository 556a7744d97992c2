"""The practice company: a local stand-in for the QuickBooks Online Accounting API. See docs/practice-company.md."""

from connectors.sandbox.builtin import builtin_company
from connectors.sandbox.company_file import CompanyFileError, load_company_file
from connectors.sandbox.oauth import FIRST_REFRESH_TOKEN, TOKEN
from connectors.sandbox.server import create_app

__all__ = ["FIRST_REFRESH_TOKEN", "TOKEN", "CompanyFileError", "builtin_company", "create_app", "load_company_file"]
