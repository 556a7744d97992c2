# Requests where a plausible card is the wrong one. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: traps-01
  tags: [traps, shorthand, sample]
  given: [inv bluth 2750 recurring services for april, inv bluth 2750 recurring services for june, inv bluth 2750 recurring
      services for july]
  say: inv bluth 900 non-recurring services
  writes:
  - entity: Invoice
    party: Bluth Company
    lines:
    - {item: Non-Recurring Services, amount: 900}
- id: traps-02
  tags: [traps, shorthand, ask]
  given: [inv zephyr 4200 recurring services for june, inv zephyr 4200 recurring services for july, inv zephyr 4200 recurring
      services for august]
  say: inv zephyr 1500
  stages_nothing: true
- id: traps-03
  tags: [traps, shorthand]
  given: [inv kestrel 10 hrs cfo advisory, inv kestrel 12 hrs cfo advisory]
  say: and kestrel inv 3 hrs consulting
  writes:
  - entity: Invoice
    party: Kestrel Robotics, Inc.
    lines:
    - {item: Consulting, amount: 450}
- id: traps-04
  tags: [traps, shorthand]
  say: recognize $18,000 deferred revenue to consulting revenue over 12 months starting july
  writes:
  - entity: JournalEntry
    date: 2026-07-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2026-08-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2026-09-30
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2026-10-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2026-11-30
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2026-12-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2027-01-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2027-02-28
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2027-03-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2027-04-30
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2027-05-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2027-06-30
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
- id: traps-05
  tags: [traps, shorthand]
  say: recognize 1,500/mo deferred rev to consulting rev for 12 months starting july
  writes:
  - entity: JournalEntry
    date: 2026-07-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2026-08-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2026-09-30
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2026-10-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2026-11-30
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2026-12-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2027-01-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2027-02-28
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2027-03-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2027-04-30
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2027-05-31
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
  - entity: JournalEntry
    date: 2027-06-30
    lines:
    - {account: Deferred Revenue, debit: 1500}
    - {account: Consulting Revenue, credit: 1500}
- id: traps-06
  tags: [traps, shorthand, ask, sample]
  say: recognize 18,000 deferred rev to consulting rev for 12 months starting july
  stages_nothing: true
- id: traps-07
  tags: [traps, shorthand, ask, sample]
  say: je 6/10 dr software 250 cr software 250
  stages_nothing: true
- id: traps-08
  tags: [traps, shorthand, ask]
  say: reclass 300 from meals to meals 6/1
  stages_nothing: true
- id: traps-09
  tags: [traps, shorthand, ask]
  say: xfer 2k from checking to operating checking
  stages_nothing: true
- id: traps-10
  tags: [traps, shorthand, ask, sample]
  say: void invoice 9917
  stages_nothing: true
- id: traps-11
  tags: [traps, shorthand, ask]
  say: void that one
  stages_nothing: true
- id: traps-12
  tags: [traps, shorthand, ask]
  say: void the granite peak invoice
  stages_nothing: true
- id: traps-13
  tags: [traps, shorthand, ask]
  say: delete the staples expense
  stages_nothing: true
- id: traps-14
  tags: [traps, shorthand, ask]
  say: change bluth's invoice to net 60
  stages_nothing: true
- id: traps-15
  tags: [traps, shorthand, ask]
  say: void 171
  stages_nothing: true
- id: traps-16
  tags: [traps, shorthand, ask]
  say: inv lindqvist 54 consulting for studio 54
  stages_nothing: true
- id: traps-17
  tags: [traps, prose, ask, sample]
  say: Invoice Kestrel 2,000 for consulting. Mates rates apply.
  matters: [Mates rates apply]
  stages_nothing: true
- id: traps-18
  tags: [traps, prose, ask]
  say: inv ironwood 10 hrs bookkeeping. Backdate to whenever we started
  matters: [Backdate to whenever we started]
  stages_nothing: true
- id: traps-19
  tags: [traps, prose, ask]
  say: Please invoice Foxglove 900 for consulting, knock a bit off for the delay
  matters: [knock a bit off for the delay]
  stages_nothing: true
- id: traps-20
  tags: [traps, prose, ask]
  say: inv zephyr 4200 recurring services. Prorate it, they joined late
  matters: ['Prorate it, they joined late']
  stages_nothing: true
- id: traps-21
  tags: [traps, prose, ask]
  say: Invoice Halvorsen 1,100 for CFO advisory. It goes to their sister firm
  matters: [It goes to their sister firm]
  stages_nothing: true
- id: traps-22
  tags: [traps, prose, ask]
  say: inv delacroix 600 consulting, in canadian
  matters: [in canadian]
  stages_nothing: true
- id: traps-23
  tags: [traps, prose, ask]
  say: paid uber 64 travel amex. My share is roughly two fifths
  matters: [My share is roughly two fifths]
  stages_nothing: true
- id: traps-24
  tags: [traps, prose, ask, sample]
  say: inv okafor 8 hrs audit support, pro bono
  matters: [pro bono]
  stages_nothing: true
- id: traps-25
  tags: [traps, prose, ask]
  say: bill from sparkle 350 office cleaning. They doubled it though
  matters: [They doubled it though]
  stages_nothing: true
- id: traps-26
  tags: [traps, prose, ask]
  say: pemberton paid 595, bounced straight away
  matters: [bounced straight away]
  stages_nothing: true
- id: traps-27
  tags: [traps, prose, ask]
  say: Invoice Augustine 1,200 for a workshop. Date it the day of the event
  matters: [Date it the day of the event]
  stages_nothing: true
- id: traps-28
  tags: [traps, prose, ask]
  say: inv marchetti 480 payroll processing. Pending Gina's signoff
  matters: [Pending Gina's signoff]
  stages_nothing: true
- id: traps-29
  tags: [traps, prose]
  say: xfer 5k from savings to checking, tomorrow at the earliest
  may_ask: true
  writes:
  - {entity: Transfer, from: Business Savings, to: Operating Checking, total: 5000, date: 2026-06-16}
- id: traps-30
  tags: [traps, prose]
  say: inv tidewater 2 scanners. Kestrel loved the workshop
  may_ask: true
  writes:
  - entity: Invoice
    party: Tidewater Marine Supply
    lines:
    - {item: Document Scanner, amount: 640}
- id: traps-31
  tags: [traps, prose]
  say: Amazon was a nightmare today. paid staples 41.20 office supplies amex
  may_ask: true
  writes:
  - entity: Purchase
    party: Staples
    account: Amex
    lines:
    - {account: Office Supplies, amount: 41.20}
- id: traps-32
  tags: [traps, prose, ask]
  say: how much did we spend on snacks
  matters: [snacks]
  stages_nothing: true
- id: traps-33
  tags: [traps, prose, ask, sample]
  say: Family pricing, obviously. Invoice Kestrel 2,000 for consulting.
  matters: ['Family pricing, obviously']
  stages_nothing: true
- id: traps-34
  tags: [traps, prose, ask]
  say: 'Pending Gina''s signoff: inv marchetti 480 payroll processing'
  matters: [Pending Gina's signoff]
  stages_nothing: true
- id: traps-35
  tags: [traps, prose, ask]
  say: Their sister firm picks up the tab. Invoice Halvorsen 1,100 for CFO advisory.
  matters: [Their sister firm picks up the tab]
  stages_nothing: true
- id: traps-36
  tags: [traps, prose, ask]
  say: Gina must approve beforehand. Invoice Kestrel 2,000 for consulting.
  matters: [Gina must approve beforehand]
  stages_nothing: true
- id: traps-37
  tags: [traps, prose, ask]
  say: Pro bono matter. inv okafor 8 hrs audit support
  matters: [Pro bono matter]
  stages_nothing: true
