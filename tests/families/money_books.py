"""Short views of money payloads, and companies altered for them."""

from decimal import Decimal

from tests.chat import company


def applied(payload):
    """The amount that goes to each linked document, by its ID."""
    return {line["LinkedTxn"][0]["TxnId"]: line["Amount"] for line in payload.get("Line", ())}


def booked(payload):
    """Each line's account or product, with its amount."""
    details = [(line[line["DetailType"]], line["Amount"]) for line in payload["Line"]]
    return [((detail.get("AccountRef") or detail["ItemRef"])["name"], amount) for detail, amount in details]


def detail(payload, at=0):
    line = payload["Line"][at]
    return line[line["DetailType"]]


def with_vendor_credit(amount):
    """Harbor, with an unused credit CR-1 from Comcast, whose bill 168 has 189.99 open."""
    data = company("harbor")
    bill = next(one for one in data["Bill"] if one["Id"] == "168")
    line = bill["Line"][0] | {"Amount": Decimal(amount)}
    credit = {"Id": "900", "DocNumber": "CR-1", "TxnDate": "2026-06-03", "VendorRef": bill["VendorRef"], "Line": [line]}
    return data | {"VendorCredit": [credit | {"TotalAmt": Decimal(amount), "Balance": Decimal(amount)}]}
