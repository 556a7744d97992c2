"""The built-in company's settings and lists."""

from datetime import date
from decimal import Decimal

from connectors.sandbox.company import Company
from connectors.sandbox.entities.tax_service import create_tax_code
from connectors.sandbox.kinds import account_type_of
from connectors.sandbox.values import Record
from connectors.sandbox.writes import save

SETTINGS: Record = {
    "CompanyInfo": {
        "Id": "9130000000000001",
        "SyncToken": "0",
        "CompanyName": "Larkspur Consulting",
        "LegalName": "Larkspur Consulting LLC",
        "Country": "US",
        "FiscalYearStartMonth": "January",
        "CompanyAddr": {
            "Line1": "210 Alder St",
            "City": "Irvine",
            "CountrySubDivisionCode": "CA",
            "PostalCode": "92614",
        },
        "Email": {"Address": "office@larkspur.example.com"},
    },
    "Preferences": {
        "Id": "1",
        "SyncToken": "0",
        "AccountingInfoPrefs": {
            "UseAccountNumbers": True,
            "ClassTrackingPerTxn": False,
            "ClassTrackingPerTxnLine": True,
            "TrackDepartments": True,
        },
        "SalesFormsPrefs": {
            "CustomTxnNumbers": False,
            "AllowDiscount": True,
            "DefaultTerms": {"value": "3"},
            "AutoApplyCredit": False,
            "AutoApplyPayments": False,
            "ETransactionPaymentEnabled": False,
        },
        "VendorAndPurchasesPrefs": {"BillableExpenseTracking": True, "TrackingByCustomer": True},
        "TaxPrefs": {"UsingSalesTax": True, "TaxGroupCodeRef": {"value": "1"}},
        "CurrencyPrefs": {"MultiCurrencyEnabled": False, "HomeCurrency": {"value": "USD"}},
    },
}

_ACCOUNTS = (
    ("1000", "Checking", "Checking"),
    ("1010", "Savings", "Savings"),
    ("1050", "Stripe Clearing", "OtherCurrentAssets"),
    ("1100", "Accounts Receivable (A/R)", "AccountsReceivable"),
    ("1200", "Undeposited Funds", "UndepositedFunds"),
    ("1300", "Prepaid Insurance", "PrepaidExpenses"),
    ("1400", "Inventory Asset", "Inventory"),
    ("1500", "Computer Equipment", "MachineryAndEquipment"),
    ("1510", "Accumulated Depreciation", "AccumulatedDepreciation"),
    ("2000", "Accounts Payable (A/P)", "AccountsPayable"),
    ("2100", "Company Visa", "CreditCard"),
    ("2200", "Accrued Liabilities", "OtherCurrentLiabilities"),
    ("2300", "Deferred Revenue", "OtherCurrentLiabilities"),
    ("2400", "Payroll Liabilities", "PayrollTaxPayable"),
    ("2500", "Sales Tax Payable", "GlobalTaxPayable"),
    ("2700", "Equipment Loan", "NotesPayable"),
    ("3000", "Opening Balance Equity", "OpeningBalanceEquity"),
    ("3100", "Owner's Equity", "OwnersEquity"),
    ("3900", "Retained Earnings", "RetainedEarnings"),
    ("4000", "Service Revenue", "ServiceFeeIncome"),
    ("4100", "Subscription Revenue", "ServiceFeeIncome"),
    ("4200", "Product Sales", "SalesOfProductIncome"),
    ("4900", "Discounts Given", "DiscountsRefundsGiven"),
    ("5000", "Cost of Goods Sold", "SuppliesMaterialsCogs"),
    ("5100", "Subcontractors", "CostOfLaborCos"),
    ("6000", "Advertising", "AdvertisingPromotional"),
    ("6050", "Bad Debts", "BadDebts"),
    ("6100", "Bank Fees", "BankCharges"),
    ("6150", "Stripe Fees", "BankCharges"),
    ("6200", "Insurance", "Insurance"),
    ("6250", "Interest Expense", "InterestPaid"),
    ("6300", "Legal Fees", "LegalProfessionalFees"),
    ("6350", "Meals", "EntertainmentMeals"),
    ("6400", "Office Supplies", "OfficeGeneralAdministrativeExpenses"),
    ("6500", "Rent", "RentOrLeaseOfBuildings"),
    ("6600", "Software", "DuesSubscriptions"),
    ("6700", "Travel", "Travel"),
    ("6800", "Utilities", "Utilities"),
    ("6900", "Wages", "PayrollExpenses"),
    ("6950", "Payroll Taxes", "PayrollExpenses"),
    ("7000", "Interest Income", "InterestEarned"),
    ("8000", "Depreciation Expense", "Depreciation"),
)
_SERVICES = (
    ("Consulting", 150, "Service Revenue"),
    ("Recurring Services", 0, "Subscription Revenue"),
    ("Implementation", 0, "Service Revenue"),
    ("Training", 800, "Service Revenue"),
    ("Design", 120, "Service Revenue"),
    ("Support Plan", 450, "Subscription Revenue"),
    ("Annual License", 0, "Deferred Revenue"),
    ("Bad Debt", 0, "Bad Debts"),
)
# Name, email, terms, street.
_CUSTOMERS = (
    ("Bluth Company", "ap@bluth.example.com", "Net 30", "1 Balboa Dr"),
    ("Sitwell Enterprises", "billing@sitwell.example.com", "Net 15", "88 Canyon Rd"),
    ("Copperline Brewing", "books@copperline.example.com", "Net 30", "14 Foundry Ln"),
    ("Juniper Dental", "office@juniper.example.com", "Due on receipt", "502 Birch Ave"),
    ("Okafor & Reyes LLP", "accounts@okaforreyes.example.com", "Net 30", "9 Court Plaza"),
    ("Meridian Properties", "payables@meridian.example.com", "Net 60", "700 Main St"),
    ("Eastside Food Bank", "finance@eastside.example.com", "Net 30", "31 Depot St"),
    ("Tamarack Outfitters", "hello@tamarack.example.com", "Net 15", "6 Ridge Way"),
)
_SUB_CUSTOMERS = (("Lakeview Tower", "Meridian Properties"), ("Orchard Plaza", "Meridian Properties"))
_EXEMPT = "Eastside Food Bank"
_VENDORS = (
    ("Alder Street Realty", "Due on receipt"),
    ("Coastal Power", "Net 15"),
    ("Nimbus Hosting", "Net 30"),
    ("Paperclip Depot", "Net 30"),
    ("Redwood Mutual", "Net 30"),
    ("Vega Creative", "Net 15"),
    ("Whitlock Law", "Net 30"),
    ("Skyway Airlines", "Due on receipt"),
)


class Catalog:
    """Adds list records, and gives references to them by name. Names are unique across the lists."""

    def __init__(self, company: Company) -> None:
        self._company = company
        self._ids: dict[str, str] = {}

    def add(self, entity: str, name: str, **fields: object) -> None:
        name_field = "DisplayName" if entity in ("Customer", "Vendor", "TaxAgency") else "Name"
        self._ids[name] = save(self._company, entity, {name_field: name, **fields})["Id"]

    def __getitem__(self, name: str) -> Record:
        return {"value": self._ids[name]}


def add_catalog(company: Company, start: date) -> Catalog:
    catalog = Catalog(company)
    for number, name, subtype in _ACCOUNTS:
        catalog.add("Account", name, AcctNum=number, AccountType=account_type_of(subtype), AccountSubType=subtype)
    for name, days in (("Due on receipt", 0), ("Net 15", 15), ("Net 30", 30), ("Net 60", 60)):
        catalog.add("Term", name, DueDays=days)
    for name in ("Cash", "Check", "ACH", "Visa", "MasterCard"):
        catalog.add("PaymentMethod", name, Type="CREDIT_CARD" if name in ("Visa", "MasterCard") else "NON_CREDIT_CARD")
    for name in ("Advisory", "Managed", "Overhead"):
        catalog.add("Class", name)
    for name in ("Irvine", "Portland"):
        catalog.add("Department", name)
    catalog.add("TaxAgency", "California Department of Tax and Fee Administration")
    rate = {"TaxRateName": "California", "RateValue": Decimal("7.75"), "TaxAgencyId": "1"}
    create_tax_code(company, {"TaxCode": "California", "TaxRateDetails": [rate]})
    _add_items(catalog, start)
    _add_parties(catalog)
    return catalog


def _add_items(catalog: Catalog, start: date) -> None:
    for name, price, account in _SERVICES:
        catalog.add("Item", name, Type="Service", UnitPrice=price, IncomeAccountRef=catalog[account])
    goods = {"Taxable": True, "IncomeAccountRef": catalog["Product Sales"]}
    catalog.add("Item", "Workbook", Type="NonInventory", UnitPrice=35, **goods)
    stock = {"TrackQtyOnHand": True, "QtyOnHand": 40, "InvStartDate": min(start, date(2026, 1, 1)).isoformat()}
    accounts = {"ExpenseAccountRef": catalog["Cost of Goods Sold"], "AssetAccountRef": catalog["Inventory Asset"]}
    catalog.add("Item", "Router", Type="Inventory", UnitPrice=240, PurchaseCost=150, **goods, **stock, **accounts)


def _add_parties(catalog: Catalog) -> None:
    for name, email, terms, street in _CUSTOMERS:
        address = {"Line1": street, "City": "Newport Beach", "CountrySubDivisionCode": "CA", "PostalCode": "92660"}
        tax = {"Taxable": False, "TaxExemptionReasonId": "5"} if name == _EXEMPT else {}
        contact = {"CompanyName": name, "PrimaryEmailAddr": {"Address": email}, "BillAddr": address}
        catalog.add("Customer", name, SalesTermRef=catalog[terms], **contact, **tax)
    for name, parent in _SUB_CUSTOMERS:
        catalog.add("Customer", name, Job=True, ParentRef=catalog[parent], SalesTermRef=catalog["Net 60"])
    for name, terms in _VENDORS:
        catalog.add("Vendor", name, CompanyName=name, TermRef=catalog[terms])
