"""The lines of a sales form, with their tax, discount and classes."""

from collections import Counter
from dataclasses import dataclass, replace
from decimal import Decimal

from intents.amounts import round_money
from intents.request import Kind
from payload_builders.fields import class_of
from payload_builders.form import Form
from payload_builders.lookup import Named, need
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.pricing import Priced, list_price, price_line
from payload_builders.records import dig
from payload_builders.tax import LineTax, System, line_tax, net_of, system_of, tax_fields, tax_on
from payload_builders.wording import capitalized, spell_number

_RECENT_SALES = 20
_LIKELY_PERCENT = 20


@dataclass(frozen=True)
class SaleLine:
    form: Form
    item: Named
    priced: Priced
    tax: LineTax


@dataclass(frozen=True)
class Sale:
    """`fields` go into the payload. `tax` is None where QuickBooks will set it."""

    fields: Record
    net: Decimal
    tax: Decimal | None

    def spell(self, form: Form) -> str:
        return f"{form.spell(self.net)} plus tax" if self.tax is None else form.spell(self.net + self.tax)


def sale_lines(form: Form, customer: Named | None) -> Sale:
    stated = form.money("total")
    forms = form.lines()
    is_simple = len(forms) == 1 and not form.peek("discount")
    typed = [_read_line(line, customer, stated if is_simple else None) for line in forms]
    is_inclusive = system_of(form.books) is System.CODES and all(line.tax.is_included for line in typed)
    lines = _without_tax(typed)
    subtotal = sum((line.priced.amount for line in lines), Decimal(0))
    discount_lines, discount = _discount(form, lines, subtotal)
    sale = Sale({}, subtotal - discount, _tax(lines, 1 - discount / subtotal if subtotal else Decimal(1)))
    as_typed = sum((line.priced.amount for line in typed), Decimal(0))
    if stated is not None and stated not in (as_typed, sale.net, sale.net + (sale.tax or 0)):
        question = (
            f"The lines come to {sale.spell(form)}, not {form.spell(stated)}. Correct a line, or go by the lines?"
        )
        form.agree(question, "Go by the lines", about=form.value("total"))
    if any(line.tax.is_included for line in typed) and all(line.tax.is_included for line in typed) and not discount:
        if sale.net + (sale.tax or 0) != as_typed:
            form.warn(f"No amount gives exactly {form.spell(as_typed)} with tax; this comes to {sale.spell(form)}.")
    fields = tax_fields(form, [line.tax for line in lines]) | _whole_form_class(form, lines)
    payloads = [
        _payload(line, at, gross=one.priced.amount if is_inclusive else None, has_class="ClassRef" not in fields)
        for at, (line, one) in enumerate(zip(lines, typed, strict=True))
    ]
    if discount and sale.tax != 0:
        fields["ApplyTaxAfterDiscount"] = True
    return replace(sale, fields={"Line": payloads + discount_lines} | fields)


def _read_line(line: Form, customer: Named | None, total: Decimal | None) -> SaleLine:
    item = need(line, "item", "Which item is it for?", () if line.peek("item") else _usual_items(line, customer))
    return SaleLine(line, item, price_line(line, item, list_price(line, item), total), line_tax(line, item, customer))


def _usual_items(form: Form, customer: Named | None) -> list[str]:
    recent = form.books.of_party("Customer", customer.id)[-_RECENT_SALES:] if customer else []
    sold = (
        dig(line, "SalesItemLineDetail", "ItemRef", "value") for one in recent for line in one.record.get("Line", [])
    )
    return [item_id for item_id, _ in Counter(filter(None, sold)).most_common()]


def _without_tax(lines: list[SaleLine]) -> list[SaleLine]:
    """Takes included tax out. Tax is rounded on the sum of a rate's lines, so the last of them takes the odd cent."""
    result = list(lines)
    for rates in {line.tax.rates for line in lines if line.tax.is_included and line.tax.rates}:
        places = [at for at, line in enumerate(lines) if line.tax.is_included and line.tax.rates == rates]
        remaining = net_of(sum((lines[at].priced.amount for at in places), Decimal(0)), rates)
        for at in places:
            net = remaining if at == places[-1] else net_of(lines[at].priced.amount, rates)
            remaining -= net
            result[at] = replace(lines[at], priced=Priced.in_all(lines[at].priced.quantity, net))
    return result


def _tax(lines: list[SaleLine], share: Decimal) -> Decimal | None:
    taxable: Counter[tuple[Decimal, ...]] = Counter()
    for line in lines:
        if line.tax.rates is None:
            return None
        taxable[line.tax.rates] += line.priced.amount  # type: ignore[assignment]
    return sum((tax_on(round_money(net * share), rates) for rates, net in taxable.items()), Decimal(0))


def _discount(form: Form, lines: list[SaleLine], subtotal: Decimal) -> tuple[list[Record], Decimal]:
    """QuickBooks has one discount for the whole form, so discounts on single lines are added up into it."""
    values = form.values("discount")
    if not values:
        return [], Decimal(0)
    prefs = form.books.preferences.get("SalesFormsPrefs", {})
    if not prefs.get("AllowDiscount"):
        raise Refuse(
            "This company has discounts turned off in QuickBooks. Type the reduced amount, or turn them on there."
        )
    amount, detail = Decimal(0), {"PercentBased": False}
    for value in values:
        base = next((line.priced.amount for line in lines if line.form.line == value.line), subtotal)
        percent = form.number(value) if value.kind is Kind.PERCENT else None
        off = round_money(base * percent / 100) if percent is not None else form.money(value) or Decimal(0)
        if not 0 < off <= base:
            form.ask_about(
                value, f"A discount of “{value.quote}” doesn't fit {form.spell(base)}. What is the discount?"
            )
        if percent is None and not value.is_money and value.cue in ("off", "discount") and off <= _LIKELY_PERCENT:
            options = {form.spell(off): False, f"{spell_number(off)}%": True}
            if form.choose(f"Is the discount {form.spell(off)} or {spell_number(off)}%?", options, about=value):
                percent, off = value.number, round_money(base * off / 100)
        amount += off
        if percent is not None and base == subtotal and len(values) == 1:
            detail = {"PercentBased": True, "DiscountPercent": percent}  # type: ignore[dict-item]
    if account := prefs.get("DefaultDiscountAccount"):
        detail |= {"DiscountAccountRef": {"value": account}}  # type: ignore[dict-item]
    return [{"Amount": amount, "DetailType": "DiscountLineDetail", "DiscountLineDetail": detail}], amount


def _whole_form_class(form: Form, lines: list[SaleLine]) -> Record:
    if not dig(form.books.preferences, "AccountingInfoPrefs", "ClassTrackingPerTxn"):
        return {}
    named = [found for line in lines if (found := class_of(line.form))]
    if any(found != named[0] for found in named):
        raise Refuse(
            "This company has one class for a whole sale, not one a line. Use one class, or make two documents."
        )
    return named[0] if named else {}


def _payload(line: SaleLine, position: int, *, gross: Decimal | None, has_class: bool) -> Record:
    form, priced = line.form, line.priced
    if priced.is_list_price:
        form.source(f"UnitPrice.{position}", "record", "list price")
    payload: Record = {"Amount": priced.amount} | _description(form)
    if "bundle" in line.item.traits:
        return payload | _bundle(line)
    detail = {"ItemRef": line.item.ref, "Qty": priced.quantity, "TaxCodeRef": {"value": line.tax.code}}
    detail |= {"UnitPrice": priced.price} if priced.price is not None else {}
    detail |= {"TaxInclusiveAmt": gross} if gross is not None else {}
    return payload | {
        "DetailType": "SalesItemLineDetail",
        "SalesItemLineDetail": detail | (class_of(form) if has_class else {}),
    }


def _bundle(line: SaleLine) -> Record:
    """QuickBooks prices a bundle from its parts, whatever amount is sent."""
    listed = Priced.each(line.priced.quantity, list_price(line.form, line.item))
    if listed.amount != line.priced.amount or line.form.peek("class") or line.form.peek("tax"):
        raise Refuse(
            f"{line.item.name} is a bundle, which takes its price, class and tax from its parts. Name the parts instead."
        )
    return {
        "DetailType": "GroupLineDetail",
        "GroupLineDetail": {"GroupItemRef": line.item.ref, "Quantity": line.priced.quantity},
    }


def _description(line: Form) -> Record:
    period = [*line.values("period"), *(line.values("period_noun") if line.peek("period") else ())]
    said = capitalized(" ".join(value.quote for value in sorted(period, key=lambda value: value.span)))
    parts = [part for part in (line.text("description"), said) if part]
    return {"Description": ", ".join(parts)} if parts else {}
