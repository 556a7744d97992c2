"""Finds the amounts and counts in a message. Where a spelling has two sensible values, it gives neither."""

from dataclasses import dataclass, replace
from decimal import ROUND_HALF_UP, Decimal

from intents.values.figures import trimmed_span
from intents.values.number_tokens import Tokens
from intents.values.number_words import OPENERS, Number, read_number, unsure
from intents.vocabulary import numbers as words

_CENT = Decimal("0.01")
_CURRENCIES = words.CURRENCY_MARKS | words.CURRENCY_WORDS
_HEDGES_BEFORE = {tuple(hedge.split()) for hedge in words.HEDGES_BEFORE}
_HEDGES_AFTER = {tuple(hedge.split()) for hedge in words.HEDGES_AFTER}
_LONGEST_QUOTE = 40

_UNCLEAR = "“{}” can be read in more than one way. What is the exact figure?"
_RANGE = "“{}” is a range. What is the exact figure?"
_ROUGH = "“{}” is not exact. What is the exact figure?"
_SIGN = "Is “{}” negative?"
_CURRENCY = "“{}” names two currencies. Which is it?"


@dataclass(frozen=True)
class Amount:
    """A number at `text[start:end]`: an exact `value`, or a `doubt` to put to the bookkeeper with its `options`.

    `is_money` says that the spelling is that of money, not of a count. `currency` is an ISO code, or "$" for
    dollars of no stated country.
    """

    start: int
    end: int
    value: Decimal | None
    is_money: bool = False
    currency: str | None = None
    doubt: str | None = None
    options: tuple[Decimal, ...] = ()


@dataclass(frozen=True)
class _Phrase:
    """An amount being read: tokens `first` up to `stop`."""

    first: int
    stop: int
    number: Number
    currency: str | None = None
    question: str = _UNCLEAR

    @property
    def is_money(self) -> bool:
        return self.number.is_money or self.currency is not None

    def doubted(self, question: str, *values: Decimal) -> "_Phrase":
        number = unsure(self.stop, *(values or self.number.values), is_money=self.number.is_money)
        return replace(self, number=number, question=question)


def round_money(value: Decimal) -> Decimal:
    return value.quantize(_CENT, ROUND_HALF_UP)


def find_amounts(text: str) -> list[Amount]:
    """Every amount in the text, in order, each as long as it can be and none overlapping."""
    tokens = Tokens(text)
    amounts = []
    index = free = 0
    while index < len(tokens.words):
        phrase = _priced(tokens, index, free)
        if phrase is None or _is_pronoun(tokens, phrase):
            index += 1
            continue
        phrase = _hedged(tokens, _signed(tokens, _ranged(tokens, phrase), free), free)
        amounts.append(_amount(tokens, phrase))
        index = free = phrase.stop
    return amounts


def read_amount(text: str) -> Amount | None:
    """The amount, if the text is one amount and nothing else."""
    start, end = trimmed_span(text)
    return next((found for found in find_amounts(text) if found.start <= start and found.end >= end), None)


def _amount(tokens: Tokens, phrase: _Phrase) -> Amount:
    start, end = tokens[phrase.first].start, tokens[phrase.stop - 1].end
    values = tuple(dict.fromkeys(_tidy(value, phrase.number) for value in phrase.number.values))
    if phrase.number.is_sure:
        return Amount(start, end, values[0], phrase.is_money, phrase.currency)
    doubt = phrase.question.format(tokens.typed[start:end][:_LONGEST_QUOTE])
    return Amount(start, end, None, phrase.is_money, phrase.currency, doubt, values)


def _tidy(value: Decimal, number: Number) -> Decimal:
    """Drops the zeros that scaling leaves: 2.5k is 2500, not 2500.0."""
    return Decimal(int(value)) if (number.scale > 1 or not number.is_sure) and value == int(value) else value


def _is_pronoun(tokens: Tokens, phrase: _Phrase) -> bool:
    if phrase.stop != phrase.first + 1 or tokens.word(phrase.first) != "one":
        return False
    following = tokens.word(phrase.stop + (tokens.word(phrase.stop) == "-"))
    is_pointed_at = tokens.word(phrase.first - 1) in words.POINTERS and following not in words.COUNT_UNITS
    return is_pointed_at or following in ("time", "off")


def _priced(tokens: Tokens, index: int, free: int) -> _Phrase | None:
    """The number that starts at this token, with the currency on either side and its cents."""
    if not (tokens[index].is_figure or tokens.word(index) in OPENERS) or not (number := read_number(tokens, index)):
        return None
    first, named = _currency_before(tokens, index, free)
    stop, after = _currency_after(tokens, number, bool(named))
    if after and number.scale == 1 and tokens.word(stop) in words.SCALES:
        number = number.times(words.SCALES[tokens.word(stop)], stop := stop + 1)
    currencies = sorted({*named, *after}, reverse=True)
    phrase = _Phrase(first, stop, number, currencies[0] if currencies else None)
    if len(currencies) > 1 and not (currencies[1] == "$" and currencies[0].endswith(("D", "MXN"))):
        return phrase.doubted(_CURRENCY)
    if named and tokens.word(index - 1) == "-":
        phrase = _negated(phrase)
    return _with_cents(tokens, phrase) if currencies else _in_cents(tokens, phrase)


def _currency_before(tokens: Tokens, index: int, free: int) -> tuple[int, list[str]]:
    first, named = index, list[str]()
    if tokens.word(index - 1) == "-" and tokens.is_glued(index) and tokens.word(index - 2) in words.CURRENCY_MARKS:
        at = index - 2
    else:
        at = index - 1 - (tokens.word(index - 1) == "." and tokens.word(index - 2) in ("rs", "ks"))
    while at >= free and len(named) < 2 and tokens.word(at) in words.CURRENCY_MARKS:
        first = at
        named.append(words.CURRENCY_MARKS[tokens.word(at)])
        at -= 1
    if named == ["$"] and at >= free and tokens.word(at) == "us" and tokens.typed[tokens[at].start].isupper():
        return at, ["USD"]
    return first, named


def _currency_after(tokens: Tokens, number: Number, has_currency: bool) -> tuple[int, list[str]]:
    stop, named = number.stop, list[str]()
    if tokens.word(stop) in words.DOLLAR_COUNTRIES and tokens.word(stop + 1) in ("dollar", "dollars"):
        return stop + 2, [words.DOLLAR_COUNTRIES[tokens.word(stop)]]
    while len(named) < 2 and (word := tokens.word(stop)) in _CURRENCIES:
        is_weight = word.startswith("pound") and tokens.word(stop + 1) == "of"
        # In "$12 Dollar General" and "$40 Euro Cars" the word starts a name.
        is_name = has_currency and word in words.CURRENCY_WORDS and not word.endswith("s")
        if is_weight or is_name or _opens_next_figure(tokens, stop, number):
            break
        named.append(_CURRENCIES[word])
        stop += 1
    return stop, named


def _opens_next_figure(tokens: Tokens, index: int, number: Number) -> bool:
    """Whether a currency mark between two figures belongs to the second: "3 $500", but not "500 usd 3 hrs"."""
    mark = tokens.word(index)
    if mark not in words.CURRENCY_MARKS or (not mark.isascii() and mark.isalpha()) or not tokens[index + 1].is_figure:
        return False
    if tokens.is_glued(index + 1) or tokens.is_glued(index):
        return tokens.is_glued(index + 1)
    following = read_number(tokens, index + 1)
    if following is None or tokens.word(following.stop) in words.COUNT_UNITS | words.CENTS.keys():
        return False
    return not mark.isalpha() or following.value > number.value


def _is_cents_word(tokens: Tokens, index: int) -> bool:
    is_letter = tokens.word(index) == "c" and (tokens.is_glued(index) or tokens.ends_clause(index + 1))
    return is_letter or tokens.word(index) in words.CENTS


def _in_cents(tokens: Tokens, phrase: _Phrase) -> _Phrase:
    if not _is_cents_word(tokens, phrase.stop):
        return phrase
    word, typed = tokens.word(phrase.stop), phrase.number
    number = replace(typed, values=tuple(value.scaleb(-2) for value in typed.values), is_money=True)
    cents = _Phrase(phrase.first, phrase.stop + 1, number, words.CENTS.get(word))
    # People write ".27 cents" for 27 cents.
    is_unclear = word == "c" or 0 < typed.value < 1
    return cents.doubted(_UNCLEAR, number.value, typed.value) if is_unclear else cents


def _with_cents(tokens: Tokens, phrase: _Phrase) -> _Phrase:
    """Joins "3 dollars and 50 cents", and asks about "15 dollars 50"."""
    at = phrase.stop + (tokens.word(phrase.stop) == "and")
    cents = read_number(tokens, at)
    whole = phrase.number
    if not (cents and cents.is_sure and whole.is_sure) or cents.value >= 100 or whole.value % 1 or whole.value < 0:
        return phrase
    total = whole.value + cents.value.scaleb(-2)
    if _is_cents_word(tokens, cents.stop):
        return replace(phrase, stop=cents.stop + 1, number=Number(cents.stop + 1, (total,)))
    is_spoken = tokens.word(phrase.stop - 1) in words.CURRENCY_WORDS
    if is_spoken and not cents.is_money and tokens.ends_clause(cents.stop):
        return replace(phrase, stop=cents.stop).doubted(_UNCLEAR, total, whole.value)
    return phrase


def _ranged(tokens: Tokens, low: _Phrase) -> _Phrase:
    link = tokens.word(low.stop)
    is_between = link == "and" and tokens.word(low.first - 1) == "between"
    if link not in ("-", "~", "—", "to", "or") and not is_between:
        return low
    at = low.stop + 1
    high = _priced(tokens, at + (tokens.word(at) in words.CURRENCY_MARKS), at)
    if high is None:
        return low
    bottom, top = low.number.value, high.number.value
    borrows_scale = low.number.scale == 1 < high.number.scale and top / 4 <= bottom * high.number.scale < top
    if borrows_scale:
        bottom *= high.number.scale
    is_tight = tokens.is_glued(low.stop) and tokens.is_glued(at)
    is_close = bottom < top <= bottom * 3
    if link == "to":
        # "change 2k to 3k" and "line 2 to 3k" are edits.
        is_count = is_close and top <= 100 and tokens.word(high.stop) in words.COUNT_UNITS
        is_range = (borrows_scale or is_count) and tokens.word(low.first - 1) not in ("line", "from", "change")
    elif link == "or":
        is_range = borrows_scale or low.is_money or high.is_money or top < 1000
    else:
        is_range = is_tight or is_between or borrows_scale or (is_close and low.is_money and high.is_money)
    if not is_range:
        return low
    number = unsure(high.stop, bottom, top, is_money=low.is_money or high.is_money)
    return _Phrase(low.first, high.stop, number, low.currency or high.currency, _RANGE)


def _negated(phrase: _Phrase) -> _Phrase:
    return replace(phrase, number=replace(phrase.number, values=tuple(-value for value in phrase.number.values)))


def _signed(tokens: Tokens, phrase: _Phrase, free: int) -> _Phrase:
    at = phrase.first - 1
    if at < free:
        return phrase
    mark, value = tokens.word(at), phrase.number.value
    signed = replace(phrase, first=at)
    if mark in words.MINUS:
        return _negated(signed)
    if mark == "-":
        stands_free = not tokens.is_glued(at) or tokens.word(at - 1) in ("(", ":", "=", "@", ",", ";", "\n", "x")
        if stands_free and tokens.is_glued(phrase.first):
            return _negated(signed)
        if at == 0 and phrase.stop == len(tokens.words):
            return signed.doubted(_SIGN, -value, value)
    if mark == "(" and tokens.word(phrase.stop) == ")" and phrase.is_money and phrase.number.is_sure and value > 0:
        # Accountants bracket a negative and give its cents. Without them, it may only be an aside.
        bracketed = replace(signed, stop=phrase.stop + 1)
        is_alone = at == 0 and bracketed.stop == len(tokens.words)
        has_cents = value.as_tuple().exponent == -2
        return _negated(bracketed) if has_cents or is_alone else bracketed.doubted(_SIGN, value, -value)
    return phrase


def _hedged(tokens: Tokens, phrase: _Phrase, free: int) -> _Phrase:
    first, stop = phrase.first, phrase.stop
    for length in (3, 2, 1):
        at = phrase.first - length
        is_hedge = at >= free and tuple(tokens.words[at : phrase.first]) in _HEDGES_BEFORE
        if is_hedge and (phrase.is_money or tokens.word(at - 1) not in words.TOPIC_WORDS):
            first = min(first, at)
        if tuple(tokens.words[phrase.stop : phrase.stop + length]) in _HEDGES_AFTER:
            stop = max(stop, min(phrase.stop + length, len(tokens.words)))
    if tokens.word(stop) == "+" and tokens.is_glued(stop) and not _adds_something(tokens, stop + 1):
        stop += 1
    if (first, stop) == (phrase.first, phrase.stop):
        return phrase
    return replace(phrase, first=first, stop=stop).doubted(_ROUGH)


def _adds_something(tokens: Tokens, index: int) -> bool:
    """Whether the plus sign before this token is a sum, as in "400+200" and "800+ tax", and not "or more"."""
    word = tokens.word(index)
    is_term = tokens[index].is_figure or word in words.SYMBOLS or word in ("tax", "vat", "gst")
    return is_term or (tokens.is_glued(index) and word.isalpha())
