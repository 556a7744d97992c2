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
_PLACES = Decimal("0.000001")


def currency_and_rate(form: Form, party: Named | None) -> Record:
    """`CurrencyRef`, and `ExchangeRate` if one was typed. Call it before reading any amount."""
    notes = len(form.work.notes)
    payload = fields.currency(form, party)
    typed = form.value("exchange_rate")
    if typed is None:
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


def _right_way_up(form: Form, party: Named, rate: Decimal) -> Decimal:
    """People quote a rate either way round, so one that is far from the party's last is asked about."""
    used = [
        one.record["ExchangeRate"]
        for one in form.books.of_party(party.entity, party.id)
        if "ExchangeRate" in one.record
    ]
    last = money(used[-1]) if used else rate
    if last / _USUAL_SWING <= rate <= last * _USUAL_SWING:
        return rate
    foreign, home = form.work.currency, form.books.home_currency
    options = {
        f"1 {foreign} is {spell_number(rate)} {home}": rate,
        f"1 {home} is {spell_number(rate)} {foreign}": (1 / rate).quantize(_PLACES),
    }
    question = f"Last time 1 {foreign} was {spell_number(last)} {home}. Which way round is {spell_number(rate)}?"
    return form.choose(question, options, about=form.value("exchange_rate"))
