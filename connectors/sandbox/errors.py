"""Intuit's fault codes, and the JSON that carries them."""

from connectors.sandbox.values import Record, now

_MESSAGES = {
    500: "Unsupported Operation",
    610: "Object Not Found",
    620: "TxnID Cannot Be Linked",
    1040: "Batch size exceeds allowed limit",
    2010: "Request has invalid or unsupported property",
    2020: "Required param missing, need to supply the required value for the API",
    2030: "Invalid ID",
    2040: "Invalid String. The String may contain unsupported or illegal chars",
    2050: "String length is either shorter or longer than supported by specification",
    2060: "Invalid Date Format",
    2070: "Invalid Date",
    2170: "Invalid Enumeration",
    2180: "Invalid String Range",
    2210: "Invalid Email Address format",
    2240: "Invalid Number Range",
    2260: "Missing Posting Type",
    2290: "Negative Amount in Transaction",
    2300: "Amount on debits not equal to credits",
    2500: "Invalid Reference Id",
    4000: "Error parsing query",
    4001: "Invalid query",
    5010: "Stale Object Error",
    5020: "Permission Denied Error",
    6000: "A business validation error has occurred while processing your request",
    6070: "Amount calculation incorrect in the request",
    6100: "Invalid Line TaxCode in the request",
    6140: "Duplicate Document Number Error",
    6170: "TxnTaxDetail should not be supplied when GlobalTaxCalculation is NotApplicable",
    6200: "Account Period Closed",
    6220: "Delete List Has Balance",
    6240: "Duplicate Name Exists Error",
    6250: "Invalid Customer",
    6270: "Transaction date is prior to start date for inventory item",
    6430: "Invalid account type used",
    6520: "Missing Tracked Inventory Item Quantity",
    6540: "Deposited Transaction cannot be changed",
    6560: "CustomerRef is required",
    10000: "An application error has occurred while processing your request",
}
SYSTEM_FAILURE = 10000


class Fault(Exception):
    """A refusal. Whatever the request had changed by then is rolled back."""

    def __init__(self, code: int, detail: str, element: str = "", *, status: int = 400) -> None:
        super().__init__(detail)
        self.code = code
        self.element = element
        self.status = status

    def body(self) -> Record:
        error = {"Message": _MESSAGES[self.code], "Detail": str(self), "code": str(self.code), "element": self.element}
        return {
            "Fault": {"Error": [error], "type": "SystemFault" if self.code == SYSTEM_FAILURE else "ValidationFault"}
        }


def missing(field: str) -> Fault:
    return Fault(2020, f"Required parameter {field} is missing in the request", field)


def broken_rule(detail: str) -> Fault:
    return Fault(6000, f"Business Validation Error: {detail}")


def not_modelled(what: str) -> Fault:
    """For requests where no source says what QuickBooks does, so that any answer would be a guess."""
    return broken_rule(f"The practice company does not model {what}.")


def not_found() -> Fault:
    return Fault(
        610,
        "Object Not Found : Something you're trying to use has been made inactive. Check the fields with accounts, "
        "customers, items, vendors or employees.",
    )


def gateway_fault(status: int, code: int, name: str, kind: str, detail: str) -> Record:
    """The lower-case envelope, which Intuit's gateway uses for sign-in and rate limits."""
    message = f"message={name}; errorCode={code:06}; statusCode={status}"
    error = {"message": message, "detail": detail, "code": str(code), "element": None}
    nulls = ("warnings", "intuitObject", "report", "queryResponse", "syncErrorResponse", "requestId", "status")
    return {
        **dict.fromkeys(nulls),
        **{empty: [] for empty in ("batchItemResponse", "attachableResponse", "cdcresponse")},
        "fault": {"error": [error], "type": kind},
        "time": int(now().timestamp() * 1000),
    }
