"""The built-in company's spreadsheet, with the slips that real ones have."""

from datetime import date
from decimal import Decimal

from dateutil.relativedelta import relativedelta

from connectors.sandbox.builtin.history import first_day
from connectors.sandbox.values import Record

_ID = "1LarkspurBackOfficePracticeSpreadsheet000001"


def spreadsheets(today: date) -> Record:
    def last_month(day: int) -> str:
        return (today + relativedelta(months=-1, day=day)).isoformat()

    def month(step: int, day: int = 1) -> str:
        return (first_day(today) + relativedelta(months=step, day=day)).isoformat()

    tabs = {
        "Invoices": [
            ["Project work to bill"],
            [],
            ["Date", "Client", "Service", "Hours", "Rate", "Amount", "Description", "Lead"],
            [last_month(8), "Bluth Company", "Consulting", 12, 150, 1800, "Model home cost review", "Ana"],
            [last_month(12), "Copperline Brewing", "Design", Decimal("6.5"), 120, 780, "Taproom menu boards", "Raj"],
            [last_month(15), "Okafor Law", "Training", 1, 800, 800, "Billing system workshop", "Ana"],
            [last_month(19), "Juniper Dental", "Consulting", 3, 150, 450, "Recall campaign", "Mei"],
            [last_month(21), "Tamarack Outfitters", "Design", "TBC", 120, None, "Fall catalog", "Raj"],
            [last_month(27), "Okafor Law", "Consulting", 9, 150, 1350, "Intake process", "Mei"],
        ],
        "Bills": [
            ["Vendor", "Bill no", "Date", "Category", "Amount", "Description"],
            ["Vega Creative", "VC-2207", last_month(9), "Subcontractors", 1420, "Illustration"],
            ["Vega Creative", "VC-2207", last_month(9), "Advertising", 260, "Stock photos"],
            ["Redwood Mutual", "RM-88120", last_month(16), "Insurance", Decimal("312.50"), "Cyber cover"],
            ["Whitlock Law", "W-5531", last_month(26), "Legal Fees", 640, "Lease review"],
        ],
        "Expenses": [
            ["Date", "Payee", "Category", "Amount", "Paid from", "Memo"],
            [last_month(4), "Skyway Airlines", "Travel", Decimal("286.40"), "Company Visa", "Portland visit"],
            [last_month(11), "Paperclip Depot", "Office Supplies", Decimal("58.17"), "Company Visa", None],
            [last_month(23), "Nimbus Hosting", "Software", 49, "Checking", "Domain renewals"],
        ],
        "Journal entries": [
            ["Entry no", "Date", "Account", "Debit", "Credit", "Description"],
            ["ME-1", last_month(31), "Wages", 950, None, "Overtime not yet paid"],
            ["ME-1", last_month(31), "Payroll Liabilities", None, 950, "Overtime not yet paid"],
            ["ME-2", last_month(31), "Utilities", 310, None, "Power not yet billed"],
            ["ME-2", last_month(31), "Accrued Liabilities", None, 310, "Power not yet billed"],
        ],
        "Contracts": [
            ["Contract", "Customer", "Product", "Amount", "Billing period", "Start", "End", "Terms"],
            ["C-101", "Bluth Company", "Recurring Services", 2400, "Monthly", month(0), month(11, 31), "Net 30"],
            ["C-102", "Sitwell Enterprises", "Recurring Services", 4200, "Monthly", month(0), None, "Net 15"],
            ["C-103", "Juniper Dental", "Support Plan", 450, "Monthly", month(0), None, None],
            ["C-104", "Sitwell Enterprises", "Annual License", 18000, "Annual", month(3), month(14, 31), "Net 15"],
            ["C-105", "Copperline Brewing", "Support Plan", 450, "Monthly", month(4), month(15, 31), "Net 30"],
            ["C-106", "Meridian Properties", "Recurring Services", 1800, "Monthly", month(5, 16), None, "Net 60"],
            ["C-107", "Bluth Company", "Annual License", 12000, "Annual", month(5), month(16, 31), "Net 30"],
        ],
    }
    return {_ID: {"title": "Larkspur back office", "tabs": tabs}}
