"""The debits and credits behind each kind of transaction.

A posting has an `account`, an `amount` in home currency (debits are positive) and the same as `native`, in the
transaction's currency. It may have a `party` such as "Customer:3", a `memo`, a `class`, a `department`, an `item`,
and the `quantity` by which that item's stock moves.
"""

from decimal import Decimal

from connectors.sandbox import kinds
from connectors.sandbox.company import Company, party_id
from connectors.sandbox.links import SIDES, applications
from connectors.sandbox.references import party_in
from connectors.sandbox.values import ZERO, Record, cents, detail_of, flat_lines, ref_id, total


class _Entry:
    def __init__(self, company: Company, record: Record) -> None:
        self.company = company
        self.record = record
        self.rate = record.get("ExchangeRate") or 1
        self.postings: list[Record] = []
        self._shared = self._labels(record)

    def add(self, account: str, native: Decimal, line: Record | None = None, **overrides: object) -> None:
        posting = {
            "account": account,
            "native": native,
            "amount": native if self.rate == 1 else cents(native * self.rate),
        }
        posting |= self._shared
        if line:
            posting |= self._labels(detail_of(line))
            if "Description" in line:
                posting["memo"] = line["Description"]
        self.postings.append(posting | overrides)

    def account(self, holder: Record, field: str, fallback: str, currency: str = "") -> str:
        named = self.company.target("Account", holder, field)
        return str((named or self.company.own_account(fallback, currency))["Id"])

    def control(self, field: str, subtype: str) -> str:
        """Receivables and payables have one account for each currency."""
        return self.account(self.record, field, subtype, self.company.currency_of(self.record))

    def add_tax(self, sign: int) -> None:
        if tax := self.record.get("TxnTaxDetail", {}).get("TotalTax"):
            self.add(self.company.own_account("GlobalTaxPayable")["Id"], sign * tax)

    def close(self, fallback: str) -> list[Record]:
        """A loaded record can have a total that its lines don't explain, and conversion can leave a cent over."""
        if unexplained := total(posting["native"] for posting in self.postings):
            self.add(self.company.own_account(fallback)["Id"], -unexplained)
        if rounding := total(posting["amount"] for posting in self.postings):
            self.postings[-1]["amount"] -= rounding
        return self.postings

    def _labels(self, holder: Record) -> Record:
        labels = {label: ref_id(holder, field) for field, label in _LABELS if field in holder}
        for entity in ("Customer", "Vendor"):
            if f"{entity}Ref" in holder:
                labels["party"] = f"{entity}:{ref_id(holder, f'{entity}Ref')}"
        if named := holder.get("EntityRef") or holder.get("Entity"):
            labels["party"] = ":".join(party_in(self.company, named))
        return labels


_LABELS = (("ClassRef", "class"), ("DepartmentRef", "department"), ("ItemRef", "item"))


def postings_of(company: Company, entity: str, record: Record) -> list[Record]:
    """They sum to zero. The first is on the account that the transaction's header names."""
    if entity == "Estimate":
        return []
    entry = _Entry(company, record)
    if entity in kinds.SALES:
        return _sale(entry, entity)
    if entity in kinds.COSTS:
        return _cost(entry, entity)
    if entity in kinds.PAYMENTS:
        return _payment(entry, entity)
    if entity == "Deposit":
        _deposit(entry)
    elif entity == "JournalEntry":
        _journal(entry)
    else:
        source, destination = _MOVES[entity]
        entry.add(entry.account(record, source, "OpeningBalanceEquity"), -record.get("Amount", ZERO))
        entry.add(entry.account(record, destination, "OpeningBalanceEquity"), record.get("Amount", ZERO))
    return entry.close("OpeningBalanceEquity")


_MOVES = {
    "Transfer": ("FromAccountRef", "ToAccountRef"),
    "CreditCardPayment": ("BankAccountRef", "CreditCardAccountRef"),
}


def _sale(entry: _Entry, entity: str) -> list[Record]:
    record = entry.record
    sign = 1 if entity in ("Invoice", "SalesReceipt") else -1
    paid = record.get("TotalAmt", ZERO)
    if entity in ("Invoice", "CreditMemo"):
        paid = record.get("Deposit", ZERO)
        entry.add(entry.control("ARAccountRef", "AccountsReceivable"), sign * (record.get("TotalAmt", ZERO) - paid))
    if paid or not entry.postings:
        entry.add(entry.account(record, "DepositToAccountRef", "UndepositedFunds"), sign * paid)
    stock = []
    for line in flat_lines(record):
        detail, amount = detail_of(line), line.get("Amount", ZERO)
        if line.get("DetailType") == "DiscountLineDetail":
            entry.add(entry.account(detail, "DiscountAccountRef", "DiscountsRefundsGiven"), sign * amount, line)
        elif line.get("DetailType") == "SalesItemLineDetail":
            item = entry.company.target("Item", detail, "ItemRef")
            source = (detail, "ItemAccountRef") if "ItemAccountRef" in detail else (item, "IncomeAccountRef")
            entry.add(entry.account(*source, "ServiceFeeIncome"), -sign * amount, line)
            if item.get("Type") == "Inventory":
                stock.append((item, line, sign * detail.get("Qty", ZERO)))
    entry.add_tax(-sign)
    entry.close("ServiceFeeIncome")
    for item, line, sold in stock:
        cost = cents(sold * item.get("PurchaseCost", ZERO))
        entry.add(entry.account(item, "ExpenseAccountRef", "SuppliesMaterialsCogs"), cost, line, amount=cost)
        entry.add(entry.account(item, "AssetAccountRef", "Inventory"), -cost, line, amount=-cost, quantity=-sold)
    return entry.postings


def _cost(entry: _Entry, entity: str) -> list[Record]:
    record = entry.record
    sign = -1 if entity == "VendorCredit" or record.get("Credit") else 1
    if entity == "Purchase":
        source = entry.account(record, "AccountRef", "OpeningBalanceEquity")
    else:
        source = entry.control("APAccountRef", "AccountsPayable")
    entry.add(source, -sign * record.get("TotalAmt", ZERO))
    for line in record.get("Line", []):
        detail, amount = detail_of(line), sign * line.get("Amount", ZERO)
        item = entry.company.target("Item", detail, "ItemRef")
        if item.get("Type") == "Inventory":
            bought = sign * detail.get("Qty", ZERO)
            entry.add(entry.account(item, "AssetAccountRef", "Inventory"), amount, line, quantity=bought)
        elif detail:
            holder, field = (item, "ExpenseAccountRef") if item else (detail, "AccountRef")
            account = entry.account(holder, field, "OtherMiscellaneousServiceCost")
            # A line's customer says who a cost is for. On payables, the party is still the payee.
            owed = entry.company.get("Account", account).get("AccountType") == kinds.PAYABLE
            entry.add(account, amount, None if owed else line)
    entry.add_tax(sign)
    return entry.close("OtherMiscellaneousServiceCost")


def _payment(entry: _Entry, entity: str) -> list[Record]:
    record, side = entry.record, SIDES[entity]
    if entity == "Payment":
        money = entry.account(record, "DepositToAccountRef", "UndepositedFunds")
    elif record.get("PayType") == "CreditCard":
        money = entry.account(record.get("CreditCardPayment", {}), "CCAccountRef", "OpeningBalanceEquity")
    else:
        money = entry.account(record.get("CheckPayment", {}), "BankAccountRef", "OpeningBalanceEquity")
    unapplied = record.get("TotalAmt", ZERO)
    entry.add(money, side.sign * unapplied)
    control = entry.control(side.account_field, side.subtype)
    for (linked, linked_id), amount in applications(record).items():
        if linked in (side.charge, side.credit) and (document := entry.company.find(linked, linked_id)):
            amount = amount if linked == side.charge else -amount
            unapplied -= amount
            # Each document is cleared at the rate at which it was booked.
            home = cents(amount * (document.get("ExchangeRate") or 1))
            account = ref_id(document, side.account_field) or control
            entry.add(
                account, -side.sign * amount, amount=-side.sign * home, party=f"{side.party}:{party_id(document)}"
            )
    if unapplied or len(entry.postings) == 1:
        entry.add(control, -side.sign * unapplied)
    if loss := -total(posting["amount"] for posting in entry.postings):
        entry.add(entry.company.own_account("ExchangeGainOrLoss")["Id"], ZERO, amount=loss)
    return entry.postings


def _deposit(entry: _Entry) -> None:
    record = entry.record
    entry.add(entry.account(record, "DepositToAccountRef", "OpeningBalanceEquity"), record.get("TotalAmt", ZERO))
    for line in record.get("Line", []):
        holder = {} if line.get("LinkedTxn") else detail_of(line)
        entry.add(entry.account(holder, "AccountRef", "UndepositedFunds"), -line.get("Amount", ZERO), line)
    if cash := record.get("CashBack"):
        entry.add(entry.account(cash, "AccountRef", "OpeningBalanceEquity"), cash.get("Amount", ZERO))


def _journal(entry: _Entry) -> None:
    for line in entry.record.get("Line", []):
        if detail := line.get("JournalEntryLineDetail"):
            sign = 1 if detail.get("PostingType") == "Debit" else -1
            entry.add(
                entry.account(detail, "AccountRef", "OpeningBalanceEquity"), sign * line.get("Amount", ZERO), line
            )
