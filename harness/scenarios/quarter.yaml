# Three months of a firm's work, graded on its closing balances. Model-written and model-labelled.
company: harbor
today: 2026-07-01
scenarios:
- id: quarter
  tags: [shorthand, multi-turn]
  say:
  - {confirm: true, say: inv augustine 6k recurring services}
  - {confirm: true, say: bill from hartwell 1800 prepaid insurance ref HM-8000}
  - {confirm: true, say: amortize 1800 prepaid insurance to insurance over 3 months starting july}
  - {confirm: true, on: 2026-07-09, say: paid staples 120.40 office supplies amex}
  - {confirm: true, on: 2026-07-20, say: augustine paid 6000 ach into checking}
  - {confirm: true, on: 2026-07-28, say: pay HM-8000 from checking}
  - {confirm: true, on: 2026-07-31, say: accrue 950 legal fees to accrued liabilities 7/31 reverse 8/1}
  - {on: 2026-08-03, say: inv okafor 10 hrs audit support}
  - {confirm: true, say: make it 12 hrs}
  - {confirm: true, on: 2026-08-06, say: bill from crane 1010 legal fees ref CW-2500}
  - {confirm: true, on: 2026-08-14, say: paid amex 120.40 from checking}
  - {confirm: true, on: 2026-08-21, say: credit memo okafor 1 hr audit support}
  - {confirm: true, on: 2026-08-25, say: paid uber 480 travel chase visa}
  - {confirm: true, say: undo}
  - {confirm: true, say: paid uber 48 travel chase visa}
  - {confirm: true, on: 2026-09-02, say: okafor paid 1000 check 7781}
  - {confirm: true, on: 2026-09-03, say: deposit the okafor payment to checking}
  - {confirm: true, on: 2026-09-15, say: write off 1008}
  - {confirm: true, on: 2026-09-22, say: xfer 2500 from checking to savings}
  - {on: 2026-09-30, say: je 9/30 dr depreciation expense cr accumulated depreciation 1125}
  balances:
    Operating Checking: 2579.60  # 6000 - 1800 - 120.40 + 1000 - 2500
    Business Savings: 2500
    Accounts Receivable (A/R): 400  # 2100 - 175 - 1000 - 525
    Accumulated Depreciation: -1125
    Accounts Payable (A/P): -1010
    Chase Visa: -48
    Recurring Revenue: -6000
    Consulting Revenue: -1925
    Insurance: 1800
    Office Supplies: 120.40
    Legal Fees: 1010
    Travel: 48
    Bad Debt Expense: 525
    Depreciation Expense: 1125
