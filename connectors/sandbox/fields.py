"""The properties that a request may hold, by entity and by nested object."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_RECORD = "Id SyncToken MetaData domain sparse status CustomField CustomExtensions AttachableRef"
_TRANSACTION = f"""{_RECORD} DocNumber TxnDate DepartmentRef CurrencyRef ExchangeRate PrivateNote TxnStatus LinkedTxn
    Line TxnTaxDetail TxnSource TransactionLocationType RecurDataRef RecurringInfo ProjectRef"""
_TOTALLED = f"{_TRANSACTION} TotalAmt HomeTotalAmt GlobalTaxCalculation"
_SALE = f"""{_TOTALLED} AutoDocNumber CustomerRef CustomerMemo BillAddr ShipAddr FreeFormAddress ShipFromAddr ClassRef
    SalesTermRef DueDate PONumber ShipMethodRef ShipDate TrackingNum ApplyTaxAfterDiscount PrintStatus EmailStatus
    BillEmail BillEmailCc BillEmailBcc ARAccountRef Balance HomeBalance PaymentMethodRef PaymentRefNum PaymentType
    CheckPayment CreditCardPayment DepositToAccountRef DeliveryInfo TaxExemptionRef"""
_OWED = f"{_TOTALLED} VendorRef APAccountRef Balance HomeBalance VendorAddr Memo IncludeInAnnualTPAR"
_PARTY = f"""{_RECORD} DisplayName Title GivenName MiddleName FamilyName Suffix CompanyName FullyQualifiedName Active
    PrintOnCheckName PrimaryPhone AlternatePhone Mobile Fax PrimaryEmailAddr WebAddr DefaultTaxCodeRef V4IDPseudonym"""
_TRADER = f"""{_PARTY} BillAddr ShipAddr Notes Balance OpenBalanceDate CurrencyRef Source GSTIN GSTRegistrationType
    BusinessNumber AcctNum"""
_NAMED = f"{_RECORD} Name Active"
_NESTED = f"{_NAMED} ParentRef FullyQualifiedName"

ENTITY_FIELDS = {
    "Invoice": _names(
        f"""{_SALE} Deposit AllowIPNPayment AllowOnlinePayment AllowOnlineCreditCardPayment AllowOnlineACHPayment
        AllowOnlinePayPalPayment EInvoiceStatus InvoiceLink"""
    ),
    "Estimate": _names(f"{_SALE} ExpirationDate AcceptedBy AcceptedDate"),
    "SalesReceipt": _names(_SALE),
    "CreditMemo": _names(f"{_SALE} RemainingCredit InvoiceRef"),
    "RefundReceipt": _names(f"{_SALE} RemainingCredit"),
    "Payment": _names(
        f"""{_TRANSACTION} CustomerRef ARAccountRef DepositToAccountRef PaymentMethodRef PaymentRefNum TotalAmt
        UnappliedAmt ProcessPayment CreditCardPayment TaxExemptionRef"""
    ),
    "Bill": _names(f"{_OWED} SalesTermRef DueDate"),
    "VendorCredit": _names(_OWED),
    "BillPayment": _names(
        f"{_TRANSACTION} VendorRef APAccountRef PayType CheckPayment CreditCardPayment TotalAmt ProcessBillPayment"
    ),
    "Purchase": _names(
        f"""{_TOTALLED} AccountRef PaymentType PaymentMethodRef PaymentRefNum EntityRef Credit RemitToAddr PrintStatus
        PurchaseEx Memo IncludeInAnnualTPAR"""
    ),
    "Deposit": _names(f"{_TOTALLED} DepositToAccountRef CashBack"),
    "Transfer": _names(f"{_TRANSACTION} FromAccountRef ToAccountRef Amount ClassRef"),
    "CreditCardPayment": _names(
        f"{_TRANSACTION} CreditCardAccountRef BankAccountRef Amount VendorRef CheckNum PrintStatus Memo"
    ),
    "JournalEntry": _names(f"{_TOTALLED} Adjustment TaxRateRef"),
    "Customer": _names(
        f"""{_TRADER} Taxable Job BillWithParent ParentRef Level SalesTermRef PaymentMethodRef BalanceWithJobs
        PreferredDeliveryMethod ResaleNum CustomerTypeRef ARAccountRef IsProject TaxExemptionReasonId
        PrimaryTaxIdentifier SecondaryTaxIdentifier"""
    ),
    "Vendor": _names(
        f"""{_TRADER} TermRef TaxIdentifier Vendor1099 APAccountRef OtherContactInfo BillRate CostRate
        TaxReportingBasis VendorPaymentBankDetail T4AEligible T5018Eligible HasTPAR"""
    ),
    "Employee": _names(
        f"""{_PARTY} PrimaryAddr BillableTime BirthDate SSN ReleasedDate HiredDate CostRate BillRate Gender
        Organization EmployeeNumber"""
    ),
    "Item": _names(
        f"""{_NESTED} Type Sku Description SubItem Level Taxable UnitPrice IncomeAccountRef ExpenseAccountRef
        AssetAccountRef PurchaseDesc PurchaseCost TrackQtyOnHand QtyOnHand InvStartDate ReorderPoint PrefVendorRef
        SalesTaxIncluded PurchaseTaxIncluded SalesTaxCodeRef PurchaseTaxCodeRef ClassRef TaxClassificationRef
        ItemGroupDetail PrintGroupedItems ItemCategoryType Source"""
    ),
    "Account": _names(
        f"""{_NESTED} SubAccount AcctNum Description Classification AccountType AccountSubType CurrencyRef TaxCodeRef
        CurrentBalance CurrentBalanceWithSubAccounts AccountAlias TxnLocationType"""
    ),
    "Class": _names(f"{_NESTED} SubClass"),
    "Department": _names(f"{_NESTED} SubDepartment"),
    "Term": _names(
        f"{_NAMED} Type DueDays DiscountDays DiscountPercent DayOfMonthDue DueNextMonthDays DiscountDayOfMonth"
    ),
    "PaymentMethod": _names(f"{_NAMED} Type"),
    "TaxAgency": _names(f"{_RECORD} DisplayName TaxTrackedOnSales TaxTrackedOnPurchases TaxRegistrationNumber"),
    "TaxService": _names("TaxCode TaxCodeId TaxRateDetails Id SyncToken domain sparse"),
    "CompanyInfo": _names(
        f"""{_RECORD} CompanyName LegalName CompanyAddr LegalAddr CustomerCommunicationAddr PrimaryPhone Email WebAddr
        CustomerCommunicationEmailAddr CompanyStartDate FiscalYearStartMonth Country SupportedLanguages NameValue"""
    ),
    "Preferences": _names(
        f"""{_RECORD} AccountingInfoPrefs ProductAndServicesPrefs SalesFormsPrefs EmailMessagesPrefs TaxPrefs
        VendorAndPurchasesPrefs TimeTrackingPrefs CurrencyPrefs ReportPrefs OtherPrefs"""
    ),
}

_ITEM_LINE = """ItemRef ClassRef UnitPrice RatePercent PriceLevelRef MarkupInfo Qty ItemAccountRef TaxCodeRef
    TaxClassificationRef TaxInclusiveAmt"""
LINE_DETAILS = {
    "SalesItemLineDetail": _names(f"{_ITEM_LINE} ServiceDate DiscountRate DiscountAmt"),
    "GroupLineDetail": _names("GroupItemRef Quantity ServiceDate Line"),
    "DiscountLineDetail": _names("PercentBased DiscountPercent DiscountAccountRef ServiceDate ClassRef TaxCodeRef"),
    "DescriptionLineDetail": _names("ServiceDate TaxCodeRef"),
    "SubTotalLineDetail": _names("ItemRef ServiceDate"),
    "ItemBasedExpenseLineDetail": _names(f"{_ITEM_LINE} CustomerRef BillableStatus"),
    "AccountBasedExpenseLineDetail": _names(
        "AccountRef CustomerRef ClassRef BillableStatus MarkupInfo TaxAmount TaxCodeRef TaxInclusiveAmt"
    ),
    "DepositLineDetail": _names(
        "Entity ClassRef AccountRef PaymentMethodRef CheckNum TxnType TaxCodeRef TaxApplicableOn"
    ),
    "JournalEntryLineDetail": _names(
        """PostingType Entity AccountRef ClassRef DepartmentRef TaxCodeRef TaxRateRef TaxApplicableOn TaxAmount
        TaxInclusiveAmt BillableStatus JournalCodeRef"""
    ),
    "TaxLineDetail": _names(
        "TaxRateRef PercentBased TaxPercent NetAmountTaxable TaxInclusiveAmount OverrideDeltaAmount"
    ),
}
_LINE = _names("Id LineNum Description Amount LinkedTxn DetailType CustomField CustomExtensions LineEx ProjectRef")
_ADDRESS = _names(
    """Id Line1 Line2 Line3 Line4 Line5 City Country CountryCode County CountrySubDivisionCode PostalCode
    PostalCodeSuffix Lat Long Note"""
)
EMAILS = _names("BillEmail BillEmailCc BillEmailBcc PrimaryEmailAddr")
REFERENCE = _names("value name type")

OBJECTS = {
    **LINE_DETAILS,
    **dict.fromkeys(("BillAddr", "ShipAddr", "ShipFromAddr", "RemitToAddr", "VendorAddr", "PrimaryAddr"), _ADDRESS),
    **dict.fromkeys(("PrimaryPhone", "AlternatePhone", "Mobile", "Fax"), _names("FreeFormNumber")),
    **dict.fromkeys(EMAILS, _names("Address")),
    "WebAddr": _names("URI"),
    "CustomerMemo": _names("value"),
    "Entity": REFERENCE | _names("Type EntityRef"),
    "TxnTaxDetail": _names("DefaultTaxCodeRef TxnTaxCodeRef TotalTax TaxLine UseAutomatedSalesTax"),
    "CashBack": _names("AccountRef Amount Memo"),
    "CheckPayment": _names("BankAccountRef PrintStatus CheckNum Status NameOnAcct AcctNum BankName"),
    "CreditCardPayment": _names("CCAccountRef CreditChargeInfo CreditChargeResponse"),
    "RecurringInfo": _names("Name RecurType Active ScheduleInfo"),
    "ScheduleInfo": _names(
        """IntervalType NumInterval DayOfMonth DayOfWeek WeekOfMonth MonthOfYear RemindDays DaysBefore MaxOccurrences
        StartDate EndDate NextDate PreviousDate"""
    ),
}
ARRAYS = {
    "Line": _LINE.union(LINE_DETAILS),
    "TaxLine": _LINE | {"TaxLineDetail"},
    "LinkedTxn": _names("TxnId TxnType TxnLineId"),
    "TaxRateDetails": _names("TaxRateName TaxRateId RateValue TaxAgencyId TaxApplicableOn"),
}
# Stored as sent, with no check on what is inside.
OPAQUE = _names(
    """MetaData CustomField CustomExtensions AttachableRef LineEx PurchaseEx MarkupInfo DeliveryInfo ItemGroupDetail
    OtherContactInfo VendorPaymentBankDetail CreditChargeInfo CreditChargeResponse CompanyAddr LegalAddr Email
    CustomerCommunicationAddr CustomerCommunicationEmailAddr NameValue"""
)
# Accepted and never stored.
DROPPED = _names("Memo status")

MONEY = _names("Amount TotalAmt TotalTax Balance Deposit TaxInclusiveAmt")
NUMBERS = MONEY | _names(
    """Qty Quantity UnitPrice DiscountPercent ExchangeRate PurchaseCost QtyOnHand ReorderPoint RateValue TaxPercent
    NetAmountTaxable TaxAmount HomeTotalAmt HomeBalance UnappliedAmt RemainingCredit BalanceWithJobs CurrentBalance
    CurrentBalanceWithSubAccounts BillRate CostRate DiscountRate DiscountAmt RatePercent"""
)
INTEGERS = _names(
    """LineNum Level DueDays DiscountDays DayOfMonthDue DueNextMonthDays DiscountDayOfMonth NumInterval DayOfMonth
    WeekOfMonth RemindDays DaysBefore MaxOccurrences"""
)
BOOLEANS = _names(
    """sparse Active Taxable Job BillWithParent IsProject Vendor1099 SubItem SubAccount SubClass SubDepartment Credit
    TrackQtyOnHand PercentBased ApplyTaxAfterDiscount AutoDocNumber Adjustment ProcessPayment FreeFormAddress
    AllowIPNPayment AllowOnlinePayment AllowOnlineCreditCardPayment AllowOnlineACHPayment SalesTaxIncluded
    PurchaseTaxIncluded BillableTime ProcessBillPayment IncludeInAnnualTPAR AllowOnlinePayPalPayment T4AEligible
    T5018Eligible HasTPAR Organization PrintGroupedItems TaxTrackedOnSales TaxTrackedOnPurchases UseAutomatedSalesTax"""
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
ENUMS = {
    "PostingType": _names("Debit Credit"),
    "PayType": _names("Check CreditCard"),
    "PaymentType": _names("Cash Check CreditCard Other"),
    "EmailStatus": _names("NotSet NeedToSend EmailSent"),
    "PrintStatus": _names("NotSet NeedToPrint PrintComplete"),
    "BillableStatus": _names("Billable NotBillable HasBeenBilled"),
    "GlobalTaxCalculation": _names("TaxExcluded TaxInclusive NotApplicable"),
    "TxnStatus": _names("Pending Accepted Closed Rejected Converted"),
    "RecurType": _names("Automated Reminded UnScheduled"),
    "IntervalType": _names("Daily Weekly Monthly Yearly"),
    "DayOfWeek": frozenset(WEEKDAYS),
    "MonthOfYear": frozenset(MONTHS),
    "FiscalYearStartMonth": frozenset(MONTHS),
}
LENGTHS = {
    **dict.fromkeys(("Name", "CompanyName", "GivenName", "MiddleName", "FamilyName", "Address"), 100),
    "DocNumber": 21,
    "PaymentRefNum": 21,
    "PrivateNote": 4000,
    "Description": 4000,
    "DisplayName": 500,
    "Title": 16,
    "Suffix": 16,
    "Notes": 2000,
    "CustomerMemo.value": 1000,
    "Term.Name": 31,
}
