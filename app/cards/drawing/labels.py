"""What a bookkeeper calls each of QuickBooks' fields, in the order that a card lists them."""

import re

from payload_builders.records import TEMPLATES, TRANSACTIONS
from payload_builders.wording import capitalized

NOUNS = TRANSACTIONS | {
    TEMPLATES: "recurring template",
    "Department": "location",
    "PaymentMethod": "payment method",
    "TaxCode": "tax code",
    "TaxRate": "tax rate",
}

# Fields that a person may have typed.
_TYPED = {
    "RecurringInfo.Name": "Template name",
    "DisplayName": "Name",
    "Name": "Name",
    "CustomerRef": "Customer",
    "VendorRef": "Vendor",
    "EntityRef": "Payee",
    "Entity": "Name",
    "ItemRef": "Item",
    "GroupItemRef": "Bundle",
    "TxnDate": "Date",
    "DocNumber": "Number",
    "SalesTermRef": "Terms",
    "TermRef": "Terms",
    "DueDate": "Due",
    "ExpirationDate": "Expires",
    "AccountRef": "Account",
    "FromAccountRef": "From",
    "ToAccountRef": "To",
    "DepositToAccountRef": "Deposit to",
    "CheckPayment.BankAccountRef": "Paid from",
    "CreditCardPayment.CCAccountRef": "Paid from",
    "PaymentMethodRef": "Method",
    "PaymentRefNum": "Reference",
    "CheckNum": "Reference",
    "Amount": "Amount",
    "Description": "Description",
    "ServiceDate": "Service date",
    "Qty": "Quantity",
    "Quantity": "Quantity",
    "UnitPrice": "Rate",
    "ClassRef": "Class",
    "DepartmentRef": "Location",
    "RecurringInfo.ScheduleInfo.IntervalType": "Repeats",
    "RecurringInfo.ScheduleInfo.StartDate": "Starts",
    "RecurringInfo.ScheduleInfo.EndDate": "Ends",
    "RecurringInfo.ScheduleInfo.MaxOccurrences": "Times",
    "CompanyName": "Company",
    "GivenName": "First name",
    "FamilyName": "Last name",
    "ParentRef": "Part of",
    "AccountType": "Type",
    "AcctNum": "Account number",
    "IncomeAccountRef": "Income account",
    "ExpenseAccountRef": "Expense account",
    "AssetAccountRef": "Asset account",
    "PurchaseCost": "Cost",
    "QtyOnHand": "On hand",
    "BillEmail": "Email",
    "PrimaryEmailAddr": "Email",
    "PrimaryPhone": "Phone",
    "CustomerMemo": "Message",
    "PrivateNote": "Memo",
    "Notes": "Notes",
}
# Fields that follow from the request. A card gives their source only when the plan does.
_DERIVED = {
    "LinkedTxn": "Linked to",
    "Type": "Type",
    "AccountSubType": "Detail type",
    "PaymentType": "Paid by",
    "PayType": "Paid by",
    "Credit": "Card refund",
    "TxnStatus": "Status",
    "BillableStatus": "Billable",
    "BillEmailCc": "Email copy",
    "BillEmailBcc": "Email blind copy",
    "BillAddr": "Billing address",
    "ShipAddr": "Shipping address",
    "TaxCodeRef": "Tax",
    "TaxInclusiveAmt": "With tax",
    "TxnTaxDetail.TxnTaxCodeRef": "Tax rate",
    "TxnTaxDetail.TotalTax": "Tax amount",
    "GlobalTaxCalculation": "Amounts are",
    "ApplyTaxAfterDiscount": "Tax after discount",
    "DefaultTaxCodeRef": "Tax rate",
    "DiscountAccountRef": "Account",
    "CurrencyRef": "Currency",
    "ExchangeRate": "Exchange rate",
    "ARAccountRef": "Receivable account",
    "APAccountRef": "Payable account",
    "CashBack.AccountRef": "Cash back to",
    "CashBack.Amount": "Cash back",
    "RecurringInfo.RecurType": "Runs",
    "RecurringInfo.Active": "Active",
    "RecurringInfo.ScheduleInfo.NumInterval": "Interval",
    "RecurringInfo.ScheduleInfo.DayOfMonth": "Day of month",
    "RecurringInfo.ScheduleInfo.DayOfWeek": "Day of week",
    "RecurringInfo.ScheduleInfo.WeekOfMonth": "Week of month",
    "RecurringInfo.ScheduleInfo.MonthOfYear": "Month",
    "RecurringInfo.ScheduleInfo.DaysBefore": "Days in advance",
    "RecurringInfo.ScheduleInfo.NextDate": "Next",
    "Job": "Sub-customer",
    "SubAccount": "Sub-account",
    "TrackQtyOnHand": "Track stock",
    "InvStartDate": "Stock as of",
    "Vendor1099": "Gets a 1099",
    "AutoDocNumber": "Numbered by QuickBooks",
    "AllowOnlineCreditCardPayment": "Online card payment",
    "AllowOnlineACHPayment": "Online bank payment",
    "EmailStatus": "Email status",
    "PrintStatus": "Print status",
}
_LABELS = _TYPED | _DERIVED
_ORDER = {key: position for position, key in enumerate(_LABELS)}
_BY_ENTITY = {
    ("JournalEntry", "Credit"): "Credit",
    ("Purchase", "AccountRef"): "Paid from",
    ("RefundReceipt", "DepositToAccountRef"): "Refund from",
    ("Item", "UnitPrice"): "Price",
}
_WORD_START = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[._]")


def label_of(key: str, entity: str = "") -> str:
    """A field with no label of ours is shown under its own name."""
    return _BY_ENTITY.get((entity, key)) or _LABELS.get(key) or in_words(key.removesuffix("Ref"))


def position_of(key: str) -> int:
    return _ORDER.get(key, len(_ORDER))


def can_be_typed(key: str) -> bool:
    return key in _TYPED


def noun_of(entity: str) -> str:
    return NOUNS.get(entity) or in_words(entity).lower()


def in_words(name: str) -> str:
    """Turns NeedToPrint into "Need to print"."""
    words = " ".join(word if word.isupper() else word.lower() for word in _WORD_START.split(name))
    return capitalized(words)
