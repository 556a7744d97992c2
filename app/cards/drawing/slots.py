"""Which slots of a request may stand behind each field of a card."""

# The first that the intent has is the one, unless a later one was typed.
OF_HEADER = {
    "CustomerRef": ("customer", "new_customer", "party"),
    "VendorRef": ("vendor", "party"),
    "EntityRef": ("vendor", "party"),
    "TxnDate": ("date",),
    "DocNumber": ("number",),
    "SalesTermRef": ("terms",),
    "TermRef": ("terms",),
    "DueDate": ("due_date",),
    "ExpirationDate": ("expiry_date",),
    "AccountRef": ("paid_from", "account"),
    "FromAccountRef": ("from",),
    "ToAccountRef": ("to",),
    "DepositToAccountRef": ("to", "account"),
    "CheckPayment.BankAccountRef": ("paid_from",),
    "CreditCardPayment.CCAccountRef": ("paid_from",),
    "PaymentMethodRef": ("method",),
    "PaymentRefNum": ("reference", "number"),
    "DepartmentRef": ("location",),
    "ClassRef": ("class",),
    "TxnTaxDetail.TxnTaxCodeRef": ("tax_code",),
    "ExchangeRate": ("exchange_rate",),
    "BillEmail": ("email",),
    "PrimaryEmailAddr": ("email",),
    "PrimaryPhone": ("phone",),
    "CustomerMemo": ("message",),
    "PrivateNote": ("memo",),
    "DisplayName": ("name",),
    "Name": ("name",),
    "ParentRef": ("parent",),
    "AcctNum": ("number",),
    "Sku": ("number",),
    "UnitPrice": ("price",),
    "PurchaseCost": ("cost",),
    "IncomeAccountRef": ("account",),
    "RecurringInfo.Name": ("template_name",),
    "RecurringInfo.ScheduleInfo.StartDate": ("date",),
    "RecurringInfo.ScheduleInfo.EndDate": ("end",),
    "RecurringInfo.ScheduleInfo.MaxOccurrences": ("entries",),
}
OF_LINE = {
    "Description": ("description",),
    "ClassRef": ("class",),
    "DepartmentRef": ("location",),
    "TaxCodeRef": ("tax",),
    "CustomerRef": ("customer",),
    "Entity": ("party",),
}
NAMES = ("ItemRef", "GroupItemRef", "AccountRef")
OF_FIGURE = {
    "Qty": "quantity",
    "UnitPrice": "rate",
    "Amount": "amount",
    "Debit": "amount",
    "Credit": "amount",
    "TaxInclusiveAmt": "amount",
}

# Slots that a card offers though nothing fills them yet, and that can be cleared again.
OPTIONAL = (
    *("memo", "message", "number", "reference", "email", "method", "location", "class", "description", "discount"),
    *("vendor", "expiry_date", "reversal", "template_name", "end", "phone", "terms", "due_date"),
)
# Slots that say which record is meant, or how the other words are to be taken.
NOT_FIELDS = ("was", "position", "period_noun", "record", "by")
