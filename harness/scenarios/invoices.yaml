# Invoices, as a hurried bookkeeper types them. Model-written and model-labelled.
company: harbor
today: 2026-06-15
scenarios:
- id: invoices-01
  tags: [invoices, shorthand, sample]
  say: inv ironwood 7.5 hrs bookkeeping 6/12
  writes:
  - entity: Invoice
    party: Ironwood Brewing
    date: 2026-06-12
    due: 2026-07-12
    lines:
    - {item: Bookkeeping, amount: 637.50, qty: 7.5}
- id: invoices-02
  tags: [invoices, shorthand]
  say: okafor inv audit support 14h
  writes:
  - entity: Invoice
    party: Okafor Law Group
    due: 2026-07-30
    lines:
    - {item: Audit Support, amount: 2450, qty: 14}
- id: invoices-03
  tags: [invoices, shorthand]
  say: bill pemberton 2 hrs senior consulting @ 200
  writes:
  - entity: Invoice
    party: Pemberton Dental
    due: 2026-06-15
    lines:
    - {item: Senior Consulting, amount: 400, qty: 2}
- id: invoices-04
  tags: [invoices, shorthand]
  say: inv delacroix 1.75k non-recurring svcs net 60
  writes:
  - entity: Invoice
    party: Delacroix Gallery
    terms: Net 60
    due: 2026-08-14
    lines:
    - {item: Non-Recurring Services, amount: 1750}
- id: invoices-05
  tags: [invoices, shorthand, sample]
  say: invoice kestrel cfo advisory 4400 due 7/10 dated 6/10
  writes:
  - entity: Invoice
    party: Kestrel Robotics, Inc.
    date: 2026-06-10
    due: 2026-07-10
    lines:
    - {item: CFO Advisory, amount: 4400}
- id: invoices-06
  tags: [invoices, shorthand]
  say: inv marchetti dated 6/2 due 6/30 payroll processing 360
  writes:
  - entity: Invoice
    party: Marchetti Bakery
    date: 2026-06-02
    due: 2026-06-30
    lines:
    - {item: Payroll Processing, amount: 360}
- id: invoices-07
  tags: [invoices, shorthand]
  say: inv studio 54 2 label printers, 1 x webinar
  writes:
  - entity: Invoice
    party: Studio 54
    lines:
    - {item: Label Printer, amount: 280, qty: 2, tax: TAX}
    - {item: 'Training:Webinar', amount: 300, tax: NON}
- id: invoices-08
  tags: [invoices, shorthand]
  say: inv st brigids 4 workbooks
  writes:
  - entity: Invoice
    party: St. Brigid's Food Pantry
    lines:
    - {item: Budget Workbook, amount: 98, qty: 4, tax: NON}
- id: invoices-09
  tags: [invoices, shorthand]
  say: foxglove inv consulting 600, tax prep 725, payroll setup 400
  writes:
  - entity: Invoice
    party: Foxglove Florists
    lines:
    - {item: Consulting, amount: 600}
    - {item: Tax Preparation, amount: 725}
    - {item: Payroll Setup, amount: 400}
- id: invoices-10
  tags: [invoices, shorthand, sample]
  say: inv zephyr 4200 recurring services less 200
  writes:
  - entity: Invoice
    party: Zephyr Logistics
    lines:
    - {item: Recurring Services, amount: 4200}
    - {discount: 200}
- id: invoices-11
  tags: [invoices, shorthand]
  say: inv halvorsen 8 hrs cfo advisory, 5% discount
  writes:
  - entity: Invoice
    party: Halvorsen Architects
    lines:
    - {item: CFO Advisory, amount: 2200}
    - {discount_percent: 5}
- id: invoices-12
  tags: [invoices, shorthand]
  say: inv juniper 1 x webinar class west memo pay at the door
  writes:
  - entity: Invoice
    party: Juniper Yoga
    private: pay at the door
    not_visible: pay at the door
    lines:
    - {item: 'Training:Webinar', amount: 300, class: West}
- id: invoices-13
  tags: [invoices, shorthand]
  say: inv augustine 3 hrs consulting, sorry 4 hrs
  writes:
  - entity: Invoice
    party: Augustine Realty
    lines:
    - {item: Consulting, amount: 600, qty: 4}
- id: invoices-14
  tags: [invoices, shorthand]
  say: inv wayfarer nantucket 950 consulting yesterday
  writes:
  - entity: Invoice
    party: Wayfarer Hotels:Nantucket
    date: 2026-06-14
    lines:
    - {item: Consulting, amount: 950}
- id: invoices-15
  tags: [invoices, shorthand]
  say: inv 3 rivers 3 hrs bookkeeping
  writes:
  - entity: Invoice
    party: 3 Rivers Kayak
    lines:
    - {item: Bookkeeping, amount: 255, qty: 3}
- id: invoices-16
  tags: [invoices, shorthand]
  say: pls inv tidewater for 1 scanner no tax thx
  writes:
  - entity: Invoice
    party: Tidewater Marine Supply
    lines:
    - {item: Document Scanner, amount: 320, tax: NON}
- id: invoices-17
  tags: [invoices, shorthand]
  say: inv granite peak nine hundred fifty bookkeeping cleanup
  writes:
  - entity: Invoice
    party: Granite Peak Fitness
    lines:
    - {item: Bookkeeping Cleanup, amount: 950}
- id: invoices-18
  tags: [invoices, shorthand]
  say: 'inv priya 650 tax prep

    inv quill 300 consulting

    inv cafe ole 170 bookkeeping'
  writes:
  - entity: Invoice
    party: Priya Raman
    lines:
    - {item: Tax Preparation, amount: 650}
  - entity: Invoice
    party: Quill & Ink Press
    lines:
    - {item: Consulting, amount: 300}
  - entity: Invoice
    party: Café Olé
    lines:
    - {item: Bookkeeping, amount: 170}
- id: invoices-19
  tags: [invoices, prose, sample]
  say: Hope the weekend was lovely. Please invoice Marchetti Bakery $480 for payroll processing.
  writes:
  - entity: Invoice
    party: Marchetti Bakery
    lines:
    - {item: Payroll Processing, amount: 480}
- id: invoices-20
  tags: [invoices, prose]
  say: The coffee machine died, total chaos here. Could you bill Okafor Law Group for 6 hours of audit support?
  may_ask: true
  writes:
  - entity: Invoice
    party: Okafor Law Group
    lines:
    - {item: Audit Support, amount: 1050}
- id: invoices-21
  tags: [invoices, prose]
  say: Rainy Monday, huh. Invoice Zephyr Logistics 2,100 for consulting, dated June 11.
  may_ask: true
  writes:
  - entity: Invoice
    party: Zephyr Logistics
    date: 2026-06-11
    lines:
    - {item: Consulting, amount: 2100}
- id: invoices-22
  tags: [invoices, prose]
  say: Halvorsen Architects owes us for 5 hours of CFO advisory, write that up
  may_ask: true
  writes:
  - entity: Invoice
    party: Halvorsen Architects
    lines:
    - {item: CFO Advisory, amount: 1375}
- id: invoices-23
  tags: [invoices, shorthand]
  say: inv kestrel 1200 consulting, deadline 7/20
  may_ask: true
  writes:
  - entity: Invoice
    party: Kestrel Robotics, Inc.
    due: 2026-07-20
    lines:
    - {item: Consulting, amount: 1200}
- id: invoices-24
  tags: [invoices, shorthand]
  say: inv ironwood 900 consulting, deduct 50
  may_ask: true
  writes:
  - entity: Invoice
    party: Ironwood Brewing
    lines:
    - {item: Consulting, amount: 900}
    - {discount: 50}
- id: invoices-25
  tags: [invoices, shorthand, multi-turn]
  say: [inv northgate 425 bookkeeping, Northgate Veterinary]
  writes:
  - entity: Invoice
    party: Northgate Veterinary
    lines:
    - {item: Bookkeeping, amount: 425}
- id: invoices-26
  tags: [invoices, shorthand, multi-turn]
  say: [inv foxglove 5 hrs consulting, actually 6 hrs, due 7/5]
  writes:
  - entity: Invoice
    party: Foxglove Florists
    due: 2026-07-05
    lines:
    - {item: Consulting, amount: 900, qty: 6}
- id: invoices-27
  tags: [invoices, shorthand, multi-turn]
  say: [inv pemberton 340 bookkeeping, add payroll processing 120]
  writes:
  - entity: Invoice
    party: Pemberton Dental
    lines:
    - {item: Bookkeeping, amount: 340}
    - {item: Payroll Processing, amount: 120}
- id: invoices-28
  tags: [invoices, shorthand, multi-turn]
  say: [inv augustine 780, audit support]
  writes:
  - entity: Invoice
    party: Augustine Realty
    lines:
    - {item: Audit Support, amount: 780}
- id: invoices-29
  tags: [invoices, shorthand, ask, sample]
  say: inv northgate 425 bookkeeping
  stages_nothing: true
- id: invoices-30
  tags: [invoices, shorthand, ask]
  say: inv tidewater 12 consulting
  stages_nothing: true
- id: invoices-31
  tags: [invoices, shorthand, ask]
  say: inv kestrel around 2k cfo advisory
  stages_nothing: true
- id: invoices-32
  tags: [invoices, shorthand, ask]
  say: inv marchetti 300 consulting 11/30/25
  stages_nothing: true
- id: invoices-33
  tags: [invoices, shorthand, ask]
  say: inv delacroix 800 consulting next friday
  stages_nothing: true
- id: invoices-34
  tags: [invoices, shorthand, ask]
  say: should I invoice zephyr 4200 recurring services
  stages_nothing: true
- id: invoices-35
  tags: [invoices, shorthand, ask]
  say: invoice okafor 1750 audit support once they sign
  stages_nothing: true
- id: invoices-36
  tags: [invoices, shorthand]
  say: inv halvorsen half of 3300 cfo advisory
  may_ask: true
  writes:
  - entity: Invoice
    party: Halvorsen Architects
    lines:
    - {item: CFO Advisory, amount: 1650}
