"""The lines of a sales form: items, bundles, text, the subtotal and the discount."""

from copy import deepcopy
from decimal import Decimal

from connectors.sandbox.company import Company, party_id, ref_to
from connectors.sandbox.entities.draft import Draft, check_item_line, number_lines, sent_lines
from connectors.sandbox.entities.tax import set_tax
from connectors.sandbox.errors import Fault, broken_rule, missing, not_modelled
from connectors.sandbox.values import ZERO, Record, cents, detail_of, flat_lines, id_order, ref_id, total

_ITEM = "SalesItemLineDetail"
_GROUP = "GroupLineDetail"
_DISCOUNT = "DiscountLineDetail"
_SUBTOTAL = "SubTotalLineDetail"
_TEXT = "DescriptionOnly"
_SHIPPING = "SHIPPING_ITEM_ID"
_MOST_LINES = 750
_REPRICING = ("Line", "TxnTaxDetail", "ApplyTaxAfterDiscount", "GlobalTaxCalculation")


def price_lines(draft: Draft) -> Decimal:
    """Completes `Line` and the tax, and returns the form's total."""
    automated = draft.company.pref("TaxPrefs", "PartnerTaxEnabled")
    new_taxpayer = automated and party_id(draft.record) != party_id(draft.old)
    if draft.keeps_lines and not new_taxpayer and not any(field in draft.sent for field in _REPRICING):
        return Decimal(draft.old.get("TotalAmt", ZERO))
    if draft.keeps_lines:
        given = deepcopy(draft.record["Line"])
    else:
        given = sent_lines(draft, _ITEM, _GROUP, _DISCOUNT, _SUBTOTAL, _TEXT)
    lines = [line for line in given if line["DetailType"] in (_ITEM, _GROUP, _TEXT)]
    if not lines:
        raise missing("Line")
    if len(lines) > _MOST_LINES:
        raise broken_rule(f"A sales form has at most {_MOST_LINES} lines.")
    numbered = [part for line in lines for part in _completed(draft, line)]
    number_lines(draft, [line for line in numbered if not _is_shipping(line)])
    priced = [line for line in flat_lines({"Line": lines}) if line["DetailType"] == _ITEM]
    subtotal = total(line["Amount"] for line in priced if not _is_shipping(line))
    discounts = _discounts(draft.company, [line for line in given if line["DetailType"] == _DISCOUNT], subtotal)
    draft.record["Line"] = [
        *(line for line in lines if not _is_shipping(line)),
        {"Amount": subtotal, "DetailType": _SUBTOTAL, _SUBTOTAL: {}},
        *discounts,
        *filter(_is_shipping, lines),
    ]
    discount = total(line["Amount"] for line in discounts)
    return total(line["Amount"] for line in priced) - discount + set_tax(draft, priced, discount)


def _is_shipping(line: Record) -> bool:
    return ref_id(detail_of(line), "ItemRef") == _SHIPPING


def _completed(draft: Draft, line: Record) -> list[Record]:
    """The line, then its parts if it is a bundle."""
    if line["DetailType"] == _GROUP:
        return [line, *_bundle_parts(draft, line)]
    if line["DetailType"] == _TEXT:
        line.pop("Amount", None)
        line.setdefault("DescriptionLineDetail", {})
    else:
        _complete_item_line(draft, line)
    return [line]


def _complete_item_line(draft: Draft, line: Record) -> None:
    company, detail = draft.company, line[_ITEM]
    if _is_shipping(line) and not company.pref("SalesFormsPrefs", "AllowShipping"):
        raise not_modelled("a shipping line while shipping is off")
    if "ItemRef" not in detail:
        detail["ItemRef"] = ref_to(_default_item(company))
    item = company.target("Item", detail, "ItemRef")
    if item.get("Type") == "Group":
        raise not_modelled("a bundle on a plain sales line. Use GroupLineDetail")
    check_item_line(draft, item, line)
    if account := company.target("Account", item, "IncomeAccountRef"):
        detail["ItemAccountRef"] = ref_to(account)


def _default_item(company: Company) -> Record:
    services: list[Record] = [item for item in company.rows("Item").values() if item.get("Type") == "Service"]
    if not services:
        raise missing("Line.SalesItemLineDetail.ItemRef")
    return min(services, key=id_order)


def _bundle_parts(draft: Draft, line: Record) -> list[Record]:
    company, detail = draft.company, line[_GROUP]
    bundle = company.target("Item", detail, "GroupItemRef")
    if bundle.get("Type") != "Group":
        raise Fault(2500, "Invalid Reference Id : GroupItemRef must name a bundle.", "GroupItemRef")
    quantity = detail.setdefault("Quantity", Decimal(1))
    if not detail.get("Line"):
        members = bundle.get("ItemGroupDetail", {}).get("ItemGroupLine", [])
        detail["Line"] = [_part(company, member, quantity) for member in members]
    parts: list[Record] = detail["Line"]
    for part in parts:
        if part.get("DetailType") != _ITEM or _ITEM not in part:
            raise missing(f"Line.{_GROUP}.Line.{_ITEM}")
        _complete_item_line(draft, part)
    line["Amount"] = ZERO
    return parts


def _part(company: Company, member: Record, bundles: Decimal) -> Record:
    item = company.get("Item", ref_id(member, "ItemRef"))
    quantity, price = bundles * member.get("Qty", 1), item.get("UnitPrice", ZERO)
    code = {"value": "TAX" if item.get("Taxable") else "NON"} if company.in_us else item.get("SalesTaxCodeRef", {})
    detail = {"ItemRef": ref_to(item), "Qty": quantity, "UnitPrice": price, "TaxCodeRef": code}
    return {"Amount": cents(quantity * price), "DetailType": _ITEM, _ITEM: detail}


def _discounts(company: Company, lines: list[Record], subtotal: Decimal) -> list[Record]:
    if lines and not company.pref("SalesFormsPrefs", "AllowDiscount"):
        raise not_modelled("a discount line while discounts are off")
    if len(lines) > 1:
        raise not_modelled("two discount lines on one form")
    for line in lines:
        detail = line[_DISCOUNT]
        if detail.setdefault("PercentBased", False):
            line["Amount"] = cents(subtotal * detail.get("DiscountPercent", ZERO) / 100)
        elif "Amount" not in line:
            raise missing("Line.Amount")
        if line["Amount"] < 0:
            raise Fault(2290, "A discount is sent as a positive amount.", "Amount")
        usual = company.find("Account", str(company.pref("SalesFormsPrefs", "DefaultDiscountAccount")))
        if "DiscountAccountRef" not in detail:
            detail["DiscountAccountRef"] = ref_to(usual or company.own_account("DiscountsRefundsGiven"))
        line.pop("Id", None)
        line.pop("LineNum", None)
    return lines
