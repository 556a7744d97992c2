# Requests that the product was developed against: edits. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: seed-edit-001
  tags: [edits, shorthand]
  say: change 1031 due date to 7/31
  writes:
  - {entity: Invoice, operation: update, target: 1031, due: 2026-07-31}
- id: seed-edit-002
  tags: [edits, shorthand]
  say: change inv 1031 to 1,580 not 1,480
  writes:
  - entity: Invoice
    operation: update
    target: 1031
    lines:
    - {item: Non-Recurring Services, amount: 1580.00, tax: NON, class: East}
- id: seed-edit-003
  tags: [edits, shorthand]
  say: add late fee $35 to invoice 1030
  writes:
  - entity: Invoice
    operation: update
    target: 1030
    lines:
    - {item: Bookkeeping, amount: 595.00, qty: 7, tax: NON, class: East}
    - {item: Late Fee, amount: 35.00, tax: NON}
- id: seed-edit-004
  tags: [edits, shorthand]
  say: '1026: remove the reimbursable travel line'
  writes:
  - entity: Invoice
    operation: update
    target: 1026
    lines:
    - {item: CFO Advisory, amount: 1650.00, qty: 6, tax: NON, class: East}
- id: seed-edit-005
  tags: [edits, shorthand]
  say: inv 1025 change consulting to 6 hrs
  writes:
  - entity: Invoice
    operation: update
    target: 1025
    lines:
    - {item: Consulting, amount: 900.00, qty: 6, tax: NON, class: West}
    - {item: Software License, amount: 147.00, qty: 3, tax: TAX, class: West}
- id: seed-edit-006
  tags: [edits, shorthand]
  say: VOID 1028
  writes:
  - {entity: Invoice, operation: void, target: 1028}
- id: seed-edit-007
  tags: [edits, shorthand]
  say: update bluth email to lucille.ap@example.com
  writes:
  - {entity: Customer, operation: update, target: Bluth Company, email: lucille.ap@example.com}
- id: seed-edit-008
  tags: [edits, shorthand]
  say: change the 6/9 staples expense to 96.42
  writes:
  - entity: Purchase
    operation: update
    target: 177
    lines:
    - {account: Office Supplies, amount: 96.42, class: Admin}
- id: seed-edit-009
  tags: [edits, shorthand, multi-turn]
  say: ['inv lindqvist design 525 consulting 6/12 [trade]', make it 600]
  writes:
  - entity: Invoice
    party: Lindqvist Design
    date: 2026-06-12
    private: '[trade]'
    due: 2026-07-12
    terms: Net 30
    email: lindqvist@example.com
    lines:
    - {item: Consulting, amount: 600.00, tax: NON}
- id: seed-edit-010
  tags: [edits, shorthand, multi-turn]
  say: [inv granite peak 6 hrs bookkeeping, make it 8 hrs, net 15]
  writes:
  - entity: Invoice
    party: Granite Peak Fitness
    due: 2026-06-30
    terms: Net 15
    email: granitepeak@example.com
    lines:
    - {item: Bookkeeping, amount: 680.00, qty: 8, tax: NON}
- id: seed-edit-011
  tags: [edits, shorthand, multi-turn]
  say: ['inv okafor 875 audit support 6/2 [rush]', inv studio 54 300 webinar]
  writes:
  - entity: Invoice
    party: Studio 54
    due: 2026-07-15
    terms: Net 30
    email: studio54@example.com
    lines:
    - {item: 'Training:Webinar', amount: 300.00, tax: NON}
- id: seed-edit-012
  tags: [edits, prose]
  say: I put the wrong date on invoice 1027, could you change it to May 31?
  writes:
  - {entity: Invoice, operation: update, target: 1027, date: 2026-05-31}
- id: seed-edit-013
  tags: [edits, prose]
  say: The Amazon charge from 5/7 is sitting in the wrong account, please recategorize it to Computer Equipment
  writes:
  - entity: Purchase
    operation: update
    target: 139
    lines:
    - {account: Computer Equipment, amount: 142.18, class: Admin}
- id: seed-edit-014
  tags: [edits, prose, multi-turn]
  say: [invoice sitwell enterprises 2250 senior consulting, 'oh hang on, they asked for it to be due July 20']
  writes:
  - entity: Invoice
    party: Sitwell Enterprises
    due: 2026-07-20
    email: sitwell.enterprises@example.com
    lines:
    - {item: Senior Consulting, amount: 2250.00, tax: NON}
- id: seed-edit-015
  tags: [edits, shorthand]
  say: ironwood's last invoice - memo chase Dev about the keg count
  may_ask: true
  writes:
  - {entity: Invoice, operation: update, target: 1027, private: chase Dev about the keg count, not_visible: keg}
- id: seed-edit-016
  tags: [edits, shorthand, ask]
  say: void inv 1010
  stages_nothing: true
- id: seed-edit-017
  tags: [edits, shorthand, ask]
  say: change 1022 amount to $1,000
  stages_nothing: true
- id: seed-edit-018
  tags: [edits, shorthand, ask]
  say: redate 1001 to 1/2/26
  stages_nothing: true
- id: seed-edit-019
  tags: [edits, prose, ask]
  say: Quill & Ink want it in their old budget, so change the date on invoice 1008 to December 30, 2025
  stages_nothing: true
- id: seed-edit-020
  tags: [edits, prose, ask]
  say: Tidewater's check from May 12 was really $890, can you fix that payment?
  stages_nothing: true
