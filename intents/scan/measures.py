"""Marks numbers with the words that say what they measure: quantities, rates, percentages and payment terms."""

import re
from dataclasses import replace
from decimal import Decimal

from intents.request import Kind
from intents.scan.marks import Mark, Scan
from intents.tokens import is_burmese, words_of
from intents.values.amounts import find_amounts
from intents.vocabulary import burmese, english
from intents.vocabulary.numbers import CURRENCY_MARKS

_BURMESE_UNITS = {words_of(word): unit for word, unit in burmese.UNITS.items()}
_BURMESE_PERCENT = [words_of(word) for word in burmese.PERCENT]
# The "one" that ends "the visa one".
_PRONOUN = re.compile(r".*\bthe(?: \S+){1,3} one", re.IGNORECASE | re.DOTALL)
_LONGEST_TERMS = 365
_SPOKEN = (
    (re.compile(r"\ban (?P<unit>hour|hr) and a half\b", re.IGNORECASE), Decimal("1.5")),
    (
        re.compile(r"(?<!and a )(?<!and )\b(?:a )?half(?: an?)?[ -](?P<unit>hour|hr|day)\b", re.IGNORECASE),
        Decimal("0.5"),
    ),
    (re.compile(r"(?:(?<=add )|(?<=take )|(?<=by ))an (?P<unit>hour|hr)\b(?! and| of\b)", re.IGNORECASE), Decimal(1)),
    (re.compile(r"(?<!half )(?<!of )\ban (?P<unit>hour|hr)(?= of\b)", re.IGNORECASE), Decimal(1)),
)


def plain_numbers(scan: Scan, in_names: set[int]) -> list[Mark]:
    """A currency at one of the tokens `in_names` is the name's own, as in "Debtors - EUR 310"."""
    text = scan.text
    for token in (scan.tokens[at] for at in in_names if scan.words[at] in CURRENCY_MARKS):
        text = text[: token.start] + "_" * (token.end - token.start) + text[token.end :]
    return [
        scan.mark(
            Kind.AMOUNT,
            *scan.tokens_in(found.start, found.end),
            number=found.value,
            is_money=found.is_money,
            currency=found.currency,
            doubt=found.doubt,
            options=tuple(map(str, found.options)),
        )
        for found in find_amounts(text)
        if not _PRONOUN.fullmatch(scan.text, 0, found.end)
        or scan.text[found.end :].strip(" .,!?") not in ("", "please", "instead")
    ]


def spoken_hours(scan: Scan) -> list[Mark]:
    """Quantities with no number in them: "half an hour", "an hour and a half"."""
    return [
        scan.mark(
            Kind.QUANTITY, *scan.tokens_in(*match.span()), number=number, unit=english.UNITS[match["unit"].lower()]
        )
        for pattern, number in _SPOKEN
        for match in pattern.finditer(scan.text)
    ]


def measured(scan: Scan, numbers: list[Mark]) -> list[Mark]:
    """Each number, widened to its unit where it has one. None overlap."""
    marks: list[Mark] = []
    for index, number in enumerate(numbers):
        before = marks[-1] if marks else None
        if before and number.first < before.stop:
            continue
        if before and _is_per_piece(scan, before, number, marks[:-1]):
            marks[-1] = _widened(scan, number, Kind.RATE, before.first, number.stop, before.value.unit, "per")
            continue
        after = numbers[index + 1] if index + 1 < len(numbers) else None
        marks.append(
            _terms(scan, number) or _rate(scan, number, before, after) or _count(scan, number, before) or number
        )
    return marks


def _is_per_piece(scan: Scan, one: Mark, price: Mark, earlier: list[Mark]) -> bool:
    """Burmese gives a price as "four pieces, one piece 600"."""
    is_one = one.kind is Kind.QUANTITY and one.value.number == 1 and is_burmese(scan.word(one.stop - 1))
    is_counted = bool(earlier) and earlier[-1].kind is Kind.QUANTITY and earlier[-1].value.unit == one.value.unit
    return is_one and is_counted and one.stop == price.first


def _widened(scan: Scan, number: Mark, kind: Kind, first: int, stop: int, unit: str = "", cue: str = "") -> Mark:
    quote, span = scan.quote(first, stop), scan.span(first, stop)
    return Mark(first, stop, replace(number.value, kind=kind, quote=quote, span=span, unit=unit, cue=cue))


def _unit_at(scan: Scan, at: int) -> tuple[str, int] | None:
    """The unit that starts here, and where it stops."""
    if scan.word(at) in english.TIMES and scan.word(at + 1) == "-" and scan.is_inside_word(at + 1):
        # The "x" of "x-ray".
        return None
    if scan.word(at) in english.UNITS:
        return english.UNITS[scan.word(at)], at + 1
    for syllables, unit in _BURMESE_UNITS.items():
        if tuple(scan.words[at : at + len(syllables)]) == syllables:
            return unit, at + len(syllables)
    return None


def _terms(scan: Scan, number: Mark) -> Mark | None:
    """Reads "net 30", "terms 30 days" and "30 day terms"."""
    days = number.value.number
    if days is None or days > _LONGEST_TERMS or not number.value.is_whole_number:
        return None
    first = number.first - 1 - (scan.word(number.first - 1) in ("-", ":"))
    unit = number.stop + (scan.word(number.stop) == "-")
    stop = unit + 1 if scan.word(unit) in ("day", "days") else number.stop
    if scan.word(first) == "net" or (scan.word(first) == "terms" and stop > number.stop):
        return _widened(scan, number, Kind.TERMS, first, stop)
    is_due_in = scan.word(first - 1) == "due" and scan.word(first) == "in" and days % 15 == 0
    ends = scan.word(number.stop) == "" or scan.break_at(number.stop) > 1
    if (scan.word(first) == "due" and stop > number.stop) or (is_due_in and ends):
        return _widened(scan, number, Kind.TERMS, first - is_due_in, stop)
    if stop > number.stop and scan.words[stop : stop + 2] == ["to", "pay"]:
        return _widened(scan, number, Kind.TERMS, number.first, stop + 2)
    is_named_after = stop > number.stop and scan.word(stop) in ("terms", "net")
    return _widened(scan, number, Kind.TERMS, number.first, stop + 1) if is_named_after else None


def _rate(scan: Scan, number: Mark, before: Mark | None, after: Mark | None) -> Mark | None:
    first, stop = number.first, number.stop
    has_at_sign = scan.word(first - 1) == "@"
    first -= has_at_sign
    following = scan.word(stop)
    if following in english.PER and (per := _unit_at(scan, stop + 1)) and scan.word(stop + 1) not in english.TIMES:
        return _widened(scan, number, Kind.RATE, first, per[1], per[0], "per")
    if following in english.PRICED_EACH or following in burmese.PRICED_EACH or following == "per":
        return _widened(scan, number, Kind.RATE, first, stop + 1, english.UNITS.get(following, ""), "each")
    if has_at_sign:
        return _widened(scan, number, Kind.RATE, first, stop, cue="@")
    if _unit_at(scan, stop) and following not in english.TIMES:
        return None
    if before and before.kind is Kind.QUANTITY:
        if before.stop == first and scan.word(first - 1) in english.TIMES:
            return _widened(scan, number, Kind.RATE, first, stop, cue="x")
        if before.stop == first - 1 and scan.word(first - 1) in english.TIMES:
            return _widened(scan, number, Kind.RATE, first - 1, stop, cue="@")
    if following in english.TIMES and after and after.first == stop + 1:
        is_count_next = bool(_unit_at(scan, after.stop)) or (number.value.is_money and not after.value.is_money)
        if is_count_next:
            return _widened(scan, number, Kind.RATE, first, stop, cue="@")
    return None


def _count(scan: Scan, number: Mark, before: Mark | None) -> Mark | None:
    first, stop = number.first, number.stop
    if number.value.currency:
        return None
    for percent in ((scan.word(stop),) if scan.word(stop) in english.PERCENT else None, *_BURMESE_PERCENT):
        if percent and tuple(scan.words[stop : stop + len(percent)]) == percent:
            return _widened(scan, number, Kind.PERCENT, first, stop + len(percent))
    is_led = scan.word(first - 1) in english.TIMES and not (before and before.stop == first)
    unit = _unit_at(scan, stop + (scan.word(stop) == "-" and scan.is_inside_word(stop)))
    if unit and not (is_led and scan.word(stop) in english.TIMES):
        return _widened(scan, number, Kind.QUANTITY, first - is_led, unit[1], unit[0])
    return _widened(scan, number, Kind.QUANTITY, first - 1, stop) if is_led else None
