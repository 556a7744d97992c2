"""Reads one unsigned number, in figures, words or both: "2,450.50", "twelve hundred", "၂ သိန်းခွဲ"."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from intents.values.number_tokens import Tokens
from intents.vocabulary import numbers as words

_MOST_DIGITS = 15
_MOST_SCALES = 8
_HALF = Decimal("0.5")
_PLAIN = re.compile(r"[0-9]*\.?[0-9]+")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}(?:,[0-9]{3})+(?:\.[0-9]+)?|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}(?:\.[0-9]+)?")
_POINT_OR_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")
_TWO_DECIMALS = re.compile(r"[0-9]*\.[0-9]{2}")
_THOUSANDS_GROUP = re.compile(r"[0-9]{3}(\.[0-9]{2})?")
_ALL_SCALES = words.SCALES | words.CLOSING_SCALES
_CURRENCIES = words.CURRENCY_MARKS | words.CURRENCY_WORDS

# Words that can open a number.
OPENERS = frozenset(
    {*words.NUMBERS, *words.SCALES, *words.FRACTIONS, *words.VAGUE_COUNTS, "a", "half", "quarter", "point", "dozen"}
)


@dataclass(frozen=True)
class Number:
    """`stop` is the token after the number. When it is not sure, `values` are the sensible readings, if any."""

    stop: int
    values: tuple[Decimal, ...]
    is_sure: bool = True
    is_money: bool = False
    scale: int = 1

    @property
    def value(self) -> Decimal:
        return self.values[0] if self.values else Decimal(0)

    def times(self, scale: int, stop: int) -> "Number":
        values = tuple(value * scale for value in self.values)
        return Number(stop, values, self.is_sure, self.is_money or scale >= 100, scale)


def unsure(stop: int, *values: Decimal, is_money: bool = False) -> Number:
    return Number(stop, values, is_sure=False, is_money=is_money)


def read_number(tokens: Tokens, index: int) -> Number | None:
    if tokens.word(index) in words.LEADING_SCALES:
        return _scale_first(tokens, index)
    group = _group(tokens, index) or _implied_group(tokens, index)
    if group is None:
        return _vague(tokens, index)
    number = _scaled(tokens, group)
    if tokens.word(number.stop - 1) in words.BURMESE_NUMBERS and number.stop == index + 1:
        # Alone, these are also "fish", "year", "use" and "little".
        following = tokens.word(number.stop)
        return number if following in _CURRENCIES or following in words.COUNT_UNITS else None
    if tokens.word(number.stop - 1) in words.ENGLISH_NUMBERS and number.value < 100:
        return _with_spoken_digits(tokens, number)
    return number


def _vague(tokens: Tokens, index: int) -> Number | None:
    at = index + (tokens.word(index) == "a")
    scale_at = at + 1 + (tokens.word(at + 1) == "of")
    if tokens.word(at) in words.VAGUE_COUNTS and tokens.word(scale_at) in _ALL_SCALES:
        return unsure(scale_at + 1, is_money=True)
    return None


def _spaced_thousands(tokens: Tokens, index: int) -> Number | None:
    """Asks about "1 234 567" and "$1, 500". A bare "2 500" is left as a count and a price."""
    digits, stop, groups = tokens.word(index), index + 1, 0
    if not (digits.isdigit() and len(digits) <= 3):
        return None
    while groups < 4 and "." not in digits:
        at = stop + (tokens.word(stop) == ",")
        is_own_figure = tokens.word(at + 1) in words.COUNT_UNITS or tokens.word(at + 1) in _ALL_SCALES
        if is_own_figure or not _THOUSANDS_GROUP.fullmatch(tokens.word(at)):
            break
        digits, stop, groups = digits + tokens.word(at), at + 1, groups + 1
    has_zero_group = any(word.startswith("0") for word in tokens.words[index + 1 : stop])
    is_priced = tokens.word(index - 1) in words.SYMBOLS and len(tokens.word(index)) < 3
    is_one_run = groups > 1 and len(tokens.word(index)) < 3 and "," not in tokens.words[index:stop]
    return unsure(stop, Decimal(digits)) if groups and (has_zero_group or is_priced or is_one_run) else None


def _figure(tokens: Tokens, index: int) -> Number:
    text, stop = tokens.word(index), index + 1
    if len(text) > _MOST_DIGITS + 6 or sum(map(str.isdigit, text)) > _MOST_DIGITS:
        return unsure(stop)
    digits = Decimal(re.sub(r"[.,']", "", text))
    following = tokens.word(stop)
    if _GROUPED.fullmatch(text):
        return Number(stop, (Decimal(text.replace(",", "")),), is_money=True)
    if not _PLAIN.fullmatch(text):
        decimals = len(re.split(r"[.,']", text)[-1])
        return unsure(stop, *([digits.scaleb(-decimals)] if decimals < 3 else []), *_as_typed_whole(text, digits))
    if _POINT_OR_THOUSANDS.fullmatch(text):
        is_settled = following in words.COUNT_UNITS or _ALL_SCALES.get(following, 0) > 1000
        if not is_settled:
            return unsure(stop, digits, Decimal(text))
    if spaced := _spaced_thousands(tokens, index):
        return spaced
    if tokens.is_glued(stop) and set(following) == {"o"}:
        return unsure(stop + 1, Decimal(text + "0" * min(len(following), 6)))
    return Number(stop, (Decimal(text),), is_money=bool(_TWO_DECIMALS.fullmatch(text)))


def _as_typed_whole(text: str, digits: Decimal) -> list[Decimal]:
    """The figure with its marks taken as misplaced thousands separators, unless it plainly has cents."""
    has_cents = "." in text and re.search(r"[.,][0-9]{1,2}$", text)
    return [] if has_cents else [digits]


def _small_words(tokens: Tokens, index: int) -> Number | None:
    """Zero to ninety-nine."""
    value = words.NUMBERS.get(tokens.word(index))
    if value is None:
        return None
    stop = index + 1
    ones_at = stop + (tokens.word(stop) == "-")
    if value >= 20 and 0 < (ones := words.ENGLISH_NUMBERS.get(tokens.word(ones_at), 0)) < 10:
        value, stop = value + ones, ones_at + 1
    return Number(stop, (Decimal(value),))


def _group(tokens: Tokens, index: int) -> Number | None:
    """A number without scale words, with any fraction or spoken decimals."""
    word = tokens.word(index)
    if word in words.FRACTIONS:
        return Number(index + 1, (words.FRACTIONS[word],))
    whole = _figure(tokens, index) if tokens[index].is_figure else _small_words(tokens, index)
    if whole is None or not whole.is_sure or "." in word:
        return whole
    return _with_decimals(tokens, whole) or _with_fraction(tokens, whole) or whole


def _implied_group(tokens: Tokens, index: int) -> Number | None:
    """What multiplies a scale when no number does: "a grand", "half a million", "hundred bucks"."""
    word, following = tokens.word(index), tokens.word(index + 1)
    if word == "point":
        decimals = _with_decimals(tokens, Number(index, (Decimal(0),)))
        return decimals and unsure(decimals.stop, decimals.value, Decimal(str(decimals.value)[2:] or 0))
    if word in words.BURMESE_TENS or word == "dozen":
        return Number(index, (Decimal(1),))
    goes_on = following in words.ENGLISH_NUMBERS or (following == "and" and tokens.word(index + 2) in words.NUMBERS)
    if word in ("hundred", "thousand") and (goes_on or following in words.SCALES or following in _CURRENCIES):
        return Number(index, (Decimal(1),))
    stop = index + 1
    if word == "a" and following in words.FRACTION_WORDS:
        word, stop = following, stop + 1
    if word in words.FRACTION_WORDS:
        stop += tokens.word(stop) == "of"
        stop += tokens.word(stop) == "a"
    elif word != "a":
        return None
    scale = tokens.word(stop)
    is_scale = scale in words.SCALES or scale in ("dozen", "mil") or (scale == "grand" and _is_a_grand(tokens, stop))
    if is_scale or (word == "a" and scale in ("dollar", "buck")):
        return Number(stop, (words.FRACTION_WORDS.get(word, Decimal(1)),))
    return None


def _is_a_grand(tokens: Tokens, index: int) -> bool:
    return tokens.word(index + 1) not in ("total", "opening", "piano")


def _with_decimals(tokens: Tokens, whole: Number) -> Number | None:
    if tokens.word(whole.stop) != "point":
        return None
    digits, stop = "", whole.stop + 1
    if tokens[stop].is_figure and tokens.word(stop).isdigit():
        digits, stop = tokens.word(stop)[:6], stop + 1
    else:
        while len(digits) < 6 and (part := _small_words(tokens, stop)):
            digits, stop = digits + str(part.value), part.stop
    return Number(stop, (whole.value + Decimal(f"0.{digits}"),)) if digits else None


def _with_fraction(tokens: Tokens, whole: Number) -> Number | None:
    at = whole.stop + (tokens.word(whole.stop) in ("-", "and", "&") and not tokens.is_glued(whole.stop + 2))
    if (fraction := words.FRACTIONS.get(tokens.word(at))) is not None:
        is_whole_text = at + 1 == len(tokens.words) <= 3
        if "/" not in tokens.word(at) or tokens.word(at + 1) in words.COUNT_UNITS or is_whole_text:
            return Number(at + 1, (whole.value + fraction,))
        # "uber 12 1/2" is as likely twelve on the second of January.
        return unsure(at + 1, whole.value + fraction, whole.value) if whole.value < 20 else None
    spoken = _spoken_fraction(tokens, whole.stop)
    return spoken and Number(spoken.stop, (whole.value + spoken.value,))


def _spoken_fraction(tokens: Tokens, index: int) -> Number | None:
    if tokens.word(index) == words.BURMESE_HALF:
        return Number(index + 1, (_HALF,))
    if tokens.word(index) not in ("and", "&"):
        return None
    count = {"a": 1, "one": 1, "three": 3}.get(tokens.word(index + 1))
    fraction = words.FRACTION_WORDS.get(tokens.word(index + 2))
    return Number(index + 3, (count * fraction,)) if count and fraction else None


def _scaled(tokens: Tokens, group: Number) -> Number:
    if tokens.word(group.stop) not in words.SCALES:
        return _with_closing_scale(tokens, group)
    scale = words.SCALES[tokens.word(group.stop)]
    if not group.is_sure:
        return group.times(scale, group.stop + 1)
    if group.value >= 10_000 or (group.value >= 1000 and tokens.word(group.stop) in words.BURMESE_SCALES):
        # The scale word is more likely the start of a name.
        return unsure(group.stop + 1, group.value, group.value * scale, is_money=True)
    total = _with_scale_words(tokens, group)
    if not total.is_sure:
        return total
    total = _with_decimals(tokens, total) or total
    return _with_closing_scale(tokens, total) if total.value < 1000 else total


def _with_scale_words(tokens: Tokens, group: Number) -> Number:
    """Adds up "two thousand three hundred and one": a larger scale multiplies the smaller parts before it."""
    parts: list[tuple[Decimal, int]] = []
    pending, at, stop = group.value, group.stop, group.stop
    for _ in range(_MOST_SCALES):
        scale = _ALL_SCALES[tokens.word(at)]
        smaller = [value for value, own in parts if own < scale]
        larger = [(value, own) for value, own in parts if own >= scale]
        value = (sum(smaller) + pending) * scale
        if larger and value >= larger[-1][1]:
            break
        parts, stop = [*larger, (value, scale)], at + 1
        total = Number(stop, (sum((value for value, _ in parts), Decimal(0)),), True, parts[0][1] >= 1000, scale)
        if tokens.word(at) in words.CLOSING_SCALES:
            break
        if (fraction := _spoken_fraction(tokens, stop)) and tokens.word(fraction.stop) not in words.SCALES:
            return replace(total, stop=fraction.stop, values=(total.value + fraction.value * scale,))
        if tokens.word(stop) in words.SCALES or tokens.word(stop) in ("k", "grand"):
            if _ALL_SCALES[tokens.word(stop)] <= scale:
                return unsure(stop + 1)
            pending, at = Decimal(0), stop
            continue
        start = stop + (tokens.word(stop) == "and")
        rest = _group(tokens, start) or _implied_group(tokens, start)
        if rest is None or not rest.is_sure or rest.value >= scale:
            break
        if tokens.word(rest.stop) not in words.SCALES:
            return _with_remainder(tokens, total, start, rest)
        pending, at = rest.value, rest.stop
    return total if total.value < 10**_MOST_DIGITS else unsure(stop)


def _with_remainder(tokens: Tokens, total: Number, start: int, rest: Number) -> Number:
    """Decides whether the small number after the last scale belongs to it."""
    joined = replace(total, stop=rest.stop, values=(total.value + rest.value,), scale=1)
    is_count = tokens.word(rest.stop) in words.COUNT_UNITS
    if total.scale == 10:
        return joined
    if tokens.word(total.stop - 1) in words.BURMESE_SCALES and rest.value < 10 and not is_count:
        # Speech drops the last scale: "one ten-thousand five" is 15,000.
        return unsure(rest.stop, total.value + rest.value * total.scale / 10, joined.value, is_money=True)
    if tokens[start].is_figure:
        closing = words.CLOSING_SCALES.get(tokens.word(rest.stop))
        if closing and rest.value * closing < total.scale:
            return unsure(rest.stop + 1, total.value + rest.value * closing, total.value, is_money=True)
        is_separate = is_count or closing
        return total if is_separate else unsure(rest.stop, joined.value, total.value, is_money=total.is_money)
    if tokens.word(rest.stop) in words.CENTS:
        return total
    if is_count and (start > total.stop or total.value >= 1000):
        return unsure(rest.stop, joined.value, total.value)
    if tokens.word(rest.stop) in ("k", "grand"):
        return joined.times(1000, rest.stop + 1)
    return joined


def _with_closing_scale(tokens: Tokens, group: Number) -> Number:
    at = group.stop
    word, is_glued, stop = tokens.word(at), tokens.is_glued(at), at + 1
    scale = words.CLOSING_SCALES.get(word) or words.UNSURE_SCALES.get(word)
    starts_name = not is_glued and tokens.is_glued(stop) and tokens.word(stop) in ("&", "-", "/") and len(word) == 1
    if scale is None or (starts_name and not tokens[stop + 1].is_figure and tokens.word(stop + 1) != "ish"):
        return group
    scaled = group.times(scale, stop)
    either = unsure(stop, *scaled.values, *group.values, is_money=True)
    is_priced = tokens.word(at - 2) in words.CURRENCY_MARKS
    is_last = tokens.ends_clause(stop)
    has_decimals = group.value % 1 != 0
    match word:
        case "cr":
            return either if not tokens.has_debit and (is_last or group.value < 100) else group
        case "b" if is_glued and (is_priced or has_decimals):
            return scaled
        case "b" | "l" | "g":
            return either if is_glued or is_last else group
        case "m" if tokens.word(at - 2) in words.SPAN_WORDS and not has_decimals:
            return group
        case "m" if not is_glued:
            return either if is_last or has_decimals else group
        case "mm" if not (is_priced or tokens.typed[tokens[at].start].isupper()):
            return either
        case "grand" if group.value >= 100 and tokens.word(stop) == "total":
            return group
        case "k" if group.value >= 1000:
            # K is also the sign of the kyat, the kina and the kwacha.
            return either
        case "grand" | "k" | "mil" | "mn" if not is_glued and group.value >= 100 and not is_last:
            return either
    if (fraction := _spoken_fraction(tokens, stop)) and scaled.is_sure:
        return replace(scaled, stop=fraction.stop, values=(scaled.value + fraction.value * scale,))
    return scaled


def _scale_first(tokens: Tokens, index: int) -> Number | None:
    group = _group(tokens, index + 1) or _implied_group(tokens, index + 1)
    if group is None:
        return None
    count = _scaled(tokens, group)
    scaled = count.times(words.SCALES[tokens.word(index)], count.stop)
    if count.is_sure and 10 <= count.value <= 1000:
        return scaled
    return unsure(count.stop, *scaled.values, *count.values, is_money=True)


def _with_spoken_digits(tokens: Tokens, number: Number) -> Number:
    """Asks about "twelve fifty", which is 1,250 or 12.50."""
    at = number.stop + (tokens.word(number.stop) in ("-", "oh"))
    rest = _small_words(tokens, at)
    if rest is None:
        return number
    hundreds = number.value * 100 + rest.value
    return _with_closing_scale(tokens, unsure(rest.stop, hundreds, hundreds.scaleb(-2)))
