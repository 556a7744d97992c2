"""Whatever is written, the books balance and every figure agrees with every other."""

import random
from collections import Counter
from decimal import Decimal

import pytest

from tests.sandbox import practice as p
from tests.sandbox.practice import Refused, applied, ref, summaries

SETTLING = {"Payment": ("Invoice", "CreditMemo"), "BillPayment": ("Bill", "VendorCredit")}
KINDS = [
    *["Invoice", "Payment", "Bill", "BillPayment"] * 2,
    *["CreditMemo", "VendorCredit", "SalesReceipt", "RefundReceipt", "Purchase", "Deposit", "Transfer", "JournalEntry"],
]
END = {"start_date": "2026-01-01", "end_date": "2026-12-31"}


class Clerk:
    def __init__(self, books, seed, tax_codes):
        self.books = books
        self.random = random.Random(seed)
        self.tax_codes = tax_codes
        self.foreign = books.save("Customer", {"DisplayName": "Abroad", "CurrencyRef": ref("EUR")})["Id"]

    def act(self):
        entity = self.random.choice(KINDS)
        existing = self.some(entity, 1)
        action = self.random.choice(["create"] * 4 + ["edit", "edit", "void", "delete"]) if existing else "create"
        if action == "create":
            self.books.save(entity, self.body(entity))
        elif action == "edit":
            self.books.edit(entity, existing[0], **self.body(entity))
        else:
            getattr(self.books, action)(entity, existing[0])
        return action

    def money(self):
        return Decimal(self.random.randint(1, 50_000)) / 100

    def some(self, entity, most, customer=None):
        found = [one for one in self.books.all(entity) if customer is None or one["CustomerRef"]["value"] == customer]
        return self.random.sample(sorted(found, key=lambda one: one["Id"]), min(most, len(found)))

    def body(self, entity):
        customer = self.random.choice([p.ANN, p.ANNEX, self.foreign])
        rate = Decimal(self.random.randint(900, 1400)) / 1000
        trade = {
            "customer": customer,
            "ExchangeRate": rate,
            "CurrencyRef": ref("EUR" if customer == self.foreign else "USD"),
        }
        return self.fields(entity, trade) | {"TxnDate": f"2026-{self.random.randint(1, 12):02}-10"}

    def fields(self, entity, trade):
        amount, code = self.money(), self.random.choice(self.tax_codes)
        costs = [p.cost(amount, TaxCodeRef=ref(code))]
        if entity in SETTLING:
            customer = trade["customer"] if entity == "Payment" else None
            charges, offsets = (
                [applied(self.money(), kind, one) for one in self.some(kind, 2, customer)] for kind in SETTLING[entity]
            )
            lines = [*charges, *offsets]
            amount += max(sum(one["Amount"] for one in charges) - sum(one["Amount"] for one in offsets), 0)
            return p.payment(amount, *lines, **trade) if customer else p.bill_payment(amount, *lines)
        match entity:
            case "Bill" | "VendorCredit":
                stock = p.line(
                    "ItemBasedExpenseLineDetail", self.money(), ItemRef=ref(p.WIDGET), Qty=3, TaxCodeRef=ref(code)
                )
                return p.bill(*costs, stock)
            case "Purchase":
                return {"PaymentType": "CreditCard", "AccountRef": ref(p.CARD), "Credit": amount > 400, "Line": costs}
            case "Deposit":
                return p.deposit(*(applied(one["TotalAmt"], "Payment", one) for one in self.some("Payment", 1)))
            case "Transfer":
                return {"FromAccountRef": ref(p.CHECKING), "ToAccountRef": ref(p.CARD), "Amount": amount}
            case "JournalEntry":
                party = {"Type": "Customer", "EntityRef": ref(p.BOB)}
                return {
                    "Line": [p.posted("Debit", amount, p.RECEIVABLE, Entity=party), p.posted("Credit", amount, p.SALES)]
                }
        discount = p.line("DiscountLineDetail", 0, PercentBased=True, DiscountPercent=self.random.randint(0, 30))
        lines = [p.sold(amount, tax=code), p.sold(self.money(), p.WIDGET, code, Qty=2), discount]
        refund = {"DepositToAccountRef": ref(p.CHECKING)} if entity == "RefundReceipt" else {}
        return p.sale(*lines, TxnTaxDetail={"TxnTaxCodeRef": ref("1")}, **trade, **refund)


def check_documents(books):
    """Each document's balance is its total less its payments, and each party's is the sum of what is open."""
    owed = Counter({p.BOB: sum(one["Line"][0]["Amount"] for one in books.all("JournalEntry"))})
    for entity, (charge, credit) in SETTLING.items():
        settled = Counter()
        for payment in books.all(entity):
            unapplied = payment["TotalAmt"]
            for line in payment["Line"]:
                [link] = line["LinkedTxn"]
                settled[link["TxnId"]] += line["Amount"]
                unapplied += line["Amount"] if link["TxnType"] == credit else -line["Amount"]
            assert 0 <= unapplied == payment.get("UnappliedAmt", unapplied)
            owed[party_of(payment)] -= unapplied
        for kind, sign in ((charge, 1), (credit, -1)):
            for document in books.all(kind):
                assert 0 <= document["Balance"] == document["TotalAmt"] - settled.pop(document["Id"], 0)
                owed[party_of(document)] += sign * document["Balance"]
        assert not settled
    for party in [*books.all("Customer"), *books.all("Vendor")]:
        assert party.get("Balance", 0) == owed[party["Id"]]


def party_of(record):
    return (record.get("CustomerRef") or record["VendorRef"])["value"]


def check_reports(books):
    ledger, sheet = books.ledger(**END), summaries(books.report("BalanceSheet", **END))
    assert sheet["TotalAssets"] == sheet["TotalLiabilitiesAndEquity"]
    assert sheet["NetIncome"] == summaries(books.report("ProfitAndLoss", **END))["NetIncome"]
    for name, group in (("AgedReceivables", "AR"), ("AgedPayables", "AP")):
        assert summaries(books.report(name, report_date=END["end_date"]))["GrandTotal"][-1:] == sheet.get(group, [0])
    for account in books.all("Account"):
        if account["Classification"] in ("Asset", "Liability") and "EUR" not in account["Name"]:
            assert account.get("CurrentBalance", 0) == ledger.get(account["Id"], 0)


@pytest.mark.parametrize(
    ("seed", "country", "tax", "tax_codes"),
    [(1, "US", {}, ["TAX", "NON"]), (2, "US", {"PartnerTaxEnabled": True}, ["TAX", "NON"]), (3, "GB", {}, ["1", "2"])],
)
def test_books_always_balance(start, seed, country, tax, tax_codes):
    automatic = {"AutoApplyPayments": seed > 1, "AutoApplyCredit": seed > 1}
    company = p.small_company(
        country, TaxPrefs=tax, SalesFormsPrefs=automatic, CurrencyPrefs={"MultiCurrencyEnabled": True}
    )
    books = start(company)
    clerk, done, ledger = Clerk(books, seed, tax_codes), Counter(), {}
    for step in range(1, 151):
        before = ledger
        try:
            outcome = clerk.act()
        except Refused as refusal:
            outcome = refusal.code
        done[outcome] += 1
        ledger = books.ledger(**END)
        assert sum(ledger.values()) == 0
        assert outcome.isalpha() or ledger == before
        if step % 15 == 0:
            check_documents(books)
            check_reports(books)
    assert "10000" not in done
    assert all(done[action] for action in ("edit", "void", "delete"))
    assert done["create"] > 60
    for entity in ["Deposit", *dict.fromkeys(KINDS)]:
        for record in books.all(entity):
            books.delete(entity, record)
    assert (books.ledger(**END), books.read("Item", p.WIDGET)["QtyOnHand"]) == ({}, 100)
