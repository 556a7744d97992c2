# These name only the test records, so they also run with --live. Model-written and model-labelled.
company: dedicated
today: 2026-06-15
scenarios:
- id: live-01
  tags: [live, shorthand]
  say: inv quorvath 3 hrs zentic
  writes:
  - entity: Invoice
    party: Quorvath LHEVAL
    lines:
    - {item: Zentic LHEVAL, amount: 360, qty: 3}
- id: live-02
  tags: [live, shorthand]
  say: invoice brixtane 500 zentic, 2 x halquin, due 7/20 [nightly]
  writes:
  - entity: Invoice
    party: Brixtane LHEVAL
    due: 2026-07-20
    private: '[nightly]'
    lines:
    - {item: Zentic LHEVAL, amount: 500}
    - {item: Halquin LHEVAL, amount: 90}
- id: live-03
  tags: [live, shorthand]
  say: estimate quorvath 10 hrs zentic
  writes:
  - entity: Estimate
    party: Quorvath LHEVAL
    lines:
    - {item: Zentic LHEVAL, amount: 1200}
- id: live-04
  tags: [live, shorthand]
  say: sales receipt brixtane 45 halquin into tessaly
  writes:
  - entity: SalesReceipt
    party: Brixtane LHEVAL
    account: Tessaly LHEVAL
    lines:
    - {item: Halquin LHEVAL, amount: 45}
- id: live-05
  tags: [live, shorthand]
  given: [inv quorvath 240 zentic]
  say: quorvath paid 240 into tessaly
  writes:
  - entity: Payment
    party: Quorvath LHEVAL
    total: 240
    account: Tessaly LHEVAL
    lines:
    - {amount: 240}
- id: live-06
  tags: [live, shorthand]
  given: [inv quorvath 240 zentic]
  say: void quorvath's last invoice
  writes:
  - {entity: Invoice, operation: void, party: Quorvath LHEVAL}
- id: live-07
  tags: [live, shorthand]
  given: [inv quorvath 240 zentic]
  say: change quorvath's last invoice to 360
  writes:
  - entity: Invoice
    operation: update
    lines:
    - {item: Zentic LHEVAL, amount: 360}
- id: live-08
  tags: [live, shorthand]
  say: bill from pelmora 75 glimmet due 7/1
  writes:
  - entity: Bill
    party: Pelmora LHEVAL
    due: 2026-07-01
    lines:
    - {account: Glimmet LHEVAL, amount: 75}
- id: live-09
  tags: [live, shorthand]
  given: [bill from pelmora 75 glimmet]
  say: paid pelmora 75 from tessaly
  writes:
  - entity: BillPayment
    party: Pelmora LHEVAL
    total: 75
    account: Tessaly LHEVAL
    lines:
    - {amount: 75}
- id: live-10
  tags: [live, shorthand]
  say: paid pelmora 32.50 glimmet from tessaly
  writes:
  - entity: Purchase
    party: Pelmora LHEVAL
    account: Tessaly LHEVAL
    lines:
    - {account: Glimmet LHEVAL, amount: 32.50}
- id: live-11
  tags: [live, shorthand]
  say: xfer 100 from tessaly to varrow
  writes:
  - {entity: Transfer, from: Tessaly LHEVAL, to: Varrow LHEVAL, total: 100}
- id: live-12
  tags: [live, shorthand]
  say: recognize 900 dravik to ombrel over 3 months starting july
  writes:
  - entity: JournalEntry
    date: 2026-07-31
    lines:
    - {account: Dravik Deferred LHEVAL, debit: 300}
    - {account: Ombrel LHEVAL, credit: 300}
  - entity: JournalEntry
    date: 2026-08-31
    lines:
    - {account: Dravik Deferred LHEVAL, debit: 300}
    - {account: Ombrel LHEVAL, credit: 300}
  - entity: JournalEntry
    date: 2026-09-30
    lines:
    - {account: Dravik Deferred LHEVAL, debit: 300}
    - {account: Ombrel LHEVAL, credit: 300}
- id: live-13
  tags: [live, shorthand, multi-turn]
  say: [recurring invoice quorvath 120 zentic monthly starting 2036-07-01, yes]
  writes:
  - entity: RecurringTransaction
    party: Quorvath LHEVAL
    every: 1 Monthly
    start: 2036-07-01
    lines:
    - {item: Zentic LHEVAL, amount: 120}
- id: live-14
  tags: [live, shorthand, ask]
  say: inv quorvath 500
  stages_nothing: true
