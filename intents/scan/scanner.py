"""Scans a message once, for every reader and fence."""

import re
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise

from intents.request import Kind
from intents.scan.corrections import apply_corrections
from intents.scan.document_numbers import document_numbers, keep_numbers_whole
from intents.scan.free_text import mark_free_text, mark_literals
from intents.scan.lexicon import Lexicon, standard
from intents.scan.marks import Company, Mark, Phrase, Scan
from intents.scan.measures import measured, plain_numbers, spoken_hours
from intents.scan.name_marks import name_marks
from intents.tokens import tokenize
from intents.values.dates import is_deadline
from intents.values.fiscal import company_dates, company_periods
from intents.vocabulary import english

_SHORT_TERMS = re.compile(r"(?<![\w/-])n/?(7|10|14|15|20|30|45|60|90)(?![\w/-])", re.IGNORECASE)
# "every month on the 1st" holds no date but "the 1st", and "12 months from 7/31" none but "7/31".
_CADENCE = re.compile(
    r"(?:\b(?:every|each|per) |/)(?:week|month|quarter|year)\b"
    r"|\b(?:months|mos|quarters|qtrs|years|yrs)(?= from (?!now|today))",
    re.IGNORECASE,
)
_ONE_STRETCH = re.compile(
    r"\b(?:over|for|across) (?P<span>an? (?:full )?(?P<unit>year|quarter|month))\b", re.IGNORECASE
)
_DUE_CUES = ("due", "payable", "valid", "expires", "expiring")
_LIST_NUMBER = re.compile(r"^[ \t]*(\d{1,2})[.)][ \t]", re.MULTILINE)


def scan_message(text: str, company: Company, lexicon: Lexicon, message: int = 0) -> Scan:
    tokens = tokenize(text)
    scan = Scan(text, message, company, tokens, [standard(token.text) for token in tokens], lexicon.reserved)
    _respell_verbs(scan, lexicon)
    _respell_documents(scan, lexicon)
    scan.phrases = lexicon.find(scan.words)
    names = [name for name in name_marks(scan, lexicon.reserved) if not _is_part_of_verb(name, scan, lexicon)]
    _mark_figures(scan, [_yielding_to_verb(name, scan, lexicon) for name in names])
    _mark_own_methods(scan)
    _mark_rates_of_exchange(scan)
    mark_literals(scan)
    mark_free_text(scan, lexicon)
    keep_numbers_whole(scan)
    _cancel_list_numbers(scan)
    apply_corrections(scan)
    return scan


def _respell_verbs(scan: Scan, lexicon: Lexicon) -> None:
    indexes = scan.company.catalog.indexes.values()
    for at, word in enumerate(scan.words):
        if scan.word(at - 1) == "mind" and word.endswith("ing"):
            scan.words[at] = lexicon.stem_of(word) or word
        record = scan.word(at + 1 + (scan.word(at + 1) in english.DOCUMENTS))
        if word == "chg" and record and scan.company.has_document(record):
            # Before anything else it may be "charge".
            scan.words[at] = "change"
        verb = lexicon.misspelt_verb(word)
        if verb and not any(index.knows(word, frozenset({word})) for index in indexes):
            scan.words[at] = verb


def _respell_documents(scan: Scan, lexicon: Lexicon) -> None:
    """An adjustment note is a credit note, and the "tax" of "tax invoice" says no more than an article."""
    for at, word in enumerate(scan.words):
        if word == "adjustment" and scan.word(at + 1) in ("note", "notes"):
            scan.words[at] = "credit"
        elif word == "tax" and scan.word(at + 1) in ("invoice", "invoices"):
            ends_phrase = any(one.first < at < one.stop for one in lexicon.find(scan.words[: at + 1]))
            if not ends_phrase and scan.word(at - 1) != "%" and not scan.company.catalog.indexes["item"].knows(word):
                exists = scan.word(at - 1) in english.DETERMINERS or scan.company.has_document(scan.word(at + 2))
                scan.words[at] = "the" if exists else "a"


def _mark_own_methods(scan: Scan) -> None:
    """A payment method in the company's list, such as BPAY, says how money was paid. Typed first, it is the verb."""
    for name in scan.of_kind(Kind.NAME):
        is_own = "method" in name.whole_in and len(name.tiers) == 1
        is_known = any((one.first, one.stop) == (name.first, name.stop) for one in scan.phrases) if is_own else True
        if not is_known and (english.CARDS | {"card", "check", "credit"}).isdisjoint(name.words):
            meanings = (english.OWN_METHOD, "paid") if name.first == 0 else (english.OWN_METHOD,)
            scan.phrases += [Phrase(name.first, name.stop, meaning) for meaning in meanings]


def _mark_rates_of_exchange(scan: Scan) -> None:
    """In "paid 3400 at 1.52", a small fraction straight after an amount is a rate."""
    for amount, rate in pairwise(scan.of_kind(Kind.AMOUNT)):
        is_small = rate.value.number is not None and rate.value.number % 1 and rate.value.number < 10
        if is_small and not rate.value.currency and scan.words[amount.stop : rate.first] == ["at"]:
            scan.phrases.append(Phrase(amount.stop, rate.first, "at rate"))


def _is_part_of_verb(name: Mark, scan: Scan, lexicon: Lexicon) -> bool:
    """The "recurring" of "recurring invoice" is no short form of an item's name."""
    return not name.whole_in and bool(name.tiers) and bool(_verbs_around(name, scan, lexicon))


def _verbs_around(name: Mark, scan: Scan, lexicon: Lexicon) -> list[Phrase]:
    verbs = (one for one in scan.phrases if one.text in lexicon.by_verb and " " in one.text)
    return [one for one in verbs if one.first <= name.first and name.stop <= one.stop]


def _yielding_to_verb(name: Mark, scan: Scan, lexicon: Lexicon) -> Mark:
    """In "stripe balance" the vendor Stripe is the weaker reading, and stands if the other is ruled out."""
    is_inside = any(one[:2] != (name.first, name.stop) for one in _verbs_around(name, scan, lexicon))
    return replace(name, is_weak=True) if is_inside and "vendor" in name.whole_in else name


def _mark_figures(scan: Scan, names: list[Mark]) -> None:
    """Dates come first, then numbers with their units. A name may overlap either only if it is a name in full."""
    in_names = {
        at for name in names if name.whole_in - {"terms"} and _is_long(name) for at in range(name.first, name.stop)
    }
    dates = _dates(scan)
    in_dates = set().union(*(_shared_tokens(day, dates) for day in dates if day.first not in in_names))
    numbers = [
        number for number in plain_numbers(scan, in_names) if in_dates.isdisjoint(range(number.first, number.stop))
    ]
    figures = measured(scan, [number for number in numbers if number.first not in in_names])
    # The unit of "15 seats" may be the item too.
    by_measure = {mark.first for mark in figures if mark.value.unit == "measure" and mark.kind is Kind.QUANTITY}
    figures += [number for number in numbers if number.first in in_names or number.first in by_measure]
    figures += [
        new for new in spoken_hours(scan) if not any(one.overlaps(new.first, new.stop) for one in (*figures, *dates))
    ]
    figures += [
        scan.mark(Kind.TERMS, phrase.first, phrase.stop, number=Decimal(0))
        for phrase in scan.phrases
        if phrase.text in english.ON_RECEIPT
    ]
    figures += [
        scan.mark(Kind.TERMS, *scan.tokens_in(*match.span()), number=Decimal(match[1]))
        for match in _SHORT_TERMS.finditer(scan.text)
    ]
    figures += [
        scan.mark(Kind.QUANTITY, *scan.tokens_in(*match.span("span")), number=Decimal(1), unit=match["unit"].lower())
        for match in _ONE_STRETCH.finditer(scan.text)
    ]
    figures += [
        scan.mark(
            Kind.TERMS, day.first - (scan.word(day.first - 1) == "pay"), day.stop, number=Decimal(day.value.days_ahead)
        )
        for day in dates
        if day.value.days_ahead and is_deadline(day.value.quote) and scan.word(day.first - 1) not in _DUE_CUES
    ]
    in_figures = {
        at for mark in figures if _is_long(mark) and mark.kind is not Kind.TERMS for at in range(mark.first, mark.stop)
    }
    taken = in_dates | in_figures
    periods = [period for period in _periods(scan) if not taken.issuperset(range(period.first, period.stop))]
    periods += _date_ranges(scan, dates)
    codes = [code for code in document_numbers(scan, figures) if in_dates.isdisjoint(range(code.first, code.stop))]
    names = [name for name in names if name.whole_in or _leaves_whole(name, taken, figures)]
    scan.phrases = [phrase for phrase in scan.phrases if phrase.first not in taken or phrase.first in in_names]
    scan.marks = [*dates, *figures, *periods, *codes, *names]


def _is_long(mark: Mark) -> bool:
    return mark.stop - mark.first > 1


def _leaves_whole(name: Mark, taken: set[int], figures: list[Mark]) -> bool:
    """Whether a partial name takes no part of a date or figure. It may take a unit: "3 boxes" of Boxes."""
    units = {mark.stop - 1 for mark in figures if mark.value.unit == "measure"}
    return (taken - units).isdisjoint(range(name.first, name.stop))


def _shared_tokens(day: Mark, dates: list[Mark]) -> set[int]:
    """The tokens that are a date on any reading: only "mar" in "20 mar 20"."""
    rivals = [other for other in dates if other.overlaps(day.first, day.stop)]
    return set(range(max(other.first for other in rivals), min(other.stop for other in rivals)))


def _dates(scan: Scan) -> list[Mark]:
    text = _CADENCE.sub(lambda unit: "_" * len(unit[0]), scan.text)
    return [
        scan.mark(
            Kind.DATE,
            *scan.tokens_in(found.start, found.end),
            day=found.value,
            days_ahead=found.days_ahead,
            is_month_end=found.is_month_end,
            doubt=found.doubt,
            options=tuple(option.isoformat() for option in found.options),
        )
        for found in company_dates(text, scan.company.today, scan.company.day_first, scan.company.first_month)
    ]


def _periods(scan: Scan) -> list[Mark]:
    return [
        scan.mark(
            Kind.PERIOD,
            *scan.tokens_in(found.start, found.end),
            day=found.first,
            last=found.last,
            unit="month" if found.is_month else "",
            doubt=found.doubt,
            options=tuple(f"{first}/{last}" for first, last in found.readings),
        )
        for found in company_periods(scan.text, scan.company.today, scan.company.first_month)
    ]


def _date_ranges(scan: Scan, dates: list[Mark]) -> list[Mark]:
    """Two dates that may be one period: "6/1-6/15", "from may 1 to may 15"."""
    ranges = []
    for start, end in pairwise(dates):
        first = start.first - (scan.word(start.first - 1) in ("from", "between"))
        joiners = ("and",) if scan.word(first) == "between" else ("-", "—", "to", "through", "until")
        is_joined = end.first == start.stop + 1 and scan.word(start.stop) in joiners
        if is_joined and start.value.day and end.value.day and start.value.day < end.value.day:
            period = scan.mark(Kind.PERIOD, first, end.stop, day=start.value.day, last=end.value.day)
            ranges.append(replace(period, is_weak=True))
    return ranges


def _cancel_list_numbers(scan: Scan) -> None:
    numbered = list(_LIST_NUMBER.finditer(scan.text))
    if len(numbered) > 1 and [int(match[1]) for match in numbered] == list(range(1, len(numbered) + 1)):
        for match in numbered:
            scan.cancel(*scan.tokens_in(*match.span()))
