# A UK company: VAT, day-first dates, currencies, a bundle. Model-written and model-labelled.
company: thames
today: 2026-06-15
scenarios:
- id: vat-01
  tags: [vat, shorthand]
  say: inv putney 5 hrs repairs 3/6
  writes:
  - entity: Invoice
    party: Putney Cruises Ltd
    date: 2026-06-03
    due: 2026-07-03
    total: 360
    lines:
    - {item: Repairs, amount: 300}
- id: vat-02
  tags: [vat, shorthand]
  say: inv eleanor whitby survey £540 inc vat
  writes:
  - entity: Invoice
    party: Eleanor Whitby
    total: 540
    lines:
    - {item: Survey}
- id: vat-03
  tags: [vat, shorthand]
  say: inv marlow 2 anchors, 4 river guidebooks
  writes:
  - entity: Invoice
    party: Marlow Rowing Club
    total: 348
    lines:
    - {item: Anchor, amount: 240}
    - {item: River Guidebook, amount: 60}
- id: vat-04
  tags: [vat, shorthand]
  say: inv seine 600 survey
  writes:
  - entity: Invoice
    party: Seine Bateaux SARL
    currency: EUR
    total: 600
    lines:
    - {item: Survey, amount: 600}
- id: vat-05
  tags: [vat, shorthand]
  say: inv putney 1 x starter kit
  writes:
  - entity: Invoice
    party: Putney Cruises Ltd
    total: 267
    lines:
    - {item: Starter Kit}
- id: vat-06
  tags: [vat, shorthand]
  say: inv putney 200 insulation location greenwich class commercial
  writes:
  - entity: Invoice
    party: Putney Cruises Ltd
    location: Greenwich
    total: 210
    lines:
    - {item: Insulation, amount: 200, class: Commercial}
- id: vat-07
  tags: [vat, shorthand]
  say: marlow paid 540 bacs into current account
  writes:
  - entity: Payment
    party: Marlow Rowing Club
    total: 540
    method: BACS
    account: Current Account
    lines:
    - {applies_to: TB-2003, amount: 540}
- id: vat-08
  tags: [vat, shorthand]
  say: convert Q-301 to invoice
  writes:
  - entity: Invoice
    party: Marlow Rowing Club
    total: 1440
    lines:
    - {item: Repairs, amount: 1200}
- id: vat-09
  tags: [vat, shorthand]
  say: apply TB-2004 to TB-2001
  writes:
  - entity: Payment
    party: Putney Cruises Ltd
    total: 0
    lines:
    - {applies_to: TB-2001, amount: 144}
    - {applies_to: TB-2004, amount: 144}
- id: vat-10
  tags: [vat, shorthand, ask]
  say: inv seine £600 survey
  stages_nothing: true
- id: vat-11
  tags: [vat, shorthand, ask]
  say: inv putney 300 repairs 6/25/26
  stages_nothing: true
