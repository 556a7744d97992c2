# Requests that the product was developed against: lists. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: seed-names-001
  tags: [lists, shorthand]
  say: inv NUNEZ & DAUGHTERS, INC. 300 consulting
  writes:
  - entity: Invoice
    party: Núñez & Daughters LLC
    due: 2026-07-15
    terms: Net 30
    email: nunez@example.com
    lines:
    - {item: Consulting, amount: 300.00, tax: NON}
- id: seed-names-002
  tags: [lists, shorthand]
  say: inv wayfarer 2,700 senior consulting
  writes:
  - entity: Invoice
    party: Wayfarer Hotels
    due: 2026-07-15
    terms: Net 30
    email: wayfarer.hq@example.com
    lines:
    - {item: Senior Consulting, amount: 2700.00, tax: NON}
- id: seed-names-003
  tags: [lists, shorthand]
  say: invoice wayfarer back bay 1 x workshop
  writes:
  - entity: Invoice
    party: Wayfarer Hotels:Back Bay
    due: 2026-07-15
    terms: Net 30
    email: wayfarer.backbay@example.com
    lines:
    - {item: 'Training:Workshop', amount: 1200.00, qty: 1, tax: NON}
- id: seed-names-004
  tags: [lists, shorthand]
  say: inv pember 425 bookkeep cleanup
  writes:
  - entity: Invoice
    party: Pemberton Dental
    due: 2026-06-15
    terms: Due on receipt
    email: pemberton@example.com
    lines:
    - {item: Bookkeeping Cleanup, amount: 425.00, tax: NON}
- id: seed-names-005
  tags: [lists, shorthand, multi-turn]
  say: ['inv halvorson 1,100 cfo advisory', Halvorsen Architects]
  writes:
  - entity: Invoice
    party: Halvorsen Architects
    due: 2026-07-15
    terms: Net 30
    email: halvorsen@example.com
    lines:
    - {item: CFO Advisory, amount: 1100.00, tax: NON}
- id: seed-names-006
  tags: [lists, shorthand]
  say: new customer Larkspur Cycles, email larkspur@example.com
  writes:
  - {entity: Customer, name: Larkspur Cycles, email: larkspur@example.com}
- id: seed-names-007
  tags: [lists, prose]
  say: Please add Tern Island Ferries as a new customer and then invoice them $900 for consulting.
  writes:
  - {entity: Customer, name: Tern Island Ferries}
  - entity: Invoice
    party: (new)
    due: 2026-07-15
    terms: Net 30
    lines:
    - {item: Consulting, amount: 900.00, tax: NON}
- id: seed-names-008
  tags: [lists, shorthand]
  say: inv studio 54 510 bookkeeping cleanup mar 20
  writes:
  - entity: Invoice
    party: Studio 54
    date: 2026-03-20
    due: 2026-04-19
    terms: Net 30
    email: studio54@example.com
    lines:
    - {item: Bookkeeping Cleanup, amount: 510.00, tax: NON}
- id: seed-names-009
  tags: [lists, shorthand, ask]
  say: sitwell invoice 2,025 senior consulting net 30
  stages_nothing: true
- id: seed-names-010
  tags: [lists, shorthand, ask]
  say: inv zephir 4200 recurring services
  stages_nothing: true
- id: seed-names-011
  tags: [lists, shorthand, ask]
  say: inv tidewater training 1500
  stages_nothing: true
- id: seed-names-012
  tags: [lists, prose, ask]
  say: Oldham Textiles is back! Invoice them 750 for consulting please
  stages_nothing: true
- id: seed-names-013
  tags: [lists, shorthand, ask]
  say: inv aug 1,600 consulting
  stages_nothing: true
- id: seed-names-014
  tags: [lists, prose, ask]
  say: Would you invoice Gobias Industries $5,000 for senior consulting?
  stages_nothing: true
- id: seed-names-016
  tags: [lists, shorthand, multi-turn]
  say: [remember stairco means Bluth Company, inv stairco 825 consulting]
  may_ask: true
  writes:
  - entity: Invoice
    party: Bluth Company
    due: 2026-07-15
    terms: Net 30
    email: ap.bluth@example.com
    lines:
    - {item: Consulting, amount: 825.00, tax: NON}
