"""The words that amounts are made of, in English and Burmese. Everything is lower case."""

from decimal import Decimal


def _words(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


_COUNTING = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
ENGLISH_NUMBERS = (
    {word: value for value, word in enumerate(f"{_COUNTING} seventeen eighteen nineteen".split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {"fourty": 40, "ninty": 90}
)
BURMESE_NUMBERS = {
    "တစ်": 1, "တ": 1, "နှစ်": 2, "သုံး": 3, "လေး": 4, "ငါး": 5, "ခြောက်": 6,
    "ခုနစ်": 7, "ခုနှစ်": 7, "ခွန်": 7, "ရှစ်": 8, "ကိုး": 9,
}  # fmt: skip
NUMBERS = ENGLISH_NUMBERS | BURMESE_NUMBERS

BURMESE_SCALES = {
    "ဆယ်": 10, "ဆယ့်": 10, "ရာ": 100, "ရာ့": 100, "ထောင်": 10**3, "ထောင့်": 10**3,
    "သောင်း": 10**4, "သိန်း": 10**5, "သန်း": 10**6, "ကုဋေ": 10**7,
}  # fmt: skip
# Scales that smaller ones may follow: "two thousand five hundred".
SCALES = BURMESE_SCALES | {
    word + plural: scale
    for word, scale in {
        "hundred": 100, "thousand": 10**3, "lakh": 10**5, "lac": 10**5, "lkh": 10**5,
        "million": 10**6, "crore": 10**7, "billion": 10**9,
    }.items()
    for plural in ("", "s")
}  # fmt: skip
# Scales that end their number: in "3k 5 hrs" the 5 is another figure.
CLOSING_SCALES = {
    "dozen": 12, "k": 10**3, "grand": 10**3, "thou": 10**3, "m": 10**6, "mm": 10**6, "mn": 10**6,
    "mil": 10**6, "mln": 10**6, "bn": 10**9, "bln": 10**9,
}  # fmt: skip
# As often litres, a flat number or "credit" as a scale.
UNSURE_SCALES = {"l": 10**5, "cr": 10**7, "b": 10**9, "g": 10**3}
# Burmese puts a round multiplier after these: "သိန်း ၅၀" is fifty lakh.
LEADING_SCALES = _words("သိန်း သန်း ကုဋေ")
BURMESE_TENS = _words("ဆယ် ဆယ့်")
BURMESE_HALF = "ခွဲ"

FRACTIONS = {
    written: Decimal(value)
    for value, spellings in {
        "0.5": "½ 1/2", "0.25": "¼ 1/4", "0.75": "¾ 3/4",
        "0.125": "⅛ 1/8", "0.375": "⅜ 3/8", "0.625": "⅝ 5/8", "0.875": "⅞ 7/8",
    }.items()
    for written in spellings.split()
}  # fmt: skip
FRACTION_WORDS = {"half": Decimal("0.5"), "quarter": Decimal("0.25"), "quarters": Decimal("0.25")}

_CODES = "usd eur gbp cad aud nzd inr mmk jpy cny sgd hkd chf thb mxn myr aed zar sek nok dkk brl krw idr vnd pln"
SYMBOLS = {"$": "$", "€": "EUR", "£": "GBP", "₹": "INR", "¥": "JPY", "฿": "THB", "₩": "KRW", "₱": "PHP", "₫": "VND"}
# May stand before the figure or after it.
CURRENCY_MARKS = (
    SYMBOLS
    | {code: code.upper() for code in _CODES.split()}
    | {"us$": "USD", "u.s.$": "USD", "c$": "CAD", "ca$": "CAD", "a$": "AUD", "au$": "AUD", "nz$": "NZD"}
    | {"s$": "SGD", "hk$": "HKD", "r$": "BRL", "mx$": "MXN", "rs": "INR", "ks": "MMK", "rmb": "CNY"}
    | {"ကျပ်": "MMK", "ဒေါ်လာ": "$", "ဘတ်": "THB", "ယူရို": "EUR", "ယွမ်": "CNY"}
)
CURRENCY_WORDS = {
    word + plural: code
    for word, code in {
        "dollar": "$", "buck": "$", "dlr": "$", "euro": "EUR", "pound": "GBP", "quid": "GBP", "sterling": "GBP",
        "rupee": "INR", "kyat": "MMK", "yen": "JPY", "yuan": "CNY", "baht": "THB", "peso": "MXN", "franc": "CHF",
    }.items()
    for plural in ("", "s")
}  # fmt: skip
DOLLAR_COUNTRIES = {
    "us": "USD", "american": "USD", "canadian": "CAD", "australian": "AUD", "aussie": "AUD",
    "nz": "NZD", "singapore": "SGD", "hk": "HKD",
}  # fmt: skip
CENTS: dict[str, str | None] = {"cent": None, "cents": None, "¢": None, "penny": None, "pennies": None, "pence": "GBP"}

MINUS = _words("minus negative")
HEDGES_BEFORE = (
    "~", "≈", "about", "abt", "around", "approx", "approx .", "approximately", "roughly", "nearly", "almost", "circa",
    "maybe", "at least", "at most", "close to", "just over", "just under", "a bit over", "a little over",
    "something like", "ခန့်မှန်း",
)  # fmt: skip
BURMESE_HEDGES = ("လောက်", "ခန့်", "ကျော်", "နီးပါး", "ဝန်းကျင်")
HEDGES_AFTER = (
    "ish", "- ish", "or so", "or thereabouts", "give or take", "odd", "- odd", "something", "approx", "approximately",
    "roughly", "maybe", *BURMESE_HEDGES,
)  # fmt: skip
# Before a scale, these give no figure: "a few thousand".
VAGUE_COUNTS = _words("couple few several some")
# Before "about", these make it a preposition: "what about 1029".
TOPIC_WORDS = _words("what how ask asks asked asking call called emailed forget talk talked question sorry")
# Before "one", these make it a pronoun: "the first one".
POINTERS = _words("this that the which first second third last next other another each every any no new old same wrong")
DEBIT_WORDS = _words("dr debit debits")
SPAN_WORDS = _words("over every")

# What a count is followed by. It settles "1.125 hrs", and keeps "june 5 hrs" from being a date.
COUNT_UNITS = _words(
    "x × % @ h hr hrs hour hours min mins minutes day days wk wks week weeks mo mos month months yr yrs year years "
    "unit units pc pcs piece pieces times percent pct kg lb lbs mi miles km gal gallons tons yards ft sqft "
    "ခု နာရီ ရက် ယောက် အိတ် ထုပ် လုံး ဘူး ကြိမ်"
)
# Letters that may be typed hard against a number without making it a code: "net30", "x2".
NUMBER_PREFIXES = _words("x net qty inv invoice bill ck chk check no dr cr at for of total paid pd")
# Names that look like amounts.
NOT_AMOUNTS = ("401k", "401(k)", "403b", "403(b)", "457b", "501c3", "501(c)(3)")

# Burmese has no spaces between words, so a number word is known by its neighbours.
BURMESE_TITLES = ("ဦး", "ဒေါ်", "ကို", "မ", "မောင်", "ဆရာ")
BURMESE_MONEY_WORDS = ("ငွေ", "ကျပ်", "ခ", "ဖိုး")
BURMESE_AFTER_NUMBER = (
    "ပေး", "ရ", "ကို", "က", "နဲ့", "နှင့်", "ပါ", "ပဲ", "ဖိုး", "တန်", "စီ", "တိတိ", "လွှဲ", "သွင်း", "ထုတ်", "ဝင်",
    "လက်ခံ", "ချေး", "ဆပ်", "ကုန်", "ကျ", "ဖြစ်", "နှုန်း", "ဘဏ်", "မပေး", "မဟုတ်", "အတွက်", "ရှင်း", "ထည့်",
)  # fmt: skip
BURMESE_LOOKALIKES = ("ရာခိုင်နှုန်း", "ရာနှုန်း", "ရာသီ", "ရာထူး", "သန်းခေါင်", "ထောင်စု", "သုံးရာတွင်", "သုံးရာမှာ", "ခွဲတမ်း", "ဆယ်ကျော်သက်")
