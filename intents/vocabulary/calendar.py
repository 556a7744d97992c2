"""The words that dates and periods are made of, in English and Burmese. Everything is lower case."""


def _numbered(first: int, *spellings: str) -> dict[str, int]:
    return {word: number for number, words in enumerate(spellings, first) for word in words.split()}


MONTHS = _numbered(
    1,
    "january jan janurary ဇန်နဝါရီ",
    "february feb febuary ဖေဖော်ဝါရီ",
    "march mar မတ်",
    "april apr ဧပြီ ဧပရယ်",
    "may မေ",
    "june jun ဇွန်",
    "july jul ဇူလိုင် ဂျူလိုင်",
    "august aug ဩဂုတ် သြဂုတ်",
    "september sept sep စက်တင်ဘာ",
    "october oct အောက်တိုဘာ",
    "november nov နိုဝင်ဘာ",
    "december dec ဒီဇင်ဘာ",
)
# Also names and parts of other words, so they are months only before "လ" or beside a number.
SHORT_BURMESE_MONTHS = ("မတ်", "မေ", "ဇွန်")

WEEKDAYS = _numbered(
    0,
    "monday mon တနင်္လာနေ့",
    "tuesday tues tue အင်္ဂါနေ့",
    "wednesday weds wed ဗုဒ္ဓဟူးနေ့",
    "thursday thurs thur thu ကြာသပတေးနေ့",
    "friday fri သောကြာနေ့",
    "saturday sat စနေနေ့",
    "sunday sun တနင်္ဂနွေနေ့",
)
# Also ordinary words and names, so they need a cue or a date beside them.
UNSURE_WEEKDAYS = frozenset({"mon", "wed", "thu", "sat", "sun"})

ORDINALS = _numbered(
    1,
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth",
    "twentieth",
) | {"thirtieth": 30}  # fmt: skip

# Days from today.
NEAR_DAYS = _numbered(
    -2,
    "တစ်နေ့က တနေ့က တမြန်နေ့က",
    "yesterday yesterdays yest yday ystd ystrdy yesterdy yesturday yesteday မနေ့က မနေ့ ယမန်နေ့က ယမန်နေ့ မနေ့တုန်းက",
    "today tdy 2day todays tonight ဒီနေ့ ယနေ့ ဒီကနေ့ ဒီမနက်",
    "tomorrow tmrw tmr tmw tomorow tommorow tommorrow tomoz 2moro မနက်ဖြန် မနက်ဖန် နက်ဖြန်",
    "သန်ဘက်ခါ သဘက်ခါ",
) | {"this morning": 0, "this afternoon": 0, "this evening": 0, "last night": -1}

# Steps from the current week, month, quarter or year.
STEPS = _numbered(-1, "last previous prev prior past", "this current", "next following coming upcoming")
BURMESE_STEPS = _numbered(-1, "ပြီးခဲ့တဲ့ ပြီးခဲ့သည့် လွန်ခဲ့တဲ့ အရင် ယခင်", "ဒီ ယခု", "နောက် လာမယ့် လာမည့်")
UNITS = {
    word: unit
    for unit, words in {
        "day": "day days d ရက်",
        "week": "week weeks wk wks ပတ် အပတ်",
        "fortnight": "fortnight fortnights",
        "month": "month months mo mos mth mths လ",
        "quarter": "quarter quarters qtr",
        "year": "year years yr yrs နှစ်",
    }.items()
    for word in words.split()
}
UNIT_ENDS = {"eow": "week", "eom": "month", "eoq": "quarter", "eoy": "year", "လကုန်": "month", "နှစ်ကုန်": "year"}
OTHER_YEARS = {"last year": -1, "last yr": -1, "မနှစ်က": -1, "မနှစ်": -1, "next year": 1, "next yr": 1, "နောက်နှစ်": 1}
TO_DATE = {"wtd": "week", "mtd": "month", "qtd": "quarter", "ytd": "year"}

FUTURE_CUES = ("due", "due on", "due by", "by", "until", "till")
DATE_CUES = (*FUTURE_CUES, "on", "dated", "date", "as of", "starting", "start", "since", "beginning")
# A number after one of these is not a day of the month: "net 30 june 5".
NUMBER_CUES = ("net", "x", "qty", "#", "@")
# What an ordinal counts when it is not a day.
RANKED_THINGS = (
    "invoice", "inv", "bill", "line", "item", "one", "entry", "payment", "installment", "check", "party", "floor",
    "quarter", "qtr", "half", "month", "week", "year", "time", "street", "st", "ave", "avenue", "notice", "draft",
)  # fmt: skip
FISCAL_SHORT_FORMS = {"eofy": "eoy", "fye": "eoy", "fytd": "ytd", "fy": "year"}
