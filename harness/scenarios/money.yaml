# Payments, deposits, bills, expenses and transfers. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: money-01
  tags: [money, shorthand]
  say: kestrel paid 3850 wire 6/12 into checking
  writes:
  - entity: Payment
    party: Kestrel Robotics, Inc.
    total: 3850
    date: 2026-06-12
    method: Wire
    account: Operating Checking
    lines:
    - {applies_to: 1029, amount: 3850}
- id: money-02
  tags: [money, shorthand]
  say: rcvd 1147.50 ironwood ck 6688
  writes:
  - entity: Payment
    party: Ironwood Brewing
    total: 1147.50
    number: 6688
    lines:
    - {applies_to: 1015, amount: 1147.50}
- id: money-03
  tags: [money, shorthand, sample]
  say: got 400 from delacroix
  writes:
  - entity: Payment
    party: Delacroix Gallery
    total: 400
    lines:
    - {applies_to: 1001, amount: 400}
- id: money-04
  tags: [money, shorthand]
  say: halvorsen pd inv 1026
  writes:
  - entity: Payment
    party: Halvorsen Architects
    total: 1862.40
    lines:
    - {applies_to: 1026, amount: 1862.40}
- id: money-05
  tags: [money, shorthand]
  say: bluth paid 4675 ach
  writes:
  - entity: Payment
    party: Bluth Company
    total: 4675
    method: ACH
    lines:
    - {applies_to: 1010, amount: 1250}
    - {applies_to: 1016, amount: 2750}
    - {applies_to: 1028, amount: 675}
- id: money-06
  tags: [money, shorthand]
  say: pmt 1800 wayfarer
  writes:
  - entity: Payment
    party: Wayfarer Hotels:Back Bay
    total: 1800
    lines:
    - {applies_to: 1017, amount: 1800}
- id: money-07
  tags: [money, shorthand]
  say: granite peak paid 1700
  writes:
  - entity: Payment
    party: Granite Peak Fitness
    total: 1700
    lines:
    - {applies_to: 1013, amount: 850}
    - {applies_to: 1024, amount: 850}
- id: money-08
  tags: [money, shorthand, multi-turn]
  say: [ironwood paid 500, 1027]
  writes:
  - entity: Payment
    party: Ironwood Brewing
    total: 500
    lines:
    - {applies_to: 1027, amount: 500}
- id: money-09
  tags: [money, prose]
  say: Miracles do happen! Quill & Ink paid $525 by check yesterday.
  may_ask: true
  writes:
  - entity: Payment
    party: Quill & Ink Press
    total: 525
    date: 2026-06-14
    lines:
    - {applies_to: 1008, amount: 525}
- id: money-10
  tags: [money, shorthand, ask]
  say: bluth paid 1000
  stages_nothing: true
- id: money-11
  tags: [money, shorthand, ask]
  say: juniper paid 500
  stages_nothing: true
- id: money-12
  tags: [money, shorthand, ask]
  say: zephyr says they'll pay 2700 friday
  stages_nothing: true
- id: money-13
  tags: [money, shorthand, ask]
  say: studio 54 hasn't paid 906.19
  stages_nothing: true
- id: money-14
  tags: [money, shorthand]
  say: deposit the nunez check into savings
  writes:
  - entity: Deposit
    account: Business Savings
    total: 950
    lines:
    - {applies_to: 180, amount: 950}
- id: money-15
  tags: [money, shorthand]
  say: deposit everything in undeposited funds to checking
  writes:
  - entity: Deposit
    account: Operating Checking
    total: 1460
    lines:
    - {applies_to: 178, amount: 510}
    - {applies_to: 180, amount: 950}
- id: money-16
  tags: [money, shorthand]
  say: deposit 3,000 owner's contributions to checking 6/10
  writes:
  - entity: Deposit
    account: Operating Checking
    date: 2026-06-10
    lines:
    - {account: Owner's Contributions, amount: 3000}
- id: money-17
  tags: [money, shorthand]
  say: received 8.15 interest income into savings 5/31
  writes:
  - entity: Deposit
    account: Business Savings
    date: 2026-05-31
    lines:
    - {account: Interest Income, amount: 8.15}
- id: money-18
  tags: [money, shorthand]
  say: marchetti's check 3057 bounced 6/12
  may_ask: true
  balances: {Accounts Receivable (A/R): 520, Operating Checking: -520}
- id: money-19
  tags: [money, shorthand, sample]
  say: bill from verizon 118.40 telephone due 7/8
  writes:
  - entity: Bill
    party: Verizon Wireless
    due: 2026-07-08
    lines:
    - {account: Telephone & Internet, amount: 118.40}
- id: money-20
  tags: [money, shorthand]
  say: bill crane & whitlock 2,150 legal fees ref CW-2402 6/11
  writes:
  - entity: Bill
    party: Crane & Whitlock LLP
    number: CW-2402
    date: 2026-06-11
    due: 2026-07-11
    lines:
    - {account: Legal Fees, amount: 2150}
- id: money-21
  tags: [money, shorthand]
  say: 'copperfield bill: 640 advertising, 85 printing'
  writes:
  - entity: Bill
    party: Copperfield Signs
    due: 2026-07-15
    lines:
    - {account: Advertising & Marketing, amount: 640}
    - {account: Printing & Postage, amount: 85}
- id: money-22
  tags: [money, shorthand]
  say: bill from dana 1600 subcontractors class east due 6/30 dated 6/14
  writes:
  - entity: Bill
    party: Dana Kowalski
    date: 2026-06-14
    due: 2026-06-30
    lines:
    - {account: Subcontractors, amount: 1600, class: East}
- id: money-23
  tags: [money, shorthand, multi-turn]
  say: [bill from hartwell 900, insurance]
  writes:
  - entity: Bill
    party: Hartwell Mutual
    lines:
    - {account: Insurance, amount: 900}
- id: money-24
  tags: [money, shorthand, ask]
  say: bill from eversource 290
  stages_nothing: true
- id: money-25
  tags: [money, shorthand]
  say: vendor credit staples 18.75 office supplies
  writes:
  - entity: VendorCredit
    party: Staples
    lines:
    - {account: Office Supplies, amount: 18.75}
- id: money-26
  tags: [money, shorthand]
  say: vendor credit from crane 140 legal fees 6/9
  writes:
  - entity: VendorCredit
    party: Crane & Whitlock LLP
    date: 2026-06-09
    lines:
    - {account: Legal Fees, amount: 140}
- id: money-27
  tags: [money, shorthand, sample]
  say: paid eversource 312.47 from checking
  writes:
  - entity: BillPayment
    party: Eversource
    account: Operating Checking
    total: 312.47
    lines:
    - {applies_to: EV-55871, amount: 312.47}
- id: money-28
  tags: [money, shorthand]
  say: pay DK-42 from checking
  writes:
  - entity: BillPayment
    party: Dana Kowalski
    account: Operating Checking
    total: 1600
    lines:
    - {applies_to: DK-42, amount: 1600}
- id: money-29
  tags: [money, shorthand]
  say: pd crane 640 chase visa 6/12
  writes:
  - entity: BillPayment
    party: Crane & Whitlock LLP
    account: Chase Visa
    total: 640
    date: 2026-06-12
    lines:
    - {applies_to: CW-2340, amount: 640}
- id: money-30
  tags: [money, shorthand]
  say: paid lindqvist 600 toward LD-118 from savings
  writes:
  - entity: BillPayment
    party: Lindqvist Design LLC
    account: Business Savings
    total: 600
    lines:
    - {applies_to: LD-118, amount: 600}
- id: money-31
  tags: [money, shorthand, ask]
  say: paid dana 1600 from checking
  stages_nothing: true
- id: money-32
  tags: [money, shorthand, sample]
  say: pd dunkin 14.85 meals amex
  writes:
  - entity: Purchase
    party: Dunkin'
    account: Amex
    lines:
    - {account: Meals, amount: 14.85}
- id: money-33
  tags: [money, shorthand]
  say: paid amazon web services 231.09 software chase visa 6/3
  writes:
  - entity: Purchase
    party: Amazon Web Services
    account: Chase Visa
    date: 2026-06-03
    lines:
    - {account: Software, amount: 231.09}
- id: money-34
  tags: [money, shorthand]
  say: expense staples 60 office supplies, 24.50 postage, amex
  writes:
  - entity: Purchase
    party: Staples
    account: Amex
    lines:
    - {account: Office Supplies, amount: 60}
    - {account: Printing & Postage, amount: 24.50}
- id: money-35
  tags: [money, shorthand]
  say: check 2048 to copperfield 410 advertising from checking
  writes:
  - entity: Purchase
    party: Copperfield Signs
    account: Operating Checking
    number: 2048
    lines:
    - {account: Advertising & Marketing, amount: 410}
- id: money-36
  tags: [money, shorthand]
  say: paid uber 19.60 travel chase visa class west yesterday
  writes:
  - entity: Purchase
    party: Uber
    account: Chase Visa
    date: 2026-06-14
    lines:
    - {account: Travel, amount: 19.60, class: West}
- id: money-37
  tags: [money, shorthand]
  say: paid delta 512 airfare amex billable to kestrel
  writes:
  - entity: Purchase
    party: Delta Air Lines
    account: Amex
    lines:
    - {account: 'Travel:Airfare', amount: 512, party: 'Kestrel Robotics, Inc.', billable: true}
- id: money-38
  tags: [money, shorthand, multi-turn]
  say: [paid adobe 59.99 software, chase visa]
  writes:
  - entity: Purchase
    party: Adobe
    account: Chase Visa
    lines:
    - {account: Software, amount: 59.99}
- id: money-39
  tags: [money, prose]
  say: What a queue that was. I paid Staples $73.10 for office supplies with the Amex.
  may_ask: true
  writes:
  - entity: Purchase
    party: Staples
    account: Amex
    lines:
    - {account: Office Supplies, amount: 73.10}
- id: money-40
  tags: [money, shorthand, ask]
  say: paid verizon 96 telephone
  stages_nothing: true
- id: money-41
  tags: [money, shorthand]
  say: refund from amazon 42.18 office supplies to chase visa
  writes:
  - entity: Purchase
    party: Amazon
    account: Chase Visa
    lines:
    - {account: Office Supplies, amount: -42.18}
- id: money-42
  tags: [money, shorthand, sample]
  say: move 7,500 from checking to savings
  writes:
  - {entity: Transfer, from: Operating Checking, to: Business Savings, total: 7500}
- id: money-43
  tags: [money, shorthand]
  say: xfer to checking 2k from savings 6/10
  writes:
  - {entity: Transfer, from: Business Savings, to: Operating Checking, total: 2000, date: 2026-06-10}
- id: money-44
  tags: [money, shorthand]
  say: paid chase visa 886.37 from checking
  writes:
  - {entity: Transfer, from: Operating Checking, to: Chase Visa, total: 886.37}
- id: money-45
  tags: [money, shorthand, ask]
  say: transfer 3k checking savings
  stages_nothing: true
