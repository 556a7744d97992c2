"""Where QuickBooks' own website shows a record. Intuit documents none of these addresses."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from connectors.quickbooks.oauth import PRODUCTION, SANDBOX, Endpoints

_SITES = {PRODUCTION: "https://qbo.intuit.com", SANDBOX: "https://sandbox.qbo.intuit.com"}
_PAGES = {
    "Bill": "bill?txnId=",
    "BillPayment": "billpayment?txnId=",
    "CreditMemo": "creditmemo?txnId=",
    "Deposit": "deposit?txnId=",
    "Estimate": "estimate?txnId=",
    "Invoice": "invoice?txnId=",
    "JournalEntry": "journal?txnId=",
    "Payment": "recvpayment?txnId=",
    "Purchase": "expense?txnId=",
    "RefundReceipt": "refundreceipt?txnId=",
    "SalesReceipt": "salesreceipt?txnId=",
    "Transfer": "transfer?txnId=",
    "VendorCredit": "vendorcredit?txnId=",
    "Customer": "customerdetail?nameId=",
    "Vendor": "vendordetail?nameId=",
}


def site_of(endpoints: Endpoints, realm: str) -> str | None:
    """The address that a page's URL-encoded name completes, or None if the server has no website.

    It goes through sign-in and names the company, since an ID alone opens in whichever company the browser last had.
    """
    site = _SITES.get(endpoints)
    return site and f"{site}/app/login?{urlencode({'deeplinkcompanyid': realm})}&pagereq="


def page_of(entity: str, record: Mapping[str, Any]) -> str | None:
    page = _PAGES.get(entity)
    if entity == "Purchase" and record.get("Credit"):
        page = "creditcardcredit?txnId="
    elif entity == "Purchase" and record.get("PaymentType") == "Check":
        page = "check?txnId="
    return page and f"{page}{record['Id']}"
