"""Grows the built-in company to any size. Its names share words with each other, with items and with cues."""

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from itertools import count
from random import Random

from connectors.sandbox import builtin_company
from payload_builders.plan import Record
from payload_builders.records import ref

_STARTS = "al bar bel bran cal car dal dun el fair gal hal har kel lan mar mon nor ol pen quin ros san tal ver wes"
_MIDDLES = "a e i o an en er in or el"
_ENDS = "ton wick ford by ley son mont dale wood field berg stein ez ski ard ham"
_LEADS = "First New Total North Best Check Credit Bill Mark May Net Class Metro Green Big"
_TRADES = (
    "Consulting Design Services Dental Bakery Logistics Realty Software Insurance Travel Supply Brewing Fitness "
    "Plumbing Roofing Media Clinic Academy Motors Foods Holdings Partners Rentals Security"
)
_GRADES = "Basic Premium Annual Remote Onsite Custom Standard Express Deluxe Compact"
_GOODS = "Audit Review Cable Bracket Filter Valve Survey Inspection Repair Cleaning Sensor Panel Hosting Backup"
_DAYS_OF_HISTORY = 700
_OPEN_SHARE = 0.1


@dataclass(frozen=True)
class Size:
    customers: int
    vendors: int
    items: int
    transactions: int


SMALL = Size(customers=40, vendors=15, items=15, transactions=200)
LARGE = Size(customers=10_000, vendors=1_000, items=2_000, transactions=50_000)


def grown_company(size: Size, today: date, seed: int) -> Record:
    random, ids = Random(seed), map(str, count(100_000))
    company = builtin_company(today)
    company["Preferences"]["AccountingInfoPrefs"].pop("BookCloseDate", None)
    names = _party_names(random, size.customers + size.vendors)
    customers = [_party(next(ids), name) for name in names[: size.customers]]
    vendors = [_party(next(ids), name) for name in names[size.customers :]]
    income = next(account for account in company["Account"] if account["AccountType"] == "Income")
    items = [_item(next(ids), name, random, income) for name in _item_names(random, size.items)]
    bank = next(account for account in company["Account"] if account["AccountType"] == "Bank")
    costs = [account for account in company["Account"] if account["AccountType"] == "Expense"]
    company["Customer"] += customers
    company["Vendor"] += vendors
    company["Item"] += items
    made = 0
    while made < size.transactions:
        day = today - timedelta(days=random.randrange(_DAYS_OF_HISTORY))
        amount = Decimal(random.randrange(2_000, 900_000)) / 100
        base = {"SyncToken": "0", "TxnDate": day.isoformat(), "TotalAmt": amount}
        if random.random() < 0.4:
            line = _line(amount, "AccountBasedExpenseLineDetail", {"AccountRef": ref(random.choice(costs))})
            payee = ref(random.choice(vendors)) | {"type": "Vendor"}
            paid = {"Id": next(ids), "PaymentType": "Cash", "AccountRef": ref(bank), "EntityRef": payee, "Line": [line]}
            company["Purchase"].append(base | paid)
            made += 1
        else:
            made += _sell(
                company,
                base | {"Id": next(ids)},
                random.choice(customers),
                random.choice(items),
                next(ids) if random.random() > _OPEN_SHARE else None,
            )
    receivable = next(account for account in company["Account"] if account["AccountType"] == "Accounts Receivable")
    for field in ("CurrentBalance", "CurrentBalanceWithSubAccounts"):
        receivable[field] += sum(customer["Balance"] for customer in customers)
    return company


def _sell(company: Record, base: Record, customer: Record, item: Record, payment_id: str | None) -> int:
    amount = base["TotalAmt"]
    line = _line(amount, "SalesItemLineDetail", {"ItemRef": ref(item), "Qty": 1, "TaxCodeRef": {"value": "NON"}})
    invoice = base | {"CustomerRef": ref(customer), "DocNumber": base["Id"], "DueDate": base["TxnDate"], "Line": [line]}
    if payment_id is None:
        customer["Balance"] += amount
        company["Invoice"].append(invoice | {"Balance": amount})
        return 1
    applied = {"Amount": amount, "LinkedTxn": [{"TxnId": base["Id"], "TxnType": "Invoice"}]}
    company["Invoice"].append(invoice | {"Balance": 0, "LinkedTxn": [{"TxnId": payment_id, "TxnType": "Payment"}]})
    company["Payment"].append(
        base | {"Id": payment_id, "CustomerRef": ref(customer), "Line": [applied], "UnappliedAmt": 0}
    )
    return 2


def _line(amount: Decimal, kind: str, detail: Record) -> Record:
    return {"Id": "1", "Amount": amount, "DetailType": kind, kind: detail}


def _word(random: Random) -> str:
    return "".join(random.choice(part.split()) for part in (_STARTS, _MIDDLES, _ENDS)).title()


def _party_names(random: Random, wanted: int) -> list[str]:
    names: dict[str, None] = {}
    while len(names) < wanted:
        lead = random.choice(_LEADS.split()) if random.random() < 0.15 else ""
        last = _word(random) if random.random() < 0.3 else random.choice(_TRADES.split())
        names[f"{lead} {_word(random)} {last}".strip()] = None
    return list(names)


def _item_names(random: Random, wanted: int) -> list[str]:
    names: dict[str, None] = {}
    while len(names) < wanted:
        names[f"{random.choice(_GRADES.split())} {_word(random)} {random.choice(_GOODS.split())}"] = None
    return list(names)


def _party(record_id: str, name: str) -> Record:
    email = {"Address": f"party{record_id}@example.com"}
    return {
        "Id": record_id,
        "SyncToken": "0",
        "DisplayName": name,
        "Active": True,
        "Balance": Decimal(0),
        "PrimaryEmailAddr": email,
    }


def _item(record_id: str, name: str, random: Random, income: Record) -> Record:
    listing = {"Type": "Service", "UnitPrice": random.randrange(20, 300), "IncomeAccountRef": ref(income)}
    return {"Id": record_id, "SyncToken": "0", "Name": name, "FullyQualifiedName": name, "Active": True} | listing
