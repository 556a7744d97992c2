"""The built-in company's transactions: five full months, and this month up to yesterday."""

from collections.abc import Callable
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from heapq import heappop, heappush
from itertools import count

from dateutil.relativedelta import relativedelta

from connectors.sandbox.builtin.catalog import Catalog
from connectors.sandbox.company import Company
from connectors.sandbox.kinds import RECURRING
from connectors.sandbox.values import Record
from connectors.sandbox.writes import save

_MONTHS = 5
# Day of the month, customer, item, quantity, price, and the days that the customer takes to pay.
_MONTHLY_INVOICES = (
    (1, "Bluth Company", "Recurring Services", 1, 2400, 41),
    (1, "Sitwell Enterprises", "Recurring Services", 1, 4200, 12),
    (3, "Juniper Dental", "Support Plan", 1, 450, 6),
    (9, "Okafor & Reyes LLP", "Consulting", 34, 150, 33),
    (16, "Lakeview Tower", "Design", 22, 120, 55),
    (24, "Copperline Brewing", "Consulting", 18, 150, 27),
)
# The same, each with the month in which it happens. A wait of a year leaves the invoice overdue.
_SINGLE_INVOICES = (
    (0, (14, "Orchard Plaza", "Implementation", 1, 9500, 58)),
    (1, (20, "Tamarack Outfitters", "Training", 2, 800, 365)),
    (2, (11, "Eastside Food Bank", "Workbook", 30, 35, 20)),
    (3, (6, "Sitwell Enterprises", "Annual License", 1, 18000, 14)),
    (3, (18, "Tamarack Outfitters", "Router", 3, 240, 365)),
)
# Day of the month, vendor, account, first amount, its monthly rise, and the days until it is paid.
_MONTHLY_BILLS = (
    (1, "Alder Street Realty", "Rent", "3200", "0", 2),
    (12, "Coastal Power", "Utilities", "284.16", "11.37", 14),
    (22, "Vega Creative", "Subcontractors", "1750", "125", 24),
)
_MONTHLY_CHARGES = (
    (5, "Nimbus Hosting", "Software", "389", "0"),
    (13, "Paperclip Depot", "Office Supplies", "74.2", "9.85"),
    (19, "Skyway Airlines", "Travel", "412.6", "23.4"),
)


def first_day(today: date) -> date:
    return today + relativedelta(months=-_MONTHS, day=1)


class _Bookkeeper:
    """Enters transactions in date order, so that IDs and document numbers rise with time."""

    def __init__(self, company: Company, catalog: Catalog) -> None:
        self._company = company
        self._ref = catalog
        self._diary: list[tuple[date, int, Callable[[date], object]]] = []
        self._order = count()
        self._check_numbers = count(2001)

    def plan(self, day: date, action: Callable[..., object], *arguments: object) -> None:
        step: Callable[[date], object] = partial(action, *arguments)
        heappush(self._diary, (day, next(self._order), step))

    def work_until(self, today: date) -> None:
        while self._diary and self._diary[0][0] < today:
            day, _, action = heappop(self._diary)
            action(day)

    def sale(self, customer: str, item: str, quantity: int, price: int) -> Record:
        buyer, sold = (
            self._company.get(kind, self._ref[name]["value"]) for kind, name in (("Customer", customer), ("Item", item))
        )
        taxed = buyer["Taxable"] and sold["Taxable"]
        detail = {
            "ItemRef": self._ref[item],
            "Qty": quantity,
            "UnitPrice": price,
            "TaxCodeRef": {"value": "TAX" if taxed else "NON"},
            "ClassRef": self._ref["Managed" if item in ("Recurring Services", "Support Plan") else "Advisory"],
        }
        return {
            "CustomerRef": self._ref[customer],
            "SalesTermRef": buyer["SalesTermRef"],
            "BillEmail": (self._company.target("Customer", buyer, "ParentRef") or buyer)["PrimaryEmailAddr"],
            "TxnTaxDetail": {"TxnTaxCodeRef": buyer["DefaultTaxCodeRef"]} if taxed else None,
            "Line": [{"Amount": quantity * price, "DetailType": "SalesItemLineDetail", "SalesItemLineDetail": detail}],
        }

    def enter(self, entity: str, body: Record, day: date) -> Record:
        return save(self._company, entity, body | {"TxnDate": day.isoformat()})

    def invoice(self, customer: str, item: str, quantity: int, price: int, wait: int, day: date) -> None:
        invoice = self.enter("Invoice", self.sale(customer, item, quantity, price), day)
        self.plan(day + timedelta(days=wait), self._receive, invoice)

    def bill(self, vendor: str, account: str, amount: Decimal, wait: int, day: date) -> None:
        terms = self._company.get("Vendor", self._ref[vendor]["value"])["TermRef"]
        number = f"{vendor[:2].upper()}-{day:%y%m}"
        body = {"VendorRef": self._ref[vendor], "SalesTermRef": terms, "DocNumber": number}
        self.plan(day + timedelta(days=wait), self._pay, self.enter("Bill", body | self._cost(account, amount), day))

    def charge(self, vendor: str, account: str, amount: Decimal, day: date) -> None:
        card = {"PaymentType": "CreditCard", "AccountRef": self._ref["Company Visa"], "EntityRef": self._ref[vendor]}
        self.enter("Purchase", card | self._cost(account, amount), day)

    def pay_card(self, day: date) -> None:
        card = self._ref["Company Visa"]
        if owed := -self._company.get("Account", card["value"])["CurrentBalance"]:
            self.enter("Transfer", {"FromAccountRef": self._ref["Checking"], "ToAccountRef": card, "Amount": owed}, day)

    def journal(self, note: str, amounts: dict[str, int], day: date) -> None:
        """Debits are positive."""
        lines = [
            {
                "Amount": abs(amount),
                "DetailType": "JournalEntryLineDetail",
                "JournalEntryLineDetail": {
                    "PostingType": "Debit" if amount > 0 else "Credit",
                    "AccountRef": self._ref[name],
                },
            }
            for name, amount in amounts.items()
        ]
        self.enter("JournalEntry", {"PrivateNote": note, "Line": lines}, day)

    def _cost(self, account: str, amount: Decimal) -> Record:
        kind = "AccountBasedExpenseLineDetail"
        detail = {"AccountRef": self._ref[account], "ClassRef": self._ref["Overhead"]}
        return {"Line": [{"Amount": amount, "DetailType": kind, kind: detail}]}

    def _receive(self, invoice: Record, day: date) -> None:
        body = {"CustomerRef": invoice["CustomerRef"], "PaymentMethodRef": self._ref["Check"]}
        payment = self.enter("Payment", body | _settling("Invoice", invoice), day)
        link = {"TxnId": payment["Id"], "TxnType": "Payment", "TxnLineId": "0"}
        deposit = {
            "DepositToAccountRef": self._ref["Checking"],
            "Line": [{"Amount": payment["TotalAmt"], "LinkedTxn": [link]}],
        }
        self.plan(day + timedelta(days=7), self.enter, "Deposit", deposit)

    def _pay(self, bill: Record, day: date) -> None:
        check = {"PayType": "Check", "CheckPayment": {"BankAccountRef": self._ref["Checking"]}}
        body = {"VendorRef": bill["VendorRef"], "DocNumber": str(next(self._check_numbers))}
        self.enter("BillPayment", body | check | _settling("Bill", bill), day)


def add_history(company: Company, catalog: Catalog, today: date) -> None:
    keeper, start = _Bookkeeper(company, catalog), first_day(today)
    opening = {"Checking": 48000, "Savings": 25000, "Prepaid Insurance": 3600, "Computer Equipment": 14400}
    keeper.plan(
        start, keeper.journal, "Opening balances", opening | {"Equipment Loan": -9000, "Owner's Equity": -82000}
    )
    for month in range(_MONTHS + 1):
        _plan_month(keeper, start + relativedelta(months=month), month)
    for month, (day, *sale) in _SINGLE_INVOICES:
        keeper.plan(start + relativedelta(months=month, day=day), keeper.invoice, *sale)
    keeper.plan(today - timedelta(days=18), keeper.bill, "Whitlock Law", "Legal Fees", Decimal(1280), 30)
    keeper.plan(
        today - timedelta(days=9),
        keeper.enter,
        "Estimate",
        keeper.sale("Copperline Brewing", "Implementation", 1, 7200),
    )
    keeper.work_until(today)
    schedule = {
        "IntervalType": "Monthly",
        "DayOfMonth": 3,
        "StartDate": (today + relativedelta(months=1, day=3)).isoformat(),
    }
    info = {"Name": "Juniper Dental support", "RecurType": "Reminded", "ScheduleInfo": schedule}
    save(
        company, RECURRING, {"Invoice": keeper.sale("Juniper Dental", "Support Plan", 1, 450) | {"RecurringInfo": info}}
    )


def _plan_month(keeper: _Bookkeeper, first: date, month: int) -> None:
    for day, customer, item, quantity, price, wait in _MONTHLY_INVOICES:
        hours = quantity + (month * 5) % 7 if quantity > 1 else quantity
        keeper.plan(first.replace(day=day), keeper.invoice, customer, item, hours, price, wait)
    for day, vendor, account, amount, rise, wait in _MONTHLY_BILLS:
        keeper.plan(first.replace(day=day), keeper.bill, vendor, account, Decimal(amount) + month * Decimal(rise), wait)
    for day, vendor, account, amount, rise in _MONTHLY_CHARGES:
        keeper.plan(first.replace(day=day), keeper.charge, vendor, account, Decimal(amount) + month * Decimal(rise))
    keeper.plan(first.replace(day=10), keeper.pay_card)
    last = first + relativedelta(day=31)
    keeper.plan(last, keeper.journal, "Payroll", {"Wages": 8200, "Payroll Taxes": 640, "Checking": -8840})
    keeper.plan(last, keeper.journal, "Depreciation", {"Depreciation Expense": 400, "Accumulated Depreciation": -400})
    keeper.plan(last, keeper.journal, "Insurance for the month", {"Insurance": 300, "Prepaid Insurance": -300})


def _settling(entity: str, document: Record) -> Record:
    line = {"Amount": document["TotalAmt"], "LinkedTxn": [{"TxnId": document["Id"], "TxnType": entity}]}
    return {"TotalAmt": document["TotalAmt"], "Line": [line]}
