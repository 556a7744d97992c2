"""Customers, vendors, accounts, items and the smaller lists."""

from connectors.sandbox import kinds, ledger
from connectors.sandbox.company import Company, currency_ref, name_of, parent_id
from connectors.sandbox.entities.draft import Draft
from connectors.sandbox.errors import Fault, broken_rule, missing, not_modelled
from connectors.sandbox.values import ZERO, Record, ref_id

_DELETED = " (deleted)"
_DEEPEST = 5
_NAME_PARTS = ("Title", "GivenName", "MiddleName", "FamilyName", "Suffix")
_CHILD_FLAGS = {
    "Customer": "Job",
    "Account": "SubAccount",
    "Item": "SubItem",
    "Class": "SubClass",
    "Department": "SubDepartment",
}


def complete_list_record(draft: Draft) -> None:
    entity, record = draft.entity, draft.record
    if entity in kinds.PARTIES:
        _name_party(draft)
    if entity in _RULES:
        _RULES[entity](draft)
    field = "DisplayName" if entity in (*kinds.PARTIES, "TaxAgency") else "Name"
    if not record.get(field, "").strip():
        raise missing(field)
    record[field] = record[field].strip()
    if any(mark in record[field] for mark in ':"' if entity == "Account"):
        raise Fault(2180, f"An account's name can't hold a colon or a double quote: {record[field]}", field)
    if any(mark in record[field] for mark in ":\t\n"):
        raise Fault(2040, f"Element contains invalid characters. {record[field]}", field)
    _set_activity(draft, field)
    if entity in _CHILD_FLAGS:
        _place(draft, field)
    if record["Active"] and _name_key(record) != _name_key(draft.old):
        for rival in kinds.PARTIES if entity in kinds.PARTIES else (entity,):
            if any(other.get("Active", True) for other in draft.company.having(rival, _name_key, _name_key(record))):
                raise Fault(6240, "The name supplied already exists. : null")


def rename_children(company: Company, entity: str, parent: Record) -> None:
    for child in company.having(entity, parent_id, parent["Id"]):
        path = f"{_path(parent)}:{child.get('DisplayName') or child['Name']}"
        level = {"Level": path.count(":")} if "Level" in child else {}
        moved = company.revise(entity, child | {"FullyQualifiedName": path} | level, new_token=False)
        rename_children(company, entity, moved)


def _path(record: Record) -> str:
    return str(record.get("FullyQualifiedName") or name_of(record))


def _name_key(record: Record) -> str:
    """Names are unique among siblings, ignoring case."""
    return f"{parent_id(record)}:{record.get('DisplayName') or record.get('Name', '')}".casefold()


def _set_activity(draft: Draft, field: str) -> None:
    company, entity, record, old = draft.company, draft.entity, draft.record, draft.old
    was_active = old.get("Active", True)
    if record.setdefault("Active", True) and not was_active:
        record[field] = record[field].removesuffix(_DELETED)
    if record["Active"] or not was_active:
        return
    if old and ledger.balance_of(company, f"{entity}:{old['Id']}"):
        if entity in kinds.PARTIES:
            raise Fault(6220, f"{name_of(old)} has a balance, so it can't be made inactive.")
        raise not_modelled("the adjustment that QuickBooks posts when an account or item with a balance is deactivated")
    if old and any(child.get("Active", True) for child in company.having(entity, parent_id, old["Id"])):
        raise not_modelled("deactivating a record that has active children")
    record[field] = record[field].removesuffix(_DELETED) + _DELETED


def _place(draft: Draft, field: str) -> None:
    company, entity, record = draft.company, draft.entity, draft.record
    flag = _CHILD_FLAGS[entity]
    if draft.sent.get(flag) is False and "ParentRef" not in draft.sent:
        record.pop("ParentRef", None)
    if "ParentRef" in record and entity == "Customer" and not record.get("Job"):
        raise broken_rule("A sub-customer needs Job set to true.")
    if record.get(flag) and "ParentRef" not in record:
        raise missing("ParentRef")
    parent = ancestor = company.target(entity, record, "ParentRef")
    while ancestor:
        if ancestor["Id"] == draft.old.get("Id"):
            raise broken_rule("A record can't be placed under itself.")
        ancestor = company.target(entity, ancestor, "ParentRef")
    if parent and parent.get("AccountType") != record.get("AccountType"):
        raise broken_rule("A sub-account must be of the same type as its parent.")
    record["FullyQualifiedName"] = f"{_path(parent)}:{record[field]}" if parent else record[field]
    level = record["FullyQualifiedName"].count(":")
    if level >= _DEEPEST:
        raise broken_rule(f"Lists go at most {_DEEPEST} levels deep.")
    record.pop("Level", None)
    if parent or entity != "Item":
        record[flag] = bool(parent)
    if parent and entity in ("Customer", "Item"):
        record["Level"] = level


def _name_party(draft: Draft) -> None:
    record = draft.record
    for field in _NAME_PARTS:
        if any(mark in record.get(field, "") for mark in ":\t\n"):
            raise Fault(2040, f"Element contains invalid characters. {record[field]}", field)
    parts = " ".join(record[field] for field in _NAME_PARTS if field in record)
    draft.default(DisplayName=parts or record.get("CompanyName", ""))
    draft.default(PrintOnCheckName=record.get("CompanyName") or record["DisplayName"])
    if draft.entity == "Employee":
        return
    _fix_currency(draft)
    if draft.old:
        draft.carry("Balance", "BalanceWithJobs")
    draft.default(Balance=ZERO)


def _fix_currency(draft: Draft) -> None:
    company, record = draft.company, draft.record
    chosen = company.pref("CurrencyPrefs", "MultiCurrencyEnabled") and ref_id(record, "CurrencyRef")
    if draft.old and chosen and chosen != company.currency_of(draft.old):
        raise broken_rule("The currency can't be changed once it is set.")
    record["CurrencyRef"] = currency_ref(chosen or company.currency_of(draft.old))


def _customer(draft: Draft) -> None:
    company, record = draft.company, draft.record
    draft.default(Taxable=True, BillWithParent=False, PreferredDeliveryMethod="Print", BalanceWithJobs=ZERO)
    draft.carry("IsProject")
    if record["Taxable"]:
        draft.default(DefaultTaxCodeRef=company.pref("TaxPrefs", "TaxGroupCodeRef"))
    newly_exempt = not record["Taxable"] and draft.old.get("Taxable", True)
    if newly_exempt and "TaxExemptionReasonId" not in record and company.pref("TaxPrefs", "PartnerTaxEnabled"):
        raise missing("TaxExemptionReasonId")


def _vendor(draft: Draft) -> None:
    draft.default(Vendor1099=False)


def _account(draft: Draft) -> None:
    record, old = draft.record, draft.old
    implied = kinds.account_type_of(record.get("AccountSubType", ""))
    kind = record.get("AccountType", implied)
    if kind not in kinds.ACCOUNT_TYPES:
        raise Fault(2170, f"Invalid Enumeration : {kind}", "AccountType")
    if (
        "AccountSubType" in draft.sent
        and implied not in (None, kind)
        and record["AccountSubType"] != old.get("AccountSubType")
    ):
        raise broken_rule(f"{record['AccountSubType']} is not a detail type of {kind}.")
    classification, subtypes = kinds.ACCOUNT_TYPES[kind]
    was = old.get("AccountType", kind)
    if kind != was and ({kind, was} & {kinds.RECEIVABLE, kinds.PAYABLE} or classification != old["Classification"]):
        raise not_modelled("changing an account to another classification, or to or from receivables and payables")
    if draft.company.in_us and len(draft.sent.get("AcctNum", "")) > 7:
        raise Fault(2050, "An account number has at most 7 characters.", "AcctNum")
    record.update(AccountType=kind, Classification=classification)
    draft.default(AccountSubType=subtypes.split()[0])
    _fix_currency(draft)
    draft.carry("CurrentBalance", "CurrentBalanceWithSubAccounts")
    if not old:
        draft.default(CurrentBalance=ZERO, CurrentBalanceWithSubAccounts=ZERO)


def _item(draft: Draft) -> None:
    record, old = draft.record, draft.old
    kind = record.get("Type")
    if kind is None:
        raise missing("Type")
    if kind not in ("Service", "NonInventory", "Inventory", "Category", "Group"):
        raise Fault(2170, f"Invalid Enumeration : {kind}", "Type")
    if kind == "Group" and not old:
        raise Fault(500, "Operation Create on a bundle is not supported.")
    if old and kind != old.get("Type") and {kind, old.get("Type")} != {"Service", "NonInventory"}:
        raise not_modelled(f"changing an item's type to {kind}")
    draft.carry("ItemGroupDetail")
    if kind in ("Category", "Group"):
        return
    draft.default(Taxable=False, UnitPrice=ZERO, PurchaseCost=ZERO, TrackQtyOnHand=False)
    if kind != "Inventory":
        if not record.keys() & {"IncomeAccountRef", "ExpenseAccountRef"}:
            raise missing("IncomeAccountRef")
        record.pop("QtyOnHand", None)
        return
    draft.account(record, "IncomeAccountRef", "Income")
    draft.account(record, "ExpenseAccountRef", "Cost of Goods Sold")
    draft.account(record, "AssetAccountRef", "Other Current Asset")
    for field in ("QtyOnHand", "InvStartDate"):
        if field not in record:
            raise missing(field)
    if not record["TrackQtyOnHand"]:
        raise missing("TrackQtyOnHand")


def _term(draft: Draft) -> None:
    record = draft.record
    draft.require("Name", *(("Type",) if draft.old else ()))
    if not draft.sent.keys() & {"DueDays", "DayOfMonthDue"}:
        raise missing("DueDays")
    if not (0 <= record.get("DueDays", 0) <= 999 and 0 <= record.get("DueNextMonthDays", 0) <= 999):
        raise Fault(2240, "A term counts 0 to 999 days.", "DueDays")
    if not 1 <= record.get("DayOfMonthDue", 1) <= 31:
        raise Fault(2240, "DayOfMonthDue is 1 to 31.", "DayOfMonthDue")
    record["Type"] = "DATE_DRIVEN" if "DayOfMonthDue" in record else "STANDARD"


def _named(draft: Draft) -> None:
    draft.require("Name")


def _payment_method(draft: Draft) -> None:
    draft.default(Type="NON_CREDIT_CARD")


def _tax_agency(draft: Draft) -> None:
    draft.default(TaxTrackedOnSales=True, TaxTrackedOnPurchases=not draft.company.in_us)


_RULES = {
    "Customer": _customer,
    "Vendor": _vendor,
    "Account": _account,
    "Item": _item,
    "Term": _term,
    "Class": _named,
    "Department": _named,
    "PaymentMethod": _payment_method,
    "TaxAgency": _tax_agency,
}
