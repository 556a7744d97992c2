"""The debits and credits that a write will cause, worked out from its payload before anything is sent."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from payload_builders.books import Books
from payload_builders.plan import Record, Write
from payload_builders.records import TEMPLATES, TRANSACTIONS, dig, money

SALES = ("Invoice", "Estimate", "SalesReceipt", "CreditMemo", "RefundReceipt")
COSTS = ("Bill", "VendorCredit", "Purchase")
ZERO = Decimal(0)

AUTOMATED_TAX = "QuickBooks sets the sales tax when this is posted, so the figures here leave it out."
INVENTORY_COST = "QuickBooks sets the cost of the stock. It is estimated here at the item's purchase cost."
EXCHANGE_RATE = "QuickBooks sets the exchange rate, so the figures here are not converted."
EXCHANGE_GAIN = "QuickBooks adds any exchange gain or loss."
OPENING_BALANCE = "QuickBooks posts the opening balance."

# What QuickBooks works out or keeps for itself, so that a full update can't clear it.
_KEPT = ("Id", "DocNumber", "CurrencyRef", "LinkedTxn")
_NEW = "$from:"

# An account and an amount, a debit being positive.
_Leg = tuple[str | None, Decimal]


@dataclass(frozen=True)
class Posting:
    """In the home currency. `account_id` is None where QuickBooks will choose the account."""

    account_id: str | None
    debit: Decimal
    credit: Decimal


@dataclass(frozen=True)
class Totals:
    """In the transaction's currency. While `is_tax_pending`, QuickBooks has yet to set the tax."""

    subtotal: Decimal
    discount: Decimal = ZERO
    tax: Decimal = ZERO
    is_tax_pending: bool = False

    @property
    def total(self) -> Decimal:
        return self.subtotal - self.discount + self.tax


@dataclass(frozen=True)
class Ledger:
    """The books, plus the records that a plan's own writes will create."""

    books: Books
    writes: Sequence[Write] = ()

    def find(self, entity: str, record_id: str | None) -> Record | None:
        step = step_of(record_id)
        if step is None:
            return self.books.get(entity, record_id)
        return self.writes[step].payload if step < len(self.writes) else None

    def change(self, write: Write) -> tuple[Record | None, Record | None]:
        """The record before the write and after it. A voided record counts as gone."""
        if write.operation == "create":
            return None, write.payload
        old = self.find(write.entity, plain_id(write.target))
        if write.operation != "update":
            return old, old if write.operation == "send" else None
        if write.entity == TEMPLATES:
            return old, write.payload
        sent = {key: value for key, value in write.payload.items() if value is not None}
        new = {key: value for key, value in (old or {}).items() if sent.get("sparse") or key in _KEPT} | sent
        if "TxnTaxDetail" in new and "TxnTaxDetail" not in sent and new.get("Line") != dig(old, "Line"):
            new["TxnTaxDetail"] = {"TxnTaxCodeRef": dig(new, "TxnTaxDetail", "TxnTaxCodeRef")}
        return old, new

    def totals(self, entity: str, record: Record) -> Totals:
        lines = record.get("Line") or []
        if entity in SALES or entity in COSTS:
            charges = list(self.charges(record))
            subtotal = _sum(charges)
            discount = sum((discount_of(line, subtotal) for line in lines if "DiscountLineDetail" in line), ZERO)
            tax = self._tax(entity, record, charges, 1 - discount / subtotal if subtotal else Decimal(1))
            return Totals(subtotal, discount, tax or ZERO, tax is None)
        if entity == "JournalEntry":
            return Totals(_sum(line for line in lines if detail_of(line).get("PostingType") == "Debit"))
        if entity == "Deposit":
            return Totals(_sum(lines) - money(dig(record, "CashBack", "Amount")))
        return Totals(money(record.get("TotalAmt", record.get("Amount"))))

    def charges(self, record: Record) -> Iterator[Record]:
        """A sale's or a cost's priced lines, with each bundle opened into its parts."""
        for line in record.get("Line") or ():
            if bundle := line.get("GroupLineDetail"):
                yield from self.charges(bundle) if bundle.get("Line") else self._parts(bundle)
            elif detail_of(line) and not line.keys() & {"DiscountLineDetail", "DescriptionLineDetail"}:
                yield line

    def _parts(self, bundle: Record) -> Iterator[Record]:
        group = self.find("Item", ref_id(bundle, "GroupItemRef"))
        for part in dig(group, "ItemGroupDetail", "ItemGroupLine") or ():
            item = self.find("Item", ref_id(part, "ItemRef")) or {}
            quantity = money(part.get("Qty", 1)) * money(bundle.get("Quantity", 1))
            code = {"value": "TAX"} if item.get("Taxable") else {"value": "NON"}
            if self.books.country not in ("US", "USA"):
                code = item.get("SalesTaxCodeRef", {})
            detail = {"ItemRef": part["ItemRef"], "Qty": quantity, "TaxCodeRef": code}
            yield {"Amount": cents(quantity * money(item.get("UnitPrice"))), "SalesItemLineDetail": detail}

    def _tax(self, entity: str, record: Record, charges: list[Record], undiscounted: Decimal) -> Decimal | None:
        settings = self.books.preferences.get("TaxPrefs") or {}
        if not settings.get("UsingSalesTax") or record.get("GlobalTaxCalculation") == "NotApplicable":
            return ZERO
        if (stated := dig(record, "TxnTaxDetail", "TotalTax")) is not None:
            return money(stated)
        if self.books.country not in ("US", "USA"):
            return self._tax_by_line(entity, record, charges, undiscounted)
        if entity not in SALES:
            return ZERO
        if settings.get("PartnerTaxEnabled"):
            is_exempt = dig(self.find("Customer", ref_id(record, "CustomerRef")), "Taxable") is False
            is_taxed = any(ref_id(detail_of(line), "TaxCodeRef") != "NON" for line in charges)
            return None if is_taxed and not is_exempt else ZERO
        taxable = _sum(line for line in charges if ref_id(detail_of(line), "TaxCodeRef") == "TAX")
        taxable *= undiscounted if record.get("ApplyTaxAfterDiscount") else 1
        rates = self._rates(ref_id(record, "TxnTaxDetail", "TxnTaxCodeRef"), entity)
        return sum((cents(taxable * rate) for rate in rates.values()), ZERO)

    def _tax_by_line(self, entity: str, record: Record, charges: list[Record], undiscounted: Decimal) -> Decimal:
        by_rate: dict[str | None, Decimal] = defaultdict(Decimal)
        for line in charges:
            detail, net = detail_of(line), money(line.get("Amount"))
            if record.get("GlobalTaxCalculation") == "TaxInclusive" and "TaxInclusiveAmt" in detail:
                by_rate[None] += money(detail["TaxInclusiveAmt"]) - net
                continue
            for rate_id, rate in self._rates(ref_id(detail, "TaxCodeRef"), entity).items():
                by_rate[rate_id] += net * rate
        return sum((cents(tax * undiscounted) for tax in by_rate.values()), ZERO)

    def _rates(self, code_id: str | None, entity: str) -> dict[str | None, Decimal]:
        side = "SalesTaxRateList" if entity in SALES else "PurchaseTaxRateList"
        listed = dig(self.find("TaxCode", code_id), side, "TaxRateDetail") or ()
        ids = (ref_id(one, "TaxRateRef") for one in listed)
        return {one: money(dig(self.find("TaxRate", one), "RateValue")) / 100 for one in ids}


def postings(write: Write, books: Books, plan_writes: Sequence[Write] = ()) -> list[Posting]:
    """The net change to each account. `plan_writes` resolves references to records that earlier writes create."""
    return net_postings([write], Ledger(books, plan_writes))


def net_postings(writes: Iterable[Write], ledger: Ledger) -> list[Posting]:
    """Debits first. Accounts that end up unchanged are left out."""
    net: dict[str | None, Decimal] = defaultdict(Decimal)
    accounts = _Accounts(ledger)
    for write in writes:
        if write.entity not in TRANSACTIONS or write.entity == "Estimate":
            continue
        old, new = ledger.change(write)
        is_tax_pending = bool(new and ledger.totals(write.entity, new).is_tax_pending)
        for record, sign in ((new, 1), (old, -1)):
            for account_id, amount in accounts.legs(write.entity, record, not is_tax_pending) if record else ():
                net[account_id] += sign * amount
    moved = [Posting(account, max(ZERO, amount), max(ZERO, -amount)) for account, amount in net.items() if amount]
    return sorted(moved, key=lambda posting: not posting.debit)


def left_to_quickbooks(write: Write, books: Books, plan_writes: Sequence[Write] = ()) -> list[str]:
    """A sentence for each part of the write's postings that QuickBooks decides."""
    ledger = Ledger(books, plan_writes)
    old, new = ledger.change(write)
    if write.entity not in TRANSACTIONS:
        has_balance = any(write.payload.get(key) for key in ("Balance", "OpeningBalance", "QtyOnHand"))
        return [OPENING_BALANCE] if write.operation == "create" and has_balance else []
    if write.entity == "Estimate" or write.operation == "send":
        return []
    record = new or old or {}
    is_foreign = ref_id(record, "CurrencyRef") not in (None, books.home_currency)
    stock = [list(_stock(ledger, one)) if one and write.entity in SALES else [] for one in (old, new)]
    applies = {
        AUTOMATED_TAX: bool(new) and ledger.totals(write.entity, record).is_tax_pending,
        INVENTORY_COST: stock[0] != stock[1],
        EXCHANGE_RATE: is_foreign and not record.get("ExchangeRate"),
        EXCHANGE_GAIN: is_foreign and write.entity in ("Payment", "BillPayment"),
    }
    return [sentence for sentence, is_so in applies.items() if is_so]


class _Accounts:
    """Which account each part of a transaction reaches."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._books = ledger.books

    def legs(self, entity: str, record: Record, with_tax: bool) -> list[_Leg]:
        """The main account takes whatever balances the others, so that conversion never leaves a stray cent."""
        is_foreign = ref_id(record, "CurrencyRef") not in (None, self._books.home_currency)
        rate = money(record.get("ExchangeRate") or 1) if is_foreign else 1
        legs = [(account, cents(amount * rate)) for account, amount in self._others(entity, record, with_tax)]
        main = legs[-1][0] if entity == "JournalEntry" and legs and is_foreign else self._main(entity, record)
        legs.insert(0, (main, -sum((amount for _, amount in legs), ZERO)))
        for item, quantity in _stock(self._ledger, record) if entity in SALES else ():
            cost = cents(quantity * money(item.get("PurchaseCost"))) * _direction(entity, record)
            legs += [(ref_id(item, "ExpenseAccountRef"), -cost), (ref_id(item, "AssetAccountRef"), cost)]
        return legs

    def _main(self, entity: str, record: Record) -> str | None:
        match entity:
            case "Invoice" | "CreditMemo":
                return self._receivable(record)
            case "Bill" | "VendorCredit":
                return self._payable(record)
            case "Purchase":
                return ref_id(record, "AccountRef")
            case "Transfer":
                return ref_id(record, "FromAccountRef")
            case "BillPayment" if record.get("PayType") == "CreditCard":
                return ref_id(record, "CreditCardPayment", "CCAccountRef")
            case "BillPayment":
                return ref_id(record, "CheckPayment", "BankAccountRef")
            case "JournalEntry":
                return None
        return ref_id(record, "DepositToAccountRef") or self._first("UndepositedFunds")

    def _others(self, entity: str, record: Record, with_tax: bool) -> Iterator[_Leg]:
        totals = self._ledger.totals(entity, record)
        lines = record.get("Line") or ()
        match entity:
            case "Payment":
                yield self._receivable(record), -totals.total
            case "BillPayment":
                yield self._payable(record), totals.total
            case "Transfer":
                yield ref_id(record, "ToAccountRef"), totals.total
            case "JournalEntry":
                for line in lines:
                    sign = 1 if detail_of(line).get("PostingType") == "Debit" else -1
                    yield ref_id(detail_of(line), "AccountRef"), sign * money(line.get("Amount"))
            case "Deposit":
                for line in lines:
                    named = None if line.get("LinkedTxn") else ref_id(detail_of(line), "AccountRef")
                    yield named or self._first("UndepositedFunds"), -money(line.get("Amount"))
                yield ref_id(record, "CashBack", "AccountRef"), money(dig(record, "CashBack", "Amount"))
            case _:
                sign = _direction(entity, record)
                for line in self._ledger.charges(record):
                    yield self._charged(entity, detail_of(line)), sign * money(line.get("Amount"))
                for line in lines:
                    if "DiscountLineDetail" in line:
                        yield self._discounted(line), -sign * discount_of(line, totals.subtotal)
                if totals.tax and with_tax:
                    yield self._first("GlobalTaxPayable", "SalesTaxPayable"), sign * totals.tax

    def _charged(self, entity: str, detail: Record) -> str | None:
        item = self._ledger.find("Item", ref_id(detail, "ItemRef"))
        if item is None:
            return ref_id(detail, "AccountRef") or ref_id(detail, "ItemAccountRef")
        if entity in SALES:
            return ref_id(item, "IncomeAccountRef")
        if item.get("Type") == "Inventory":
            return ref_id(item, "AssetAccountRef")
        return ref_id(item, "ExpenseAccountRef") or ref_id(item, "IncomeAccountRef")

    def _discounted(self, line: Record) -> str | None:
        usual = dig(self._books.preferences, "SalesFormsPrefs", "DefaultDiscountAccount")
        return ref_id(detail_of(line), "DiscountAccountRef") or usual or self._first("DiscountsRefundsGiven")

    def _receivable(self, record: Record) -> str | None:
        currency = ref_id(record, "CurrencyRef")
        return ref_id(record, "ARAccountRef") or self._first("Accounts Receivable", currency=currency)

    def _payable(self, record: Record) -> str | None:
        currency = ref_id(record, "CurrencyRef")
        return ref_id(record, "APAccountRef") or self._first("Accounts Payable", currency=currency)

    def _first(self, *kinds: str, currency: str | None = None) -> str | None:
        """The first active account of a type or subtype, in the home currency unless another is named."""
        home = self._books.home_currency
        for account in self._books.all("Account"):
            is_kind = account.get("AccountSubType") in kinds or account.get("AccountType") in kinds
            if (
                is_kind
                and account.get("Active", True)
                and (ref_id(account, "CurrencyRef") or home) == (currency or home)
            ):
                return str(account["Id"])
        return None


def plain_id(value: Any) -> str | None:
    """An ID as text, including one that an earlier write will produce."""
    if isinstance(value, dict):
        return f"{_NEW}{value['$from']}" if "$from" in value else None
    return None if value is None else str(value)


def step_of(record_id: str | None) -> int | None:
    """The index of the write that will produce this ID, if the record doesn't exist yet."""
    return int(record_id.removeprefix(_NEW)) if record_id and record_id.startswith(_NEW) else None


def ref_id(record: Record | None, *path: str) -> str | None:
    return plain_id(dig(record, *path, "value"))


def detail_of(line: Record) -> Record:
    return next((value or {} for key, value in line.items() if key.endswith("LineDetail")), {})


def discount_of(line: Record, subtotal: Decimal) -> Decimal:
    detail = detail_of(line)
    if detail.get("PercentBased"):
        return cents(subtotal * money(detail.get("DiscountPercent")) / 100)
    return money(line.get("Amount"))


def cents(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def _sum(lines: Iterable[Record]) -> Decimal:
    return sum((money(line.get("Amount")) for line in lines), ZERO)


def _direction(entity: str, record: Record) -> int:
    """1 where a transaction's lines are debits, and -1 where they are credits."""
    is_card_refund = bool(record.get("Credit")) and record.get("PaymentType") == "CreditCard"
    return -1 if entity in ("Invoice", "SalesReceipt", "VendorCredit") or is_card_refund else 1


def _stock(ledger: Ledger, record: Record) -> Iterator[tuple[Record, Decimal]]:
    for line in ledger.charges(record):
        item = ledger.find("Item", ref_id(detail_of(line), "ItemRef"))
        if item and item.get("Type") == "Inventory":
            yield item, money(detail_of(line).get("Qty"))
