"""The entities that the practice company serves, and how they are grouped."""

from connectors.sandbox.values import Record, without

SALES = ("Invoice", "Estimate", "SalesReceipt", "CreditMemo", "RefundReceipt")
COSTS = ("Bill", "VendorCredit", "Purchase")
PAYMENTS = ("Payment", "BillPayment")
TRANSACTIONS = (*SALES, *COSTS, *PAYMENTS, "Deposit", "Transfer", "CreditCardPayment", "JournalEntry")
RECURRING = "RecurringTransaction"
TEMPLATE_TYPES = (*SALES, *COSTS, "Deposit", "Transfer", "JournalEntry")
PARTIES = ("Customer", "Vendor", "Employee")
LISTS = (*PARTIES, "Account", "Item", "Class", "Department", "Term", "PaymentMethod", "TaxAgency", "TaxCode", "TaxRate")
SETTINGS = ("CompanyInfo", "Preferences")
READ_ONLY = ("Attachable", "CompanyCurrency", "CustomerType", "ExchangeRate", "PurchaseOrder", "TimeActivity")
ENTITIES = (*SETTINGS, *LISTS, *TRANSACTIONS, RECURRING, *READ_ONLY)

_BY_LOWER_CASE = {entity.lower(): entity for entity in ENTITIES} | {"creditcardpaymenttxn": "CreditCardPayment"}

RECEIVABLE = "Accounts Receivable"
PAYABLE = "Accounts Payable"
BALANCE_SHEET = ("Asset", "Liability", "Equity")

# Each account type's classification, then its subtypes. The first subtype is the default.
ACCOUNT_TYPES = {
    "Bank": ("Asset", "Checking Savings CashOnHand MoneyMarket TrustAccounts"),
    RECEIVABLE: ("Asset", "AccountsReceivable"),
    "Other Current Asset": ("Asset", "OtherCurrentAssets UndepositedFunds Inventory PrepaidExpenses"),
    "Fixed Asset": ("Asset", "FurnitureAndFixtures MachineryAndEquipment Vehicles AccumulatedDepreciation"),
    "Other Asset": ("Asset", "Licenses SecurityDeposits Goodwill OtherLongTermAssets"),
    PAYABLE: ("Liability", "AccountsPayable"),
    "Credit Card": ("Liability", "CreditCard"),
    "Other Current Liability": ("Liability", "OtherCurrentLiabilities GlobalTaxPayable PayrollTaxPayable LoanPayable"),
    "Long Term Liability": ("Liability", "NotesPayable OtherLongTermLiabilities"),
    "Equity": ("Equity", "OpeningBalanceEquity RetainedEarnings OwnersEquity"),
    "Income": ("Revenue", "OtherPrimaryIncome ServiceFeeIncome SalesOfProductIncome DiscountsRefundsGiven"),
    "Cost of Goods Sold": ("Expense", "CostOfLaborCos SuppliesMaterialsCogs"),
    "Expense": (
        "Expense",
        "Travel AdvertisingPromotional BadDebts BankCharges DuesSubscriptions EntertainmentMeals Insurance "
        "InterestPaid LegalProfessionalFees OfficeGeneralAdministrativeExpenses OtherMiscellaneousServiceCost "
        "PayrollExpenses RentOrLeaseOfBuildings SuppliesMaterials Utilities",
    ),
    "Other Income": ("Revenue", "OtherInvestmentIncome InterestEarned OtherMiscellaneousIncome"),
    "Other Expense": ("Expense", "Depreciation ExchangeGainOrLoss OtherMiscellaneousExpense"),
}


def entity_named(name: str) -> str | None:
    return _BY_LOWER_CASE.get(name.lower())


def json_key(entity: str) -> str:
    return "CreditCardPaymentTxn" if entity == "CreditCardPayment" else entity


def account_type_of(subtype: str) -> str | None:
    return next((kind for kind, (_, subtypes) in ACCOUNT_TYPES.items() if subtype in subtypes.split()), None)


def natural_sign(account_type: str) -> int:
    """1 where a debit raises the account, else -1."""
    return 1 if ACCOUNT_TYPES[account_type][0] in ("Asset", "Expense") else -1


def presented(entity: str, record: Record) -> Record:
    """A recurring template is stored flat, and served under its transaction's type."""
    return {record["Type"]: without(record, "Type")} if entity == RECURRING else record
