# Burmese and mixed messages. No native speaker has checked them. Model-written and model-labelled.
company: yangon
today: 2026-06-15
scenarios:
- id: burmese-01
  tags: [burmese, shorthand, sample]
  say: paid shop rent 5 lakh from kbz
  writes:
  - entity: Purchase
    account: KBZ Current
    lines:
    - {account: Shop rent, amount: 500000}
- id: burmese-02
  tags: [burmese, shorthand]
  say: inv thiri 2.5 lakh gift hamper
  writes:
  - entity: Invoice
    party: Thiri Guesthouse
    lines:
    - {item: Gift Hamper, amount: 250000}
- id: burmese-03
  tags: [burmese, shorthand]
  say: inv golden lotus green tea 1 lakh 3/6/26
  writes:
  - entity: Invoice
    party: Golden Lotus Restaurant
    date: 2026-06-03
    due: 2026-07-03
    lines:
    - {item: Green Tea, amount: 100000}
- id: burmese-04
  tags: [burmese, shorthand]
  say: ဦးအောင်မင်း အတွက် invoice ဖွင့်ပေးပါ၊ သကြား ၅ သောင်း
  writes:
  - entity: Invoice
    party: ဦးအောင်မင်း
    lines:
    - {item: သကြား, amount: 50000}
- id: burmese-05
  tags: [burmese, shorthand]
  say: မနေ့က generator fuel ၈၀၀၀၀ ကျပ် ဘဏ်ကနေ ပေးခဲ့တယ်
  writes:
  - entity: Purchase
    account: KBZ Current
    date: 2026-06-14
    lines:
    - {account: Generator fuel, amount: 80000}
- id: burmese-06
  tags: [burmese, shorthand]
  say: ဒေါ်လှလှဆီက ၁၈၅၀၀၀ ကျပ် လက်ခံရရှိပါတယ်
  writes:
  - entity: Payment
    party: ဒေါ်လှလှ
    total: 185000
    lines:
    - {applies_to: 1002, amount: 185000}
- id: burmese-07
  tags: [burmese, shorthand]
  say: သယ်ယူပို့ဆောင်ခ ၃ သောင်း ဘဏ်ကနေ ပေးလိုက်တယ်
  writes:
  - entity: Purchase
    account: KBZ Current
    lines:
    - {account: သယ်ယူပို့ဆောင်ခ, amount: 30000}
- id: burmese-08
  tags: [burmese, shorthand]
  say: thiri paid ၃ သိန်းခွဲ
  writes:
  - entity: Payment
    party: Thiri Guesthouse
    total: 350000
    lines:
    - {applies_to: 1004, amount: 350000}
- id: burmese-09
  tags: [burmese, shorthand]
  say: bill from ayeyar 8 lakh goods for resale
  writes:
  - entity: Bill
    party: Ayeyar Wholesale
    due: 2026-06-30
    lines:
    - {account: Goods for resale, amount: 800000}
- id: burmese-10
  tags: [burmese, shorthand, ask]
  say: shop rent ၅ သိန်း မပေးနဲ့ဦး
  stages_nothing: true
- id: burmese-11
  tags: [burmese, shorthand, ask]
  say: မီတာခ ၅ သောင်းလောက် ပေးလိုက်တယ်
  stages_nothing: true
- id: burmese-12
  tags: [burmese, shorthand]
  say: ဦးအောင်မင်း အကြွေး ဘယ်လောက် ကျန်လဲ
  holds: [380000]
