"""What a record will be after a write, and what it will add up to, by QuickBooks' own arithmetic."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from payload_builders.books import Books
from payload_builders.plan import Record, Write
from payload_builders.records import TEMPLATES, dig, money

SALES = ("Invoice", "Estimate", "SalesReceipt", "CreditMemo", "RefundReceipt")
COSTS = ("Bill", "VendorCredit", "Purchase")
PAYMENTS = ("Payment", "BillPayment")
ZERO = Decimal(0)

SHIPPING = "SHIPPING_ITEM_ID"

# What QuickBooks works out or keeps for itself, so that a full update can't clear it.
_KEPT = ("Id", "DocNumber", "CurrencyRef", "LinkedTxn")
_PRICED = ("SalesItemLineDetail", "AccountBasedExpenseLineDetail", "ItemBasedExpenseLineDetail")
_NEW = "$from:"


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
    # By the record's identity. The record is kept too, so that no other can come to have it.
    _totals: dict[tuple[str, int], tuple[Record, Totals]] = field(default_factory=dict, compare=False)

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
        is_repriced = new.get("Line") != dig(old, "Line") or (
            dig(self.books.preferences, "TaxPrefs", "PartnerTaxEnabled")
            and ref_id(new, "CustomerRef") != ref_id(old, "CustomerRef")
        )
        if is_repriced and "TxnTaxDetail" in new and "TxnTaxDetail" not in sent:
            new["TxnTaxDetail"] = {"TxnTaxCodeRef": dig(new, "TxnTaxDetail", "TxnTaxCodeRef")}
        return old, new

    def totals(self, entity: str, record: Record) -> Totals:
        if (key := (entity, id(record))) not in self._totals:
            self._totals[key] = record, self._added_up(entity, record)
        return self._totals[key][1]

    def _added_up(self, entity: str, record: Record) -> Totals:
        lines = record.get("Line") or []
        if entity in SALES or entity in COSTS:
            charges = list(self.charges(record))
            subtotal = _sum(charges)
            discount = sum((self.discount(record, line) for line in lines if "DiscountLineDetail" in line), ZERO)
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
            elif any(key in line for key in _PRICED):
                yield line

    def discount(self, record: Record, line: Record) -> Decimal:
        if not detail_of(line).get("PercentBased"):
            return money(line.get("Amount"))
        goods = _sum(one for one in self.charges(record) if ref_id(detail_of(one), "ItemRef") != SHIPPING)
        return cents(goods * money(detail_of(line).get("DiscountPercent")) / 100)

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
        taxable = cents(taxable * undiscounted) if record.get("ApplyTaxAfterDiscount") else taxable
        rates = self._rates(ref_id(record, "TxnTaxDetail", "TxnTaxCodeRef"), entity)
        return sum((cents(taxable * rate) for rate in rates.values()), ZERO)

    def _tax_by_line(self, entity: str, record: Record, charges: list[Record], undiscounted: Decimal) -> Decimal:
        if record.get("GlobalTaxCalculation") == "TaxInclusive":
            gross = sum((self._gross(entity, line) for line in charges), ZERO)
            return cents((gross - _sum(charges)) * undiscounted)
        bases: dict[tuple[str | None, Decimal], Decimal] = defaultdict(Decimal)
        for line in charges:
            for rate in self._rates(ref_id(detail_of(line), "TaxCodeRef"), entity).items():
                bases[rate] += money(line.get("Amount"))
        return sum((cents(cents(base * undiscounted) * rate) for (_, rate), base in bases.items()), ZERO)

    def _gross(self, entity: str, line: Record) -> Decimal:
        """A line's `Amount` is net of tax even on an inclusive form."""
        rate = sum(self._rates(ref_id(detail_of(line), "TaxCodeRef"), entity).values(), ZERO)
        return money(detail_of(line).get("TaxInclusiveAmt")) or cents(money(line.get("Amount")) * (1 + rate))

    def _rates(self, code_id: str | None, entity: str) -> dict[str | None, Decimal]:
        side = "SalesTaxRateList" if entity in SALES else "PurchaseTaxRateList"
        listed = dig(self.find("TaxCode", code_id), side, "TaxRateDetail") or ()
        ids = (ref_id(one, "TaxRateRef") for one in listed)
        return {one: money(dig(self.find("TaxRate", one), "RateValue")) / 100 for one in ids}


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


def applied_by(line: Record) -> Decimal:
    """What a payment's line settles. A credit is sent as a positive amount, and counts against the rest."""
    is_credit = any(link.get("TxnType") in ("CreditMemo", "VendorCredit") for link in line.get("LinkedTxn", ()))
    return -money(line.get("Amount")) if is_credit else money(line.get("Amount"))


def cents(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def _sum(lines: Iterable[Record]) -> Decimal:
    return sum((money(line.get("Amount")) for line in lines), ZERO)
