"""Works out a sales line's quantity, price and amount from whichever of them were typed."""

import re
from dataclasses import dataclass
from decimal import Decimal

from intents.menu.slots import AT_LIST_PRICE, SOLD_BY
from intents.names import singular
from intents.request import Value
from intents.tokens import words_of
from intents.values.amounts import round_money
from intents.vocabulary import calendar
from payload_builders.families.sales.sizes import question_size
from payload_builders.families.sales.stray_figures import may_count_heads, question_stray_figures
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.naming import words_between
from payload_builders.outcomes import Misread
from payload_builders.records import money
from payload_builders.wording import spell_number

_SURE_COUNT = 20
_LIKELY_COUNT = 100
_FAR_BELOW_LIST = 20
_FAR_ABOVE_LIST = 20
# What costs no more than this is sold by the hundred.
_PIECE_PRICE = 10
# A few thousand of these is small change.
_SMALL_UNITS = ("MMK", "IDR", "VND", "KRW", "LAK", "KHR", "JPY")
_PRICE_PLACES = Decimal("0.00001")
_ONE = Decimal(1)
_ARTICLE = re.compile(r"\ban?\s+$", re.IGNORECASE)
# A list price is per hour or per piece. Nothing says that it is per day.
_UNLISTED_UNITS = ("minute", "day", "week", *SOLD_BY)


@dataclass(frozen=True)
class Priced:
    """`price` is None where no price of five decimals gives the amount."""

    quantity: Decimal
    price: Decimal | None
    amount: Decimal
    is_list_price: bool = False

    @staticmethod
    def each(quantity: Decimal, price: Decimal, *, is_list_price: bool = False) -> "Priced":
        return Priced(quantity, price, round_money(quantity * price), is_list_price)

    @staticmethod
    def in_all(quantity: Decimal, amount: Decimal) -> "Priced":
        price = (amount / quantity).quantize(_PRICE_PLACES)
        tidy = round_money(price) if round_money(price) == price else price.normalize()
        return Priced(quantity, tidy if round_money(quantity * price) == amount else None, amount)


def price_line(line: Form, item: Named, listed: Decimal, total: Decimal | None = None) -> Priced:
    """`listed` is the list price, or zero. `total` is a stated total that this line alone must make up."""
    question_stray_figures(line, item, listed)
    question_size(line, item.name, listed, is_goods="stocked" in item.traits)
    amounts = line.values("amount")
    count, rate = line.value("quantity") or line.value("count"), line.value("rate") or line.value("price")
    if (
        count is None
        and amounts
        and (_is_plain(amounts[0]) or _counts_pieces(line, amounts[0], rate))
        and (rate or len(amounts) > 1 or (total and amounts[0].leads))
    ):
        count, amounts = amounts[0], amounts[1:]
    if len(amounts) > 1:
        line.ask_about(amounts[0], f"What is “{amounts[0].quote}” on {item.name}? Say it as a quantity, such as “3 x”.")
    _rule_out_repeating(line, count, rate)
    quantity = _quantity(line, count)
    amount = line.money(amounts[0], may_be_zero=True) if amounts else None
    if rate:
        return _at_rate(line, item, listed, (count, quantity), rate, amount)
    if count and quantity and count.unit == "minute" and listed and amount is None and total is None:
        return _by_the_minute(line, quantity, listed, is_hourly=False)
    if count and quantity and count.unit == "minute" and amount is not None:
        return _by_the_minute(line, quantity, amount, is_hourly=False)
    if count and quantity:
        return _counted(
            line, item, listed if count.unit not in _UNLISTED_UNITS else Decimal(0), quantity, amounts, total
        )
    if amount is not None:
        return _from_bare_number(line, item, listed, amounts[0], amount)
    return Priced.in_all(_ONE, total) if total else _with_no_figure(line, item, listed)


def list_price(form: Form, item: Named) -> Decimal:
    """Zero is none. A list price is in the home currency, so it is none for a party billed in another."""
    if form.work.currency != form.books.home_currency:
        return Decimal(0)
    parts = (item.record.get("ItemGroupDetail") or {}).get("ItemGroupLine") or []
    prices = (
        money(part.get("Qty", 1)) * money((form.books.get("Item", part["ItemRef"]["value"]) or {}).get("UnitPrice"))
        for part in parts
    )
    return sum(prices, Decimal(0)) if parts else money(item.record.get("UnitPrice"))


def _is_plain(value: Value) -> bool:
    return not value.is_money and value.cue not in ("flat", "flat fee", "amount")


def _is_unsigned_whole(value: Value) -> bool:
    """Such as "2,500", "1k" or "two thousand", which are money unless they count something cheap."""
    return (
        value.number is not None and value.number % 1 == 0 and not (value.currency or value.cue or ".00" in value.quote)
    )


def _is_piece_price(line: Form, price: Decimal) -> bool:
    return 0 < price <= _PIECE_PRICE * (100 if line.work.currency in _SMALL_UNITS else 1)


def _counts_pieces(line: Form, value: Value, rate: Value | None) -> bool:
    """As in "1,000 postcards at 27 cents"."""
    names = [one for one in line.peek("item") if one.span.message == value.span.message and one.span > value.span]
    leads = any(_is_plural(name.quote) and not words_between(line, value, name) for name in names)
    return leads and rate is not None and _is_unsigned_whole(value) and _is_piece_price(line, rate.number or Decimal(0))


def _rule_out_repeating(line: Form, count: Value | None, rate: Value | None) -> None:
    """ "3 months hosting @ 200" is one line. "hosting 200/mo for 3 months" is three invoices."""
    is_timed = count is not None and count.unit in SOLD_BY
    if count and is_timed and count.span.message == 0:
        names = [name for name in line.peek("item") if name.span.message == 0 and name.span > count.span]
        leads_name = any(set(words_between(line, count, name)) <= {"of"} for name in names)
        is_duration = not {"for", "over", "every", "next", "in"}.isdisjoint(words_between(line, None, count)[-1:])
        is_count = leads_name or not is_duration or (rate is None and words_between(line, None, count)[-1] == "for")
    else:
        is_count = is_timed or rate is None or rate.unit not in SOLD_BY
    if not is_count:
        raise Misread("To make it repeat, say how often and from when. For one line, type it as `3 months ITEM @ 200`.")


def _quantity(line: Form, count: Value | None) -> Decimal | None:
    quantity = line.number(count)
    if count and quantity is not None and not 0 < quantity < 10**9:
        line.ask_about(count, f"“{count.quote}” can't be a quantity. How many?")
    return quantity


def _at_rate(
    line: Form,
    item: Named,
    listed: Decimal,
    counted: tuple[Value | None, Decimal | None],
    rate: Value,
    amount: Decimal | None,
) -> Priced:
    count, quantity = counted
    price = line.number(rate) or Decimal(0)
    if not 0 < price < 10**10:
        line.ask_about(rate, f"“{rate.quote}” can't be a price. What is the price of {item.name}?")
    if count is None or quantity is None:
        if amount is not None and (amount / price * 100) % 1 == 0:
            quantity = amount / price
            line.agree(f"Is that {spell_number(quantity)} × {line.spell(price)} of {item.name}?", "Yes")
            return Priced.each(quantity, price)
        if amount is None and (rate.cue == "price" or (rate.cue == "at" and _has_article(line))):
            return Priced.each(_ONE, price)
        line.ask(f"How many of {item.name} at {line.spell(price)}?", "count", [line.adding("1", "count", number=_ONE)])
    if count.unit == "minute" and rate.unit in ("", "hour"):
        return _by_the_minute(line, quantity, price, is_hourly=rate.unit == "hour")
    if count.unit and rate.unit and count.unit != rate.unit:
        line.ask_about(count, f"The price is by the {rate.unit}. How many {rate.unit}s is “{count.quote}”?")
    if rate.cue == "x" and not rate.is_money and price < quantity and price != listed:
        # "150 x 3" may put the price first.
        options = {f"{spell_number(a)} at {line.spell(b)}": (a, b) for a, b in ((price, quantity), (quantity, price))}
        quantity, price = (
            (price, quantity) if quantity == listed else line.choose(f"Which is “{count.quote} {rate.quote}”?", options)
        )
    priced = Priced.each(quantity, price)
    is_for_the_lot = quantity >= _SURE_COUNT and _is_piece_price(line, listed) and price >= _FAR_ABOVE_LIST * listed
    if is_for_the_lot and amount is None and listed != 1 and rate.cue not in ("each", "per"):
        return _total_or_each(line, item, quantity, price, preselected=0)
    if amount is None or amount == priced.amount:
        return priced
    by_rate = f"{spell_number(quantity)} × {line.spell(price)}"
    question = f"{by_rate} is {line.spell(priced.amount)}, not {line.spell(amount)}. Which is right for {item.name}?"
    return line.choose(
        question, {line.spell(priced.amount): priced, line.spell(amount): Priced.in_all(quantity, amount)}
    )


def _by_the_minute(line: Form, minutes: Decimal, price: Decimal, *, is_hourly: bool) -> Priced:
    hourly = Priced.in_all((minutes / 60).quantize(_PRICE_PLACES).normalize(), round_money(minutes * price / 60))
    if is_hourly:
        return hourly
    options = {f"An hour, so {line.spell(hourly.amount)}": hourly, "All of it": Priced.in_all(_ONE, round_money(price))}
    options["A minute"] = Priced.each(minutes, price)
    return line.choose(f"Of {spell_number(minutes)} minutes, what is {line.spell(price)} the price of?", options, 0)


def _counted(
    line: Form, item: Named, listed: Decimal, quantity: Decimal, amounts: list[Value], total: Decimal | None
) -> Priced:
    amount = line.money(amounts[0], may_be_zero=True) if amounts else None
    if amount is None:
        if total:
            return Priced.in_all(quantity, total)
        if not listed:
            unit = next((typed.unit for typed in line.peek("quantity") if typed.unit in _UNLISTED_UNITS), "")
            one = f"one {unit} of" if unit and unit != "minute" else "one"
            line.ask(f"What is the price of {one} {item.name}? It has no list price that applies.", "price")
        return Priced.each(quantity, listed, is_list_price=True)
    in_all, each = Priced.in_all(quantity, amount), Priced.each(quantity, amount)
    if quantity == 1 or amount in (round_money(quantity * listed), total) or amounts[0].cue in ("flat", "flat fee"):
        return in_all
    if each.amount == total:
        return each
    return _total_or_each(line, item, quantity, amount, preselected=1 if amount == listed else None)


def _total_or_each(line: Form, item: Named, quantity: Decimal, amount: Decimal, preselected: int | None) -> Priced:
    in_all, each = Priced.in_all(quantity, amount), Priced.each(quantity, amount)
    options = {
        f"{line.spell(amount)} in total": in_all,
        f"{line.spell(amount)} each, so {line.spell(each.amount)}": each,
    }
    question = f"Is {line.spell(amount)} the total for {spell_number(quantity)} × {item.name}, or the price of each?"
    return line.choose(question, options, preselected)


def _from_bare_number(line: Form, item: Named, listed: Decimal, value: Value, amount: Decimal) -> Priced:
    is_stocked = not item.traits.isdisjoint(("stocked", "bundle"))
    is_plural = any(_is_plural(name.quote) for name in line.peek("item"))
    as_count = _is_plain(value) and (
        value.is_whole_number or (amount <= _SURE_COUNT and amount < listed and amount * 4 % 1 == 0)
    )
    # At a list price of 1, a count and an amount come to the same.
    is_cheap = _is_piece_price(line, listed) and listed not in (1, amount) and not line.work.gives_back
    may_count_pieces = is_cheap and _is_unsigned_whole(value)
    if not as_count and not may_count_pieces:
        return Priced.in_all(_ONE, amount)
    quantity = value.number or amount
    is_one = amount == 1 and (is_stocked or listed > _SURE_COUNT)
    if value.leads and (is_one or (is_stocked and is_plural and amount <= _SURE_COUNT)):
        return _counted(line, item, listed, quantity, [], None)
    if amount == listed and not value.leads:
        return Priced.in_all(_ONE, amount)
    likely = _LIKELY_COUNT * (100 if line.work.currency in _SMALL_UNITS else 1)
    could_be_count = amount <= _SURE_COUNT or (amount <= likely and amount < listed and not line.work.gives_back)
    could_be_count |= not line.work.gives_back and may_count_heads(line, item, listed, value)
    if is_stocked:
        could_be_count |= (is_plural and value.leads) or (amount <= _LIKELY_COUNT and amount != listed)
        could_be_count |= amount * _FAR_BELOW_LIST <= listed and not line.work.gives_back
    if not could_be_count and not may_count_pieces:
        return Priced.in_all(_ONE, amount)
    count = f"A quantity of {spell_number(quantity)}" + (
        f", so {line.spell(round_money(quantity * listed))}" if listed else ""
    )
    question = f"Is “{value.quote}” a quantity of {item.name}, or the amount?"
    is_count = line.choose(
        question,
        {count: True, line.spell(amount): False},
        0 if listed and is_plural and value.leads else None,
        about=value,
    )
    return _counted(line, item, listed, quantity, [], None) if is_count else Priced.in_all(_ONE, amount)


def _is_plural(name: str) -> bool:
    return any(singular(word) != word for word in words_of(name))


def _has_article(line: Form) -> bool:
    return any(_ARTICLE.search(line.request.messages[one.span.message][: one.span.start]) for one in line.peek("item"))


def _follows_a_day(line: Form, name: Value) -> bool:
    month, day = ["", "", *words_between(line, None, name)][-2:]
    return month in calendar.MONTHS and day.isdigit()


def _with_no_figure(line: Form, item: Named, listed: Decimal) -> Priced:
    names = line.peek("item")
    is_one_thing = not item.traits.isdisjoint(("stocked", "bundle")) and not any(_is_plural(one.quote) for one in names)
    # In "dec 2 pump" the 2 may be a count.
    is_one_thing = is_one_thing and not any(_follows_a_day(line, one) for one in names)
    is_as_listed = any(
        one.cue in AT_LIST_PRICE and one.cue.endswith("price") and not _is_plural(one.quote) for one in names
    )
    if listed and (_has_article(line) or is_as_listed or (is_one_thing and len(line.lines()) == 1)):
        return Priced.each(_ONE, listed, is_list_price=True)
    choices = [line.adding(f"One at the list price, {line.spell(listed)}", "count", number=_ONE)] if listed else []
    example = "3 hrs" if "service" in item.traits else "3 x"
    return line.ask(f"How much for {item.name}? Type an amount, or a quantity such as “{example}”.", "amount", choices)
