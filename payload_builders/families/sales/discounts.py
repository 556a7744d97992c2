"""A sales form's discount. QuickBooks has one for the whole form, so discounts on single lines are added up into it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from intents.request import Kind, Value
from intents.values.amounts import round_money
from payload_builders.form import Form
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.records import dig
from payload_builders.wording import spell_number

_LIKELY_PERCENT = 20


@dataclass(frozen=True)
class Discount:
    """`percent` is set where it is one percentage of the whole form."""

    amount: Decimal = Decimal(0)
    percent: Decimal | None = None
    is_on_some_lines: bool = False

    def lines(self, form: Form) -> list[Record]:
        detail: Record = {"PercentBased": self.percent is not None}
        if self.percent is not None:
            detail["DiscountPercent"] = self.percent
        if account := dig(form.books.preferences, "SalesFormsPrefs", "DefaultDiscountAccount"):
            detail["DiscountAccountRef"] = {"value": account}
        line = {"Amount": self.amount, "DetailType": "DiscountLineDetail", "DiscountLineDetail": detail}
        return [line] if self.amount else []


def discount_of(form: Form, amounts: Mapping[int | None, Decimal]) -> Discount:
    """`amounts` holds each line's, by its number."""
    values = form.values("discount")
    if not values:
        return Discount()
    if not dig(form.books.preferences, "SalesFormsPrefs", "AllowDiscount"):
        raise Refuse("This company has discounts off in QuickBooks. Type the reduced amount, or turn them on there.")
    subtotal = sum(amounts.values(), Decimal(0))
    bases = [subtotal if value.line is None else amounts.get(value.line, subtotal) for value in values]
    parts = [_one(form, value, base) for value, base in zip(values, bases, strict=True)]
    if bases == [subtotal]:
        return parts[0]
    return Discount(sum((part.amount for part in parts), Decimal(0)), is_on_some_lines=True)


def _one(form: Form, value: Value, base: Decimal) -> Discount:
    if value.number is not None and value.number < 0:
        # "-50 discount" says twice that it comes off.
        value = replace(value, number=-value.number)
    figure = (form.number(value) if value.kind is Kind.PERCENT else form.money(value)) or Decimal(0)
    as_percent, as_money = Discount(round_money(base * figure / 100), figure), Discount(figure)
    discount = as_percent if value.kind is Kind.PERCENT else as_money
    if discount is as_money and not value.is_money and value.cue in ("off", "discount") and figure <= _LIKELY_PERCENT:
        options = {form.spell(figure): as_money, f"{spell_number(figure)}%": as_percent}
        discount = form.choose(f"Is the discount {' or '.join(options)}?", options, about=value)
    if not 0 < discount.amount <= base:
        form.ask_about(value, f"A discount of “{value.quote}” doesn't fit {form.spell(base)}. What is the discount?")
    return discount
