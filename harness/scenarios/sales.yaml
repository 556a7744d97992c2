# The other sales forms. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: sales-01
  tags: [sales, shorthand, sample]
  say: est foxglove 12 hrs consulting valid until 7/15
  writes:
  - entity: Estimate
    party: Foxglove Florists
    expires: 2026-07-15
    lines:
    - {item: Consulting, amount: 1800}
- id: sales-02
  tags: [sales, shorthand]
  say: quote tidewater 5 scanners + payroll setup 400
  writes:
  - entity: Estimate
    party: Tidewater Marine Supply
    lines:
    - {item: Document Scanner, amount: 1600, qty: 5}
    - {item: Payroll Setup, amount: 400}
- id: sales-03
  tags: [sales, prose]
  say: Could you draft an estimate for Okafor Law Group, 30 hours of audit support at $170?
  writes:
  - entity: Estimate
    party: Okafor Law Group
    lines:
    - {item: Audit Support, amount: 5100, qty: 30}
- id: sales-04
  tags: [sales, shorthand, multi-turn]
  say: [estimate marchetti 900 bookkeeping cleanup, 'make it 1,100']
  writes:
  - entity: Estimate
    party: Marchetti Bakery
    lines:
    - {item: Bookkeeping Cleanup, amount: 1100}
- id: sales-05
  tags: [sales, shorthand]
  given: [estimate marchetti 900 bookkeeping cleanup]
  say: convert marchetti's estimate to an invoice
  writes:
  - entity: Invoice
    party: Marchetti Bakery
    lines:
    - {item: Bookkeeping Cleanup, amount: 900}
- id: sales-06
  tags: [sales, shorthand, sample]
  say: sales receipt cafe ole 2 workbooks cash
  writes:
  - entity: SalesReceipt
    party: Café Olé
    method: Cash
    lines:
    - {item: Budget Workbook, amount: 49, qty: 2}
- id: sales-07
  tags: [sales, shorthand]
  say: sales rcpt juniper 300 webinar 6/11 into savings
  writes:
  - entity: SalesReceipt
    party: Juniper Yoga
    date: 2026-06-11
    account: Business Savings
    lines:
    - {item: 'Training:Webinar', amount: 300}
- id: sales-08
  tags: [sales, shorthand]
  say: sold priya 1 label printer, paid by visa
  writes:
  - entity: SalesReceipt
    party: Priya Raman
    method: Visa
    lines:
    - {item: Label Printer, amount: 140}
- id: sales-09
  tags: [sales, shorthand, sample]
  say: credit memo ironwood 2 hrs bookkeeping
  writes:
  - entity: CreditMemo
    party: Ironwood Brewing
    lines:
    - {item: Bookkeeping, amount: 170}
- id: sales-10
  tags: [sales, shorthand]
  say: credit note zephyr 350 recurring services 6/9
  writes:
  - entity: CreditMemo
    party: Zephyr Logistics
    date: 2026-06-09
    lines:
    - {item: Recurring Services, amount: 350}
- id: sales-11
  tags: [sales, shorthand]
  say: credit sitwell enterprises 225 senior consulting against 1020
  writes:
  - entity: CreditMemo
    party: Sitwell Enterprises
    lines:
    - {item: Senior Consulting, amount: 225}
  - entity: Payment
    party: Sitwell Enterprises
    total: 0
    lines:
    - {applies_to: 1020, amount: 225}
    - {applies_to: (new), amount: 225}
- id: sales-12
  tags: [sales, shorthand]
  given: [credit memo halvorsen 275 cfo advisory]
  say: apply halvorsen's credit to 1026
  writes:
  - entity: Payment
    party: Halvorsen Architects
    total: 0
    lines:
    - {applies_to: 1026, amount: 275}
    - {applies_to: 1033, amount: 275}
- id: sales-13
  tags: [sales, shorthand]
  say: refund st brigids 2 workbooks from checking
  writes:
  - entity: RefundReceipt
    party: St. Brigid's Food Pantry
    account: Operating Checking
    lines:
    - {item: Budget Workbook, amount: 49}
- id: sales-14
  tags: [sales, shorthand]
  say: refund okafor 350 audit support from checking 6/12
  writes:
  - entity: RefundReceipt
    party: Okafor Law Group
    account: Operating Checking
    date: 2026-06-12
    lines:
    - {item: Audit Support, amount: 350}
- id: sales-15
  tags: [sales, shorthand, ask]
  say: refund kestrel 500
  stages_nothing: true
- id: sales-16
  tags: [sales, shorthand, sample]
  say: write off 1001
  writes:
  - entity: CreditMemo
    party: Delacroix Gallery
    lines:
    - {item: Bad Debt, amount: 900}
  - entity: Payment
    party: Delacroix Gallery
    total: 0
    lines:
    - {applies_to: 1001, amount: 900}
    - {applies_to: (new), amount: 900}
- id: sales-17
  tags: [sales, shorthand]
  say: write off 100 of inv 1013
  writes:
  - entity: CreditMemo
    party: Granite Peak Fitness
    lines:
    - {item: Bad Debt, amount: 100}
  - entity: Payment
    party: Granite Peak Fitness
    total: 0
    lines:
    - {applies_to: 1013, amount: 100}
    - {applies_to: (new), amount: 100}
- id: sales-18
  tags: [sales, shorthand, ask]
  say: write off 1002
  stages_nothing: true
- id: sales-19
  tags: [sales, shorthand]
  say: email invoice 1031
  writes:
  - {entity: Invoice, operation: update, target: 1031, sent: true}
- id: sales-20
  tags: [sales, shorthand]
  say: pls send 1026
  writes:
  - {entity: Invoice, operation: update, target: 1026, sent: true}
- id: sales-21
  tags: [sales, shorthand]
  say: copy 1030 dated 6/15
  writes:
  - entity: Invoice
    party: Pemberton Dental
    lines:
    - {item: Bookkeeping, amount: 595, class: East}
- id: sales-22
  tags: [sales, shorthand]
  say: duplicate inv 1029
  writes:
  - entity: Invoice
    party: Kestrel Robotics, Inc.
    lines:
    - {item: CFO Advisory, amount: 3850, class: East}
