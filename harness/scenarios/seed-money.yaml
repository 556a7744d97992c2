# Requests that the product was developed against: money. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: seed-money-001
  tags: [money, shorthand]
  say: pemberton paid 595
  writes:
  - entity: Payment
    party: Pemberton Dental
    total: 595.00
    lines:
    - {applies_to: 1030, amount: 595.00}
- id: seed-money-002
  tags: [money, shorthand]
  say: 'rcvd 500 from foxglove check #3318 6/12'
  writes:
  - entity: Payment
    party: Foxglove Florists
    date: 2026-06-12
    number: 3318
    total: 500.00
    lines:
    - {applies_to: 1031, amount: 500.00}
- id: seed-money-003
  tags: [money, shorthand]
  say: bluth paid 1,250 yesterday
  writes:
  - entity: Payment
    party: Bluth Company
    date: 2026-06-14
    total: 1250.00
    lines:
    - {applies_to: 1010, amount: 1250.00}
- id: seed-money-004
  tags: [money, shorthand]
  say: received 1,912.50 ach from ironwood into checking
  writes:
  - entity: Payment
    party: Ironwood Brewing
    account: Operating Checking
    total: 1912.50
    lines:
    - {applies_to: 1015, amount: 1147.50}
    - {applies_to: 1027, amount: 765.00}
- id: seed-money-005
  tags: [money, shorthand]
  say: mark 1029 paid
  writes:
  - entity: Payment
    party: Kestrel Robotics, Inc.
    total: 3850.00
    lines:
    - {applies_to: 1029, amount: 3850.00}
- id: seed-money-006
  tags: [money, shorthand]
  say: pmt from bluth $3,425 for 1016 and 1028, to savings
  writes:
  - entity: Payment
    party: Bluth Company
    account: Business Savings
    total: 3425.00
    lines:
    - {applies_to: 1016, amount: 2750.00}
    - {applies_to: 1028, amount: 675.00}
- id: seed-money-007
  tags: [money, shorthand]
  say: Wayfarer paid 2400 by check
  writes:
  - entity: Payment
    total: 2400.00
    lines:
    - {applies_to: 1023, amount: 2400.00}
- id: seed-money-008
  tags: [money, shorthand, multi-turn]
  say: [granite peak paid 850, 1013]
  writes:
  - entity: Payment
    party: Granite Peak Fitness
    total: 850.00
    lines:
    - {applies_to: 1013, amount: 850.00}
- id: seed-money-009
  tags: [money, shorthand]
  say: deposit cafe ole and nunez payments to checking
  writes:
  - entity: Deposit
    account: Operating Checking
    lines:
    - {applies_to: 178, amount: 510.00}
    - {applies_to: 180, amount: 950.00}
- id: seed-money-010
  tags: [money, shorthand]
  say: bill from sparkle 350 office cleaning 6/12 ref SJ-906 due 6/26
  writes:
  - entity: Bill
    party: Sparkle Janitorial
    date: 2026-06-12
    due: 2026-06-26
    number: SJ-906
    lines:
    - {account: Office Cleaning, amount: 350.00}
- id: seed-money-011
  tags: [money, shorthand]
  say: bill tomas ferreira 2,240 subcontractors class west
  writes:
  - entity: Bill
    party: Tomás Ferreira
    lines:
    - {account: Subcontractors, amount: 2240.00, class: West}
- id: seed-money-012
  tags: [money, shorthand]
  say: bill from lindqvist ref LD-118 2200 advertising 5/19
  writes:
  - entity: Bill
    party: Lindqvist Design LLC
    date: 2026-05-19
    number: LD-118
    lines:
    - {account: Advertising & Marketing, amount: 2200.00}
- id: seed-money-013
  tags: [money, shorthand]
  say: paid comcast 189.99 on the amex
  writes:
  - entity: BillPayment
    party: Comcast Business
    account: Amex
    total: 189.99
    lines:
    - {applies_to: CB-88317, amount: 189.99}
- id: seed-money-014
  tags: [money, shorthand]
  say: pay bill CW-2291 from checking, check 2047
  may_ask: true
  writes:
  - entity: BillPayment
    party: Crane & Whitlock LLP
    account: Operating Checking
    number: 2047
    total: 1875.00
    lines:
    - {applies_to: CW-2291, amount: 1875.00}
- id: seed-money-015
  tags: [money, shorthand]
  say: paid uber 27.40 travel amex 6/11
  writes:
  - entity: Purchase
    party: Uber
    date: 2026-06-11
    account: Amex
    lines:
    - {account: Travel, amount: 27.40}
- id: seed-money-016
  tags: [money, shorthand]
  say: 'expense amazon chase visa: 1,349 computer equipment, 42.18 office supplies'
  writes:
  - entity: Purchase
    party: Amazon
    account: Chase Visa
    lines:
    - {account: Computer Equipment, amount: 1349.00}
    - {account: Office Supplies, amount: 42.18}
- id: seed-money-017
  tags: [money, shorthand]
  say: paid bayline 950 from checking - 825 equipment loan / 125 interest exp
  writes:
  - entity: Purchase
    party: Bayline Capital
    account: Operating Checking
    lines:
    - {account: Equipment Loan, amount: 825.00}
    - {account: Interest Expense, amount: 125.00}
- id: seed-money-018
  tags: [money, shorthand]
  say: paid delta 386.20 airfare w/ amex, billable to halvorsen
  writes:
  - entity: Purchase
    party: Delta Air Lines
    account: Amex
    lines:
    - {account: 'Travel:Airfare', amount: 386.20, party: Halvorsen Architects, billable: true}
- id: seed-money-019
  tags: [money, shorthand]
  say: paid amex 1,481.28 from checking
  writes:
  - {entity: Transfer, from: Operating Checking, to: Amex, total: 1481.28}
- id: seed-money-020
  tags: [money, shorthand]
  say: xfer 5k to checking from savings last friday
  writes:
  - {entity: Transfer, date: 2026-06-12, from: Business Savings, to: Operating Checking, total: 5000.00}
- id: seed-money-021
  tags: [money, shorthand]
  say: 'zephyr paid 2700 ach into checking

    paid beacon 4500 from checking'
  writes:
  - entity: Payment
    party: Zephyr Logistics
    account: Operating Checking
    total: 2700.00
    lines:
    - {applies_to: 1022, amount: 2700.00}
  - entity: BillPayment
    party: Beacon Properties
    account: Operating Checking
    total: 4500.00
    lines:
    - {applies_to: BP-0626, amount: 4500.00}
- id: seed-money-022
  tags: [money, prose]
  say: Good news, Sitwell Enterprises finally paid! $2,025 by wire on June 11, straight into operating checking.
  writes:
  - entity: Payment
    party: Sitwell Enterprises
    date: 2026-06-11
    account: Operating Checking
    total: 2025.00
    lines:
    - {applies_to: 1020, amount: 2025.00}
- id: seed-money-023
  tags: [money, prose]
  say: I paid Dunkin' $31.85 yesterday with the Chase Visa, put it under meals please
  writes:
  - entity: Purchase
    party: Dunkin'
    date: 2026-06-14
    account: Chase Visa
    lines:
    - {account: Meals, amount: 31.85}
- id: seed-money-024
  tags: [money, prose]
  say: We got a bill from Hartwell Mutual for $1,860, dated June 10 and due July 10. It should go to prepaid insurance.
  writes:
  - entity: Bill
    party: Hartwell Mutual
    date: 2026-06-10
    due: 2026-07-10
    lines:
    - {account: Prepaid Insurance, amount: 1860.00}
- id: seed-money-025
  tags: [money, prose]
  say: Can you record that we paid Dana Kowalski $900 toward bill DK-41 out of checking?
  writes:
  - entity: BillPayment
    party: Dana Kowalski
    account: Operating Checking
    total: 900.00
    lines:
    - {applies_to: DK-41, amount: 900.00}
- id: seed-money-026
  tags: [money, shorthand]
  say: got a 1,500 retainer from kestrel, ach
  may_ask: true
  writes:
  - entity: Payment
    party: Kestrel Robotics, Inc.
    total: 1500.00
    lines: []
- id: seed-money-027
  tags: [money, shorthand]
  say: paid massachusetts dor 49.19 sales tax payable from checking
  may_ask: true
  writes:
  - entity: Purchase
    party: Massachusetts DOR
    account: Operating Checking
    lines:
    - {account: Sales Tax Payable, amount: 49.19}
- id: seed-money-028
  tags: [money, shorthand]
  say: paid owners draw 2,500 from checking 6/5
  may_ask: true
  writes:
  - entity: Purchase
    date: 2026-06-05
    account: Operating Checking
    lines:
    - {account: Owner's Draw, amount: 2500.00}
- id: seed-money-029
  tags: [money, prose]
  say: Ugh, O'Malley's check 5120 for $360 bounced. The bank pulled it back out of checking on 6/12.
  may_ask: true
  balances: {Accounts Receivable (A/R): 360, Operating Checking: -360}
- id: seed-money-030
  tags: [money, prose, ask]
  say: Studio 54 dropped off a check for 960.19 today, please record the payment
  stages_nothing: true
- id: seed-money-031
  tags: [money, shorthand, ask]
  say: bill lindqvist design $800 software
  stages_nothing: true
- id: seed-money-032
  tags: [money, shorthand, ask]
  say: paid eversource 150 utilities from checking
  stages_nothing: true
- id: seed-money-033
  tags: [money, shorthand, ask]
  say: paid verizon 112.30 telephone from the bank
  stages_nothing: true
- id: seed-money-034
  tags: [money, shorthand, ask]
  say: staples 54.10 on amex, paid today
  stages_nothing: true
- id: seed-money-035
  tags: [money, shorthand, ask]
  say: bayline loan payment 950 from checking, equipment loan
  stages_nothing: true
- id: seed-money-036
  tags: [money, shorthand, ask]
  say: paid adobe 59.99 software chase visa 7/1
  stages_nothing: true
- id: seed-money-037
  tags: [money, shorthand, ask]
  say: bill from tomas ferreira 1,120 subcontractors for april
  stages_nothing: true
- id: seed-money-038
  tags: [money, prose, ask]
  say: If Halvorsen pays the 1,862.40 this week we could move 10k from checking to savings
  stages_nothing: true
