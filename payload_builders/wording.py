"""How figures and dates are written in questions and on cards."""

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹"}


def spell_money(amount: Decimal, currency: str, home: str = "USD") -> str:
    """Where the `home` currency is another, "$" would be read as the local dollar."""
    places = max(2, -int(amount.normalize().as_tuple().exponent))
    figure = f"{abs(amount):,.{places}f}"
    sign = "-" if amount < 0 else ""
    has_symbol = currency in _SYMBOLS and (currency != "USD" or home == "USD")
    return f"{sign}{_SYMBOLS[currency]}{figure}" if has_symbol else f"{sign}{figure} {currency}"


def spell_number(number: Decimal) -> str:
    return f"{number.normalize():,f}"


def spell_day(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


def listed(parts: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(parts[:-1])} {joiner} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1] in 'aeiou' else 'a'} {noun}"
