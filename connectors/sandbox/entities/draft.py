"""A write in progress, and the rules that all transactions share."""

import calendar
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from dateutil.relativedelta import relativedelta

from connectors.sandbox import kinds
from connectors.sandbox.company import Company, currency_ref, doc_number, name_of, party_id
from connectors.sandbox.errors import Fault, broken_rule, missing
from connectors.sandbox.links import SIDES, open_balance
from connectors.sandbox.references import party_in
from connectors.sandbox.settlement import with_balance
from connectors.sandbox.values import ZERO, Record, cents, detail_of, flat_lines, ref_id

LAST_LINE_IDS = "_last_line_ids"


@dataclass(frozen=True)
class Draft:
    """`record` starts as what was `sent`, on top of the `old` record if the update is sparse. Rules complete it."""

    company: Company
    entity: str
    sent: Record
    old: Record
    record: Record
    allow_duplicate_number: bool = False

    def require(self, *fields: str) -> None:
        """Sparse updates must repeat these fields too."""
        for field in fields:
            if self.sent.get(field) in (None, "", {}):
                raise missing(field)

    def default(self, **values: Any) -> None:
        for field, value in values.items():
            if value is not None:
                self.record.setdefault(field, value)

    def carry(self, *fields: str) -> None:
        """Read-only fields keep their stored values, whatever was sent."""
        for field in fields:
            self.record.pop(field, None)
            if field in self.old:
                self.record[field] = self.old[field]

    def account(self, holder: Record, field: str, *types: str) -> Record:
        """The account that a required reference names, which must be of one of `types` if any are given."""
        if field not in holder:
            raise missing(field)
        account = self.company.target("Account", holder, field)
        if types and account and account["AccountType"] not in types:
            raise Fault(6430, f"Invalid account type: {name_of(account)} can't be used as {field}.", field)
        return account

    @property
    def keeps_lines(self) -> bool:
        return "Line" not in self.sent and "Line" in self.record


def set_header(draft: Draft, party: Record | None = None) -> None:
    """Sets the date and the currency."""
    company, record = draft.company, draft.record
    draft.default(TxnDate=company.today().isoformat())
    if not company.pref("CurrencyPrefs", "MultiCurrencyEnabled"):
        record.pop("ExchangeRate", None)
        record["CurrencyRef"] = currency_ref(company.home_currency)
        return
    currency = ref_id(record, "CurrencyRef") or company.currency_of(party or {})
    if party and currency != company.currency_of(party):
        raise broken_rule(f"The currency of the transaction is invalid for {name_of(party)}.")
    record["CurrencyRef"] = currency_ref(currency)
    if currency == company.home_currency:
        record["ExchangeRate"] = 1
    elif record.get("ExchangeRate", 0) <= 0:
        record["ExchangeRate"] = _stored_rate(company, currency, record["TxnDate"])


def set_total(draft: Draft, amount: Decimal) -> None:
    """Sets the total, and the balance where the entity has one."""
    record, old = draft.record, draft.old
    if amount < 0:
        raise broken_rule("Enter a transaction amount that is 0 or greater.")
    record["TotalAmt"] = amount
    record.pop("HomeTotalAmt", None)
    if "ExchangeRate" in record:
        record["HomeTotalAmt"] = cents(amount * record["ExchangeRate"])
    if draft.entity in SIDES:
        # The balance may be negative here. Settlement then frees the payments that no longer fit.
        settled = old.get("TotalAmt", ZERO) - old.get("Deposit", ZERO) - open_balance(old)
        record.update(with_balance(draft.entity, record, amount - record.get("Deposit", ZERO) - settled))


def sent_lines(draft: Draft, *detail_types: str) -> list[Record]:
    lines: list[Record] = draft.sent.get("Line", [])
    if not lines:
        raise missing("Line")
    for line in lines:
        kind = line.get("DetailType")
        if kind is None:
            raise missing("Line.DetailType")
        if kind not in detail_types:
            raise broken_rule(f"A {draft.entity} can't have a line of type {kind}.")
        if kind not in ("DescriptionOnly", "SubTotalLineDetail") and not line.get(kind):
            raise missing(f"Line.{kind}")
    return lines


def check_item_line(draft: Draft, item: Record, line: Record) -> None:
    detail = detail_of(line)
    if item.get("Type") == "Category":
        raise Fault(2500, "Invalid Reference Id : An item in this transaction is set up as a category.")
    if "Amount" not in line:
        raise missing("Line.Amount")
    # python-quickbooks sends a price of zero when it has none.
    if detail.get("UnitPrice") and "Qty" in detail and cents(detail["Qty"] * detail["UnitPrice"]) != line["Amount"]:
        raise Fault(6070, f"Amount is not equal to UnitPrice * Qty. Supplied value:{line['Amount']}", "Amount")
    if item.get("Type") == "Inventory" and draft.entity != "Estimate":
        if "Qty" not in detail:
            raise Fault(6520, f"{name_of(item)} is an inventory item, so its line needs a quantity.", "Qty")
        if draft.record["TxnDate"] < item.get("InvStartDate", ""):
            raise Fault(6270, f"{name_of(item)} can't be used before {item['InvStartDate']}, its start date.")


def check_party_for(draft: Draft, account: Record, named: Record | None) -> None:
    for kind, party in ((kinds.RECEIVABLE, "Customer"), (kinds.PAYABLE, "Vendor")):
        if account.get("AccountType") != kind:
            continue
        if not named or party_in(draft.company, named)[0] != party:
            raise broken_rule(f"When you use {kind}, you must choose a {party.lower()} in the Name field.")
        if draft.company.currency_of(account) != draft.company.currency_of(draft.record):
            raise broken_rule(f"{name_of(account)} is not in the currency of the transaction.")


def number_lines(draft: Draft, lines: list[Record], first_id: int = 1) -> None:
    """A line with a known ID keeps it. Any other takes the highest ID that the transaction has ever used, plus one."""
    known = {line["Id"] for line in [*draft.old.get("Line", []), *flat_lines(draft.old)] if "Id" in line}
    key = f"{draft.entity}:{draft.old.get('Id')}"
    last = max(
        [draft.company.rows(LAST_LINE_IDS).get(key, first_id - 1), *(int(one) for one in known if one.isdecimal())]
    )
    for position, line in enumerate(lines, 1):
        if line.get("Id") in known:
            known.remove(line["Id"])
        else:
            last += 1
            line["Id"] = str(last)
        line.pop("LineNum", None)
        if first_id:
            line["LineNum"] = position
    if draft.old:
        draft.company.put(LAST_LINE_IDS, key, last)


def refuse_duplicate_number(draft: Draft, *entities: str, same_party: bool = False) -> None:
    number = doc_number(draft.record)
    if not number or number == doc_number(draft.old) or draft.allow_duplicate_number:
        return
    for entity in entities:
        for other in draft.company.having(entity, doc_number, number):
            if not same_party or party_id(other) == party_id(draft.record):
                raise Fault(
                    6140,
                    "Duplicate Document Number Error : You must specify a different number. This number has already "
                    f"been used. DocNumber={other['DocNumber']} is assigned to TxnType={entity} "
                    f"with TxnId={other['Id']}",
                )


def due_date(term: Record, txn_date: str) -> str:
    day = date.fromisoformat(txn_date)
    if not term.get("DayOfMonthDue"):
        return (day + timedelta(days=int(term.get("DueDays", 0)))).isoformat()
    due = day.replace(day=min(term["DayOfMonthDue"], calendar.monthrange(day.year, day.month)[1]))
    while due < day + timedelta(days=term.get("DueNextMonthDays", 0)):
        due += relativedelta(months=1, day=term["DayOfMonthDue"])
    return due.isoformat()


def _stored_rate(company: Company, currency: str, day: str) -> Decimal:
    """QuickBooks would look up the day's rate. Here that is the company file's latest, or 1."""
    rates = [
        (rate.get("AsOfDate", ""), rate["Rate"])
        for rate in company.rows("ExchangeRate").values()
        if rate.get("SourceCurrencyCode") == currency and rate.get("AsOfDate", "") <= day
    ]
    return Decimal(max(rates, default=("", 1))[1])
