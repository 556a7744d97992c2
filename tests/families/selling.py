"""What the tests of sales share: reading a payload's lines, and posting a card to the practice company."""

from decimal import Decimal

from tests.app.running import running
from tests.chat import HARBOR_TODAY, company


def lines(payload):
    """Each item line as (item, quantity, amount, tax code)."""
    details = [(line, line["SalesItemLineDetail"]) for line in payload["Line"] if "SalesItemLineDetail" in line]
    return [(one["ItemRef"]["name"], one["Qty"], line["Amount"], one["TaxCodeRef"]["value"]) for line, one in details]


def applied(payment):
    """Each line of a payment as (type, ID, amount)."""
    return [(link["TxnType"], link["TxnId"], line["Amount"]) for line in payment["Line"] for link in line["LinkedTxn"]]


def kinds(plan):
    return [f"{write.operation} {write.entity}" for write in plan.writes]


def manual_tax_company():
    """The services firm on manual tax: 6.25% for the company, and 6.25% plus a city's 1.125% for Kestrel."""
    data = company("harbor")
    data["Preferences"]["TaxPrefs"] = {"UsingSalesTax": True, "TaxGroupCodeRef": {"value": "2"}}
    data["TaxRate"].append(data["TaxRate"][0] | {"Id": "2", "Name": "City", "RateValue": Decimal("1.125")})
    both = {"TaxRateDetail": [{"TaxRateRef": {"value": "1"}}, {"TaxRateRef": {"value": "2"}}]}
    data["TaxCode"].append(data["TaxCode"][0] | {"Id": "3", "Name": "Metro", "SalesTaxRateList": both})
    next(one for one in data["Customer"] if one["Id"] == "13")["DefaultTaxCodeRef"] = {"value": "3"}
    return data


def practice(books):
    return running(company(books) if isinstance(books, str) else books, HARBOR_TODAY)


def post(client, *turns):
    """Says each turn in one thread, confirms the card that the last gives, and returns it."""
    thread = None
    for turn in turns:
        said = client.say(turn, thread)
        thread = said["thread"]
    (card,) = said["replies"]
    assert card["kind"] == "card", card
    confirmed = client.confirm(card)
    assert confirmed["status"] == "posted", confirmed
    return card


def newest(client, entity):
    return max(client.records(entity), key=lambda record: int(record["Id"]))


def held(client, entity, record_id):
    return next(record for record in client.records(entity) if record["Id"] == record_id)
