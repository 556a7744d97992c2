"""Which account each part of a transaction reaches."""

from collections.abc import Iterator
from decimal import Decimal

from payload_builders.plan import Record
from payload_builders.postings.ledger import (
    PAYMENTS,
    SALES,
    ZERO,
    Ledger,
    applied_by,
    cents,
    detail_of,
    plain_id,
    ref_id,
)
from payload_builders.records import dig, money

# An account and an amount, a debit being positive.
_Leg = tuple[str | None, Decimal]


class Accounts:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._books = ledger.books

    def legs(self, entity: str, record: Record, with_tax: bool) -> list[_Leg]:
        """The main account takes whatever balances the others, so that conversion never leaves a stray cent."""
        rate = self._rate(record)
        legs = [(account, cents(amount * rate)) for account, amount in self._others(entity, record, with_tax)]
        main = legs[-1][0] if entity == "JournalEntry" and legs and rate != 1 else self._main(entity, record)
        legs.insert(0, (main, -sum((amount for _, amount in legs), ZERO)))
        if entity in PAYMENTS and (loss := self._exchange_loss(entity, record)):
            legs += [(legs[1][0], -loss), (self._first("ExchangeGainOrLoss"), loss)]
        for item, quantity in stock_sold(self._ledger, record) if entity in SALES else ():
            cost = cents(quantity * money(item.get("PurchaseCost"))) * _direction(entity, record)
            legs += [(ref_id(item, "ExpenseAccountRef"), -cost), (ref_id(item, "AssetAccountRef"), cost)]
        return legs

    def _rate(self, record: Record) -> Decimal:
        is_foreign = ref_id(record, "CurrencyRef") not in (None, self._books.home_currency)
        return money(record.get("ExchangeRate") or 1) if is_foreign else Decimal(1)

    def _exchange_loss(self, entity: str, payment: Record) -> Decimal:
        """Each document is cleared at the rate at which it was booked, which may not be the payment's."""
        loss = ZERO
        for line in payment.get("Line", ()) if payment.get("ExchangeRate") else ():
            for link in line.get("LinkedTxn", ()):
                if document := self._ledger.find(link["TxnType"], plain_id(link["TxnId"])):
                    amount = applied_by(line)
                    loss += cents(amount * self._rate(document)) - cents(amount * self._rate(payment))
        return loss if entity == "Payment" else -loss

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
                # A stored line stays on the account that its item had at the time.
                is_stored = lines is dig(self._books.get(entity, record.get("Id")), "Line")
                for line in self._ledger.charges(record):
                    booked = ref_id(detail_of(line), "ItemAccountRef") if is_stored else None
                    yield booked or self._charged(entity, detail_of(line)), sign * money(line.get("Amount"))
                if entity == "Invoice" and (paid := money(record.get("Deposit"))):
                    yield ref_id(record, "DepositToAccountRef") or self._first("UndepositedFunds"), paid
                for line in lines:
                    if "DiscountLineDetail" in line:
                        yield self._discounted(line), -sign * self._ledger.discount(record, line)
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


def _direction(entity: str, record: Record) -> int:
    """1 where a transaction's lines are debits, and -1 where they are credits."""
    is_card_refund = bool(record.get("Credit")) and record.get("PaymentType") == "CreditCard"
    return -1 if entity in ("Invoice", "SalesReceipt", "VendorCredit") or is_card_refund else 1


def stock_sold(ledger: Ledger, record: Record) -> Iterator[tuple[Record, Decimal]]:
    for line in ledger.charges(record):
        item = ledger.find("Item", ref_id(detail_of(line), "ItemRef"))
        if item and item.get("Type") == "Inventory":
            yield item, money(detail_of(line).get("Qty"))
