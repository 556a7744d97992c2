# Requests that the product was developed against: journals. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: seed-journal-001
  tags: [journals, shorthand]
  say: je 5/31 dr depreciation exp cr accumulated depreciation 375
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Depreciation Expense, debit: 375.00}
    - {account: Accumulated Depreciation, credit: 375.00}
- id: seed-journal-002
  tags: [journals, shorthand]
  say: 'JE 6/12: Dr 6110 $92.35 / Cr 1090 $92.35'
  writes:
  - entity: JournalEntry
    date: 2026-06-12
    lines:
    - {account: Stripe Fees, debit: 92.35}
    - {account: Stripe Clearing, credit: 92.35}
- id: seed-journal-003
  tags: [journals, shorthand]
  say: 'journal 6/12/26

    dr wages 11,800

    dr payroll taxes 902.70

    cr federal withholding 3,221.40

    cr state withholding 590

    cr checking 8,891.30'
  writes:
  - entity: JournalEntry
    date: 2026-06-12
    lines:
    - {account: Wages, debit: 11800.00}
    - {account: Payroll Taxes, debit: 902.70}
    - {account: 'Payroll Liabilities:Federal Withholding', credit: 3221.40}
    - {account: 'Payroll Liabilities:State Withholding', credit: 590.00}
    - {account: Operating Checking, credit: 8891.30}
- id: seed-journal-004
  tags: [journals, shorthand]
  say: credit prepaid insurance debit insurance 600, 6/30, memo Hartwell policy
  writes:
  - entity: JournalEntry
    date: 2026-06-30
    private: Hartwell policy
    lines:
    - {account: Insurance, debit: 600.00}
    - {account: Prepaid Insurance, credit: 600.00}
- id: seed-journal-005
  tags: [journals, shorthand]
  say: accrue 1,850 legal fees to accrued liabilities 5/31, reverse 6/1
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Legal Fees, debit: 1850.00}
    - {account: Accrued Liabilities, credit: 1850.00}
  - entity: JournalEntry
    date: 2026-06-01
    lines:
    - {account: Legal Fees, credit: 1850.00}
    - {account: Accrued Liabilities, debit: 1850.00}
- id: seed-journal-006
  tags: [journals, shorthand]
  say: accrue interest expense 128.50 accrued interest for may
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Interest Expense, debit: 128.50}
    - {account: Accrued Interest, credit: 128.50}
- id: seed-journal-007
  tags: [journals, shorthand]
  say: reclass 240 from office supplies to software end of last month
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Software, debit: 240.00}
    - {account: Office Supplies, credit: 240.00}
- id: seed-journal-008
  tags: [journals, shorthand]
  say: 4/30 reclass $1,500 from consulting rev to training rev
  writes:
  - entity: JournalEntry
    date: 2026-04-30
    lines:
    - {account: Consulting Revenue, debit: 1500.00}
    - {account: Training Revenue, credit: 1500.00}
- id: seed-journal-009
  tags: [journals, shorthand]
  say: recognize 4k deferred rev to recurring rev 5/31
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Deferred Revenue, debit: 4000.00}
    - {account: Recurring Revenue, credit: 4000.00}
- id: seed-journal-010
  tags: [journals, shorthand]
  say: je 6/1 dr rent 900 class west, cr rent 900 class admin
  writes:
  - entity: JournalEntry
    date: 2026-06-01
    lines:
    - {account: Rent, debit: 900.00, class: West}
    - {account: Rent, credit: 900.00, class: Admin}
- id: seed-journal-011
  tags: [journals, shorthand]
  say: je 6/10 dr bad debt exp 75 cr a/r 75 customer quill & ink
  writes:
  - entity: JournalEntry
    date: 2026-06-10
    lines:
    - {account: Bad Debt Expense, debit: 75.00}
    - {account: Accounts Receivable (A/R), credit: 75.00, party: Quill & Ink Press}
- id: seed-journal-012
  tags: [journals, shorthand, multi-turn]
  say: ['je dr software cr prepaid software $1,000', 5/31]
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Software, debit: 1000.00}
    - {account: Prepaid Software, credit: 1000.00}
- id: seed-journal-013
  tags: [journals, prose]
  say: For the May close, please accrue $4,300 of wages to Accrued Payroll on May 31 and reverse it on June 1.
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Wages, debit: 4300.00}
    - {account: Accrued Payroll, credit: 4300.00}
  - entity: JournalEntry
    date: 2026-06-01
    lines:
    - {account: Wages, credit: 4300.00}
    - {account: Accrued Payroll, debit: 4300.00}
- id: seed-journal-014
  tags: [journals, prose]
  say: Could you book a journal entry dated June 8 that debits Computer Equipment and credits Owner's Contributions for
    $1,899? Thank you
  writes:
  - entity: JournalEntry
    date: 2026-06-08
    lines:
    - {account: Computer Equipment, debit: 1899.00}
    - {account: Owner's Contributions, credit: 1899.00}
- id: seed-journal-015
  tags: [journals, prose]
  say: 'That 412.60 sitting in Airfare was personal, it really belongs in Owner''s Draw. Journal it as of 5/31: debit
    the draw, credit airfare.'
  may_ask: true
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Owner's Draw, debit: 412.60}
    - {account: 'Travel:Airfare', credit: 412.60}
- id: seed-journal-016
  tags: [journals, shorthand, ask]
  say: je 5/31 dr legal fees 1,240.00 cr accrued liabilities 1,204.00
  stages_nothing: true
- id: seed-journal-017
  tags: [journals, shorthand, ask]
  say: je 6/5 dr 6500 $450 cr rent $450
  stages_nothing: true
- id: seed-journal-018
  tags: [journals, shorthand, ask]
  say: dr meals 64 cr owners contributions 64
  stages_nothing: true
- id: seed-journal-019
  tags: [journals, shorthand, ask]
  say: accrue 700 utilities to accrued liabilities eom
  stages_nothing: true
- id: seed-journal-020
  tags: [journals, shorthand, ask]
  say: je 5/31 dr subcontractors 480 cr a/p 480
  stages_nothing: true
- id: seed-journal-021
  tags: [journals, shorthand, ask]
  say: je 5/31 stripe clearing, stripe fees, 58.20
  stages_nothing: true
- id: seed-journal-022
  tags: [journals, prose, ask]
  say: would you mind reclassing $350 from Meals over to Consulting Revenue as of May 31
  stages_nothing: true
- id: seed-journal-023
  tags: [journals, prose, ask]
  say: 'The CPA wants an adjusting entry at December 31, 2025: debit Depreciation Expense 750, credit Accumulated Depreciation
    750.'
  stages_nothing: true
- id: seed-schedule-001
  tags: [journals, shorthand]
  say: recognize 18k deferred revenue to recurring revenue over 12 months starting 7/31
  writes:
  - entity: JournalEntry
    date: 2026-07-31
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Recurring Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2026-08-31
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Recurring Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2026-09-30
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Recurring Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2026-10-31
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Recurring Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2026-11-30
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Recurring Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2026-12-31
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Recurring Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2027-01-31
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Recurring Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2027-02-28
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Recurring Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2027-03-31
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Recurring Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2027-04-30
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Recurring Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2027-05-31
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Recurring Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2027-06-30
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Recurring Revenue, credit: 1500.00}
- id: seed-schedule-002
  tags: [journals, shorthand]
  say: amortize $2,000 prepaid software to software over 3 months starting july
  writes:
  - entity: JournalEntry
    date: 2026-07-31
    lines:
    - {account: Software, debit: 666.66}
    - {account: Prepaid Software, credit: 666.66}
  - entity: JournalEntry
    date: 2026-08-31
    lines:
    - {account: Software, debit: 666.66}
    - {account: Prepaid Software, credit: 666.66}
  - entity: JournalEntry
    date: 2026-09-30
    lines:
    - {account: Software, debit: 666.68}
    - {account: Prepaid Software, credit: 666.68}
- id: seed-schedule-003
  tags: [journals, shorthand]
  say: amortize prepaid insurance to insurance 600/mo for 7 months starting 6/30
  writes:
  - entity: JournalEntry
    date: 2026-06-30
    lines:
    - {account: Insurance, debit: 600.00}
    - {account: Prepaid Insurance, credit: 600.00}
  - entity: JournalEntry
    date: 2026-07-31
    lines:
    - {account: Insurance, debit: 600.00}
    - {account: Prepaid Insurance, credit: 600.00}
  - entity: JournalEntry
    date: 2026-08-31
    lines:
    - {account: Insurance, debit: 600.00}
    - {account: Prepaid Insurance, credit: 600.00}
  - entity: JournalEntry
    date: 2026-09-30
    lines:
    - {account: Insurance, debit: 600.00}
    - {account: Prepaid Insurance, credit: 600.00}
  - entity: JournalEntry
    date: 2026-10-31
    lines:
    - {account: Insurance, debit: 600.00}
    - {account: Prepaid Insurance, credit: 600.00}
  - entity: JournalEntry
    date: 2026-11-30
    lines:
    - {account: Insurance, debit: 600.00}
    - {account: Prepaid Insurance, credit: 600.00}
  - entity: JournalEntry
    date: 2026-12-31
    lines:
    - {account: Insurance, debit: 600.00}
    - {account: Prepaid Insurance, credit: 600.00}
- id: seed-schedule-004
  tags: [journals, shorthand]
  say: dr deferred rev cr consulting rev 1,500 per month for 6 months, start 7/15
  writes:
  - entity: JournalEntry
    date: 2026-07-15
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Consulting Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2026-08-15
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Consulting Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2026-09-15
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Consulting Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2026-10-15
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Consulting Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2026-11-15
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Consulting Revenue, credit: 1500.00}
  - entity: JournalEntry
    date: 2026-12-15
    lines:
    - {account: Deferred Revenue, debit: 1500.00}
    - {account: Consulting Revenue, credit: 1500.00}
- id: seed-schedule-005
  tags: [journals, shorthand]
  say: starting 2/28/26 recognize 10,000 total over 6 mos, deferred revenue to training revenue
  writes:
  - entity: JournalEntry
    date: 2026-02-28
    lines:
    - {account: Deferred Revenue, debit: 1666.66}
    - {account: Training Revenue, credit: 1666.66}
  - entity: JournalEntry
    date: 2026-03-31
    lines:
    - {account: Deferred Revenue, debit: 1666.66}
    - {account: Training Revenue, credit: 1666.66}
  - entity: JournalEntry
    date: 2026-04-30
    lines:
    - {account: Deferred Revenue, debit: 1666.66}
    - {account: Training Revenue, credit: 1666.66}
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Deferred Revenue, debit: 1666.66}
    - {account: Training Revenue, credit: 1666.66}
  - entity: JournalEntry
    date: 2026-06-30
    lines:
    - {account: Deferred Revenue, debit: 1666.66}
    - {account: Training Revenue, credit: 1666.66}
  - entity: JournalEntry
    date: 2026-07-31
    lines:
    - {account: Deferred Revenue, debit: 1666.70}
    - {account: Training Revenue, credit: 1666.70}
- id: seed-schedule-006
  tags: [journals, shorthand]
  say: recurring invoice zephyr 4,350 recurring services monthly starting 7/1
  writes:
  - entity: RecurringTransaction
    party: Zephyr Logistics
    every: 1 Monthly
    start: 2026-07-01
    day: 1
    lines:
    - {item: Recurring Services, amount: 4350.00, tax: NON}
- id: seed-schedule-007
  tags: [journals, shorthand]
  say: granite peak recurring inv, 10 hrs bookkeeping, every month from 7/20, 6 times
  writes:
  - entity: RecurringTransaction
    party: Granite Peak Fitness
    every: 1 Monthly
    start: 2026-07-20
    day: 20
    times: 6
    lines:
    - {item: Bookkeeping, amount: 850.00, qty: 10, tax: NON}
- id: seed-schedule-008
  tags: [journals, prose]
  say: Please amortize a total of $5,000 from Prepaid Software to Software over 9 months, with the first entry on August
    10.
  writes:
  - entity: JournalEntry
    date: 2026-08-10
    lines:
    - {account: Software, debit: 555.55}
    - {account: Prepaid Software, credit: 555.55}
  - entity: JournalEntry
    date: 2026-09-10
    lines:
    - {account: Software, debit: 555.55}
    - {account: Prepaid Software, credit: 555.55}
  - entity: JournalEntry
    date: 2026-10-10
    lines:
    - {account: Software, debit: 555.55}
    - {account: Prepaid Software, credit: 555.55}
  - entity: JournalEntry
    date: 2026-11-10
    lines:
    - {account: Software, debit: 555.55}
    - {account: Prepaid Software, credit: 555.55}
  - entity: JournalEntry
    date: 2026-12-10
    lines:
    - {account: Software, debit: 555.55}
    - {account: Prepaid Software, credit: 555.55}
  - entity: JournalEntry
    date: 2027-01-10
    lines:
    - {account: Software, debit: 555.55}
    - {account: Prepaid Software, credit: 555.55}
  - entity: JournalEntry
    date: 2027-02-10
    lines:
    - {account: Software, debit: 555.55}
    - {account: Prepaid Software, credit: 555.55}
  - entity: JournalEntry
    date: 2027-03-10
    lines:
    - {account: Software, debit: 555.55}
    - {account: Prepaid Software, credit: 555.55}
  - entity: JournalEntry
    date: 2027-04-10
    lines:
    - {account: Software, debit: 555.60}
    - {account: Prepaid Software, credit: 555.60}
- id: seed-schedule-009
  tags: [journals, prose]
  say: Can you set up a recurring bill from Beacon Properties for $4,650 of rent, every month starting September 1?
  writes:
  - entity: RecurringTransaction
    party: Beacon Properties
    every: 1 Monthly
    start: 2026-09-01
    day: 1
    lines:
    - {account: Rent, amount: 4650.00}
- id: seed-schedule-010
  tags: [journals, prose]
  say: Kestrel is moving to quarterly billing. Set them up with a recurring invoice for 9,000 of CFO advisory every quarter,
    first one on July 1
  may_ask: true
  writes:
  - entity: RecurringTransaction
    party: Kestrel Robotics, Inc.
    every: 3 Monthly
    start: 2026-07-01
    day: 1
    lines:
    - {item: CFO Advisory, amount: 9000.00, tax: NON}
- id: seed-schedule-011
  tags: [journals, shorthand, ask]
  say: amortize prepaid software to software 1,200, 12 months, start 7/31
  stages_nothing: true
- id: seed-schedule-012
  tags: [journals, prose, ask]
  say: Let's recognize deferred revenue into consulting revenue. The figure is $2,400, it runs six months and it starts
    on July 31.
  stages_nothing: true
- id: seed-schedule-013
  tags: [journals, shorthand, ask]
  say: monthly recurring inv okafor 1750 audit support
  stages_nothing: true
- id: seed-schedule-014
  tags: [journals, shorthand, ask]
  say: recognize 3,600 prepaid insurance to consulting revenue over 6 months starting july
  stages_nothing: true
- id: seed-schedule-015
  tags: [journals, prose, ask]
  say: We should spread $9,000 of deferred revenue into recurring revenue over six months, can you set that up
  stages_nothing: true
