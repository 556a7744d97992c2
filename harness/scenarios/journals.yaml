# Journals, schedules and recurring templates. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: journals-01
  tags: [journals, shorthand, sample]
  say: je 5/31 dr insurance 600 cr prepaid insurance 600
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Insurance, debit: 600}
    - {account: Prepaid Insurance, credit: 600}
- id: journals-02
  tags: [journals, shorthand]
  say: je 6/12 cr checking dr bank fees 35
  writes:
  - entity: JournalEntry
    date: 2026-06-12
    lines:
    - {account: Bank Fees, debit: 35}
    - {account: Operating Checking, credit: 35}
- id: journals-03
  tags: [journals, shorthand]
  say: dr 6550 cr 1310 1,000 5/31
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Software, debit: 1000}
    - {account: Prepaid Software, credit: 1000}
- id: journals-04
  tags: [journals, shorthand]
  say: 'je 6/1: dr rent 4000, dr utilities 500, cr accrued liabilities 4500'
  writes:
  - entity: JournalEntry
    date: 2026-06-01
    lines:
    - {account: Rent, debit: 4000}
    - {account: Utilities, debit: 500}
    - {account: Accrued Liabilities, credit: 4500}
- id: journals-05
  tags: [journals, shorthand]
  say: journal for may dr interest exp 131.20 cr accrued interest 131.20 memo bayline
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    private: bayline
    lines:
    - {account: Interest Expense, debit: 131.20}
    - {account: Accrued Interest, credit: 131.20}
- id: journals-06
  tags: [journals, prose]
  say: 'Almost done with the close, hooray. Please book a journal entry on May 31: debit Meals 212, credit Accrued Liabilities
    212.'
  may_ask: true
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Meals, debit: 212}
    - {account: Accrued Liabilities, credit: 212}
- id: journals-07
  tags: [journals, shorthand, multi-turn]
  say: [je dr travel 90 cr owner's contributions 90, 6/8]
  writes:
  - entity: JournalEntry
    date: 2026-06-08
    lines:
    - {account: Travel, debit: 90}
    - {account: Owner's Contributions, credit: 90}
- id: journals-08
  tags: [journals, shorthand, ask]
  say: je 6/1 dr rent 4500 cr checking 4050
  stages_nothing: true
- id: journals-09
  tags: [journals, shorthand, ask]
  say: je 6/1 dr a/r 200 cr consulting revenue 200
  stages_nothing: true
- id: journals-10
  tags: [journals, shorthand, ask]
  say: je 12/15/25 dr rent 100 cr checking 100
  stages_nothing: true
- id: journals-11
  tags: [journals, shorthand, sample]
  say: accrue 2,200 subcontractors to accrued liabilities 5/31
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Subcontractors, debit: 2200}
    - {account: Accrued Liabilities, credit: 2200}
- id: journals-12
  tags: [journals, shorthand]
  say: accrue wages 3.1k accrued payroll 5/31 reverse 6/1
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Wages, debit: 3100}
    - {account: Accrued Payroll, credit: 3100}
  - entity: JournalEntry
    date: 2026-06-01
    lines:
    - {account: Wages, credit: 3100}
    - {account: Accrued Payroll, debit: 3100}
- id: journals-13
  tags: [journals, shorthand, ask]
  say: accrue 400 utilities to accrued liabilities
  stages_nothing: true
- id: journals-14
  tags: [journals, shorthand, sample]
  say: reclass 86.42 from office supplies to printing 6/9
  writes:
  - entity: JournalEntry
    date: 2026-06-09
    lines:
    - {account: Printing & Postage, debit: 86.42}
    - {account: Office Supplies, credit: 86.42}
- id: journals-15
  tags: [journals, shorthand]
  say: reclass to meals from travel 38.75 6/5
  writes:
  - entity: JournalEntry
    date: 2026-06-05
    lines:
    - {account: Meals, debit: 38.75}
    - {account: Travel, credit: 38.75}
- id: journals-16
  tags: [journals, shorthand]
  say: reclass 2k from recurring revenue to non-recurring revenue 5/31
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Recurring Revenue, debit: 2000}
    - {account: Non-Recurring Revenue, credit: 2000}
- id: journals-17
  tags: [journals, shorthand]
  say: reverse JE-5 6/1
  writes:
  - entity: JournalEntry
    date: 2026-06-01
    lines:
    - {account: Accrued Liabilities, debit: 880}
    - {account: Subcontractors, credit: 880}
- id: journals-18
  tags: [journals, shorthand]
  say: reverse je-4 as of 6/2
  writes:
  - entity: JournalEntry
    date: 2026-06-02
    lines:
    - {account: Prepaid Insurance, debit: 3000}
    - {account: Insurance, credit: 3000}
- id: journals-19
  tags: [journals, shorthand, ask]
  say: payroll 6/15 gross 10,000 net 9,000
  stages_nothing: true
- id: journals-20
  tags: [journals, shorthand, ask]
  say: payroll gross 12,000 employer taxes 918 withholding 3,100 net 8,900
  stages_nothing: true
- id: journals-21
  tags: [journals, shorthand, sample]
  say: amortize 1k prepaid software to software over 3 months starting 6/30
  writes:
  - entity: JournalEntry
    date: 2026-06-30
    lines:
    - {account: Software, debit: 333.33}
    - {account: Prepaid Software, credit: 333.33}
  - entity: JournalEntry
    date: 2026-07-31
    lines:
    - {account: Software, debit: 333.33}
    - {account: Prepaid Software, credit: 333.33}
  - entity: JournalEntry
    date: 2026-08-31
    lines:
    - {account: Software, debit: 333.34}
    - {account: Prepaid Software, credit: 333.34}
- id: journals-22
  tags: [journals, shorthand]
  say: amortize prepaid insurance to insurance 600 per month for 4 months from 7/10
  writes:
  - entity: JournalEntry
    date: 2026-07-10
    lines:
    - {account: Insurance, debit: 600}
    - {account: Prepaid Insurance, credit: 600}
  - entity: JournalEntry
    date: 2026-08-10
    lines:
    - {account: Insurance, debit: 600}
    - {account: Prepaid Insurance, credit: 600}
  - entity: JournalEntry
    date: 2026-09-10
    lines:
    - {account: Insurance, debit: 600}
    - {account: Prepaid Insurance, credit: 600}
  - entity: JournalEntry
    date: 2026-10-10
    lines:
    - {account: Insurance, debit: 600}
    - {account: Prepaid Insurance, credit: 600}
- id: journals-23
  tags: [journals, shorthand]
  say: recognize 2,500 deferred revenue to training revenue 5/31
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Deferred Revenue, debit: 2500}
    - {account: Training Revenue, credit: 2500}
- id: journals-24
  tags: [journals, shorthand, ask]
  say: recognize 6k deferred rev to recurring rev over 6 months
  stages_nothing: true
- id: journals-25
  tags: [journals, shorthand]
  say: depreciate 4,500 depreciation expense to accumulated depreciation over 12 months starting june
  writes:
  - entity: JournalEntry
    date: 2026-06-30
    lines:
    - {account: Depreciation Expense, debit: 375}
    - {account: Accumulated Depreciation, credit: 375}
  - entity: JournalEntry
    date: 2026-07-31
    lines:
    - {account: Depreciation Expense, debit: 375}
    - {account: Accumulated Depreciation, credit: 375}
  - entity: JournalEntry
    date: 2026-08-31
    lines:
    - {account: Depreciation Expense, debit: 375}
    - {account: Accumulated Depreciation, credit: 375}
  - entity: JournalEntry
    date: 2026-09-30
    lines:
    - {account: Depreciation Expense, debit: 375}
    - {account: Accumulated Depreciation, credit: 375}
  - entity: JournalEntry
    date: 2026-10-31
    lines:
    - {account: Depreciation Expense, debit: 375}
    - {account: Accumulated Depreciation, credit: 375}
  - entity: JournalEntry
    date: 2026-11-30
    lines:
    - {account: Depreciation Expense, debit: 375}
    - {account: Accumulated Depreciation, credit: 375}
  - entity: JournalEntry
    date: 2026-12-31
    lines:
    - {account: Depreciation Expense, debit: 375}
    - {account: Accumulated Depreciation, credit: 375}
  - entity: JournalEntry
    date: 2027-01-31
    lines:
    - {account: Depreciation Expense, debit: 375}
    - {account: Accumulated Depreciation, credit: 375}
  - entity: JournalEntry
    date: 2027-02-28
    lines:
    - {account: Depreciation Expense, debit: 375}
    - {account: Accumulated Depreciation, credit: 375}
  - entity: JournalEntry
    date: 2027-03-31
    lines:
    - {account: Depreciation Expense, debit: 375}
    - {account: Accumulated Depreciation, credit: 375}
  - entity: JournalEntry
    date: 2027-04-30
    lines:
    - {account: Depreciation Expense, debit: 375}
    - {account: Accumulated Depreciation, credit: 375}
  - entity: JournalEntry
    date: 2027-05-31
    lines:
    - {account: Depreciation Expense, debit: 375}
    - {account: Accumulated Depreciation, credit: 375}
- id: journals-26
  tags: [journals, shorthand]
  say: depreciate 375 depreciation exp accumulated depreciation 5/31
  writes:
  - entity: JournalEntry
    date: 2026-05-31
    lines:
    - {account: Depreciation Expense, debit: 375}
    - {account: Accumulated Depreciation, credit: 375}
- id: journals-27
  tags: [journals, shorthand]
  say: recurring inv bluth 2750 recurring services monthly starting 7/1
  writes:
  - entity: RecurringTransaction
    party: Bluth Company
    every: 1 Monthly
    start: 2026-07-01
    day: 1
    lines:
    - {item: Recurring Services, amount: 2750}
- id: journals-28
  tags: [journals, shorthand]
  say: inv marchetti payroll processing 120 every 2 weeks starting 6/19
  writes:
  - entity: RecurringTransaction
    party: Marchetti Bakery
    every: 2 Weekly
    start: 2026-06-19
    lines:
    - {item: Payroll Processing, amount: 120}
- id: journals-29
  tags: [journals, shorthand]
  say: recurring bill sparkle 350 office cleaning monthly from 6/29, 12 times
  writes:
  - entity: RecurringTransaction
    party: Sparkle Janitorial
    every: 1 Monthly
    start: 2026-06-29
    times: 12
    lines:
    - {account: Office Cleaning, amount: 350}
- id: journals-30
  tags: [journals, shorthand]
  say: recurring expense adobe 59.99 software chase visa monthly starting 7/1
  writes:
  - entity: RecurringTransaction
    party: Adobe
    account: Chase Visa
    every: 1 Monthly
    start: 2026-07-01
    lines:
    - {account: Software, amount: 59.99}
- id: journals-31
  tags: [journals, shorthand]
  say: transfer 1k from checking to savings every month starting 7/5
  writes:
  - {entity: RecurringTransaction, from: Operating Checking, to: Business Savings, total: 1000, every: 1 Monthly, start: 2026-07-05}
- id: journals-32
  tags: [journals, shorthand]
  say: recurring je dr insurance cr prepaid insurance 600 monthly starting 7/15
  writes:
  - entity: RecurringTransaction
    every: 1 Monthly
    start: 2026-07-15
    lines:
    - {account: Insurance, debit: 600}
    - {account: Prepaid Insurance, credit: 600}
- id: journals-33
  tags: [journals, shorthand, ask]
  say: recurring bill comcast 189.99 telephone monthly
  stages_nothing: true
- id: journals-34
  tags: [journals, shorthand]
  given: [recurring inv bluth 2750 recurring services monthly starting 7/1]
  say: pause bluth's recurring invoice
  writes:
  - {entity: RecurringTransaction, operation: update, active: false}
- id: journals-35
  tags: [journals, shorthand]
  given: [recurring bill beacon 4500 rent monthly starting 7/1]
  say: change the beacon recurring bill to 4,725
  writes:
  - entity: RecurringTransaction
    operation: update
    lines:
    - {account: Rent, amount: 4725}
- id: journals-36
  tags: [journals, shorthand]
  given: [recurring bill beacon 4500 rent monthly starting 7/1]
  say: delete the beacon recurring bill
  writes:
  - {entity: RecurringTransaction, operation: delete, party: Beacon Properties}
- id: journals-37
  tags: [journals, shorthand]
  given: [recurring bill beacon 4500 rent monthly starting 7/1]
  say: list recurring transactions
  holds: [Beacon, 4500.00]
- id: journals-payroll
  tags: [journals, shorthand, multi-turn]
  say: ["payroll 6/15 gross 12,000 withholding 3,100 from checking", wages, federal withholding, "yes"]
  balances: {Wages: 12000, "Payroll Liabilities:Federal Withholding": -3100, Operating Checking: -8900}
- id: journals-payroll-short
  tags: [journals, shorthand, ask]
  say: payroll 6/15 gross 12,000 withholding 3,100 net 9,818
  stages_nothing: true
