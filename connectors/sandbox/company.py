"""One company's records, with its preferences, its counters and the accounts that QuickBooks keeps for itself."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from connectors.sandbox import kinds
from connectors.sandbox.errors import not_found
from connectors.sandbox.tables import Tables
from connectors.sandbox.values import Record, id_order, now, ref_id

COUNTERS = "_counters"

_OWN_ACCOUNTS = {
    "AccountsReceivable": "Accounts Receivable (A/R)",
    "AccountsPayable": "Accounts Payable (A/P)",
    "UndepositedFunds": "Undeposited Funds",
    "Inventory": "Inventory Asset",
    "GlobalTaxPayable": "Sales Tax Payable",
    "OpeningBalanceEquity": "Opening Balance Equity",
    "RetainedEarnings": "Retained Earnings",
    "DiscountsRefundsGiven": "Discounts given",
    "ServiceFeeIncome": "Services",
    "SuppliesMaterialsCogs": "Cost of Goods Sold",
    "OtherMiscellaneousServiceCost": "Uncategorized Expense",
    "ExchangeGainOrLoss": "Exchange Gain or Loss",
}
_CURRENCY_NAMES = {
    "AUD": "Australian Dollar",
    "CAD": "Canadian Dollar",
    "EUR": "Euro",
    "GBP": "British Pound Sterling",
    "MMK": "Myanmar Kyat",
    "USD": "United States Dollar",
}


class Company(Tables):
    """Each entity has a table of its name. Tables that start with an underscore are never served."""

    def __init__(self, today: Callable[[], date], path: Path | None = None) -> None:
        super().__init__(path)
        self.today = today

    def find(self, entity: str, record_id: str) -> Record | None:
        return self.rows(entity).get(record_id)

    def get(self, entity: str, record_id: str) -> Record:
        record = self.find(entity, record_id)
        if record is None:
            raise not_found()
        return record

    def target(self, entity: str, record: Record, field: str) -> Record:
        """What a reference points to. It is empty when there is none, as a company file may leave records out."""
        return self.find(entity, ref_id(record, field)) or {}

    def setting(self, entity: str) -> Record:
        record: Record = next(iter(self.rows(entity).values()))
        return record

    def pref(self, group: str, name: str) -> Any:
        return self.setting("Preferences").get(group, {}).get(name)

    def other_pref(self, name: str) -> bool:
        pairs = self.pref("OtherPrefs", "NameValue") or []
        return any(pair.get("Name") == name and pair.get("Value") == "true" for pair in pairs)

    @property
    def in_us(self) -> bool:
        return self.setting("CompanyInfo").get("Country", "US") in ("US", "USA")

    @property
    def home_currency(self) -> str:
        return str((self.pref("CurrencyPrefs", "HomeCurrency") or {}).get("value", "USD"))

    def currency_of(self, record: Record) -> str:
        return ref_id(record, "CurrencyRef") or self.home_currency

    def next_number(self, counter: str, first: int = 1) -> str:
        number = self.rows(COUNTERS).get(counter, first - 1) + 1
        self.put(COUNTERS, counter, number)
        return str(number)

    def saw_number(self, counter: str, number: str) -> None:
        if number.isdecimal() and int(number) > self.rows(COUNTERS).get(counter, 0):
            self.put(COUNTERS, counter, int(number))

    def insert(self, entity: str, record: Record) -> Record:
        stamp = now().isoformat(timespec="seconds")
        record = record | {
            "Id": self.next_number(id_counter(entity)),
            "SyncToken": "0",
            "domain": "QBO",
            "sparse": False,
            "MetaData": {"CreateTime": stamp, "LastUpdatedTime": stamp},
        }
        self.put(entity, record["Id"], record)
        return record

    def revise(self, entity: str, record: Record, *, new_token: bool = True) -> Record:
        """Stores a changed record, so that change data capture reports it. An unchanged one is left alone."""
        key = record.get("Id", "1")
        if record == self.find(entity, key):
            return record
        times = record.get("MetaData", {}) | {"LastUpdatedTime": now().isoformat(timespec="seconds")}
        record = record | {"MetaData": times, "SyncToken": str(int(record.get("SyncToken", 0)) + new_token)}
        self.put(entity, key, record)
        return record

    def own_account(self, subtype: str, currency: str = "") -> Record:
        """The account that QuickBooks would pick by itself, created if the company lacks it."""
        currency = currency or self.home_currency
        kind = kinds.account_type_of(subtype) or ""
        if kind in (kinds.RECEIVABLE, kinds.PAYABLE):
            accounts = self.having("Account", _type, kind)
        else:
            accounts = self.having("Account", _subtype, subtype.replace("GlobalTax", "SalesTax"))
            accounts += self.having("Account", _subtype, subtype)
        usable = [one for one in accounts if one.get("Active", True) and self.currency_of(one) == currency]
        if usable:
            return min(usable, key=id_order)
        name = _OWN_ACCOUNTS[subtype] + ("" if currency == self.home_currency else f" - {currency}")
        account = {
            "Name": name,
            "FullyQualifiedName": name,
            "Active": True,
            "SubAccount": False,
            "Classification": kinds.ACCOUNT_TYPES[kind][0],
            "AccountType": kind,
            "AccountSubType": subtype,
            "CurrencyRef": currency_ref(currency),
        }
        return self.insert("Account", account)


def id_counter(entity: str) -> str:
    if entity in kinds.PARTIES:
        return "party"
    return "transaction" if entity in (*kinds.TRANSACTIONS, kinds.RECURRING) else entity


def number_counter(entity: str) -> str:
    """Estimates have their own document numbers. The other sales forms share one sequence."""
    return "estimate number" if entity == "Estimate" else "sales number"


def currency_ref(code: str) -> Record:
    return {"value": code, "name": _CURRENCY_NAMES.get(code, code)}


def name_of(record: Record) -> str:
    return str(record.get("DisplayName") or record.get("FullyQualifiedName") or record.get("Name", ""))


def ref_to(record: Record) -> Record:
    return {"value": record["Id"], "name": name_of(record)}


def parent_id(record: Record) -> str:
    return ref_id(record, "ParentRef")


def party_id(record: Record) -> str:
    return ref_id(record, "CustomerRef") or ref_id(record, "VendorRef")


def doc_number(record: Record) -> str:
    return str(record.get("DocNumber", "")).casefold()


def _type(account: Record) -> str:
    return str(account.get("AccountType"))


def _subtype(account: Record) -> str:
    return str(account.get("AccountSubType"))
