"""A bare HTTP client for the practice company, a small company to use it on, and request bodies."""

from contextlib import contextmanager
from datetime import date
from decimal import Decimal

import httpx2
import simplejson

from connectors.sandbox import TOKEN, create_app
from tests.servers import serve

TODAY = date(2026, 6, 15)

CHECKING, SAVINGS, RECEIVABLE, UNDEPOSITED, STOCK, PAYABLE, CARD, TAX_OWED, SALES, COGS, RENT = map(str, range(1, 12))
SERVICE, WIDGET, CATEGORY, BUNDLE = "1", "2", "3", "4"
ANN, BOB, ANNEX, CHARITY, VENDOR = "1", "2", "3", "4", "5"


class Refused(Exception):
    def __init__(self, fault):
        self.code = fault["Error"][0]["code"]
        super().__init__(f"{self.code}: {fault['Error'][0]['Detail']}")


class Client:
    def __init__(self, url, realm):
        self.url = url
        self.http = httpx2.Client(
            base_url=f"{url}/v3/company/{realm}/", headers={"Authorization": f"Bearer {TOKEN}"}, verify=False
        )

    def call(self, path, body=None, **params):
        content = None if body is None else simplejson.dumps(body)
        response = self.http.request("GET" if body is None else "POST", path, params=params, content=content)
        reply = simplejson.loads(response.content, use_decimal=True)
        if "Fault" in reply:
            raise Refused(reply["Fault"])
        return reply

    def save(self, entity, body, **params):
        reply = self.call(entity.lower(), body, **params)
        return reply.get(entity) or reply.get(f"{entity}Txn")

    def read(self, entity, record_id):
        return self.call(f"{entity.lower()}/{record_id}")[entity]

    def fresh(self, entity, record):
        return self.read(entity, record["Id"])

    def edit(self, entity, record, **fields):
        return self.save(entity, identity(self.fresh(entity, record)) | {"sparse": True} | fields)

    def delete(self, entity, record):
        return self.save(entity, identity(self.fresh(entity, record)), operation="delete")

    def void(self, entity, record):
        params = {"operation": "void"} if entity == "Invoice" else {"operation": "update", "include": "void"}
        return self.save(entity, identity(self.fresh(entity, record)) | {"sparse": True}, **params)

    def query(self, text):
        return self.call("query", query=text)["QueryResponse"]

    def all(self, entity):
        return self.query(f"select * from {entity} maxresults 1000").get(entity, [])

    def report(self, name, **params):
        return self.call(f"reports/{name}", **params)

    def ledger(self, **params):
        """Debit balances other than zero, by account ID, from the trial balance."""
        rows = [row["ColData"] for row in self.report("TrialBalance", **params)["Rows"]["Row"] if "ColData" in row]
        balances = {name.get("id"): figure(debit) - figure(credit) for name, debit, credit in rows}
        return {account: amount for account, amount in balances.items() if amount}

    def plan_fault(self, fault, **options):
        self.http.post(f"{self.url}/_sandbox/faults", json={"fault": fault, **options}).raise_for_status()


@contextmanager
def running(company, today=TODAY, state_dir=None):
    with serve(create_app([company], today=lambda: today, state_dir=state_dir)) as url:
        client = Client(url, company["CompanyInfo"]["Id"])
        with client.http:
            yield client


def figure(cell):
    return Decimal(cell["value"] or 0)


def summaries(report):
    """The figures that end each named section, by group."""

    def walk(rows):
        for row in rows.get("Row", []):
            if "group" in row:
                yield row["group"], [figure(cell) for cell in row.get("Summary", row)["ColData"][1:]]
            yield from walk(row.get("Rows", {}))

    return dict(walk(report["Rows"]))


def identity(record):
    return {"Id": record["Id"], "SyncToken": record["SyncToken"]}


def ref(value):
    return {"value": value}


def line(kind, amount, **detail):
    return {"Amount": Decimal(amount), "DetailType": kind, kind: detail}


def sold(amount, item=SERVICE, tax=None, **detail):
    code = {"TaxCodeRef": ref(tax)} if tax else {}
    return line("SalesItemLineDetail", amount, ItemRef=ref(item), **code, **detail)


def cost(amount, account=RENT, **detail):
    return line("AccountBasedExpenseLineDetail", amount, AccountRef=ref(account), **detail)


def posted(side, amount, account, **detail):
    return line("JournalEntryLineDetail", amount, PostingType=side, AccountRef=ref(account), **detail)


def applied(amount, entity, record):
    return {"Amount": Decimal(amount), "LinkedTxn": [{"TxnId": record["Id"], "TxnType": entity, "TxnLineId": "0"}]}


def sale(*lines, customer=ANN, **fields):
    return {"CustomerRef": ref(customer), "Line": list(lines), **fields}


def payment(amount, *lines, customer=ANN, **fields):
    return sale(*lines, customer=customer, TotalAmt=Decimal(amount), **fields)


def bill(*lines, **fields):
    return {"VendorRef": ref(VENDOR), "Line": list(lines), **fields}


def bill_payment(amount, *lines, **fields):
    check = {"PayType": "Check", "CheckPayment": {"BankAccountRef": ref(CHECKING)}}
    return bill(*lines, TotalAmt=Decimal(amount), **check | fields)


def deposit(*lines, **fields):
    return {"DepositToAccountRef": ref(CHECKING), "Line": list(lines), **fields}


def small_company(country="US", **preferences):
    """Manual sales tax at 6% plus 2%, and no transactions. Each keyword adds to one group of preferences."""
    accounts = [
        ("Checking", "Bank", "Checking"),
        ("Savings", "Bank", "Savings"),
        ("Receivable", "Accounts Receivable", "AccountsReceivable"),
        ("Undeposited Funds", "Other Current Asset", "UndepositedFunds"),
        ("Stock", "Other Current Asset", "Inventory"),
        ("Payable", "Accounts Payable", "AccountsPayable"),
        ("Card", "Credit Card", "CreditCard"),
        ("Tax Owed", "Other Current Liability", "GlobalTaxPayable"),
        ("Sales", "Income", "ServiceFeeIncome"),
        ("Goods", "Cost of Goods Sold", "SuppliesMaterialsCogs"),
        ("Rent", "Expense", "RentOrLeaseOfBuildings"),
    ]
    income = {"IncomeAccountRef": ref(SALES)}
    stock = {"AssetAccountRef": ref(STOCK), "ExpenseAccountRef": ref(COGS), "InvStartDate": "2026-01-01"}
    stock |= {"PurchaseCost": 4, "QtyOnHand": 100, "TrackQtyOnHand": True}
    parts = [{"ItemRef": ref(SERVICE), "Qty": 1}, {"ItemRef": ref(WIDGET), "Qty": 2}]
    rates = {"TaxRateDetail": [{"TaxRateRef": ref("1")}, {"TaxRateRef": ref("2")}]}
    lists = {
        "Account": [{"Name": name, "AccountType": kind, "AccountSubType": sub} for name, kind, sub in accounts],
        "Item": [
            {"Name": "Services", "Type": "Service", "UnitPrice": 50, "Taxable": False, **income},
            {"Name": "Widget", "Type": "Inventory", "UnitPrice": 10, "Taxable": True, **income, **stock},
            {"Name": "Things", "Type": "Category"},
            {"Name": "Kit", "Type": "Group", "ItemGroupDetail": {"ItemGroupLine": parts}},
        ],
        "Customer": [
            {"DisplayName": "Ann's Café", "PrimaryEmailAddr": {"Address": "ann@example.com"}, "Taxable": True},
            {"DisplayName": "Bob & Sons", "Taxable": True},
            {"DisplayName": "Annex", "Job": True, "ParentRef": ref(ANN), "BillWithParent": True},
            {"DisplayName": "Charity", "Taxable": False},
        ],
        "Term": [{"Name": "Net 15", "DueDays": 15}, {"Name": "Net 45", "DueDays": 45}],
        "TaxRate": [{"Name": "State", "RateValue": 6}, {"Name": "City", "RateValue": 2}],
        "TaxCode": [{"Name": "Standard", "SalesTaxRateList": rates, "PurchaseTaxRateList": rates}, {"Name": "Exempt"}],
    }
    usual = {
        "AccountingInfoPrefs": {"BookCloseDate": "2025-12-31"},
        "SalesFormsPrefs": {"AllowDiscount": True, "DefaultTerms": ref("1")},
        "TaxPrefs": {"UsingSalesTax": True},
        "CurrencyPrefs": {"HomeCurrency": ref("USD")},
    }
    return {
        "CompanyInfo": {"Id": "77", "CompanyName": "Small", "Country": country},
        "Preferences": {group: usual.get(group, {}) | preferences.get(group, {}) for group in usual | preferences},
        "Vendor": [{"Id": VENDOR, "SyncToken": "0", "DisplayName": "Supplier"}],
        **{
            entity: [record | {"Id": str(number), "SyncToken": "0"} for number, record in enumerate(records, 1)]
            for entity, records in lists.items()
        },
    }
