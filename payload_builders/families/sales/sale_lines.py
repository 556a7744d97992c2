"""The lines of a sales form, with their tax, discount and classes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from intents.values.amounts import round_money
from payload_builders.families.sales.discounts import Discount, discount_of
from payload_builders.families.sales.job_deposits import question_job_deposit
from payload_builders.families.sales.pricing import Priced, list_price, price_line
from payload_builders.families.sales.stock import item_lines
from payload_builders.families.sales.stray_figures import warn_of_large_count
from payload_builders.fields import class_of
from payload_builders.form import Form
from payload_builders.lookup import Named, need
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.records import dig, money
from payload_builders.tax import LineTax, System, line_tax, net_of, system_of, tax_fields, tax_on
from payload_builders.wording import capitalized

_RECENT_SALES = 20
_FAR_ABOVE_LIST = 10_000
_ZERO = Decimal(0)


@dataclass(frozen=True)
class SaleLine:
    """A bundle has one for each of its parts, with the bundle and how many of it were sold."""

    form: Form
    item: Named
    priced: Priced
    tax: LineTax
    bundle: tuple[Named, Decimal] | None = None


@dataclass(frozen=True)
class Sale:
    """`fields` go into the payload. `tax` is None where QuickBooks will set it."""

    fields: Record
    net: Decimal
    tax: Decimal | None

    def spell(self, form: Form) -> str:
        return f"{form.spell(self.net)} plus tax" if self.tax is None else form.spell(self.net + self.tax)


def sale_lines(form: Form, customer: Named | None) -> Sale:
    forms = form.lines()
    stated = form.money("total")
    own_total = stated if len(forms) == 1 and not form.peek("discount") else None
    typed = [part for line in forms for part in _read_line(line, customer, own_total)]
    question_job_deposit(form, [(one.form.line, one.item, one.priced.amount) for one in typed])
    typed = _with_list_prices_net(form, typed)
    is_gross = all(line.tax.is_included for line in typed)
    # Outside the US an inclusive form keeps each typed figure, and its tax is whatever is left above the net.
    keeps_gross = is_gross and system_of(form.books) is System.CODES
    lines = [_net_line(line) for line in typed] if keeps_gross else _without_tax(typed)
    as_typed, subtotal = _sum(typed), _sum(lines)
    typed_discount = discount_of(form, {one.line: _sum(_parts_of(one, typed)) for one in forms})
    discount = _net_discount(typed_discount, as_typed, subtotal)
    share = 1 - discount.amount / subtotal if subtotal else Decimal(1)
    tax = round_money((as_typed - subtotal) * share) if keeps_gross else _tax(lines, share)
    fields = tax_fields(form, [line.tax for line in lines]) | _whole_form_class(form, lines)
    gross = [line.priced.amount if keeps_gross else None for line in typed]
    payloads = _payloads(lines, gross, has_class="ClassRef" not in fields)
    if discount.amount and tax != 0:
        fields["ApplyTaxAfterDiscount"] = True
        if discount.is_on_some_lines and len({line.tax.code for line in lines}) > 1:
            form.warn("QuickBooks spreads a discount over every line when it works out the tax.")
    sale = Sale({"Line": payloads + discount.lines(form)} | fields, subtotal - discount.amount, tax)
    _check_total(form, sale, stated, as_typed - typed_discount.amount, is_gross=is_gross)
    return sale


def _with_list_prices_net(form: Form, lines: list[SaleLine]) -> list[SaleLine]:
    """ "Including tax" is said of typed prices. A list price is before tax, unless its item says otherwise."""

    def is_net(line: SaleLine) -> bool:
        is_listed = line.priced.is_list_price or line.bundle is not None
        is_backed_out = line.tax.is_included and any(line.tax.rates or ())
        return is_listed and is_backed_out and not line.item.record.get("SalesTaxIncluded")

    if not any(map(is_net, lines)):
        return lines
    if all(line.priced.is_list_price or line.bundle for line in lines):
        question = (
            f"At list prices that is {form.spell(_sum(lines))} before tax. Is the tax added to it, or part of it?"
        )
        if not form.choose(question, {"Add the tax": True, "Part of it": False}, 0):
            return lines
    return [replace(line, tax=replace(line.tax, is_included=False)) if is_net(line) else line for line in lines]


def _sum(lines: Iterable[SaleLine]) -> Decimal:
    return sum((line.priced.amount for line in lines), _ZERO)


def _parts_of(line: Form, lines: Sequence[SaleLine]) -> list[SaleLine]:
    return [one for one in lines if one.form.line == line.line]


def _check_total(form: Form, sale: Sale, stated: Decimal | None, typed: Decimal, *, is_gross: bool) -> None:
    total = sale.net + (sale.tax or 0)
    before_discount = sum((money(line["Amount"]) for line in item_lines(sale.fields["Line"])), _ZERO)
    if stated is not None and stated not in (typed, before_discount, sale.net, total):
        summed = sale.spell(form) + (" with tax" if sale.tax else "")
        question = f"The lines come to {summed}, not {form.spell(stated)}. Correct a line, or go by them?"
        form.agree(question, "Go by the lines", about=form.value("total"))
    if is_gross and total != typed:
        form.warn(f"No amount gives exactly {form.spell(typed)} with tax; this comes to {sale.spell(form)}.")


def _read_line(line: Form, customer: Named | None, total: Decimal | None) -> list[SaleLine]:
    item = need(line, "item", "Which item is it for?", () if line.peek("item") else _usual_items(line, customer))
    listed = list_price(line, item)
    if "bundle" in item.traits:
        return _bundle(line, item, customer, total)
    priced = price_line(line, item, listed, total)
    if "inventory" in item.traits and priced.quantity == 1 and listed and priced.amount >= 2 * listed:
        line.warn(f"This counts as one {item.name} in stock, and one lists at {line.spell(listed)}.")
    if listed and priced.price and priced.price >= _FAR_ABOVE_LIST * listed:
        line.warn(f"One {item.name} lists at {line.spell(listed)}, and this charges {line.spell(priced.price)}.")
    warn_of_large_count(line, item, priced.quantity)
    return [SaleLine(line, item, priced, line_tax(line, item, customer))]


def _bundle(line: Form, bundle: Named, customer: Named | None, total: Decimal | None) -> list[SaleLine]:
    """QuickBooks prices a bundle from its parts, whatever amount is sent, and taxes each part apart."""
    listed = list_price(line, bundle)
    priced = price_line(line, bundle, listed, total) if listed else None
    if priced is None or priced.amount != Priced.each(priced.quantity, listed).amount:
        raise Refuse(f"{bundle.name} is a bundle, which takes its price from its parts. Name the parts instead.")
    parts = []
    for member in bundle.record["ItemGroupDetail"]["ItemGroupLine"]:
        item = Named("Item", line.books.get("Item", member["ItemRef"]["value"]) or {})
        each = Priced.each(priced.quantity * money(member.get("Qty", 1)), list_price(line, item))
        parts.append(SaleLine(line, item, each, line_tax(line, item, customer), (bundle, priced.quantity)))
    return parts


def _usual_items(form: Form, customer: Named | None) -> list[str]:
    recent = form.books.of_party("Customer", customer.id)[-_RECENT_SALES:] if customer else []
    lines = item_lines(line for one in recent for line in one.record.get("Line", []))
    sold = (dig(line, "SalesItemLineDetail", "ItemRef", "value") for line in lines)
    return [item_id for item_id, _ in Counter(filter(None, sold)).most_common()]


def _net_line(line: SaleLine) -> SaleLine:
    net = round_money(line.priced.amount * 100 / (100 + sum(line.tax.rates or ())))
    return line if net == line.priced.amount else replace(line, priced=Priced.in_all(line.priced.quantity, net))


def _without_tax(lines: list[SaleLine]) -> list[SaleLine]:
    """Takes included tax out. Tax is rounded on the sum of a rate's lines, so the largest takes the odd cent."""
    result = list(lines)
    for rates in {line.tax.rates for line in lines if line.tax.is_included and line.tax.rates}:
        places = [at for at, line in enumerate(lines) if line.tax.is_included and line.tax.rates == rates]
        places.sort(key=lambda at: lines[at].priced.amount)
        remaining = net_of(_sum(lines[at] for at in places), rates)
        for at in places:
            net = remaining if at == places[-1] else net_of(lines[at].priced.amount, rates)
            remaining -= net
            result[at] = replace(lines[at], priced=Priced.in_all(lines[at].priced.quantity, net))
    return result


def _net_discount(discount: Discount, as_typed: Decimal, subtotal: Decimal) -> Discount:
    """A discount on prices that include tax includes it too."""
    if not discount.amount:
        return discount
    share = discount.amount / as_typed if discount.percent is None else discount.percent / 100
    return replace(discount, amount=round_money(subtotal * share))


def _tax(lines: list[SaleLine], share: Decimal) -> Decimal | None:
    taxable: defaultdict[tuple[str, tuple[Decimal, ...]], Decimal] = defaultdict(Decimal)
    for line in lines:
        if line.tax.rates is None:
            return None
        taxable[line.tax.code, line.tax.rates] += line.priced.amount
    return sum((tax_on(round_money(net * share), rates) for (_, rates), net in taxable.items()), _ZERO)


def _whole_form_class(form: Form, lines: list[SaleLine]) -> Record:
    if not dig(form.books.preferences, "AccountingInfoPrefs", "ClassTrackingPerTxn"):
        return {}
    named = [found for line in lines if (found := class_of(line.form))]
    if any(found != named[0] for found in named):
        raise Refuse("This company has one class for a whole sale. Use one class, or make two documents.")
    return named[0] if named else {}


def _payloads(lines: list[SaleLine], gross: Sequence[Decimal | None], *, has_class: bool) -> list[Record]:
    payloads: dict[int | None, Record] = {}
    for line, with_tax in zip(lines, gross, strict=True):
        form, sold = line.form, _item_line(line, with_tax, has_class=has_class)
        if line.priced.is_list_price:
            form.source(f"UnitPrice.{len(payloads)}", "record", "list price")
        elif line.bundle is None and line.tax.is_included and any(line.tax.rates or ()):
            for field in ("UnitPrice", "Amount"):
                form.source(f"{field}.{len(payloads)}", "default", "with the tax taken out")
        elif line.priced.quantity != 1 and line.bundle is None and not (form.peek("rate") or form.peek("price")):
            form.source(f"UnitPrice.{len(payloads)}", "default", "amount ÷ quantity")
        if line.bundle is None:
            payloads[form.line] = sold | _description(form)
            continue
        detail = {"GroupItemRef": line.bundle[0].ref, "Quantity": line.bundle[1], "Line": []}
        empty = {"Amount": _ZERO, "DetailType": "GroupLineDetail", "GroupLineDetail": detail} | _description(form)
        bundle = payloads.setdefault(form.line, empty)
        bundle["Amount"] += line.priced.amount
        bundle["GroupLineDetail"]["Line"].append(sold)
    return list(payloads.values())


def _item_line(line: SaleLine, gross: Decimal | None, *, has_class: bool) -> Record:
    priced = line.priced
    detail: Record = {"ItemRef": line.item.ref, "Qty": priced.quantity, "TaxCodeRef": {"value": line.tax.code}}
    detail |= {"UnitPrice": priced.price} if priced.price is not None else {}
    detail |= {"TaxInclusiveAmt": gross} if gross is not None else {}
    detail |= class_of(line.form) if has_class else {}
    return {"Amount": priced.amount, "DetailType": "SalesItemLineDetail", "SalesItemLineDetail": detail}


def _description(line: Form) -> Record:
    period = [*line.values("period"), *(line.values("period_noun") if line.peek("period") else ())]
    said = capitalized(" ".join(value.quote for value in sorted(period, key=lambda value: value.span)))
    parts = [part for part in (line.text("description"), said) if part]
    return {"Description": ", ".join(parts)} if parts else {}
