"""Changes to the quantity, price or amount of a line, and to the amount of a record that has no lines of its own."""

from decimal import Decimal

from intents.request import Kind, Value
from payload_builders.editing import links
from payload_builders.editing.word_order import action_of, field_of
from payload_builders.families.sales.pricing import Priced
from payload_builders.families.sales.sizes import question_size
from payload_builders.form import Form
from payload_builders.outcomes import Misread, Refuse
from payload_builders.plan import Record
from payload_builders.postings.ledger import applied_by, detail_of
from payload_builders.records import Transaction, money
from payload_builders.tax import says_how_priced
from payload_builders.wording import capitalized, spell_number

FIGURE_SLOTS = ("amount", "quantity", "count", "rate", "price", "by")
_BY_SLOT = {"quantity": "quantity", "count": "quantity", "rate": "price", "price": "price"}
_RELINKING = ("move", "switch", "replace", "swap")
_FIELDS = ("amount", "total", "quantity", "price")
_SURE_COUNT = Decimal(20)


def typed_figures(form: Form) -> list[Value]:
    """Those that no other field has taken."""
    return [value for slot in FIGURE_SLOTS for value in form.peek(slot) if value not in form.work.read]


def reprice(form: Form, line: Record, name: str, values: list[Value], rest: Decimal | None) -> None:
    """`rest` is what the record's total holds besides this line, or None where tax or a discount moves with it."""
    detail = detail_of(line)
    if "GroupLineDetail" in line:
        raise Refuse(f"{name} is a bundle, which takes its price from its parts. Change it in QuickBooks.")
    amount, quantity = money(line.get("Amount")), money(detail.get("Qty") or 1)
    now = {"amount": amount, "quantity": quantity, "price": money(detail.get("UnitPrice") or amount / quantity)}
    question_size(form, name, now["price"], is_goods=False, is_new_line=False)
    wanted: dict[str, Decimal] = {}
    for value in values:
        field = _BY_SLOT.get(value.slot) or ("quantity" if value.kind is Kind.QUANTITY else None)
        if field is None and not value.is_money and value.cue != "amount" and _is_before_price(value, values):
            field = "quantity"
        field = (
            field_of(form, value, (field,) if field else _FIELDS)
            or field
            or _unsaid(form, value, name, now, detail, rest)
        )
        if value.unit in ("minute", "day", "week"):
            form.ask_about(value, f"{name} has a quantity of {spell_number(quantity)}. What should that number be?")
        if field == "total" and not form.peek("item"):
            if rest is None:
                raise Refuse("Tax or a discount is part of that total. Say what the line should be, before them.")
            wanted["amount"] = new_figure(form, value, amount + rest) - rest
        else:
            field = "amount" if field == "total" else field
            wanted[field] = new_figure(form, value, now[field], is_money=field == "amount")
    if wanted.get("amount", 1) <= 0:
        raise Refuse(f"That leaves nothing for {name}. Remove the line, or change another.")
    if "ItemRef" not in detail:
        if wanted.keys() != {"amount"}:
            raise Misread(f"{name} has an amount, and no quantity or price.")
        line["Amount"] = wanted["amount"]
        return
    priced = _priced(form, name, now, wanted)
    line["Amount"] = priced.amount
    if "Qty" in detail or wanted.keys() != {"amount"}:
        detail |= {"Qty": priced.quantity, "UnitPrice": priced.price}
    if detail.get("UnitPrice") is None or "Qty" not in detail:
        detail.pop("UnitPrice", None)


def new_figure(form: Form, value: Value, old: Decimal, *, is_money: bool = True) -> Decimal:
    number = (form.money(value) if is_money else form.number(value)) or Decimal(0)
    if value.slot == "by":
        direction = {"raise": 1, "lower": -1}.get(action_of(form, value))
        number = old + number * (direction or form.choose(f"Up or down by {value.quote}?", {"Up": 1, "Down": -1}))
    elif (action := action_of(form, value)) in ("raise", "lower") and value.cue != "to":
        raise Misread(f"Say `by {value.quote}` or `to {value.quote}`.")
    elif action in ("raise", "lower") and (number > old) != (action == "raise"):
        form.agree(
            f"It is {spell_number(old)} now, so {value.quote} goes the other way. Is that right?", "Yes", about=value
        )
    if not 0 < number < 10**10:
        form.ask_about(value, f"“{value.quote}” would make it {spell_number(number)}. What should it be?")
    return number


def change_total(form: Form, one: Transaction, new: Record) -> None:
    """For a transfer, a payment or a bill payment."""
    for value in typed_figures(form):
        if value.kind is not Kind.AMOUNT or value.slot not in ("amount", "by"):
            raise Misread(f"{capitalized(one.label)} has an amount, and no quantity or price.")
        _check_is_no_document(form, value, is_likely=not field_of(form, value, ("amount", "total")))
        total = new_figure(form, value, one.total)
        new["Amount" if one.entity == "Transfer" else "TotalAmt"] = total
        if new.get("Line") and total != one.total:
            _reapply(form, one, new["Line"], total)


def _reapply(form: Form, one: Transaction, lines: list[Record], total: Decimal) -> None:
    applied = sum(map(applied_by, lines), Decimal(0))
    documents = links.settled_by(form.books, one)
    if applied <= total < one.total:
        return
    if len(lines) != 1 or len(documents) != 1:
        raise Refuse(f"{capitalized(one.label)} is spread over several documents. Void it, and enter it again.")
    label, room = documents[0].label, applied + documents[0].balance
    if total < applied:
        form.agree(
            f"At {form.spell(total)}, {form.spell(applied - total)} more of {label} would be open. Change it?",
            "Change it",
        )
    elif total > room:
        question = (
            f"{form.spell(total)} is {form.spell(total - room)} more than {label} needs. Keep the rest as a credit?"
        )
        form.agree(question, "Yes, keep it as a credit")
    lines[0]["Amount"] = min(total, room)


def _check_is_no_document(form: Form, value: Value, *, is_likely: bool) -> None:
    """In "move the payment to 1020", that is an invoice."""
    if is_likely and (others := form.books.numbered(value.quote)):
        raise Misread(
            f"{value.quote} is {others[0].label}. To move a payment there, void it and enter it again. "
            f"For an amount, type it as {form.spell(value.number or Decimal(0))}."
        )


def _is_before_price(value: Value, values: list[Value]) -> bool:
    """The 6 of "6 @ 5"."""
    has_count = any(other.slot in ("quantity", "count") for other in values)
    is_adjacent = (
        0 <= other.span.start - value.span.end <= len(" at $") for other in values if other.slot in ("rate", "price")
    )
    return not has_count and any(is_adjacent)


def _unsaid(form: Form, value: Value, name: str, now: dict[str, Decimal], detail: Record, rest: Decimal | None) -> str:
    """Which figure a number with no cue replaces. It is the amount, unless it could well be another."""
    _check_is_no_document(form, value, is_likely=any(verb.cue in _RELINKING for verb in form.verbs))
    old = [was.number for was in form.peek("was")]
    if len(named := [field for field, figure in now.items() if figure in old]) == 1:
        return named[0]
    number = form.number(value) or Decimal(0)
    options = {f"The amount, now {form.spell(now['amount'])}": "amount"}
    if rest and not form.peek("item") and not form.peek("position"):
        options = {f"The total, now {form.spell(now['amount'] + rest)}": "total"} | options
    if "ItemRef" in detail and not value.is_money and number <= max(_SURE_COUNT, 2 * now["quantity"]):
        options[f"The quantity, now {spell_number(now['quantity'])}"] = "quantity"
    is_near_price = number * number < now["price"] * now["amount"] and number * 2 > now["price"]
    if now["quantity"] != 1 and is_near_price and form.peek("item") and value.slot != "by":
        options[f"The price, now {form.spell(now['price'])}"] = "price"
    if len(options) > 1:
        return form.choose(f"Which figure of {name} is “{value.quote}” for?", options, about=value)
    if rest is None and not form.peek("item") and not old and not says_how_priced(form):
        form.agree(f"Is “{value.quote}” the amount of {name} before tax and discount?", "Yes", about=value)
    return "amount"


def _priced(form: Form, name: str, now: dict[str, Decimal], wanted: dict[str, Decimal]) -> Priced:
    quantity, price = wanted.get("quantity", now["quantity"]), wanted.get("price", now["price"])
    if "amount" not in wanted:
        return Priced.each(quantity, price)
    if "price" in wanted and Priced.each(quantity, price).amount != wanted["amount"]:
        raise Refuse(
            f"{spell_number(quantity)} × {form.spell(price)} isn't {form.spell(wanted['amount'])}. Give two of "
            "the three."
        )
    if quantity != 1 and "price" not in wanted:
        form.note(f"{name} has a quantity of {spell_number(quantity)}, so its price changes with the amount.")
    return Priced.in_all(quantity, wanted["amount"])
