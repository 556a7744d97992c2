"""Burmese words, as the English cue, verb or unit that each stands for."""


def _meaning(**words: str) -> dict[str, str]:
    return {word: english.replace("_", " ") for english, listed in words.items() for word in listed.split()}


WORDS = _meaning(
    invoice="ဘောက်ချာ ဘောင်ချာ ငွေတောင်းခံလွှာ အင်ဗွိုက် အကြွေးရောင်း",
    estimate="ခန့်မှန်းစာရင်း ဈေးနှုန်းတင်ပြလွှာ",
    bill="ဘေလ် ဘီလ် အကြွေးဝယ်",
    paid="ပေး ပေးချေ ပေးသွင်း ငွေပေး ငွေချေ ရှင်း ဆပ် ဆောင်",
    spent="သုံးစွဲ ကုန်ကျ",
    bought="ဝယ် ဝယ်ယူ",
    received="လက်ခံ လက်ခံရရှိ ရရှိ ငွေရ ငွေဝင် ရတယ် ရပြီ ရခဲ့ ရပါတယ်",
    transfer="လွှဲ ငွေလွှဲ လွှဲပြောင်း",
    sold="ရောင်း ရောင်းရ လက်ငင်းရောင်း",
    refund="ပြန်အမ်း ငွေပြန်အမ်း",
    void="ပယ်ဖျက်",
    delete="ဖျက်",
    change="ပြင် ပြောင်း",
    balance="လက်ကျန် လက်ကျန်ငွေ အကြွေး ကြွေးကျန် အကြွေးကျန်",
    how_much="ဘယ်လောက်",
    left="ကျန်",
    show="ပြ ပြပေး",
    profit_and_loss="အရှုံးအမြတ် အမြတ်အရှုံး",
    bank="ဘဏ်",
    cash="ငွေသား",
    memo="မှတ်ချက်",
    total="စုစုပေါင်း",
    discount="လျှော့ဈေး လျှော့စျေး",
    due="နောက်ဆုံးထား",
    also="ပြီးတော့ နောက်ပြီး နှင့်",
    please="ကျေးဇူးပြုပြီး ကျေးဇူးပြု၍ ပေးပါ ပေးပါဦး ဖွင့်ပေး ထုတ်ပေး လုပ်ပေး မှတ်ပေး ရေးပေး သွင်းပေး စာရင်းသွင်း",
    thanks="ကျေးဇူးပါ ကျေးဇူးတင်ပါတယ် မင်္ဂလာပါ",
    sorry="မဟုတ်ဘူး မှားလို့ ဆောရီး",
    dont="မပေး မရ မဖွင့် မလုပ် မသွင်း မလွှဲ မဝယ် မရောင်း မရှင်း မဆပ် မထုတ် မမှတ် မဟုတ် သေးဘူး ပါနဲ့",
    suppose="ရင် လျှင် မယ် မည် မလို့ အကယ်၍",
    whether="လား လဲ သလား သလဲ မလဲ",
    # Particles of tense and politeness, and words that only say that money is meant.
    just="ပါ တယ် သည် ခဲ့ လိုက် ပြီ ပြီး ထား နော် ပဲ သေး ရှိ ဦး ဖွင့် ငွေ ဖိုး တန် က ခင်ဗျာ ရှင် ရှင့် ရဲ့",
)
# These follow the word that they govern.
POSTPOSITIONS = _meaning(
    **{"from": "ကနေ မှ ဆီက ဆီကနေ ထံမှ ထဲက ထဲကနေ", "for": "အတွက်", "with": "နဲ့ ဖြင့်", "on": "မှာ တွင်"},
    to="ကို သို့ ဆီ ဆီကို ထံ ထဲ ထဲကို",
)
UNITS = _meaning(hour="နာရီ", day="ရက်", month="လ", time="ကြိမ်", measure="အိတ် ထုပ် ဘူး ပိဿာ ပုလင်း ပုံး") | {
    "ခု": "",
    "လုံး": "",
}
PRICED_EACH = ("စီ", "နှုန်း")
PERCENT = ("ရာခိုင်နှုန်း", "ရာနှုန်း")
