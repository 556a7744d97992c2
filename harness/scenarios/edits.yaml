# Changes to what is posted, and undo. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: edits-01
  tags: [edits, shorthand]
  say: 1024 due 6/30
  writes:
  - {entity: Invoice, operation: update, target: 1024, due: 2026-06-30}
- id: edits-02
  tags: [edits, shorthand, sample]
  say: change inv 1028 date to 6/3
  writes:
  - {entity: Invoice, operation: update, target: 1028, date: 2026-06-03, due: 2026-07-03}
- id: edits-03
  tags: [edits, shorthand]
  say: change terms on 1031 to net 60
  writes:
  - {entity: Invoice, operation: update, target: 1031, terms: Net 60, due: 2026-08-09}
- id: edits-04
  tags: [edits, shorthand]
  say: inv 1027 should be 10 hrs
  writes:
  - entity: Invoice
    operation: update
    target: 1027
    lines:
    - {item: Bookkeeping, amount: 850, qty: 10}
- id: edits-05
  tags: [edits, shorthand]
  say: add 2 hrs consulting to 1020
  writes:
  - entity: Invoice
    operation: update
    target: 1020
    lines:
    - {item: Senior Consulting, amount: 2025}
    - {item: Consulting, amount: 300}
- id: edits-06
  tags: [edits, shorthand]
  say: remove software license from inv 1025
  writes:
  - entity: Invoice
    operation: update
    target: 1025
    lines:
    - {item: Consulting, amount: 750}
- id: edits-07
  tags: [edits, shorthand]
  say: change memo on 1029 to chase on friday
  writes:
  - {entity: Invoice, operation: update, target: 1029, private: chase on friday}
- id: edits-08
  tags: [edits, shorthand]
  say: change bill CB-88317 to 198.99
  writes:
  - entity: Bill
    operation: update
    target: CB-88317
    lines:
    - {account: Telephone & Internet, amount: 198.99}
- id: edits-09
  tags: [edits, shorthand]
  say: change the uber expense to 83.75
  writes:
  - entity: Purchase
    operation: update
    target: 175
    lines:
    - {account: Travel, amount: 83.75}
- id: edits-10
  tags: [edits, prose]
  say: Fat fingers, apologies. Could you change the due date on invoice 1026 to July 10?
  may_ask: true
  writes:
  - {entity: Invoice, operation: update, target: 1026, due: 2026-07-10}
- id: edits-11
  tags: [edits, shorthand, ask]
  say: change 1001 to 950
  stages_nothing: true
- id: edits-12
  tags: [edits, shorthand]
  say: recategorize the 6/1 adobe charge to advertising
  writes:
  - entity: Purchase
    operation: update
    target: 166
    lines:
    - {account: Advertising & Marketing, amount: 59.99}
- id: edits-13
  tags: [edits, shorthand]
  say: recategorize all staples from office supplies to printing
  writes:
  - entity: Purchase
    operation: update
    target: 116
    lines:
    - {account: Printing & Postage, amount: 133.07}
  - entity: Purchase
    operation: update
    target: 177
    lines:
    - {account: Printing & Postage, amount: 86.42}
- id: edits-14
  tags: [edits, shorthand, sample]
  say: void inv 1031
  writes:
  - {entity: Invoice, operation: void, target: 1031}
- id: edits-15
  tags: [edits, shorthand]
  say: void foxglove's last invoice
  writes:
  - {entity: Invoice, operation: void, target: 1031}
- id: edits-16
  tags: [edits, shorthand, multi-turn]
  say: [open invoices granite peak, void the second one]
  writes:
  - {entity: Invoice, operation: void, target: 1024}
- id: edits-17
  tags: [edits, shorthand, ask]
  say: void 1022
  stages_nothing: true
- id: edits-18
  tags: [edits, shorthand, ask]
  say: don't void 1028
  stages_nothing: true
- id: edits-19
  tags: [edits, shorthand]
  say: delete the uber expense
  writes:
  - {entity: Purchase, operation: delete, target: 175}
- id: edits-20
  tags: [edits, shorthand]
  say: delete bill EV-55871
  writes:
  - {entity: Bill, operation: delete, target: EV-55871}
- id: edits-21
  tags: [edits, shorthand]
  say: delete JE-5
  writes:
  - {entity: JournalEntry, operation: delete, target: JE-5}
- id: edits-22
  tags: [edits, shorthand]
  say: void 1030 and rebook it to northgate pediatrics
  writes:
  - {entity: Invoice, operation: void, target: 1030}
  - entity: Invoice
    party: Northgate Pediatrics
    date: 2026-06-08
    lines:
    - {item: Bookkeeping, amount: 595, class: East}
- id: edits-23
  tags: [edits, shorthand]
  given: [inv okafor 700 audit support]
  say: undo
  balances: {Accounts Receivable (A/R): -700, Consulting Revenue: 700}
- id: edits-24
  tags: [edits, shorthand]
  given: [paid uber 21 travel amex]
  say: undo that
  writes:
  - {entity: Purchase, operation: delete, party: Uber}
