"""Checks that each reference in a request points to an active record, and fills in its name."""

from connectors.sandbox import fields, kinds
from connectors.sandbox.company import Company, ref_to
from connectors.sandbox.errors import Fault, not_found, not_modelled
from connectors.sandbox.values import Record

_TARGETS = {
    **dict.fromkeys(("ItemRef", "GroupItemRef"), "Item"),
    **dict.fromkeys(("VendorRef", "PrefVendorRef"), "Vendor"),
    **dict.fromkeys(("SalesTermRef", "TermRef"), "Term"),
    **dict.fromkeys(("TxnTaxCodeRef", "DefaultTaxCodeRef", "SalesTaxCodeRef", "PurchaseTaxCodeRef"), "TaxCode"),
    "CustomerRef": "Customer",
    "ClassRef": "Class",
    "DepartmentRef": "Department",
    "PaymentMethodRef": "PaymentMethod",
}
_BUILT_IN = {("Item", "SHIPPING_ITEM_ID"), ("TaxCode", "TAX"), ("TaxCode", "NON")}
_FEATURES = {
    "Class": ("ClassTrackingPerTxn", "ClassTrackingPerTxnLine"),
    "Department": ("TrackDepartments",),
}


def resolve_references(company: Company, entity: str, body: Record) -> None:
    """Works in place, on a cleaned body."""
    body.pop("ItemAccountRef", None)
    for field, value in body.items():
        if field in ("EntityRef", "Entity"):
            body[field] = _party(company, value)
        elif field == "ParentRef":
            body[field] = {"value": active(company, entity, value["value"])["Id"]}
        elif field.endswith("AccountRef"):
            body[field] = ref_to(active(company, "Account", value["value"]))
        elif field in _TARGETS and (_TARGETS[field], value["value"]) not in _BUILT_IN:
            body[field] = ref_to(active(company, _TARGETS[field], value["value"]))
        elif field in fields.OBJECTS:
            resolve_references(company, entity, value)
        elif field in fields.ARRAYS:
            for entry in value:
                resolve_references(company, entity, entry)


def active(company: Company, entity: str, record_id: str) -> Record:
    record = company.find(entity, str(record_id))
    if record is None:
        raise Fault(2500, f"Invalid Reference Id : {entity} element id {record_id} not found")
    if not record.get("Active", True):
        if entity == "Customer":
            raise Fault(6250, "The customer you have specified has been deleted or made inactive.")
        raise not_found()
    if entity in _FEATURES and not any(company.pref("AccountingInfoPrefs", name) for name in _FEATURES[entity]):
        raise not_modelled(f"a {entity}Ref while that kind of tracking is off")
    return record


def party_in(company: Company, holder: Record) -> tuple[str, str]:
    """The type and ID in an `EntityRef`, or in either form of `Entity`. With no type, the ID decides."""
    reference = holder.get("EntityRef", holder)
    record_id = str(reference.get("value", ""))
    named = kinds.entity_named(str(holder.get("Type") or reference.get("type") or ""))
    found = (entity for entity in kinds.PARTIES if company.find(entity, record_id))
    return named if named in kinds.PARTIES else next(found, "Customer"), record_id


def _party(company: Company, holder: Record) -> Record:
    entity, record_id = party_in(company, holder)
    if not record_id:
        return {}
    reference = ref_to(active(company, entity, record_id))
    return {"Type": entity, "EntityRef": reference} if "EntityRef" in holder else reference | {"type": entity}
