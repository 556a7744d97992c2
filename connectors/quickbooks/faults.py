"""Reads QuickBooks' five shapes of failure, any of which can arrive under any HTTP status."""

import re
from dataclasses import dataclass
from typing import Any

from connectors.quickbooks.errors import OutcomeUnknown, QuickBooksError, Rejected, Unauthorized, Unavailable

NOT_FOUND_CODE = "610"
_SIGN_IN_CODES = {"100", "120", "3100", "3200"}
_THROTTLED_CODE = "3001"
_LOCKED_CODES = {"140", "150"}
_DUPLICATE_REQUEST_CODE = "600"
_SERVER_CODE = "10000"
_DETAIL_LENGTH = 300

# After an attempt that went unanswered, these refusals don't show that it failed. The first four are what a
# repeat would meet if it had landed and the request ID were forgotten; the rest come before any look at the ID.
INCONCLUSIVE_CODES = {"610", "5010", "6140", "6240", "5020", "6190"}

_NEXT_STEP = {
    "610": "Check that it, and everything it names, still exists and is active in QuickBooks.",
    "2500": "Check that everything it names still exists in QuickBooks.",
    "5010": "Someone changed the record meanwhile. Ask again to start from the new version.",
    "5020": "Reconnect the company as a QuickBooks user who is allowed to do this.",
    "5030": "Turn the feature on in QuickBooks, or leave it out.",
    "6140": "Use another number.",
    "6190": "Renew the company's QuickBooks subscription, then try again.",
    "6200": "Use a date after the closing date, or reopen the period in QuickBooks.",
    "6210": "Use a date after the closing date, or reopen the period in QuickBooks.",
    "6240": "Use the existing record, or choose another name.",
    "6480": "Unmatch it from the bank feed in QuickBooks first.",
    "6540": "Take it out of its deposit first.",
}


@dataclass(frozen=True)
class Fault:
    code: str = ""
    kind: str = ""
    detail: str = ""


def fault_in(body: dict[str, Any]) -> Fault | None:
    """The fault in a JSON reply or batch item, in its usual or its lower-case spelling."""
    found = body.get("Fault") or body.get("fault")
    if not found:
        return None
    fault = _lower_keys(found)
    listed = fault.get("error")
    errors = [_lower_keys(error) for error in listed] if isinstance(listed, list) and listed else [{}]
    details = dict.fromkeys(str(error.get("detail") or error.get("message") or "") for error in errors)
    return Fault(str(errors[0].get("code") or "").lstrip("0"), str(fault.get("type") or ""), " ".join(details))


def fault_in_xml(text: str) -> Fault | None:
    """The gateway sometimes answers in XML whatever was asked for. Three fields don't need a parser."""
    found = re.search(r'<Fault type="(\w*)">\s*<Error code="0*(\d+)"', text)
    if not found:
        return None
    detail = re.search(r"<Detail>([^<]*)", text)
    return Fault(found[2], found[1], detail[1] if detail else "")


def error_for(status: int, fault: Fault | None, intuit_tid: str | None) -> QuickBooksError:
    """What a reply that is not a success says about the books."""
    code, kind = (fault.code, fault.kind.lower()) if fault else ("", "")
    if status == 429 or code == _THROTTLED_CODE:
        return Unavailable(
            "QuickBooks is limiting requests. Try again in a minute; if it lasts, check the app's monthly allowance "
            "of calls with Intuit.",
            intuit_tid=intuit_tid,
        )
    if status == 401 or code in _SIGN_IN_CODES or (status == 403 and not code) or kind.startswith("authentication"):
        # The fault's own text is left out: it can quote the token.
        return Unauthorized(
            "QuickBooks did not accept this company's sign-in. Reconnect the company to QuickBooks.",
            intuit_tid=intuit_tid,
        )
    if code in _LOCKED_CODES:
        return Unavailable("The company is locked or under maintenance. Try again later.", intuit_tid=intuit_tid)
    if status >= 500 or status in (408, 425) or code in (_SERVER_CODE, _DUPLICATE_REQUEST_CODE) or "system" in kind:
        return unknown_outcome(intuit_tid)
    if fault and code:
        step = _NEXT_STEP.get(code, "Correct that and try again.")
        message = f"QuickBooks refused this: {_one_line(fault.detail)} (code {code}). {step}"
        return Rejected(message, code=code, intuit_tid=intuit_tid)
    if status < 300:
        return unknown_outcome(intuit_tid)
    return Unavailable(
        f"QuickBooks' address answered with HTTP {status}. Check the configured address, or try again later.",
        intuit_tid=intuit_tid,
    )


def unknown_outcome(intuit_tid: str | None = None) -> OutcomeUnknown:
    return OutcomeUnknown(
        "QuickBooks gave no clear answer, so this may or may not have been saved. Don't enter it again before "
        "checking the books.",
        intuit_tid=intuit_tid,
    )


def _lower_keys(value: object) -> dict[str, Any]:
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _one_line(detail: str) -> str:
    """Details quote records, so they can hold anything, terminal escapes included."""
    text = " ".join("".join(char if char.isprintable() else " " for char in detail).split()).rstrip(".")
    return text[:_DETAIL_LENGTH] + "…" if len(text) > _DETAIL_LENGTH else text or "no reason given"
