"""The predicted debits and credits are checked against the practice company's trial balance, which shares no code."""

import random
import uuid
from contextlib import closing, contextmanager
from copy import deepcopy
from datetime import date
from decimal import Decimal

import pytest

from connectors.quickbooks import UNTHROTTLED, QuickBooks, StaticToken
from connectors.sandbox import TOKEN, builtin_company, create_app
from payload_builders.plan import Write, earlier
from payload_builders.postings import Posting, left_to_quickbooks, postings
from payload_builders.postings.effects import AUTOMATED_TAX, EXCHANGE_RATE, INVENTORY_COST, OPENING_BALANCE
from payload_builders.postings.ledger import Ledger
from payload_builders.records import TRANSACTIONS
from tests.app.panel.plans import Maker, books_of
from tests.servers import serve

TODAY = date(2026, 5, 20)
BUILT_IN = builtin_company(TODAY)
TAXED = {"TxnTaxCodeRef": {"value": "1"}}
EUROS = {"CurrencyRef": {"value": "EUR"}}
VENDOR = "Vega Creative"


class Practice(Maker):
    def __init__(self, company, quickbooks):
        super().__init__(books_of(company))
        self.quickbooks = quickbooks
        self.balances = self._trial_balance()

    def post(self, write):
        """Returns the record's ID, and how each account moved."""
        record = self.quickbooks.write(
            write.entity, write.operation, write.payload, request_id=uuid.uuid4().hex, target=write.target
        )
        gone = write.operation == "delete"
        self.books = self.books.with_changes(
            {} if gone else {write.entity: [record]}, {write.entity: [write.target] * gone}
        )
        before, self.balances = self.balances, self._trial_balance()
        moved = {key: self.balances.get(key, 0) - before.get(key, 0) for key in before | self.balances}
        return record["Id"], {account: amount for account, amount in moved.items() if amount}

    def check(self, write, moves=True):
        predicted = signed(postings(write, self.books))
        record_id, moved = self.post(write)
        assert predicted == moved
        assert bool(moved) == moves
        return record_id

    def _trial_balance(self):
        report = self.quickbooks.report("TrialBalance", start_date="2026-01-01", end_date="2026-12-31")
        rows = (row["ColData"] for row in report["Rows"]["Row"] if "ColData" in row)
        return {
            name["id"]: Decimal(debit["value"] or 0) - Decimal(credit["value"] or 0) for name, debit, credit in rows
        }


def signed(predicted):
    return {one.account_id: one.debit - one.credit for one in predicted}


def variant(country="US", **preferences):
    """The built-in company's lists, with a bundle, accounts in euros and tax on purchases."""
    company = deepcopy({key: value for key, value in BUILT_IN.items() if key not in TRANSACTIONS})
    company["CompanyInfo"]["Country"] = country
    company["Preferences"] |= preferences
    maker = Maker(books_of(company))
    parts = [{"ItemRef": maker.ref("Item", name), "Qty": count} for name, count in (("Router", 1), ("Consulting", 2))]
    company["Item"].append(
        {"Id": "900", "Name": "Office Kit", "Type": "Group", "ItemGroupDetail": {"ItemGroupLine": parts}}
    )
    company["TaxCode"][0]["PurchaseTaxRateList"] = company["TaxCode"][0]["SalesTaxRateList"]
    if "CurrencyPrefs" in preferences:
        company["Account"] += [
            {"Id": "901", "Name": "A/R EUR", "AccountType": "Accounts Receivable", **EUROS},
            {"Id": "902", "Name": "A/P EUR", "AccountType": "Accounts Payable", **EUROS},
            {"Id": "903", "Name": "Exchange", "AccountType": "Other Expense", "AccountSubType": "ExchangeGainOrLoss"},
        ]
        company["Customer"].append({"Id": "904", "DisplayName": "Lindqvist AB", **EUROS})
        company["Vendor"].append({"Id": "905", "DisplayName": "Moreau SA", **EUROS})
    return company


@contextmanager
def practising(company):
    with (
        serve(create_app([company], today=lambda: TODAY, state_dir=None)) as url,
        closing(QuickBooks(url, company["CompanyInfo"]["Id"], StaticToken(TOKEN), limits=UNTHROTTLED)) as quickbooks,
    ):
        yield Practice(company, quickbooks)


@pytest.fixture(scope="module")
def firm():
    with practising(variant()) as practice:
        yield practice


def _everything_sold(m):
    taxed = m.sold("Router", "480", "TAX", Qty=2), m.sold("Workbook", "104.97", "TAX")
    return *taxed, m.sold("Consulting", "333.33"), m.bundle("Office Kit", 2), m.discount(percent="12.5")


def _paid_from(m, kind, account):
    holder, field = ("CheckPayment", "BankAccountRef") if kind == "Check" else ("CreditCardPayment", "CCAccountRef")
    return {"PayType": kind, holder: {field: m.ref("Account", account)}}


CREATES = {
    "invoice": lambda m: m.sale(*_everything_sold(m), TxnTaxDetail=TAXED),
    "tax after discount": lambda m: m.sale(*_everything_sold(m), TxnTaxDetail=TAXED, ApplyTaxAfterDiscount=True),
    "taxable with no rate": lambda m: m.sale(m.sold("Workbook", "70", "TAX"), m.discount("5")),
    "sales receipt": lambda m: m.sale(*_everything_sold(m), entity="SalesReceipt", TxnTaxDetail=TAXED),
    "credit memo": lambda m: m.sale(*_everything_sold(m), entity="CreditMemo", TxnTaxDetail=TAXED),
    "refund": lambda m: m.sale(
        m.sold("Design", "90"), entity="RefundReceipt", DepositToAccountRef="Checking", PaymentRefNum="7"
    ),
    "payment": lambda m: m.sale(entity="Payment", TotalAmt=Decimal("75.10")),
    "payment into a bank": lambda m: m.sale(entity="Payment", TotalAmt=20, DepositToAccountRef="Savings"),
    "deposit": lambda m: m.new(
        "Deposit",
        m.received("Interest Income", "61.20"),
        DepositToAccountRef="Checking",
        CashBack={"AccountRef": m.ref("Account", "Savings"), "Amount": 10},
    ),
    "bill": lambda m: m.new("Bill", m.spent("Rent", "900"), m.bought("Router", "300", 2), VendorRef=VENDOR),
    "vendor credit": lambda m: m.new("VendorCredit", m.spent("Rent", "45.50"), VendorRef=VENDOR),
    "expense": lambda m: m.new("Purchase", m.spent("Meals", "18.40"), PaymentType="Cash", AccountRef="Checking"),
    "card refund": lambda m: m.new(
        "Purchase", m.spent("Travel", "60"), PaymentType="CreditCard", AccountRef="Company Visa", Credit=True
    ),
    "transfer": lambda m: m.new("Transfer", FromAccountRef="Checking", ToAccountRef="Company Visa", Amount=250),
    "journal": lambda m: m.journal("Deferred Revenue", "Subscription Revenue", "1500"),
}


@pytest.mark.parametrize("make", CREATES.values(), ids=CREATES)
def test_creating_and_deleting_move_the_trial_balance_as_predicted(firm, make):
    write = make(firm)
    firm.check(firm.on(write.entity, firm.check(write), "delete"))


@pytest.mark.parametrize("kind", ["invoice", "sales receipt", "payment"])
def test_a_void_reverses(firm, kind):
    write = CREATES[kind](firm)
    extra = {} if kind == "invoice" else {"sparse": True}
    firm.check(firm.on(write.entity, firm.check(write), "void", **extra))


@pytest.mark.parametrize(("kind", "account"), [("Check", "Checking"), ("CreditCard", "Company Visa")])
def test_paying_a_bill_with_a_credit_posts_the_net(firm, kind, account):
    bill, credit = firm.check(CREATES["bill"](firm)), firm.check(CREATES["vendor credit"](firm))
    lines = firm.linked("Bill", bill, "1200"), firm.linked("VendorCredit", credit, "45.50")
    paid = firm.new(
        "BillPayment", *lines, VendorRef=VENDOR, TotalAmt=Decimal("1154.50"), **_paid_from(firm, kind, account)
    )
    firm.check(firm.on("BillPayment", firm.check(paid), "void", sparse=True))


def test_a_deposited_payment_leaves_undeposited_funds(firm):
    payment = firm.check(CREATES["payment"](firm))
    lines = firm.linked("Payment", payment, "75.10"), firm.received("Bank Fees", "-2")
    firm.check(firm.new("Deposit", *lines, DepositToAccountRef="Checking"))


def test_an_edit_posts_the_difference(firm):
    invoice = firm.check(CREATES["invoice"](firm))
    firm.check(firm.on("Invoice", invoice, "update", sparse=True, PrivateNote="Checked"), moves=False)
    lines = [firm.sold("Router", "240", "TAX", Qty=1), firm.sold("Training", "800")]
    firm.check(firm.on("Invoice", invoice, "update", sparse=True, Line=lines, TxnTaxDetail=TAXED))


def test_a_full_update_resets_what_it_leaves_out(firm):
    write = firm.sale(firm.sold("Design", "90"), entity="SalesReceipt", DepositToAccountRef="Checking")
    kept = {key: value for key, value in write.payload.items() if key != "DepositToAccountRef"}
    firm.check(firm.on("SalesReceipt", firm.check(write), "update", **kept))


def test_a_sale_stays_on_the_account_that_its_item_had(firm):
    invoice = firm.check(firm.sale(firm.sold("Implementation", "500")))
    item = firm.ref("Item", "Implementation")["value"]
    firm.check(firm.on("Item", item, "update", sparse=True, IncomeAccountRef="Product Sales"), moves=False)
    firm.check(firm.on("Invoice", invoice, "void"))


def test_estimates_templates_lists_and_emails_post_nothing(firm):
    firm.check(firm.sale(firm.sold("Design", "90"), entity="Estimate"), moves=False)
    firm.check(Write("Customer", "create", {"DisplayName": "Quill & Co"}), moves=False)
    invoice = firm.sale(firm.sold("Design", "90"), BillEmail={"Address": "ap@example.com"})
    firm.check(Write("Invoice", "send", {}, firm.check(invoice)), moves=False)
    assert postings(Write("RecurringTransaction", "create", {"Invoice": invoice.payload}), firm.books) == []


@pytest.mark.parametrize("country", ["US", "GB"])
def test_random_sales_round_as_the_ledger_does(country):
    chance = random.Random(country)
    with practising(variant(country)) as m:
        for _ in range(25):
            codes = ["TAX", "NON"] if country == "US" else ["1"]
            amounts = [Decimal(chance.randrange(100, 99999)) / 100 for _ in range(chance.randint(1, 4))]
            lines = [m.sold(chance.choice(["Workbook", "Design"]), one, chance.choice(codes)) for one in amounts]
            lines += chance.choice([[], [m.discount("0.99")], [m.discount(percent=chance.randint(1, 40))]])
            fields = {"TxnTaxDetail": TAXED, "ApplyTaxAfterDiscount": chance.random() < 0.5}
            if country == "GB":
                fields = {"GlobalTaxCalculation": chance.choice(["TaxExcluded", "TaxInclusive", "NotApplicable"])}
            m.check(m.sale(*lines, entity=chance.choice(["Invoice", "CreditMemo", "SalesReceipt"]), **fields))


def test_outside_the_us_costs_are_taxed_too():
    with practising(variant("GB")) as m:
        line = m.spent("Rent", "92.81", TaxCodeRef={"value": "1"}, TaxInclusiveAmt=100)
        m.check(m.new("Bill", line, VendorRef=VENDOR, GlobalTaxCalculation="TaxInclusive"))
        assert m.balances[m.ref("Account", "Sales Tax Payable")["value"]] != 0


def test_foreign_documents_are_converted_and_cleared_at_their_own_rate():
    with practising(variant(CurrencyPrefs={"MultiCurrencyEnabled": True, "HomeCurrency": {"value": "USD"}})) as m:
        then, now = ({**EUROS, "ExchangeRate": Decimal(rate)} for rate in ("1.0837", "1.1162"))
        invoice = m.check(m.sale(m.sold("Design", "1234.56"), CustomerRef="Lindqvist AB", **then))
        line = m.linked("Invoice", invoice, "1000")
        m.check(m.sale(line, entity="Payment", CustomerRef="Lindqvist AB", TotalAmt=1000, **now))
        bill = m.check(m.new("Bill", m.spent("Rent", "777.77"), VendorRef="Moreau SA", **then))
        paying = {"TotalAmt": Decimal("777.77"), **_paid_from(m, "Check", "Checking"), **now}
        m.check(m.new("BillPayment", m.linked("Bill", bill, "777.77"), VendorRef="Moreau SA", **paying))
        unrated = m.sale(m.sold("Design", "10"), CustomerRef="Lindqvist AB", **EUROS)
        assert left_to_quickbooks(unrated, Ledger(m.books)) == [EXCHANGE_RATE]


def test_automated_tax_is_left_out_and_said_to_be():
    with practising(variant(TaxPrefs={"UsingSalesTax": True, "PartnerTaxEnabled": True})) as m:
        write = m.sale(m.sold("Workbook", "100", "TAX"))
        assert left_to_quickbooks(write, Ledger(m.books)) == [AUTOMATED_TAX]
        receivable, income, tax = (
            m.ref("Account", name)["value"]
            for name in ("Accounts Receivable (A/R)", "Product Sales", "Sales Tax Payable")
        )
        assert signed(postings(write, m.books)) == {receivable: 100, income: -100}
        invoice, moved = m.post(write)
        assert moved == {receivable: Decimal("107.75"), income: -100, tax: Decimal("-7.75")}

        doubled = m.on("Invoice", invoice, "update", sparse=True, Line=[m.sold("Workbook", "200", "TAX")])
        assert signed(postings(doubled, m.books)) == {receivable: 100, income: -100}
        assert left_to_quickbooks(doubled, Ledger(m.books)) == [AUTOMATED_TAX]
        m.check(m.on("Invoice", invoice, "void"))
        exempt = m.sale(m.sold("Workbook", "100", "TAX"), CustomerRef="Eastside Food Bank")
        assert left_to_quickbooks(exempt, Ledger(m.books)) == []
        m.check(exempt)


def test_stock_and_opening_balances_are_said_to_be_set_by_quickbooks(firm):
    assert left_to_quickbooks(firm.sale(firm.sold("Router", "240", Qty=1)), Ledger(firm.books)) == [INVENTORY_COST]
    assert left_to_quickbooks(firm.sale(firm.sold("Design", "240")), Ledger(firm.books)) == []
    opened = Write("Customer", "create", {"DisplayName": "Quill", "Balance": 50})
    assert left_to_quickbooks(opened, Ledger(firm.books)) == [OPENING_BALANCE]


def test_an_item_made_by_an_earlier_write_brings_its_own_account(firm):
    account = firm.ref("Account", "Bad Debts")
    writes = [
        Write("Item", "create", {"Name": "Write-off", "Type": "Service", "IncomeAccountRef": account}),
        firm.sale(firm.sold(earlier(0), "40"), entity="CreditMemo"),
    ]
    assert postings(writes[1], firm.books, writes)[0] == Posting(account["value"], Decimal(40), Decimal(0))
