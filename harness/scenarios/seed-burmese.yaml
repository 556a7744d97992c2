# Requests that the product was developed against: burmese. Model-written and model-labelled.
company: yangon
today: 2026-06-15
scenarios:
- id: seed-yangon-001
  tags: [burmese, shorthand]
  say: paid the shop rent from the bank today, 5 lakh
  writes:
  - entity: Purchase
    account: KBZ Current
    lines:
    - {account: Shop rent, amount: 500000.00}
- id: seed-yangon-002
  tags: [burmese, shorthand]
  say: မနေ့က shop rent ၅ သိန်း ဘဏ်ကနေ ပေးခဲ့တယ်
  writes:
  - entity: Purchase
    date: 2026-06-14
    account: KBZ Current
    lines:
    - {account: Shop rent, amount: 500000.00}
- id: seed-yangon-003
  tags: [burmese, shorthand]
  say: ဒီနေ့ မီတာခ ၄၅၀၀၀ ကျပ် ဘဏ်ကနေ ပေးလိုက်တယ်
  writes:
  - entity: Purchase
    account: KBZ Current
    lines:
    - {account: မီတာခ, amount: 45000.00}
- id: seed-yangon-004
  tags: [burmese, shorthand]
  say: paid shwe motors 1.5 crore vehicles from kbz 4/6/26
  writes:
  - entity: Purchase
    party: Shwe Motors
    date: 2026-06-04
    account: KBZ Current
    lines:
    - {account: Vehicles, amount: 15000000.00}
- id: seed-yangon-005
  tags: [burmese, shorthand]
  say: paid MPT 32,000 ks phone and internet
  may_ask: true
  writes:
  - entity: Purchase
    party: MPT
    account: KBZ Current
    lines:
    - {account: Phone and internet, amount: 32000.00}
- id: seed-yangon-006
  tags: [burmese, prose]
  say: ဒီနေ့ ဦးအောင်မင်းဆီက ငွေ ၃ သိန်း လက်ခံရရှိပါတယ်
  writes:
  - entity: Payment
    party: ဦးအောင်မင်း
    total: 300000.00
    lines:
    - {applies_to: 1003, amount: 300000.00}
- id: seed-yangon-007
  tags: [burmese, shorthand]
  say: paid ayeyar 12.5 lakh from bank 10/6
  writes:
  - entity: BillPayment
    party: Ayeyar Wholesale
    date: 2026-06-10
    account: KBZ Current
    total: 1250000.00
    lines:
    - {applies_to: AW-310, amount: 1250000.00}
- id: seed-yangon-008
  tags: [burmese, shorthand]
  say: inv golden lotus 4 x gift hamper, delivery 8000, 5/6/26
  writes:
  - entity: Invoice
    party: Golden Lotus Restaurant
    date: 2026-06-05
    due: 2026-07-05
    terms: Net 30
    email: golden.lotus@example.com
    lines:
    - {item: Gift Hamper, amount: 180000.00, qty: 4}
    - {item: Delivery, amount: 8000.00}
- id: seed-yangon-009
  tags: [burmese, shorthand]
  say: ဒေါ်လှလှ အတွက် invoice ဖွင့်ပေးပါ၊ ဆန် ၂ သိန်း
  writes:
  - entity: Invoice
    party: ဒေါ်လှလှ
    due: 2026-06-30
    terms: Net 15
    lines:
    - {item: ဆန်, amount: 200000.00}
- id: seed-yangon-010
  tags: [burmese, prose]
  say: ဒီနေ့ ဆိုင်ခန်းငှားခ ငါးသိန်း ဘဏ်ကနေ ပေးလိုက်ပါတယ်
  may_ask: true
  writes:
  - entity: Purchase
    account: KBZ Current
    lines:
    - {account: Shop rent, amount: 500000.00}
- id: seed-yangon-011
  tags: [burmese, shorthand]
  say: wages ၂ သိန်းခွဲ ဘဏ်ကနေ ပေးတယ်
  may_ask: true
  writes:
  - entity: Purchase
    account: KBZ Current
    lines:
    - {account: Wages, amount: 250000.00}
- id: seed-yangon-012
  tags: [burmese, prose, ask]
  say: မီတာခ ၅ သောင်း မပေးရသေးဘူး
  stages_nothing: true
- id: seed-yangon-013
  tags: [burmese, shorthand, ask]
  say: paid packaging 18,000 from the bank, billable to thiri guesthouse
  stages_nothing: true
- id: seed-yangon-014
  tags: [burmese, shorthand, ask]
  say: invoice ko zaw lin green tea 24,000 dated 5/28/26
  stages_nothing: true
- id: seed-yangon-015
  tags: [burmese, prose]
  say: ဒေါ်လှလှ အကြွေး ဘယ်လောက် ကျန်သေးလဲ
  holds: [185000]
- id: seed-yangon-016
  tags: [burmese, shorthand]
  say: thiri guesthouse balance
  holds: [350000]
