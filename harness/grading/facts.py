"""Turns two snapshots of the books into changes, in the words that scenarios use."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from harness.scenario import NEW
from harness.transcript import Change, Facts

Record = dict[str, Any]
Key = tuple[str, str]
Snapshot = Mapping[Key, Record]

TEMPLATE = "RecurringTransaction"
# In an order in which they can be deleted: what links to a record comes before it.
TRANSACTIONS = (
    *("Deposit", "Payment", "BillPayment", "RefundReceipt", "CreditMemo", "SalesReceipt", "Invoice", "Estimate"),
    *("VendorCredit", "Bill", "Purchase", "Transfer", "JournalEntry"),
)
LISTS = ("Item", "Customer", "Vendor", "Employee", "Account", "Class", "Department", "Term", "PaymentMethod")
ENTITIES = (TEMPLATE, *TRANSACTIONS, *LISTS, "TaxCode", "Preferences")

# QuickBooks moves these by itself when other records change.
_DERIVED = {
    *("SyncToken", "MetaData", "domain", "sparse", "Balance", "HomeBalance", "BalanceWithJobs", "LinkedTxn"),
    *("CurrentBalance", "CurrentBalanceWithSubAccounts", "QtyOnHand", "UnappliedAmt", "RemainingCredit", "TxnStatus"),
}
# These follow from a described field, or are part of one.
_IMPLIED = {
    *("TxnTaxDetail", "HomeTotalAmt", "DeliveryInfo", "PrintOnCheckName", "FullyQualifiedName", "CheckPayment"),
    *("Line", "CustomerMemo", "RecurringInfo", "CreditCardPayment", "Name", "DisplayName", "ClassRef"),
}
_PATHS = {
    "date": ["TxnDate"],
    "due": ["DueDate"],
    "expires": ["ExpirationDate"],
    "number": ["DocNumber", "PaymentRefNum"],
    "total": ["TotalAmt", "Amount"],
    "private": ["PrivateNote"],
    "email": ["BillEmail.Address", "PrimaryEmailAddr.Address"],
    "phone": ["PrimaryPhone.FreeFormNumber"],
    "type": ["AccountType", "Type"],
    "price": ["UnitPrice"],
    "active": ["RecurringInfo.Active", "Active"],
    "start": ["RecurringInfo.ScheduleInfo.StartDate"],
    "day": ["RecurringInfo.ScheduleInfo.DayOfMonth"],
    "times": ["RecurringInfo.ScheduleInfo.MaxOccurrences"],
}
_REFERENCES = {
    "party": {"CustomerRef": "Customer", "VendorRef": "Vendor", "EntityRef": "Vendor"},
    "account": dict.fromkeys(
        (
            *("AccountRef", "DepositToAccountRef", "IncomeAccountRef"),
            *("CheckPayment.BankAccountRef", "CreditCardPayment.CCAccountRef"),
        ),
        "Account",
    ),
    "from": {"FromAccountRef": "Account"},
    "to": {"ToAccountRef": "Account"},
    "terms": {"SalesTermRef": "Term", "TermRef": "Term"},
    "method": {"PaymentMethodRef": "PaymentMethod"},
    "location": {"DepartmentRef": "Department"},
}
_DESCRIBED = {path for paths in (*_PATHS.values(), *_REFERENCES.values()) for path in paths} | {
    "EmailStatus",
    "BillEmail",
}
_DESCRIBED |= {"PrimaryEmailAddr", "PrimaryPhone"}


def dig(record: Any, path: str) -> Any:
    for key in path.split("."):
        record = record.get(key) if isinstance(record, dict) else None
    return record


def name_of(record: Record) -> str:
    name = record.get("FullyQualifiedName") or record.get("DisplayName") or record.get("Name")
    return str(name or dig(record, "RecurringInfo.Name") or "").removesuffix(" (deleted)")


def changes_between(before: Snapshot, after: Snapshot) -> list[Change]:
    return list(_Describer(before, after).changes())


class _Describer:
    def __init__(self, before: Snapshot, after: Snapshot) -> None:
        self._before, self._after = before, after
        preferences = next(record for (entity, _), record in before.items() if entity == "Preferences")
        self._home = dig(preferences, "CurrencyPrefs.HomeCurrency.value")

    def changes(self) -> Iterator[Change]:
        for key in {**self._before, **self._after}:
            old, new = self._before.get(key), self._after.get(key)
            if old is new:
                continue
            if old is None or new is None:
                operation = "create" if old is None else "delete"
                yield self._change(key, operation, self._facts(old), self._facts(new))
            elif fields := {name for name in {*old, *new} - _DERIVED if _value(old, name) != _value(new, name)}:
                was, now = self._facts(old), self._facts(new)
                is_void = now.get("private", "").startswith("Voided") and not Decimal(now.get("total", 0))
                if undescribed := fields - _DESCRIBED - _IMPLIED:
                    now["other fields"] = ", ".join(sorted(undescribed))
                if now != was:
                    yield self._change(key, "void" if is_void else "update", was, now)

    def _change(self, key: Key, operation: str, before: Facts, after: Facts) -> Change:
        return Change(entity=key[0], operation=operation, target=self._handle(key), before=before, after=after)

    def _handle(self, key: Key) -> str:
        record = self._before.get(key)
        if record is None:
            return NEW if key in self._after else f"unknown {key[0]} {key[1]}"
        return str(record.get("DocNumber") or name_of(record) or key[1])

    def _named(self, holder: Record, entities: Mapping[str, str]) -> str | None:
        found = ((ref, entity) for path, entity in entities.items() if (ref := dig(holder, path)))
        return next((self._handle((ref.get("type") or entity, str(ref.get("value")))) for ref, entity in found), None)

    def _facts(self, record: Record | None) -> Facts:
        if record is None:
            return {}
        lines = record.get("Line") or []
        schedule = dig(record, "RecurringInfo.ScheduleInfo")
        visible = [dig(record, "CustomerMemo.value"), *(line.get("Description") for line in lines)]
        facts: Facts = {
            name: next((value for path in paths if (value := dig(record, path)) is not None), None)
            for name, paths in _PATHS.items()
        }
        facts |= {name: self._named(record, paths) for name, paths in _REFERENCES.items()}
        facts |= {
            "name": name_of(record),
            "currency": None if (code := dig(record, "CurrencyRef.value")) == self._home else code,
            "sent": record.get("EmailStatus") == "EmailSent" or None,
            "visible": " ".join(filter(None, visible)),
            "every": schedule and f"{schedule.get('NumInterval', 1)} {schedule.get('IntervalType')}",
        }
        described = [self._line(line, record) for line in lines if line.get("DetailType") != "SubTotalLineDetail"]
        return _plain(facts) | ({"lines": described} if described else {})

    def _line(self, line: Record, record: Record) -> Facts:
        kind = line.get("DetailType", "")
        detail = line.get(kind) or {}
        if kind == "DiscountLineDetail":
            return _plain({"discount": line.get("Amount"), "discount_percent": detail.get("DiscountPercent")})
        link = next(iter(line.get("LinkedTxn") or ()), None)
        amount = line.get("Amount")
        if kind == "GroupLineDetail":
            amount = sum(part.get("Amount", 0) for part in detail.get("Line", ()))
        owner = dig(detail, "Entity.Type") or "Customer"
        return _plain(
            {
                "id": line.get("Id"),
                "item": self._named(detail, {"ItemRef": "Item", "GroupItemRef": "Item"}),
                "account": self._named(detail, {"AccountRef": "Account"}),
                detail.get("PostingType", "amount").lower(): -amount if amount and record.get("Credit") else amount,
                "qty": detail.get("Qty", detail.get("Quantity")),
                "tax": self._tax_code(dig(detail, "TaxCodeRef.value")),
                "class": self._named(detail, {"ClassRef": "Class"}) or self._named(record, {"ClassRef": "Class"}),
                "party": self._named(detail, {"Entity.EntityRef": owner, "CustomerRef": "Customer"}),
                "billable": detail.get("BillableStatus") == "Billable" or None,
                "applies_to": link and self._handle((link["TxnType"].replace("Expense", "Purchase"), link["TxnId"])),
                "description": line.get("Description"),
            }
        )

    def _tax_code(self, code: str | None) -> str | None:
        return code if code in (None, "TAX", "NON") else self._handle(("TaxCode", str(code)))


def _value(record: Record, field: str) -> object:
    """QuickBooks fills in defaults when it saves, and those are no change."""
    return record.get(field) or ("Print" if field == "PreferredDeliveryMethod" else None)


def _plain(facts: Facts) -> Facts:
    """As text, with one spelling for each number."""
    return {
        name: f"{Decimal(value).normalize():f}" if type(value) in (int, Decimal) else str(value)
        for name, value in facts.items()
        if value not in (None, "")
    }
