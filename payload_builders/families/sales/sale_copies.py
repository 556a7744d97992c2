"""Carries the contents of a posted sale over to a new one."""

from collections.abc import Iterable
from copy import deepcopy
from decimal import Decimal

from payload_builders.families.sales.sale_lines import Sale
from payload_builders.families.sales.sales_form import SalesForm, sales_form, sales_header
from payload_builders.families.sales.stock import item_lines
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.records import Transaction, dig, money, name_of
from payload_builders.tax import System, system_of
from payload_builders.wording import capitalized

_CARRIED = ("ClassRef", "DepartmentRef", "GlobalTaxCalculation", "ApplyTaxAfterDiscount")
# What QuickBooks works out, and what ties a line to its own document.
_LEFT_BEHIND = ("Id", "LineNum", "LinkedTxn", "LineEx", "ItemAccountRef", "ServiceDate", "TaxClassificationRef")
_NAMED_ENTITIES = {"ItemRef": "Item", "GroupItemRef": "Item", "AccountRef": "Account", "ClassRef": "Class"}


def copied_lines(form: Form, source: Transaction, lines: Iterable[Record] | None = None) -> list[Record]:
    copies = []
    for line in source.record.get("Line", ()) if lines is None else lines:
        if line.get("DetailType") == "SubTotalLineDetail":
            continue
        copy = _without(deepcopy(line))
        kind = next((key for key in copy if key.endswith("LineDetail")), None)
        if kind:
            copy[kind] = _without(copy[kind])
            _check_active(form, source, copy[kind])
            if copy[kind].get("BillableStatus") == "HasBeenBilled":
                copy[kind]["BillableStatus"] = "Billable"
        if parts := dig(copy, "GroupLineDetail", "Line"):
            copy["GroupLineDetail"]["Line"] = copied_lines(form, source, parts)
        copies.append(copy)
    return copies


def copied_sale(form: Form, source: Transaction) -> Sale:
    """Its lines, discount, tax codes, class and location. QuickBooks works the tax out afresh."""
    record, lines = source.record, copied_lines(form, source)
    tax = money(dig(record, "TxnTaxDetail", "TotalTax"))
    if not source.total:
        raise Refuse(f"{capitalized(source.label)} is void or empty, so it has nothing to carry over. Type it afresh.")
    if net_total(lines) + tax != source.total:
        raise Refuse(f"{capitalized(source.label)} has charges that QuickBooks doesn't show me. Type it afresh.")
    fields = {"Line": lines} | {key: record[key] for key in _CARRIED if record.get(key)}
    system, code = system_of(form.books), dig(record, "TxnTaxDetail", "TxnTaxCodeRef")
    details = [line["SalesItemLineDetail"] for line in item_lines(lines)]
    for detail in details if system is not System.CODES else ():
        detail.setdefault("TaxCodeRef", {"value": "NON"})
    is_taxed = any(dig(detail, "TaxCodeRef", "value") == "TAX" for detail in details)
    if system is System.MANUAL and code and is_taxed:
        fields["TxnTaxDetail"] = {"TxnTaxCodeRef": code}
    elif system is System.MANUAL:
        # With no rate on the document these lines bore no tax.
        for detail in details:
            detail["TaxCodeRef"] = {"value": "NON"}
    return Sale(fields, net_total(lines), None if system is System.AUTOMATED and is_taxed else tax)


def reversal(form: Form, entity: str, customer: Named | None, invoice: Transaction | None) -> SalesForm:
    """A credit memo or a refund of the typed lines, or with none typed of all those on the invoice."""
    is_refund = entity == "RefundReceipt"
    if invoice is None or any(value.line is not None for value in form.request.values):
        return sales_form(form, entity, customer, money_moved=is_refund)
    verb = "Refund" if is_refund else "Credit"
    form.agree(f"{verb} the whole of {invoice.label}, {form.spell(invoice.total)}?", "Yes, every line")
    header, day = sales_header(form, entity, customer, money_moved=is_refund)
    sale = copied_sale(form, invoice)
    return SalesForm(sale.fields | header, day, sale)


def net_total(lines: list[Record]) -> Decimal:
    sold = sum((money(line.get("Amount")) for line in item_lines(lines)), Decimal(0))
    return sold - sum(money(line.get("Amount")) for line in lines if "DiscountLineDetail" in line)


def _without(part: Record) -> Record:
    return {key: value for key, value in part.items() if key not in _LEFT_BEHIND}


def _check_active(form: Form, source: Transaction, detail: Record) -> None:
    for field, entity in _NAMED_ENTITIES.items():
        record = form.books.get(entity, dig(detail, field, "value"))
        if record and not record.get("Active", True):
            name = name_of(record).removesuffix(" (deleted)")
            raise Refuse(f"{capitalized(source.label)} uses {name}, which is now inactive. Reactivate it first.")
