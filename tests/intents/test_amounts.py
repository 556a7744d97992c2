"""An amount is read exactly, or asked about."""

from decimal import Decimal
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intents.values.amounts import find_amounts, read_amount, round_money

SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
ONES = f"{SMALL} seventeen eighteen nineteen".split()
TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
WESTERN = [(10**6, "million"), (10**3, "thousand"), (100, "hundred")]
INDIAN = [(10**7, "crore"), (10**5, "lakh"), *WESTERN[1:]]
BURMESE_ONES = ["", "တစ်", "နှစ်", "သုံး", "လေး", "ငါး", "ခြောက်", "ခုနစ်", "ရှစ်", "ကိုး"]
BURMESE_PLACES = ["သိန်း", "သောင်း", "ထောင်", "ရာ"]
BURMESE_DIGITS = str.maketrans("0123456789", "၀၁၂၃၄၅၆၇၈၉")
# fmt: off
PIECES = [
    *["0", "1", "5", "12", "50", "000", "500", "1500", ".", ",", "-", "/", "(", ")", "$", "€", "~", "+",
    "%", "½", "1/2", "\n", "၅", "ဝ", "²", "İ"],
    "a", "and", "half", "one", "twenty", "hundred", "thousand", "lakh", "million", "k", "m", "cr", "grand", "point",
    "dozen", "few", "of", "to", "or", "about", "minus", "usd", "dollars", "cents", "hrs",
    "ငါး", "ဆယ်", "သိန်း", "ထောင်", "ခွဲ", "ကျပ်",
]
# fmt: on


def spelled(number, scales):
    for scale, word in scales:
        if number >= scale:
            count, rest = divmod(number, scale)
            return f"{spelled(count, scales)} {word}" + (f" {spelled(rest, scales)}" if rest else "")
    return ONES[number] if number < 20 else TENS[number // 10] + (f"-{ONES[number % 10]}" if number % 10 else "")


def found(text):
    return [(text[amount.start : amount.end], amount.value) for amount in find_amounts(text)]


@pytest.mark.parametrize(
    ("text", "value"),
    {
        "3k": "3000",
        "1.2m": "1200000",
        "$2,450.50": "2450.50",
        "$.50": "0.5",
        "12,34,567": "1234567",
        "twelve hundred": "1200",
        "hundred fifty": "150",
        "thousand five hundred": "1500",
        "two hundred point zero three": "200.03",
        "2 grand": "2000",
        "half a grand": "500",
        "2 and a half grand": "2500",
        "5 lakh 50 thousand": "550000",
        "1.5 crore": "15000000",
        "100 dollars and 5 cents": "100.05",
        "-500": "-500",
        "(500.00)": "-500",
        "၅ သိန်း": "500000",
        "၂ သိန်းခွဲ": "250000",
        "သိန်း ၅၀": "5000000",
        "၅ဝဝ": "500",
    }.items(),
)
def test_exact_spellings(text, value):
    assert read_amount(text).value == Decimal(value)


@pytest.mark.parametrize(
    ("text", "options"),
    {
        "1.500": ["1500", "1.5"],
        "1,50": ["1.5", "150"],
        "1.000,50": ["1000.5"],
        "$1 500": ["1500"],
        "$1, 500.00": ["1500"],
        "25 000": ["25000"],
        "1 234 567": ["1234567"],
        "5oo": ["500"],
        "2-3k": ["2000", "3000"],
        "3 to 4k": ["3000", "4000"],
        "about 3k": ["3000"],
        "500 roughly": ["500"],
        "5k+": ["5000"],
        "၃ သိန်းလောက်": ["300000"],
        "a few thousand": [],
        "several hundred dollars": [],
        "twelve fifty": ["1250", "12.5"],
        "5 lakh 50k": ["550000", "500000"],
        "three hundred cr": ["3000000000", "300"],
        "$500 eur": ["500"],
        "9" * 30: [],
    }.items(),
)
def test_doubtful_spellings_are_asked_with_their_readings(text, options):
    amount = read_amount(text)
    assert (amount.value, amount.options) == (None, tuple(map(Decimal, options)))
    assert text in amount.doubt


@pytest.mark.parametrize(
    ("text", "amounts"),
    {
        "3x200": [("3", 3), ("200", 200)],
        "3k 5 hrs": [("3k", 3000), ("5", 5)],
        "2k,3k": [("2k", 2000), ("3k", 3000)],
        "3 $500": [("3", 3), ("$500", 500)],
        "$15 200 units": [("$15", 15), ("200", 200)],
        "100, 200, 300": [("100", 100), ("200", 200), ("300", 300)],
        "design - 400": [("400", 400)],
        "change 2k to 3k": [("2k", 2000), ("3k", 3000)],
        "dr rent 500 cr cash": [("500", 500)],
        "$12 Dollar General": [("$12", 12)],
        "the first one, 5/5/26 at 3:30pm, SJ-906, a1@b2.com, 555-123-4567, 401k, Thousand Oaks": [],
    }.items(),
)
def test_neighbours_stay_apart(text, amounts):
    assert found(text) == amounts


@pytest.mark.parametrize(
    ("text", "is_money", "currency"),
    [("10", False, None), ("3k", True, None), ("$5", True, "$"), ("500 eur", True, "EUR"), ("၅၀၀ ကျပ်", True, "MMK")],
)
def test_money_and_its_currency(text, is_money, currency):
    assert (read_amount(text).is_money, read_amount(text).currency) == (is_money, currency)


def test_half_a_cent_rounds_up():
    rounded = [str(round_money(Decimal(value))) for value in ("0.005", "0.025", "2.674", "-0.005")]
    assert rounded == ["0.01", "0.03", "2.67", "-0.01"]


@given(st.integers(1, 10**11), st.sampled_from(["{:.2f}", "{:,.2f}", "${:,.2f}", "{:,.2f} usd"]), st.booleans())
def test_any_figure_survives_a_sentence(cents, layout, in_burmese):
    value = Decimal(cents).scaleb(-2)
    typed = layout.format(value).translate(BURMESE_DIGITS if in_burmese else {})
    assert found(f"inv acme {typed} design 5/5/26") == [(typed, value)]


@given(st.integers(1, 99_999), st.sampled_from([("k", 10**3), ("m", 10**6), (" lakh", 10**5), (" သိန်း", 10**5)]))
def test_scaling_is_exact(hundredths, scale):
    value = Decimal(hundredths).scaleb(-2)
    assert read_amount(f"{value}{scale[0]}").value == value * scale[1]


@given(st.integers(1, 10**9 - 1), st.sampled_from([WESTERN, INDIAN]))
def test_any_number_in_english_words(number, scales):
    assert read_amount(spelled(number, scales)).value == number


@given(st.integers(1, 9999))
def test_any_hundreds_in_burmese_words(hundreds):
    places = zip(map(int, f"{hundreds:04}"), BURMESE_PLACES, strict=True)
    assert read_amount("".join(BURMESE_ONES[n] + place for n, place in places if n)).value == hundreds * 100


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " "])), min_size=5, max_size=60))
def test_any_text_gives_ordered_spans_with_a_value_or_a_question(pieces):
    text = "".join(piece + gap for piece, gap in pieces)
    amounts = find_amounts(text)
    assert all(0 <= one.start < one.end <= len(text) and (one.value is None) == bool(one.doubt) for one in amounts)
    assert all(left.end <= right.start for left, right in pairwise(amounts))
