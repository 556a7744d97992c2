"""The lines of a bill, an expense or a vendor credit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import pairwise

from payload_builders import fields
from payload_builders.families.money.purchase_tax import purchase_code, purchase_tax
from payload_builders.families.money.usual_accounts import cost_account
from payload_builders.families.money.word_order import adjoins, name_tier
from payload_builders.families.sales.pricing import Priced, price_line
from payload_builders.form import Form
from payload_builders.lookup import Named, find
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Record
from payload_builders.records import dig, money
from payload_builders.tax import LineTax, System, net_of, system_of, tax_on
from payload_builders.wording import spell_day

_FIGURES = ("amount", "quantity", "count", "rate", "price")
_ONE = Decimal(1)


@dataclass(frozen=True)
class Cost:
    """One line, before its tax, class and customer are read from `line`. `bought` is an account or a product."""

    line: Form
    bought: Named
    priced: Priced

    def of(self, amount: Decimal, bought: Named | None = None) -> "Cost":
        return replace(self, bought=bought or self.bought, priced=Priced.in_all(_ONE, amount))


def cost_lines(form: Form, vendor: Named | None, *, is_paid: bool = False) -> tuple[Record, Decimal]:
    """The payload's `Line` and tax fields, and the total with tax."""
    return cost_fields(form, read_costs(form, vendor), is_paid=is_paid)


def read_costs(form: Form, vendor: Named | None, account: Named | None = None) -> list[Cost]:
    """`account` serves a line that names none."""
    rule_out_false_totals(form)
    for first, second in pairwise(form.peek("account")):
        both = replace(first, quote=f"{first.quote} {second.quote}")
        if adjoins(form, first, second) and name_tier(form, both, "account", "item") is not None:
            raise Misread(f"“{both.quote}” has two amounts. Give it one, or a quantity such as “3 x”.")
    lines = form.lines()
    total = form.money("total") if len(lines) == 1 else None
    costs = []
    for line in lines:
        bought = account if account and not line.peek("account") else cost_account(line, vendor)
        costs.append(Cost(line, bought, _priced(line, bought, total)))
    return costs


def rule_out_false_totals(form: Form) -> None:
    """With no cue, a figure is the total only if it stands apart from smaller ones that could make it up."""
    for stated in (value for value in form.peek("total") if not value.cue):
        names = form.peek("account")
        parts = [value for slot in ("amount", "rate", "price") for value in form.peek(slot)]
        spans = [value.span for value in (*names, *parts)]
        is_among_lines = len(form.lines()) > 1 and spans and min(spans) < stated.span < max(spans)
        is_a_lines = is_among_lines or any(adjoins(form, stated, name) for name in names)
        is_largest = parts and all((part.number or 0) <= (stated.number or part.number or 0) for part in parts)
        if is_a_lines or not is_largest or not (names or form.peek("interest")):
            raise Misread(f"What is “{stated.quote}”? Give each account one amount.")


def cost_fields(form: Form, costs: Sequence[Cost], *, is_paid: bool) -> tuple[Record, Decimal]:
    taxes = [purchase_tax(cost.line, cost.bought, cost.priced.amount, is_paid=is_paid) for cost in costs]
    if any(taxes):
        # QuickBooks wants a code on every line or on none.
        taxes = [
            tax or LineTax(purchase_code(cost.line, cost.bought, "no tax")["Id"])
            for cost, tax in zip(costs, taxes, strict=True)
        ]
    is_inclusive = any(taxes) and all(tax.is_included for tax in taxes if tax and any(tax.rates or ()))
    is_inclusive = is_inclusive and any(tax.is_included for tax in taxes if tax)
    built = [_line(cost, tax, is_inclusive=is_inclusive) for cost, tax in zip(costs, taxes, strict=True)]
    total = sum((gross for _, gross in built), Decimal(0))
    _check_total(form, costs, total)
    payload: Record = {"Line": [line for line, _ in built]}
    if system_of(form.books) is System.CODES:
        taxed = "TaxInclusive" if is_inclusive else "TaxExcluded"
        payload["GlobalTaxCalculation"] = taxed if any(taxes) else "NotApplicable"
    return payload, total


def cost_date(form: Form, *, money_moved: bool = False) -> date:
    """A cost for a period that has ended may belong in that period, so it gets no default date."""
    for value in form.request.of("period") if not form.peek("date") else ():
        ends = [date.fromisoformat(option[-10:]) for option in value.options] or [value.last or form.today]
        if ended := [day for day in ends if day < form.today]:
            choices = [form.adding(spell_day(day), "date", day=day) for day in (*ended, form.today)]
            form.ask(f"“{value.quote}” has ended. What date should this have?", "date", choices)
    return form.document_date(money_moved=money_moved)


def _priced(line: Form, bought: Named, total: Decimal | None) -> Priced:
    if bought.entity == "Item":
        return _priced_product(line, bought, total)
    if line.peek("rate") or (line.peek("price") and line.peek("quantity")):
        return price_line(line, bought, Decimal(0))
    if line.peek("price"):
        raise Misread(f"How much for {bought.name}? Type the amount without “{line.peek('price')[0].cue}”.")
    if len(amounts := line.peek("amount")) > 1:
        raise Misread(
            f"{bought.name} has two amounts, {amounts[0].quote} and {amounts[1].quote}. Give each its account."
        )
    if total and not line.peek("amount"):
        return Priced.in_all(_ONE, total)
    return Priced.in_all(_ONE, line.need_money("amount", f"How much for {bought.name}?"))


def _priced_product(line: Form, product: Named, total: Decimal | None) -> Priced:
    if "inventory" not in product.traits and not product.record.get("ExpenseAccountRef"):
        raise Refuse(f"{product.name} isn't set up in QuickBooks as something that you buy. Name an account instead.")
    is_home = line.work.currency == line.books.home_currency
    cost = money(product.record.get("PurchaseCost")) if is_home else Decimal(0)
    priced = price_line(line, product, cost, total)
    amounts = line.peek("amount")
    # Stock on hand follows the quantity, so an amount alone means one only if it is what one costs.
    is_amount_alone = len(amounts) == 1 and not any(line.peek(slot) for slot in _FIGURES[1:])
    if is_amount_alone and priced.amount == amounts[0].number != cost and "inventory" in product.traits:
        line.ask(f"How many of {product.name} for {line.spell(priced.amount)}? Type it as “3 x”.", "quantity")
    if priced.is_list_price:
        line.source(f"UnitPrice.{line.line}", "record", "the product's cost")
    return priced


def _line(cost: Cost, tax: LineTax | None, *, is_inclusive: bool) -> tuple[Record, Decimal]:
    """The line, and its amount with tax."""
    line, priced = cost.line, cost.priced
    detail = fields.class_of(line) | _customer(line)
    gross = priced.amount
    if tax:
        rates = tax.rates or ()
        if tax.is_included:
            priced = Priced.in_all(priced.quantity, net_of(gross, rates))
        else:
            gross += tax_on(gross, rates)
        detail |= {"TaxCodeRef": {"value": tax.code}} | ({"TaxInclusiveAmt": gross} if is_inclusive else {})
    if cost.bought.entity == "Item":
        kind = "ItemBasedExpenseLineDetail"
        detail |= {"ItemRef": cost.bought.ref, "Qty": priced.quantity}
        detail |= {"UnitPrice": priced.price} if priced.price is not None else {}
    else:
        kind, detail = "AccountBasedExpenseLineDetail", {"AccountRef": cost.bought.ref} | detail
    # Only a product's line has fields for a quantity and a price.
    text = description(line, () if cost.bought.entity == "Item" else _FIGURES[1:])
    return {"Amount": priced.amount, "DetailType": kind, kind: detail} | text, gross


def description(line: Form, also: Sequence[str] = ()) -> Record:
    """A line's `Description`: its text, its period, and the words typed for the slots in `also`."""
    described = " ".join(filter(None, (line.text(slot) for slot in ("description", "period", *also))))
    return {"Description": described} if described else {}


def _customer(line: Form) -> Record:
    said, named = line.cue("billable"), line.value("customer")
    if named is None:
        if said and not said.startswith("no"):
            line.ask("Which customer is it billable to?", "customer")
        return {}
    prefs = line.books.preferences
    can_bill = dig(prefs, "VendorAndPurchasesPrefs", "BillableExpenseTracking")
    is_billable = not said.startswith("no") if said else "bill" in named.cue or "reimbursable" in named.cue
    if not can_bill and (is_billable or not dig(prefs, "VendorAndPurchasesPrefs", "TrackingByCustomer")):
        tracked = "billable expenses" if is_billable else "expenses by customer"
        raise Refuse(f"This company doesn't track {tracked}. Leave the customer out, or turn that on in QuickBooks.")
    customer = find(line, named)
    assert customer is not None
    if can_bill and not said and named.cue == "for":
        options = {"Yes, bill it to them": True, "No, only track it": False}
        is_billable = line.choose(f"Is this billable to {customer.name}?", options)
    return {"CustomerRef": customer.ref, "BillableStatus": "Billable" if is_billable else "NotBillable"}


def _check_total(form: Form, costs: Sequence[Cost], total: Decimal) -> None:
    stated, value = form.money("total"), form.value("total")
    if value is None or stated is None or stated in (total, sum(cost.priced.amount for cost in costs)):
        return
    if not value.cue and len(costs) == 1:
        raise Misread(f"There are two amounts, {value.quote} and {form.spell(total)}. Give each its account.")
    question = f"The lines come to {form.spell(total)}, not {form.spell(stated)}. Use the lines?"
    form.agree(question, f"Yes, {form.spell(total)}", otherwise="No, I'll type it again", about=value)
