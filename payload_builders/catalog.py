"""Turns QuickBooks' list records into the entries that names are matched against."""

from intents.names import Entry
from payload_builders.plan import Record
from payload_builders.records import dig, name_of

KINDS = {
    "Account": "account",
    "Class": "class",
    "Customer": "customer",
    "Department": "location",
    "Employee": "employee",
    "Item": "item",
    "PaymentMethod": "method",
    "TaxCode": "tax_code",
    "Term": "terms",
    "Vendor": "vendor",
}
ENTITIES = {kind: entity for entity, kind in KINDS.items()}

_ACCOUNT_TRAITS = {
    "Bank": {"bank", "asset"},
    "Credit Card": {"card", "liability"},
    "Accounts Receivable": {"receivable", "asset"},
    "Accounts Payable": {"payable", "liability"},
    "Other Current Asset": {"asset"},
    "Fixed Asset": {"asset", "fixed"},
    "Other Asset": {"asset"},
    "Other Current Liability": {"liability"},
    "Long Term Liability": {"liability"},
    "Equity": {"equity"},
    "Income": {"income"},
    "Other Income": {"income"},
    "Expense": {"expense"},
    "Other Expense": {"expense"},
    "Cost of Goods Sold": {"expense"},
}
_SUBTYPE_TRAITS = {
    "CashOnHand": {"cash"},
    "UndepositedFunds": {"undeposited"},
    "GlobalTaxPayable": {"sales_tax"},
    "SalesTaxPayable": {"sales_tax"},
}
_ITEM_TRAITS = {"Inventory": {"stocked", "inventory"}, "NonInventory": {"stocked"}, "Group": {"bundle"}}


def traits_of(entity: str, record: Record) -> frozenset[str]:
    """What a slot can narrow by: an account's type, or whether an item is stocked."""
    if entity == "Account":
        by_subtype = _SUBTYPE_TRAITS.get(record.get("AccountSubType", ""), set())
        return frozenset(_ACCOUNT_TRAITS.get(record.get("AccountType", ""), set()) | by_subtype)
    return frozenset(_ITEM_TRAITS.get(record.get("Type", ""), {"service"}) if entity == "Item" else ())


def entry_for(entity: str, record: Record | None) -> Entry | None:
    """None for an item category, which never matches."""
    if record is None or (entity == "Item" and record.get("Type") == "Category"):
        return None
    name = name_of(record)
    return Entry(
        kind=KINDS[entity],
        id=str(record["Id"]),
        name=name,
        own_name=record.get("DisplayName") or record.get("Name") or name,
        parent=dig(record, "ParentRef", "value"),
        is_active=record.get("Active", True),
        traits=traits_of(entity, record),
        number=record.get("AcctNum") if entity == "Account" else record.get("Sku"),
    )
