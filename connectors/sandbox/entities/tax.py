"""Sales tax: manual and automated in the US, and by each line's code elsewhere."""

from collections import defaultdict
from decimal import Decimal

from connectors.sandbox import kinds
from connectors.sandbox.company import Company
from connectors.sandbox.entities.draft import Draft
from connectors.sandbox.errors import Fault, broken_rule, not_modelled
from connectors.sandbox.references import active
from connectors.sandbox.values import CENT, ZERO, Record, cents, detail_of, id_order, ref_id, total

_WHOLE = Decimal(1)


def set_tax(draft: Draft, lines: list[Record], discount: Decimal = ZERO) -> Decimal:
    """Gives each priced line its code, sets `TxnTaxDetail` and returns the tax."""
    company, record = draft.company, draft.record
    subtotal = total(line["Amount"] for line in lines)
    undiscounted = 1 - discount / subtotal if subtotal else _WHOLE
    collects = company.pref("TaxPrefs", "UsingSalesTax")
    detail: Record | None = None
    if collects and not company.in_us:
        detail = _by_line_codes(draft, lines, undiscounted)
    else:
        record.pop("GlobalTaxCalculation", None)
        sells = collects and draft.entity in kinds.SALES
        automated = company.pref("TaxPrefs", "PartnerTaxEnabled")
        taxable = total(line["Amount"] for line in lines if _mark(company, line, by_item=bool(sells and automated)))
        if record.get("ApplyTaxAfterDiscount"):
            taxable = cents(taxable * undiscounted)
        if sells:
            detail = _manual(draft, taxable) if automated is None else _automated(draft, taxable if automated else ZERO)
    record.pop("TxnTaxDetail", None)
    if detail is None:
        return ZERO
    record["TxnTaxDetail"] = detail
    return Decimal(detail["TotalTax"])


def _mark(company: Company, line: Record, *, by_item: bool) -> bool:
    """Sets a line's code to TAX or NON, and says whether it is TAX."""
    detail = detail_of(line)
    taxable = by_item and company.target("Item", detail, "ItemRef").get("Taxable")
    code = ref_id(detail, "TaxCodeRef") or ("TAX" if taxable else "NON")
    if code not in ("TAX", "NON"):
        if company.in_us:
            raise Fault(6100, f"Valid line TaxCodes for US should be TAX or NON. Supplied value: {code}", "TaxCodeRef")
        code = "NON"
    detail["TaxCodeRef"] = {"value": code}
    return code == "TAX"


def _manual(draft: Draft, taxable: Decimal) -> Record:
    lines_alone = draft.sent.get("sparse") and "Line" in draft.sent and "TxnTaxDetail" not in draft.sent
    if lines_alone and ref_id(draft.old.get("TxnTaxDetail", {}), "TxnTaxCodeRef"):
        raise broken_rule("Make sure all your transactions have a sales tax rate before you save.")
    code = draft.company.target("TaxCode", draft.record.get("TxnTaxDetail", {}), "TxnTaxCodeRef")
    return _at_code(draft.company, code, taxable, draft.sent.get("TxnTaxDetail", {}).get("TotalTax") or None)


def _automated(draft: Draft, taxable: Decimal) -> Record:
    """Intuit's engine goes by address. Here the company's own code stands for every address."""
    company, sent = draft.company, draft.sent.get("TxnTaxDetail", {})
    if not taxable or not company.target("Customer", draft.record, "CustomerRef").get("Taxable", True):
        return {"TotalTax": ZERO}
    codes = [code for code in company.rows("TaxCode").values() if code.get("Active", True) and _rates(company, code)]
    code = company.target("TaxCode", company.setting("Preferences")["TaxPrefs"], "TaxGroupCodeRef")
    stated = sent.get("TotalTax") if sent.get("TotalTax") or "TxnTaxCodeRef" in sent else None
    return _at_code(company, code or min(codes, key=id_order, default={}), taxable, stated)


def _at_code(company: Company, code: Record, taxable: Decimal, stated: Decimal | None) -> Record:
    if not code:
        return {"TotalTax": ZERO}
    lines = [_tax_line(rate, taxable) for rate in _rates(company, code)]
    return {"TxnTaxCodeRef": {"value": code["Id"]}} | _summed(lines, stated if taxable else None)


def _by_line_codes(draft: Draft, lines: list[Record], undiscounted: Decimal) -> Record | None:
    company, record = draft.company, draft.record
    mode = record.setdefault("GlobalTaxCalculation", "TaxExcluded")
    sent = draft.sent.get("TxnTaxDetail", {})
    if mode == "NotApplicable":
        if sent:
            raise Fault(6170, "TxnTaxDetail should not be supplied when GlobalTaxCalculation is NotApplicable.")
        return None
    bases: defaultdict[str, Decimal] = defaultdict(Decimal)
    gross = ZERO
    for line in lines:
        detail = detail_of(line)
        if ref_id(detail, "TaxCodeRef") in ("", "TAX", "NON"):
            raise broken_rule("Make sure all your transactions have a tax rate before you save.")
        code = active(company, "TaxCode", ref_id(detail, "TaxCodeRef"))
        rates = _rates(company, code, "Sales" if draft.entity in kinds.SALES else "Purchase")
        for rate in rates:
            bases[rate["Id"]] += line["Amount"]
        if mode == "TaxInclusive":
            gross += _inclusive_amount(line, total(rate.get("RateValue", ZERO) for rate in rates))
    tax_lines = [_tax_line(company.get("TaxRate", key), cents(base * undiscounted)) for key, base in bases.items()]
    stated = sent.get("TotalTax") or None
    if mode == "TaxInclusive" and stated is None:
        stated = cents((gross - total(line["Amount"] for line in lines)) * undiscounted)
    return _summed(tax_lines, stated)


def _inclusive_amount(line: Record, percent: Decimal) -> Decimal:
    """`Amount` is net of tax even on an inclusive form. `TaxInclusiveAmt` holds the figure with tax."""
    detail, factor = detail_of(line), 1 + percent / 100
    gross: Decimal = detail.get("TaxInclusiveAmt") or cents(line["Amount"] * factor)
    if abs(gross / factor - line["Amount"]) > CENT:
        raise not_modelled("a TaxInclusiveAmt that is not the line's Amount plus its tax")
    detail["TaxInclusiveAmt"] = gross
    return gross


def _rates(company: Company, code: Record, use: str = "Sales") -> list[Record]:
    details = code.get(f"{use}TaxRateList", {}).get("TaxRateDetail", [])
    return [rate for detail in details if (rate := company.target("TaxRate", detail, "TaxRateRef"))]


def _tax_line(rate: Record, taxable: Decimal) -> Record:
    percent = rate.get("RateValue", ZERO)
    detail = {
        "TaxRateRef": {"value": rate["Id"]},
        "PercentBased": True,
        "TaxPercent": percent,
        "NetAmountTaxable": taxable,
    }
    return {"Amount": cents(Decimal(taxable) * percent / 100), "DetailType": "TaxLineDetail", "TaxLineDetail": detail}


def _summed(lines: list[Record], stated: Decimal | None) -> Record:
    """A stated total wins, and is spread over the rates."""
    if not lines:
        return {"TotalTax": ZERO}
    computed = total(line["Amount"] for line in lines)
    if stated is not None and stated != computed:
        largest = max(lines, key=lambda line: abs(line["Amount"]))
        for line in lines:
            line["Amount"] = cents(line["Amount"] * stated / computed) if computed else ZERO
        largest["Amount"] += stated - total(line["Amount"] for line in lines)
    return {"TotalTax": total(line["Amount"] for line in lines), "TaxLine": lines}
