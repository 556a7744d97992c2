"""A foreign-currency transaction's exchange rate."""

from decimal import Decimal

from payload_builders import fields
from payload_builders.form import Form
from payload_builders.lookup import Named
from payload_builders.outcomes import Refuse
from payload_builders.plan import Record
from payload_builders.records import money
from payload_builders.wording import spell_number

_USUAL_SWING = Decimal("1.25")
_LARGEST_USUAL_RATE = 10
_PLACES = Decimal("0.000001")


def currency_and_rate(form: Form, party: Named | None) -> Record:
    """`CurrencyRef`, and `ExchangeRate` if one was typed. Call it before reading any amount."""
    notes = len(form.work.notes)
    payload = fields.currency(form, party)
    typed = form.value("exchange_rate")
    if typed is None:
        if party and form.work.currency != form.books.home_currency and "exchange_rate" in form.intent.slot:
            _question_prices(form, party)
        return payload
    foreign, home = form.work.currency, form.books.home_currency
    if foreign == home or party is None:
        raise Refuse(f"This is in {home}, the company's own currency. Leave the exchange rate out.")
    # As an amount "1.175" could be a thousand and more, but rates are written to three places or four.
    is_plain = typed.quote.replace(".", "", 1).isdecimal()
    rate = Decimal(typed.quote) if is_plain else form.number(typed)
    if not rate or rate < 0:
        form.ask_about(typed, f"“{typed.quote}” can't be an exchange rate. How many {home} is 1 {foreign}?")
    rate = _right_way_up(form, party, rate)
    del form.work.notes[notes:]
    form.note(f"1 {foreign} is {spell_number(rate)} {home}.")
    return payload | {"ExchangeRate": rate}


def _question_prices(form: Form, party: Named) -> None:
    """In "2000 @ 1.52" for a foreign party, the price may be the exchange rate."""
    for value in (*form.request.of("rate"), *form.request.of("price")):
        if not value.number or value.number < 0 or value.currency or value.cue not in ("@", "at", "rate"):
            continue
        if last := _last_rate(form, party):
            could_be_rate = _is_near(value.number, last) or _is_near(1 / value.number, last)
        else:
            could_be_rate = value.number < _LARGEST_USUAL_RATE and value.number % 1 != 0
        is_counted = any(one.line == value.line for slot in ("quantity", "count") for one in form.request.of(slot))
        if could_be_rate or (not is_counted and not last and value.cue == "rate"):
            as_rate = form.changing("The exchange rate", value, slot="exchange_rate", line=None)
            form.unless(f"Is “{value.quote}” the exchange rate, or the price of each?", value, "The price", as_rate)


def _is_near(rate: Decimal, last: Decimal) -> bool:
    return last / _USUAL_SWING <= rate <= last * _USUAL_SWING


def _last_rate(form: Form, party: Named) -> Decimal | None:
    used = [
        one.record["ExchangeRate"]
        for one in form.books.of_party(party.entity, party.id)
        if "ExchangeRate" in one.record
    ]
    return money(used[-1]) if used else None


def _right_way_up(form: Form, party: Named, rate: Decimal) -> Decimal:
    """People quote a rate either way round, so one that is far from the party's last is asked about."""
    last = _last_rate(form, party) or rate
    if _is_near(rate, last):
        return rate
    foreign, home = form.work.currency, form.books.home_currency
    options = {
        f"1 {foreign} is {spell_number(rate)} {home}": rate,
        f"1 {home} is {spell_number(rate)} {foreign}": (1 / rate).quantize(_PLACES),
    }
    question = f"Last time 1 {foreign} was {spell_number(last)} {home}. Which way round is {spell_number(rate)}?"
    return form.choose(question, options, about=form.value("exchange_rate"))
